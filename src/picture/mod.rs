//! A level as plain shapes, which the window, SVG and PNG all draw alike.
//!
//! One unit is one cell, with x along the columns and y down the rows.

mod fonts;
mod palette;
mod panel;
pub mod parts;
pub mod route;
mod sheet;
mod svg;
mod tiles;
pub mod wiring;

use ecolor::Color32;
use emath::{Pos2, Rect, Vec2, pos2};

pub use palette::Palette;
pub use panel::Panel;
pub use sheet::{PICTURE_SIZES, PictureFormat, PictureStyle, Sheet, kinds_of_tile};
pub use svg::{icon, png, sprite_sheet};
pub use tiles::{emblem, tile};

use crate::grid::{Area, Cell};

/// The square that tiles, icons and the legend's swatches are drawn in.
pub const UNIT: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

#[derive(Clone, Debug)]
pub enum Shape {
    Rect {
        rect: Rect,
        radius: f32,
        color: Color32,
    },
    /// The edge of a rectangle, drawn inside it.
    Outline {
        rect: Rect,
        radius: f32,
        width: f32,
        color: Color32,
    },
    Disc {
        center: Pos2,
        radius: f32,
        color: Color32,
    },
    Line {
        points: Vec<Pos2>,
        width: f32,
        color: Color32,
    },
    Convex {
        points: Vec<Pos2>,
        color: Color32,
    },
    Text {
        center: Pos2,
        size: f32,
        text: String,
        color: Color32,
    },
}

impl Shape {
    pub fn line(points: &[[f32; 2]], width: f32, color: Color32) -> Self {
        Self::Line { points: points.iter().map(Pos2::from).collect(), width, color }
    }

    pub fn convex(points: &[[f32; 2]], color: Color32) -> Self {
        Self::Convex { points: points.iter().map(Pos2::from).collect(), color }
    }

    pub fn rect([left, top, right, bottom]: [f32; 4], radius: f32, color: Color32) -> Self {
        Self::Rect { rect: Rect::from_min_max(pos2(left, top), pos2(right, bottom)), radius, color }
    }

    /// An outline `inset` from the edges of the unit square.
    pub fn frame(inset: f32, radius: f32, width: f32, color: Color32) -> Self {
        Self::Outline { rect: UNIT.shrink(inset), radius, width, color }
    }

    /// From corner to corner of `rect`.
    pub fn cross(rect: Rect, width: f32, color: Color32) -> [Self; 2] {
        [[rect.left_top(), rect.right_bottom()], [rect.right_top(), rect.left_bottom()]]
            .map(|ends| Self::Line { points: ends.into(), width, color })
    }

    pub fn disc(center: [f32; 2], radius: f32, color: Color32) -> Self {
        Self::Disc { center: center.into(), radius, color }
    }
}

pub fn vector(cell: Cell) -> Vec2 {
    Vec2::new(cell.col as f32, cell.row as f32)
}

pub fn center_of(cell: Cell) -> Pos2 {
    pos2(0.5, 0.5) + vector(cell)
}

pub fn rect_of(area: impl Into<Area>) -> Rect {
    let area = area.into();
    Rect::from_min_size(
        vector(area.corner()).to_pos2(),
        Vec2::new(area.cols as f32, area.rows as f32),
    )
}
