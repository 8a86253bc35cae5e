//! The Export dialog.

use egui::{Context, DragValue, ScrollArea, Ui, vec2};

use super::frame::{buttons_ui, choice_ui, close_button_ui, dialog, main_button_ui, number_ui, wants_main_button};
use crate::contest::{self, Layout, Strength};
use crate::editor::Derived;
use crate::editor::files::{Export, Request};
use crate::format::judge;
use crate::gui::board::{Art, preview_ui};
use crate::gui::icons::Mood;
use crate::gui::shell::Shell;
use crate::gui::widgets::{capitalised, heading_ui, picture_ui};
use crate::pack::Pack;
use crate::picture::Palette;
use crate::puzzle::Puzzle;
use crate::solve::Control;
use crate::words::counted;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Judge,
    Picture,
    TestSet,
}

/// What the pack would give, worked out off the window's thread. An error is a refusal.
enum Outlook {
    Judge {
        excerpt: String,
        warnings: Vec<String>,
    },
    /// The summary, and each mistake with the levels that catch it.
    Strength(String, Vec<(&'static str, Option<String>)>),
}

/// The form's choices and the state of the pack, which can be reloaded behind the dialog.
type OutlookKey = ((Kind, bool), [u64; 2]);

pub struct Form {
    kind: Kind,
    whole_pack: bool,
    png: bool,
    solution: bool,
    dark: bool,
    seed: u64,
    with_pack: bool,
    layout: Layout,
    zip: bool,
    outlook: Derived<OutlookKey, Result<Outlook, String>>,
}

impl Default for Form {
    fn default() -> Self {
        let (kind, layout, outlook) = (Kind::Judge, Layout::Flat, Derived::default());
        Self {
            kind,
            whole_pack: false,
            png: true,
            solution: false,
            dark: false,
            seed: 1,
            with_pack: true,
            layout,
            zip: true,
            outlook,
        }
    }
}

const WIDTH: f32 = 540.0;
const BODY_HEIGHT: f32 = 230.0;

impl Form {
    pub fn ui(&mut self, ctx: &Context, shell: &mut Shell, art: &mut Art) -> bool {
        let (mut chosen, mut closes, entered) = (None, false, wants_main_button(ctx));
        let stays = dialog(ctx, "Export", WIDTH, |ui| {
            let kinds = [
                (Kind::Judge, "Judge input", "Levels as an online judge gives them, with the expected output"),
                (Kind::Picture, "Picture", "This level as PNG or SVG"),
                (Kind::TestSet, "Test set", "Data for a judge, made to catch wrong programs"),
            ];
            choice_ui(ui, &mut self.kind, &kinds);
            ui.separator();
            let (export, is_possible) = match self.kind {
                Kind::Judge => self.judge_ui(ui, shell),
                Kind::Picture => (self.picture_ui(ui, shell, art), true),
                Kind::TestSet => self.test_set_ui(ui, shell),
            };
            buttons_ui(ui, |ui| {
                closes = close_button_ui(ui, "Cancel");
                let clicked = main_button_ui(ui, is_possible, "Save…", "Choose where to write it (Enter)");
                chosen = (clicked || entered && is_possible).then_some(export);
                let copies = [
                    (Export::CopyOutput { whole_pack: self.whole_pack }, "Copy expected output"),
                    (Export::CopyInput { whole_pack: self.whole_pack }, "Copy input"),
                ];
                for (copy, label) in copies.into_iter().filter(|_| self.kind == Kind::Judge) {
                    if ui
                        .add_enabled(is_possible, egui::Button::new(label))
                        .on_hover_text("Put it on the clipboard")
                        .clicked()
                    {
                        chosen = Some(copy);
                    }
                }
            });
        });
        chosen.into_iter().for_each(|export| shell.ask(Request::Export(export)));
        let stays = stays && !closes && chosen.is_none();
        if !stays {
            self.outlook.clear();
        }
        stays
    }

    /// Shows the outlook, and gives false if it is a refusal.
    fn outlook_ui(&mut self, ui: &mut Ui, shell: &Shell) -> bool {
        let document = &shell.editor.document;
        let key = ((self.kind, self.whole_pack), [shell.editor.visits(), document.changes()]);
        self.outlook.follow(key, || {
            let (pack, current) = (document.pack().clone(), document.current());
            shell.editor.runner().run(move |control| {
                outlook(&pack, current, key.0, control)
                    .map_err(|error| format!("{}.", capitalised(&format!("{error:#}"))))
            })
        });
        let outlook = self.outlook.status(&key).ready();
        ScrollArea::vertical().max_height(BODY_HEIGHT).min_scrolled_height(BODY_HEIGHT).auto_shrink(false).show(
            ui,
            |ui| match outlook {
                None => _ = ui.weak("Working…"),
                Some(Err(refusal)) => _ = ui.colored_label(shell.palette.bad, refusal),
                Some(Ok(Outlook::Judge { excerpt, warnings })) => {
                    warnings
                        .iter()
                        .take(3)
                        .for_each(|warning| _ = ui.colored_label(shell.palette.caution, format!("{warning}.")));
                    egui::Frame::canvas(ui.style()).inner_margin(8).show(ui, |ui| {
                        ui.set_width(ui.available_width());
                        ui.monospace(excerpt);
                    });
                }
                Some(Ok(Outlook::Strength(summary, mistakes))) => {
                    heading_ui(ui, &format!("On their own, your levels catch {summary}"));
                    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, 18.0);
                    for (mistake, catchers) in mistakes {
                        ui.horizontal(|ui| {
                            picture_ui(
                                ui,
                                12.0,
                                if catchers.is_some() { Mood::Good } else { Mood::Bad }.badge(shell.palette),
                            );
                            ui.label(*mistake);
                            ui.add(
                                egui::Label::new(egui::RichText::new(catchers.as_deref().unwrap_or("missed")).weak())
                                    .truncate(),
                            );
                        });
                    }
                }
            },
        );
        !matches!(outlook, Some(Err(_)))
    }

    fn judge_ui(&mut self, ui: &mut Ui, shell: &Shell) -> (Export, bool) {
        let document = &shell.editor.document;
        let count = Export::levels(document.pack(), document.current(), true).len();
        let all = format!("The pack's {}", counted(count, &format!("{} level", document.board().puzzle().name())));
        choice_ui(
            ui,
            &mut self.whole_pack,
            &[(false, "This level", "One case"), (true, &all, "A judge's file holds one puzzle")],
        );
        ui.weak("The expected output is saved beside it, in a file that ends in .out.");
        (Export::Judge { whole_pack: self.whole_pack }, self.outlook_ui(ui, shell))
    }

    fn picture_ui(&mut self, ui: &mut Ui, shell: &Shell, art: &mut Art) -> Export {
        ui.horizontal(|ui| {
            choice_ui(ui, &mut self.png, &[(true, "PNG", "Pixels"), (false, "SVG", "Shapes, sharp at any size")]);
            ui.checkbox(&mut self.solution, "With the solution").on_hover_text("Draw the shortest solution");
            ui.checkbox(&mut self.dark, "Dark").on_hover_text("Use a dark background");
        });
        let route =
            shell.editor.solved().and_then(|solved| solved.path.as_ref()).map(|path| &path.1).filter(|_| self.solution);
        preview_ui(
            ui,
            vec2(ui.available_width(), BODY_HEIGHT + 22.0),
            Some(shell.editor.document.board()),
            route,
            art,
            Palette::of(self.dark),
        );
        Export::Picture { png: self.png, solution: self.solution, dark: self.dark }
    }

    fn test_set_ui(&mut self, ui: &mut Ui, shell: &Shell) -> (Export, bool) {
        let puzzle = shell.editor.board().puzzle();
        ui.weak(format!(
            "Edge cases, random cases and cases at the limits for {}, which together catch every usual mistake.",
            puzzle.name()
        ));
        ui.horizontal(|ui| {
            let layouts = [
                (Layout::Flat, "Flat", "1.in, 1.out, …, for Hydro, Luogu and HUSTOJ"),
                (Layout::Icpc, "ICPC package", "For DOMjudge and Kattis"),
            ];
            choice_ui(ui, &mut self.layout, &layouts);
            ui.separator();
            choice_ui(ui, &mut self.zip, &[(true, "Zip", "One file"), (false, "Folder", "Loose files in a folder")]);
            ui.separator();
            number_ui(ui, "Seed", "The same seed gives the same files", DragValue::new(&mut self.seed));
        });
        ui.checkbox(&mut self.with_pack, "Include this pack's levels")
            .on_hover_text("They come right after the sample");
        let is_possible = self.outlook_ui(ui, shell) || !self.with_pack;
        (
            Export::TestSet { puzzle, seed: self.seed, with_pack: self.with_pack, layout: self.layout, zip: self.zip },
            is_possible,
        )
    }
}

fn outlook(
    pack: &Pack,
    current: usize,
    (kind, whole_pack): (Kind, bool),
    control: &Control,
) -> anyhow::Result<Outlook> {
    const LINES: usize = 60;
    const WIDEST: usize = 64;
    if kind == Kind::Judge {
        let export = judge::write(&Export::levels(pack, current, whole_pack))?;
        let cut = |line: &str| if line.len() > WIDEST { format!("{}…", &line[..WIDEST]) } else { line.into() };
        let lines = export.text.lines().take(LINES).map(cut).chain(export.text.lines().nth(LINES).map(|_| "…".into()));
        return Ok(Outlook::Judge { excerpt: lines.collect::<Vec<_>>().join("\n"), warnings: export.warnings });
    }
    let puzzle: Puzzle = pack.levels[current].board.puzzle();
    let levels = contest::fit_for_judge(puzzle, &pack.numbered().collect::<Vec<_>>())?;
    let strength = Strength::of_levels(puzzle, &levels, control)?;
    let mistakes = strength.0.iter().map(|(mistake, catches)| (mistake.describe(), Strength::catchers(catches, pack)));
    Ok(Outlook::Strength(strength.summary(), mistakes.collect()))
}
