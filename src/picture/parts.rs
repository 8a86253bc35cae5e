//! What is drawn over the tiles: the block, wires, and the cells of a maze.

use ecolor::Color32;
use emath::{Pos2, Rect, Vec2, vec2};

use super::{Palette, Shape, center_of, rect_of};
use crate::grid::{Area, Cell, Direction};
use crate::puzzle::bloxorz::{Block, Terrain, Tile};
use crate::puzzle::maze::Maze;
use crate::puzzle::{Piece, Puzzle};

/// The cells under the whole block or the active cube.
pub fn footprint(piece: Piece) -> Rect {
    if Block(piece).is_split() { rect_of(piece[0]) } else { rect_of(Area::spanning(piece[0], piece[1])) }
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
        vec![Shape::Rect { rect, radius: 0.1, color }, Shape::Outline { rect, radius: 0.1, width: 0.045, color: edge }]
    };
    if !Block(piece).is_split() {
        let mut shapes = solid(moving.shrink(0.11), palette.block);
        let top = palette.block.lerp_to_gamma(Color32::WHITE, 0.3);
        shapes.push(Shape::Rect { rect: moving.shrink(0.26), radius: 0.05, color: top });
        return shapes;
    }
    let mut shapes = solid(rect_of(piece[1]).shrink(0.22), palette.block.lerp_to_gamma(palette.floor, 0.6));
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

/// A line from a switch to a bridge, or from a split tile to a target.
#[derive(Clone, Copy)]
pub struct Wire {
    pub from: Cell,
    pub to: Cell,
    pub label: &'static str,
    pub is_split: bool,
}

impl Wire {
    pub fn all(terrain: &Terrain) -> impl Iterator<Item = Self> {
        let wires =
            terrain.wiring.wires().map(|(from, action, to)| Self { from, to, label: action.name(), is_split: false });
        wires.chain(terrain.wiring.splits.iter().flat_map(|split| {
            [0, 1].map(|cube| Self {
                from: split.at,
                to: split.to[cube],
                label: ["cube 1", "cube 2"][cube],
                is_split: true,
            })
        }))
    }

    fn color(self, palette: &Palette) -> Color32 {
        if self.is_split { palette.split } else { palette.switch.lerp_to_gamma(Color32::WHITE, 0.12) }
    }

    /// `slot` counts the wires that already end on the same cell, so that their labels stack.
    fn end(self, slot: usize) -> Pos2 {
        center_of(self.to) + vec2(0.0, [-0.27, 0.27, 0.0][slot % 3])
    }

    /// Bowed, so that it isn't taken for the solution and wires in one row stay apart.
    pub fn cord(self, slot: usize, lit: bool, palette: &Palette) -> Shape {
        const PIECES: usize = 16;
        let (from, to) = (center_of(self.from), self.end(slot));
        let bow = (to - from).rot90() * 0.12 * (to.x - from.x).signum();
        let point = |t: f32| from.lerp(to, t) + bow * 4.0 * t * (1.0 - t);
        let points = (0..=PIECES).map(|piece| point(piece as f32 / PIECES as f32)).collect();
        let color = self.color(palette).gamma_multiply(if lit { 1.0 } else { 0.6 });
        Shape::Line { points, width: if lit { 0.075 } else { 0.03 }, color }
    }

    pub fn tag(self, slot: usize, lit: bool, palette: &Palette) -> Vec<Shape> {
        let (center, size) = (self.end(slot), if lit { 0.23 } else { 0.2 });
        let rect = Rect::from_center_size(center, vec2(3.9, 1.3) * size);
        let mut shapes = vec![Shape::Rect { rect, radius: 0.1, color: self.color(palette) }];
        shapes.extend(lit.then_some(Shape::Outline { rect, radius: 0.1, width: 0.02, color: Color32::WHITE }));
        shapes.push(Shape::Text { center, size, text: self.label.into(), color: Color32::WHITE });
        shapes
    }
}

/// The wires with their labels. Those that end on a cell that `is_lit` stand out.
pub fn wires(wires: impl Iterator<Item = Wire>, is_lit: impl Fn(Cell) -> bool, palette: &Palette) -> Vec<Shape> {
    let mut labels_at = rustc_hash::FxHashMap::<Cell, Vec<&str>>::default();
    let (mut cords, mut tags, mut lit_tags) = (Vec::new(), Vec::new(), Vec::new());
    for wire in wires {
        let labels = labels_at.entry(wire.to).or_default();
        let slot = labels.iter().position(|&label| label == wire.label).unwrap_or_else(|| {
            labels.push(wire.label);
            labels.len() - 1
        });
        let lit = is_lit(wire.from) || is_lit(wire.to);
        cords.push(wire.cord(slot, lit, palette));
        if lit { &mut lit_tags } else { &mut tags }.extend(wire.tag(slot, lit, palette));
    }
    [cords, tags, lit_tags].concat()
}

/// The face of a maze cell. The space around it is for the solution's arrows.
pub fn card(cell: Cell) -> Rect {
    rect_of(cell).shrink(0.16)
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
