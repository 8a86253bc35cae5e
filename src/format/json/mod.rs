//! Packs as JSON: the fields of the level file, and a few more for game engines.

mod read;
mod write;

pub use read::is_export;
pub(super) use read::{locate, read};
pub use write::{Purpose, playable_fields, write};
