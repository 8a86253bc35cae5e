//! Shapes as SVG, and SVG as pixels.

use std::fmt::Write;

use anyhow::{Context, Result};
use ecolor::Color32;
use emath::{Pos2, Rect, Vec2};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use super::{Palette, Shape, fonts, tile};
use crate::grid::Grid;
use crate::puzzle::bloxorz::Tile;
use crate::words::{escaped, joined};

/// SVG units to a cell. Renderers set text poorly at sizes below one unit.
const UNIT: f32 = 100.0;

/// A document may have a million elements, of which a tile takes about ten. Larger pictures use patterns.
const MOST_SEPARATE_TILES: usize = 50_000;

pub fn png(svg: &str) -> Result<Vec<u8>> {
    Ok(rasterize(svg, &fonts::options())?.encode_png()?)
}

/// Unit squares side by side, `pixels` each, as premultiplied RGBA.
pub fn sprite_sheet(sprites: &[Vec<Shape>], pixels: usize) -> Result<Vec<u8>> {
    let mut out = Writer::new(
        Rect::from_min_size(Pos2::ZERO, [sprites.len() as f32, 1.0].into()),
        pixels as f32,
    );
    for (index, shapes) in sprites.iter().enumerate() {
        out.shifted(Vec2::new(index as f32, 0.0), |out| out.shapes(shapes.iter().cloned()));
    }
    Ok(rasterize(&out.finish(), &usvg::Options::default())?.take())
}

fn rasterize(svg: &str, options: &usvg::Options) -> Result<Pixmap> {
    let tree = usvg::Tree::from_str(svg, options).context(
        "the picture has too many parts for a PNG; draw fewer levels, or write it as SVG",
    )?;
    let size = tree.size().to_int_size();
    let mut pixmap = Pixmap::new(size.width(), size.height()).context("the picture has no area")?;
    resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
    Ok(pixmap)
}

/// A unit square as SVG.
pub fn icon(shapes: Vec<Shape>) -> String {
    let mut out = Writer::new(Rect::from_min_size(Pos2::ZERO, Vec2::splat(1.0)), 32.0);
    out.shapes(shapes);
    out.finish()
}

fn units(length: f32) -> f32 {
    (length * UNIT * 10.0).round() / 10.0
}

fn paint(attribute: &str, color: Color32) -> String {
    let [red, green, blue, alpha] = color.to_srgba_unmultiplied();
    let opacity = if alpha < 255 {
        format!(" {attribute}-opacity=\"{:.2}\"", f32::from(alpha) / 255.0)
    } else {
        String::new()
    };
    format!("{attribute}=\"#{red:02x}{green:02x}{blue:02x}\"{opacity}")
}

fn stroke(width: f32, color: Color32) -> String {
    format!("fill=\"none\" stroke-width=\"{}\" {}", units(width), paint("stroke", color))
}

fn rect_element(rect: Rect, radius: f32, look: &str) -> String {
    let [x, y, width, height, radius] =
        [rect.left(), rect.top(), rect.width(), rect.height(), radius].map(units);
    format!(
        "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"{radius}\" {look}/>"
    )
}

fn element(shape: Shape) -> String {
    let list = |points: Vec<Pos2>| {
        joined(points.iter().map(|at| format!("{},{}", units(at.x), units(at.y))), " ")
    };
    match shape {
        Shape::Rect { rect, radius, color } => rect_element(rect, radius, &paint("fill", color)),
        Shape::Outline { rect, radius, width, color } => rect_element(
            rect.shrink(width / 2.0),
            (radius - width / 2.0).max(0.0),
            &stroke(width, color),
        ),
        Shape::Disc { center, radius, color } => {
            let [x, y, radius] = [center.x, center.y, radius].map(units);
            format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {}/>", paint("fill", color))
        }
        Shape::Line { points, width, color } => {
            format!("<polyline points=\"{}\" {}/>", list(points), stroke(width, color))
        }
        Shape::Convex { points, color } => {
            format!("<polygon points=\"{}\" {}/>", list(points), paint("fill", color))
        }
        Shape::Text { center, size, text, color } => {
            // Placed by its baseline, since not every viewer centres text vertically.
            let [x, y, size] = [center.x, center.y + 0.35 * size, size].map(units);
            format!(
                "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" {}>{}</text>",
                paint("fill", color),
                escaped(&text)
            )
        }
    }
}

pub struct Writer {
    text: String,
    /// How many tiles have been written one by one.
    separate_tiles: usize,
}

impl Writer {
    pub fn new(view: Rect, pixels: f32) -> Self {
        let (width, height) =
            ((view.width() * pixels).round().max(1.0), (view.height() * pixels).round().max(1.0));
        let view = joined([view.left(), view.top(), view.width(), view.height()].map(units), " ");
        let text = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"{view}\" \
             font-family=\"Ubuntu, sans-serif\" text-anchor=\"middle\" stroke-linejoin=\"round\">\n"
        );
        Self { text, separate_tiles: 0 }
    }

    fn put(&mut self, line: std::fmt::Arguments) {
        // Writing to a `String` can't fail.
        _ = writeln!(self.text, "{line}");
    }

    pub fn shapes(&mut self, shapes: impl IntoIterator<Item = Shape>) {
        for shape in shapes {
            self.put(format_args!("{}", element(shape)));
        }
    }

    pub fn title(&mut self, title: &str) {
        self.put(format_args!("<title>{}</title>", escaped(title)));
    }

    /// Text that begins at `left`.
    pub fn label(&mut self, left: Pos2, size: f32, text: &str, color: Color32) {
        let text = element(Shape::Text { center: left, size, text: text.into(), color });
        self.put(format_args!("<g text-anchor=\"start\">{text}</g>"));
    }

    pub fn shifted(&mut self, by: Vec2, contents: impl FnOnce(&mut Self)) {
        self.transformed(by, 1.0, contents);
    }

    pub fn transformed(&mut self, shift: Vec2, scale: f32, contents: impl FnOnce(&mut Self)) {
        self.put(format_args!(
            "<g transform=\"translate({} {}) scale({scale})\">",
            units(shift.x),
            units(shift.y)
        ));
        contents(self);
        self.put(format_args!("</g>"));
    }

    /// Must come before [`Self::detailed_tiles`].
    pub fn define_tiles(&mut self, kinds: &[Tile], palette: &Palette) {
        self.put(format_args!("<defs>"));
        for &kind in kinds {
            self.put(format_args!("<g id=\"t{}\">", kind as u8));
            self.shapes(tile(kind, palette));
            self.put(format_args!("</g>"));
            self.put(format_args!(
                "<pattern id=\"p{0}\" width=\"1\" height=\"1\" patternUnits=\"userSpaceOnUse\" \
                 viewBox=\"0 0 {UNIT} {UNIT}\"><use href=\"#t{0}\"/></pattern>",
                kind as u8
            ));
        }
        self.put(format_args!("</defs>"));
    }

    pub fn detailed_tiles(&mut self, tiles: &Grid<Tile>) {
        if self.separate_tiles + tiles.area().size() > MOST_SEPARATE_TILES {
            return self.runs_of_tiles(tiles, |kind| format!("fill=\"url(#p{})\"", kind as u8));
        }
        self.separate_tiles += tiles.area().size();
        for (cell, kind) in tiles.entries() {
            let [x, y] = [cell.col, cell.row].map(|at| units(at as f32));
            self.put(format_args!("<use href=\"#t{}\" x=\"{x}\" y=\"{y}\"/>", kind as u8));
        }
    }

    pub fn flat_tiles(&mut self, tiles: &Grid<Tile>, palette: &Palette) {
        self.runs_of_tiles(tiles, |kind| paint("fill", palette.tile(kind)));
    }

    fn runs_of_tiles(&mut self, tiles: &Grid<Tile>, fill: impl Fn(Tile) -> String) {
        for kind in Tile::ALL.into_iter().filter(|kind| tiles.values().contains(kind)) {
            self.runs_of_kind(tiles, kind, &fill(kind));
        }
    }

    /// One path a row, which keeps a huge board's file small.
    fn runs_of_kind(&mut self, tiles: &Grid<Tile>, kind: Tile, fill: &str) {
        self.put(format_args!(
            "<g transform=\"scale({UNIT})\" shape-rendering=\"crispEdges\" {fill}>"
        ));
        for (row, tiles) in tiles.lines().enumerate() {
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

    pub fn finish(self) -> String {
        self.text + "</svg>\n"
    }
}
