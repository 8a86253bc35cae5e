//! Opening, saving and exporting, with no work dropped unasked. The disk is only touched on other
//! threads, and what must be asked comes out as a [`Question`] or a [`PathRequest`].

mod disk;
mod export;
mod question;
mod recovery;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

pub use export::Export;
pub use question::Question;

use super::history::StateId;
use super::{Editor, Task};
use crate::examples;
use crate::pack::Pack;
use disk::{Loaded, Origin, SaveError, Sighting};
use question::Choice;
use recovery::{Orphan, Recovery, Snapshot};

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    New,
    Example(usize),
    /// Asks for the file if none is given.
    Open(Option<PathBuf>),
    Import,
    Save,
    SaveAs,
    Export(Export),
    /// Looks for work that another editor left unsaved, and says so if there is none.
    Recover,
    Quit,
}

/// What drops the open pack, once that is safe.
enum Sequel {
    Adopt(Box<Loaded>),
    Recover(Box<Orphan>),
    Quit,
}

enum Purpose {
    Open,
    Import,
    Save(Option<Sequel>),
    Export(Export),
}

/// For the window to put to the user, and hand back to [`Files::chose`].
pub struct PathRequest {
    pub title: &'static str,
    /// A folder to look in, or for a file to be written, its likely path.
    pub suggestion: PathBuf,
    pub writes: bool,
    purpose: Purpose,
}

enum Outcome {
    Read { loaded: Result<Loaded, String>, imports: bool },
    Saved { result: Result<Origin, SaveError>, path: PathBuf, state: Option<StateId>, sequel: Option<Sequel> },
    Scanned { found: Vec<Result<Orphan, String>>, was_asked: bool },
}

pub struct Files {
    pub recent: Vec<PathBuf>,
    pub wants_path: Option<PathRequest>,
    /// Set once quitting is safe.
    pub may_quit: bool,
    origin: Option<Origin>,
    /// The state of the pack that needs no saving.
    saved: Option<StateId>,
    requests: VecDeque<Request>,
    questions: VecDeque<Question>,
    /// One at a time, so that opening and saving never overtake each other.
    job: Option<Task<Outcome>>,
    export: Option<(Export, PathBuf, Task<anyhow::Result<export::Exported>>)>,
    watcher: Option<Task<Sighting>>,
    recovery: Recovery,
    /// The count of changes, and whether they were unsaved, when recovery last heard.
    reported: Option<(u64, bool)>,
}

impl Files {
    /// Recovery files go in `folder`, and those that were left there are offered.
    pub fn new(editor: &Editor, folder: PathBuf) -> Self {
        let mut files = Self {
            recent: Vec::new(),
            wants_path: None,
            may_quit: false,
            origin: None,
            saved: editor.document.state(),
            requests: VecDeque::new(),
            questions: VecDeque::new(),
            job: None,
            export: None,
            watcher: None,
            recovery: Recovery::start(folder, editor.runner()),
            reported: None,
        };
        files.scan(editor, false);
        files
    }

    pub fn name(&self, editor: &Editor) -> String {
        let title = Some(editor.document.pack().title()).filter(|title| !title.is_empty());
        self.origin.as_ref().map_or(title.unwrap_or("Untitled").into(), |origin| disk::name_of(&origin.path))
    }

    pub fn is_unsaved(&self, editor: &Editor) -> bool {
        self.saved.is_none() || self.saved != editor.document.state()
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some() || self.export.is_some() || !self.requests.is_empty()
    }

    pub fn question(&self) -> Option<&Question> {
        self.questions.front()
    }

    pub fn request(&mut self, request: Request) {
        if self.requests.back() != Some(&request) {
            self.requests.push_back(request);
        }
    }

    /// Collects what has finished, starts what is waiting, and keeps the recovery file current.
    pub fn refresh(&mut self, editor: &mut Editor) {
        if let Some(outcome) = self.job.as_mut().and_then(Task::poll) {
            self.job = None;
            match outcome {
                Ok(outcome) => self.finish(outcome, editor),
                Err(crash) => self.ask(Question::error("Something went wrong", crash)),
            }
        }
        self.collect_export(editor);
        while self.job.is_none() && self.questions.is_empty() && self.wants_path.is_none() {
            let is_waiting =
                |request: &mut Request| self.export.is_some() && matches!(request, Request::Quit | Request::Export(_));
            if let Some(index) = self.requests.iter_mut().position(|request| !is_waiting(request)) {
                editor.settle();
                self.requests.remove(index).into_iter().for_each(|request| self.begin(request, editor));
            } else if let Some(Ok(sighting)) = self.watcher.as_mut().and_then(Task::poll) {
                self.notice(sighting, editor);
            } else {
                break;
            }
        }
        self.keep_recoverable(editor);
    }

    /// Waits until the recovery file is current. For when the program is about to end.
    pub fn close(&mut self, editor: &mut Editor) {
        editor.settle();
        self.keep_recoverable(editor);
        self.recovery.finish();
    }

    /// `may_replace` is set if the dialog has already asked about replacing that file.
    pub fn chose(&mut self, request: PathRequest, path: PathBuf, may_replace: bool, editor: &mut Editor) {
        match request.purpose {
            Purpose::Open => self.request(Request::Open(Some(path))),
            Purpose::Import => self.read(path, true, editor),
            Purpose::Save(sequel) if path.extension().is_none() => {
                self.save(path.with_extension("ron"), disk::Consent::None, sequel, editor)
            }
            Purpose::Save(sequel) => {
                self.save(path, if may_replace { disk::Consent::Replace } else { disk::Consent::None }, sequel, editor)
            }
            Purpose::Export(export) => self.start_export(export, path, false, editor),
        }
    }

    /// Takes the choice at `index` of the current question.
    pub fn answer(&mut self, index: usize, editor: &mut Editor) {
        let Some((choice, sequel)) = self.questions.pop_front().and_then(|question| question.take(index)) else {
            return;
        };
        match (choice, sequel) {
            (Choice::Save, sequel) => self.save_in_place(sequel, editor),
            (Choice::SaveAs, sequel) => self.ask_where_to_save(sequel, editor),
            (Choice::Overwrite(path), sequel) => self.save(path, disk::Consent::Anything, sequel, editor),
            (Choice::ReplaceExport(export, path), _) => self.start_export(export, path, true, editor),
            (Choice::Go, Some(sequel)) => self.carry_out(sequel, editor),
            (Choice::GoSafely, Some(sequel)) => self.proceed(sequel, editor),
            (Choice::Discard, Some(Sequel::Recover(orphan))) => self.recovery.discard(*orphan),
            _ => {}
        }
    }

    fn ask(&mut self, question: Question) {
        self.questions.push_back(question);
    }

    fn begin(&mut self, request: Request, editor: &mut Editor) {
        let untitled = |pack| Sequel::Adopt(Box::new(Loaded { pack, origin: None, warnings: Vec::new() }));
        match request {
            Request::New => self.proceed(untitled(Pack::default()), editor),
            Request::Example(index) => self.proceed(untitled(examples::pack(index)), editor),
            Request::Open(Some(path)) => self.read(path, false, editor),
            Request::Open(None) => self.ask_for_path("Open", Purpose::Open, None, editor),
            Request::Import => self.ask_for_path("Import levels", Purpose::Import, None, editor),
            Request::Save => self.save_in_place(None, editor),
            Request::SaveAs => self.ask_where_to_save(None, editor),
            Request::Export(export) => match export.suffix() {
                Some(suffix) => self.ask_for_path("Export", Purpose::Export(export), Some(suffix), editor),
                None => self.start_export(export, PathBuf::new(), false, editor),
            },
            Request::Recover => self.scan(editor, true),
            Request::Quit => self.proceed(Sequel::Quit, editor),
        }
    }

    fn ask_for_path(&mut self, title: &'static str, purpose: Purpose, suffix: Option<&str>, editor: &Editor) {
        let near = self.origin.as_ref().map(|origin| &origin.path).or(self.recent.first());
        let folder = near
            .and_then(|path| path.parent())
            .map_or_else(|| std::env::current_dir().unwrap_or_default(), Path::to_owned);
        let stem = self
            .origin
            .as_ref()
            .and_then(|origin| origin.path.file_stem())
            .map(|stem| stem.to_string_lossy().into_owned());
        let stem = stem.unwrap_or_else(|| disk::file_stem_for(editor.document.pack().title()));
        let named =
            |middle: &str| folder.join(suffix.map_or(String::new(), |suffix| format!("{stem}{middle}{suffix}")));
        let is_taken = matches!(purpose, Purpose::Export(_)) && near == Some(&named(""));
        let suggestion = named(if is_taken { "-export" } else { "" });
        self.wants_path = Some(PathRequest { title, suggestion, writes: suffix.is_some(), purpose });
    }

    fn ask_where_to_save(&mut self, sequel: Option<Sequel>, editor: &Editor) {
        self.ask_for_path("Save as", Purpose::Save(sequel), Some(".ron"), editor);
    }

    fn read(&mut self, path: PathBuf, imports: bool, editor: &Editor) {
        self.job = Some(editor.runner().run(move |_| Outcome::Read { loaded: disk::load(&path), imports }));
    }

    fn scan(&mut self, editor: &Editor, was_asked: bool) {
        let folder = self.recovery.folder().to_owned();
        self.job =
            Some(editor.runner().run(move |_| Outcome::Scanned { found: recovery::orphans(&folder), was_asked }));
    }

    fn save_in_place(&mut self, sequel: Option<Sequel>, editor: &mut Editor) {
        match self.origin.as_ref().filter(|origin| origin.is_pack) {
            Some(origin) => self.save(origin.path.clone(), disk::Consent::None, sequel, editor),
            None => self.ask_where_to_save(sequel, editor),
        }
    }

    fn save(&mut self, path: PathBuf, consent: disk::Consent, sequel: Option<Sequel>, editor: &mut Editor) {
        editor.settle();
        // Further typing must be a step of its own, or undoing it would pass the saved state by.
        editor.stop_describing();
        let (pack, state, origin) = (editor.document.pack().clone(), editor.document.state(), self.origin.clone());
        self.job = Some(editor.runner().run(move |_| Outcome::Saved {
            result: disk::save(&pack, &path, origin.as_ref(), consent),
            path,
            state,
            sequel,
        }));
    }

    fn finish(&mut self, outcome: Outcome, editor: &mut Editor) {
        match outcome {
            Outcome::Read { loaded: Err(error), .. } => self.ask(Question::error("Can't open the file", error)),
            Outcome::Read { loaded: Ok(loaded), imports: false } => {
                self.proceed(Sequel::Adopt(Box::new(loaded)), editor)
            }
            Outcome::Read { loaded: Ok(loaded), imports: true } => {
                editor.add_levels("Import levels", loaded.pack.levels);
                self.questions.extend(Question::warnings("Imported, with a warning", &loaded.warnings));
            }
            Outcome::Saved { result: Ok(origin), state, sequel, .. } => {
                editor.tell(format!("Saved {}", origin.path.display()));
                self.saved = state;
                self.set_origin(Some(origin), editor);
                sequel.into_iter().for_each(|sequel| self.proceed(sequel, editor));
            }
            Outcome::Saved { result: Err(error), path, sequel, .. } => {
                self.ask(Question::unsaved_because(error, path, sequel))
            }
            Outcome::Scanned { found, was_asked } => {
                if was_asked && found.is_empty() {
                    editor.tell("There is no unsaved work to recover");
                }
                let question = |found: Result<_, _>| {
                    found.map_or_else(|error| Question::error("Can't recover", error), Question::recover)
                };
                self.questions.extend(found.into_iter().map(question));
            }
        }
    }

    /// Carries out `sequel` if nothing would be lost, and asks otherwise.
    fn proceed(&mut self, sequel: Sequel, editor: &mut Editor) {
        editor.settle();
        match self.is_unsaved(editor) {
            true => self.questions.push_front(Question::save_first(&self.name(editor), sequel)),
            false => self.carry_out(sequel, editor),
        }
    }

    fn carry_out(&mut self, sequel: Sequel, editor: &mut Editor) {
        match sequel {
            Sequel::Adopt(loaded) => {
                let is_reload =
                    loaded.origin.as_ref().zip(self.origin.as_ref()).is_some_and(|(new, old)| new.path == old.path);
                editor.replace_pack(loaded.pack, if is_reload { editor.document.current() } else { 0 });
                (self.saved, self.reported) = (editor.document.state(), None);
                self.set_origin(loaded.origin, editor);
                self.questions.extend(Question::warnings("Opened, with a warning", &loaded.warnings));
            }
            Sequel::Recover(orphan) => {
                let Snapshot { pack, origin, level } = orphan.snapshot.clone();
                editor.replace_pack(pack, level);
                (self.saved, self.reported) = (None, None);
                self.set_origin(origin, editor);
                self.keep_recoverable(editor);
                self.recovery.discard(*orphan);
                // Any other unsaved work stays on the disk, for the next start or the File menu.
                self.questions.retain(|question| !question.offers_recovery());
                self.requests.retain(|request| !matches!(request, Request::Open(_)));
            }
            Sequel::Quit => (self.saved, self.may_quit) = (editor.document.state(), true),
        }
    }

    fn set_origin(&mut self, origin: Option<Origin>, editor: &Editor) {
        const MOST_RECENT: usize = 10;
        if let Some(Origin { path, .. }) = &origin {
            self.recent.retain(|recent| recent != path);
            self.recent.insert(0, path.clone());
            self.recent.truncate(MOST_RECENT);
        }
        let watch = |origin: Origin| editor.runner().stream(move |control, send| disk::watch(origin, control, send));
        (self.watcher, self.origin) = (origin.clone().map(watch), origin);
    }

    fn notice(&mut self, sighting: Sighting, editor: &mut Editor) {
        let name = self.name(editor);
        match sighting {
            Sighting::Changed(loaded) if self.is_unsaved(editor) || editor.focus.entry.is_some() => {
                self.saved = None;
                self.ask(Question::changed_on_disk(&name, Sequel::Adopt(loaded)));
            }
            Sighting::Changed(loaded) => {
                self.carry_out(Sequel::Adopt(loaded), editor);
                editor.tell(format!("Reloaded {name}, which changed on the disk"));
            }
            // In both cases, the pack in hand is now the only good copy.
            Sighting::Unreadable(error) => {
                self.saved = None;
                editor.warn(format!("Not reloaded: {error}"));
            }
            Sighting::Gone => {
                self.saved = None;
                editor.warn(format!("{name} is no longer on the disk. Save writes it again."));
            }
        }
    }

    /// Hands any change to the thread that writes the recovery file.
    pub fn keep_recoverable(&mut self, editor: &mut Editor) {
        let now = (editor.document.changes(), self.is_unsaved(editor));
        if self.reported.replace(now) != Some(now) {
            let document = &editor.document;
            let snapshot =
                || Snapshot { pack: document.pack().clone(), origin: self.origin.clone(), level: document.current() };
            self.recovery.store(now.1.then(snapshot));
        }
        if let Some(error) = self.recovery.failure() {
            editor.warn(format!("Unsaved edits wouldn't survive a crash: {error}"));
        }
    }
}
