//! Insight drawn on the cells. Each mark has a shape of its own, so that it reads without colour.

use egui::emath::TSTransform;
use egui::{Color32, FontId, Mesh, Rect, pos2, vec2};

use super::distances;
use super::scene::Scene;
use crate::editor::{Overlay, WhatIfCell};
use crate::grid::{Area, Cell, Grid};
use crate::gui::preferences::Tab;
use crate::gui::state::AppState;
use crate::gui::widgets::{self, paint_in};
use crate::insight::{Consequence, DeadEnds, Fate, Finding, Reach, Solutions, Trial, Usage};
use crate::picture::UNIT;
use crate::picture::route::arrow;
use crate::picture::wiring::Tag;
use crate::picture::{Shape, parts, rect_of, vector};
use crate::puzzle::bloxorz::{Block, Tile};
use crate::puzzle::{Board, Paint};
use crate::solve::Answer;

pub type Legend = Vec<(Vec<Shape>, String)>;

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Reached,
    Winning,
    Lost,
    Trimmed,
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

pub const BLUE: Color32 = Color32::from_rgb(0x1d, 0x5c, 0xd6);
pub const GREEN: Color32 = Color32::from_rgb(0x0f, 0x80, 0x44);
const RED: Color32 = Color32::from_rgb(0xc4, 0x2b, 0x24);
const PURPLE: Color32 = Color32::from_rgb(0x86, 0x37, 0xbd);
const GREY: Color32 = Color32::from_rgb(0x6b, 0x73, 0x82);

impl Mark {
    fn of_effect(effect: WhatIfCell, now: Answer) -> Option<Self> {
        Some(match (effect, now) {
            (WhatIfCell::NotTried, _) => return None,
            (WhatIfCell::Pending, _) => Self::Pending,
            (WhatIfCell::Gives(Answer::Unknown), _) => Self::Unknown,
            (WhatIfCell::Gives(then), _) if then == now => Self::Same,
            (WhatIfCell::Gives(Answer::Moves(then)), Answer::Moves(now)) if then > now => {
                Self::Longer(then - now)
            }
            (WhatIfCell::Gives(Answer::Moves(then)), Answer::Moves(now)) => {
                Self::Shorter(now - then)
            }
            (WhatIfCell::Gives(Answer::Moves(then)), _) => Self::Mends(then),
            (WhatIfCell::Gives(_), _) => Self::Breaks,
        })
    }

    /// For cells too small for a shape.
    fn color(self) -> Color32 {
        match self {
            Self::Reached | Self::Needed | Self::Longer(_) => BLUE,
            Self::Winning | Self::Mends(_) => GREEN,
            Self::Shorter(_) => PURPLE,
            Self::Breaks | Self::Lost | Self::Trimmed => RED,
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
        let diamond = |size: f32, color| {
            Shape::convex(
                &[[0.8, 0.2 - size], [0.8 + size, 0.2], [0.8, 0.2 + size], [0.8 - size, 0.2]],
                color,
            )
        };
        let tag = |text| Tag::new(UNIT.center(), 0.76, 0.46, text, color).shapes().into();
        match self {
            Self::Reached => vec![wash],
            Self::Winning => vec![wash, diamond(0.16, Color32::WHITE), diamond(0.12, color)],
            Self::Lost => vec![wash, Shape::frame(0.03, 0.09, 0.04, color)],
            Self::Needed => vec![Shape::frame(0.03, 0.09, 0.08, color)],
            Self::Unused | Self::Pending | Self::Trimmed => {
                [wash].into_iter().chain(stripes()).collect()
            }
            Self::Same => vec![Shape::disc([0.5, 0.5], 0.05, GREY)],
            Self::Breaks => parts::failure(UNIT.center(), 0.26, color),
            Self::Longer(by) => tag(format!("+{by}")),
            Self::Shorter(by) => tag(format!("−{by}")),
            Self::Mends(moves) => tag(moves.to_string()),
            Self::Unknown => tag("?".into()),
        }
    }
}

/// Paints the overlay that is chosen, and gives its legend.
pub fn paint(scene: &Scene, state: &AppState) -> Legend {
    let (board, analysis) = (state.editor.board(), state.editor.analysis());
    let Some(report) = analysis.report() else { return Vec::new() };
    let now = report.answer;
    let explains_failure = now == Answer::Impossible
        && analysis.pinned().is_none()
        && state.preferences.is_showing(Tab::Insight);
    match state.overlay {
        Overlay::None if !explains_failure => Vec::new(),
        _ if let Some(crash) = analysis.failure() => note(&format!("The search failed: {crash}")),
        _ if now == Answer::Invalid => note("The overlay needs a finished level."),
        Overlay::Reach if now == Answer::Unknown => note("Unknown: the search ran out of budget."),
        Overlay::Reach if now.moves().is_some() => {
            once_found(&report.dead_ends, |found| paint_dead_ends(scene, board, found))
        }
        Overlay::None | Overlay::Reach => {
            once_found(&report.reach, |reach| paint_reach(scene, board, reach))
        }
        Overlay::Usage if now.moves().is_none() => note("Tile use needs a solvable level."),
        Overlay::Usage => {
            once_found(&report.solutions, |solutions| paint_usage(scene, board, solutions))
        }
        Overlay::Distances => once_found(&report.spread, |spread| match spread {
            Some(spread) => distances::paint(scene, board, spread, state.visit.last_layer),
            None => note("Distances need a level with no mechanisms."),
        }),
        Overlay::WhatIf => match analysis.what_if() {
            Some((trial, map)) => paint_what_if(scene, board, trial, map, now),
            None => note("Working…"),
        },
    }
}

fn once_found<T>(finding: &Finding<T>, paint: impl FnOnce(&T) -> Legend) -> Legend {
    match finding {
        Finding::Found(found) => paint(found),
        Finding::OutOfBudget => note("Unknown: the search ran out of budget."),
        Finding::Pending => note("Working…"),
    }
}

pub fn legend(entries: &[(Mark, &str)]) -> Legend {
    entries.iter().map(|&(mark, text)| (mark.shapes(), text.into())).collect()
}

/// An arrow, and what it means.
pub fn arrow_entry(width: f32, color: Color32, words: &str) -> (Vec<Shape>, String) {
    (arrow(pos2(0.05, 0.5), pos2(0.95, 0.5), width, color).into(), words.into())
}

pub fn note(text: &str) -> Legend {
    vec![(Vec::new(), text.into())]
}

/// The two sides of the gap in an unsolvable level.
fn paint_reach(scene: &Scene, board: &Board, reach: &Reach) -> Legend {
    paint_marks(scene, board.area(), false, |cell| {
        match (reach.reached[cell], reach.winning[cell]) {
            (true, _) => Some(Mark::Reached),
            (false, true) => Some(Mark::Winning),
            (false, false) => None,
        }
    });
    legend(&[
        (Mark::Reached, "can get here"),
        (Mark::Winning, "out of reach, but leads to the goal"),
    ])
}

/// Marks only what is amiss: a tile with no mark can be reached, and won from.
fn paint_dead_ends(scene: &Scene, board: &Board, found: &DeadEnds) -> Legend {
    paint_marks(scene, board.area(), false, |cell| match found.fates[cell] {
        Fate::Unreached if board.paint_at(cell) != Some(Paint::Tile(Tile::Hole)) => {
            Some(Mark::Unused)
        }
        Fate::Lost => Some(Mark::Lost),
        Fate::Unreached | Fate::Open => None,
    });
    let (sure, possible) =
        (Color32::from_rgb(0xe5, 0x24, 0x1b), Color32::from_rgb(0xb8, 0x6a, 0x00));
    let (trail, in_maze) = (scene.palette.bad.gamma_multiply(0.7), board.is_maze());
    let mut drawn = Vec::new();
    for cell in scene.view.expanded(1).cells().take_while(|_| scene.is_close()) {
        for (pose, direction, consequence) in found.moves_from(cell) {
            // The tint already says that a move onto such a tile loses.
            let landing = pose.map_or([cell.step(direction); 2], |pose| {
                Block::new(cell, pose).moved(direction).0
            });
            if !in_maze && landing.iter().any(|&cell| found.fates.get(cell) == Some(Fate::Lost)) {
                continue;
            }
            let (from, to) = match pose.map(|pose| Block::new(cell, pose)) {
                Some(block) => {
                    (parts::footprint(block.0), parts::footprint(block.moved(direction).0))
                }
                None => (rect_of(cell), rect_of(cell.step(direction))),
            };
            let ahead = vector(direction.offset());
            let border = to.center()
                - ahead * to.size() / 2.0
                - ahead.rot90() * if in_maze { 0.1 } else { 0.0 };
            let reach =
                if in_maze { 0.17 } else { (0.5 * (from.size() * ahead).length()).min(0.4) };
            let (width, color) = match consequence {
                Consequence::Loses => (0.07, sure),
                Consequence::MayLose => (0.045, possible),
                Consequence::FalseTrail if in_maze => (0.025, trail),
                Consequence::FalseTrail => continue,
            };
            scene.shapes(arrow(border - ahead * reach, border + ahead * 0.19, width, color));
            if !drawn.contains(&consequence) {
                drawn.push(consequence);
            }
        }
    }

    let mut entries = legend(&[(Mark::Unused, "out of reach")]);
    if found.count == 0 {
        entries.extend(note("·  No move loses for good."));
        return entries;
    }
    entries.extend(legend(&[(Mark::Lost, "no win from here")]));
    for (consequence, width, color, words) in [
        (Consequence::Loses, 0.14, sure, "loses for good"),
        (Consequence::MayLose, 0.09, possible, "may lose"),
        (Consequence::FalseTrail, 0.06, trail, "false trail"),
    ] {
        if drawn.contains(&consequence) {
            entries.push(arrow_entry(width, color, words));
        }
    }
    entries
}

pub fn paint_trim(scene: &Scene, board: &Board, trimmed: &Board) -> Legend {
    paint_marks(scene, board.area(), false, |cell| {
        (board.paint_at(cell) != trimmed.paint_at(cell)).then_some(Mark::Trimmed)
    });
    legend(&[(Mark::Trimmed, "would go")])
}

fn paint_usage(scene: &Scene, board: &Board, solutions: &Solutions) -> Legend {
    paint_marks(scene, board.area(), false, |cell| match solutions.usage[cell] {
        Usage::All => Some(Mark::Needed),
        Usage::None if board.paint_at(cell) != Some(Paint::Tile(Tile::Hole)) => Some(Mark::Unused),
        Usage::None | Usage::Some => None,
    });
    legend(&[(Mark::Needed, "every shortest solution needs it"), (Mark::Unused, "none uses it")])
}

fn paint_what_if(
    scene: &Scene,
    board: &Board,
    trial: Trial,
    map: &Grid<WhatIfCell>,
    now: Answer,
) -> Legend {
    paint_marks(scene, board.area(), board.is_maze(), |cell| Mark::of_effect(map[cell], now));
    let changes = match now {
        Answer::Moves(_) => legend(&[
            (Mark::Breaks, "breaks"),
            (Mark::Longer(2), "longer"),
            (Mark::Shorter(2), "shorter"),
        ]),
        _ => legend(&[(Mark::Mends(9), "solvable in so many moves")]),
    };
    [
        note(&format!("With {trial}:")),
        changes,
        legend(&[(Mark::Same, "same"), (Mark::Pending, "not yet known")]),
    ]
    .concat()
}

/// `aside` keeps the marks off a maze's numbers.
pub fn paint_marks(scene: &Scene, area: Area, aside: bool, mark: impl Fn(Cell) -> Option<Mark>) {
    const SHAPES: f32 = 24.0;
    const BLOCK: f32 = 5.0;
    let Some(view) = scene.view.intersection(area) else { return };
    if scene.scale() >= SHAPES {
        for (cell, mark) in view.cells().filter_map(|cell| Some((cell, mark(cell)?))) {
            let (corner, size) = if aside && mark != Mark::Pending {
                (vec2(0.42, 0.47), 0.66)
            } else {
                (vec2(0.0, 0.0), 1.0)
            };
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
    mesh.add_colored_rect(
        scene.to_screen * rect_of(view),
        scene.palette.backdrop.gamma_multiply(0.5),
    );
    for row in (view.top / stride * stride..view.bottom()).step_by(stride as usize) {
        for col in (view.left / stride * stride..view.right()).step_by(stride as usize) {
            let Some(block) =
                Area::sized(stride, stride).shifted(Cell::new(row, col)).intersection(area)
            else {
                continue;
            };
            let samples = (0..stride)
                .step_by(stride as usize / 4 + 1)
                .map(|along| area.nearest(Cell::new(row + along, col + along)));
            if let Some(mark) = samples.filter_map(&mark).find(|&mark| mark != Mark::Same) {
                mesh.add_colored_rect(
                    scene.to_screen * rect_of(block),
                    mark.color().gamma_multiply(0.8),
                );
            }
        }
    }
    scene.painter.add(mesh);
}

/// At the foot of the view. Gives what it covers.
pub fn paint_legend(scene: &Scene, legend: &[(Vec<Shape>, String)]) -> Option<Rect> {
    const SWATCH: f32 = 26.0;
    const GAP: f32 = 10.0;
    if legend.is_empty() {
        return None;
    }
    let (painter, palette) = (scene.painter, scene.palette);
    let room = painter.clip_rect().width() - 3.0 * GAP;
    // Each entry's text, and where its swatch and its text begin.
    let (mut placed, mut at, mut width) = (Vec::new(), vec2(0.0, 0.0), 0.0_f32);
    for (shapes, words) in legend {
        let text = painter.layout_no_wrap(words.clone(), FontId::proportional(13.0), palette.ink);
        let indent = if shapes.is_empty() { 0.0 } else { SWATCH + 3.0 };
        if at.x > 0.0 && at.x + indent + text.size().x > room {
            at = vec2(0.0, at.y + SWATCH);
        }
        placed.push((text.clone(), at, at + vec2(indent, (SWATCH - text.size().y) / 2.0)));
        at.x += indent + text.size().x + GAP;
        width = width.max(at.x);
    }
    let size = vec2(width + GAP, at.y + SWATCH + 6.0);
    let pill = egui::Align2::CENTER_BOTTOM
        .anchor_size(painter.clip_rect().center_bottom() - vec2(0.0, 8.0), size);
    painter.rect_filled(pill, 8, palette.card.lerp_to_gamma(palette.backdrop, 0.25));
    let corner = pill.min + vec2(GAP, 3.0);
    for ((shapes, _), (text, swatch_at, text_at)) in legend.iter().zip(placed) {
        paint_in(
            painter,
            Rect::from_min_size(corner + swatch_at, vec2(SWATCH, SWATCH)),
            shapes.clone(),
        );
        painter.galley(corner + text_at, text, palette.ink);
    }
    Some(pill)
}
