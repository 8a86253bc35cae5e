//! What must hold of any input.

use bloxsmith::Pack;

/// Whatever is read survives saving and can be solved, and whatever is refused is refused in one line.
pub fn check(input: &[u8]) {
    match Pack::parse(input) {
        Ok(pack) => {
            assert_eq!(Pack::parse(pack.to_ron()).as_ref(), Ok(&pack));
            pack.levels().iter().for_each(|level| _ = level.solve_within(5000));
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    }
}
