//! Pasting any text, and copying what takes long to write.

use super::mode::Clipping;
use super::pending::Errand;
use super::{Editor, RouteChoice};
use crate::playtest::{Mail, is_results};
use crate::puzzle::Solution;
use crate::words::counted;

impl Editor {
    pub(super) fn paste(&mut self, text: String) {
        // This much is read in microseconds, and the keys that follow it then find it in place.
        const SHORT: usize = 4096;
        const LONGEST_ROUTE: usize = 1 << 20;
        self.stop_playing();
        self.pending.cancel(Errand::Paste);
        if text.len() <= LONGEST_ROUTE && is_results(&text) {
            self.take_in_results(Mail::read(&text));
        } else if text.len() <= LONGEST_ROUTE
            && let Ok(moves) = Solution::from_typed(&text)
            && moves.moves() > 0
        {
            self.outbox.tell(format!("Showing {}", counted(moves.moves(), "pasted move")));
            self.analysis.choose(RouteChoice::Pasted(moves));
        } else if text.len() <= SHORT {
            self.put_in(Clipping::read(&text));
        } else {
            let level = self.level_id();
            self.start(Errand::Paste, move |_| {
                let clipping = Clipping::read(&text);
                move |editor| {
                    if let Some(index) = editor.pack().index_of(level) {
                        editor.document.open_level(index);
                        editor.follow_document();
                    }
                    editor.put_in(clipping);
                }
            });
        }
    }

    fn put_in(&mut self, clipping: Clipping) {
        self.stop_playing();
        self.stop_drawing();
        let Some((pack, warnings)) =
            self.with_mode(|mode, workspace| mode.paste(clipping, workspace))
        else {
            return;
        };
        self.outbox.tell("Pasted as a new level");
        self.add_pack("Paste levels", pack);
        if let Some(warning) = warnings.first() {
            self.outbox.caution(format!("Pasted, but {warning}"));
        }
    }

    /// The last thing that was copied is the one that reaches the clipboard.
    pub(super) fn follow_copying(&mut self) {
        if self.outbox.copied_text.is_some() || self.outbox.long_copy.is_some() {
            self.pending.cancel(Errand::Copy);
        }
        if let Some((what, write)) = self.outbox.long_copy.take() {
            self.start(Errand::Copy, |_| {
                let text = write();
                |editor| editor.outbox.copy(what, 0, || text)
            });
        }
    }
}
