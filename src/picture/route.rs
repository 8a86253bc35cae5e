//! A solution as arrows. Each keeps to the right of its line and has a halo, so a path stays
//! readable where it crosses itself or comes back the same way.

use ecolor::Color32;
use emath::{Pos2, Rect};

use super::parts::footprint;
use super::{Palette, Shape, center_of};
use crate::puzzle::bloxorz::Block;
use crate::puzzle::{Puzzle, Replay};

pub struct Route {
    puzzle: Puzzle,
    /// The two ends of each move.
    strides: Vec<[Pos2; 2]>,
    /// The whole path with few points, for when cells are too small for arrows.
    outline: Vec<Pos2>,
}

impl Route {
    pub fn new(puzzle: Puzzle, replay: &Replay) -> Self {
        let stride = |pair: &[crate::puzzle::Frame]| {
            let (piece, direction) = (pair[0].piece, pair[1].direction?);
            Some(if puzzle == Puzzle::Maze || Block(piece).is_split() {
                [piece[0], piece[0].step(direction)].map(center_of)
            } else {
                [piece, Block(piece).moved(direction).0].map(|piece| footprint(piece).center())
            })
        };
        let strides: Vec<_> = replay.frames.windows(2).filter_map(stride).collect();
        Self { puzzle, outline: outline(&strides), strides }
    }

    fn colors(&self, palette: &Palette) -> [Color32; 2] {
        if self.puzzle == Puzzle::Maze { palette.maze_route } else { palette.route }
    }

    pub fn outline(&self, width: f32, palette: &Palette) -> [Shape; 2] {
        let line = |width, color| Shape::Line { points: self.outline.clone(), width, color };
        [line(2.0 * width, Color32::from_white_alpha(170)), line(width, palette.route[0])]
    }

    /// The arrows that touch `view`. With a `current` move, counted from 1, the others are faded.
    pub fn arrows(&self, view: Rect, current: Option<usize>, numbered: bool, palette: &Palette) -> Vec<Shape> {
        let [first, last] = self.colors(palette);
        let in_maze = self.puzzle == Puzzle::Maze;
        let halo = if in_maze { palette.backdrop } else { Color32::WHITE };
        let (lane, gap, width) = if in_maze { (0.1, 0.33, 0.04) } else { (0.13, 0.15, 0.05) };
        let view = view.expand(2.0);
        let (mut shapes, mut numbers) = (Vec::new(), Vec::new());
        for (index, &[from, to]) in self.strides.iter().enumerate().filter(|(_, ends)| view.contains(ends[0])) {
            let opacity = if current.is_none_or(|current| current == index + 1) { 1.0 } else { 0.5 };
            let color = first.lerp_to_gamma(last, index as f32 / self.strides.len() as f32).gamma_multiply(opacity);
            let ahead = (to - from).normalized();
            let right = -ahead.rot90();
            let (tail, tip) = (from + right * lane + ahead * gap, to + right * lane - ahead * gap);
            let halo = halo.gamma_multiply(0.75 * opacity);
            for (color, extra) in [(halo, 0.02), (color, 0.0)].into_iter().skip(usize::from(in_maze)) {
                let neck = tip - ahead * (3.2 * width + extra);
                let barb = right * (1.9 * width + 1.8 * extra);
                shapes.push(Shape::Line {
                    points: vec![tail, neck + ahead * extra],
                    width: width + 2.0 * extra,
                    color,
                });
                shapes.push(Shape::Convex { points: vec![tip + ahead * 2.0 * extra, neck + barb, neck - barb], color });
            }
            if numbered {
                let text = (index + 1).to_string();
                let size = (0.4 / text.len() as f32).min(0.16);
                if in_maze {
                    numbers.push(Shape::Text { center: tail.lerp(tip, 0.5) + right * 0.17, size, text, color });
                } else {
                    let center = tail.lerp(tip, 0.36);
                    numbers.push(Shape::Disc { center, radius: 0.125, color });
                    numbers.push(Shape::Text { center, size, text, color: Color32::WHITE.gamma_multiply(opacity) });
                }
            }
        }
        shapes.append(&mut numbers);
        shapes
    }
}

/// Drops points that stray little from a straight line, straying more until few enough are left.
fn outline(strides: &[[Pos2; 2]]) -> Vec<Pos2> {
    const MOST_POINTS: usize = 6000;
    let mut points: Vec<Pos2> = strides.iter().map(|ends| ends[0]).chain(strides.last().map(|ends| ends[1])).collect();
    let mut tolerance = 0.25;
    loop {
        let mut kept: Vec<Pos2> = Vec::new();
        let mut run = Rect::NOTHING;
        for (index, &point) in points.iter().enumerate() {
            run.extend_with(point);
            if index == 0 || run.size().min_elem() > tolerance {
                let corner = points[index.saturating_sub(1)];
                kept.push(corner);
                run = Rect::from_two_pos(corner, point);
            }
        }
        kept.extend(points.last());
        kept.dedup();
        if kept.len() <= MOST_POINTS {
            return kept;
        }
        (points, tolerance) = (kept, 2.0 * tolerance);
    }
}
