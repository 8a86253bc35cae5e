//! Icons, as shapes in the unit square.

use egui::Color32;

use super::action::Action;
use super::preferences::Setting;
use crate::editor::{Command, Seek, TileCommand, ToolKind};
use crate::grid::Axis;
use crate::picture::UNIT;
use crate::picture::{self, Palette, Shape};
use crate::puzzle::bloxorz::{Pose, Tile};

const STROKE: f32 = 0.075;

pub fn of(action: &Action, ink: Color32, palette: &Palette) -> Vec<Shape> {
    let line = |points: &[[f32; 2]]| Shape::line(points, STROKE, ink);
    let is_mirrored =
        matches!(action, Action::Edit(Command::Redo | Command::Seek(Seek::Previous | Seek::First)));
    // Undo's and Next's icons are mirrored for their opposites.
    let either_way = |points: &[[f32; 2]]| {
        line(&Vec::from_iter(
            points.iter().map(|&[x, y]| [if is_mirrored { 1.0 - x } else { x }, y]),
        ))
    };
    match *action {
        Action::Edit(Command::Tiles(TileCommand::Tool(tool))) => of_tool(tool, ink),
        Action::Edit(Command::Tiles(TileCommand::Brush(brush))) if brush.tile == Tile::Start => {
            let [x, y] = [Pose::InRow, Pose::InColumn]
                .map(|pose| if brush.pose == pose { 0.1 } else { 0.3 });
            let mut shapes = picture::tile(Tile::Floor, palette);
            shapes.push(Shape::rect([x, y - 0.02, 1.0 - x, 0.98 - y], 0.06, palette.block));
            shapes
        }
        Action::Edit(Command::Tiles(TileCommand::Brush(brush))) if brush.tile == Tile::Hole => {
            vec![
                Shape::rect([0.03, 0.03, 0.97, 0.97], 0.09, palette.backdrop),
                Shape::frame(0.03, 0.09, 0.04, ink.gamma_multiply(0.45)),
            ]
        }
        Action::Edit(Command::Tiles(TileCommand::Brush(brush))) => {
            picture::tile(brush.tile, palette)
        }
        Action::Edit(Command::Tiles(TileCommand::Mirror(axis))) => {
            let turn = |points: &[[f32; 2]]| {
                Vec::from_iter(
                    points
                        .iter()
                        .map(|&[x, y]| if axis == Axis::LeftRight { [x, y] } else { [y, x] }),
                )
            };
            let wing =
                |edge: f32, tip: f32| turn(&[[edge, 0.25], [tip, 0.5], [edge, 0.75], [edge, 0.25]]);
            vec![
                line(&turn(&[[0.5, 0.1], [0.5, 0.9]])),
                Shape::convex(&wing(0.08, 0.38)[..3], ink),
                line(&wing(0.9, 0.64)),
            ]
        }
        Action::Edit(Command::ToggleDrawing) => vec![
            Shape::disc([0.16, 0.82], 0.12, ink),
            line(&[
                [0.16, 0.82],
                [0.16, 0.22],
                [0.5, 0.22],
                [0.5, 0.78],
                [0.82, 0.78],
                [0.82, 0.34],
            ]),
            Shape::convex(&[[0.82, 0.08], [1.0, 0.38], [0.64, 0.38]], ink),
        ],
        Action::Edit(Command::Seek(Seek::Next | Seek::Previous)) => {
            vec![either_way(&[[0.38, 0.22], [0.66, 0.5], [0.38, 0.78]])]
        }
        Action::Edit(Command::Seek(Seek::Last | Seek::First)) => vec![
            either_way(&[[0.28, 0.22], [0.56, 0.5], [0.28, 0.78]]),
            either_way(&[[0.72, 0.22], [0.72, 0.78]]),
        ],
        Action::Edit(Command::Undo | Command::Redo) => vec![
            either_way(&[
                [0.16, 0.38],
                [0.64, 0.38],
                [0.78, 0.44],
                [0.84, 0.58],
                [0.78, 0.72],
                [0.64, 0.78],
                [0.4, 0.78],
            ]),
            either_way(&[[0.36, 0.18], [0.16, 0.38], [0.36, 0.58]]),
        ],
        Action::Toggle(Setting::Solution) => {
            let lid = |side: f32| {
                [[0.06, 0.0], [0.26, 0.19], [0.5, 0.26], [0.74, 0.19], [0.94, 0.0]]
                    .map(|[x, y]| [x, 0.5 + side * y])
            };
            vec![line(&lid(1.0)), line(&lid(-1.0)), Shape::disc([0.5, 0.5], 0.13, ink)]
        }
        Action::Edit(Command::Play(_)) => {
            vec![Shape::convex(&[[0.3, 0.22], [0.8, 0.5], [0.3, 0.78]], ink)]
        }
        _ => Shape::cross(UNIT.shrink(0.28), STROKE, ink).into(),
    }
}

fn of_tool(tool: ToolKind, ink: Color32) -> Vec<Shape> {
    let line = |points: &[[f32; 2]]| Shape::line(points, STROKE, ink);
    match tool {
        ToolKind::Brush => vec![
            line(&[[0.14, 0.86], [0.2, 0.62], [0.7, 0.12], [0.88, 0.3], [0.38, 0.8], [0.14, 0.86]]),
            line(&[[0.58, 0.24], [0.76, 0.42]]),
        ],
        ToolKind::Eraser => vec![
            line(&[
                [0.88, 0.84],
                [0.32, 0.84],
                [0.1, 0.62],
                [0.58, 0.14],
                [0.88, 0.44],
                [0.48, 0.84],
            ]),
            Shape::convex(&[[0.34, 0.38], [0.58, 0.14], [0.88, 0.44], [0.64, 0.68]], ink),
        ],
        ToolKind::Line => vec![
            line(&[[0.2, 0.8], [0.8, 0.2]]),
            Shape::disc([0.2, 0.8], 0.11, ink),
            Shape::disc([0.8, 0.2], 0.11, ink),
        ],
        ToolKind::Rectangle => vec![Shape::rect([0.12, 0.22, 0.88, 0.78], 0.06, ink)],
        ToolKind::Fill => vec![
            line(&[[0.3, 0.08], [0.74, 0.52], [0.42, 0.84], [0.1, 0.52], [0.42, 0.2]]),
            Shape::convex(&[[0.1, 0.52], [0.74, 0.52], [0.42, 0.84]], ink),
            Shape::disc([0.85, 0.78], 0.1, ink),
        ],
        ToolKind::Pick => vec![
            line(&[[0.52, 0.32], [0.18, 0.66], [0.12, 0.88], [0.34, 0.82], [0.68, 0.48]]),
            line(&[[0.44, 0.22], [0.78, 0.56]]),
            Shape::line(&[[0.6, 0.4], [0.76, 0.24]], 0.26, ink),
            Shape::disc([0.76, 0.24], 0.13, ink),
        ],
        ToolKind::Select => {
            let corner = |x: f32, y: f32| {
                line(&[
                    [0.5 + 0.12 * x, 0.5 + 0.36 * y],
                    [0.5 + 0.36 * x, 0.5 + 0.36 * y],
                    [0.5 + 0.36 * x, 0.5 + 0.12 * y],
                ])
            };
            vec![corner(1.0, 1.0), corner(1.0, -1.0), corner(-1.0, 1.0), corner(-1.0, -1.0)]
        }
        ToolKind::Wire => vec![
            Shape::disc([0.22, 0.76], 0.15, ink),
            line(&[[0.22, 0.76], [0.5, 0.76], [0.5, 0.26], [0.7, 0.26]]),
            Shape::rect([0.66, 0.12, 0.94, 0.4], 0.04, ink),
        ],
    }
}

pub fn tick(ink: Color32) -> Shape {
    Shape::line(&[[0.26, 0.52], [0.44, 0.7], [0.75, 0.33]], 0.12, ink)
}

/// How a level stands, told by shape as well as colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mood {
    Good,
    Bad,
    Caution,
    Unknown,
    Waiting,
    Playing,
}

impl Mood {
    pub fn color(self, palette: &Palette) -> Color32 {
        match self {
            Self::Good => palette.good,
            Self::Bad => palette.bad,
            Self::Caution => palette.caution,
            Self::Unknown | Self::Playing => palette.maze_route[0],
            Self::Waiting => palette.ink.lerp_to_gamma(palette.backdrop, 0.45),
        }
    }

    pub fn badge(self, palette: &Palette) -> Vec<Shape> {
        let (color, ink) = (self.color(palette), palette.backdrop);
        let line = |points: &[[f32; 2]]| Shape::line(points, 0.12, ink);
        match self {
            Self::Good => vec![Shape::disc([0.5, 0.5], 0.5, color), tick(ink)],
            Self::Bad => {
                let [falling, rising] = Shape::cross(UNIT.shrink(0.28), 0.12, ink);
                vec![Shape::rect([0.03, 0.03, 0.97, 0.97], 0.16, color), falling, rising]
            }
            Self::Caution => {
                vec![
                    Shape::convex(&[[0.5, 0.0], [1.04, 0.94], [-0.04, 0.94]], color),
                    line(&[[0.5, 0.32], [0.5, 0.64]]),
                    Shape::disc([0.5, 0.78], 0.07, ink),
                ]
            }
            Self::Unknown => vec![
                Shape::frame(0.0, 0.5, 0.09, color),
                Shape::line(
                    &[
                        [0.35, 0.38],
                        [0.41, 0.27],
                        [0.57, 0.26],
                        [0.65, 0.37],
                        [0.5, 0.52],
                        [0.5, 0.62],
                    ],
                    0.09,
                    color,
                ),
                Shape::disc([0.5, 0.74], 0.06, color),
            ],
            Self::Playing => vec![Shape::convex(&[[0.18, 0.1], [0.9, 0.5], [0.18, 0.9]], color)],
            Self::Waiting => [0.2, 0.5, 0.8].map(|x| Shape::disc([x, 0.5], 0.09, color)).into(),
        }
    }
}

pub fn window_icon() -> egui::IconData {
    let png = picture::png(include_str!("../../packaging/bloxsmith.svg")).unwrap_or_default();
    eframe::icon_data::from_png_bytes(&png).unwrap_or_default()
}
