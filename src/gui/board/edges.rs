//! Inserting and deleting rows and columns, from the rulers along the board's edges.

use egui::{Pos2, Rect, Vec2, pos2};

use super::rulers::THICKNESS;
use super::scene::Scene;
use crate::grid::{Area, Splice};
use crate::gui::board::camera::Camera;
use crate::picture::rect_of;
use crate::puzzle::Board;

/// What a press at `pos` would do: insert between two numbers of a ruler, or delete on one.
pub fn splice_at(pos: Pos2, camera: &Camera, board: &Board) -> Option<Splice> {
    /// With smaller cells, a ruler would be in the way of painting past the edge.
    const LEAST_SCALE: f32 = 24.0;
    let to_screen = camera.screen_from_board();
    let (bounds, at) = (to_screen * rect_of(board.extent()), to_screen.inverse() * pos);
    let (is_row, along, count) = match (bounds.left() - pos.x, bounds.top() - pos.y) {
        _ if to_screen.scaling < LEAST_SCALE => return None,
        (_, 1.0..THICKNESS) => (false, at.x, board.area().cols),
        (1.0..THICKNESS, _) => (true, at.y, board.area().rows),
        _ => return None,
    };
    let inserts = (along - along.round()).abs() < 0.25;
    let index = if inserts { along.round() } else { along.floor() } as i32;
    (0..count + i32::from(inserts)).contains(&index).then_some(Splice { is_row, index, inserts })
}

/// Shows what would go, or where the new cells would come.
pub fn paint(scene: &Scene, splice: Splice, board: &Board) {
    let (area, color) =
        (board.area(), if splice.inserts { scene.palette.good } else { scene.palette.bad });
    let strip = |is_row| {
        let thickness = i32::from(!splice.inserts);
        let strip = if is_row {
            Area { top: splice.index, rows: thickness, ..area }
        } else {
            Area { left: splice.index, cols: thickness, ..area }
        };
        (scene.to_screen * rect_of(strip)).expand(1.5)
    };
    for is_row in
        [true, false].into_iter().filter(|&is_row| is_row == splice.is_row || board.is_maze())
    {
        scene.painter.rect_filled(
            strip(is_row),
            2,
            color.gamma_multiply(if splice.inserts { 1.0 } else { 0.35 }),
        );
    }
    let (middle, corner) = (
        strip(splice.is_row).center(),
        scene.to_screen * rect_of(board.extent()).min - Vec2::splat(THICKNESS / 2.0),
    );
    let center = if splice.is_row { pos2(corner.x, middle.y) } else { pos2(middle.x, corner.y) };
    scene.painter.circle_filled(center, 9.0, color);
    let bars = [Vec2::new(10.0, 2.0), Vec2::new(2.0, 10.0)];
    for &bar in &bars[..1 + usize::from(splice.inserts)] {
        scene.painter.rect_filled(Rect::from_center_size(center, bar), 0, scene.palette.backdrop);
    }
}
