//! The texts that the page's "Copy my results" gives.

use std::collections::{HashMap, HashSet};

use crate::format;
use crate::results::{Attempt, Played, Tester};
use crate::words::{ordinal, quoted};

const OPENING: &str = "Bloxsmithresults";

/// The results that have come in, and what is wrong with those that can't be read.
#[derive(Default)]
pub struct Mail {
    pub testers: Vec<Tester>,
    /// The boards that they played, by fingerprint. Results of version 1 have none.
    pub stubs: HashMap<String, String>,
    pub faults: Vec<String>,
}

pub fn is_results(text: &str) -> bool {
    text.contains("Bloxsmith results") && format::PackSyntax::of(text).is_none()
}

pub fn checksum(text: &str) -> u64 {
    text.chars().fold(0, |sum, character| (sum * 31 + u64::from(character)) % 999_983)
}

impl Mail {
    /// Finds every tester's results in `text`, however mail has wrapped and quoted them.
    pub fn read(text: &str) -> Self {
        let text: String = text.chars().filter(|&c| !c.is_whitespace() && c != '>').collect();
        // The words alone may be a subject line.
        let parts = text
            .split(OPENING)
            .skip(1)
            .filter(|part| part.trim_start_matches(char::is_numeric).starts_with(';'));
        let mut mail = Self::default();
        let outcomes = Vec::from_iter(parts.map(|part| (part, read_tester(part, &mut mail.stubs))));
        let whole = HashSet::<_>::from_iter(
            outcomes.iter().filter_map(|(_, outcome)| Some(outcome.as_ref().ok()?.id.clone())),
        );
        for (part, outcome) in outcomes {
            match outcome {
                Ok(tester) => mail.testers.push(tester),
                Err(_) if is_an_echo(part, &whole) => {}
                Err(fault) => {
                    let which = ordinal(mail.testers.len() + mail.faults.len() + 1);
                    mail.faults.push(format!("the {which} set of results {fault}"));
                }
            }
        }
        if mail.testers.is_empty() && mail.faults.is_empty() {
            mail.faults
                .push("expected text that begins \"Bloxsmith results\", but found none".into());
        }
        mail
    }

    /// Adds what the file called `name` holds.
    pub fn add_file(&mut self, name: &str, bytes: &[u8]) {
        match format::text_of(bytes) {
            Ok(text) => {
                let mut mail = Self::read(&text);
                let (file, is_alone) = (
                    std::path::Path::new(name).file_name().unwrap_or_default().to_string_lossy(),
                    mail.testers.len() == 1,
                );
                for (tester, place) in mail.testers.iter_mut().zip(1..) {
                    tester.name = if is_alone {
                        file.to_string()
                    } else {
                        format!("{file} ({})", ordinal(place))
                    };
                }
                self.testers.extend(mail.testers);
                self.stubs.extend(mail.stubs);
                self.faults.extend(mail.faults.iter().map(|fault| format!("{name}: {fault}")));
            }
            Err(error) => self.faults.push(format!("{name}: {error}")),
        }
    }
}

/// Whether `part` only repeats the beginning of results that are there `whole`, as a mail's subject does.
fn is_an_echo(part: &str, whole: &HashSet<String>) -> bool {
    let Some(rest) = after_a_known_version(part) else { return false };
    let names_one = rest.split_once(';').is_some_and(|(id, _)| whole.contains(id));
    !part.contains(";check") && (names_one || !whole.is_empty() && !rest.contains(';'))
}

fn after_a_known_version(part: &str) -> Option<&str> {
    part.strip_prefix("1;").or(part.strip_prefix("2;"))
}

/// `part` is what follows the opening words.
fn read_tester(part: &str, stubs: &mut HashMap<String, String>) -> Result<Tester, String> {
    if after_a_known_version(part).is_none() {
        return Err("is from a newer Bloxsmith; update to read it".into());
    }
    let ends =
        part.split_once(";check").and_then(|(body, rest)| Some((body, rest.split_once('.')?.0)));
    let (body, check) =
        ends.ok_or("is cut off: it should end with \"check\", a number and a full stop")?;
    if check.parse() != Ok(checksum(&format!("{OPENING}{body};"))) {
        return Err(
            "is damaged: it doesn't add up to its check number; ask for it to be copied again"
                .into(),
        );
    }
    let mut fields = body.split(';').skip(1);
    let id = fields.next().unwrap_or_default().into();
    let read = |field| {
        read_entry(field, stubs)
            .ok_or_else(|| format!("has {} where a level should be", quoted(field)))
    };
    Ok(Tester { id, name: String::new(), entries: fields.map(read).collect::<Result<_, _>>()? })
}

fn read_entry(text: &str, stubs: &mut HashMap<String, String>) -> Option<Played> {
    let mut parts = text.split(',');
    let (number, mut fingerprint) = parts.next()?.split_once('=')?;
    if let Some((print, stub)) = fingerprint.split_once(':') {
        stubs.insert(print.into(), stub.into());
        fingerprint = print;
    }
    let attempts = parts.map(Attempt::parse).collect::<Option<_>>()?;
    Some(Played {
        number: number.parse::<u32>().ok()? as usize,
        fingerprint: fingerprint.into(),
        attempts,
    })
}
