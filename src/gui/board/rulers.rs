//! Row and column numbers along the board, or along the view where the board runs out of it.

use egui::{Align2, FontId, Rect, pos2};

use super::scene::Scene;
use crate::grid::Cell;
use crate::picture::{center_of, rect_of};
use crate::puzzle::Board;

pub const THICKNESS: f32 = 16.0;

/// The numbers of `pointed` stand out.
pub fn paint(scene: &Scene, board: &Board, pointed: Option<Cell>) {
    const LEAST_SPACING: f32 = 30.0;
    let (area, board) = (board.area(), scene.to_screen * rect_of(board.extent()));
    let Some(seen) = scene.view.intersection(area) else { return };
    let (painter, palette, view) = (scene.painter, scene.palette, scene.painter.clip_rect());

    let width = 8.0 + 6.5 * area.last().row.to_string().len() as f32;
    let (left, top) =
        (view.left().max(board.left() - width), view.top().max(board.top() - THICKNESS));
    let across = Rect::from_x_y_ranges(board.x_range(), top..=top + THICKNESS);
    let down = Rect::from_x_y_ranges(left..=left + width, board.y_range());
    for band in [across, down].into_iter().filter(|band| band.shrink(0.5).intersects(board)) {
        painter.rect_filled(band, 0, palette.backdrop.gamma_multiply(0.85));
    }
    let spacings = [1, 2, 5, 10, 20, 50, 100, 200, 500];
    let every = spacings
        .into_iter()
        .find(|&every| every as f32 * scene.scale() >= LEAST_SPACING)
        .unwrap_or(1000);
    let write = |at, number: i32, is_pointed: bool| {
        let color = palette.ink.gamma_multiply(if is_pointed { 1.0 } else { 0.5 });
        painter.text(at, Align2::CENTER_CENTER, number, FontId::proportional(11.0), color);
    };
    for col in (seen.left..seen.right()).filter(|col| col % every == 0) {
        let x = (scene.to_screen * center_of(Cell::new(0, col))).x;
        write(pos2(x, across.center().y), col, pointed.is_some_and(|cell| cell.col == col));
    }
    for row in (seen.top..seen.bottom()).filter(|row| row % every == 0) {
        let y = (scene.to_screen * center_of(Cell::new(row, 0))).y;
        write(pos2(down.center().x, y), row, pointed.is_some_and(|cell| cell.row == row));
    }
}
