//! Reading, saving and watching the open file. All of it blocks, so it runs on other threads.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::ForeignGrid;
use crate::export::json_text;
use crate::format::{self, Format, ReadError, foreign};
use crate::pack::Pack;
use crate::playtest::{Sheet, is_results};
use crate::solve::{Budget, Control};
use crate::storage;

/// The file that the open pack came from or was saved to. Recovery files hold one, so its fields stay.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SourceFile {
    pub path: PathBuf,
    /// False for judge input and the like, which Save must not write over.
    pub is_pack: bool,
    fingerprint: Fingerprint,
}

/// A length and a CRC-32. Times of change are too coarse to trust.
type Fingerprint = (usize, u32);

fn fingerprint(bytes: &[u8]) -> Fingerprint {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    (bytes.len(), crc.sum())
}

pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    fs::canonicalize(a).is_ok_and(|a| fs::canonicalize(b).is_ok_and(|b| a == b))
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
}

/// A title as a name that is safe on any file system.
pub fn file_stem_for(title: &str) -> String {
    let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(48).collect();
    let stem: String = words.join("-").to_lowercase().chars().take(48).collect();
    // Windows keeps these names for devices, whatever extension follows.
    let is_port =
        (stem.starts_with("com") || stem.starts_with("lpt")) && stem.chars().skip(3).map(char::is_numeric).eq([true]);
    match stem.as_str() {
        "" => "levels".into(),
        _ if is_port || ["con", "prn", "aux", "nul"].contains(&stem.as_str()) => stem + "-levels",
        _ => stem,
    }
}

pub struct Loaded {
    pub pack: Pack,
    pub source: Option<SourceFile>,
    pub warnings: Vec<String>,
}

pub enum Arrival {
    Pack(Loaded),
    Results(Vec<Sheet>),
    Foreign(ForeignGrid),
}

/// Reads playtest results from all the files, or else a pack from the first.
pub fn load(paths: &[PathBuf]) -> Result<Arrival, String> {
    let mut sheets = Vec::new();
    for path in paths {
        let at_path = |error: String| format!("{}: {error}", path.display());
        let bytes = storage::read(path).map_err(|error| at_path(error.to_string()))?;
        let text = format::text_of(&bytes).unwrap_or_default();
        if sheets.is_empty() && !is_results(&text) {
            return parse(path, &bytes).map(Arrival::Pack).or_else(|error| {
                let source = SourceFile { path: absolute(path), is_pack: false, fingerprint: fingerprint(&bytes) };
                let grid = ForeignGrid::of(foreign::sketches_after(&error, &text), Some(source));
                grid.map(Arrival::Foreign).ok_or_else(|| at_path(error.to_string()))
            });
        }
        sheets.extend(Sheet::read_all(&text).map_err(at_path)?);
    }
    Ok(Arrival::Results(sheets))
}

fn parse(path: &Path, bytes: &[u8]) -> Result<Loaded, ReadError> {
    let reading = format::read(bytes)?;
    let is_pack = matches!(reading.format, Format::Ron { .. } | Format::Json);
    let source = SourceFile { path: absolute(path), is_pack, fingerprint: fingerprint(bytes) };
    Ok(Loaded { pack: reading.pack, source: Some(source), warnings: reading.warnings })
}

/// What the user has agreed to lose.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Consent {
    None,
    /// A file other than the open one.
    Replace,
    Anything,
}

pub enum SaveError {
    Exists,
    Changed,
    HasComments,
    IsImported,
    Failed(io::Error),
}

pub fn save(pack: &Pack, path: &Path, source: Option<&SourceFile>, consent: Consent) -> Result<SourceFile, SaveError> {
    // A save mustn't wait for a hard level's solution, which is no part of the work.
    const QUICK_SEARCH: Budget = Budget::States(1 << 20);
    let is_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
    let text = if is_json { json_text(pack, &Control::new(QUICK_SEARCH)) } else { pack.to_ron() };
    storage::check_size(text.len() as u64).map_err(SaveError::Failed)?;
    if consent != Consent::Anything && path.is_file() {
        match source.filter(|source| is_same_file(&source.path, path)) {
            Some(source) => check_unchanged(source)?,
            None if consent == Consent::None => return Err(SaveError::Exists),
            None => {}
        }
    }
    storage::write(path, text.as_bytes()).map_err(SaveError::Failed)?;
    Ok(SourceFile { path: absolute(path), is_pack: true, fingerprint: fingerprint(text.as_bytes()) })
}

fn check_unchanged(source: &SourceFile) -> Result<(), SaveError> {
    if !source.is_pack {
        return Err(SaveError::IsImported);
    }
    let bytes = storage::read(&source.path).ok().filter(|bytes| fingerprint(bytes) == source.fingerprint);
    match format::read(&bytes.ok_or(SaveError::Changed)?) {
        Ok(reading) if reading.format == (Format::Ron { has_comments: true }) => Err(SaveError::HasComments),
        _ => Ok(()),
    }
}

pub enum Sighting {
    Changed(Box<Loaded>),
    Unreadable(String),
    Gone,
}

/// Reports each change to the file until it is cancelled. Polling works on network folders too.
pub fn watch(source: SourceFile, control: &Control, send: &dyn Fn(Sighting)) {
    const PAUSE: Duration = Duration::from_millis(400);
    let look = || fs::metadata(&source.path).ok().map(|file| (file.len(), file.modified().ok(), file.is_file()));
    let (mut previous, mut handled, mut known) = (look(), None, Some(source.fingerprint));
    while control.check().is_ok() {
        std::thread::sleep(PAUSE);
        let now = look();
        // A file is left alone while it is still changing, since it may be half written.
        if std::mem::replace(&mut previous, now) != now || handled.replace(now) == Some(now) {
            continue;
        }
        let bytes = now.filter(|&(_, _, is_file)| is_file).and_then(|_| storage::read(&source.path).ok());
        let seen = bytes.as_deref().map(fingerprint);
        if std::mem::replace(&mut known, seen) != seen {
            send(match bytes.map(|bytes| parse(&source.path, &bytes)) {
                Some(Ok(loaded)) => Sighting::Changed(Box::new(loaded)),
                Some(Err(error)) => Sighting::Unreadable(format!("{}: {error}", source.path.display())),
                None => Sighting::Gone,
            });
        }
    }
}
