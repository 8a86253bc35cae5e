//! How the tiles of a game move: they rise into place, bridges swing, and after a win they fall away.

use std::f32::consts::FRAC_PI_2;

use egui::{Pos2, pos2};

use crate::editor::Play;
use crate::grid::Cell;
use crate::puzzle::bloxorz::{Terrain, Tile};
use crate::puzzle::{Ending, Frame};

// In seconds.
pub const ARRIVAL: f32 = 0.5;
const RISE: f32 = 0.25;
const SWING: f32 = 0.2;
/// The block sinks into the goal first.
const BEFORE_THE_FALL: f32 = 0.35;
const FALL: f32 = 0.45;

pub struct Scenery<'a> {
    pub play: &'a Play,
    /// The one that is on show.
    pub frame: &'a Frame,
    /// Tiles further from here move later.
    pub source: Cell,
}

/// A tile at one instant.
#[derive(Clone, Copy)]
pub struct Slab {
    pub tile: Tile,
    pub opacity: f32,
    depth: f32,
    /// How far it hangs from its left edge, from 0 to 1.
    hang: f32,
}

impl Scenery<'_> {
    pub fn slab(&self, terrain: &Terrain, cell: Cell, tile: Tile) -> Slab {
        let (play, replay) = (self.play, self.play.replay());
        let share = |seconds: f32, length: f32| (seconds / length).clamp(0.0, 1.0);
        let delay = (ARRIVAL - RISE) * share(cell.distance(self.source) as f32, 12.0);
        let mut away = 1.0 - share(play.age - delay, RISE);
        let has_landed = self.frame == replay.last();
        if replay.ending == Ending::Won && has_landed && tile != Tile::Goal {
            away = share(play.since_landing - BEFORE_THE_FALL - delay, FALL);
        }
        let mut slab = Slab { tile, opacity: 1.0 - away, depth: 4.0 * away * away, hang: 0.0 };
        if tile.is_bridge()
            && play.since_landing < SWING
            && !matches!(replay.ending, Ending::Failed(_))
            && let Some(before) = replay.frames.iter().rev().nth(if has_landed { 1 } else { 2 })
            && before.tile(terrain, cell) != tile
        {
            let swung = play.since_landing / SWING;
            slab.hang = if tile == Tile::ExtendedBridge { 1.0 - swung } else { swung };
            slab.tile = Tile::ExtendedBridge;
            slab.opacity *= 1.0 - slab.hang * slab.hang;
        }
        slab
    }
}

impl Slab {
    pub fn is_at_rest(self) -> bool {
        self.depth == 0.0 && self.hang == 0.0
    }

    /// Where a point of the tile in `cell` is now.
    pub fn place(self, cell: Cell, (at, height): (Pos2, f32)) -> (Pos2, f32) {
        let (along, (sin, cos)) = (at.x - cell.col as f32, (self.hang * FRAC_PI_2).sin_cos());
        (
            pos2(cell.col as f32 + along * cos + height * sin, at.y),
            height * cos - along * sin - self.depth,
        )
    }
}
