//! The block and the cubes as solids: where they are at each instant of a move.

use super::projection::{Point, View, corners_of};
use crate::editor::Play;
use crate::grid::Direction;
use crate::picture::parts::footprint;
use crate::picture::{Palette, rect_of, vector};
use crate::puzzle::bloxorz::Block;
use crate::puzzle::{Ending, Piece};
use egui::{Color32, Painter, Rect, Shape, Stroke};
use std::f32::consts::FRAC_PI_2;

/// The block or a cube: four corners of its base, then the four above them.
pub struct Body {
    pub corners: [Point; 8],
    pub color: Color32,
}

impl Body {
    fn on(base: Rect, height: f32, color: Color32) -> Self {
        let corners = corners_of(base.shrink(0.02));
        Self {
            corners: std::array::from_fn(|index| {
                (corners[index % 4], if index < 4 { 0.0 } else { height })
            }),
            color,
        }
    }

    /// The one that moves comes first.
    fn of(piece: Piece, palette: &Palette) -> Vec<Self> {
        let height = if piece[0] == piece[1] { 2.0 } else { 1.0 };
        let waiting = Block(piece).is_split().then(|| {
            Self::on(rect_of(piece[1]), 1.0, palette.block.lerp_to_gamma(palette.floor, 0.65))
        });
        [Self::on(footprint(piece), height, palette.block)].into_iter().chain(waiting).collect()
    }

    pub fn center(&self) -> Point {
        let [(a, low), (b, high)] = [self.corners[0], self.corners[6]];
        (a.lerp(b, 0.5), (low + high) / 2.0)
    }

    /// Tips it in `direction`, about a level line through `pivot`.
    fn tip(&mut self, direction: Direction, pivot: Point, quarter_turns: f32) {
        let (ahead, (sin, cos)) =
            (vector(direction.offset()), (quarter_turns * FRAC_PI_2).sin_cos());
        for (at, height) in &mut self.corners {
            let (along, up) = ((*at - pivot.0).dot(ahead), *height - pivot.1);
            *at += ahead * (along * cos + up * sin - along);
            *height = pivot.1 + up * cos - along * sin;
        }
    }

    pub fn sink(&mut self, depth: f32, opacity: f32) {
        for corner in &mut self.corners {
            corner.1 -= depth;
        }
        self.color = self.color.gamma_multiply(opacity.clamp(0.0, 1.0));
    }

    pub fn paint(&self, painter: &Painter, view: View) {
        const FACES: [[usize; 4]; 6] =
            [[4, 5, 6, 7], [3, 2, 1, 0], [0, 1, 5, 4], [1, 2, 6, 5], [2, 3, 7, 6], [3, 0, 4, 7]];
        let black = Color32::from_black_alpha(self.color.a());
        for face in FACES {
            let points = face.map(|corner| view.at(self.corners[corner]));
            let (first, second) = (points[1] - points[0], points[2] - points[1]);
            // A face that is turned away winds the other way, and one seen edge on would draw as a spike.
            if first.x * second.y - first.y * second.x > 0.02 * view.scale * view.scale {
                let ([(a, low), (b, high)], center) =
                    ([self.corners[face[0]], self.corners[face[2]]], self.center());
                let (outwards, upwards) =
                    (a.lerp(b, 0.5) - center.0, (low + high) / 2.0 - center.1);
                let light = (upwards + 0.55 * outwards.y) / outwards.length().hypot(upwards);
                let edge = Stroke::new(1.0, self.color.lerp_to_gamma(black, 0.5));
                painter.add(Shape::convex_polygon(
                    points.into(),
                    self.color.lerp_to_gamma(black, 0.42 * (1.0 - light.min(1.0))),
                    edge,
                ));
            }
        }
    }
}

/// The bodies as they are at this instant, and whether they are on their way down through the board.
pub fn bodies(play: &Play, palette: &Palette) -> (Vec<Body>, bool) {
    let (last, ending) = (play.replay().last(), play.replay().ending);
    let Some(motion) = play.motion() else {
        return (
            if ending == Ending::Unfinished { Body::of(last.piece, palette) } else { Vec::new() },
            false,
        );
    };
    let (base, ahead) = (footprint(motion.from.piece), vector(motion.direction.offset()));
    let mut bodies = Body::of(motion.from.piece, palette);
    bodies[0].tip(
        motion.direction,
        (base.center() + ahead * base.size() / 2.0, 0.0),
        motion.progress.min(1.0),
    );
    let later = (motion.progress - 1.0).max(0.0);
    match ending {
        _ if later == 0.0 => {}
        Ending::Failed(_) => {
            let center = bodies[0].center();
            bodies[0].tip(motion.direction, center, 0.7 * later * later);
            for body in &mut bodies {
                body.sink(7.0 * later * later, 1.6 * (1.0 - later));
            }
        }
        // What has gone through the goal is hidden by its rim.
        Ending::Won => {
            for corner in &mut bodies[0].corners {
                corner.1 *= 1.0 - later * later;
            }
        }
        Ending::Unfinished => {
            // The two halves fly to their targets.
            let from = bodies[0].center().0;
            bodies = Body::of(last.piece, palette);
            for (body, height) in bodies.iter_mut().zip([1.0, 0.0]) {
                let back = (from - body.center().0) * (1.0 - later);
                for corner in &mut body.corners {
                    corner.0 += back;
                }
                body.sink(-(height + 6.0 * later) * (1.0 - later), 1.0);
            }
        }
    }
    (bodies, later > 0.0 && matches!(ending, Ending::Failed(_)))
}
