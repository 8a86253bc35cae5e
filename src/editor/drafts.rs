//! Keeping other versions of a level.

use super::Editor;

/// Each but the first is about the draft at this place in the open level's list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DraftCommand {
    Keep,
    /// The present board is kept as a draft too.
    Restore(usize),
    /// Make a new level of it.
    Promote(usize),
    Delete(usize),
}

impl Editor {
    pub(super) fn run_on_drafts(&mut self, command: DraftCommand) {
        let level = self.document.level();
        let draft = match command {
            DraftCommand::Keep => return self.keep_draft(),
            DraftCommand::Restore(index)
            | DraftCommand::Promote(index)
            | DraftCommand::Delete(index) => level.drafts.get(index),
        };
        let Some(draft) = draft.cloned() else { return };
        match command {
            DraftCommand::Restore(_) => self.document.edit("Restore a draft", |level| {
                level.keep_draft();
                level.take_version(&draft);
            }),
            DraftCommand::Delete(index) => {
                self.document.edit("Delete a draft", |level| _ = level.drafts.remove(index))
            }
            DraftCommand::Promote(_) | DraftCommand::Keep => {
                let mut promoted = draft.duplicate();
                if let (Some(name), Some(own)) = (level.name(), draft.name()) {
                    promoted.about.name = format!("{name}, {own}");
                }
                self.add_levels("Make a level of a draft", vec![promoted]);
            }
        }
    }

    fn keep_draft(&mut self) {
        let name = self.document.level_mut().keep_draft().about.name.clone();
        self.document.commit("Keep a draft");
        self.outbox.tell(format!("Kept as {}", crate::words::quoted(&name)));
    }
}
