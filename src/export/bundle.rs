//! Writing a set of files to a folder or a zip, all or nothing.

use std::collections::BTreeSet;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;

use crate::storage;

pub use crate::contest::NamedFile;

/// A file that is in the way.
#[derive(Debug, thiserror::Error)]
#[error("{} already exists", .0.display())]
pub struct Exists(pub PathBuf);

/// Gives a warning if the folder holds other test data, which a judge would import as well.
pub fn write_folder(
    out: &Path,
    entries: &[NamedFile],
    may_replace: bool,
) -> Result<Option<String>> {
    ensure!(!out.is_file(), "can't write {}: it is a file, not a folder", out.display());
    let paths = targets(out, entries);
    let files = Vec::from_iter(
        paths.iter().zip(entries).map(|(path, entry)| (path.as_path(), &entry.1[..])),
    );
    let folders = BTreeSet::from_iter(paths.iter().map(|path| storage::folder_of(path)));
    let mut missing = BTreeSet::from_iter(folders.iter().flat_map(|folder| folder.ancestors()));
    missing.retain(|folder| !folder.as_os_str().is_empty() && !folder.exists());
    let made = missing
        .iter()
        .try_for_each(fs::create_dir)
        .with_context(|| format!("can't write {}", out.display()));
    if let Err(error) = made.and_then(|()| write_files(&files, may_replace)) {
        for folder in missing.into_iter().rev() {
            _ = fs::remove_dir(folder);
        }
        return Err(error);
    }
    let mut present =
        folders.into_iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
    let stray = present.find(|path| {
        path.extension().is_some_and(|extension| extension == "in") && !paths.contains(path)
    });
    Ok(stray
        .map(|path| format!("{} is no part of this set, and was left in place", path.display())))
}

pub fn write_files(files: &[(&Path, &[u8])], may_replace: bool) -> Result<()> {
    if let Some((path, _)) =
        files.iter().find(|(path, _)| !may_replace && path.symlink_metadata().is_ok())
    {
        return Err(Exists(path.into()).into());
    }
    let written = match files {
        [(path, bytes)] => storage::write(path, bytes),
        several => storage::write_all(several),
    };
    written.with_context(|| format!("can't write {}", files[0].0.display()))
}

pub fn targets(out: &Path, entries: &[NamedFile]) -> Vec<PathBuf> {
    if is_zip(out) {
        vec![out.into()]
    } else {
        entries.iter().map(|entry| out.join(&entry.0)).collect()
    }
}

pub fn is_zip(out: &Path) -> bool {
    out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

pub fn zipped(folder: &str, entries: &[NamedFile]) -> Result<Vec<u8>> {
    // A fixed date and system, so that the same set gives the same bytes.
    let options = SimpleFileOptions::DEFAULT.unix_permissions(0o644).system(zip::System::Unix);
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(
            format!("{folder}{name}"),
            options.compression_method(zip::CompressionMethod::Deflated),
        )?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_are_replaced_only_by_force_and_all_together() {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().join("set");
        let entries = |text: &str, names: &[&str]| {
            names.iter().map(|&name| (name.into(), text.into())).collect::<Vec<_>>()
        };
        assert_eq!(write_folder(&out, &entries("old", &["1.in", "2.in"]), false).unwrap(), None);
        assert!(
            write_folder(&out, &entries("new", &["3.in", "1.in"]), false)
                .unwrap_err()
                .is::<Exists>()
        );

        fs::create_dir(out.join("in-the-way")).unwrap();
        write_folder(&out, &entries("new", &["1.in", "deep/er/x", "in-the-way"]), true)
            .unwrap_err();
        assert_eq!(
            (fs::read_to_string(out.join("1.in")).unwrap(), fs::read_dir(&out).unwrap().count()),
            ("old".into(), 3)
        );

        assert!(
            write_folder(&out, &entries("new", &["1.in"]), true)
                .unwrap()
                .unwrap()
                .contains("2.in is no part")
        );
        assert_eq!(fs::read_to_string(out.join("1.in")).unwrap(), "new");
    }
}
