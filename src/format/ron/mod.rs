//! The level file.

mod read;
mod scan;
mod write;

pub(super) use read::read;
pub(super) use scan::locate;
pub(super) use write::write;

/// The newest version that this release reads, and the one it writes. Any new field raises it.
const VERSION: u64 = 1;
