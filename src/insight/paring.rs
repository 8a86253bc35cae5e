//! Leaving out whatever a list can do without.

/// Drops runs of `items`, from `run` long down to one, wherever the rest `will_do`.
pub fn pare<T: Clone, E>(
    items: &mut Vec<T>,
    mut run: usize,
    mut will_do: impl FnMut(&[T]) -> Result<bool, E>,
) -> Result<(), E> {
    while run > 0 {
        let mut first = 0;
        while first < items.len() {
            let fewer = [&items[..first], &items[items.len().min(first + run)..]].concat();
            if will_do(&fewer)? {
                *items = fewer;
            } else {
                first += run;
            }
        }
        run /= 2;
    }
    Ok(())
}
