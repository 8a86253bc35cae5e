//! The level file.

mod read;
mod scan;
mod write;

pub(super) use read::read;
pub(super) use scan::locate;
pub(super) use write::write;

/// The newest version that this release reads. Any new field raises it.
const NEWEST_VERSION: u64 = 2;
