//! What a path that is being typed means, and what its folder holds.

use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

/// Names, with a separator after each folder's.
pub type Listing = Result<Vec<String>, String>;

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
pub fn list(folder: &Path) -> Listing {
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
