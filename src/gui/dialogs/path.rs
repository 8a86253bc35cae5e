//! Choosing a file: in the system's dialog where there is one, and otherwise in our own.

use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};
use std::time::{Duration, Instant};

use egui::text::{CCursor, CCursorRange};
use egui::{Context, Id, Key, ScrollArea, Sense, TextEdit, Ui, vec2};

use super::frame::{buttons_ui, close_button_ui, dialog, main_button_ui, wants_main_button};
use crate::editor::files::PathRequest;
use crate::editor::{Derived, Jobs, Priority, Task};
use crate::gui::state::AppState;
use crate::gui::widgets::{paint_line, row_ui};

const TOO_SOON: Duration = Duration::from_millis(700);

#[derive(Default)]
pub struct Picker {
    chooser: Option<Chooser>,
    has_no_system_dialog: bool,
    /// With our window for its parent, and nothing else set.
    pub blank_dialog: rfd::FileDialog,
}

enum Chooser {
    System { task: Task<(Option<PathBuf>, Duration)>, has_taken_focus: bool },
    Own(Browser),
}

impl Picker {
    pub fn ui(&mut self, ctx: &Context, state: &mut AppState) {
        let Some(request) = state.files.path_request() else { return };
        let jobs = state.editor.jobs();
        let chooser = self.chooser.get_or_insert_with(|| {
            if state.preferences.uses_system_dialogs && !self.has_no_system_dialog {
                Chooser::System {
                    task: ask_the_system(self.blank_dialog.clone(), request, jobs),
                    has_taken_focus: false,
                }
            } else {
                Chooser::Own(Browser::new(request))
            }
        });
        let is_own = matches!(chooser, Chooser::Own(_));
        let answer = match chooser {
            Chooser::Own(browser) => browser.ui(ctx, request, jobs),
            Chooser::System { task, has_taken_focus } => match task.poll() {
                // `rfd` answers a failure as it does Cancel, but only a real dialog stays a while and takes the keyboard.
                Some(Ok((path, took))) if path.is_some() || took > TOO_SOON && *has_taken_focus => Some(path),
                outcome => {
                    *has_taken_focus |= !ctx.input(|input| input.focused);
                    if outcome.is_some() || gives_up_waiting(ctx) {
                        self.chooser = None;
                        self.has_no_system_dialog = true;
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

fn ask_the_system(blank: rfd::FileDialog, request: &PathRequest, jobs: &Jobs) -> Task<(Option<PathBuf>, Duration)> {
    let (title, suggestion, writes) = (request.title, request.suggestion.clone(), request.writes);
    jobs.run(Priority::Blocking, move |_| {
        let (began, dialog) = (Instant::now(), blank.set_title(title));
        let path = match suggestion.parent().zip(suggestion.file_name()).filter(|_| writes) {
            Some((folder, name)) => dialog.set_directory(folder).set_file_name(name.to_string_lossy()).save_file(),
            None => dialog.set_directory(&suggestion).pick_file(),
        };
        (path, began.elapsed())
    })
}

fn gives_up_waiting(ctx: &Context) -> bool {
    let mut gives_up = false;
    let stays = dialog(ctx, "Choose a file", 360.0, |ui| {
        ui.label("Waiting for the system's file dialog.");
        buttons_ui(ui, |ui| {
            gives_up = ui.button("Type a path instead").on_hover_text("For when no dialog has opened").clicked()
        });
    });
    gives_up || !stays
}

/// A path to type, over a list of its folder.
struct Browser {
    text: String,
    /// The characters to select when the field next takes the keyboard.
    wants_focus: Option<(usize, usize)>,
    /// Names, with a separator after each folder's.
    listing: Derived<PathBuf, Result<Vec<String>, String>>,
}

impl Browser {
    fn new(request: &PathRequest) -> Self {
        let text = request.suggestion.to_string_lossy().into_owned();
        // Typing a name or a whole path both replace what is selected: see `meant_by`.
        let selected = (split(&text).0.chars().count(), text.chars().count());
        Self { text, wants_focus: Some(selected), listing: Derived::default() }
    }

    fn path(&self) -> PathBuf {
        meant_by(&self.text, cfg!(windows))
    }

    /// Gives `Some(None)` if it is cancelled.
    fn ui(&mut self, ctx: &Context, request: &PathRequest, jobs: &Jobs) -> Option<Option<PathBuf>> {
        let (mut confirms, mut cancels) = (self.wants_focus.is_none() && wants_main_button(ctx), false);
        let stays = dialog(ctx, request.title, 540.0, |ui| {
            let id = Id::unique("path");
            if let Some((from, to)) = self.wants_focus.take_if(|_| !ui.is_sizing_pass()) {
                let mut state = TextEdit::load_state(ctx, id).unwrap_or_default();
                state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(from), CCursor::new(to))));
                state.store(ctx, id);
                ui.memory_mut(|memory| memory.request_focus(id));
            }
            let field = ui.add(TextEdit::singleline(&mut self.text).id(id).desired_width(f32::INFINITY));
            let field = field.accessible_name("Path").on_hover_text("Type a name or a whole path, or choose below");
            confirms |= field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            confirms |= self.listing_ui(ui, jobs);
            buttons_ui(ui, |ui| {
                cancels = close_button_ui(ui, "Cancel");
                confirms |= main_button_ui(
                    ui,
                    !split(&self.text).1.is_empty(),
                    if request.writes { "Save" } else { "Open" },
                    "Use this path (Enter)",
                );
            });
        });
        if confirms && split(&self.text).1.is_empty() {
            self.wants_focus = Some((self.text.chars().count(), self.text.chars().count()));
        } else if confirms {
            return Some(Some(self.path()));
        }
        (cancels || !stays).then_some(None)
    }

    /// Gives true if a file was double-clicked.
    fn listing_ui(&mut self, ui: &mut Ui, jobs: &Jobs) -> bool {
        const ROW_HEIGHT: f32 = 24.0;
        let whole = self.path().to_string_lossy().into_owned();
        let (folder, name) = split(&whole);
        let key = PathBuf::from(if folder.is_empty() { "." } else { folder });
        let place = key.clone();
        self.listing.follow(key.clone(), || jobs.run(Priority::Blocking, move |_| list(&place)));
        let listing = self.listing.status(&key).ready();
        let names = listing.and_then(|listing| listing.as_deref().ok()).unwrap_or_default();
        let (mut clicked, mut confirms) = (None, false);
        ScrollArea::vertical().max_height(260.0).min_scrolled_height(260.0).auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT - 6.0,
            names.len(),
            |ui, rows| {
                ui.spacing_mut().item_spacing.y = 0.0;
                if let Some(Err(error)) = listing {
                    ui.weak(error);
                }
                for entry in &names[rows] {
                    let response = row_ui(ui, ROW_HEIGHT, entry == name, Sense::CLICK, entry);
                    paint_line(ui, response.rect.shrink2(vec2(8.0, 0.0)), entry, 14.0, ui.visuals().text_color());
                    confirms |= response.double_clicked() && entry == name;
                    if response.clicked() {
                        clicked = Some(entry.clone());
                    }
                }
            },
        );
        if let Some(entry) = clicked {
            let kept = if entry.ends_with(is_separator) { name } else { "" };
            let path = if entry.starts_with("..") { key.parent().unwrap_or(&key).join("") } else { key.join(entry) };
            self.text = format!("{}{kept}", path.display());
            self.wants_focus = Some((self.text.chars().count() - kept.chars().count(), self.text.chars().count()));
        }
        confirms
    }
}

/// A whole path that is typed after the suggested folder takes its place, as in a shell's prompt.
fn meant_by(text: &str, is_windows: bool) -> PathBuf {
    let is_separator = |c| c == '/' || is_windows && c == '\\';
    let starts = text.match_indices(is_separator).map(|(at, _)| at + 1);
    for rest in [0].into_iter().chain(starts).rev().map(|at| &text[at..]) {
        let mut letters = rest.chars();
        match (letters.next(), letters.next()) {
            (Some('~'), Some(next)) if is_separator(next) => {
                return std::env::home_dir().unwrap_or_default().join(&rest[2..]);
            }
            (Some('/'), _) if !is_windows => return rest.into(),
            (Some('\\'), Some('\\')) | (Some('a'..='z' | 'A'..='Z'), Some(':')) if is_windows => return rest.into(),
            _ => {}
        }
    }
    text.into()
}

/// The folder with its last separator, and the name.
fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind(is_separator).map_or(0, |at| at + 1))
}

/// Folders first, and nothing that is hidden.
fn list(folder: &Path) -> Result<Vec<String>, String> {
    let entries = std::fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))?.flatten();
    let mut names: Vec<_> =
        entries.map(|entry| (!entry.path().is_dir(), entry.file_name().to_string_lossy().into_owned())).collect();
    names.retain(|(_, name)| !name.starts_with('.'));
    names.sort_by_cached_key(|(is_file, name)| (*is_file, name.to_lowercase()));
    let names = [(false, "..".into())].into_iter().chain(names);
    Ok(names.map(|(is_file, name)| if is_file { name } else { format!("{name}{MAIN_SEPARATOR}") }).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_path_takes_the_place_of_the_suggested_folder() {
        for (typed, is_windows, meant) in [
            ("/home/me/a.ron", false, "/home/me/a.ron"),
            ("/home/me//tmp/a.ron", false, "/tmp/a.ron"),
            ("/home/me/D:/a.ron", false, "/home/me/D:/a.ron"),
            (r"C:\Users\me\D:\a.ron", true, r"D:\a.ron"),
            (r"C:\Users\me\\\server\a.ron", true, r"\\server\a.ron"),
        ] {
            assert_eq!(meant_by(typed, is_windows).to_str(), Some(meant));
        }
        assert_eq!(meant_by("/tmp/~/a.ron", false), std::env::home_dir().unwrap_or_default().join("a.ron"));
    }
}
