//! A route as the block's footprints, or as arrows between a maze's cards.

use std::collections::HashMap;
use std::ops::Range;

use ecolor::Color32;
use emath::{Pos2, Rect, Vec2, vec2};

use super::parts::{landing, place};
use super::{Palette, Shape};
use crate::grid::Cell;
use crate::puzzle::bloxorz::Block;
use crate::puzzle::{Board, Puzzle, Replay};

/// Of the disc behind a move's number.
const DISC_RADIUS: f32 = 0.17;

pub struct Tracing {
    puzzle: Puzzle,
    steps: Vec<Arrow>,
    /// The whole path with few points, for when cells are too small for more.
    outline: Vec<Pos2>,
}

/// One move.
struct Arrow {
    from: Pos2,
    /// The cells that it comes down on.
    to: Rect,
    mover: Mover,
}

impl Arrow {
    /// The middle of where it comes down, in half cells.
    fn spot(&self) -> (i32, i32) {
        let twice = self.to.center() * 2.0;
        (twice.x.round() as i32, twice.y.round() as i32)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Mover {
    Whole,
    FirstCube,
    SecondCube,
}

impl Tracing {
    pub fn new(puzzle: Puzzle, replay: &Replay) -> Self {
        Self::of(puzzle, replay.strides())
    }

    pub fn of(puzzle: Puzzle, moves: impl IntoIterator<Item = crate::puzzle::Stride>) -> Self {
        let mut steps = Vec::new();
        let mut first_cube = None;
        for (piece, direction) in moves {
            let mover = if puzzle == Puzzle::Maze || !Block(piece).is_split() {
                first_cube = None;
                Mover::Whole
            } else if *first_cube.get_or_insert(piece[0]) == piece[0] {
                first_cube = Some(piece[0].step(direction));
                Mover::FirstCube
            } else {
                Mover::SecondCube
            };
            steps.push(Arrow {
                from: place(puzzle, piece).center(),
                to: landing(puzzle, piece, direction),
                mover,
            });
        }
        Self { puzzle, outline: outline(&steps), steps }
    }

    /// All the moves, counted from 0.
    pub fn whole(&self) -> Range<usize> {
        0..self.steps.len()
    }

    pub fn outline(&self, width: f32, color: Color32) -> [Shape; 2] {
        let line = |width, color| Shape::Line { points: self.outline.clone(), width, color };
        [line(2.0 * width, Color32::from_white_alpha(170)), line(width, color)]
    }

    /// A plain line along the moves that are in `view`.
    pub fn thread(
        &self,
        moves: Range<usize>,
        view: Rect,
        width: f32,
        color: Color32,
    ) -> Vec<Shape> {
        let gap = if self.puzzle == Puzzle::Maze { 0.34 } else { 0.0 };
        let line = |(_, step): (usize, &Arrow)| {
            let ahead = (step.to.center() - step.from).normalized();
            let ends = [step.from + ahead * gap, step.to.center() - ahead * gap];
            Shape::Line { points: ends.into(), width, color }
        };
        self.seen(moves, view).map(line).collect()
    }

    /// Cased arrows, which read on any tile. They keep `aside` from their line, clear of a solution's.
    pub fn ribbon(
        &self,
        moves: Range<usize>,
        view: Rect,
        aside: f32,
        color: Color32,
        casing: Color32,
    ) -> Vec<Shape> {
        let (gap, width) = if self.puzzle == Puzzle::Maze { (0.31, 0.06) } else { (0.06, 0.06) };
        let (mut casings, mut arrows) = (Vec::new(), Vec::new());
        for (_, step) in self.seen(moves, view) {
            let ahead = (step.to.center() - step.from).normalized();
            // The block's arrows join up, which they would not round a corner if each kept to its own left.
            let left = if self.puzzle == Puzzle::Maze {
                ahead.rot90() * aside
            } else {
                Vec2::splat(aside)
            };
            let (tail, tip) =
                (step.from + left + ahead * gap, step.to.center() + left - ahead * gap);
            casings.extend(arrow(tail, tip + ahead * 0.045, width + 0.022, casing));
            casings.push(Shape::Line {
                points: vec![tail, tip - ahead * 0.2],
                width: width + 0.05,
                color: casing,
            });
            arrows.extend(arrow(tail, tip, width, color));
        }
        [casings, arrows].concat()
    }

    /// The moves that are in `view`, in full.
    /// Its numbers are `lettering` times their usual size. With none, it has no numbers.
    pub fn clear(
        &self,
        board: &Board,
        moves: Range<usize>,
        view: Rect,
        lettering: Option<f32>,
        palette: &Palette,
    ) -> Vec<Shape> {
        let (numbered, lettering) = (lettering.is_some(), lettering.unwrap_or(1.0));
        let (mut prints, mut arrows, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
        let mut visits: HashMap<_, Vec<usize>> = HashMap::new();
        if numbered {
            for (index, step) in self.seen(moves.clone(), view) {
                visits.entry(step.spot()).or_default().push(index);
            }
        }
        for (index, step) in self.seen(moves.clone(), view) {
            let (from, to) = (step.from, step.to.center());
            let ahead = (to - from).normalized();
            let text = (index + 1).to_string();
            if self.puzzle == Puzzle::Maze {
                let [first, last] = palette.maze_route;
                let color =
                    first.lerp_to_gamma(last, (index - moves.start) as f32 / moves.len() as f32);
                // Each keeps to the right of its line, so a path that comes back the same way stays readable.
                let right = -ahead.rot90();
                let (tail, tip) =
                    (from + right * 0.1 + ahead * 0.33, to + right * 0.1 - ahead * 0.33);
                arrows.extend(arrow(tail, tip, 0.045, color));
                prints.push(Shape::Outline {
                    rect: step.to.shrink(0.16),
                    radius: 0.1,
                    width: 0.03,
                    color,
                });
                let center = tail.lerp(tip, 0.5) + right * 0.17 * lettering.sqrt();
                let size = lettering * (0.4 / text.len() as f32).min(0.16);
                numbers.extend(numbered.then_some(Shape::Text { center, size, text, color }));
                continue;
            }
            let (color, inset, radius) = match step.mover {
                Mover::Whole => (palette.route[0], 0.13, 0.08),
                Mover::FirstCube => (palette.route[0], 0.24, 0.02),
                Mover::SecondCube => (palette.route[1], 0.2, 0.3),
            };
            let rect = step.to.shrink(inset);
            prints.push(Shape::Rect { rect, radius, color: color.gamma_multiply(0.16) });
            prints.push(Shape::Outline {
                rect,
                radius,
                width: 0.035,
                color: color.gamma_multiply(0.8),
            });
            let gap = if numbered { 0.18 * lettering } else { 0.08 };
            arrows.extend(arrow(from + ahead * gap, to - ahead * gap, 0.045, color));
            if numbered {
                let sharers = &visits[&step.spot()];
                let (offset, scale) =
                    seat(sharers.partition_point(|&other| other < index), sharers.len());
                let scale = scale * lettering;
                // On a switch or a split tile it goes to the side, and leaves the tile to be seen.
                let cell = Cell::new(to.y as i32, to.x as i32);
                let is_on_a_trigger =
                    board.terrain().is_some_and(|terrain| terrain.tile(cell).is_trigger());
                let to = if is_on_a_trigger && step.to.width() == step.to.height() {
                    to - vec2(0.44, 0.12)
                } else {
                    to
                };
                let (center, size) =
                    (to + offset * lettering, scale * (0.56 / text.len() as f32).min(0.23));
                numbers.push(Shape::Disc { center, radius: scale * DISC_RADIUS, color });
                numbers.push(Shape::Text { center, size, text, color: Color32::WHITE });
            }
        }
        [prints, arrows, numbers].concat()
    }

    fn seen(&self, moves: Range<usize>, view: Rect) -> impl Iterator<Item = (usize, &Arrow)> {
        let view = view.expand(2.0);
        moves.clone().zip(&self.steps[moves]).filter(move |(_, step)| view.contains(step.from))
    }
}

/// The offset and the scale of the number for the `nth` of `count` moves to one spot, which sit in rows.
fn seat(nth: usize, count: usize) -> (Vec2, f32) {
    let cols = (count as f32).sqrt().ceil() as usize;
    let rows = count.div_ceil(cols);
    let scale = (2.0 / cols as f32).min(1.0);
    let middle = vec2((cols - 1) as f32, (rows - 1) as f32) / 2.0;
    let place = vec2((nth % cols) as f32, (nth / cols) as f32);
    ((place - middle) * 2.0 * DISC_RADIUS * scale, scale)
}

/// Where the player has a choice.
pub fn fork_mark(center: Pos2, radius: f32, color: Color32) -> Shape {
    let points =
        [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|corner| center + corner * radius);
    Shape::Convex { points: points.into(), color }
}

pub fn arrow(tail: Pos2, tip: Pos2, width: f32, color: Color32) -> [Shape; 2] {
    let ahead = (tip - tail).normalized();
    let (neck, barb) = (tip - ahead * 3.4 * width, ahead.rot90() * 2.0 * width);
    [
        Shape::Line { points: vec![tail, neck], width, color },
        Shape::Convex { points: vec![tip, neck - barb, neck + barb], color },
    ]
}

/// Drops points that stray little from a straight line, straying more until few enough are left.
fn outline(steps: &[Arrow]) -> Vec<Pos2> {
    const MOST_POINTS: usize = 6000;
    let mut points: Vec<Pos2> = steps.iter().map(|step| step.from).collect();
    points.extend(steps.last().map(|step| step.to.center()));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbers_of_moves_to_one_spot_are_apart_and_within_its_cell() {
        assert_eq!(seat(0, 1), (Vec2::ZERO, 1.0));
        for count in 2..30 {
            for nth in 0..count {
                let (offset, scale) = seat(nth, count);
                let radius = scale * DISC_RADIUS;
                assert!(offset.abs().max_elem() + radius < 0.5);
                for other in 0..nth {
                    assert!(
                        (seat(other, count).0 - offset).length() > 1.99 * radius,
                        "{other} and {nth} of {count}"
                    );
                }
            }
        }
    }
}
