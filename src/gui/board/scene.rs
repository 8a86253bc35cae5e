//! A board from above. Only what is in view is drawn, and with less detail as cells get smaller.

use std::ops::Range;
use std::sync::Arc;

use egui::emath::TSTransform;
use egui::{Color32, Mesh, Painter, Rect, Sense, Ui, Vec2};

use super::camera::Camera;
use super::textures::TextureCache;
use crate::editor::Play;
use crate::grid::{Area, Cell, Direction, Region};
use crate::gui::widgets;
use crate::picture::parts;
use crate::picture::route::Tracing;
use crate::picture::wiring::{self, Cord};
use crate::picture::{self, Palette, Shape, center_of, rect_of, vector};
use crate::puzzle::bloxorz::{Schematic, Terrain, Tile};
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Ending, Frame, Paint, Piece, Puzzle, Rules};

// The fewest points to a cell at which each is drawn.
const TILES: f32 = 9.0;
const ARROWS: f32 = 22.0;
const CARDS: f32 = 22.0;
/// With fewer points to a cell than these, move numbers are enlarged.
const MOVE_NUMBERS: f32 = 38.0;
const MAZE_MOVE_NUMBERS: f32 = 56.0;

/// Paints in a board's own units, where a cell is 1 wide.
pub struct Scene<'a> {
    pub painter: &'a Painter,
    pub palette: &'a Palette,
    pub to_screen: TSTransform,
    pub view: Area,
}

impl<'a> Scene<'a> {
    pub fn new(painter: &'a Painter, camera: &Camera, palette: &'a Palette) -> Self {
        Self { painter, palette, to_screen: camera.screen_from_board(), view: camera.visible() }
    }

    pub fn scale(&self) -> f32 {
        self.to_screen.scaling
    }

    pub fn shapes(&self, shapes: impl IntoIterator<Item = Shape>) {
        widgets::paint(self.painter, self.to_screen, shapes);
    }

    /// A line around `area` that is as wide at any zoom.
    pub fn outline(&self, area: impl Into<Area>, width: f32, color: Color32) {
        self.painter.rect_stroke(
            self.to_screen * rect_of(area),
            3,
            (width, color),
            egui::StrokeKind::Outside,
        );
    }

    fn is_detailed(&self, board: &Board) -> bool {
        self.scale() >= if board.is_maze() { CARDS } else { TILES }
    }

    /// The cells, with bridges as they are in `frame`. With none, the block is drawn on its start.
    pub fn board(&self, board: &Arc<Board>, frame: Option<&Frame>, textures: &mut TextureCache) {
        let Some(view) = self.view.intersection(board.extent()) else { return };
        match &**board {
            _ if !self.is_detailed(board) => {
                if let Some(area) = view.intersection(board.area()) {
                    textures.paint_from_afar(
                        self.painter,
                        self.to_screen,
                        board,
                        area,
                        self.palette,
                    );
                }
            }
            Board::Bloxorz(terrain) => {
                self.tiles(
                    view.cells().map(|cell| (cell, tile_in(terrain, frame, cell))),
                    1.0,
                    textures,
                );
                if frame.is_none() {
                    self.shapes(parts::starts(terrain, view.expanded(1), self.palette));
                }
            }
            Board::Maze(maze) => {
                let cells = view.cells().filter_map(|cell| Some((cell, maze.get(cell)?)));
                self.shapes(cells.flat_map(|(cell, number)| {
                    parts::maze_cell(maze, cell, number.to_string(), self.palette)
                }));
            }
        }
    }

    /// One cell, as it would be with `paint`.
    pub fn cell(&self, board: &Board, cell: Cell, paint: Paint, textures: &mut TextureCache) {
        if let Paint::Tile(tile) = paint {
            self.tiles([(cell, tile)].into_iter(), 1.0, textures);
        } else if let Some(maze) = board.maze() {
            self.shapes(parts::maze_cell(maze, cell, paint.to_string(), self.palette));
        }
    }

    /// Rings around the two ends, where they would be too small to find.
    pub fn landmarks(&self, board: &Board, ends: [Cell; 2]) {
        if self.is_detailed(board) {
            return;
        }
        for (cell, color) in ends.into_iter().zip([self.palette.block, self.palette.goal]) {
            self.painter.circle(
                (self.to_screen * rect_of(cell)).center(),
                6.0,
                color,
                (2.0, Color32::WHITE),
            );
        }
    }

    pub fn tiles(
        &self,
        tiles: impl Iterator<Item = (Cell, Tile)>,
        opacity: f32,
        textures: &mut TextureCache,
    ) {
        let mut mesh = Mesh::with_texture(textures.atlas(self.painter.ctx(), self.palette));
        for (cell, tile) in tiles {
            mesh.add_rect_with_uv(
                self.to_screen * rect_of(cell),
                TextureCache::sprite(Some(tile)),
                Color32::WHITE.gamma_multiply(opacity),
            );
        }
        self.painter.add(mesh);
    }

    /// Frames and tags, where no route has to go between them.
    pub fn wiring(&self, terrain: &Terrain, schematic: &Schematic) {
        self.bridge_frames(schematic);
        self.tags(terrain, schematic);
    }

    pub fn bridge_frames(&self, schematic: &Schematic) {
        if self.scale() >= ARROWS {
            self.shapes(wiring::frames(schematic, self.view));
        }
    }

    pub fn tags(&self, terrain: &Terrain, schematic: &Schematic) {
        if self.scale() >= ARROWS {
            for tag in wiring::tags(terrain, schematic, self.view, self.palette) {
                self.shapes(tag.shapes());
            }
        }
    }

    pub fn cords(&self, terrain: &Terrain, schematic: &Schematic, is_lit: impl Fn(Cell) -> bool) {
        const MOST_DRAWN: usize = 600;
        if self.scale() >= TILES {
            let cords = Cord::all(terrain, schematic, is_lit, self.palette);
            self.shapes(cords.into_iter().take(MOST_DRAWN).flat_map(Cord::shapes));
        }
    }

    pub fn locks(&self, maze: &Maze) {
        if self.scale() >= CARDS {
            let rows = maze.locked.range(self.view.corner()..=self.view.last());
            self.shapes(
                rows.filter(|&&cell| self.view.contains(cell))
                    .flat_map(|&cell| parts::lock(cell, self.palette)),
            );
        }
    }

    /// Whether cells are large enough for marks on them.
    pub fn is_close(&self) -> bool {
        self.scale() >= ARROWS
    }

    /// The moves of `leg` in full, and the rest faintly.
    pub fn route(&self, board: &Board, route: &Tracing, leg: Range<usize>) {
        if !self.is_close() {
            return self.shapes(route.outline(1.8 / self.scale(), self.palette.route[0]));
        }
        let view = rect_of(self.view);
        for rest in [0..leg.start, leg.end..route.whole().end] {
            match board {
                Board::Bloxorz(_) => {
                    self.shapes(route.thread(
                        rest.clone(),
                        view,
                        0.11,
                        Color32::from_white_alpha(150),
                    ));
                    self.shapes(route.thread(
                        rest,
                        view,
                        0.055,
                        self.palette.route[0].gamma_multiply(0.8),
                    ));
                }
                Board::Maze(_) => self.shapes(route.thread(
                    rest,
                    view,
                    0.06,
                    self.palette.maze_route[0].gamma_multiply(0.7),
                )),
            }
        }
        // Over the faint legs, so that those don't cross the tiles out.
        if let Some(terrain) = board.terrain() {
            for cell in self.view.cells().filter(|&cell| terrain.tile(cell).is_trigger()) {
                widgets::paint_in(
                    self.painter,
                    self.to_screen * rect_of(cell),
                    picture::emblem(terrain.tile(cell), self.palette),
                );
            }
        }
        let least_scale = if board.is_maze() { MAZE_MOVE_NUMBERS } else { MOVE_NUMBERS };
        let lettering = (least_scale / self.scale()).max(1.0);
        self.shapes(route.clear(
            board,
            leg,
            view,
            (lettering < 2.0).then_some(lettering),
            self.palette,
        ));
    }

    /// A tint, with a line round its edge.
    pub fn region(&self, region: &Region, color: Color32) {
        const MOST_CELLS: usize = 40_000;
        let tint = |area: Area| Shape::Rect {
            rect: rect_of(area),
            radius: 0.0,
            color: color.gamma_multiply(0.25),
        };
        let Some(seen) = region.area().intersection(self.view) else { return };
        if region.is_rectangle() || seen.size() > MOST_CELLS {
            self.shapes([tint(region.area())]);
            return self.outline(region.area(), 2.0, color);
        }
        for cell in seen.cells().filter(|&cell| region.contains(cell)) {
            self.shapes([tint(cell.into())]);
            for side in Direction::ALL.into_iter().filter(|&side| !region.contains(cell.step(side)))
            {
                let outwards = vector(side.offset()) / 2.0;
                let points = [1.0, -1.0]
                    .map(|end| center_of(cell) + outwards + outwards.rot90() * end)
                    .into();
                self.shapes([Shape::Line { points, width: 2.5 / self.scale(), color }]);
            }
        }
    }

    /// A cross where a move fails. In a maze it lies between the two numbers, and hides neither.
    pub fn fall(&self, puzzle: Puzzle, from: Piece, direction: Direction) {
        let landing = parts::landing(puzzle, from, direction);
        let (center, radius) = match puzzle {
            Puzzle::Bloxorz => (landing.center(), 0.22),
            Puzzle::Maze => (landing.center().lerp(rect_of(from[0]).center(), 0.5), 0.17),
        };
        self.shapes(parts::failure(center, radius, Palette::LIGHT.bad));
    }

    /// The block, with the part that moves drawn over `moving`, or the place in a maze.
    pub fn player(&self, board: &Board, piece: Piece, moving: Rect) {
        match board {
            Board::Bloxorz(_) => self.shapes(parts::block(piece, moving, self.palette)),
            Board::Maze(_) => self.walker(piece, moving),
        }
        if !self.is_detailed(board) {
            self.painter.circle_stroke(
                (self.to_screen * moving).center(),
                10.0,
                (3.0, self.palette.split),
            );
        }
    }

    /// Rings the current cell of a maze, and the one before.
    fn walker(&self, piece: Piece, moving: Rect) {
        let color = self.palette.maze_route[0];
        self.shapes([
            ring(parts::card(piece[1]), 0.025, color),
            ring(moving.shrink(0.16), 0.065, color),
        ]);
    }

    /// Marks where the path may go next.
    pub fn legal_steps(&self, maze: &Maze, piece: Piece) {
        let color = self.palette.maze_route[1];
        let steps = Direction::ALL.into_iter().filter_map(|direction| maze.step(&piece, direction));
        if maze.is_won(&piece) {
            return;
        }
        for next in steps {
            let card = parts::card(next[0]);
            let dot = Shape::Disc {
                center: card.right_top() + Vec2::new(-0.1, 0.1),
                radius: 0.05,
                color,
            };
            self.shapes([ring(card, 0.035, color), dot]);
        }
    }

    /// What a player isn't usually shown.
    pub fn aids(&self, board: &Board, schematic: &Schematic, play: &Play) {
        match board {
            Board::Bloxorz(terrain) => self.wiring(terrain, schematic),
            Board::Maze(maze) => self.legal_steps(maze, play.replay().last().piece),
        }
    }

    pub fn game(&self, board: &Arc<Board>, play: &Play, textures: &mut TextureCache) {
        let frame = play.replay().last();
        let rolling = play.motion().filter(|motion| motion.progress < 1.0);
        self.board(board, Some(rolling.map_or(frame, |motion| &motion.from)), textures);
        if board.is_maze() {
            let trail = Tracing::new(Puzzle::Maze, play.replay());
            self.shapes(trail.clear(board, trail.whole(), rect_of(self.view), None, self.palette));
        }
        let place = |piece| parts::place(board.puzzle(), piece);
        let after = |piece, direction| parts::landing(board.puzzle(), piece, direction);
        match (rolling, play.replay().ending) {
            (Some(motion), _) => {
                let piece = motion.from.piece;
                self.player(
                    board,
                    piece,
                    place(piece).lerp_towards(&after(piece, motion.direction), motion.progress),
                );
            }
            (None, Ending::Failed(crate::puzzle::Move::Go(direction))) => {
                self.fall(board.puzzle(), frame.piece, direction)
            }
            (None, Ending::Won) if board.is_bloxorz() => {
                let left = play.motion().map_or(0.0, |motion| 2.0 - motion.progress);
                if left > 0.3 {
                    self.player(
                        board,
                        frame.piece,
                        place(frame.piece).scale_from_center(left.max(0.55)),
                    );
                }
            }
            _ => self.player(board, frame.piece, place(frame.piece)),
        }
        if let Some(direction) = play.refused_step() {
            self.fall(board.puzzle(), frame.piece, direction);
        }
        if let Some((piece, direction)) = play.hint().filter(|_| play.motion().is_none()) {
            self.shapes([Shape::Outline {
                rect: after(piece, direction).shrink(0.06),
                radius: 0.12,
                width: 0.08,
                color: self.palette.split,
            }]);
        }
    }
}

fn ring(rect: Rect, width: f32, color: Color32) -> Shape {
    Shape::Outline { rect: rect.expand(0.05), radius: 0.14, width, color }
}

pub fn tile_in(terrain: &Terrain, frame: Option<&Frame>, cell: Cell) -> Tile {
    frame.map_or(terrain.tile(cell), |frame| frame.tile(terrain, cell))
}

impl<'a> Scene<'a> {
    /// The whole of `board`, fitted into `rect`.
    pub fn fitted(painter: &'a Painter, rect: Rect, board: &Board, palette: &'a Palette) -> Self {
        let view = board.extent();
        let bounds = rect_of(view);
        let scale = (rect.shrink(10.0).size() / bounds.size()).min_elem();
        let to_screen =
            TSTransform::new(rect.center() - (bounds.center().to_vec2() * scale).to_pos2(), scale);
        Self { painter, palette, to_screen, view }
    }

    /// A fitted board at rest, with its letters if there is room for them.
    pub fn preview(&self, rect: Rect, board: &Arc<Board>, textures: &mut TextureCache) {
        if self.is_detailed(board) {
            self.board(board, None, textures);
        } else {
            textures.paint_thumbnail(self.painter, rect.shrink(8.0), board, self.palette);
        }
        if let Some(terrain) = board.terrain()
            && self.is_close()
        {
            self.wiring(terrain, &Schematic::new(terrain));
        }
    }
}

/// A board fitted into `size`, for a dialog.
pub fn preview_ui(
    ui: &mut Ui,
    size: Vec2,
    board: Option<&Arc<Board>>,
    route: Option<&Tracing>,
    textures: &mut TextureCache,
    palette: &Palette,
) {
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 6, palette.backdrop);
    let Some(board) = board else { return };
    let scene = Scene::fitted(&painter, rect, board, palette);
    scene.preview(rect, board, textures);
    if let Some(route) = route {
        scene.route(board, route, route.whole());
    }
}
