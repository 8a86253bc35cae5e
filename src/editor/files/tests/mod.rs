//! Opening and saving, and the `Session` that the tests of files share.

mod exporting;
mod recovery;

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::editor::Command;
use crate::editor::tests::{editor_on, rows, stroke, until, wait_until};
use crate::export::Export;
use crate::testing::board;

const PACK: &str = "(version: 1, levels: [Bloxorz(rows: [\"X..O\"])])";

struct Session {
    editor: Editor,
    files: Files,
}

impl Session {
    fn start(folder: &TempDir) -> Self {
        let editor = editor_on(board("X..O"));
        let mut session =
            Self { files: Files::new(&editor, folder.path().join("recovery"), Vec::new()), editor };
        session.rest();
        session
    }

    fn opening(folder: &TempDir, name: &str, text: &str) -> (Self, PathBuf) {
        let (mut session, path) = (Self::start(folder), folder.path().join(name));
        fs::write(&path, text).unwrap();
        session.request(FileCommand::Open(Some(path.clone())));
        (session, path)
    }

    fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        wait_until(|| {
            self.files.refresh(&mut self.editor);
            is_done(self)
        });
    }

    fn rest(&mut self) {
        self.until(|session| !session.files.is_busy() || session.files.question().is_some());
    }

    fn request(&mut self, request: FileCommand) {
        self.files.request(request);
        self.rest();
    }

    fn choose(&mut self, path: &Path) {
        assert!(self.files.path_request().is_some());
        self.files.chose(Some(path.into()), false, &mut self.editor);
        self.rest();
    }

    fn answer(&mut self, title: &str, label: &str) -> String {
        self.until(|session| session.files.question().is_some());
        let question = self.files.question().unwrap();
        assert_eq!(question.title, title);
        let (text, index) = (
            question.text.clone(),
            question.labels().iter().position(|&known| known == label).unwrap(),
        );
        self.files.answer(index, &mut self.editor);
        self.rest();
        text
    }

    fn edit(&mut self) {
        stroke(&mut self.editor, &[(1, 0)]);
    }

    /// The rows of the open level, and whether they are unsaved.
    fn holds(&self) -> (String, bool) {
        (rows(&self.editor), self.files.is_unsaved(&self.editor))
    }

    fn end(mut self) {
        self.files.close(&mut self.editor);
    }
}

const EDITED: &str = "X..O .###";

fn folder() -> TempDir {
    tempfile::tempdir().unwrap()
}

fn export(export: Export, levels: LevelChoice, destination: Destination) -> FileCommand {
    FileCommand::Export(ExportOrder { export, levels, destination })
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

fn recovery_files(folder: &TempDir) -> usize {
    let entries = fs::read_dir(folder.path().join("recovery")).into_iter().flatten().flatten();
    entries.filter(|entry| entry.path().extension().unwrap() == "ron").count()
}

#[test]
fn work_is_dropped_only_after_a_question() {
    let folder = folder();
    let mut session = Session::start(&folder);
    session.edit();
    session.request(FileCommand::New);
    session.answer("Save your changes?", "Cancel");
    assert_eq!(session.holds(), (EDITED.into(), true));

    session.request(FileCommand::Quit);
    session.answer("Save your changes?", "Save");
    assert!(!session.files.may_quit);
    session.choose(&folder.path().join("pack"));
    assert!(session.files.may_quit && read(&folder.path().join("pack.ron")).contains(".###"));
    assert_eq!(session.files.recent, [folder.path().join("pack.ron")]);
}

#[test]
fn undoing_back_to_the_saved_state_needs_no_save() {
    let folder = folder();
    let (mut session, _) = Session::opening(&folder, "a.ron", PACK);
    session.edit();
    session.request(FileCommand::Save);
    session.editor.run(Command::Undo);
    assert!(session.holds().1);
    session.editor.run(Command::Redo);
    assert!(!session.holds().1);
}

#[test]
fn a_failed_open_or_save_changes_nothing() {
    let folder = folder();
    let (mut session, _) = Session::opening(&folder, "bad.in", "2 4\nX..O\n...");
    assert!(
        session.answer("Can't open the file", "OK").contains("bad.in: line 3: expected a row of 4")
    );
    session.edit();
    session.request(FileCommand::Quit);
    session.answer("Save your changes?", "Save");
    session.choose(&folder.path().join("gone/a.ron"));
    assert!(session.answer("Can't save", "Cancel").contains("a.ron"));
    assert_eq!((session.holds(), session.files.may_quit), ((EDITED.into(), true), false));
}

#[test]
fn judge_input_is_never_saved_over() {
    let folder = folder();
    let (mut session, path) = Session::opening(&folder, "a.in", "1 4\nX..O\n");
    session.request(FileCommand::Save);
    assert_eq!(
        session.files.path_request.as_ref().unwrap().suggestion,
        folder.path().join("a.ron")
    );
    session.choose(&path);
    session.answer("Can't save there", "Cancel");
    session.request(export(Export::JudgeFiles, LevelChoice::Current, Destination::Path));
    assert_eq!(
        session.files.path_request.as_ref().unwrap().suggestion,
        folder.path().join("a-export.in")
    );
    session.choose(&path);
    assert!(session.answer("Can't export", "OK").contains("the file that is open"));
    assert_eq!(read(&path), "1 4\nX..O\n");
}

#[test]
fn comments_and_other_files_are_lost_only_with_consent() {
    let folder = folder();
    let (mut session, path) = Session::opening(&folder, "a.ron", &format!("// mine\n{PACK}"));
    session.request(FileCommand::Save);
    session.answer("Drop the comments?", "Save as…");
    fs::write(folder.path().join("b.ron"), "other").unwrap();
    session.choose(&folder.path().join("b.ron"));
    assert_eq!(read(&folder.path().join("b.ron")), "other");
    session.answer("Replace the file?", "Replace");
    assert!(
        read(&path).starts_with("// mine")
            && read(&folder.path().join("b.ron")).starts_with("Pack(")
    );
}

#[test]
fn a_change_on_disk_is_reloaded_or_asked_about() {
    let folder = folder();
    let (mut session, path) = Session::opening(&folder, "a.ron", PACK);
    fs::write(&path, PACK.replace("X..O", "X...O")).unwrap();
    session.until(|session| session.holds() == ("X...O".into(), false));

    session.edit();
    fs::write(&path, PACK).unwrap();
    session.answer("The file changed on the disk", "Keep my edits");
    session.request(FileCommand::Save);
    assert_eq!(read(&path), PACK);
    session.answer("The file changed on the disk", "Overwrite");
    assert_eq!(session.holds(), ("X...O .####".into(), false));

    fs::write(&path, "Pack(").unwrap();
    session.until(|session| session.holds().1);
    session.request(FileCommand::Save);
    session.answer("The file changed on the disk", "Overwrite");
    fs::remove_file(&path).unwrap();
    session.until(|session| session.holds().1);
}

#[test]
fn a_reload_is_a_step_that_can_be_undone_and_saved_again() {
    let folder = folder();
    let (mut session, path) = Session::opening(&folder, "a.ron", PACK);
    let (mut other_window, _) = Session::opening(&folder, "a.ron", PACK);
    session.edit();
    session.request(FileCommand::Save);
    other_window.until(|session| session.holds() == (EDITED.into(), false));
    other_window.editor.run(Command::Undo);
    assert_eq!(other_window.holds(), ("X..O".into(), true));

    fs::write(&path, PACK).unwrap();
    session.until(|session| session.holds() == ("X..O".into(), false));
    session.editor.run(Command::Undo);
    session.request(FileCommand::Save);
    assert!(read(&path).contains(".###") && session.editor.can(&Command::Undo));
}

#[test]
fn a_file_that_is_damaged_and_restored_has_no_unsaved_edits() {
    let folder = folder();
    let (mut session, path) = Session::opening(&folder, "a.ron", PACK);
    for (restored, rows) in [(PACK.into(), "X..O"), (PACK.replace("X..O", "X...O"), "X...O")] {
        fs::write(&path, format!("{PACK}\n=======\n")).unwrap();
        session.until(|session| session.holds().1);
        fs::write(&path, restored).unwrap();
        session.until(|session| session.holds() == (rows.into(), false));
        assert!(session.files.question().is_none());
    }
}

#[test]
fn a_pack_is_saved_as_it_was_written_whatever_its_name() {
    const JSON: &str = r#"{"version": 1, "levels": [{"puzzle": "bloxorz", "rows": ["X..O"]}]}"#;
    let folder = folder();
    for (name, text, opening) in [("levels.dat", JSON, "{"), ("odd.json", PACK, "Pack(")] {
        let (mut session, path) = Session::opening(&folder, name, text);
        session.edit();
        session.request(FileCommand::Save);
        assert!(read(&path).starts_with(opening) && read(&path).contains(".###"), "{name}");
    }
}

#[test]
fn a_saved_level_is_never_said_to_have_no_solution_for_want_of_a_search() {
    let folder = folder();
    let (mut session, path) = (Session::start(&folder), folder.path().join("a.json"));
    session.editor.run(Command::SetBudget(crate::solve::Budget::States(1)));
    session.request(FileCommand::Save);
    session.choose(&path);
    assert!(
        session.answer("Saved, with a warning", "OK").contains("Level 1")
            && !read(&path).contains("null")
    );
    session.editor.run(Command::SetBudget(crate::solve::Budget::default()));
    session.request(FileCommand::Save);
    assert!(read(&path).contains("\"moves\": 2"));
}

#[test]
fn a_save_just_after_a_pin_holds_what_the_pin_records() {
    let folder = folder();
    let (mut session, path) = Session::opening(&folder, "a.ron", PACK);
    until(&mut session.editor, |editor| editor.can(&Command::Pin));
    session.editor.run(Command::Pin);
    session.files.request(FileCommand::Save);
    session.files.refresh(&mut session.editor);
    until(&mut session.editor, |editor| !editor.is_busy());
    session.rest();
    assert!(read(&path).contains("unique: true") && !session.holds().1);
}

#[test]
fn importing_can_be_undone() {
    let folder = folder();
    let mut session = Session::start(&folder);
    fs::write(folder.path().join("a.in"), "1 2\nXO\n1 3\nX.O\n").unwrap();
    session.request(FileCommand::Import);
    session.choose(&folder.path().join("a.in"));
    assert_eq!(session.editor.document.pack().levels.len(), 3);
    session.editor.run(Command::Undo);
    assert_eq!(session.editor.document.pack().levels.len(), 1);
}

#[cfg(unix)]
fn pipe_in(folder: &TempDir) -> PathBuf {
    let pipe = folder.path().join("pipe.ron");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    pipe
}

#[cfg(unix)]
#[test]
fn a_read_that_never_returns_holds_up_neither_save_nor_quit() {
    let folder = folder();
    let (mut session, path) = Session::opening(&folder, "a.ron", PACK);
    session.files.request(FileCommand::Open(Some(pipe_in(&folder))));
    session.edit();
    session.files.request(FileCommand::Save);
    session.files.request(FileCommand::Quit);
    session.until(|session| session.files.may_quit());
    assert!(read(&path).contains(".###"));
}

#[cfg(unix)]
#[test]
fn a_save_that_never_returns_can_be_made_elsewhere() {
    let folder = folder();
    let mut session = Session::start(&folder);
    session.edit();
    session.request(FileCommand::Save);
    session.files.chose(Some(pipe_in(&folder)), true, &mut session.editor);
    session.files.request(FileCommand::Quit);
    session.until(|session| session.files.question().is_some());
    session.files.answer(0, &mut session.editor);
    session.until(|session| session.files.path_request().is_some());
    session.choose(&folder.path().join("a.ron"));
    assert!(session.files.may_quit() && read(&folder.path().join("a.ron")).contains(".###"));
}

#[test]
fn results_are_saved_with_the_pack() {
    let folder = folder();
    let (mut session, path) = Session::opening(&folder, "pack.ron", PACK);
    let results = crate::playtest::tests::results("a1", session.editor.board(), "7RR");
    session.editor.run(Command::Paste(results));
    until(&mut session.editor, |editor| editor.study(0).is_some());
    assert!(session.holds().1);
    session.request(FileCommand::Save);
    session.request(FileCommand::New);
    assert!(!session.editor.has_results());
    session.request(FileCommand::Open(Some(path)));
    until(&mut session.editor, |editor| editor.study(0).is_some());
}
