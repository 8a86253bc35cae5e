//! Taking up another version of the open pack, as one step of the history.

use rustc_hash::{FxHashMap, FxHashSet};

use super::change::{Change, same_ends};
use super::{Document, with_a_level};
use crate::pack::{Level, Pack};

impl Document {
    /// Only the levels that differ are replaced, so the rest keep their verdicts and cost the history nothing.
    pub(in crate::editor) fn reload(&mut self, pack: Pack) {
        let Pack { about, mut levels, playtests } = with_a_level(pack);
        let (same_before, same_after) = same_ends(&self.pack.levels, &levels);
        levels.truncate(levels.len() - same_after);
        levels.drain(..same_before);
        let old = &self.pack.levels[same_before..self.pack.levels.len() - same_after];
        inherit_ids(&mut levels, old);

        let mut changes = Vec::new();
        if !old.is_empty() || !levels.is_empty() {
            changes.push(Change::Splice { index: same_before, count: old.len(), levels });
        }
        if about != self.pack.about {
            changes.push(Change::PackAbout(about));
        }
        if playtests != self.pack.playtests {
            changes.push(Change::Playtests(playtests));
        }
        if changes.is_empty() {
            return;
        }
        let (before, open) = (self.moment(), self.level().clone());
        for change in &mut changes {
            change.apply(&mut self.pack);
        }
        match self.pack.index_of(open.id) {
            Some(index) if self.pack.levels[index] == open => self.current = index,
            index => self.enter(index.unwrap_or(self.current)),
        }
        self.record("Reload from the disk", String::new(), before, changes);
    }
}

/// A file holds no ids, so a level is taken for the old one of its name, or else for the one in its place.
/// An id stays with one puzzle.
fn inherit_ids(levels: &mut [Level], old: &[Level]) {
    let key = |level: &Level| Some((level.board.puzzle(), level.name()?.to_owned()));
    let mut by_name: FxHashMap<_, _> =
        old.iter().filter_map(|level| Some((key(level)?, level.id))).collect();
    let namesakes: Vec<_> = levels.iter().map(|level| by_name.remove(&key(level)?)).collect();
    let taken: FxHashSet<_> = namesakes.iter().flatten().collect();
    for (index, level) in levels.iter_mut().enumerate() {
        let is_free =
            |old: &&Level| old.board.puzzle() == level.board.puzzle() && !taken.contains(&old.id);
        let in_its_place = old.get(index).filter(is_free).map(|old| old.id);
        if let Some(id) = namesakes[index].or(in_its_place) {
            level.id = id;
        }
    }
}
