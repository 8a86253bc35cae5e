//! What is drawn over the tiles: the block, and the cells of a maze.

use ecolor::Color32;
use emath::{Pos2, Rect, Vec2};

use super::{Palette, Shape, center_of, rect_of};
use crate::grid::{Area, Cell, Direction};
use crate::puzzle::bloxorz::{Block, Terrain, Tile};
use crate::puzzle::maze::Maze;
use crate::puzzle::{Piece, Puzzle};

/// The cells under the whole block or the active cube.
pub fn footprint(piece: Piece) -> Rect {
    if Block(piece).is_split() {
        rect_of(piece[0])
    } else {
        rect_of(Area::spanning(piece[0], piece[1]))
    }
}

/// The cells under what moves next.
pub fn place(puzzle: Puzzle, piece: Piece) -> Rect {
    match puzzle {
        Puzzle::Bloxorz => footprint(piece),
        Puzzle::Maze => rect_of(piece[0]),
    }
}

/// Where a move puts that, whether or not it is legal.
pub fn landing(puzzle: Puzzle, piece: Piece, direction: Direction) -> Rect {
    match puzzle {
        Puzzle::Bloxorz if !Block(piece).is_split() => footprint(Block(piece).moved(direction).0),
        Puzzle::Bloxorz | Puzzle::Maze => rect_of(piece[0].step(direction)),
    }
}

/// The block or both cubes from above, with the part that moves drawn over `moving`.
pub fn block(piece: Piece, moving: Rect, palette: &Palette) -> Vec<Shape> {
    let solid = |rect: Rect, color: Color32| {
        let edge = color.lerp_to_gamma(Color32::BLACK, 0.4);
        vec![
            Shape::Rect { rect, radius: 0.1, color },
            Shape::Outline { rect, radius: 0.1, width: 0.045, color: edge },
        ]
    };
    if !Block(piece).is_split() {
        let mut shapes = solid(moving.shrink(0.11), palette.block);
        let top = palette.block.lerp_to_gamma(Color32::WHITE, 0.3);
        shapes.push(Shape::Rect { rect: moving.shrink(0.26), radius: 0.05, color: top });
        return shapes;
    }
    let mut shapes =
        solid(rect_of(piece[1]).shrink(0.22), palette.block.lerp_to_gamma(palette.floor, 0.6));
    shapes.extend(solid(moving.shrink(0.18), palette.block));
    shapes.push(Shape::Disc { center: moving.center(), radius: 0.11, color: Color32::WHITE });
    shapes
}

/// The block on each start in `area`. A level being edited may have any number.
pub fn starts(terrain: &Terrain, area: Area, palette: &Palette) -> Vec<Shape> {
    let is_start = |cell: &Cell| terrain.tile(*cell) == Tile::Start;
    let blocks = area.cells().filter(is_start).filter_map(|cell| {
        let sides = [Cell::new(0, 1), Cell::new(1, 0)];
        let other_half = sides.map(|side| cell + side).into_iter().find(is_start);
        let is_second_half = sides.iter().any(|&side| is_start(&(cell - side)));
        other_half.or((!is_second_half).then_some(cell)).map(|other| [cell, other])
    });
    blocks.flat_map(|piece| block(piece, footprint(piece), palette)).collect()
}

/// A white cross on a disc, for what fails.
pub fn failure(center: Pos2, radius: f32, color: Color32) -> Vec<Shape> {
    let square = Rect::from_center_size(center, Vec2::splat(radius));
    let [falling, rising] = Shape::cross(square, 0.2 * radius, Color32::WHITE);
    vec![Shape::Disc { center, radius, color }, falling, rising]
}

/// The face of a maze cell. The space around it is for the solution's arrows.
pub fn card(cell: Cell) -> Rect {
    rect_of(cell).shrink(0.16)
}

/// A padlock on the corner of a maze cell, clear of its number.
pub fn lock(cell: Cell, palette: &Palette) -> [Shape; 3] {
    let center = card(cell).right_top() + Vec2::new(-0.02, 0.04);
    let shackle = Rect::from_center_size(center - Vec2::new(0.0, 0.03), Vec2::new(0.12, 0.18));
    let body = Rect::from_center_size(center + Vec2::new(0.0, 0.035), Vec2::new(0.17, 0.12));
    [
        Shape::Disc { center, radius: 0.15, color: palette.backdrop },
        Shape::Outline { rect: shackle, radius: 0.06, width: 0.026, color: palette.ink },
        Shape::Rect { rect: body, radius: 0.02, color: palette.ink },
    ]
}

/// A cell of a maze, S or T, showing `text`.
pub fn maze_cell(maze: &Maze, cell: Cell, text: String, palette: &Palette) -> Vec<Shape> {
    let (color, ink) = match cell {
        Maze::START => (palette.block, Color32::WHITE),
        _ if cell == maze.target_cell() => (palette.goal, Color32::WHITE),
        _ => (palette.card, palette.ink),
    };
    let size = (1.05 / text.chars().count().max(1) as f32).min(0.34);
    let mut shapes = vec![
        Shape::Rect { rect: card(cell), radius: 0.1, color },
        Shape::Text { center: center_of(cell), size, text, color: ink },
    ];
    if !maze.numbers.area().contains(cell) {
        let center = center_of(cell) - Vec2::splat(0.23);
        shapes.push(Shape::Text { center, size: 0.16, text: maze.cell_name(cell), color: ink });
    }
    shapes
}
