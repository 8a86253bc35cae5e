//! The slow parts of choosing a file: listing a folder, and waiting for the system's dialog.

use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};
use std::time::{Duration, Instant};

use super::{Files, PathRequest};
use crate::editor::jobs::Crash;
use crate::editor::{Derived, Editor, Priority, Task};

/// Names, with a separator after each folder's.
type Listing = Result<Vec<String>, String>;
/// The path, and how long the dialog stayed.
type SystemAnswer = (Option<PathBuf>, Duration);

#[derive(Default)]
pub struct Browsing {
    listing: Derived<PathBuf, Listing>,
    system_dialog: Option<Task<SystemAnswer>>,
}

impl Files {
    /// What `folder` holds, once that has been read for the path request.
    pub fn listing(&mut self, folder: &Path, editor: &Editor) -> Option<&Listing> {
        let listing = &mut self.path_request.as_mut()?.browsing.listing;
        let place = folder.to_owned();
        listing
            .follow(folder.into(), || editor.jobs.run(Priority::Blocking, move |_| list(&place)));
        listing.status(&folder.into()).ready()
    }

    /// Puts the path request to the system's dialog, if that hasn't been done, and gives any answer.
    pub fn system_answer(
        &mut self,
        blank: &rfd::FileDialog,
        editor: &Editor,
    ) -> Option<Result<SystemAnswer, Crash>> {
        let PathRequest { title, suggestion, writes, browsing, .. } = self.path_request.as_mut()?;
        let task = browsing.system_dialog.get_or_insert_with(|| {
            let (dialog, suggestion, writes) =
                (blank.clone().set_title(*title), suggestion.clone(), *writes);
            editor.jobs.run(Priority::Blocking, move |_| {
                let began = Instant::now();
                let path = match suggestion.parent().zip(suggestion.file_name()) {
                    Some((folder, name)) if writes => dialog
                        .set_directory(folder)
                        .set_file_name(name.to_string_lossy())
                        .save_file(),
                    _ => dialog.set_directory(&suggestion).pick_file(),
                };
                (path, began.elapsed())
            })
        });
        task.poll()
    }
}

/// A whole path that is typed after the suggested folder takes its place, as in a shell's prompt.
pub fn meant_by(text: &str, is_windows: bool) -> PathBuf {
    let is_separator = |c| c == '/' || is_windows && c == '\\';
    let starts = text.match_indices(is_separator).map(|(at, _)| at + 1);
    for rest in [0].into_iter().chain(starts).rev().map(|at| &text[at..]) {
        let mut letters = rest.chars();
        match (letters.next(), letters.next()) {
            (Some('~'), Some(next)) if is_separator(next) => {
                return std::env::home_dir().unwrap_or_default().join(&rest[2..]);
            }
            (Some('/'), _) if !is_windows => return rest.into(),
            (Some('\\'), Some('\\')) | (Some('a'..='z' | 'A'..='Z'), Some(':')) if is_windows => {
                return rest.into();
            }
            _ => {}
        }
    }
    text.into()
}

/// The folder with its last separator, and the name.
pub fn split_path(path: &str) -> (&str, &str) {
    path.split_at(path.rfind(is_separator).map_or(0, |at| at + 1))
}

/// Folders first, and nothing that is hidden.
fn list(folder: &Path) -> Listing {
    let entries = std::fs::read_dir(folder)
        .map_err(|error| format!("{}: {error}", folder.display()))?
        .flatten();
    let mut names: Vec<_> = entries
        .map(|entry| (!entry.path().is_dir(), entry.file_name().to_string_lossy().into_owned()))
        .collect();
    names.retain(|(_, name)| !name.starts_with('.'));
    names.sort_by_cached_key(|(is_file, name)| (*is_file, name.to_lowercase()));
    let names = [(false, "..".into())].into_iter().chain(names);
    Ok(names
        .map(|(is_file, name)| if is_file { name } else { format!("{name}{MAIN_SEPARATOR}") })
        .collect())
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
        assert_eq!(
            meant_by("/tmp/~/a.ron", false),
            std::env::home_dir().unwrap_or_default().join("a.ron")
        );
    }
}
