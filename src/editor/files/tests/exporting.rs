//! Exports, and the names that are suggested for them.

use super::*;

#[test]
fn export_writes_the_answer_beside_the_input_and_asks_before_replacing() {
    let folder = folder();
    let (mut session, path) = (Session::start(&folder), folder.path().join("a.in"));
    fs::write(path.with_extension("out"), "old").unwrap();
    session.request(export(Export::JudgeFiles, LevelChoice::SamePuzzle, Destination::Path));
    session.choose(&path);
    assert!(!path.exists());
    session.answer("Replace what is there?", "Replace");
    assert_eq!(
        [read(&path), read(&path.with_extension("out"))],
        ["3 6\n######\n#X..O#\n######\n0 0\n", "2\n"]
    );
    session.request(export(Export::JudgeInput, LevelChoice::Current, Destination::Clipboard));
    assert_eq!(session.editor.outbox.copied_text, Some(read(&path)));
}

#[test]
fn a_title_makes_a_harmless_file_name() {
    assert_eq!(
        ["../My: Pack?", "//", "关卡"].map(disk::file_stem_for),
        ["my-pack", "levels", "关卡"]
    );
}

#[test]
fn a_suggested_name_is_no_device_on_windows() {
    let stems = ["Con", "nul!", "COM1", "Come", "com 1", "?"].map(disk::file_stem_for);
    assert_eq!(stems, ["con-levels", "nul-levels", "com1-levels", "come", "com-1", "levels"]);
}

#[test]
fn an_export_asks_only_about_files_that_the_systems_dialog_has_not() {
    let folder = tempfile::tempdir().unwrap();
    let (mut session, path) = (Session::start(&folder), folder.path().join("cases.in"));
    fs::write(&path, "old").unwrap();
    for asks in [false, true] {
        let order = ExportOrder {
            export: Export::JudgeFiles,
            levels: LevelChoice::All,
            destination: Destination::Path,
        };
        session.request(FileCommand::Export(order));
        session.files.chose(Some(path.clone()), true, &mut session.editor);
        session.rest();
        assert_eq!(session.files.question().is_some(), asks);
    }
    assert!(fs::read_to_string(path).unwrap().contains("X..O"));
}
