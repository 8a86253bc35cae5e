//! What an export would give, worked out while its dialog is open.

use anyhow::Result;

use super::LevelChoice;
use crate::contest::{self, Strength};
use crate::editor::{Derived, Editor, Priority};
use crate::export::Export;
use crate::pack::PackPart;
use crate::puzzle::Puzzle;
use crate::solve::Control;
use crate::words::first_lines;

#[derive(Clone, Debug, PartialEq)]
pub enum Topic {
    Export(Export),
    /// How many of the usual mistakes the pack's own levels catch.
    Strength(Puzzle),
}

pub type PreviewRequest = (Topic, LevelChoice);

pub enum Preview {
    /// A web page's text isn't shown.
    Export { beginning: Option<String>, warnings: Vec<String> },
    /// Each mistake has the levels that catch it.
    Strength { summary: String, mistakes: Vec<(&'static str, Option<String>)> },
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
        match topic {
            Topic::Export(export) => {
                let rendered = export.render(&part.pack, &part.levels(), control)?;
                let text = String::from_utf8(rendered.to_bytes()?)?;
                let beginning =
                    (export.extension() != Some("html")).then(|| first_lines(&text, 60, 64));
                Ok(Self::Export { beginning, warnings: rendered.warnings })
            }
            Topic::Strength(puzzle) => {
                let levels = contest::fit_for_judge(puzzle, &part.levels())?;
                let strength = Strength::of_levels(puzzle, &levels, control)?;
                let mistakes = strength.0.iter().map(|(mistake, catches)| {
                    (mistake.describe(), Strength::catchers(catches, &part.pack))
                });
                Ok(Self::Strength { summary: strength.summary(), mistakes: mistakes.collect() })
            }
        }
    }
}
