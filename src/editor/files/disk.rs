//! Reading, saving and watching the open file. All of it blocks, so it runs on other threads.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::ForeignGrid;
use crate::export::pack_text;
use crate::format::{self, PackSyntax, ReadError};
use crate::pack::Pack;
use crate::playtest::{Mail, is_results};
use crate::solve::{Control, Stopped};
use crate::storage;

/// The file that the open pack came from or was saved to. Recovery files hold one, so its fields stay.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SourceFile {
    pub path: PathBuf,
    /// False for judge input and the like, which Save must not write over.
    pub is_pack: bool,
    fingerprint: Fingerprint,
    /// How the pack in it is written, whatever its name. The first recovery files don't say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub syntax: Option<PackSyntax>,
}

impl SourceFile {
    fn new(path: &Path, bytes: &[u8], syntax: Option<PackSyntax>) -> Self {
        Self {
            path: absolute(path),
            is_pack: syntax.is_some(),
            fingerprint: fingerprint(bytes),
            syntax,
        }
    }

    pub fn has_same_bytes(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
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

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
}

/// A title as a name that is safe on any file system.
pub fn file_stem_for(title: &str) -> String {
    let words: Vec<_> = title
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(48)
        .collect();
    let stem: String = words.join("-").to_lowercase().chars().take(48).collect();
    // Windows keeps these names for devices, whatever extension follows.
    let is_port = (stem.starts_with("com") || stem.starts_with("lpt"))
        && stem.chars().skip(3).map(char::is_numeric).eq([true]);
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

/// What a file turned out to hold.
pub enum FileContents {
    Pack(Box<Loaded>),
    Results(Mail),
    Foreign(Box<ForeignGrid>),
}

/// Reads playtest results from all the files, or else a pack from the first.
pub fn load(paths: &[PathBuf]) -> Result<FileContents, String> {
    let mut mail = Mail::default();
    for (index, path) in paths.iter().enumerate() {
        let at_path = |error: String| format!("{}: {error}", path.display());
        let bytes = storage::read(path).map_err(|error| at_path(error.to_string()))?;
        let text = format::text_of(&bytes).unwrap_or_default();
        if index == 0 && !is_results(&text) {
            return parse(path, &bytes).map(|loaded| FileContents::Pack(Box::new(loaded))).or_else(
                |error| {
                    let source = SourceFile::new(path, &bytes, None);
                    let grid = if error.may_need_a_legend() {
                        ForeignGrid::of(&text, Some(source))
                    } else {
                        None
                    };
                    grid.map(|grid| FileContents::Foreign(Box::new(grid)))
                        .ok_or_else(|| at_path(error.without_advice()))
                },
            );
        }
        mail.add_file(&name_of(path), &bytes);
    }
    Ok(FileContents::Results(mail))
}

fn parse(path: &Path, bytes: &[u8]) -> Result<Loaded, ReadError> {
    let reading = format::read(bytes)?;
    let source = SourceFile::new(path, bytes, reading.format.syntax());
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

pub struct Saved {
    pub source: SourceFile,
    pub warnings: Vec<String>,
}

pub fn save(
    pack: &Pack,
    path: &Path,
    source: Option<&SourceFile>,
    consent: Consent,
    control: &Control,
) -> Result<Saved, SaveError> {
    let own_file = source.filter(|source| {
        source.path == absolute(path) || storage::is_same_file(&source.path, path)
    });
    let syntax = own_file.and_then(|own| own.syntax).or(syntax_by_name(path));
    let syntax = syntax.or(source.and_then(|source| source.syntax)).unwrap_or(PackSyntax::Ron);
    let (text, undecided) = pack_text(pack, syntax, format::json::Purpose::Save, control);
    control.check().map_err(|Stopped| SaveError::Failed(io::ErrorKind::Interrupted.into()))?;
    storage::check_size(text.len() as u64).map_err(SaveError::Failed)?;
    if consent != Consent::Anything && path.is_file() {
        match own_file {
            Some(source) => check_unchanged(source)?,
            None if consent == Consent::None => return Err(SaveError::Exists),
            None => {}
        }
    }
    storage::write(path, text.as_bytes()).map_err(SaveError::Failed)?;
    let warning = |index| {
        format!(
            "{} has no moves or solution in the file: its verdict is Unknown.",
            pack.at(index).mention()
        )
    };
    Ok(Saved {
        source: SourceFile::new(path, text.as_bytes(), Some(syntax)),
        warnings: undecided.into_iter().map(warning).collect(),
    })
}

fn syntax_by_name(path: &Path) -> Option<PackSyntax> {
    let extension = path.extension()?;
    [PackSyntax::Ron, PackSyntax::Json]
        .into_iter()
        .find(|syntax| extension.eq_ignore_ascii_case(syntax.extension()))
}

fn check_unchanged(source: &SourceFile) -> Result<(), SaveError> {
    if !source.is_pack {
        return Err(SaveError::IsImported);
    }
    let bytes =
        storage::read(&source.path).ok().filter(|bytes| fingerprint(bytes) == source.fingerprint);
    match format::read(&bytes.ok_or(SaveError::Changed)?) {
        Ok(reading) if reading.format.has_comments() => Err(SaveError::HasComments),
        _ => Ok(()),
    }
}

/// What someone else has done to the open file.
pub enum FileChange {
    Changed(Box<Loaded>),
    Unreadable(String),
    Gone,
}

/// Reports each change to the file until it is cancelled. Polling works on network folders too.
pub fn watch(source: SourceFile, control: &Control, send: &dyn Fn(FileChange)) {
    const PAUSE: Duration = Duration::from_millis(400);
    let look = || {
        fs::metadata(&source.path)
            .ok()
            .map(|file| (file.len(), file.modified().ok(), file.is_file()))
    };
    let mut previous = look();
    let mut handled = None;
    let mut known = Some(source.fingerprint);
    while control.check().is_ok() {
        std::thread::sleep(PAUSE);
        let now = look();
        // A file is left alone while it is still changing, since it may be half written.
        let is_settled = now == previous;
        previous = now;
        if !is_settled || handled == Some(now) {
            continue;
        }
        handled = Some(now);
        let bytes =
            if let Some((.., true)) = now { storage::read(&source.path).ok() } else { None };
        let seen = bytes.as_deref().map(fingerprint);
        if seen != known {
            known = seen;
            send(match bytes.map(|bytes| parse(&source.path, &bytes)) {
                Some(Ok(loaded)) => FileChange::Changed(Box::new(loaded)),
                Some(Err(error)) => FileChange::Unreadable(format!(
                    "{}: {}",
                    source.path.display(),
                    error.without_advice()
                )),
                None => FileChange::Gone,
            });
        }
    }
}
