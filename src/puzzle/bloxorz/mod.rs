//! Bloxorz: roll a 1×1×2 block until it stands on the goal.

mod block;
mod bridges;
mod ruleset;
mod schematic;
mod stage;
mod survey;
mod terrain;
#[cfg(test)]
mod tests;
mod tile;
mod wiring;

pub use block::{Block, Pose};
pub use ruleset::{Corner, Ruleset, Rulings};
pub use schematic::{Bridge, Schematic, letters};
pub use stage::Stage;
pub use survey::Landmarks;
pub use terrain::{Holes, Terrain};
pub use tile::Tile;
pub use wiring::{Split, Switch, WireAction, Wiring};
