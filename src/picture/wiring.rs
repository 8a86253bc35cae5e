//! Wiring as small tags on the tiles, and as cords for the parts that are being looked at.

use ecolor::Color32;
use emath::{Pos2, Rect, vec2};
use rustc_hash::FxHashMap;

use super::{Palette, Shape, center_of, rect_of};
use crate::grid::{Area, Cell};
use crate::puzzle::bloxorz::{Schematic, Terrain, WireAction, letters};

pub const TAG_HEIGHT: f32 = 0.3;

/// What follows a bridge's letter on a switch.
pub fn sign(action: WireAction) -> char {
    match action {
        WireAction::Toggle => '±',
        WireAction::Extend => '+',
        WireAction::Retract => '−',
    }
}

/// The small letter of the split at this place in the wiring. Its targets are that with 1 and 2.
pub fn split_name(index: usize) -> String {
    letters(index).to_lowercase()
}

/// A few characters on a rounded patch.
pub struct Tag {
    pub rect: Rect,
    text: String,
    color: Color32,
}

impl Tag {
    pub fn new(center: Pos2, width: f32, height: f32, text: String, color: Color32) -> Self {
        Self { rect: Rect::from_center_size(center, vec2(width, height)), text, color }
    }

    /// The size of its text, which is as large as fits.
    pub fn lettering(&self) -> f32 {
        (1.75 * self.rect.width() / self.text.chars().count() as f32).min(self.rect.height() / 1.2)
    }

    pub fn shapes(self) -> [Shape; 2] {
        let (size, Self { rect, text, color }) = (self.lettering(), self);
        let ink = if color.intensity() > 0.8 { Color32::BLACK } else { Color32::WHITE };
        [
            Shape::Rect { rect, radius: rect.height() / 4.0, color },
            Shape::Text { center: rect.center(), size, text, color: ink },
        ]
    }
}

/// The frames of the bridges in `view`. They go under a route, whose numbers can lie on the edge of a tile.
pub fn frames(schematic: &Schematic, view: Area) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for bridge in &schematic.bridges {
        let color = Palette::of_bridge(bridge.number).lerp_to_gamma(Color32::WHITE, 0.15);
        for &cell in bridge.cells.iter().filter(|&&cell| view.contains(cell)) {
            shapes.push(Shape::Outline {
                rect: rect_of(cell).shrink(0.02),
                radius: 0.09,
                width: 0.05,
                color,
            });
        }
    }
    shapes
}

/// Each bridge's letter, and the tags of switches, split tiles and targets, as far as they are in `view`.
pub fn tags(terrain: &Terrain, schematic: &Schematic, view: Area, palette: &Palette) -> Vec<Tag> {
    let mut placed = Vec::new();
    let mut on_cell = FxHashMap::<Cell, Vec<(String, Color32)>>::default();
    let mut add = |cell: Cell, text: String, color| {
        if view.contains(cell) {
            on_cell.entry(cell).or_default().push((text, color));
        }
    };
    for bridge in &schematic.bridges {
        let color = Palette::of_bridge(bridge.number);
        for &cell in bridge.cells.iter().filter(|&&cell| view.contains(cell)) {
            add(cell, bridge.name.clone(), color);
        }
        for &(switch, action) in &bridge.switches {
            add(switch, format!("{}{}", bridge.name, sign(action)), color);
        }
    }
    for (index, split) in terrain.wiring.splits.iter().enumerate() {
        // A split tile that is its own target has its letter in that tag.
        let own = (!split.to.contains(&split.at)).then_some((split.at, ""));
        for (cell, suffix) in own.into_iter().chain([(split.to[0], "1"), (split.to[1], "2")]) {
            add(
                cell,
                format!("{}{suffix}", split_name(index)),
                palette.split.lerp_to_gamma(Color32::BLACK, 0.15),
            );
        }
    }
    let mut on_cell = Vec::from_iter(on_cell);
    on_cell.sort_by_key(|&(cell, _)| cell);
    for (cell, mut tags) in on_cell {
        const MOST_ON_A_CELL: usize = 6;
        if tags.len() > MOST_ON_A_CELL {
            tags.splice(MOST_ON_A_CELL - 1.., [("…".into(), Color32::DARK_GRAY)]);
        }
        // Two to a row, from the foot of the tile up.
        for (place, (text, color)) in tags.into_iter().enumerate() {
            let offset =
                vec2(if place % 2 == 0 { -0.24 } else { 0.24 }, 0.39 - 0.32 * (place / 2) as f32);
            let width = if text.chars().count() == 1 { 0.34 } else { 0.46 };
            placed.push(Tag::new(center_of(cell) + offset, width, TAG_HEIGHT, text, color));
        }
    }
    placed
}

/// A line from a switch to a bridge, or from a split tile to a target.
#[derive(Clone, Copy)]
pub struct Cord {
    pub from: Cell,
    pub to: Cell,
    pub color: Color32,
}

impl Cord {
    /// The cords of every bridge that `is_lit` in any cell, and of every switch and split that is.
    pub fn all(
        terrain: &Terrain,
        schematic: &Schematic,
        is_lit: impl Fn(Cell) -> bool,
        palette: &Palette,
    ) -> Vec<Self> {
        let mut cords = Vec::new();
        for bridge in &schematic.bridges {
            let is_bridge_lit = bridge.cells.iter().any(|&cell| is_lit(cell));
            for &(from, _) in
                bridge.switches.iter().filter(|&&(switch, _)| is_bridge_lit || is_lit(switch))
            {
                cords.push(Self {
                    from,
                    to: bridge.nearest_cell(from),
                    color: Palette::of_bridge(bridge.number),
                });
            }
        }
        for split in &terrain.wiring.splits {
            if is_lit(split.at) || split.to.into_iter().any(&is_lit) {
                cords.extend(split.to.map(|to| Self { from: split.at, to, color: palette.split }));
            }
        }
        cords
    }

    /// Bowed, so that it isn't taken for the solution and cords in one row stay apart.
    pub fn shapes(self) -> [Shape; 3] {
        const PIECES: usize = 16;
        let (from, to) = (center_of(self.from), center_of(self.to));
        let bow = (to - from).rot90() * 0.12 * (to.x - from.x).signum();
        let point = |t: f32| from.lerp(to, t) + bow * 4.0 * t * (1.0 - t);
        let points: Vec<_> =
            (0..=PIECES).map(|piece| point(piece as f32 / PIECES as f32)).collect();
        [
            Shape::Line {
                points: points.clone(),
                width: 0.1,
                color: Color32::from_white_alpha(190),
            },
            Shape::Line { points, width: 0.055, color: self.color },
            Shape::Disc { center: to, radius: 0.1, color: self.color },
        ]
    }
}
