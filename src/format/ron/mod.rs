//! The level file.

mod read;
mod scan;
mod write;

pub(super) use read::read;
pub(super) use scan::comments_length;
pub(super) use scan::locate;
pub(super) use write::write;
