//! The fewest moves to each state, written where that state is.

use egui::{Color32, Pos2, vec2};

use super::overlay::{BLUE, GREEN, Legend, Mark, legend, paint_marks};
use super::scene::Scene;
use crate::grid::Direction;
use crate::insight::Spread;
use crate::picture::wiring::Tag;
use crate::picture::{Shape, center_of, vector};
use crate::puzzle::Board;

const LYING: Color32 = Color32::from_rgb(0x44, 0x4c, 0x5c);

/// Shows the states up to `last_layer`, which stands out.
pub fn paint(scene: &Scene, board: &Board, spread: &Spread, last_layer: Option<u32>) -> Legend {
    const READABLE: f32 = 34.0;
    let is_shown = |moves: &u32| last_layer.is_none_or(|last| *moves <= last);
    if scene.scale() < READABLE {
        paint_marks(scene, board.area(), false, |cell| {
            let latest = spread.at(cell).flatten().filter(is_shown).max()?;
            Some(if Some(latest) == last_layer { Mark::Winning } else { Mark::Reached })
        });
        return legend(&[
            (Mark::Reached, "reached; zoom in for the moves"),
            (Mark::Winning, "the latest layer"),
        ]);
    }
    let in_maze = board.is_maze();
    for cell in scene.view.expanded(1).cells() {
        for (kind, moves) in spread.at(cell).enumerate() {
            let Some(moves) = moves.filter(is_shown) else { continue };
            let (offset, color) = match kind {
                _ if in_maze => (vector(Direction::ALL[kind].offset()) * -0.32, BLUE),
                0 => (vec2(0.0, 0.0), BLUE),
                1 => (vec2(0.5, 0.0), LYING),
                _ => (vec2(0.0, 0.5), LYING),
            };
            let color = if Some(moves) == last_layer { GREEN } else { color };
            scene.shapes(label(
                center_of(cell) + offset,
                if in_maze { 0.22 } else { 0.34 },
                moves,
                color,
            ));
        }
    }
    let swatch = |color| Vec::from(label(Pos2::new(0.5, 0.5), 0.7, 3, color));
    let mut entries = if in_maze {
        vec![(swatch(BLUE), "moves to enter by that side".into())]
    } else {
        vec![
            (swatch(BLUE), "moves to stand here".into()),
            (swatch(LYING), "to lie across this edge".into()),
        ]
    };
    entries.extend(last_layer.map(|_| (swatch(GREEN), "the latest layer".into())));
    entries
}

fn label(center: Pos2, height: f32, moves: u32, color: Color32) -> [Shape; 2] {
    Tag::new(center, 1.3 * height, height, moves.to_string(), color).shapes()
}
