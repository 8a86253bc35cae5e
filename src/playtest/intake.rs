//! Taking testers' results into a pack, with the boards that they were for.

use std::collections::{HashMap, HashSet};

use super::likeness::likeness;
use super::{Fingerprints, Mail, fingerprint, stub};
use crate::pack::{Level, LevelId, Pack};
use crate::results::{Attempt, Tester};

/// Results, and what a pack needs in order to keep them through edits.
pub struct Intake {
    pub mail: Mail,
    /// The boards that were played, where no draft holds them.
    played: HashMap<LevelId, Vec<Level>>,
    prints: Fingerprints,
    /// Some of the results are for no board of this pack.
    pub has_strays: bool,
    /// The title of the pack that some of those say they are for, if it isn't this one's.
    other_title: Option<String>,
}

impl Intake {
    pub fn new(mail: Mail, pack: &Pack) -> Self {
        let prints = Fingerprints::of(pack);
        let mut played = HashMap::<_, Vec<_>>::new();
        let (mut known, mut seen, mut has_strays) = (HashSet::new(), HashSet::new(), false);
        let mut other_title = None;
        for entry in mail.testers.iter().flat_map(|tester| &tester.entries) {
            if let Some(print) = prints.find(entry) {
                known.insert(print);
            } else if seen.insert(&entry.fingerprint) {
                let found = mail.stubs.get(&entry.fingerprint).and_then(|word| stub::read(word));
                let found =
                    found.filter(|(_, level)| fingerprint(&level.board) == entry.fingerprint);
                let heir = found
                    .as_ref()
                    .and_then(|(title, level)| heir_of(level, entry.number, title, pack));
                has_strays |= heir.is_none();
                match (heir, found) {
                    (Some(heir), Some((_, level))) => played.entry(heir).or_default().push(level),
                    (None, Some((title, _))) if title != pack.title() => other_title = Some(title),
                    _ => {}
                }
            }
        }
        for (level, own) in pack.levels.iter().zip(&prints.of_levels) {
            if known.contains(&own[0]) && !own[1..].contains(&own[0]) {
                played.entry(level.id).or_default().push(level.clone());
            }
        }
        Self { mail, played, prints, has_strays, other_title }
    }

    pub fn note_on_another_pack(&self) -> Option<String> {
        Some(format!(
            "some results are for another pack, {}; they are kept",
            crate::words::quoted(self.other_title.as_ref()?)
        ))
    }

    pub fn testers(&self, known: &[Tester]) -> Vec<Tester> {
        merge(known, self.mail.testers.clone(), &self.prints)
    }

    /// Keeps each board of this level's that was played as a draft.
    pub fn keep_boards(&self, level: &mut Level) {
        for version in self.played.get(&level.id).into_iter().flatten() {
            if level.drafts.iter().all(|draft| draft.board != version.board) {
                level.drafts.push(level.draft_of(version, "As played"));
            }
        }
    }

    pub fn apply(&self, pack: &mut Pack) {
        pack.playtests = self.testers(&pack.playtests).into();
        for level in &mut pack.levels {
            self.keep_boards(level);
        }
    }
}

/// The level that `played` has become: one that still looks like it, or else one that is still called the same.
/// It had this `number` on a page with this `title`.
fn heir_of(played: &Level, number: usize, title: &str, pack: &Pack) -> Option<LevelId> {
    /// Fewer cells in common than this could be chance.
    const CLOSE_LIKENESS: f32 = 0.75;
    let mut heirs = Vec::new();
    for at in pack.numbered().filter(|at| at.level.board.puzzle() == played.board.puzzle()) {
        let likeness = likeness(&played.board, &at.level.board);
        let has_its_name = title == pack.title() && at.level.about.name == played.about.name;
        let is_in_its_place = at.index + 1 == number;
        let is_its_namesake = has_its_name && played.name().is_some();
        let is_alike = likeness >= CLOSE_LIKENESS;
        if is_alike || is_its_namesake || has_its_name && is_in_its_place {
            heirs.push((
                (is_its_namesake, is_alike, (1000.0 * likeness) as u32, is_in_its_place),
                at.level.id,
            ));
        }
    }
    heirs.into_iter().max_by_key(|&(rank, _)| rank).map(|(_, id)| id)
}

/// Each tester once, with every attempt once.
pub fn merge(known: &[Tester], new: Vec<Tester>, prints: &Fingerprints) -> Vec<Tester> {
    let mut merged = Vec::<Tester>::new();
    let (mut tester_places, mut entry_places) = (HashMap::new(), HashMap::new());
    for Tester { id, name, entries } in known.iter().cloned().chain(new) {
        let tester = *tester_places.entry(id.clone()).or_insert(merged.len());
        if tester == merged.len() {
            merged.push(Tester { id, name, entries: Vec::new() });
        }
        let kept = &mut merged[tester].entries;
        for mut entry in entries {
            if let Some(print) = prints.find(&entry) {
                entry.fingerprint.clone_from(print);
            }
            let place =
                *entry_places.entry((tester, entry.fingerprint.clone())).or_insert(kept.len());
            if place == kept.len() {
                kept.push(entry);
            } else {
                merge_attempts(&mut kept[place].attempts, entry.attempts);
            }
        }
    }
    merged
}

/// A tester's later results repeat the earlier attempts, some of which may have gone on since.
fn merge_attempts(kept: &mut Vec<Attempt>, new: Vec<Attempt>) {
    let mut unmatched = Vec::from_iter((0..kept.len()).rev());
    for attempt in new {
        let is_the_same = |&index: &usize| {
            kept[index].keys.iter().zip(&attempt.keys).all(|(old, new)| old == new)
        };
        match unmatched.iter().rposition(is_the_same) {
            Some(place) => {
                let old = &mut kept[unmatched.remove(place)];
                if (old.keys.len(), old.seconds) < (attempt.keys.len(), attempt.seconds) {
                    *old = attempt;
                }
            }
            None => kept.push(attempt),
        }
    }
}
