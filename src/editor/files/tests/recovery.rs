//! Unsaved work after a crash, and what opens at the start.

use super::*;

#[test]
fn untitled_work_is_offered_until_it_is_recovered_or_discarded() {
    let folder = folder();
    let mut first = Session::start(&folder);
    first.edit();
    first.end();

    let mut second = Session::start(&folder);
    assert!(second.answer("Recover unsaved work?", "Later").contains("an untitled pack"));
    second.request(FileCommand::Recover);
    second.answer("Recover unsaved work?", "Recover");
    assert_eq!(second.holds(), (EDITED.into(), true));
    second.end();
    assert_eq!(recovery_files(&folder), 1);

    let mut third = Session::start(&folder);
    third.answer("Recover unsaved work?", "Discard");
    third.end();
    assert_eq!(fs::read_dir(folder.path().join("recovery")).unwrap().count(), 0);
}

#[test]
fn recovered_work_saves_to_its_own_file_and_then_leaves_nothing() {
    let folder = folder();
    let (mut first, path) = Session::opening(&folder, "a.ron", PACK);
    first.edit();
    first.end();
    let mut second = Session::start(&folder);
    assert!(second.answer("Recover unsaved work?", "Recover").contains("a.ron"));
    second.request(FileCommand::Save);
    second.end();
    assert!(read(&path).contains(".###") && recovery_files(&folder) == 0);
}

#[test]
fn two_editors_keep_their_recovery_files_apart() {
    let folder = folder();
    let mut first = Session::start(&folder);
    first.edit();
    first.until(|_| recovery_files(&folder) == 1);
    let mut second = Session::start(&folder);
    assert!(second.files.question().is_none());
    second.edit();
    second.until(|_| recovery_files(&folder) == 2);
    second.request(FileCommand::Quit);
    second.answer("Save your changes?", "Don't save");
    second.end();
    assert_eq!(recovery_files(&folder), 1);
}

#[test]
fn a_recovery_file_of_version_1_is_read_and_a_damaged_one_is_kept() {
    let folder = folder();
    let file = folder.path().join("recovery/unsaved-1.ron");
    fs::create_dir(folder.path().join("recovery")).unwrap();
    fs::write(&file, "Pack(vers").unwrap();
    assert!(
        Session::start(&folder).answer("Can't recover", "Later").contains("unsaved-1.ron")
            && file.exists()
    );
    let mut session = Session::start(&folder);
    session.answer("Can't recover", "Set aside");
    session.end();
    assert_eq!(read(&file.with_extension("damaged")), "Pack(vers");
    assert!(Session::start(&folder).files.question().is_none());

    fs::write(&file, include_str!("../../../../tests/fixtures/recovery-1.ron")).unwrap();
    let mut session = Session::start(&folder);
    session.answer("Recover unsaved work?", "Recover");
    assert_eq!(
        (session.holds().0, session.files.name(&session.editor)),
        ("XEEO".into(), "draft.ron".into())
    );
}

#[test]
fn a_recovery_write_that_fails_is_reported_until_a_later_try_succeeds() {
    let folder = folder();
    fs::write(folder.path().join("recovery"), "").unwrap();
    let mut session = Session::start(&folder);
    session.edit();
    session.until(|session| session.files.recovery_failure().is_some());
    assert!(session.files.recovery_failure().is_some());
    fs::remove_file(folder.path().join("recovery")).unwrap();
    session.until(|session| session.files.recovery_failure().is_none());
    assert_eq!(recovery_files(&folder), 1);
}

#[test]
fn a_file_named_at_the_start_opens_after_recovery_unless_it_is_the_one_recovered() {
    let folder = folder();
    let (mut crashed, first) = Session::opening(&folder, "a.ron", PACK);
    crashed.edit();
    crashed.end();
    let starting_with = |path: &Path| {
        let mut session = Session::start(&folder);
        session.request(FileCommand::Open(Some(path.into())));
        session.answer("Recover unsaved work?", "Recover");
        session
    };
    let session = starting_with(&first);
    assert!(session.files.question().is_none() && session.holds() == (EDITED.into(), true));
    session.end();

    let second = folder.path().join("b.ron");
    fs::write(&second, PACK).unwrap();
    let mut session = starting_with(&second);
    session.answer("Save your changes?", "Save");
    assert_eq!(session.files.name(&session.editor), "b.ron");
    assert!(read(&first).contains(".###"));
}

#[test]
fn the_last_pack_is_resumed_at_its_level_unless_it_is_gone_or_there_are_edits() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("last.ron");
    let resumed = |has_edits| {
        let mut session = Session::start(&folder);
        if has_edits {
            session.edit();
        }
        session.request(FileCommand::Resume(path.clone(), 1));
        assert!(session.files.question().is_none());
        session.holds()
    };
    assert_eq!(resumed(false), ("X..O".into(), false));
    fs::write(&path, PACK.replace("])])", "]), Bloxorz(rows: [\"XEEO\"])])")).unwrap();
    assert_eq!(
        [resumed(false), resumed(true)],
        [("XEEO".into(), false), ("X..O .###".into(), true)]
    );
}
