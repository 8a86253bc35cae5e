//! Shapes as SVG, and SVG as pixels.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use ecolor::Color32;
use emath::{Pos2, Rect};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, FontKey};

use super::route::Route;
use super::{Palette, Shape, parts, rect_of, tile, wiring};
use crate::pack::Numbered;
use crate::puzzle::bloxorz::{Schematic, Terrain, Tile};
use crate::puzzle::{Board, Replay, Solution};
use crate::words::{joined, printable};

/// SVG units to a cell. Renderers set text poorly at sizes below one unit.
const UNIT: f32 = 100.0;
const CELL_PIXELS: f32 = 64.0;
const MOST_PIXELS: f32 = 4096.0;
/// Past this, no number could be read at [`MOST_PIXELS`].
const LARGEST_MAZE: i32 = 200;
/// Below this many pixels a cell, patterns and arrows give way to flat colours and a line.
const DETAIL_PIXELS: f32 = 12.0;

#[derive(Clone, Copy, Default)]
pub struct Style<'a> {
    pub dark: bool,
    pub solution: Option<&'a Solution>,
}

pub fn svg(level: Numbered, style: Style) -> Result<String> {
    let (board, palette) = (&*level.level.board, Palette::of(style.dark));
    let view = rect_of(board.extent()).expand(0.25);
    let pixels = CELL_PIXELS.min(MOST_PIXELS / view.size().max_elem());
    let mut out = Writer::new(view, pixels);
    out.put(format_args!("<title>{}</title>", escaped(&level.name())));
    out.shapes([Shape::Rect { rect: view, radius: 0.0, color: palette.backdrop }]);
    match board {
        Board::Bloxorz(terrain) => {
            out.tiles(terrain, pixels >= DETAIL_PIXELS, palette);
            out.shapes(parts::starts(terrain, board.area(), palette));
        }
        Board::Maze(maze) => {
            let name = level.mention();
            ensure!(
                maze.side() <= LARGEST_MAZE,
                "{name} is over the limit of {LARGEST_MAZE} × {LARGEST_MAZE} for a picture of a maze"
            );
            out.shapes(maze.cells().flat_map(|cell| parts::maze_cell(maze, cell, joined(maze.get(cell), ""), palette)));
        }
    }
    if let Some(solution) = style.solution {
        let route = Route::new(board.puzzle(), &Replay::new(board, solution)?);
        if pixels >= DETAIL_PIXELS {
            out.shapes(route.clear(route.whole(), view, pixels >= CELL_PIXELS, palette));
        } else {
            out.shapes(route.outline(3.0 / pixels, palette));
        }
    }
    if let Some(terrain) = board.terrain() {
        out.shapes(wiring::tags(terrain, &Schematic::new(terrain), board.area(), palette));
        if pixels < DETAIL_PIXELS {
            out.shapes(end_rings(terrain, view.size().max_elem() / 80.0, palette));
        }
    }
    Ok(out.finish())
}

/// Around the start and the goal, which would be lost among tiny tiles.
fn end_rings(terrain: &Terrain, radius: f32, palette: &Palette) -> impl Iterator<Item = Shape> {
    let ends = terrain.survey().map(|ends| [(ends.start.anchor(), palette.block), (ends.goal, palette.goal)]);
    ends.into_iter().flatten().map(move |(cell, color)| Shape::Outline {
        rect: rect_of(cell).expand(radius),
        radius: radius + 0.5,
        width: radius / 2.0,
        color,
    })
}

pub fn png(level: Numbered, style: Style) -> Result<Vec<u8>> {
    Ok(rasterize(&svg(level, style)?)?.encode_png()?)
}

/// Unit squares side by side, `pixels` each, as premultiplied RGBA.
pub fn sprite_sheet(sprites: &[Vec<Shape>], pixels: usize) -> Result<Vec<u8>> {
    let mut out = Writer::new(Rect::from_min_size(Pos2::ZERO, [sprites.len() as f32, 1.0].into()), pixels as f32);
    for (index, shapes) in sprites.iter().enumerate() {
        out.put(format_args!("<g transform=\"translate({})\">", index as f32 * UNIT));
        out.shapes(shapes.iter().cloned());
        out.put(format_args!("</g>"));
    }
    Ok(rasterize(&out.finish())?.take())
}

/// The editor's own font, so that a picture doesn't depend on what is installed.
struct OwnFont;

impl usvg::FontResolver for OwnFont {
    fn select_font(&self, _: &usvg::Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<usvg::FontData> {
        Some(usvg::FontData::new(epaint_default_fonts::UBUNTU_LIGHT, 0))
    }
}

fn rasterize(svg: &str) -> Result<Pixmap> {
    let resolvers = usvg::Resolvers { font: &OwnFont, ..Default::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)?;
    let size = tree.size().to_int_size();
    let mut pixmap = Pixmap::new(size.width(), size.height()).context("the picture has no area")?;
    resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
    Ok(pixmap)
}

/// Text that XML can't take for markup, without the characters that it forbids.
fn escaped(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn units(length: f32) -> f32 {
    (length * UNIT * 10.0).round() / 10.0
}

fn paint(attribute: &str, color: Color32) -> String {
    let [red, green, blue, alpha] = color.to_srgba_unmultiplied();
    let opacity =
        if alpha < 255 { format!(" {attribute}-opacity=\"{:.2}\"", f32::from(alpha) / 255.0) } else { String::new() };
    format!("{attribute}=\"#{red:02x}{green:02x}{blue:02x}\"{opacity}")
}

fn stroke(width: f32, color: Color32) -> String {
    format!("fill=\"none\" stroke-width=\"{}\" {}", units(width), paint("stroke", color))
}

fn rect_element(rect: Rect, radius: f32, look: &str) -> String {
    let [x, y, width, height, radius] = [rect.left(), rect.top(), rect.width(), rect.height(), radius].map(units);
    format!("<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"{radius}\" {look}/>")
}

fn element(shape: Shape) -> String {
    let list = |points: Vec<Pos2>| joined(points.iter().map(|at| format!("{},{}", units(at.x), units(at.y))), " ");
    match shape {
        Shape::Rect { rect, radius, color } => rect_element(rect, radius, &paint("fill", color)),
        Shape::Outline { rect, radius, width, color } => {
            rect_element(rect.shrink(width / 2.0), (radius - width / 2.0).max(0.0), &stroke(width, color))
        }
        Shape::Disc { center, radius, color } => {
            let [x, y, radius] = [center.x, center.y, radius].map(units);
            format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {}/>", paint("fill", color))
        }
        Shape::Line { points, width, color } => {
            format!("<polyline points=\"{}\" {}/>", list(points), stroke(width, color))
        }
        Shape::Convex { points, color } => format!("<polygon points=\"{}\" {}/>", list(points), paint("fill", color)),
        Shape::Text { center, size, text, color } => {
            // Placed by its baseline, since not every viewer centres text vertically.
            let [x, y, size] = [center.x, center.y + 0.35 * size, size].map(units);
            format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" {}>{}</text>", paint("fill", color), escaped(&text))
        }
    }
}

struct Writer(String);

impl Writer {
    fn new(view: Rect, pixels: f32) -> Self {
        let (width, height) = ((view.width() * pixels).ceil(), (view.height() * pixels).ceil());
        let view = joined([view.left(), view.top(), view.width(), view.height()].map(units), " ");
        Self(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"{view}\" \
             font-family=\"Ubuntu, sans-serif\" text-anchor=\"middle\" stroke-linejoin=\"round\">\n"
        ))
    }

    fn put(&mut self, line: std::fmt::Arguments) {
        // Writing to a `String` can't fail.
        _ = writeln!(self.0, "{line}");
    }

    fn shapes(&mut self, shapes: impl IntoIterator<Item = Shape>) {
        for shape in shapes {
            self.put(format_args!("{}", element(shape)));
        }
    }

    fn tiles(&mut self, terrain: &Terrain, detailed: bool, palette: &Palette) {
        let present = Tile::ALL.into_iter().filter(|kind| terrain.tiles.values().contains(kind));
        if !detailed {
            return present.for_each(|kind| self.runs(terrain, kind, palette.tile(kind)));
        }
        self.put(format_args!("<defs>"));
        for kind in present {
            self.put(format_args!("<g id=\"t{}\">", kind as u8));
            self.shapes(tile(kind, palette));
            self.put(format_args!("</g>"));
        }
        self.put(format_args!("</defs>"));
        for (cell, kind) in terrain.tiles.entries() {
            let [x, y] = [cell.col, cell.row].map(|at| units(at as f32));
            self.put(format_args!("<use href=\"#t{}\" x=\"{x}\" y=\"{y}\"/>", kind as u8));
        }
    }

    /// One path a row for all the tiles of one kind, which keeps a huge board's file small.
    fn runs(&mut self, terrain: &Terrain, kind: Tile, color: Color32) {
        self.put(format_args!(
            "<g transform=\"scale({UNIT})\" shape-rendering=\"crispEdges\" {}>",
            paint("fill", color)
        ));
        for (row, tiles) in terrain.tiles.lines().enumerate() {
            let (mut path, mut col) = (String::new(), 0);
            for run in tiles.chunk_by(PartialEq::eq) {
                if run[0] == kind {
                    _ = write!(path, "M{col} {row}h{0}v1h-{0}z", run.len());
                }
                col += run.len();
            }
            if !path.is_empty() {
                self.put(format_args!("<path d=\"{path}\"/>"));
            }
        }
        self.put(format_args!("</g>"));
    }

    fn finish(self) -> String {
        self.0 + "</svg>\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pack::Level;
    use crate::testing::{SAMPLE_MAZE, board, first_board};

    fn pixels(level: &Level, style: Style) -> Pixmap {
        Pixmap::decode_png(&png(Numbered { index: 0, level }, style).unwrap()).unwrap()
    }

    fn has_color(pixmap: &Pixmap, color: Color32) -> bool {
        pixmap.data().chunks(4).any(|pixel| pixel == color.to_array())
    }

    #[test]
    fn a_name_stays_text() {
        let mut level = Level::new(board("X..O"));
        level.about.name = "</title><script>&\u{1}\u{ffff}".into();
        let text = svg(Numbered { index: 0, level: &level }, Style::default()).unwrap();
        let document = usvg::roxmltree::Document::parse(&text).unwrap();
        assert_eq!(document.root_element().first_element_child().unwrap().text(), Some("</title><script>&  "));
    }

    #[test]
    fn the_solution_is_drawn_only_when_asked_for() {
        let level = Level::new(board("XEEO"));
        let (plain, verdict) = (pixels(&level, Style::default()), level.solve());
        assert!(has_color(&plain, Palette::LIGHT.fragile) && !has_color(&plain, Palette::LIGHT.route[0]));
        assert!(has_color(
            &pixels(&level, Style { dark: false, solution: verdict.solution() }),
            Palette::LIGHT.route[0]
        ));
    }

    #[test]
    fn a_mazes_numbers_are_drawn() {
        let [first, second] = [SAMPLE_MAZE, &SAMPLE_MAZE.replace('7', "9")].map(|text| Level::new(first_board(text)));
        assert!(pixels(&first, Style::default()) != pixels(&second, Style::default()));
    }

    #[test]
    fn a_wide_board_is_scaled_to_the_limit() {
        let pixmap = pixels(&Level::new(board(&format!("X{}O", "E.".repeat(900)))), Style::default());
        assert!(pixmap.width().abs_diff(4096) <= 1 && has_color(&pixmap, Palette::LIGHT.fragile));
    }
}
