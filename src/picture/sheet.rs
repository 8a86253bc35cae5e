//! A whole picture: panels in rows, under a title and above a legend.

use emath::{Rect, Vec2, pos2, vec2};

use super::panel::{Panel, caption};
use super::svg::Writer;
use super::{Palette, Shape, tile};
use crate::puzzle::Board;
use crate::puzzle::bloxorz::Tile;
use crate::words::capitalised;

const CELL_PIXELS: f32 = 64.0;
const MOST_USUAL_PIXELS: f32 = 4096.0;
/// In cells.
const LEGEND_ENTRY: Vec2 = vec2(3.4, 0.75);

pub const PICTURE_SIZES: std::ops::RangeInclusive<u32> = 16..=8192;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PictureFormat {
    #[default]
    Png,
    Svg,
}

// How a picture is drawn. The comments on the fields are the command line's help.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::Args)]
pub struct PictureStyle {
    #[arg(skip)]
    pub format: PictureFormat,
    /// Draw the shortest solution in a picture, leg by leg if it is long
    #[arg(long = "solution")]
    pub with_solution: bool,
    /// Draw a picture on a dark background
    #[arg(long = "dark")]
    pub is_dark: bool,
    /// The length of a picture's longer side [default: 64 for each cell, up to 4096]
    #[arg(long, value_name = "PIXELS")]
    #[arg(value_parser = clap::value_parser!(u32).range(*PICTURE_SIZES.start() as i64..=*PICTURE_SIZES.end() as i64))]
    pub size: Option<u32>,
    /// Put the name above a picture
    #[arg(long = "title")]
    pub has_title: bool,
    /// Number a picture's rows and columns
    #[arg(long = "rulers")]
    pub has_rulers: bool,
    /// Put a legend of the tiles below a picture
    #[arg(long = "key")]
    pub has_legend: bool,
}

pub struct Sheet<'a> {
    pub name: &'a str,
    /// Never empty.
    pub panels: Vec<Panel<'a>>,
    pub style: PictureStyle,
}

impl Sheet<'_> {
    pub fn to_svg(&self) -> String {
        self.to_svg_in(Palette::of(self.style.is_dark))
    }

    pub fn to_svg_in(&self, palette: &Palette) -> String {
        let shows_name = self.style.has_title && !self.name.is_empty();
        let slot =
            self.panels.iter().fold(Vec2::ZERO, |slot, panel| slot.max(panel.bounds().size()));
        let count = self.panels.len();
        // About as wide as a screen is for its height.
        let columns =
            ((1.6 * count as f32 * slot.y / slot.x).sqrt().round() as usize).clamp(1, count);
        let rows = count.div_ceil(columns);
        let columns = count.div_ceil(rows);
        let body = Rect::from_min_size(pos2(0.0, 0.0), slot * vec2(columns as f32, rows as f32));
        let lettering = (body.size().max_elem() / 30.0).max(1.0);

        let kinds = kinds_of_tile(&Vec::from_iter(self.panels.iter().map(|panel| panel.board)));
        let legend = Vec::from_iter(
            kinds.iter().filter(|&&kind| self.style.has_legend && kind != Tile::Hole),
        );
        let entry = LEGEND_ENTRY * lettering;
        let (mut view, mut entries_a_row) = (body, 1);
        if !legend.is_empty() {
            view.max.x = view.max.x.max(entry.x);
            entries_a_row = ((view.width() / entry.x) as usize).max(1);
            view.max.y += entry.y * legend.len().div_ceil(entries_a_row) as f32 + 0.2;
        }
        if shows_name {
            view.min.y -= lettering;
        }
        let longer_side = view.size().max_elem();
        let pixels = self
            .style
            .size
            .map_or(MOST_USUAL_PIXELS.min(CELL_PIXELS * longer_side), |size| size as f32)
            / longer_side;

        let mut out = Writer::new(view, pixels);
        out.title(self.name);
        out.define_tiles(&kinds, palette);
        out.shapes([Shape::Rect {
            rect: view.expand(1.0 / pixels),
            radius: 0.0,
            color: palette.backdrop,
        }]);
        if shows_name {
            out.shapes([caption(self.name, view.with_max_y(0.1), palette)]);
        }
        let place =
            |index: usize, a_row: usize| vec2((index % a_row) as f32, (index / a_row) as f32);
        for (index, panel) in self.panels.iter().enumerate() {
            let top = slot * place(index, columns) + vec2(slot.x / 2.0, 0.0);
            out.shifted(top - panel.bounds().center_top().to_vec2(), |out| {
                panel.draw(out, pixels, palette)
            });
        }
        for (index, &kind) in legend.into_iter().enumerate() {
            let corner = vec2(0.3, body.bottom()) + entry * place(index, entries_a_row);
            out.transformed(corner, 0.6 * lettering, |out| {
                out.shapes(tile(kind, palette));
                out.label(pos2(1.25, 0.5), 0.52, &capitalised(kind.name()), palette.ink);
            });
        }
        out.finish()
    }
}

/// Those that can appear, so both states of a bridge.
pub fn kinds_of_tile(boards: &[&Board]) -> Vec<Tile> {
    let is_present =
        |kind| boards.iter().filter_map(|board| board.terrain()).any(|terrain| terrain.has(kind));
    Tile::ALL
        .into_iter()
        .filter(|&kind| is_present(kind) || kind.is_bridge() && is_present(kind.flipped()))
        .collect()
}
