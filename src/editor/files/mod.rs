//! Opening, saving and exporting, with no work dropped unasked. The disk is only touched on other
//! threads, and what must be asked comes out as a [`Question`] or a [`PathRequest`].

mod chore;
mod disk;
mod export;
mod foreign;
mod opening;
mod preview;
mod question;
mod recovery;
mod saving;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

pub use export::{Destination, ExportOrder, LevelChoice};
pub use foreign::{ForeignGrid, Translation};
pub use preview::{ExportPreview, Preview, PreviewRequest, Topic};
pub use question::Question;

use super::document::StateId;
use super::{Editor, Task};
use crate::examples;
use crate::format::PackSyntax;
use crate::pack::Pack;
use crate::words::excerpt;
use crate::words::first_few;
use chore::{Chore, DiskJob, PATIENCE};
use disk::{Consent, FileChange, Loaded, SourceFile};
use opening::Intake;
use question::Choice;
use recovery::{Orphan, Recovery, Snapshot};

#[derive(Clone, Debug, PartialEq)]
pub enum FileCommand {
    New,
    Example(usize),
    /// Asks for the file if none is given.
    Open(Option<PathBuf>),
    /// Opens the last pack at this level, unless it is gone or there is other work in hand by then.
    Resume(PathBuf, usize),
    /// Opens a pack, or takes in testers' results.
    Drop(Vec<PathBuf>),
    Import,
    Save,
    SaveAs,
    Export(ExportOrder),
    /// Looks for work that another editor left unsaved, and says so if there is none.
    Recover,
    Quit,
}

/// What drops the open pack, once that is safe.
enum Departure {
    Adopt(Box<Loaded>),
    Recover(Box<Orphan>),
    Quit,
}

enum Purpose {
    Read(Intake),
    Save(Option<Departure>),
    Export(ExportOrder),
}

/// For the window to put to the user. The reply goes to [`Files::chose`].
pub struct PathRequest {
    pub title: &'static str,
    /// A folder to look in, or for a file to be written, its likely path.
    pub suggestion: PathBuf,
    pub writes: bool,
    purpose: Purpose,
}

pub struct Files {
    recent: Vec<PathBuf>,
    path_request: Option<PathRequest>,
    foreign_grid: Option<ForeignGrid>,
    may_quit: bool,
    source: Option<SourceFile>,
    /// The state of the pack that needs no saving.
    saved: Option<StateId>,
    /// The open file is gone, damaged, or changed by someone else, so no state of the pack is safely in it.
    is_file_lost: bool,
    /// When the commands began to wait for an edit that a job has yet to make.
    held_since: Option<Instant>,
    commands: VecDeque<FileCommand>,
    questions: VecDeque<Question>,
    chores: HashMap<Chore, DiskJob>,
    /// The file that the last read began with.
    last_read: PathBuf,
    watcher: Option<Task<FileChange>>,
    recovery: Recovery,
    /// The count of changes, and whether they were unsaved, when recovery last heard.
    reported: Option<(u64, bool)>,
    /// The pack that recovery last heard of, which serves for as long as only the open level changes.
    reported_pack: Option<(StateId, Arc<Pack>)>,
}

impl Files {
    /// Recovery files go in `folder`, and those that were left there are offered.
    pub fn new(editor: &Editor, folder: PathBuf, recent: Vec<PathBuf>) -> Self {
        let mut files = Self {
            recent,
            path_request: None,
            foreign_grid: None,
            may_quit: false,
            source: None,
            saved: editor.document.state(),
            is_file_lost: false,
            held_since: None,
            commands: VecDeque::new(),
            questions: VecDeque::new(),
            chores: HashMap::new(),
            last_read: PathBuf::new(),
            watcher: None,
            recovery: Recovery::start(folder, editor.jobs.waker()),
            reported: None,
            reported_pack: None,
        };
        files.scan(editor, false);
        files
    }

    /// The open file's name, or else the pack's title.
    pub fn name(&self, editor: &Editor) -> String {
        match (&self.source, editor.document.pack().title()) {
            (Some(source), _) => disk::name_of(&source.path),
            (None, "") => "Untitled".into(),
            (None, title) => excerpt(title, 80),
        }
    }

    /// Where the open pack is saved, if it is.
    pub fn pack_path(&self) -> Option<&Path> {
        Some(&self.source.as_ref().filter(|source| source.is_pack)?.path)
    }

    /// The latest first.
    pub fn recent(&self) -> &[PathBuf] {
        &self.recent
    }

    pub fn is_unsaved(&self, editor: &Editor) -> bool {
        self.is_file_lost || self.has_edits(editor)
    }

    fn has_edits(&self, editor: &Editor) -> bool {
        self.saved.is_none() || self.saved != editor.document.state()
    }

    /// Why unsaved edits wouldn't survive a crash, for as long as that is so.
    pub fn recovery_failure(&self) -> Option<String> {
        self.recovery.failure()
    }

    pub fn is_busy(&self) -> bool {
        !self.chores.is_empty() || !self.commands.is_empty()
    }

    /// Whether Quit has been asked for and is now safe.
    pub fn may_quit(&self) -> bool {
        self.may_quit
    }

    pub fn question(&self) -> Option<&Question> {
        self.questions.front()
    }

    pub fn path_request(&self) -> Option<&PathRequest> {
        self.path_request.as_ref()
    }

    /// It is carried out by [`Self::refresh`], in its turn.
    pub fn request(&mut self, command: FileCommand) {
        if self.commands.back() != Some(&command) {
            self.commands.push_back(command);
        }
    }

    /// Collects what has finished, starts what is waiting, and keeps the recovery file current.
    pub fn refresh(&mut self, editor: &mut Editor) {
        for chore in [Chore::Save, Chore::Export, Chore::Scan] {
            self.collect(chore, editor);
        }
        if self.foreign_grid.is_none() {
            self.foreign_grid = editor.outbox.pasted_grid.take();
        }
        // A save just after a pin should hold what the pin records.
        let is_held = editor.is_busy() && !self.commands.is_empty();
        self.held_since = is_held.then(|| self.held_since.unwrap_or_else(Instant::now));
        while !self.is_waiting() && self.held_since.is_none_or(|since| since.elapsed() >= PATIENCE)
        {
            let next = self.commands.iter().position(|command| self.may_begin(command));
            if let Some(command) = next.and_then(|index| self.commands.remove(index)) {
                editor.finish_input();
                self.begin(command, editor);
            } else if self.chores.contains_key(&Chore::Save)
                || !(self.collect_read(editor) || self.collect_file_change(editor))
            {
                break;
            }
        }
        self.keep_recoverable(editor);
    }

    /// Waits until the recovery file is current. For when the program is about to end.
    pub fn close(&mut self, editor: &mut Editor) {
        editor.finish_input();
        self.keep_recoverable(editor);
        self.recovery.finish();
        editor.program_test.close();
    }

    /// Replies to the path request, with `None` to cancel it. `may_replace` is set if the dialog has already
    /// asked about replacing that file.
    pub fn chose(&mut self, path: Option<PathBuf>, may_replace: bool, editor: &mut Editor) {
        let (Some(request), Some(path)) = (self.path_request.take(), path) else { return };
        let consent = if may_replace { Consent::Replace } else { Consent::None };
        match request.purpose {
            Purpose::Read(intake) => self.read(vec![path], intake, editor),
            Purpose::Save(then) if path.extension().is_none() => self.save(
                path.with_extension(self.syntax().extension()),
                Consent::None,
                then,
                editor,
            ),
            Purpose::Save(then) => self.save(path, consent, then, editor),
            Purpose::Export(order) => match order.export.extension() {
                Some(usual) if path.extension().is_none() => {
                    self.start_export(order, path.with_extension(usual), Consent::None, editor)
                }
                _ => self.start_export(order, path, consent, editor),
            },
        }
    }

    /// Takes the choice at `index` of the current question.
    pub fn answer(&mut self, index: usize, editor: &mut Editor) {
        let Some((choice, departure)) =
            self.questions.pop_front().and_then(|question| question.take(index))
        else {
            return;
        };
        match (choice, departure) {
            (Choice::Save, then) => self.save_in_place(then, editor),
            (Choice::SaveAs, then) => self.ask_where_to_save(then, editor),
            (Choice::Overwrite(path), then) => self.save(path, Consent::Anything, then, editor),
            (Choice::ReplaceExport(order, path), _) => {
                self.start_export(order, path, Consent::Anything, editor)
            }
            (Choice::SetAside(file), _) => self.recovery.set_aside(file),
            (Choice::Go, Some(departure)) => self.depart(departure, editor),
            (Choice::GoSafely, Some(departure)) => self.depart_safely(departure, editor),
            (Choice::Discard, Some(Departure::Recover(orphan))) => self.recovery.discard(*orphan),
            _ => {}
        }
    }

    /// Hands any change to the thread that writes the recovery file.
    pub fn keep_recoverable(&mut self, editor: &mut Editor) {
        let is_unsaved = self.is_unsaved(editor);
        let now = Some((editor.document.changes(), is_unsaved));
        if self.reported != now {
            self.reported = now;
            let snapshot = is_unsaved.then(|| self.snapshot(editor));
            self.recovery.store(snapshot);
        }
    }

    fn snapshot(&mut self, editor: &Editor) -> Snapshot {
        let (document, state) = (&editor.document, editor.document.history().state());
        self.reported_pack.take_if(|(known, _)| *known != state);
        let (_, pack) = self.reported_pack.get_or_insert_with(|| {
            let mut pack = document.pack().clone();
            pack.levels[document.current()] = document.committed_level().clone();
            (state, Arc::new(pack))
        });
        Snapshot {
            pack: pack.clone(),
            header: recovery::Header { source: self.source.clone(), level: document.current() },
            level: document.level().clone(),
        }
    }

    /// Whether the user has something to answer first. Only Quit overtakes a grid that lacks its legend.
    fn is_waiting(&self) -> bool {
        let awaits_legend =
            self.foreign_grid.is_some() && !self.commands.contains(&FileCommand::Quit);
        !self.questions.is_empty() || self.path_request.is_some() || awaits_legend
    }

    /// How the open pack is written.
    fn syntax(&self) -> PackSyntax {
        self.source.as_ref().and_then(|source| source.syntax).unwrap_or(PackSyntax::Ron)
    }

    fn ask(&mut self, question: Question) {
        self.questions.push_back(question);
    }

    fn warn(&mut self, title: &'static str, warnings: &[String]) {
        if !warnings.is_empty() {
            self.ask(Question::error(title, first_few(warnings).join("\n")));
        }
    }

    /// Nothing overtakes a save. But Quit and Save as are the ways out of a job that is stuck.
    fn may_begin(&self, command: &FileCommand) -> bool {
        match command {
            FileCommand::Quit => {
                !self.is_worth_waiting_for(Chore::Save) && !self.is_worth_waiting_for(Chore::Export)
            }
            FileCommand::SaveAs => !self.is_worth_waiting_for(Chore::Save),
            FileCommand::Export(_) => !self.is_worth_waiting_for(Chore::Export),
            _ => !self.chores.contains_key(&Chore::Save),
        }
    }

    fn begin(&mut self, command: FileCommand, editor: &mut Editor) {
        let untitled =
            |pack| Departure::Adopt(Box::new(Loaded { pack, source: None, warnings: Vec::new() }));
        match command {
            FileCommand::New => self.depart_safely(untitled(Pack::default()), editor),
            FileCommand::Example(index) => {
                self.depart_safely(untitled(examples::pack(index)), editor)
            }
            FileCommand::Open(Some(path)) => self.read(vec![path], Intake::Open, editor),
            FileCommand::Resume(path, level) => {
                self.read(vec![path], Intake::Resume(level), editor)
            }
            FileCommand::Drop(paths) => self.read(paths, Intake::Open, editor),
            FileCommand::Open(None) => {
                self.ask_for_path("Open", Purpose::Read(Intake::Open), editor)
            }
            FileCommand::Import => {
                self.ask_for_path("Import levels", Purpose::Read(Intake::Import), editor)
            }
            FileCommand::Save => self.save_in_place(None, editor),
            FileCommand::SaveAs => self.ask_where_to_save(None, editor),
            FileCommand::Export(order) if order.destination == Destination::Clipboard => {
                self.start_export(order, PathBuf::new(), Consent::None, editor)
            }
            FileCommand::Export(order) => {
                self.ask_for_path("Export", Purpose::Export(order), editor)
            }
            FileCommand::Recover => self.scan(editor, true),
            FileCommand::Quit => self.depart_safely(Departure::Quit, editor),
        }
    }

    fn ask_for_path(&mut self, title: &'static str, purpose: Purpose, editor: &Editor) {
        let open_file = self.source.as_ref().map(|source| source.path.as_path());
        let near = open_file.or(self.recent.first().map(PathBuf::as_path));
        let folder = match near.and_then(Path::parent) {
            Some(folder) => folder.to_owned(),
            None => std::env::current_dir().unwrap_or_default(),
        };
        let stem = match open_file.and_then(Path::file_stem) {
            Some(stem) => stem.to_string_lossy().into_owned(),
            None => disk::file_stem_for(editor.document.pack().title()),
        };
        let writes = !matches!(purpose, Purpose::Read(_));
        let suggestion = match &purpose {
            Purpose::Read(_) => folder.join(""),
            Purpose::Save(_) => folder.join(format!("{stem}.{}", self.syntax().extension())),
            Purpose::Export(order) if near == Some(&folder.join(order.suggested_name(&stem))) => {
                folder.join(order.suggested_name(&format!("{stem}-export")))
            }
            Purpose::Export(order) => folder.join(order.suggested_name(&stem)),
        };
        self.path_request = Some(PathRequest { title, suggestion, writes, purpose });
    }
}
