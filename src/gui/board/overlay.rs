//! Insight drawn on the cells. Each mark has a shape of its own, so that it reads without colour.

use egui::emath::TSTransform;
use egui::{Color32, FontId, Mesh, Rect, pos2, vec2};

use super::scene::Scene;
use crate::editor::{Effect, Overlay};
use crate::grid::{Area, Cell};
use crate::gui::preferences::Tab;
use crate::gui::shell::Shell;
use crate::gui::widgets::{self, paint_in};
use crate::insight::Usage;
use crate::picture::{Shape, rect_of, vector};
use crate::puzzle::Paint;
use crate::puzzle::bloxorz::Tile;
use crate::solve::Answer;

pub type Legend = Vec<(Vec<Shape>, String)>;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Reached,
    Winning,
    ReachedAndWinning,
    Needed,
    Unused,
    Pending,
    Same,
    Breaks,
    Longer(u32),
    Shorter(u32),
    Mends(u32),
    Unknown,
}

const BLUE: Color32 = Color32::from_rgb(0x1d, 0x5c, 0xd6);
const GREEN: Color32 = Color32::from_rgb(0x0f, 0x80, 0x44);
const RED: Color32 = Color32::from_rgb(0xc4, 0x2b, 0x24);
const PURPLE: Color32 = Color32::from_rgb(0x86, 0x37, 0xbd);
const GREY: Color32 = Color32::from_rgb(0x6b, 0x73, 0x82);

impl Mark {
    fn of_effect(effect: Effect, now: Answer) -> Option<Self> {
        Some(match (effect, now) {
            (Effect::NotTried, _) => return None,
            (Effect::Pending, _) => Self::Pending,
            (Effect::Gives(Answer::Unknown), _) => Self::Unknown,
            (Effect::Gives(then), _) if then == now => Self::Same,
            (Effect::Gives(Answer::Moves(then)), Answer::Moves(now)) if then > now => Self::Longer(then - now),
            (Effect::Gives(Answer::Moves(then)), Answer::Moves(now)) => Self::Shorter(now - then),
            (Effect::Gives(Answer::Moves(then)), _) => Self::Mends(then),
            (Effect::Gives(_), _) => Self::Breaks,
        })
    }

    /// For cells too small for a shape.
    fn color(self) -> Color32 {
        match self {
            Self::Reached | Self::Needed | Self::Longer(_) => BLUE,
            Self::Winning | Self::Mends(_) => GREEN,
            Self::ReachedAndWinning | Self::Shorter(_) => PURPLE,
            Self::Breaks => RED,
            Self::Unused | Self::Pending | Self::Unknown => GREY,
            Self::Same => Color32::TRANSPARENT,
        }
    }

    fn shapes(self) -> Vec<Shape> {
        let color = self.color();
        let wash = Shape::rect([0.03, 0.03, 0.97, 0.97], 0.09, color.gamma_multiply(0.35));
        let stripes = || {
            [[[0.08, 0.5], [0.5, 0.08]], [[0.1, 0.9], [0.9, 0.1]], [[0.5, 0.92], [0.92, 0.5]]]
                .map(|ends| Shape::line(&ends, 0.035, color))
        };
        let dot = |x: f32, color| [Shape::disc([x, 0.2], 0.125, Color32::WHITE), Shape::disc([x, 0.2], 0.095, color)];
        let diamond = |size: f32, color| {
            Shape::convex(&[[0.8, 0.2 - size], [0.8 + size, 0.2], [0.8, 0.2 + size], [0.8 - size, 0.2]], color)
        };
        let tag = |text: String| {
            let size = (1.2 / text.chars().count() as f32).min(0.36);
            vec![
                Shape::rect([0.12, 0.26, 0.88, 0.74], 0.12, color),
                Shape::Text { center: pos2(0.5, 0.5), size, text, color: Color32::WHITE },
            ]
        };
        match self {
            Self::Reached => [wash].into_iter().chain(dot(0.2, color)).collect(),
            Self::Winning => vec![wash, diamond(0.16, Color32::WHITE), diamond(0.12, color)],
            Self::ReachedAndWinning => {
                dot(0.2, BLUE).into_iter().chain([diamond(0.16, Color32::WHITE), diamond(0.12, GREEN)]).collect()
            }
            Self::Needed => vec![Shape::frame(0.03, 0.09, 0.08, color)],
            Self::Unused | Self::Pending => [wash].into_iter().chain(stripes()).collect(),
            Self::Same => vec![Shape::disc([0.5, 0.5], 0.05, GREY)],
            Self::Breaks => {
                let strokes = [[[0.38, 0.38], [0.62, 0.62]], [[0.62, 0.38], [0.38, 0.62]]]
                    .map(|ends| Shape::line(&ends, 0.06, Color32::WHITE));
                [Shape::disc([0.5, 0.5], 0.26, color)].into_iter().chain(strokes).collect()
            }
            Self::Longer(by) => tag(format!("+{by}")),
            Self::Shorter(by) => tag(format!("−{by}")),
            Self::Mends(moves) => tag(moves.to_string()),
            Self::Unknown => tag("?".into()),
        }
    }
}

/// Paints the overlay that is chosen, and gives its legend.
pub fn paint(scene: &Scene, shell: &Shell) -> Legend {
    let editor = &shell.editor;
    let (board, Some(now)) = (editor.board(), editor.solved().map(|solved| solved.verdict.answer())) else {
        return Vec::new();
    };
    let explains =
        now == Answer::Impossible && shell.preferences.shows_inspector && shell.preferences.tab == Tab::Insight;
    let reach = editor.reach().ready().and_then(|reach| reach.as_ref().ok());
    let solutions = editor.solutions().ready().and_then(|solutions| solutions.as_ref().ok());
    let overlay = if editor.aids.overlay == Overlay::None && explains { Overlay::Reach } else { editor.aids.overlay };
    let legend =
        |entries: &[(Mark, &str)]| entries.iter().map(|&(mark, text)| (mark.shapes(), text.into())).collect::<Legend>();
    let note = |text: &str| vec![(Vec::new(), text.into())];
    match (overlay, reach, solutions, editor.what_if()) {
        (Overlay::None, ..) => Vec::new(),
        _ if now == Answer::Invalid => note("The overlay needs a finished level."),
        (Overlay::Reach, Some(reach), ..) => {
            let marks = [None, Some(Mark::Reached), Some(Mark::Winning), Some(Mark::ReachedAndWinning)];
            paint_marks(scene, board.area(), false, |cell| {
                marks[usize::from(reach.reached[cell]) + 2 * usize::from(reach.winning[cell])]
            });
            legend(&[(Mark::Reached, "can get here"), (Mark::Winning, "could win from here")])
        }
        (Overlay::Usage, _, Some(solutions), _) => {
            paint_marks(scene, board.area(), false, |cell| match solutions.usage[cell] {
                Usage::All => Some(Mark::Needed),
                Usage::None if board.paint_at(cell) != Some(Paint::Tile(Tile::Hole)) => Some(Mark::Unused),
                _ => None,
            });
            legend(&[(Mark::Needed, "every shortest solution needs it"), (Mark::Unused, "none uses it")])
        }
        (Overlay::Usage, ..) if now.moves().is_none() => note("Tile use needs a solvable level."),
        (Overlay::WhatIf, .., Some(map)) => {
            paint_marks(scene, board.area(), board.maze().is_some(), |cell| Mark::of_effect(map[cell], now));
            let mut entries = note(&format!("With {}:", editor.trial()));
            entries.extend(match now {
                Answer::Moves(_) => {
                    legend(&[(Mark::Breaks, "breaks"), (Mark::Longer(2), "longer"), (Mark::Shorter(2), "shorter")])
                }
                _ => legend(&[(Mark::Mends(9), "solvable in so many moves")]),
            });
            entries.extend(legend(&[(Mark::Same, "same"), (Mark::Pending, "not yet known")]));
            entries
        }
        _ if editor.reach().ready().is_some() && overlay == Overlay::Reach
            || editor.solutions().ready().is_some() && overlay == Overlay::Usage =>
        {
            note("Unknown: the search ran out of budget.")
        }
        _ => note("Working…"),
    }
}

/// `aside` keeps the marks off a maze's numbers.
fn paint_marks(scene: &Scene, area: Area, aside: bool, mark: impl Fn(Cell) -> Option<Mark>) {
    const SHAPES: f32 = 24.0;
    const BLOCK: f32 = 5.0;
    let Some(view) = scene.view.intersection(area) else { return };
    if scene.scale() >= SHAPES {
        for (cell, mark) in view.cells().filter_map(|cell| Some((cell, mark(cell)?))) {
            let (corner, size) =
                if aside && mark != Mark::Pending { (vec2(0.42, 0.47), 0.66) } else { (vec2(0.0, 0.0), 1.0) };
            widgets::paint(
                scene.painter,
                scene.to_screen * TSTransform::new(vector(cell) + corner, size),
                mark.shapes(),
            );
        }
        return;
    }
    // A block of cells takes the colour of the first on its diagonal that has one, so thin lines still show.
    let stride = (BLOCK / scene.scale()).ceil() as i32;
    let mut mesh = Mesh::default();
    mesh.add_colored_rect(scene.to_screen * rect_of(view), scene.palette.backdrop.gamma_multiply(0.5));
    for row in (view.top / stride * stride..view.bottom()).step_by(stride as usize) {
        for col in (view.left / stride * stride..view.right()).step_by(stride as usize) {
            let Some(block) = Area::sized(stride, stride).shifted(Cell::new(row, col)).intersection(area) else {
                continue;
            };
            let samples = (0..stride)
                .step_by(stride as usize / 4 + 1)
                .map(|along| area.nearest(Cell::new(row + along, col + along)));
            if let Some(mark) = samples.filter_map(&mark).find(|&mark| mark != Mark::Same) {
                mesh.add_colored_rect(scene.to_screen * rect_of(block), mark.color().gamma_multiply(0.8));
            }
        }
    }
    scene.painter.add(mesh);
}

/// One line at the foot of the view.
pub fn paint_legend(scene: &Scene, legend: &[(Vec<Shape>, String)]) {
    const SWATCH: f32 = 26.0;
    const GAP: f32 = 10.0;
    if legend.is_empty() {
        return;
    }
    let (painter, palette) = (scene.painter, scene.palette);
    let texts: Vec<_> = legend
        .iter()
        .map(|entry| painter.layout_no_wrap(entry.1.clone(), FontId::proportional(13.0), palette.ink))
        .collect();
    let swatch = |shapes: &[Shape]| if shapes.is_empty() { 0.0 } else { SWATCH + 3.0 };
    let width: f32 = legend.iter().zip(&texts).map(|(entry, text)| swatch(&entry.0) + text.size().x + GAP).sum();
    let pill = Rect::from_center_size(painter.clip_rect().center_bottom() - vec2(0.0, 24.0), vec2(width + GAP, 32.0));
    painter.rect_filled(pill, 8, palette.card.lerp_to_gamma(palette.backdrop, 0.25));
    let mut at = pill.left_center() + vec2(GAP, 0.0);
    for ((shapes, _), text) in legend.iter().zip(texts) {
        paint_in(painter, Rect::from_min_size(at - vec2(0.0, SWATCH / 2.0), vec2(SWATCH, SWATCH)), shapes.clone());
        at.x += swatch(shapes);
        let size = text.size();
        painter.galley(at - vec2(0.0, size.y / 2.0), text, palette.ink);
        at.x += size.x + GAP;
    }
}
