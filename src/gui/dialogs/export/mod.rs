//! The Export dialog.

mod preview;

use egui::{Context, DragValue, TextEdit, Ui, vec2};

use super::frame::{body_height, optional_button_ui};
use super::frame::{
    buttons_ui, choice_ui, close_button_ui, dialog, main_button_ui, time_limit_ui,
    wants_main_button,
};
use crate::contest::{PackageLayout, Packaging};
use crate::editor::Editor;
use crate::editor::files::{Destination, ExportOrder, FileCommand, LevelChoice, Topic};
use crate::export::Export;
use crate::gui::board::{TextureCache, preview_ui};
use crate::gui::preferences::ExportPage as Page;
use crate::gui::state::AppState;
use crate::gui::widgets::{failure_ui, number_ui};
use crate::language::Language;
use crate::picture::{PICTURE_SIZES, Palette, PictureFormat, PictureStyle};
use crate::words::{counted, sentence};

const WIDTH: f32 = 600.0;

/// What is drawn.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Level,
    Sheet,
    EachLevel,
}

pub struct Form {
    page: Page,
    /// The levels that are chosen in the list stand for the whole pack.
    only_chosen: bool,
    judge_levels: LevelChoice,
    style: PictureStyle,
    subject: Subject,
    seed: u64,
    with_pack: bool,
    packaging: Packaging,
    test_set_destination: Destination,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            page: Page::Playable,
            only_chosen: false,
            judge_levels: LevelChoice::Current,
            style: PictureStyle::default(),
            subject: Subject::Level,
            seed: 1,
            with_pack: true,
            packaging: PackageLayout::Flat.into(),
            test_set_destination: Destination::Zip,
        }
    }
}

impl Form {
    pub fn prepare(&mut self, editor: &Editor, last_used: Page) {
        // It doesn't open on a refusal.
        let is_refused = match last_used {
            Page::Judge => editor.analysis().schematic().has_mechanisms,
            Page::Grid => editor.board().is_maze(),
            _ => false,
        };
        self.page = if is_refused { Page::Playable } else { last_used };
        self.only_chosen = editor.chosen_levels().len() > 1;
        if self.only_chosen {
            self.judge_levels = LevelChoice::SamePuzzle;
            if self.subject == Subject::Level {
                self.subject = Subject::Sheet;
            }
        }
    }

    /// `levels`, or the chosen ones if those stand for the pack.
    fn narrowed(&self, levels: LevelChoice) -> LevelChoice {
        match levels {
            LevelChoice::SamePuzzle | LevelChoice::All if self.only_chosen => LevelChoice::Chosen,
            _ => levels,
        }
    }

    /// Gives false once it is to close.
    pub fn ui(&mut self, ctx: &Context, state: &mut AppState, textures: &mut TextureCache) -> bool {
        let was_entered = wants_main_button(ctx);
        dialog(ctx, "Export", WIDTH, |ui| {
            let mut pages = vec![
                (Page::Playable, "Playable page", "One HTML file that anyone can play"),
                (Page::Handout, "Handout", "The rules, the levels and their answers, to print"),
                (Page::Picture, "Picture", "This level or the whole pack, as PNG or SVG"),
                (
                    Page::Judge,
                    "Judge input",
                    "Levels as an online judge gives them, with the expected output",
                ),
                (Page::TestSet, "Test set", "Data for a judge, made to catch wrong programs"),
                (Page::Json, "JSON", "Data for a game engine"),
            ];
            if state.editor.board().is_bloxorz() {
                pages.push((Page::Grid, "Grid", "This level in another game's alphabet"));
            }
            let third = if state.editor.analysis().schematic().has_mechanisms {
                Page::Picture
            } else {
                Page::Judge
            };
            let leading = [Page::Playable, Page::Handout, third, self.page];
            let (first, rest): (Vec<_>, Vec<_>) =
                pages.into_iter().partition(|(page, ..)| leading.contains(page));
            ui.horizontal(|ui| {
                choice_ui(ui, &mut self.page, &first);
                ui.menu_button("More", |ui| {
                    for (page, label, help) in rest {
                        ui.selectable_value(&mut self.page, page, label).on_hover_text(help);
                    }
                });
            });
            ui.separator();
            let chosen_count = state.editor.chosen_levels().len();
            self.only_chosen &= chosen_count > 1;
            if chosen_count > 1 && self.page != Page::Grid {
                ui.checkbox(
                    &mut self.only_chosen,
                    format!("Only the {chosen_count} chosen levels"),
                )
                .on_hover_text("Leave out the rest of the pack");
            }
            // Each page gives its order, unless that would be refused.
            let order = match self.page {
                Page::Judge => self.judge_ui(ui, state),
                Page::Playable => {
                    ui.weak("The pack as one file that works offline, on phones too, and gives away no notes or solutions. \
                         Testers can copy their results from its menu, for you to paste onto the board.");
                    self.previewed_ui(ui, state, Export::Page(None), LevelChoice::All)
                }
                Page::Json => {
                    ui.weak("The pack, with each level's start, goal and shortest solution, and without your notes or drafts.");
                    Some(self.order(Export::GAME_JSON, LevelChoice::All))
                }
                Page::Handout => {
                    language_ui(ui, &mut self.packaging.language);
                    ui.weak("Open it in a browser, and print it on A4 or Letter. The answers come last, on pages of their own.");
                    self.previewed_ui(
                        ui,
                        state,
                        Export::Handout(self.packaging.language),
                        LevelChoice::All,
                    )
                }
                Page::Grid => self.grid_ui(ui, state),
                Page::Picture => self.picture_ui(ui, state, textures),
                Page::TestSet => self.test_set_ui(ui, state),
            };
            buttons_ui(ui, |ui| self.buttons_ui(ui, state, order, was_entered));
        })
    }

    fn buttons_ui(
        &self,
        ui: &mut Ui,
        state: &mut AppState,
        order: Option<ExportOrder>,
        was_entered: bool,
    ) {
        close_button_ui(ui, "Cancel");
        let saves =
            main_button_ui(ui, order.is_some(), "Save…", "Choose where to write it (Enter)")
                || was_entered;
        let copies = match self.page {
            Page::Judge => vec![
                ("Copy expected output", Some(Export::ExpectedOutput)),
                ("Copy input", Some(Export::JudgeInput)),
            ],
            Page::Grid => vec![("Copy", None)],
            _ => Vec::new(),
        };
        let mut chosen = order.clone().filter(|_| saves);
        for (label, export) in copies {
            if optional_button_ui(ui, order.is_some(), label, "Put it on the clipboard")
                && let Some(order) = order.clone()
            {
                chosen = Some(ExportOrder {
                    export: export.unwrap_or(order.export),
                    destination: Destination::Clipboard,
                    ..order
                });
            }
        }
        if let Some(order) = chosen {
            state.preferences.export_page = self.page;
            state.ask(FileCommand::Export(order));
            ui.close();
        }
    }

    fn order(&self, export: Export, levels: LevelChoice) -> ExportOrder {
        ExportOrder { export, levels: self.narrowed(levels), destination: Destination::Path }
    }

    fn previewed_ui(
        &self,
        ui: &mut Ui,
        state: &mut AppState,
        export: Export,
        levels: LevelChoice,
    ) -> Option<ExportOrder> {
        let order = self.order(export.clone(), levels);
        preview::ui(ui, state, Topic::Export(export), order.levels).then_some(order)
    }

    fn judge_ui(&mut self, ui: &mut Ui, state: &mut AppState) -> Option<ExportOrder> {
        let count = LevelChoice::SamePuzzle.indexes(&state.editor).len();
        let all = if self.only_chosen {
            "The chosen levels".into()
        } else {
            format!(
                "The pack's {}",
                counted(count, &format!("{} level", state.editor.board().puzzle().name()))
            )
        };
        let choices = [
            (LevelChoice::Current, "This level", "One case"),
            (LevelChoice::SamePuzzle, &all, "A judge's file holds one puzzle"),
        ];
        choice_ui(ui, &mut self.judge_levels, &choices);
        ui.weak("The expected output is saved beside it, in a file that ends in .out.");
        let order = self.previewed_ui(ui, state, Export::JudgeInput, self.judge_levels)?;
        Some(ExportOrder { export: Export::JudgeFiles, ..order })
    }

    fn grid_ui(&mut self, ui: &mut Ui, state: &mut AppState) -> Option<ExportOrder> {
        ui.horizontal(|ui| {
            let label = ui.label("Legend");
            let field = TextEdit::singleline(&mut state.preferences.legend)
                .char_limit(1000)
                .desired_width(f32::INFINITY);
            ui.add(field.hint_text("0=hole 1=floor B=start X=goal"))
                .labelled_by(label.id)
                .on_hover_text("A symbol for each tile. The word space stands for a space.");
        });
        ui.weak("The tiles are hole, floor, fragile, start, goal, soft, heavy, extended, retracted and split.");
        if state.preferences.legend.trim().is_empty() {
            return None;
        }
        let legend = state
            .preferences
            .legend
            .parse()
            .inspect_err(|error| _ = failure_ui(ui, sentence(error)));
        self.previewed_ui(ui, state, Export::Grid(legend.ok()?), LevelChoice::Current)
    }

    fn picture_ui(
        &mut self,
        ui: &mut Ui,
        state: &AppState,
        textures: &mut TextureCache,
    ) -> Option<ExportOrder> {
        let style = &mut self.style;
        ui.horizontal(|ui| {
            let formats = [
                (PictureFormat::Png, "PNG", "Pixels"),
                (PictureFormat::Svg, "SVG", "Shapes, sharp at any size"),
            ];
            choice_ui(ui, &mut style.format, &formats);
            ui.separator();
            let subjects = [
                (Subject::Level, "This level", "One picture"),
                (Subject::Sheet, "Sheet", "All the levels side by side in one picture"),
                (Subject::EachLevel, "Each level", "A folder with a picture of each"),
            ];
            choice_ui(ui, &mut self.subject, &subjects);
            ui.separator();
            let (mut is_sized, mut size) = (style.size.is_some(), style.size.unwrap_or(1200));
            ui.checkbox(&mut is_sized, "Size")
                .on_hover_text("Choose the length of the longer side");
            let field = ui.add_enabled(
                is_sized,
                DragValue::new(&mut size).range(PICTURE_SIZES).suffix(" px"),
            );
            field.accessible_name("Pixels");
            style.size = is_sized.then_some(size);
        });
        ui.horizontal(|ui| {
            ui.checkbox(&mut style.with_solution, "With the solution")
                .on_hover_text("A long one is drawn leg by leg");
            ui.checkbox(&mut style.has_title, "Title").on_hover_text("Put the name above it");
            ui.checkbox(&mut style.has_rulers, "Rulers")
                .on_hover_text("Number the rows and columns");
            if self.subject != Subject::Level || state.editor.board().is_bloxorz() {
                ui.checkbox(&mut style.has_legend, "Legend")
                    .on_hover_text("Name the tiles below it");
            }
            ui.checkbox(&mut style.is_dark, "Dark").on_hover_text("Use a dark background");
        });
        let route = if style.with_solution {
            state.editor.analysis().solution_route().map(|shown| &shown.route)
        } else {
            None
        };
        let size = vec2(ui.available_width(), body_height(ui.ctx(), 230.0, 320.0));
        preview_ui(
            ui,
            size,
            Some(state.editor.document().board()),
            route,
            textures,
            Palette::of(style.is_dark),
        );
        let export = if self.subject == Subject::EachLevel {
            Export::Pictures(*style)
        } else {
            Export::Picture(*style)
        };
        Some(self.order(
            export,
            if self.subject == Subject::Level { LevelChoice::Current } else { LevelChoice::All },
        ))
    }

    fn test_set_ui(&mut self, ui: &mut Ui, state: &mut AppState) -> Option<ExportOrder> {
        let puzzle = state.editor.board().puzzle();
        ui.weak(format!(
            "Edge cases, random cases and cases at the limits for {}, which together catch every usual mistake.",
            puzzle.name()
        ));
        ui.horizontal(|ui| {
            let layouts = [
                (
                    PackageLayout::Flat,
                    "Flat",
                    "1.in, 1.out, …, for Luogu and HUSTOJ. HUSTOJ usually times all the files together.",
                ),
                (PackageLayout::Icpc, "ICPC package", "As a zip for DOMjudge, or as a folder for Kattis's tools"),
                (PackageLayout::Hydro, "Hydro", "A whole problem, for Hydro's import"),
            ];
            choice_ui(ui, &mut self.packaging.layout, &layouts);
            ui.separator();
            let destinations =
                [(Destination::Zip, "Zip", "One file"), (Destination::Path, "Folder", "Loose files in a folder")];
            choice_ui(ui, &mut self.test_set_destination, &destinations);
            ui.separator();
            number_ui(ui, "Seed", "The same seed gives the same files", DragValue::new(&mut self.seed));
        });
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.with_pack, "Include this pack's levels")
                .on_hover_text("They come right after the samples");
            if self.packaging.layout != PackageLayout::Flat {
                ui.separator();
                time_limit_ui(ui, &mut self.packaging.time_limit);
            }
            if self.packaging.layout == PackageLayout::Icpc {
                ui.separator();
                language_ui(ui, &mut self.packaging.language);
            }
        });
        if let Some(remark) = self.packaging.remark(puzzle) {
            ui.weak(sentence(remark));
        }
        let own_levels = self.narrowed(LevelChoice::SamePuzzle);
        let pack_is_fit = preview::ui(ui, state, Topic::Strength(puzzle), own_levels);
        let export = Export::TestSet { puzzle, seed: self.seed, packaging: self.packaging };
        let levels = if self.with_pack { own_levels } else { LevelChoice::None };
        (pack_is_fit || !self.with_pack).then_some(ExportOrder {
            export,
            levels,
            destination: self.test_set_destination,
        })
    }
}

fn language_ui(ui: &mut Ui, language: &mut Language) {
    choice_ui(
        ui,
        language,
        &[
            (Language::En, "English", "Write it in English"),
            (Language::Zh, "Chinese", "Write it in Simplified Chinese"),
        ],
    );
}
