//! What the fuzzers check of the readers that aren't public. Only `cargo fuzz` builds it.

use crate::format::clip::{self, Clip, Pasted};
use crate::format::foreign::{self, Legend};
use crate::pack::Pack;
use crate::playtest::{Mail, PackStudy};

/// Whatever is pasted can be copied and pasted again.
pub fn paste(text: &str) {
    match clip::read(text) {
        Ok(Pasted::Clip(Clip::Numbers(numbers))) => {
            assert_eq!(clip::numbers(&Clip::Numbers(numbers.clone()).to_text()), Ok(numbers))
        }
        Ok(Pasted::Clip(tiles)) => assert!(clip::read(&tiles.to_text()).is_ok()),
        _ => {}
    }
}

/// A grid that is read survives saving, and one that is refused is refused in one line.
pub fn grid(text: &str) {
    for file in foreign::readings_of(text) {
        assert!(file.grids[0].board(&Legend::default()).is_ok() || text.len() > 2000);
    }
    for legend in ["0=hole 1=floor 2=start 3=goal", "space=hole b=floor S=start end=goal"] {
        let key =
            foreign::Key { legend: legend.parse().expect("it is a legend"), ..Default::default() };
        match foreign::read(text.as_bytes(), &key) {
            Ok(reading) => assert_eq!(Pack::parse(reading.pack.to_ron()), Ok(reading.pack)),
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
        }
    }
}

/// `attempts` are given the right fingerprint and check number, which a fuzzer would never find.
pub fn results(attempts: &str) {
    let pack = Pack::parse("....\nXE.O\n").expect("it is a board");
    let body = format!(
        "Bloxsmithresults1;a;1={},{attempts};",
        crate::playtest::fingerprint(&pack.levels[0].board)
    );
    for text in [attempts.into(), format!("{body}check{}.", crate::playtest::checksum(&body))] {
        let mail = Mail::read(&text);
        assert!(!mail.faults.concat().contains(char::is_control), "{:?}", mail.faults);
        let played = Pack { playtests: mail.testers.into(), ..pack.clone() };
        assert!(PackStudy::new(&played).0.len() == 1);
        assert_eq!(Pack::parse(played.to_ron()), Ok(played));
    }
}
