use rand::seq::IndexedRandom;

use super::*;
use crate::pack::{Level, Pack};
use crate::testing::{for_seeds, random_board};
use crate::words::first_few;

const DIGITS: &str = "0=hole 1=floor 2=start 3=goal";
const LETTERS: &str = "space=hole b=floor S=start e=goal";
const BOARD: &str = "X..#\n#..O\n";

fn reading(text: &str, legend: &str) -> Result<Reading, String> {
    read(text.as_bytes(), &Key { legend: legend.parse()?, cells: None, ends: vec![Cell::ORIGIN] })
        .map_err(|error| error.to_string())
}

/// The boards with blank lines between them, and the warnings. Unread wiring is an error here.
fn rows(text: &str, legend: &str) -> Result<(String, Vec<String>), String> {
    let reading = reading(text, legend)?;
    if let Some(why) = reading.missing_wiring(0).or(first_few(&reading.unread).pop()) {
        return Err(why);
    }
    let boards = reading.pack.levels.iter().map(|level| level.board.terrain().unwrap().rows_text());
    Ok((joined(boards, "\n"), reading.warnings))
}

#[test]
fn a_grid_is_found_in_text_json_and_source_code() {
    for (text, legend) in [
        ("2110\n0113\n", DIGITS),
        ("2 4\n2110\n0113\n", DIGITS),
        ("2\n4\n  2 1 1 0\n  0 1 1 3\n", DIGITS),
        ("2,1,1\r\n0,1,1,3\r\n", DIGITS),
        ("2110\n\n0113\n", DIGITS),
        ("[[2,1,1,0],[0,1,1,3]]", DIGITS),
        ("[2110]\n[0113]\n", DIGITS),
        (
            r#"{"name": "First", "start": [0, 0], "map": [["2","1","1","0"], ["0","1","1","3"]]}"#,
            DIGITS,
        ),
        (r#"{"title": "Stage 1", "map": ["2110", "0113"], "width": 4}"#, DIGITS),
        ("int map[2][4] = {\n  {2, 1, 1, 0}, // the top (north)\n  {0, 1, 1, 3},\n};\n", DIGITS),
        ("m = new int[][] {new int[] {2, 1, 1, 0}, new int[] {0, 1, 1, 3}};", DIGITS),
        ("map[0] = \"2110\";\nmap[1] = \"0113\";\n", DIGITS),
        ("const LEVEL: &str = \"2110\\n0113\\n\";", DIGITS),
        ("val level =\n  \"\"\"2110\n    |0113\"\"\".stripMargin\n", DIGITS),
        ("Sbb\n bbe\n", LETTERS),
        ("LEVEL = [\n    'Sbb ',\n    ' bbe',\n]\n", LETTERS),
        ("{{'S','b','b',' '},{' ','b','b','e'}}", LETTERS),
        ("me ok ok no\nno ok ok end\n", "no=hole ok=floor me=start end=goal"),
        ("S##.\n.##G\n", ".=hole #=floor S=start G=goal"),
        ("2,1,1,\n0,1,1,3\n", DIGITS),
        ("2 4 0 0\n2110\n0113\n", DIGITS),
        ("m = [\n  [2,1,1,0],  # start at (0,0)\n  # [0,0,0,0],\n  [0,1,1,3],\n]\n", DIGITS),
        ("int m[2][4] = {\n {2,1,1,0}, /* (0,0) */\n {0,1,1,3}\n};", DIGITS),
        ("const m = [\n  \"2110\",\n  // \"0000\",\n  \"0113\",\n];", DIGITS),
        ("# start at (0,0)\n2110\n0113\n", DIGITS),
        ("let m =\n  [\n    \"Sbb\"\n    \" bbe\"\n  ] |> load", LETTERS),
        ("rows.add(\"2110\");\nrows.add(\"0113\");", DIGITS),
        (
            r#"{"type": "map", "layers": [{"type": "tilelayer", "width": 4, "height": 2, "data": [1,1,1,0,0,1,1,1]},
            {"type": "tilelayer", "width": 4, "height": 2, "data": [2147483650,0,0,0,0,0,0,3]}]}"#,
            DIGITS,
        ),
        (
            r#"{"levels": [{"layerInstances": [{"__cWid": 4, "__cHei": 2, "intGridCsv": [2,1,1,0,0,1,1,3]}]}]}"#,
            DIGITS,
        ),
    ] {
        assert_eq!(rows(text, legend), Ok((BOARD.into(), vec![])), "{text}");
        let refusal = super::super::read(text.as_bytes()).unwrap_err();
        // With no legend, so few cells can't be told from judge input.
        let is_doubtful = text.starts_with("2,1,1") || text.contains("\n\n");
        assert!(
            is_doubtful || refusal.may_need_a_legend() && refusal.to_string().contains("--legend"),
            "{text}: {refusal}"
        );
    }
}

#[test]
fn no_row_or_cell_is_dropped_in_silence() {
    assert_eq!(rows("Sb\n  \nbe\n", LETTERS).unwrap().0, "X.\n##\n.O\n");
    assert_eq!(
        rows("2,1,,1\n1,1,1,3\n", "space=hole 1=floor 2=start 3=goal").unwrap().0,
        "X.#.\n...O\n"
    );
    assert!(rows("1441\n2110\n0113\n", DIGITS).unwrap_err().ends_with("found one with \"4\""));
    assert_eq!(rows("[[2, 1], [], [1], [1, 3]]", DIGITS).unwrap().0, "X.\n##\n.#\n.O\n");
    assert_eq!(rows(r#"["21", "", "13"]"#, DIGITS).unwrap().0, "X.\n##\n.O\n");
    for legend in [DIGITS, &format!("{DIGITS} space=hole")] {
        assert!(
            rows("2 1 1 1\n1   1 3\n1 1 1 1\n", legend).unwrap_err().contains("could be holes")
        );
    }
    for text in [
        r#"[[2,1,1],[1,{"kind": 1},1],[1,1,3]]"#,
        r#"[[2,1,3],[1,1,1],[1,{"kind": 1},1]]"#,
        "[[2,1,3],\n[1,1,1",
    ] {
        assert!(rows(text, DIGITS).is_err(), "{text}");
    }
    assert!(rows("21 1\n1113\n", DIGITS).unwrap_err().contains("\"space\""));
    assert_eq!(
        rows("Stage one\n2110\n0113\n", DIGITS).unwrap().1,
        ["line 1: skipped \"Stage one\""]
    );
}

#[test]
fn every_level_of_a_file_is_read() {
    let both = format!("{BOARD}\nX..O\n....\n");
    for text in [
        "2110\n0113\n\n2113\n1111\n",
        "2 4\n2110\n0113\n2 4\n2113\n1111\n",
        "Stage 1\n2110\n0113\nStage 2\n2113\n1111\n",
        r#"{"stages": [{"name": "One", "map": [[2,1,1,0],[0,1,1,3]]}, {"name": "Two", "map": [[2,1,1,3],[1,1,1,1]]}]}"#,
        "stages = [\n [\"2110\", \"0113\"],\n [\"2113\", \"1111\"],\n]",
        "one = `\n2110\n0113`\ntwo = `\n2113\n1111`",
    ] {
        assert_eq!(rows(text, DIGITS).unwrap().0, both, "{text}");
    }
}

#[test]
fn whatever_is_no_grid_is_unread_and_kept_whole_while_the_board_opens() {
    const MAP: &str = "[[2,1,1,0],[0,1,1,3]]";
    const WORDS: &str = "2 1 1 0\n0 1 1 3\n";
    let tiled = |map: &str, layer: &str| {
        let ground = r#"{"type": "tilelayer", "width": 4, "height": 2, "data": [2,1,1,0,0,1,1,3]}"#;
        format!(r#"{{{map}"layers": [{ground}{layer}]}}"#)
    };
    let over = r#""type": "tilelayer", "width": 4, "height": 2, "data": [0,0,0,1,0,0,0,0]"#;
    let ldtk = |cells: &str| format!(r#"{{"__cWid": 4, "__cHei": 2, "intGridCsv": [{cells}]}}"#);
    for (text, kept) in [
        (
            format!(r#"{{"map": {MAP}, "bridges": [{{"cell": [0, 2], "open": false}}]}}"#),
            "\"bridges\": [",
        ),
        (
            format!(r#"{{"map": {MAP}, "plate": [0, 1], "gate": [0, 3]}}"#),
            r#""plate": [0, 1], "gate": [0, 3]"#,
        ),
        (format!(r#"{{"glass": [[0,1,0,0],[0,0,0,0]], "map": {MAP}}}"#), "glass"),
        (format!(r#"{{"map": {MAP}, "wire": "0,1 to 0,3"}}"#), "0,1 to 0,3"),
        (format!("m = {MAP}\naddSwitch(0, 1, HEAVY)"), "addSwitch(0, 1, HEAVY)"),
        (
            format!("int d[4][2] = {{{{0,1}},{{1,0}},{{0,-1}},{{-1,0}}}};\nm = {MAP}"),
            "int d[4][2] = {{0,1},",
        ),
        (format!("2 4\n{WORDS}1 1 2 1\n"), "1 1 2 1"),
        (format!("2 4 1 2\n{WORDS}"), "2 4 1 2"),
        (format!("{WORDS}0 1 1 0 2 1\n"), "0 1 1 0 2 1"),
        (format!("{WORDS}1\n0 1\n7 9 8\n1 3\n"), "1\n0 1\n7 9 8\n1 3"),
        (format!("{WORDS}\n0 1 3\n0 1 0\n"), "0 1 3\n0 1 0"),
        (format!("3 1 1\n{WORDS}"), "3 1 1"),
        ("2110\n0113\n\nswitch 0 1 opens 0 2\n".into(), "switch 0 1"),
        ("----\n2110\n0113\n----\nthe plate opens the gate\n".into(), "----\n----\nthe plate"),
        (tiled("", &format!(r#", {{"visible": false, {over}}}"#)), "a hidden layer"),
        (
            tiled("", &format!(r#", {{"visible": false, "layers": [{{{over}}}]}}"#)),
            "a hidden layer",
        ),
        (tiled("", &format!(r#", {{"offsetx": 16, {over}}}"#)), "a shifted layer"),
        (tiled(r#""orientation": "hexagonal", "#, ""), "hexagonal"),
        (tiled("", r#", {"objects": [{"name": "plate", "x": 16, "y": 0}]}"#), "plate"),
        (
            format!(
                r#"{{"layerInstances": [{}, {}]}}"#,
                ldtk("0,0,0,1,0,0,0,0"),
                ldtk("2,1,1,0,0,1,1,3")
            ),
            "of its own",
        ),
    ] {
        let reading = reading(&text, DIGITS).unwrap();
        let [level] = &reading.pack.levels[..] else { panic!("{text}") };
        assert_eq!(level.board.terrain().unwrap().rows_text(), BOARD, "{text}");
        assert!(
            !reading.unread.is_empty() && level.notes().contains(kept),
            "{text}: {}",
            level.notes()
        );
    }
    assert!(
        rows("2510\n0113\n", &format!("{DIGITS} 5=soft"))
            .unwrap_err()
            .contains("soft switch at (0, 1)")
    );

    let two = format!("[{{\"map\": {MAP}}},\n{{\"wires\": [[0, 1]], \"map\": {MAP}}}]");
    let reading = reading(&two, DIGITS).unwrap();
    assert_eq!(
        Vec::from_iter(reading.pack.levels.iter().map(Level::notes)),
        ["", "Not read:\n\"wires\": [[0, 1]]"]
    );
    assert_eq!(first_few(&reading.unread), ["line 2: \"wires\": [[0, 1]]"]);
}

#[test]
fn a_project_with_separate_level_files_says_to_open_those() {
    let project = r#"{"levels": [{"externalRelPath": "game/One.ldtkl", "layerInstances": null}]}"#;
    assert!(rows(project, DIGITS).unwrap_err().contains("open those, such as \"game/One.ldtkl\""));
}

#[test]
fn a_comment_above_a_json_pack_is_read_past() {
    let pack =
        "// mine\n{\"version\": 1, \"levels\": [{\"puzzle\": \"bloxorz\", \"rows\": [\"X..O\"]}]}";
    assert!(super::super::read(pack.as_bytes()).unwrap().format.has_comments());
}

#[test]
fn a_spreadsheets_empty_cells_keep_their_places() {
    for delimiter in [",", ";", "\t"] {
        let rows = |text: &str, legend| rows(&text.replace(',', delimiter), legend);
        let read = rows(",,2,1\n,1,,1\n1,1,1,3\n", "space=hole 1=floor 2=start 3=goal");
        assert_eq!(read, Ok(("##X.\n#.#.\n...O\n".into(), vec![])));
        assert!(rows(",2,1,1\n0,1,1,3\n", DIGITS).unwrap_err().contains("\"space\""));
        assert_eq!(rows(",2,1,1,0\n,0,1,1,3\n", DIGITS), Ok((BOARD.into(), vec![])));
    }
}

#[test]
fn a_spreadsheets_quotation_marks_fractions_and_title_are_no_cells() {
    let quoted = "\"2\",\"1\",\"1\",\"0\"\n\"0\",\"1\",\"1\",\"3\"\n";
    for text in [quoted, &quoted.replace(',', ";"), "2.0,1.0,1.0,0.0\n0.0,1.0,1.0,3.0\n"] {
        assert_eq!(rows(text, DIGITS), Ok((BOARD.into(), vec![])), "{text}");
    }
    let skipped = vec!["line 1: skipped \"Level one,,,\"".into()];
    assert_eq!(rows("Level one,,,\n2,1,1,0\n0,1,1,3\n", DIGITS), Ok((BOARD.into(), skipped)));
}

#[test]
fn a_blank_line_parts_levels_even_if_one_is_unfinished() {
    assert_eq!(
        rows("1101\n1101\n\n2110\n0113\n", DIGITS).unwrap().0,
        format!("..#.\n..#.\n\n{BOARD}")
    );
    assert_eq!(
        rows("2110\n0113\n\n1101\n1101\n", DIGITS).unwrap().0,
        format!("{BOARD}\n..#.\n..#.\n")
    );
}

#[test]
fn a_bad_legend_says_what_is_wrong() {
    for (legend, words) in [
        ("0", "SYMBOL=TILE"),
        ("0=lava", "fragile"),
        ("0=hole 0=floor", "two for"),
        (" ", "nothing"),
    ] {
        assert!(legend.parse::<Legend>().unwrap_err().contains(words));
    }
    assert_eq!(
        "space=hole ==extended".parse::<Legend>().unwrap().to_string(),
        "space=hole ==extended"
    );
}

#[test]
fn a_written_grid_reads_back() {
    let others = "X=start O=goal 3=soft 4=heavy ==extended -=retracted Y=split";
    for_seeds(200, |rng| {
        let ground = [
            "0=hole 1=floor 2=fragile",
            "none=hole 10=floor f=fragile",
            ".=hole #=floor !=fragile",
        ];
        let legend: Legend = format!("{} {others}", ground.choose(rng).unwrap()).parse().unwrap();
        let pack = Pack::of([Level::new(random_board(rng))]);
        let Some(terrain) = pack.levels[0].board.terrain() else { return };
        let text = write(pack.at(0), &legend, &mut Vec::new()).unwrap();
        let pack = reading(&text, &legend.to_string()).unwrap().pack;
        assert_eq!(
            pack.levels[0].board.terrain().unwrap().rows_text(),
            terrain.rows_text(),
            "{text}"
        );
    });
}
