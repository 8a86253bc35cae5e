//! Taking up another pack: from a file, from a file that has changed, or from what a crash left.

use std::path::{Path, PathBuf};

use super::chore::Chore;
use super::disk::FileContents;
use super::disk::{self, FileChange, Loaded, SourceFile};
use super::recovery::{self};
use super::{Departure, FileCommand, Files, Question};
use crate::editor::{Editor, LevelCommand, Priority, Task};

/// What is done with a file that has been read.
#[derive(Clone, Copy, PartialEq)]
pub enum Intake {
    Open,
    /// At this level.
    Resume(usize),
    Import,
}

impl Files {
    /// Gives up any read that is still going on.
    pub(super) fn read(&mut self, paths: Vec<PathBuf>, intake: Intake, editor: &Editor) {
        self.last_read = paths.first().cloned().unwrap_or_default();
        self.start(Chore::Read, editor, move |_| {
            let outcome = disk::load(&paths);
            move |files, editor| files.take_in(outcome, intake, editor)
        });
    }

    /// For when what `path` holds is about to be out of date.
    pub(super) fn stop_reading(&mut self, path: &Path) {
        if disk::absolute(&self.last_read) == disk::absolute(path) {
            self.chores.remove(&Chore::Read);
        }
    }

    pub(super) fn scan(&mut self, editor: &Editor, was_asked: bool) {
        let folder = self.recovery.folder().to_owned();
        self.start(Chore::Scan, editor, move |_| {
            let finds = recovery::search(&folder);
            move |files, editor| {
                if finds.is_empty() && was_asked {
                    editor.outbox.tell("There is no unsaved work to recover");
                }
                files.questions.extend(finds.into_iter().map(Question::about));
            }
        });
    }

    /// Gives whether there was anything. Unsaved work is offered before the file named at the start is opened.
    pub(super) fn collect_read(&mut self, editor: &mut Editor) -> bool {
        !self.is_worth_waiting_for(Chore::Scan) && self.collect(Chore::Read, editor)
    }

    fn take_in(
        &mut self,
        outcome: Result<FileContents, String>,
        intake: Intake,
        editor: &mut Editor,
    ) {
        match (intake, outcome) {
            (Intake::Resume(_), _) if self.is_unsaved(editor) || self.source.is_some() => {}
            (Intake::Resume(level), Ok(FileContents::Pack(loaded))) => {
                self.depart(Departure::Adopt(loaded), editor);
                editor.run(LevelCommand::Open(level));
            }
            (Intake::Resume(_), Ok(_)) => {}
            (Intake::Resume(_), Err(error)) => {
                editor.outbox.caution(format!("The last pack wasn't opened: {error}"))
            }
            (_, Ok(FileContents::Results(mail))) => editor.take_in_results(mail),
            (_, Ok(FileContents::Foreign(mut grid))) => {
                grid.source.take_if(|_| intake == Intake::Import);
                self.foreign_grid = Some(*grid);
            }
            (Intake::Import, Ok(FileContents::Pack(loaded))) => {
                editor.add_pack("Import levels", loaded.pack);
                self.warn("Imported, with a warning", &loaded.warnings);
            }
            (Intake::Open, Ok(FileContents::Pack(loaded))) => {
                self.depart_safely(Departure::Adopt(loaded), editor)
            }
            (_, Err(error)) => self.ask(Question::error("Can't open the file", error)),
        }
    }

    /// Gives whether anything has happened to the open file.
    pub(super) fn collect_file_change(&mut self, editor: &mut Editor) -> bool {
        let Some(Ok(change)) = self.watcher.as_mut().and_then(Task::poll) else { return false };
        let name = self.name(editor);
        match change {
            FileChange::Changed(loaded) if self.is_as_it_was(&loaded) => self.is_file_lost = false,
            FileChange::Changed(loaded) if self.has_edits(editor) || editor.mode.is_typing() => {
                self.is_file_lost = true;
                self.ask(Question::changed_on_disk(&name, Departure::Adopt(loaded)));
            }
            FileChange::Changed(loaded) => self.depart(Departure::Adopt(loaded), editor),
            // In both cases, the pack in hand is now the only good copy.
            FileChange::Unreadable(error) => {
                self.is_file_lost = true;
                editor.outbox.warn(format!("Not reloaded: {error}"));
            }
            FileChange::Gone => {
                self.is_file_lost = true;
                editor
                    .outbox
                    .warn(format!("{name} is no longer on the disk. Save writes it again."));
            }
        }
        true
    }

    /// Whether the file holds again what was last opened or saved.
    fn is_as_it_was(&self, loaded: &Loaded) -> bool {
        matches!((&loaded.source, &self.source), (Some(new), Some(old)) if new.has_same_bytes(old))
    }

    /// Departs if nothing would be lost, and asks otherwise.
    pub(super) fn depart_safely(&mut self, departure: Departure, editor: &mut Editor) {
        editor.finish_input();
        if self.is_unsaved(editor) {
            self.questions.push_front(Question::save_first(&self.name(editor), departure));
        } else {
            self.depart(departure, editor);
        }
    }

    pub(super) fn depart(&mut self, departure: Departure, editor: &mut Editor) {
        self.reported = None;
        self.reported_pack = None;
        match departure {
            Departure::Adopt(loaded) => {
                let is_reload = matches!((&loaded.source, &self.source), (Some(new), Some(old)) if new.path == old.path);
                if is_reload {
                    let earlier = editor.document.changes();
                    editor.reload(loaded.pack);
                    if editor.document.changes() != earlier {
                        editor.outbox.tell(format!(
                            "Reloaded {}. Undo brings back what was here.",
                            self.name(editor)
                        ));
                    }
                } else {
                    editor.replace_pack(loaded.pack, 0);
                }
                self.saved = editor.document.state();
                self.set_source(loaded.source, editor);
                self.warn("Opened, with a warning", &loaded.warnings);
            }
            Departure::Recover(orphan) => {
                editor.replace_pack(orphan.pack.clone(), orphan.header.level);
                self.saved = None;
                if let Some(source) = &orphan.header.source {
                    // Opening the same file now would only offer to drop what has just been recovered.
                    self.stop_reading(&source.path);
                    self.commands.retain(|command| {
                        !matches!(command, FileCommand::Open(Some(path)) if disk::absolute(path) == source.path)
                    });
                }
                self.set_source(orphan.header.source.clone(), editor);
                self.keep_recoverable(editor);
                self.recovery.discard(*orphan);
                // Any other unsaved work stays on the disk, for the next start or the File menu.
                self.questions.retain(|question| !question.offers_recovery());
            }
            Departure::Quit => {
                self.saved = editor.document.state();
                self.is_file_lost = false;
                self.may_quit = true;
            }
        }
    }

    pub(super) fn set_source(&mut self, source: Option<SourceFile>, editor: &Editor) {
        const MOST_RECENT: usize = 10;
        self.is_file_lost = false;
        self.watcher = None;
        if let Some(source) = source.clone() {
            self.recent.retain(|recent| *recent != source.path);
            self.recent.insert(0, source.path.clone());
            self.recent.truncate(MOST_RECENT);
            self.watcher = Some(editor.jobs.stream(Priority::Blocking, move |control, send| {
                disk::watch(source, control, send)
            }));
        }
        self.source = source;
    }
}
