//! Choosing a file: in the system's dialog where there is one, and otherwise in our own.

use std::ops::Range;
use std::path::{PathBuf, is_separator};
use std::time::Duration;

use egui::{Context, Id, Key, Sense, TextEdit, Ui, vec2};

use super::frame::body_scroll;
use super::frame::{buttons_ui, close_button_ui, dialog, main_button_ui, wants_main_button};
use super::typed_path::{Listing, list, meant_by, split_path};
use crate::editor::files::PathRequest;
use crate::editor::{Derived, Editor, Task};
use crate::gui::platform::EditMenu;
use crate::gui::state::AppState;
use crate::gui::widgets::{paint_line, row_ui, was_left_with};
use crate::gui::widgets::{plain_button_ui, rows_ui, select_text};

/// Whether the system's dialog was really there, and cancelled.
///
/// A Linux desktop may have none, and `rfd` answers that as it does Cancel. Only a real dialog takes the keyboard.
fn was_cancelled(took: Duration, has_taken_focus: bool) -> bool {
    cfg!(any(windows, target_os = "macos")) || has_taken_focus && took > Duration::from_millis(150)
}

#[derive(Default)]
pub struct Picker {
    chooser: Option<Chooser>,
    /// The user has given up waiting for it once.
    is_system_dialog_stuck: bool,
    /// With our window for its parent, and nothing else set.
    pub blank_dialog: rfd::FileDialog,
}

enum Chooser {
    /// Its task gives the path, and how long the dialog stayed.
    System {
        task: Task<(Option<PathBuf>, Duration)>,
        has_taken_focus: bool,
        _menu: EditMenu,
    },
    Own(Browser),
}

impl Picker {
    pub fn cancel(&mut self, state: &mut AppState) {
        self.chooser = None;
        state.files.chose(None, false, &mut state.editor);
    }
    pub fn ui(&mut self, ctx: &Context, state: &mut AppState) {
        let Some(request) = state.files.path_request() else { return };
        let chooser = self.chooser.get_or_insert_with(|| {
            if state.preferences.uses_system_dialogs && !self.is_system_dialog_stuck {
                let task = ask_the_system(self.blank_dialog.clone(), request, &state.editor);
                Chooser::System { task, has_taken_focus: false, _menu: EditMenu::show() }
            } else {
                Chooser::Own(Browser::new(request))
            }
        });
        let is_own = matches!(chooser, Chooser::Own(_));
        let answer = match chooser {
            Chooser::Own(browser) => browser.ui(ctx, state),
            Chooser::System { task, has_taken_focus, .. } => match task.poll() {
                Some(Ok((path, took)))
                    if path.is_some() || was_cancelled(took, *has_taken_focus) =>
                {
                    Some(path)
                }
                outcome => {
                    *has_taken_focus |= !ctx.input(|input| input.focused);
                    self.is_system_dialog_stuck = outcome.is_none() && gives_up_waiting(ctx);
                    if outcome.is_some() || self.is_system_dialog_stuck {
                        self.chooser = state
                            .files
                            .path_request()
                            .map(|request| Chooser::Own(Browser::new(request)));
                        ctx.request_repaint();
                    }
                    None
                }
            },
        };
        if let Some(path) = answer {
            self.chooser = None;
            state.files.chose(path, !is_own, &mut state.editor);
            ctx.request_repaint();
        }
    }
}

fn ask_the_system(
    blank: rfd::FileDialog,
    request: &PathRequest,
    editor: &Editor,
) -> Task<(Option<PathBuf>, Duration)> {
    let (dialog, suggestion, writes) =
        (blank.set_title(request.title), request.suggestion.clone(), request.writes);
    editor.in_background(move || {
        let began = std::time::Instant::now();
        let path = match suggestion.parent().zip(suggestion.file_name()) {
            Some((folder, name)) if writes => {
                dialog.set_directory(folder).set_file_name(name.to_string_lossy()).save_file()
            }
            _ => dialog.set_directory(&suggestion).pick_file(),
        };
        (path, began.elapsed())
    })
}

fn gives_up_waiting(ctx: &Context) -> bool {
    !dialog(ctx, "Choose a file", 360.0, |ui| {
        ui.label("Waiting for the system's file dialog.");
        buttons_ui(ui, |ui| {
            if plain_button_ui(ui, "Type a path instead", "For when no dialog has opened") {
                ui.close();
            }
        });
    })
}

/// A path to type, over a list of its folder.
struct Browser {
    text: String,
    /// The characters to select when the field next takes the keyboard.
    wants_focus: Option<Range<usize>>,
    listing: Derived<PathBuf, Listing>,
}

impl Browser {
    fn new(request: &PathRequest) -> Self {
        let text = request.suggestion.to_string_lossy().into_owned();
        // Typing a name or a whole path both replace what is selected: see `meant_by`.
        let selected = split_path(&text).0.chars().count()..text.chars().count();
        Self { text, wants_focus: Some(selected), listing: Derived::default() }
    }

    fn select_the_last(&mut self, characters: usize) {
        let end = self.text.chars().count();
        self.wants_focus = Some(end - characters..end);
    }

    fn path(&self) -> PathBuf {
        meant_by(&self.text, cfg!(windows))
    }

    /// Gives `Some(None)` if it is cancelled.
    fn ui(&mut self, ctx: &Context, state: &mut AppState) -> Option<Option<PathBuf>> {
        let &PathRequest { title, writes, .. } = state.files.path_request()?;
        let mut confirms = self.wants_focus.is_none() && wants_main_button(ctx);
        let stays = dialog(ctx, title, 540.0, |ui| {
            let id = Id::unique("path");
            if !ui.is_sizing_pass()
                && let Some(selected) = self.wants_focus.take()
            {
                select_text(ctx, id, selected);
            }
            let field =
                ui.add(TextEdit::singleline(&mut self.text).id(id).desired_width(f32::INFINITY));
            let field = field
                .accessible_name("Path")
                .on_hover_text("Type a name or a whole path, or choose below");
            confirms |= was_left_with(&field, Key::Enter);
            confirms |= self.listing_ui(ui, state);
            buttons_ui(ui, |ui| {
                close_button_ui(ui, "Cancel");
                confirms |= main_button_ui(
                    ui,
                    !split_path(&self.text).1.is_empty(),
                    if writes { "Save" } else { "Open" },
                    "Use this path (Enter)",
                );
            });
        });
        if confirms && split_path(&self.text).1.is_empty() {
            self.select_the_last(0);
        } else if confirms {
            return Some(Some(self.path()));
        }
        (!stays).then_some(None)
    }

    /// Gives true if a file was double-clicked.
    fn listing_ui(&mut self, ui: &mut Ui, state: &mut AppState) -> bool {
        const ROW_HEIGHT: f32 = 24.0;
        let whole = self.path().to_string_lossy().into_owned();
        let (folder, name) = split_path(&whole);
        let key = PathBuf::from(if folder.is_empty() { "." } else { folder });
        let place = key.clone();
        self.listing.follow(key.clone(), || state.editor.in_background(move || list(&place)));
        let listing = self.listing.status(&key).ready();
        let names = listing.and_then(|listing| listing.as_deref().ok()).unwrap_or_default();
        let (mut clicked, mut confirms) = (None, false);
        if let Some(Err(error)) = listing {
            ui.weak(error);
        }
        rows_ui(
            ui,
            body_scroll(ui, 260.0, 230.0).auto_shrink(false),
            ROW_HEIGHT,
            names.len(),
            |ui, index| {
                let entry = &names[index];
                let response = row_ui(ui, ROW_HEIGHT, entry == name, Sense::CLICK, entry);
                paint_line(ui, response.rect.shrink2(vec2(8.0, 0.0)), entry, 14.0);
                confirms |= response.double_clicked() && entry == name;
                if response.clicked() {
                    clicked = Some(entry.clone());
                }
            },
        );
        if let Some(entry) = clicked {
            let kept = if entry.ends_with(is_separator) { name } else { "" };
            let path = if entry.starts_with("..") {
                key.parent().unwrap_or(&key).join("")
            } else {
                key.join(entry)
            };
            self.text = format!("{}{kept}", path.display());
            self.select_the_last(kept.chars().count());
        }
        confirms
    }
}
