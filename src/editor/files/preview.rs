//! What an export would give, worked out while its dialog is open.

use anyhow::{Error, Result};

use super::{LevelChoice, PackPart};
use crate::contest::{self, Strength};
use crate::editor::{Derived, Editor, Priority};
use crate::export;
use crate::format::{foreign, judge};
use crate::page;
use crate::puzzle::Puzzle;
use crate::solve::Control;
use crate::words::excerpt;

#[derive(Clone, Debug, PartialEq)]
pub enum Topic {
    JudgeInput,
    Page,
    Handout,
    /// With the legend as it has been typed.
    Grid(String),
    /// How many of the usual mistakes the pack's own levels catch.
    Strength(Puzzle),
}

pub type PreviewRequest = (Topic, LevelChoice);

pub enum Preview {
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

/// By the request and the document's changes, since the pack can be reloaded behind the dialog.
pub type ExportPreview = Derived<(PreviewRequest, u64), Result<Preview>>;

impl Editor {
    /// An error is a refusal.
    pub fn export_preview(&self, request: &PreviewRequest) -> Option<&Result<Preview>> {
        self.export_preview.status(&(request.clone(), self.document.changes())).ready()
    }

    pub(in crate::editor) fn refresh_export_preview(&mut self, request: Option<&PreviewRequest>) {
        let Some((topic, levels)) = request.cloned() else { return self.export_preview.clear() };
        let mut preview = std::mem::take(&mut self.export_preview);
        preview.follow(((topic.clone(), levels), self.document.changes()), || {
            let part = levels.part_of(self);
            self.jobs.run(Priority::Asked, move |control| Preview::of(topic, &part, control))
        });
        self.export_preview = preview;
    }
}

impl Preview {
    fn of(topic: Topic, part: &PackPart, control: &Control) -> Result<Self> {
        let levels = part.levels();
        match topic {
            Topic::JudgeInput => {
                let input = judge::write(&levels)?;
                Ok(Self::beginning_of(&input.text, input.warnings))
            }
            Topic::Grid(legend) => {
                let mut warnings = Vec::new();
                let text = foreign::write(
                    levels[0],
                    &legend.parse::<foreign::Legend>().map_err(Error::msg)?,
                    &mut warnings,
                )?;
                Ok(Self::beginning_of(&text, warnings))
            }
            Topic::Page => Ok(Self::Page { warnings: page::check(&levels, control)?.warnings }),
            Topic::Handout => Ok(Self::Page { warnings: export::check_handout(&levels, control)? }),
            Topic::Strength(puzzle) => {
                let levels = contest::fit_for_judge(puzzle, &levels)?;
                let strength = Strength::of_levels(puzzle, &levels, control)?;
                let mistakes = strength.0.iter().map(|(mistake, catches)| {
                    (mistake.describe(), Strength::catchers(catches, &part.pack))
                });
                Ok(Self::Strength { summary: strength.summary(), mistakes: mistakes.collect() })
            }
        }
    }

    fn beginning_of(text: &str, warnings: Vec<String>) -> Self {
        const LINES: usize = 60;
        const WIDEST: usize = 64;
        let mut lines: Vec<_> =
            text.lines().take(LINES).map(|line| excerpt(line, WIDEST)).collect();
        if text.lines().nth(LINES).is_some() {
            lines.push("…".into());
        }
        Self::Text { beginning: lines.join("\n"), warnings }
    }
}
