//! A name for a board as it is at one moment.

use std::sync::{Arc, Weak};

use crate::puzzle::Board;

/// Names one state of one board without keeping its tiles alive.
///
/// While this exists, [`Arc::make_mut`] moves the board to a new address before changing it, and the
/// old address isn't reused. So equal revisions mean equal boards.
#[derive(Clone, Debug, Default)]
pub struct Revision(Weak<Board>);

impl Revision {
    pub fn of(board: &Arc<Board>) -> Self {
        Self(Arc::downgrade(board))
    }

    pub fn is_gone(&self) -> bool {
        self.0.strong_count() == 0
    }
}

impl PartialEq for Revision {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

impl Eq for Revision {}

impl std::hash::Hash for Revision {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.0.as_ptr().hash(hasher);
    }
}
