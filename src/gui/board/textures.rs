//! Textures: the tiles, boards whose cells are too small to draw, and thumbnails.

use std::sync::Arc;

use egui::emath::TSTransform;
use egui::{
    Color32, ColorImage, Context, Painter, Rect, TextureFilter, TextureHandle, TextureId,
    TextureOptions, pos2, vec2,
};
use rustc_hash::FxHashMap;

use crate::editor::Revision;
use crate::grid::{Area, Cell, Grid};
use crate::picture::UNIT;
use crate::picture::{self, Palette, Shape, rect_of};
use crate::puzzle::Board;
use crate::puzzle::bloxorz::Tile;

const SMOOTH: TextureOptions =
    TextureOptions { mipmap_mode: Some(TextureFilter::Linear), ..TextureOptions::LINEAR };
const CRISP: TextureOptions = TextureOptions { magnification: TextureFilter::Nearest, ..SMOOTH };

/// The side of one texture of a large board. An edit makes only its own again.
const CHUNK: i32 = 128;

struct Chunk {
    revision: Revision,
    content: Content,
    texture: TextureHandle,
}

enum Content {
    Tiles(Grid<Tile>),
    Numbers(Grid<u32>),
}

impl Content {
    fn of(board: &Board, area: Area) -> Self {
        match board {
            Board::Bloxorz(terrain) => Self::Tiles(terrain.tiles.framed(area, Tile::Hole)),
            Board::Maze(maze) => Self::Numbers(maze.numbers.framed(area, 1)),
        }
    }

    fn is_in(&self, board: &Board, area: Area) -> bool {
        fn same<T: PartialEq>(part: &Grid<T>, whole: &Grid<T>, area: Area) -> bool {
            // With no early exit within a row, this compiles to vector instructions.
            let same_row = |(own, row): (&[T], i32)| {
                own.iter()
                    .zip(&whole.row(row)[area.left as usize..])
                    .fold(true, |same, (a, b)| same & (a == b))
            };
            part.area().shifted(area.corner()) == area && part.lines().zip(area.top..).all(same_row)
        }
        match (self, board) {
            (Self::Tiles(tiles), Board::Bloxorz(terrain)) => same(tiles, &terrain.tiles, area),
            (Self::Numbers(numbers), Board::Maze(maze)) => same(numbers, &maze.numbers, area),
            _ => false,
        }
    }

    fn image(&self, palette: &Palette) -> ColorImage {
        let mut by_tile = [Color32::PLACEHOLDER; 256];
        for tile in Tile::ALL {
            by_tile[tile as usize] = palette.tile(tile);
        }
        let by_bits: [_; 32] = std::array::from_fn(|bits| palette.number(1 << bits));
        image_of(&match self {
            Self::Tiles(tiles) => tiles.map(|&tile| by_tile[tile as usize]),
            Self::Numbers(numbers) => {
                numbers.map(|&number| by_bits[number.max(1).ilog2() as usize])
            }
        })
    }
}

fn image_of(colors: &Grid<Color32>) -> ColorImage {
    ColorImage::new([colors.cols() as usize, colors.rows() as usize], colors.values().to_vec())
}

/// Both themes are kept, since the picture being exported may be in the other.
#[derive(Default)]
pub struct TextureCache {
    dark: Textures,
    light: Textures,
}

#[derive(Default)]
struct Textures {
    atlas: Option<TextureHandle>,
    chunks: FxHashMap<Cell, Chunk>,
    /// Each with whether this frame has used it.
    thumbnails: FxHashMap<Revision, (TextureHandle, bool)>,
}

/// The tiles, then plain white for faces that need no picture.
const SPRITES: usize = Tile::ALL.len() + 1;
const SPRITE_SIDE: usize = 128;
/// The gap keeps a tile that is drawn small from taking colour from the next one.
const SPRITE_PITCH: usize = SPRITE_SIDE + 32;

impl TextureCache {
    fn of(&mut self, palette: &Palette) -> &mut Textures {
        if *palette == Palette::DARK { &mut self.dark } else { &mut self.light }
    }

    pub fn end_frame(&mut self) {
        for textures in [&mut self.dark, &mut self.light] {
            textures.thumbnails.retain(|_, (_, was_used)| std::mem::take(was_used));
        }
    }

    pub fn atlas(&mut self, ctx: &Context, palette: &Palette) -> TextureId {
        let draw = || {
            let mut sprites: Vec<_> =
                Tile::ALL.into_iter().map(|tile| picture::tile(tile, palette)).collect();
            sprites.push(vec![Shape::rect([0.0, 0.0, 1.0, 1.0], 0.0, Color32::WHITE)]);
            let sheet = picture::sprite_sheet(&sprites, SPRITE_SIDE).unwrap_or_default();
            let mut pixels = vec![0; 4 * SPRITE_PITCH * SPRITES * SPRITE_SIDE];
            for (place, row) in
                pixels.chunks_mut(4 * SPRITE_PITCH).zip(sheet.chunks(4 * SPRITE_SIDE))
            {
                place[..row.len()].copy_from_slice(row);
            }
            let image =
                ColorImage::from_rgba_premultiplied([SPRITE_PITCH * SPRITES, SPRITE_SIDE], &pixels);
            ctx.load_texture("tiles", image, SMOOTH)
        };
        self.of(palette).atlas.get_or_insert_with(draw).id()
    }

    /// Where a tile is in the atlas, or plain white for `None`.
    pub fn sprite(tile: Option<Tile>) -> Rect {
        let index = Tile::ALL.iter().position(|&known| Some(known) == tile).unwrap_or(SPRITES - 1);
        let width = SPRITE_SIDE as f32 / (SPRITE_PITCH * SPRITES) as f32;
        let rect = Rect::from_min_size(pos2(index as f32 / SPRITES as f32, 0.0), vec2(width, 1.0));
        if tile.is_some() { rect } else { Rect::from_pos(rect.center()) }
    }

    /// The cells of `area`, one texel each.
    pub fn paint_from_afar(
        &mut self,
        painter: &Painter,
        to_screen: TSTransform,
        board: &Arc<Board>,
        area: Area,
        palette: &Palette,
    ) {
        let revision = Revision::of(board);
        let index = |cell: Cell| Cell::new(cell.row / CHUNK, cell.col / CHUNK);
        for at in Area::spanning(index(area.corner()), index(area.last())).cells() {
            let corner = Cell::new(at.row * CHUNK, at.col * CHUNK);
            let Some(part) = Area::sized(CHUNK, CHUNK).shifted(corner).intersection(board.area())
            else {
                continue;
            };
            let kept = self
                .of(palette)
                .chunks
                .remove(&at)
                .filter(|chunk| chunk.revision == revision || chunk.content.is_in(board, part));
            let chunk = kept.unwrap_or_else(|| {
                let content = Content::of(board, part);
                Chunk {
                    texture: painter.ctx().load_texture("cells", content.image(palette), CRISP),
                    content,
                    revision: revision.clone(),
                }
            });
            painter.image(chunk.texture.id(), to_screen * rect_of(part), UNIT, Color32::WHITE);
            self.of(palette).chunks.insert(at, Chunk { revision: revision.clone(), ..chunk });
        }
    }

    pub fn paint_thumbnail(
        &mut self,
        painter: &Painter,
        rect: Rect,
        board: &Arc<Board>,
        palette: &Palette,
    ) {
        let draw =
            || (painter.ctx().load_texture("thumbnail", thumbnail(board, palette), SMOOTH), true);
        let (texture, is_used) =
            self.of(palette).thumbnails.entry(Revision::of(board)).or_insert_with(draw);
        *is_used = true;
        let size = texture.resolution_vec2()
            * (rect.shrink(2.0).size() / texture.resolution_vec2()).min_elem();
        painter.rect_filled(rect, 4, palette.backdrop);
        painter.image(
            texture.id(),
            Rect::from_center_size(rect.center(), size),
            UNIT,
            Color32::WHITE,
        );
    }
}

/// Of one size whatever the board's, so that a huge one costs no more.
fn thumbnail(board: &Board, palette: &Palette) -> ColorImage {
    const SIDE: i32 = 112;
    const MOST_SAMPLES: i32 = 8;
    let area = board.extent();
    let longest = area.rows.max(area.cols);
    let side = if longest < SIDE { SIDE / longest * longest } else { SIDE };
    let pixels = side / longest;
    let color_of = |cell: Cell, is_gap: bool| match (board, board.paint_at(cell)) {
        (Board::Maze(_), Some(_)) if cell.col < 0 => palette.block,
        (Board::Maze(maze), Some(_)) if cell == maze.target_cell() => palette.goal,
        (_, Some(crate::puzzle::Paint::Number(number))) if !is_gap => palette.number(number),
        (_, Some(crate::puzzle::Paint::Tile(tile))) if !is_gap && tile != Tile::Hole => {
            palette.tile(tile)
        }
        _ => palette.backdrop,
    };
    // One cell a pixel would turn a fine pattern into a few bars, so each pixel is the mean of its diagonal.
    let samples = (longest / side).clamp(1, MOST_SAMPLES);
    let mut sums = Grid::filled(
        (area.rows * side / longest).max(1),
        (area.cols * side / longest).max(1),
        [0; 3],
    );
    for row in 0..sums.rows() {
        // Along the board's rows, which is several times as fast on a large one.
        for along in 0..samples {
            for col in 0..sums.cols() {
                let cell = area.corner()
                    + Cell::new(row * longest / side + along, col * longest / side + along);
                let is_gap = pixels >= 5 && (row % pixels == 0 || col % pixels == 0);
                let color = color_of(area.nearest(cell), is_gap);
                for (sum, channel) in sums[Cell::new(row, col)].iter_mut().zip(color.to_array()) {
                    *sum += i32::from(channel);
                }
            }
        }
    }
    image_of(&sums.map(|sum| {
        let [red, green, blue] = sum.map(|channel| (channel / samples) as u8);
        Color32::from_rgb(red, green, blue)
    }))
}
