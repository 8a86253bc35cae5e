use rand::seq::IndexedRandom;

use super::*;
use crate::testing::{for_seeds, random_board};

const DIGITS: &str = "0=hole 1=floor 2=start 3=goal";
const LETTERS: &str = "space=hole b=floor S=start e=goal";
const BOARD: &str = "X..#\n#..O\n";

fn rows(text: &str, legend: &str) -> Result<(String, Vec<String>), String> {
    let reading = read(text.as_bytes(), &legend.parse()?, &[]).map_err(|error| error.to_string())?;
    Ok((reading.pack.levels[0].board.terrain().unwrap().rows_text(), reading.warnings))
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
        (r#"{"name": "First", "start": [0, 0], "map": [["2","1","1","0"], ["0","1","1","3"]]}"#, DIGITS),
        (r#"{"version": 1, "map": ["2110", "0113"], "par": 4}"#, DIGITS),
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
    assert_eq!(rows("Sb\n\nbe\n", LETTERS).unwrap().0, "X.\n##\n.O\n");
    assert_eq!(rows("2,1,,1\n1,1,1,3\n", "space=hole 1=floor 2=start 3=goal").unwrap().0, "X.#.\n...O\n");
    assert!(rows("4444\n2110\n0113\n", DIGITS).unwrap_err().ends_with("1 symbol that it lacks: \"4\""));
    assert_eq!(rows("[[2, 1], [], [1], [1, 3]]", DIGITS).unwrap().0, "X.\n##\n.#\n.O\n");
    assert_eq!(rows(r#"["21", "", "13"]"#, DIGITS).unwrap().0, "X.\n##\n.O\n");
    assert!(rows("2 1 1 1\n1   1 3\n", DIGITS).unwrap_err().contains("\"space\""));
    assert!(rows("21 1\n1113\n", DIGITS).unwrap_err().contains("\"space\""));
    assert_eq!(rows("Stage one\n2110\n0113\n", DIGITS).unwrap().1, ["line 1: skipped \"Stage one\""]);
    let (first, warnings) = rows("2110\n0113\n\n2111\n1113\n", DIGITS).unwrap();
    assert!(first == BOARD && warnings[0].starts_with("line 4: another grid"));
}

#[test]
fn a_spreadsheets_empty_cells_keep_their_places() {
    for delimiter in [",", ";"] {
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
fn a_row_that_a_blank_line_has_cut_off_draws_a_warning() {
    assert_eq!(rows("1101\n\n2110\n1111\n0113\n", DIGITS).unwrap().1, ["line 1: skipped \"1101\""]);
    assert_eq!(rows("2110\n1111\n0113\n\n1101\n", DIGITS).unwrap().1, ["line 5: skipped \"1101\""]);
}

#[test]
fn a_start_and_a_goal_can_be_given_apart_from_the_grid() {
    let read = |marks: &[(Cell, Tile)]| read(b"1120\n0111\n", &DIGITS.parse().unwrap(), marks);
    let reading = read(&[(Cell::new(0, 0), Tile::Start), (Cell::new(1, 3), Tile::Goal)]).unwrap();
    assert_eq!(reading.pack.levels[0].board.terrain().unwrap().rows_text(), BOARD);
    assert!(read(&[(Cell::new(2, 0), Tile::Goal)]).unwrap_err().to_string().contains("2 × 4"));
}

#[test]
fn a_bad_legend_says_what_is_wrong() {
    for (legend, words) in
        [("0", "SYMBOL=TILE"), ("0=lava", "fragile"), ("0=hole 0=floor", "two for"), (" ", "nothing")]
    {
        assert!(legend.parse::<Legend>().unwrap_err().contains(words));
    }
    assert_eq!("space=hole ==extended".parse::<Legend>().unwrap().to_string(), "space=hole ==extended");
}

#[test]
fn a_written_grid_reads_back() {
    let others = "X=start O=goal 3=soft 4=heavy ==extended -=retracted Y=split";
    for_seeds(200, |rng| {
        let ground = ["0=hole 1=floor 2=fragile", "none=hole 10=floor f=fragile", ".=hole #=floor !=fragile"];
        let legend: Legend = format!("{} {others}", ground.choose(rng).unwrap()).parse().unwrap();
        let pack = Pack::of([Level::new(random_board(rng))]);
        let Some(terrain) = pack.levels[0].board.terrain() else { return };
        let text = write(pack.at(0), &legend, &mut Vec::new()).unwrap();
        assert_eq!(rows(&text, &legend.to_string()).unwrap().0, terrain.rows_text(), "{text}");
    });
}
