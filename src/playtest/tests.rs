use super::*;
use crate::format::PackSyntax;
use crate::grid::Cell;
use crate::pack::{Level, Pack};
use crate::puzzle::Board;
use crate::testing::board;

fn text(tester: &str, entries: &str) -> String {
    let body = format!("Bloxsmith results 2; {tester};\n{entries};");
    format!("{body}\ncheck {}.\n", mail::checksum(&body.replace([' ', '\n'], "")))
}

/// What the page would give for `attempts` at `board`, as its second level.
pub fn results(tester: &str, board: &Board, attempts: &str) -> String {
    text(
        tester,
        &format!(
            "2={}:{}, {attempts}",
            fingerprint(board),
            stub::write("Played", &Level::new(board.clone()))
        ),
    )
}

fn with_results(mut pack: Pack, mail: &str) -> Pack {
    let mail = Mail::read(mail);
    assert_eq!(mail.faults, [""; 0]);
    Intake::new(mail, &pack).apply(&mut pack);
    pack
}

fn summaries(pack: &Pack) -> Vec<String> {
    let findings = PackStudy::new(pack);
    let summary = |level: &Level| Some(findings.of(level.id)?.summary(&pack.playtests).join("; "));
    pack.levels.iter().map(|level| summary(level).unwrap_or_default()).collect()
}

#[test]
fn attempts_are_summed_up_however_mail_has_treated_them() {
    let (played, changed) = (board("X..O ...."), board("X..O ...#"));
    let [first, second] = [("a1", "4U, 3R, 5UZRR, 1RR"), ("b2", "9RD")]
        .map(|(who, keys)| results(who, &played, keys));
    let subjects = "Re: Bloxsmith results\nSubject: Bloxsmith results 1; a1;\nType: text; charset=x\nBloxsmith results 1; b…";
    let mail =
        format!("{subjects}\nHi!\n{}\nand\n{second} Bye.", first.replace("5UZ", "5U\r\n> Z"));
    let mut pack = with_results(Pack::of([changed, played].map(Level::new)), &mail);
    let wanted = "1 of 2 solved it; Tester 1 won on try 3, in 2 moves and 12 s; Tester 2 stopped on try 1, after 9 s; 2 falls";
    assert_eq!(summaries(&pack), ["", wanted]);
    let findings = PackStudy::new(&pack);
    let study = findings.of(pack.levels[1].id).unwrap();
    assert_eq!(study.falls[&[Cell::new(-2, 0), Cell::new(-1, 0)]], 2);
    assert_eq!((study.stops.len(), findings.note(&pack.playtests)), (2, None));
    pack.levels.pop();
    assert!(
        PackStudy::new(&pack)
            .note(&pack.playtests)
            .unwrap()
            .contains("level 2 match no board here")
    );
}

#[test]
fn results_find_the_level_that_their_board_became_and_no_other() {
    let (played, turned, stranger) = (board("##### #X..O"), board("X . . O"), board("X.E..EO"));
    let mail = results("a1", &played, "4RR");
    for (title, boards, found) in [
        ("Retitled", [board("X..O"), stranger.clone()], Some(0)),
        ("Played", [stranger.clone(), turned.clone()], Some(1)),
        ("Another", [stranger, turned], None),
    ] {
        let pack = with_results(Pack::new(title, boards.map(Level::new).into()), &mail);
        assert_eq!(
            summaries(&pack).iter().position(|summary| !summary.is_empty()),
            found,
            "{title}"
        );
        assert_eq!(found.map(|index| &*pack.levels[index].drafts[0].board), found.map(|_| &played));
        assert_eq!(pack.playtests.len(), 1);
    }
}

#[test]
fn two_texts_under_one_id_lose_no_attempt_and_repeat_none() {
    let played = board("X..O");
    let mail = ["1U, 2R", "1U, 5RR", "3D, 1U", "1U, 5RR"]
        .map(|attempts| results("a1", &played, attempts))
        .concat();
    let pack = with_results(Pack::of([Level::new(played)]), &mail);
    assert_eq!(crate::words::joined(&pack.playtests[0].entries[0].attempts, " "), "1U 5RR 3D");
}

#[test]
fn many_testers_have_a_true_median_and_a_range() {
    let played = board("X..O");
    let attempts = ["1RR", "2RR", "3RR", "1U, 3RLRR", "1U, 4RLRR", "1U, 1U, 7RLRR"];
    let mail: String = attempts
        .iter()
        .zip(0..)
        .map(|(keys, who)| results(&format!("t{who}"), &played, keys))
        .collect();
    let wanted = "6 of 6 solved it; median tries 1.5 (1 to 3); median moves 3 (2 to 4); median seconds 3.5 (1 to 9); 4 falls";
    assert_eq!(summaries(&with_results(Pack::of([Level::new(played)]), &mail)), [wanted]);
}

#[test]
fn a_damaged_text_is_named_and_the_others_are_read() {
    let good = results("a1", &board("X..O"), "4RR");
    let other = results("b2", &board("X..O"), "4RR");
    for (bad, words) in [
        (other.replace("4RR", "4RL"), "2nd set of results is damaged"),
        (other[..other.len() - 15].into(), "is cut off"),
        (other.replace("results 2", "results 3"), "newer Bloxsmith"),
        (results("b2", &board("X..O"), "4RQ"), "where a level should be"),
    ] {
        let mail = Mail::read(&format!("{good}{bad}{good}"));
        assert!(matches!(&mail.faults[..], [fault] if fault.contains(words)), "{:?}", mail.faults);
        assert_eq!(mail.testers.len(), 2);
    }
}

#[test]
fn mazes_whose_ends_share_their_digits_are_told_apart_in_results_of_either_release() {
    let pack = Pack::parse("1 1 12\n11\n\n1 11 2\n11\n").unwrap();
    let [first, second] = [0, 1].map(|index| fingerprint(&pack.levels[index].board));
    assert!(first != second && first[..8] == second[..8]);
    let mail = text("a1", &format!("2={}, 3R", &second[..8]))
        + &text("a1", &format!("2={second}, 3R, 4RR"));
    assert_eq!(
        summaries(&with_results(pack, &mail)),
        ["", "1 of 1 solved it; Tester 1 won on try 2, in 2 moves and 7 s; 0 dead ends"]
    );
}

#[test]
fn results_from_the_released_page_are_read() {
    let pack = Pack::parse(include_str!("../../tests/fixtures/version-1.ron")).unwrap();
    let pack = with_results(pack, include_str!("../../tests/fixtures/results-1.txt"));
    assert!(PackStudy::new(&pack).note(&pack.playtests).is_none());
    assert_eq!(
        summaries(&pack).iter().filter(|summary| summary.starts_with("1 of 1 solved it")).count(),
        2
    );
}

#[test]
fn results_are_saved_in_both_spellings_and_are_not_public() {
    let played = board("X..O");
    let mut pack = with_results(
        Pack::of([Level::new(played.clone())]),
        &results("a\"1", &played, "4UZRS, 0R"),
    );
    std::sync::Arc::make_mut(&mut pack.playtests)[0].name = "安 \"Ann\"".into();
    for syntax in [PackSyntax::Ron, PackSyntax::Json] {
        let saved = crate::export::pack_text(
            &pack,
            syntax,
            crate::format::json::Purpose::Save,
            &Default::default(),
        )
        .0;
        assert_eq!(Pack::parse(&saved).unwrap(), pack);
        assert!(
            Pack::parse(saved.replacen('3', "2", 1))
                .unwrap_err()
                .to_string()
                .contains("field playtests")
        );
    }
    assert_eq!(pack.public(), Pack::of([Level::new(played)]));
}

#[test]
fn a_mazes_dead_ends_are_counted_and_a_tester_is_named_by_the_file() {
    let maze = crate::testing::first_board("2 2 5\n4 3\n6 7");
    let mut mail = Mail::default();
    mail.add_file("class/ada.txt", results("a1", &maze, "5RDZRDR").as_bytes());
    let mut pack = Pack::of([Level::new(maze)]);
    Intake::new(mail, &pack).apply(&mut pack);
    assert_eq!(
        summaries(&pack),
        ["1 of 1 solved it; ada.txt won on try 1, in 4 moves and 5 s; 1 dead end"]
    );
}
