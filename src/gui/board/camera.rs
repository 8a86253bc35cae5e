//! Which part of the board is where on the screen.

use egui::emath::TSTransform;
use egui::{Pos2, Rect, Vec2};

use crate::grid::{Area, Cell};
use crate::picture::{rect_of, vector};

/// Points to a cell at a zoom of 100%.
const NATURAL: f32 = 48.0;
const SCALES: (f32, f32) = (0.1, 240.0);

pub struct Camera {
    pub rect: Rect,
    center: Pos2,
    scale: f32,
    extent: Area,
    /// Until the user pans or zooms, the board is kept fitted to the view.
    is_fitted: bool,
    needs_fit: bool,
}

/// The board mustn't move under a pointer that is painting it.
#[derive(Clone, Copy)]
pub enum Stroke {
    None,
    GoingOn,
    /// The second half of a double click may follow.
    JustEnded,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            rect: Rect::ZERO,
            center: Pos2::ZERO,
            scale: NATURAL,
            extent: Area::sized(1, 1),
            is_fitted: true,
            needs_fit: true,
        }
    }
}

impl Camera {
    pub fn screen_from_board(&self) -> TSTransform {
        TSTransform::new(
            self.rect.center() - (self.center.to_vec2() * self.scale).to_pos2(),
            self.scale,
        )
    }

    pub fn cell_at(&self, pos: Pos2) -> Cell {
        let at = (self.screen_from_board().inverse() * pos).floor();
        Cell::new(at.y as i32, at.x as i32)
    }

    pub fn visible(&self) -> Area {
        Area::spanning(self.cell_at(self.rect.min), self.cell_at(self.rect.max))
    }

    pub fn percent(&self) -> f32 {
        100.0 * self.scale / NATURAL
    }

    pub fn refit(&mut self) {
        self.is_fitted = true;
        self.needs_fit = true;
    }

    /// Takes the view and the board's size for this frame.
    pub fn frame(&mut self, rect: Rect, extent: Area, stroke: Stroke) {
        let has_changed = (self.rect, self.extent) != (rect, extent);
        self.rect = rect;
        self.extent = extent;
        let board = rect_of(extent);
        let overflows = !rect.contains_rect(self.screen_from_board() * board);
        let may_fit = match stroke {
            Stroke::None => self.needs_fit || has_changed || overflows,
            Stroke::JustEnded => self.needs_fit || has_changed,
            Stroke::GoingOn => false,
        };
        if self.is_fitted && may_fit {
            self.needs_fit = false;
            // With room to paint past the edge, and for a legend below.
            let scale = ((rect.size() - Vec2::new(20.0, 64.0)) / (board.size() + Vec2::splat(1.2)))
                .min_elem();
            self.center = board.center();
            self.scale = scale.clamp(SCALES.0, 2.0 * NATURAL);
        }
        self.center = board.clamp(self.center);
    }

    /// Takes a new size without refitting, so that the board stays put under a pointer that grew it.
    pub fn hold_still(&mut self, extent: Area) {
        self.extent = extent;
    }

    /// Goes along with tiles that have moved.
    pub fn follow(&mut self, shift: Cell) {
        self.center += vector(shift);
    }

    pub fn pan(&mut self, by: Vec2) {
        self.center -= by / self.scale;
        self.is_fitted &= by == Vec2::ZERO;
    }

    /// The point under `anchor` stays where it is.
    pub fn zoom(&mut self, factor: f32, anchor: Option<Pos2>) {
        if factor != 1.0 {
            let offset = anchor.map_or(Vec2::ZERO, |anchor| anchor - self.rect.center());
            self.pan(-offset);
            self.scale = (self.scale * factor).clamp(SCALES.0, SCALES.1);
            self.pan(offset);
            self.is_fitted = false;
        }
    }

    pub fn reveal(&mut self, cell: Cell) {
        let at = (self.screen_from_board() * rect_of(cell)).center();
        let safe = self.rect.shrink((1.5 * self.scale).min(0.3 * self.rect.size().min_elem()));
        if !self.is_fitted {
            self.pan(at.min(safe.max).max(safe.min) - at);
        }
    }
}
