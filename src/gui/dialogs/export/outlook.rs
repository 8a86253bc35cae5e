//! What an export would give, worked out off the window's thread while its dialog is open.

use anyhow::{Error, Result};
use egui::{Frame, Label, RichText, ScrollArea, Ui};

use super::BODY_HEIGHT;
use crate::contest::{self, Strength};
use crate::editor::files::{LevelChoice, PackPart};
use crate::editor::{Derived, Priority};
use crate::format::{foreign, judge};
use crate::gui::icons::Mood;
use crate::gui::state::AppState;
use crate::gui::widgets::{heading_ui, picture_ui};
use crate::page;
use crate::picture::Palette;
use crate::puzzle::Puzzle;
use crate::solve::Control;
use crate::words::{excerpt, sentence};

#[derive(Clone, PartialEq)]
pub enum Topic {
    JudgeInput,
    Page,
    /// With the legend as it has been typed.
    Grid(String),
    /// How many of the usual mistakes the pack's own levels catch.
    Strength(Puzzle),
}

enum Report {
    Page {
        warnings: Vec<String>,
    },
    Text {
        beginning: String,
        warnings: Vec<String>,
    },
    /// Each mistake has the levels that catch it.
    Strength {
        summary: String,
        mistakes: Vec<(&'static str, Option<String>)>,
    },
}

/// The pack can be reloaded behind the dialog, so its state is part of this.
#[derive(Clone, PartialEq)]
struct Key {
    topic: Topic,
    levels: LevelChoice,
    visits: u64,
    changes: u64,
}

/// An error is a refusal.
#[derive(Default)]
pub struct Outlook(Derived<Key, Result<Report>>);

impl Outlook {
    /// Gives false if the export would be refused.
    pub fn ui(&mut self, ui: &mut Ui, state: &AppState, topic: Topic, levels: LevelChoice) -> bool {
        let document = state.editor.document();
        let key = Key { topic: topic.clone(), levels, visits: state.editor.visits(), changes: document.changes() };
        self.0.follow(key.clone(), || {
            let part = levels.part_of(&state.editor);
            state.editor.jobs().run(Priority::Asked, move |control| Report::of(topic, &part, control))
        });
        let outcome = self.0.status(&key).ready();
        let scroll = ScrollArea::vertical().max_height(BODY_HEIGHT).min_scrolled_height(BODY_HEIGHT).auto_shrink(false);
        scroll.show(ui, |ui| match outcome {
            Some(Ok(report)) => report.ui(ui, state.palette),
            Some(Err(refusal)) => _ = ui.colored_label(state.palette.bad, sentence(format!("{refusal:#}"))),
            None => _ = ui.weak("Working…"),
        });
        !matches!(outcome, Some(Err(_)))
    }
}

impl Report {
    fn of(topic: Topic, part: &PackPart, control: &Control) -> Result<Self> {
        let levels = part.levels();
        match topic {
            Topic::JudgeInput => {
                let input = judge::write(&levels)?;
                Ok(Self::beginning_of(&input.text, input.warnings))
            }
            Topic::Grid(legend) => {
                let mut warnings = Vec::new();
                let text =
                    foreign::write(levels[0], &legend.parse::<foreign::Legend>().map_err(Error::msg)?, &mut warnings)?;
                Ok(Self::beginning_of(&text, warnings))
            }
            Topic::Page => Ok(Self::Page { warnings: page::check(&levels, control)? }),
            Topic::Strength(puzzle) => {
                let levels = contest::fit_for_judge(puzzle, &levels)?;
                let strength = Strength::of_levels(puzzle, &levels, control)?;
                let mistakes = strength
                    .0
                    .iter()
                    .map(|(mistake, catches)| (mistake.describe(), Strength::catchers(catches, &part.pack)));
                Ok(Self::Strength { summary: strength.summary(), mistakes: mistakes.collect() })
            }
        }
    }

    fn beginning_of(text: &str, warnings: Vec<String>) -> Self {
        const LINES: usize = 60;
        const WIDEST: usize = 64;
        let mut lines: Vec<_> = text.lines().take(LINES).map(|line| excerpt(line, WIDEST)).collect();
        if text.lines().nth(LINES).is_some() {
            lines.push("…".into());
        }
        Self::Text { beginning: lines.join("\n"), warnings }
    }

    fn ui(&self, ui: &mut Ui, palette: &Palette) {
        match self {
            Self::Page { warnings } if warnings.is_empty() => {
                _ = ui.colored_label(palette.good, "Every level can be solved.")
            }
            Self::Page { warnings } => {
                for warning in warnings.iter().take(50) {
                    ui.colored_label(palette.caution, format!("{warning}."));
                }
            }
            Self::Text { beginning, warnings } => {
                for warning in warnings.iter().take(3) {
                    ui.colored_label(palette.caution, format!("{warning}."));
                }
                Frame::canvas(ui.style()).inner_margin(8).show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.monospace(beginning);
                });
            }
            Self::Strength { summary, mistakes } => {
                heading_ui(ui, &format!("On their own, your levels catch {summary}"));
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.spacing_mut().interact_size.y = 18.0;
                for (mistake, catchers) in mistakes {
                    ui.horizontal(|ui| {
                        let mood = if catchers.is_some() { Mood::Good } else { Mood::Bad };
                        picture_ui(ui, 12.0, mood.badge(palette));
                        ui.label(*mistake);
                        ui.add(Label::new(RichText::new(catchers.as_deref().unwrap_or("missed")).weak()).truncate());
                    });
                }
            }
        }
    }
}
