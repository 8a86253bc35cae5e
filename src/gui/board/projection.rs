//! Where a point of the three-dimensional board is on the screen.

use egui::{Pos2, Rect, Vec2, vec2};

use crate::grid::Area;
use crate::picture::rect_of;

/// A place on the board, and a height above it.
pub type Point = (Pos2, f32);

#[derive(Clone, Copy)]
pub struct View {
    origin: Pos2,
    pub scale: f32,
}

impl View {
    /// Turned so little that "right" is still plainly to the right.
    pub fn flat((at, height): Point) -> Vec2 {
        let (sin, cos) = 0.36_f32.sin_cos();
        vec2(at.x * cos + at.y * sin, 0.62 * (at.y * cos - at.x * sin) - 0.78 * height)
    }

    /// The whole board if that leaves tiles large enough, and otherwise the part around `focus`.
    pub fn framing(area: Area, focus: Pos2, screen: Rect) -> Self {
        const SCALES: (f32, f32) = (17.0, 84.0);
        let corners = corners_of(rect_of(area)).into_iter().flat_map(|at| [(at, -0.5), (at, 1.6)]);
        let bounds = Rect::from_points(
            &corners.map(|point| Self::flat(point).to_pos2()).collect::<Vec<_>>(),
        );
        let fit = (screen.shrink(16.0).size() / bounds.size()).min_elem();
        let (center, scale) = if fit >= SCALES.0 {
            (bounds.center().to_vec2(), fit.min(SCALES.1))
        } else {
            (Self::flat((focus, 0.0)), 40.0)
        };
        Self { origin: screen.center() - center * scale, scale }
    }

    pub fn at(self, point: Point) -> Pos2 {
        self.origin + Self::flat(point) * self.scale
    }
}

pub fn corners_of(rect: Rect) -> [Pos2; 4] {
    [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()]
}
