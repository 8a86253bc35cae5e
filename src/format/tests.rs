use rand::RngExt;
use rand::seq::IndexedRandom;

use super::clip::{Clip, Pasted};
use super::*;
use crate::grid::Grid;
use crate::pack::{About, Level, Pin};
use crate::puzzle::Solution;
use crate::testing::*;

const JUDGE: &str = "3 6\n######\n#XEEO#\n######\n3 5\n#####\n#XXO#\n#####\n0 0\n";
const RON: &str = "Pack(\n    version: 1,\n    levels: [\n        Bloxorz(\n            rows: [\n                \"X..O\",\n            ],\n        ),\n    ],\n)\n";

fn error(input: impl AsRef<[u8]>) -> String {
    Pack::parse(input).unwrap_err().to_string()
}

fn to_judge(pack: &Pack) -> Result<judge::JudgeInput, String> {
    judge::write(&pack.numbered().collect::<Vec<_>>()).map_err(|refusal| refusal.to_string())
}

#[test]
fn saving_then_opening_is_the_identity() {
    const WORDS: [&str; 6] =
        ["", "Écluse \"2\" \\ 迷宫", "a\u{a0}b\r\n\t\0", "// version: 9, /*", "```", "r#\"🙂"];
    for_seeds(200, |rng| {
        let about = |rng: &mut Random| {
            let [name, author, message, notes] =
                [(); 4].map(|()| WORDS.choose(rng).unwrap().to_string());
            About { name, author, message, notes }
        };
        let mut pack = Pack { about: about(rng), ..Pack::default() };
        for _ in 0..rng.random_range(0..4) {
            let pin = rng
                .random_bool(0.5)
                .then(|| Pin { moves: Solution::parse("RSDLU").unwrap(), is_unique: rng.random() });
            pack.levels.push(Level { about: about(rng), pin, ..Level::new(random_board(rng)) });
        }
        let reading = read(pack.to_ron().as_bytes()).unwrap();
        assert_eq!(
            (reading.pack, reading.format),
            (pack, Format::Pack { syntax: PackSyntax::Ron, has_comments: false })
        );
    });
}

#[test]
fn clean_files_survive_byte_for_byte() {
    assert_eq!(Pack::parse(RON).unwrap().to_ron(), RON);
    for text in [JUDGE, SAMPLE_MAZE] {
        let through_ron = Pack::parse(Pack::parse(text).unwrap().to_ron()).unwrap();
        assert_eq!(to_judge(&through_ron).unwrap().text, text);
    }
}

#[test]
fn every_format_reads_the_same_however_it_was_saved() {
    for clean in [JUDGE, SAMPLE_MAZE, RON, "#X..O#\n######\n", "-SooT\n-----\n"] {
        let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(unit).collect::<Vec<_>>()
        };
        let variants: [Vec<u8>; _] = [
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            format!("\u{feff}{clean}").into(),
            utf16(&format!("\u{feff}{clean}"), u16::to_le_bytes),
            utf16(&format!("\u{feff}{clean}"), u16::to_be_bytes),
            clean.replace(' ', "\u{a0}").into(),
            format!("\t {}", clean.replace('\n', " \n\n\t ")).into(),
            clean.trim_end().into(),
            format!("Sample Input\n\n{clean}").into(),
            format!("(a title in brackets)\n{clean}").into(),
            [b"\xd1\xf9\xc0\xfd\n", clean.as_bytes()].concat(),
            format!("```text\n{clean}```\n").into(),
            format!(
                "---\ntitle: Notes\n---\n### 输入\n#### A\n```\n{}```\n\nMy code:\nint d[2]={{1,0}};",
                clean.trim_end()
            )
            .into(),
        ];
        for variant in variants {
            assert_eq!(
                Pack::parse(&variant),
                Pack::parse(clean),
                "{:?}",
                String::from_utf8_lossy(&variant)
            );
        }
        assert!(Pack::parse(clean).is_ok());
    }
}

#[test]
fn judge_input_reads_the_same_however_it_was_typed() {
    for (clean, typed) in [
        (JUDGE, JUDGE.replace("0 0\n", "")),
        (JUDGE, format!("2\n{JUDGE}\nSample Output\n2\n1\n")),
        (JUDGE, format!("Input\n-----\n{}", JUDGE.to_lowercase())),
        ("1 4\nX..O", "1 4\nX . .  O".into()),
        (JUDGE, format!("POJ 3322\n{JUDGE}POJ 1234\n")),
        (JUDGE, format!("> Input\n>\n> ```\n> {}```\n", JUDGE.replace('\n', "\n> "))),
        (SAMPLE_MAZE, format!("> {}", SAMPLE_MAZE.replace('\n', "\n> "))),
        (JUDGE, JUDGE.replace('\n', " ")),
        (JUDGE, format!("2 {}", JUDGE.replace('\n', ""))),
        (JUDGE, JUDGE.replace("3 5", "The second case:\n3 5")),
        (SAMPLE_MAZE, SAMPLE_MAZE.replace('\n', " ")),
        (
            SAMPLE_MAZE,
            format!(
                "{SAMPLE_MAZE}Sample Output\n10\nMy code:\nint d[2]={{1,0}};\n{{0,1}},\nd.x=1;"
            ),
        ),
        (SAMPLE_MAZE, SAMPLE_MAZE.replace("3 2 13", "3.0,2.0,13.0")),
        ("2 4\n##..\nXE.O", "–—oo\nS.oT".into()),
        ("2 4\n####\nXE.O", "2\n4\n----\nS.oT".into()),
        ("2 4\n####\nXE.O", "2 4\n----\nS.oT".into()),
        ("1 5\nX...O", "X…O".into()),
        ("1 4\nX..O", "SooT".into()),
        (SAMPLE_MAZE, SAMPLE_MAZE.replace(' ', "\t")),
        (SAMPLE_MAZE, format!("N,S,T\n{}", SAMPLE_MAZE.replace(' ', ","))),
        (SAMPLE_MAZE, format!("2026-03-09,,\n{}", SAMPLE_MAZE.replace(' ', ","))),
        (SAMPLE_MAZE, format!("9/3/2026 10:15\n{SAMPLE_MAZE}")),
        (SAMPLE_MAZE, "2\t6\t4\t3\t\n\t8\t7\t5\t\n\t2\t11\t2\t13\n".into()),
        (SAMPLE_MAZE, "My maze,,,,\n2,6,4,3,\n,8,7,5,\n,2,11,2,13\n".into()),
        ("2 1 7\n2 3\n4 5", "1;2;3;\n;4;5;7".into()),
        (SAMPLE_MAZE, SAMPLE_MAZE.replace(' ', ";").replace('\n', ";;\n")),
        (SAMPLE_MAZE, "\"3\",\"2\",\"13\"\n6.0,4,3\n8,7,5\n２,11,2".into()),
    ] {
        let reading = read(typed.as_bytes()).unwrap();
        assert_eq!(
            (reading.pack, reading.warnings),
            (Pack::parse(clean).unwrap(), vec![]),
            "{typed}"
        );
    }
}

#[test]
fn thousands_are_never_taken_for_two_numbers() {
    for row in ["1,234\t2,500", "7;1,234", "7,\"1,234\"", "1,234 7"] {
        let error = clip::numbers(row).unwrap_err().to_string();
        assert_eq!(
            error,
            "line 1: expected numbers with no thousands separators, but found \"1,234\""
        );
    }
    for row in ["1,234,567", "1, 234,\t567,", "\"1\",\"234\",\"567\""] {
        assert_eq!(clip::numbers(row).unwrap().values(), [1, 234, 567]);
    }
}

#[test]
fn nothing_that_could_be_a_level_is_skipped_in_silence() {
    let warnings = |text: String| read(text.as_bytes()).unwrap().warnings.concat();
    assert!(
        warnings(format!("{JUDGE}1 4\nX..O\n"))
            .starts_with("line 10: \"1 4\" looks like part of a level")
    );
    assert!(
        warnings(format!("{SAMPLE_MAZE}Note\n1 2 3 4\n"))
            .starts_with("line 7: \"1 2 3 4\" looks like")
    );
    assert!(warnings(format!("#..X#\nNote\n{JUDGE}")).starts_with("line 1: \"#..X#\" looks like"));
    assert!(warnings("__o_\nSooT\n".into()).starts_with("line 1:"));
    assert!(warnings(format!("{SAMPLE_MAZE}10\n")).starts_with("line 6:"));
    assert!(warnings("X..O\n\nNote\n....\n".into()).starts_with("line 4:"));
    assert!(
        warnings(format!("```\n{RON}```\nAnd:\n```\n{RON}```"))
            .starts_with("line 15: a second pack")
    );
    assert!(error(format!("#..X#\n{JUDGE}")).starts_with("line 1:"));
    assert!(error("XAB..O\n......").starts_with("line 1:"));
    assert!(error(JUDGE.replace("3 5", "######\n3 5")).starts_with("line 5:"));
}

#[test]
fn errors_say_where_what_was_expected_and_what_was_found() {
    let number = "expected a whole number from 1 to 1,000,000,000, but found";
    let maze = |rows: &str| {
        format!("(version: 1, levels: [NumberMaze(start: 1, target: 1, rows: [\n{rows}])])")
    };
    for (input, message) in [
        ("".into(), "expected a RON pack or judge input, but found nothing".into()),
        ("2 4\nX..O\n...".into(), "line 3: expected a row of 4 tiles, but found 3: \"...\"".into()),
        (
            "2 4\nX..O".into(),
            "line 3: expected 2 rows in case 1, of which 1 came, but found the end of the input"
                .into(),
        ),
        (
            "3\n1 4\nX..O".into(),
            "line 1: expected \"3\" cases, as this line says, but found 1".into(),
        ),
        (
            "2001 4".into(),
            "line 1: expected a size from 1 to the limit of 2,000, but found \"2001\"".into(),
        ),
        ("1 1 1\n1.000".into(), format!("line 2: {number} \"1.000\"")),
        (
            "2 1 1\n1,,1\n1,1".into(),
            "line 2: expected a number in every cell, but found an empty one in \"1,,1\"".into(),
        ),
        (maze("[7.5]"), format!("line 2: {number} 7.5")),
        (maze("[1, 1]"), "line 2: expected a square maze, but found 1 row of 2 numbers".into()),
        (
            RON.replace("O\",", "O\",\n\"..\","),
            "line 7: expected a row of 4 tiles, but found 2".into(),
        ),
        (
            RON.replace("version: 1,", ""),
            "line 10: expected the field version, but found none".into(),
        ),
    ] {
        let (input, message): (String, String) = (input, message);
        assert_eq!(error(input), message);
    }
    assert!(error("1 4\nX..0").contains("the goal is the letter O"));
    assert!(error(RON.replace("rows", "nmae: \"\", rows")).contains("but found \"nmae\""));
    assert!(error(RON.replace("X..O", &".".repeat(2001))).contains("2,000 × 2,000"));
    assert!(
        error("X..O\n".repeat(2001)).starts_with("line 2001: expected a board within the limit")
    );
    assert!(error([RON.as_bytes(), b"// \xe9"].concat()).starts_with("line 11: expected UTF-8"));
}

#[test]
fn spaces_that_could_be_holes_are_refused() {
    for text in [
        "X.. ..O\n... ...",
        "X..O\n ....",
        " X..\n...O",
        "X . .   O",
        "1 7\nX.. ..O",
        "1 5\n X..O",
        "Soo oT",
    ] {
        assert!(error(text).contains("space"), "{text}: {}", error(text));
    }
    assert!(error("2 4 X.. .O...").starts_with("line 1:"));
}

#[test]
fn a_message_names_the_real_cause() {
    for (text, cause, not) in [
        ("[[0, 1, 1],\n [1, 1, 0]]", "symbols 0 1; for", "\"[\""),
        ("2 4\nX..-\n--.O", "--legend", "RON"),
        ("1 4\nXS-O", "need a RON file", "letter O"),
        ("2 4\nX00#\n#00G", "symbols X 0 # G;", "letter O"),
        ("1 3 6\n2 ######\n3 #X..O#\n4 ######", "numbering", "whole number"),
        ("1 X..O\n2 ....", "numbering", "N S T"),
        ("3,2,NaN\n6,4,3\n8,7,5\n2,11,2", "line 1: expected a whole number", "row"),
        ("2,,4\n1,2\n3,4", "an empty one", "tile"),
        ("2,1,\n1,2\n3,4", "an empty cell", "tile"),
        ("2 4\nX..O\n0 0", "a row is missing", "letter O"),
        ("3\n4\nSooT", "1 by 4", "cases"),
        ("0 1 1\n1 1 0", "--legend", "RON"),
    ] {
        let error = error(text);
        assert!(error.contains(cause) && !error.contains(not), "{text}: {error}");
    }
}

#[test]
fn any_valid_ron_is_read() {
    let plain = r#"Pack(version: 1, levels: [
        Bloxorz(rows: ["XS-YO"], switches: [(at: (0, 1), extend: [(0, 2)])], splits: [(at: (0, 3), to: ((0, 0), (0, 1)))]),
        NumberMaze(start: 16, target: 1000, rows: [[5]]),
    ])"#;
    let named =
        plain.replace("switches: [", "switches: [Switch").replace("splits: [", "splits: [Split");
    let numbers = plain.replace("16", "0x10").replace("1000", "1_000").replace("[5]", "[0b101]");
    for text in [
        named,
        numbers,
        plain.replace("Pack", "Pack /* mine */ "),
        plain.replace("Pack", "Pack // mine\n"),
    ] {
        assert_eq!(Pack::parse(&text), Ok(Pack::parse(plain).unwrap()), "{text}");
    }
}

#[test]
fn a_newer_version_is_refused_whatever_else_it_holds() {
    assert!(
        error("Pack(layers: {1: ?}, version: 4)").contains("version 4, from a newer Bloxsmith")
    );
}

#[test]
fn a_pack_is_written_in_the_lowest_version_that_holds_it() {
    let version = |rows: &str, fields: &str| {
        let text = format!("(version: 2, levels: [Bloxorz(rows: [{rows:?}], {fields})])");
        Pack::parse(text).unwrap().to_ron().contains("version: 2,")
    };
    assert!(version("XS.O", "rules: Game") && version("XS.O", "needs: [(0, 1)]"));
    assert!(
        !version("XS.O", "")
            && !version("XS.O", "rules: Strict")
            && !version("X..O", "rules: Game")
    );
    assert_eq!(
        error(RON.replace("rows", "rules: Game, rows")),
        "line 2: expected version 2, since the pack has the field rules, but found version 1"
    );
}

#[test]
fn comments_are_noticed() {
    for text in [
        format!("// mine\n{RON}"),
        RON.replace("rows", "/* a /* b */ */ rows"),
        format!("Title\n{RON}"),
    ] {
        assert_eq!(
            read(text.as_bytes()).unwrap().format,
            Format::Pack { syntax: PackSyntax::Ron, has_comments: true }
        );
    }
}

#[test]
fn damaged_input_is_an_error_or_a_pack_that_saves() {
    for_seeds(3000, |rng| {
        let mut bytes = [JUDGE, RON, SAMPLE_MAZE].choose(rng).unwrap().as_bytes().to_vec();
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..bytes.len());
            bytes[at] = *b"\"\\/*()[],\n 09r#X\xc2\xa0".choose(rng).unwrap();
        }
        bytes.truncate(rng.random_range(0..2 * bytes.len()));
        match Pack::parse(&bytes) {
            Ok(pack) => assert_eq!(Pack::parse(pack.to_ron()), Ok(pack)),
            Err(error) => assert!(!error.to_string().contains('\n')),
        }
    });
}

#[test]
fn export_adds_only_the_missing_border_and_warns_of_limits() {
    let export = |board| to_judge(&Pack::of([Level::new(board)])).unwrap();
    assert_eq!(export(board("##### #X..O")).text, "3 6\n######\n#X..O#\n######\n0 0\n");
    assert!(export(board(&format!("X{}O", ".".repeat(497)))).warnings[0].contains("500 × 500"));
    assert!(export(first_board("1 1 1\n999999")).warnings[0].contains("1,000,000"));
}

#[test]
fn export_refuses_what_a_judge_cannot_hold() {
    let refusal =
        |boards: Vec<_>| to_judge(&Pack::of(boards.into_iter().map(Level::new))).err().unwrap();
    assert!(
        refusal(vec![board("X..O"), board("XS.O")])
            .starts_with("Level 2 has the soft switch (S) at (0, 1)")
    );
    assert!(refusal(vec![board("X...")]).starts_with("Level 1 is invalid: it needs a goal"));
    assert!(
        refusal(vec![board("X..O"), first_board(SAMPLE_MAZE)]).contains("one puzzle at a time")
    );
}

#[test]
fn clips_come_back_from_their_text() {
    let tiles = |board: crate::puzzle::Board| Clip::Tiles(board.terrain().unwrap().clone());
    for clip in [
        tiles(board("#. E.")),
        tiles(wired("S-", "switches: [(at: (0, 0), toggle: [(0, 1)])]")),
        Clip::Numbers(Grid::from_values(2, vec![1, 20, 3, 4])),
        Clip::Numbers(Grid::from_values(1, vec![7])),
        Clip::Numbers(Grid::from_values(4, vec![1, 2, 3, 4])),
    ] {
        assert_eq!(clip::read(&clip.to_text()), Ok(Pasted::Clip(clip)));
    }
    assert!(matches!(clip::read(JUDGE), Ok(Pasted::Levels { pack, .. }) if pack.levels.len() == 2));
}

#[test]
fn errors_and_flaws_have_kinds() {
    use crate::{FlawKind, ReadErrorKind};
    let wide = format!("(version: 1, levels: [Bloxorz(rows: [\"{}\"])])", ".".repeat(2001));
    for (text, kind) in [
        ("2001 3\n", ReadErrorKind::TooLarge),
        (&wide, ReadErrorKind::TooLarge),
        (&".".repeat(2001), ReadErrorKind::TooLarge),
        ("X..O\0\0\0..", ReadErrorKind::NotText),
        ("X\0.\0.\0O\0", ReadErrorKind::NotText),
        ("(version: 99, levels: [])", ReadErrorKind::NewerVersion),
        ("2 4\nX..O\n", ReadErrorKind::Malformed),
    ] {
        assert_eq!(Pack::parse(text).unwrap_err().kind(), kind, "{text:.20}");
    }
    for (rows, kind) in [
        ("..O", FlawKind::NoStart),
        ("X..", FlawKind::NoGoal),
        ("X.XO", FlawKind::ExtraStart),
        ("XOO", FlawKind::ExtraGoal),
        ("XYO", FlawKind::SplitTargets),
    ] {
        assert_eq!(crate::testing::board(rows).flaw().unwrap().kind(), kind);
    }
}

#[test]
fn a_pack_comes_back_from_json_as_it_was() {
    crate::testing::for_seeds(200, |rng| {
        let mut level = crate::pack::Level::new(crate::testing::random_board(rng));
        level.about.notes = "\"a\"\n\\ \u{1}\u{2028}é".into();
        level.pin = Some(Pin { moves: Solution::parse("RSU").unwrap(), is_unique: rng.random() });
        level.set_needs(vec![crate::grid::Cell::new(0, 1)]);
        let pack = Pack::of([level]);
        let text = json::write(&pack, &[pack.levels[0].solve()], json::Purpose::Export);
        assert_eq!(Pack::parse(&text).unwrap().to_ron(), pack.to_ron(), "{text}");
    });
}

#[test]
fn a_json_pack_is_read_from_a_fence_with_a_schema_and_with_whole_fractions() {
    let level = r#"{"puzzle": "bloxorz", "rows": ["XS-O"], "switches": [{"at": [0, 1], "extend": [[0, 2]]}]}"#;
    let clean = format!("{{\"version\": 1, \"levels\": [{level}]}}");
    for (text, has_comments) in [
        (format!("My pack:\n\n```json\n{clean}\n```\nThat is all.\n"), true),
        (clean.replacen('{', r#"{"$schema": "pack.schema.json", "#, 1), true),
        (clean.replace('1', "1.0"), false),
    ] {
        let reading = read(text.as_bytes()).unwrap();
        assert_eq!(
            (reading.pack, reading.format.has_comments()),
            (Pack::parse(&clean).unwrap(), has_comments)
        );
    }
    assert!(
        error(format!("\n\n```\n{}\n```", clean.replace("[0, 1]", "[0, 1.5]")))
            .starts_with("line 4: expected a small whole")
    );
}

#[test]
fn bad_json_is_refused_with_its_line() {
    let level = |fields: &str| format!("{{\"version\": 1,\n\"levels\": [\n{{{fields}}}]}}");
    for (text, words) in [
        (
            level(r#""puzzle": "bloxorz", "rows": ["X..O"], "colour": 1"#),
            "line 3: unknown field `colour`",
        ),
        (
            level(r#""puzzle": "bloxorz", "rows": ["X..O", "."]"#),
            "line 3: expected a row of 4 tiles",
        ),
        (
            level(r#""rows": [[1, 2]], "puzzle": "maze", "start": 1, "target": 1"#),
            "line 3: expected a square",
        ),
        (level(r#""rows": ["X..O"], "puzzle": "maze""#), "line 3: expected rows that are lists"),
        (r#"{"future": [], "version": 4}"#.into(), "newer Bloxsmith"),
    ] {
        let error = Pack::parse(&text).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_ron_level_has_only_its_own_puzzles_fields() {
    for (level, fault) in [
        (r#"Bloxorz(rows: ["X..O"], moves: 2)"#, "one that only JSON has"),
        (r#"Bloxorz(rows: ["X..O"], puzzle: bloxorz)"#, "one that only JSON has"),
        (r#"Bloxorz(rows: ["X..O"], start: 2)"#, "a maze's start, target or locked"),
        ("Bloxorz(rows: [[1]])", "rows that are strings"),
        ("NumberMaze(start: 1, target: 1, rows: [[1]], needs: [])", "a Bloxorz level's wiring"),
        ("NumberMaze(start: 1, rows: [[1]])", "start and target"),
        (r#"Bloxorz(rows: ["X..O"], gaol: 2)"#, "unique, drafts, but found \"gaol\""),
    ] {
        let error = Pack::parse(format!("Pack(version: 3, levels: [\n{level},\n])")).unwrap_err();
        assert_eq!(error.line(), Some(2), "{error}");
        assert!(error.to_string().contains(fault), "{error}");
    }
}
