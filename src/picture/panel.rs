//! One board in a picture, with its caption, its rulers and some of its solution.

use std::ops::Range;

use emath::{Rect, pos2};

use super::route::{Tracing, arrow};
use super::svg::Writer;
use super::{Palette, Shape, center_of, parts, rect_of, wiring};
use crate::grid::Cell;
use crate::puzzle::bloxorz::{Schematic, Terrain};
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Frame, Replay};
use crate::words::{excerpt, joined};

/// Below this many pixels a cell, patterns and arrows give way to flat colours and a line.
const DETAIL_PIXELS: f32 = 12.0;
const NUMBERED_PIXELS: f32 = 40.0;
/// A longer route is a line too, since its arrows would be more elements than a renderer takes.
const MOST_DETAILED_MOVES: usize = 50_000;

pub struct Panel<'a> {
    pub board: &'a Board,
    pub caption: String,
    pub has_rulers: bool,
    /// On paper, the least size of any text, in cells.
    pub least_text: Option<f32>,
    /// A solution, and which of its moves to draw.
    pub leg: Option<(&'a Replay, Range<usize>)>,
}

/// A line of text across `rect`, as large as fits.
pub fn caption(text: &str, rect: Rect, palette: &Palette) -> Shape {
    let text = excerpt(text, 120);
    let size = (0.6 * rect.height()).min(1.8 * rect.width() / text.chars().count().max(1) as f32);
    Shape::Text { center: rect.center(), size, text, color: palette.ink }
}

impl<'a> Panel<'a> {
    pub fn plain(board: &'a Board) -> Self {
        Self { board, caption: String::new(), has_rulers: false, least_text: None, leg: None }
    }

    pub fn with_leg(self, replay: &'a Replay, moves: Range<usize>) -> Self {
        Self { leg: Some((replay, moves)), ..self }
    }
    /// How large lettering is, in cells. It grows with the board, to stay readable.
    pub fn lettering(&self) -> f32 {
        (rect_of(self.board.area()).size().max_elem() / 24.0).max(1.0)
    }

    pub fn bounds(&self) -> Rect {
        let mut bounds = rect_of(self.board.extent()).expand(0.25);
        if self.has_rulers {
            bounds.min -= emath::Vec2::splat(0.5 * self.lettering());
        }
        if !self.caption.is_empty() {
            bounds.min.y -= 0.8 * self.lettering();
        }
        bounds
    }

    /// `pixels` go to a cell.
    pub fn draw(&self, out: &mut Writer, pixels: f32, palette: &Palette) {
        let (bounds, is_detailed) = (self.bounds(), pixels >= DETAIL_PIXELS);
        let frame = self
            .leg
            .as_ref()
            .filter(|leg| leg.1.start > 0)
            .map(|(replay, moves)| &replay.frames[moves.start]);
        match self.board {
            Board::Bloxorz(terrain) => draw_terrain(out, terrain, frame, is_detailed, palette),
            Board::Maze(maze) => self.draw_maze(out, maze, palette),
        }
        let schematic = self.board.terrain().map(Schematic::new).unwrap_or_default();
        out.shapes(wiring::frames(&schematic, self.board.area()));
        if let Some((replay, moves)) = &self.leg {
            let route = Tracing::new(self.board.puzzle(), replay);
            if is_detailed && moves.len() <= MOST_DETAILED_MOVES {
                out.shapes(
                    route
                        .clear(
                            self.board,
                            moves.clone(),
                            bounds,
                            self.number_scale(pixels, moves.end),
                            palette,
                        )
                        .into_iter()
                        .map(|shape| self.legible(shape)),
                );
            } else {
                out.shapes(route.outline(3.0 / pixels, palette.route[0]));
            }
        } else if let Some(maze) = self.board.maze() {
            for from in [Maze::START, maze.target_cell() - Cell::new(0, 1)].map(center_of) {
                let [tail, tip] = [0.36, 0.64].map(|along| pos2(from.x + along, from.y));
                out.shapes(arrow(tail, tip, 0.05, palette.maze_route[0]));
            }
        }
        if let Some(terrain) = self.board.terrain() {
            for mut tag in wiring::tags(terrain, &schematic, self.board.area(), palette) {
                let enlargement = self.least_text.unwrap_or(0.0) / tag.lettering();
                tag.rect = tag.rect.scale_from_center(enlargement.max(1.0));
                out.shapes(tag.shapes());
            }
            if !is_detailed {
                out.shapes(end_rings(terrain, bounds.size().max_elem() / 80.0, palette));
            }
        }
        if self.has_rulers {
            self.draw_rulers(out, palette);
        }
        if !self.caption.is_empty() {
            let line = bounds
                .with_max_y(bounds.top() + 0.8 * self.lettering())
                .translate(0.1 * emath::Vec2::DOWN);
            out.shapes([caption(&self.caption, line, palette)]);
        }
    }

    fn legible(&self, mut shape: Shape) -> Shape {
        if let Shape::Text { size, .. } = &mut shape {
            *size = size.max(self.least_text.unwrap_or(0.0));
        }
        shape
    }

    /// How much larger than usual the numbers of moves up to `last` are. They are left out where they couldn't be read.
    fn number_scale(&self, pixels: f32, last: usize) -> Option<f32> {
        const LARGEST: f32 = 1.6;
        let Some(least) = self.least_text else {
            return (pixels >= NUMBERED_PIXELS).then_some(1.0);
        };
        let scale = least / if last < 100 { 0.23 } else { 0.19 };
        (self.board.is_bloxorz() && scale <= LARGEST).then_some(scale.max(1.0))
    }

    fn draw_maze(&self, out: &mut Writer, maze: &Maze, palette: &Palette) {
        if let (Some((replay, moves)), Some(_)) = (&self.leg, self.least_text) {
            // A band under the cards shows the path's shape from across a room.
            for (frames, shade) in
                [(&replay.frames[..], 0.3), (&replay.frames[moves.start..=moves.end], 0.55)]
            {
                let color = palette.backdrop.lerp_to_gamma(palette.block, shade);
                let bands = frames.iter().map(|frame| {
                    rect_of(frame.piece[0]).union(rect_of(frame.piece[1])).shrink(0.07)
                });
                out.shapes(bands.skip(1).map(|rect| Shape::Rect { rect, radius: 0.18, color }));
            }
        }
        for cell in maze.cells() {
            let mut shapes = parts::maze_cell(maze, cell, joined(maze.get(cell), ""), palette);
            // The name of S or T has no room to grow on its card.
            if let (Some(_), [_, _, Shape::Text { center, size, color, .. }]) =
                (self.least_text, &mut shapes[..])
            {
                (*center, *size, *color) =
                    (center_of(cell) - emath::vec2(0.0, 0.57), 0.32, palette.ink);
            }
            out.shapes(shapes.into_iter().map(|shape| self.legible(shape)));
        }
    }

    fn draw_rulers(&self, out: &mut Writer, palette: &Palette) {
        let (area, lettering) = (self.board.area(), self.lettering());
        let stride = [1, 2, 5, 10, 20, 50]
            .into_iter()
            .find(|&stride| stride as f32 >= lettering)
            .unwrap_or(100);
        let edge = rect_of(self.board.extent()).min - emath::Vec2::splat(0.35 * lettering);
        let columns =
            (0..area.cols).step_by(stride).map(|col| (col, pos2(col as f32 + 0.5, edge.y)));
        let rows = (0..area.rows).step_by(stride).map(|row| (row, pos2(edge.x, row as f32 + 0.5)));
        for (number, center) in columns.chain(rows) {
            out.shapes([Shape::Text {
                center,
                size: 0.32 * lettering,
                text: number.to_string(),
                color: palette.ink,
            }]);
        }
    }
}

/// As it is in `frame`, or else at the start.
fn draw_terrain(
    out: &mut Writer,
    terrain: &Terrain,
    frame: Option<&Frame>,
    is_detailed: bool,
    palette: &Palette,
) {
    let mut tiles = terrain.tiles.clone();
    for &bridge in frame.map_or(&[][..], Frame::flipped) {
        tiles[bridge] = tiles[bridge].flipped();
    }
    if is_detailed {
        out.detailed_tiles(&tiles);
    } else {
        out.flat_tiles(&tiles, palette);
    }
    out.shapes(match frame {
        Some(frame) => parts::block(frame.piece, parts::footprint(frame.piece), palette),
        None => parts::starts(terrain, tiles.area(), palette),
    });
}

/// Around the start and the goal, which would be lost among tiny tiles.
fn end_rings(terrain: &Terrain, radius: f32, palette: &Palette) -> impl Iterator<Item = Shape> {
    let ends = terrain
        .survey()
        .map(|ends| [(ends.start.anchor(), palette.block), (ends.goal, palette.goal)]);
    ends.into_iter().flatten().map(move |(cell, color)| Shape::Outline {
        rect: rect_of(cell).expand(radius),
        radius: radius + 0.5,
        width: radius / 2.0,
        color,
    })
}
