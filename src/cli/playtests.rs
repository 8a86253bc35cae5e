//! `bloxsmith playtests`

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::input::{Input, Pick, read_file};
use super::{Outcome, output};
use crate::playtest::{Intake, Mail, PackStudy};

/// Sum up the results that testers copied from a pack's playable page
///
/// A text that can't be read is named and left out, and the exit status is then 1.
#[derive(clap::Args)]
pub struct Arguments {
    /// The pack that they played, with any results that the editor has saved in it
    pack: PathBuf,
    /// Text with more testers' results in it
    results: Vec<PathBuf>,
    #[command(flatten)]
    pick: Pick,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let mut input = Input::read(&arguments.pack, &arguments.pick)?;
    let mut mail = Mail::default();
    for path in &arguments.results {
        let (name, bytes) = read_file(path)?;
        let earlier = mail.testers.len();
        mail.add_file(&name, &bytes);
        for tester in mail.testers.iter_mut().skip(earlier).filter(|_| output::is_standard(path)) {
            tester.name.clear();
        }
    }
    let intake = Intake::new(mail, &input.pack);
    intake.apply(&mut input.pack);
    let (note, mail) = (intake.note_on_another_pack(), intake.mail);
    ensure!(
        mail.faults.is_empty() || !input.pack.playtests.is_empty(),
        "{}",
        mail.faults.join("; ")
    );
    let findings = PackStudy::new(&input.pack);
    for warning in mail.faults.iter().chain(&note.or_else(|| findings.note(&input.pack.playtests)))
    {
        output::warn(warning);
    }
    for level in input.levels() {
        let phrases = match findings.of(level.level.id) {
            Some(study) => {
                study.age().into_iter().chain(study.summary(&input.pack.playtests)).collect()
            }
            None => vec!["nobody tried it".to_owned()],
        };
        output::print(format!("{}: {}\n", level.mention(), phrases.join("; ")))?;
    }
    Ok(if mail.faults.is_empty() { Outcome::Fine } else { Outcome::FellShort })
}
