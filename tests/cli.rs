//! The command line, as scripts see it.
#![cfg(test)]

use std::fs;
use std::path::Path;
use std::process::Stdio;

use assert_cmd::Command;
use serde_json::{Value, json};

const BINARY: &str = env!("CARGO_BIN_EXE_bloxsmith");
const VERSION_1: &str = include_str!("fixtures/version-1.ron");
const VERSION_2: &str = include_str!("fixtures/version-2.ron");
const VERSION_2_JSON: &str = include_str!("fixtures/version-2.json");
const VERSION_3: &str = include_str!("fixtures/version-3.ron");
const TWO_BOARDS: &str = "3 6\n######\n#X..O#\n######\n3 6\n######\n#X.#O#\n######\n0 0\n";

struct Ran {
    status: i32,
    out: String,
    errors: String,
}

fn run_in(folder: &Path, arguments: &str, input: &str) -> Ran {
    let mut command = Command::new(BINARY);
    command.current_dir(folder).args(arguments.split_whitespace()).env_clear().write_stdin(input);
    let output = command.output().unwrap();
    let [out, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ran { status: output.status.code().unwrap(), out, errors }
}

fn run(arguments: &str, input: &str) -> Ran {
    run_in(Path::new(env!("CARGO_MANIFEST_DIR")), arguments, input)
}

impl Ran {
    #[track_caller]
    fn exits(self, status: i32) -> String {
        assert_eq!(self.status, status, "{}", self.errors);
        self.out
    }

    #[track_caller]
    fn refused_with(self, reason: &str) {
        assert!(self.errors.contains(reason), "{}", self.errors);
        assert_eq!(self.exits(2), "");
    }

    fn records(self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[test]
fn a_version_1_pack_opens_whole() {
    assert_eq!(
        bloxsmith::Pack::parse(VERSION_1).unwrap().to_ron(),
        VERSION_1.replace("\r\n", "\n")
    );
    assert_eq!(run("solve", VERSION_1).exits(1), "4\n4\nInvalid\n");
}

#[test]
fn a_version_2_pack_opens_whole() {
    assert_eq!(
        bloxsmith::Pack::parse(VERSION_2).unwrap().to_ron(),
        VERSION_2.replace("\r\n", "\n")
    );
    assert_eq!(run("solve", VERSION_2).exits(0), "2\nImpossible\n4\n");
}

#[test]
fn a_version_2_pack_in_json_opens_whole() {
    assert_eq!(
        bloxsmith::Pack::parse(VERSION_2_JSON).unwrap().to_ron(),
        VERSION_2.replace("\r\n", "\n")
    );
}

#[test]
fn a_version_3_pack_opens_whole() {
    assert_eq!(
        bloxsmith::Pack::parse(VERSION_3).unwrap().to_ron(),
        VERSION_3.replace("\r\n", "\n")
    );
    run("check -", VERSION_3).exits(0);
    run("solve", &VERSION_3.replace("version: 3", "version: 2")).refused_with("expected version 3");
}

#[test]
fn notes_are_in_no_export_for_players() {
    for arguments in
        ["--to html", "--to json --public", "--to ron --public", "--to svg --sheet --title"]
    {
        let export = run(&format!("convert - - {arguments}"), VERSION_3).exits(0);
        assert!(!export.contains("Private to"), "{arguments}");
        assert!(
            export.contains("For players of the level") || arguments.contains("svg"),
            "{arguments}"
        );
    }
    assert!(!run("convert - - --to html --level 1", VERSION_1).exits(0).contains("A backslash"));
}

#[test]
fn a_rival_fails_a_unique_pin_and_the_pin_is_the_solution_that_is_given() {
    for moves in ["RRDR", "RDRR"] {
        let maze = |more| {
            format!(
                "(version: 3, levels: [NumberMaze(start: 1, target: 1, rows: [[1, 1], [1, 1]], intended: {moves:?}, {more})])"
            )
        };
        assert!(
            run("check -", &maze("unique: true")).exits(1).contains("another solution is as short")
        );
        run("check -", &maze("")).exits(0);
        assert_eq!(run("solve --json", &maze("")).records()[0]["solution"], moves);
    }
}

#[test]
fn json_never_calls_an_undecided_level_unsolvable() {
    run("convert - - --to json --max-states 1", TWO_BOARDS)
        .refused_with("Level 1 has no answer to give an engine");
}

#[test]
fn convert_replaces_exports_but_not_its_input_or_a_pack() {
    let folder = tempfile::tempdir().unwrap();
    let conflicted = format!("<<<<<<< ours\n{VERSION_1}");
    let files = [
        ("p.ron", VERSION_2),
        ("q.ron", VERSION_3),
        ("broken", &conflicted),
        ("p.json", VERSION_2_JSON),
        ("q.json", VERSION_2_JSON),
        ("a.in", TWO_BOARDS),
    ];
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    fs::hard_link(folder.path().join("a.in"), folder.path().join("link.in")).unwrap();
    let run = |arguments: &str| run_in(folder.path(), &format!("convert {arguments}"), "");
    for arguments in [
        "p.ron ./p.ron --level 2",
        "p.ron p.ron --level 1 --to png",
        "p.ron q.ron",
        "a.in link.in --level 1",
        "p.json q.json --level 1",
        "q.ron p.json",
        "a.in broken --to ron",
    ] {
        run(arguments).refused_with("--force");
    }
    for (name, text) in files {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
    for export in ["game.html", "level.svg", "level.png", "engine.json"] {
        for level in [1, 3] {
            run(&format!("p.ron {export} --level {level}")).exits(0);
        }
    }
    assert!(!run("q.ron engine.json --public").errors.contains("--public"));
    assert!(
        run("q.ron engine.json")
            .errors
            .contains("private notes, drafts and playtests went along; --public")
    );
    run("p.json engine.json --public").exits(0);
    run("p.ron p.ron").exits(0);
    run("p.ron p.ron --level 2 --force").exits(0);
    assert_eq!(run_in(folder.path(), "solve p.ron", "").exits(0), "Impossible\n");
}

#[cfg(unix)]
#[test]
fn a_folder_takes_more_pictures_than_there_can_be_open_files() {
    let folder = tempfile::tempdir().unwrap();
    let mut shell = Command::new("sh");
    shell
        .args(["-c", "ulimit -n 32 && \"$0\" convert - \"$1\" --to svg --each", BINARY])
        .arg(folder.path());
    shell.write_stdin("1 4\nX..O\n".repeat(100)).assert().success();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 100);
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_generator_prints_what_it_has() {
    let arguments = "generate bloxorz --size 5x6 --count 10 --seconds 600".split(' ');
    let mut command = std::process::Command::new(BINARY);
    let mut child =
        command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    // It has a level long before it has had a second of processor time, which is counted in hundredths.
    let time_used = |id: u32| -> u64 {
        fs::read_to_string(format!("/proc/{id}/stat"))
            .unwrap()
            .split(' ')
            .nth(13)
            .unwrap()
            .parse()
            .unwrap()
    };
    while time_used(child.id()) < 100 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).assert().success();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        bloxsmith::Pack::parse(output.stdout).unwrap().levels()[0].solve().solution().is_some()
    );
}

#[test]
fn analyze_says_when_the_answer_depends_on_the_rules() {
    let records = run("analyze - --json", VERSION_2).records();
    assert_eq!(
        records[0]["other_rules"],
        json!({"rules": "strict", "answer": "impossible", "corners": ["vanishing_bridge"]})
    );
    assert_eq!(records[2]["other_rules"], Value::Null);
    assert!(
        run("analyze - --level 2", VERSION_2)
            .exits(0)
            .contains("2 moves under Game rules, which differ when a bridge goes")
    );
}

#[test]
fn solve_prints_what_a_judge_expects() {
    assert_eq!(run("solve", TWO_BOARDS).exits(0), "2\nImpossible\n");
    assert_eq!(run("solve --level 1 --max-states 1", TWO_BOARDS).exits(1), "Unknown\n");
    let first = json!({"name": "Level 1", "puzzle": "bloxorz", "status": "solvable", "moves": 2, "solution": "RR"});
    assert_eq!(run("solve --json", TWO_BOARDS).records()[0], first);
}

#[test]
fn bad_input_and_bad_usage_print_no_results() {
    run("solve levels/first-steps.ron -", "2 4\nX..O\n...")
        .refused_with("standard input: line 3: expected a row of 4");
    run("solve missing.ron", "").refused_with("can't read missing.ron");
    run("solve --level 3", TWO_BOARDS).refused_with("there is no level 3");
    run("analyze - --what-if lava", TWO_BOARDS).refused_with("hole, floor or fragile");
    run("solve --level 0", TWO_BOARDS).refused_with("counted from 1");
    run("slove -", TWO_BOARDS).refused_with("'solve'");
    run("generate maze --size 3x4", "").refused_with("the side of a square");
    run("generate bloxorz --size 2001x4", "").refused_with("2,000");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut command = std::process::Command::new(BINARY);
    let mut child = command
        .arg("solve")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), TWO_BOARDS.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_one_line_points_to_the_subcommands() {
    let ran = run("", "");
    assert_eq!(ran.errors.lines().count(), 1);
    ran.refused_with("subcommands");
}

#[test]
fn check_guards_the_intended_solution() {
    run("check levels/first-steps.ron levels/mechanisms.ron levels/number-mazes.ron levels/generated.ron", "").exits(0);
    let pinned =
        |moves| format!("(version: 1, levels: [Bloxorz(rows: [\"X..O\"], intended: \"{moves}\")])");
    assert!(run("check -", &pinned("RR")).exits(0).contains("as intended"));
    assert!(
        run("check -", &pinned("RLRR"))
            .exits(1)
            .contains("a shortcut takes 2 moves, not the intended 4")
    );
    assert!(run("check -", &pinned("RU")).exits(1).contains("fails at move 2"));
    assert!(run("check -", TWO_BOARDS).exits(1).contains("FAIL  Level 2: unsolvable"));
}

/// A switch that extends the bridge before the goal, with these rows below it.
fn gate(more_rows: &str) -> String {
    let fields = "switches: [(at: (0, 2), extend: [(0, 3)])], needs: [(0, 2)]";
    format!("(version: 2, levels: [Bloxorz(rows: [\"X.S-..O\", {more_rows}], {fields})])")
}

#[test]
fn a_way_round_a_needed_switch_is_reported() {
    let (closed, open) = (gate(""), gate("\".......\""));
    let record = &run("analyze - --json --design", &closed).records()[0];
    assert_eq!(record["mechanisms"], json!([{"at": [0, 2], "without": "impossible"}]));
    assert_eq!((&record["dead_ends"], &record["dead_end_after"]), (&json!(0), &Value::Null));
    run("check -", &closed).exits(0);

    assert!(
        run("analyze - --json --design", &open).records()[0]["mechanisms"][0]["without"]
            .is_number()
    );
    assert!(run("check -", &open).exits(1).contains("can be skipped"));
}

#[test]
fn a_pack_survives_the_round_trip_through_json() {
    for pack in [VERSION_1, VERSION_2, VERSION_3] {
        let json = run("convert - - --to json", pack).exits(0);
        assert_eq!(run("convert - - --to ron", &json).exits(0), pack.replace("\r\n", "\n"));
    }
}

#[test]
fn the_page_refuses_an_invalid_level_and_warns_of_an_unsolvable_one() {
    run("convert - - --to html", VERSION_1).refused_with("can't be played");
    let ran = run("convert - - --to html", TWO_BOARDS);
    assert!(ran.errors.contains("Level 2 is unsolvable"), "{}", ran.errors);
    assert!(ran.exits(0).contains("role=\"status\""));
}

#[test]
fn another_games_grid_is_read_and_written_only_with_a_legend() {
    let with_legend = |arguments: &str, input: &str| {
        let mut command = Command::new(BINARY);
        command
            .args(arguments.split(' '))
            .args(["--legend", "-=hole 1=floor B=start"])
            .write_stdin(input);
        String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
    };
    run("solve", "B111-\n1111-\n").refused_with(
        "symbols B 1 -; for another game's grid, say what each symbol is with --legend",
    );
    assert_eq!(with_legend("solve --goal 0,3", "B111-\n1111-\n"), "2\n");
    assert_eq!(
        with_legend("convert - - --to grid --level 2", TWO_BOARDS),
        "------\n-B1-1-\n------\n"
    );
    run("convert - - --to grid --level 1", TWO_BOARDS).refused_with("--legend");
    run("solve --start 0,0", TWO_BOARDS).refused_with("--legend");
}

#[test]
fn a_grid_whose_wiring_is_not_read_is_converted_but_gets_no_verdict() {
    const STAGES: &str = r#"[{"map": [[1,1,1,1]]}, {"map": [[1,1,1,1]], "bridges": [[0, 2]]}]"#;
    let with_legend = |arguments: &str| {
        let mut command = Command::new(BINARY);
        command
            .args(arguments.split(' '))
            .args(["--legend", "1=floor", "--start", "0,0"])
            .write_stdin(STAGES);
        let output = command.output().unwrap();
        let [out, errors] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap(), out, errors }
    };
    assert_eq!(with_legend("solve --goal 0,3 --level 1 --grid-only").exits(0), "2\n");
    with_legend("solve --goal 0,3").refused_with("need --level");
    with_legend("solve --goal 2,3 --level 1").refused_with("within the 1 × 4 grid");
    for command in ["solve", "check -", "analyze -", "convert - - --to output"] {
        with_legend(&format!("{command} --goal 0,3 --level 2")).refused_with(
            "line 1: \"bridges\": [[0, 2]]\nIf it isn't part of a level, add --grid-only",
        );
    }
    let json = with_legend("convert - - --to json --goal 0,3 --level 2").exits(0);
    assert!(json.contains("X..O") && json.contains("bridges") && !json.contains("moves"), "{json}");
}

#[test]
fn a_switch_with_no_wire_is_named_beside_an_impossible() {
    for command in ["solve", "check -"] {
        let ran = run(command, r#"(version: 1, levels: [Bloxorz(rows: ["X.S-..O"])])"#);
        assert!(ran.errors.contains("the soft switch at (0, 2) has no wire"), "{}", ran.errors);
    }
}

#[test]
fn judge_input_survives_the_round_trip() {
    for input in [TWO_BOARDS, "2 1 3\n1 2\n3 4\n\n"] {
        assert_eq!(
            run("convert - - --to judge", &run("convert - - --to ron", input).exits(0)).exits(0),
            input
        );
    }
}

#[test]
fn a_refused_conversion_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.in"), "old").unwrap();
    run_in(folder.path(), "convert - old.in", VERSION_1).refused_with("one puzzle");
    run_in(folder.path(), "convert - old.in --level 1", VERSION_1)
        .refused_with("the soft switch (S) at (0, 2)");
    assert_eq!(fs::read_to_string(folder.path().join("old.in")).unwrap(), "old");
}

#[test]
fn a_kill_in_mid_write_leaves_one_whole_file() {
    let folder = tempfile::tempdir().unwrap();
    let (input, out) = (folder.path().join("in.txt"), folder.path().join("out.ron"));
    fs::write(&input, format!("1000 2000\n{}", (".".repeat(2000) + "\n").repeat(1000))).unwrap();
    let new = run_in(folder.path(), "convert in.txt - --to ron", "").exits(0);
    let mut kills_in_mid_write = 0;
    for _ in 0..200 {
        fs::write(&out, "old").unwrap();
        let files = || fs::read_dir(folder.path()).unwrap().count();
        let before = files();
        let mut child =
            std::process::Command::new(BINARY).arg("convert").args([&input, &out]).spawn().unwrap();
        while files() == before
            && fs::metadata(&out).unwrap().len() == 3
            && child.try_wait().unwrap().is_none()
        {}
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(["old", &new].contains(&fs::read_to_string(&out).unwrap().as_str()));
        // Only a write that was cut short leaves its temporary file behind.
        kills_in_mid_write += files() - before;
        if kills_in_mid_write == 4 {
            break;
        }
    }
    assert!(kills_in_mid_write > 0, "no kill landed during the write");
}

#[test]
fn a_picture_is_of_one_level() {
    run("convert - - --to svg", TWO_BOARDS).refused_with("pick one with --level");
    let [plain, solved] = ["", "--solution"]
        .map(|flag| run(&format!("convert - - --to svg --level 1 {flag}"), TWO_BOARDS).exits(0));
    assert!(plain.starts_with("<svg") && solved.len() > plain.len());
    assert!(run("convert - - --to png --level 1", TWO_BOARDS).exits(0).contains("PNG\r\n"));
}

#[test]
fn analyze_reports_counts_repairs_and_the_map() {
    let records =
        run("analyze - --json --what-if floor", "1 4\nX..O\n1 4\nX.#O\n1 2\nX.\n").records();
    assert_eq!(
        Vec::from_iter(records.iter().map(|record| &record["shortest_solutions"])),
        [1, 0, 0]
    );
    assert_eq!(records[1]["repairs"], json!([{"edits": [{"at": [0, 2], "to": "."}], "moves": 2}]));
    assert_eq!(
        (&records[1]["what_if"], &records[2]["what_if"]),
        (&json!([[null, "impossible", 2, null]]), &Value::Null)
    );

    let maze = &run("analyze - --json --what-if hole", "1 2 4\n3\n").records()[0];
    assert_eq!(
        (&maze["repairs"][0]["edits"], &maze["what_if"]),
        (&json!([{"at": [0, 1], "to": 5}]), &Value::Null)
    );
    assert!(
        run("analyze -", TWO_BOARDS).exits(0).contains("repair: Floor at (1, 3) gives 2 moves")
    );
}

#[test]
fn distances_go_past_the_goal_and_are_null_with_mechanisms() {
    let distances =
        |input: &str| run("analyze - --json --distances", input).records()[0]["distances"].clone();
    let none = json!([null, null, null]);
    assert_eq!(
        distances("X..O.."),
        json!([[[0, null, null], [null, 1, null], none, [2, null, null], [null, 3, null], none]])
    );
    let entered = json!([
        [[null, null, null, 1], [null, null, null, 2]],
        [[null, null, 4, null], [null, 3, null, null]]
    ]);
    assert_eq!(distances("2 1 7\n2 3\n4 5"), entered);
    assert_eq!(distances(&gate("")), Value::Null);
}

#[test]
fn convert_writes_the_expected_output() {
    assert_eq!(run("convert - - --to output", TWO_BOARDS).exits(0), "2\nImpossible\n");
}

#[test]
fn generate_gives_the_length_asked_for_or_fails() {
    let arguments = "generate bloxorz --size 5x6 --moves 15 --tries 20000 --seed 4";
    let pack = run(arguments, "").exits(0);
    assert_eq!((run("solve", &pack).exits(0), run(arguments, "").exits(0)), ("15\n".into(), pack));
    assert_eq!(run("generate maze --size 2 --moves 99 --tries 500", "").exits(1), "");
}

#[test]
fn generated_islands_need_their_switches() {
    let pack = run("generate bloxorz --size 8x10 --soft 1 --moves 20 --count 2 --tries 150000", "")
        .exits(0);
    let records = run("analyze - --json --design", &pack).records();
    assert_eq!(records.len(), 2);
    for record in records {
        assert_eq!(
            (&record["moves"], &record["mechanisms"][0]["without"]),
            (&json!(20), &json!("impossible"))
        );
    }
    run("generate bloxorz --size 2x2 --soft 3", "").refused_with("fit");
    run("generate maze --size 4 --soft 1", "").refused_with("Bloxorz");
}

#[test]
fn testset_writes_both_layouts_and_replaces_only_by_force() {
    let folder = tempfile::tempdir().unwrap();
    let (run, read) = (
        |arguments| run_in(folder.path(), arguments, "1 4 2\n4\n"),
        |name| fs::read_to_string(folder.path().join(name)).unwrap(),
    );
    run("testset maze flat --from -").exits(0);
    assert_eq!((read("flat/3.in"), read("flat/3.out")), ("1 4 2\n4\n\n".into(), "2\n".into()));
    assert_eq!(run("solve flat/7.in").exits(0), read("flat/7.out"));
    run("testset maze flat").refused_with("--force");
    run("testset bloxorz other --from -").refused_with("there is no Bloxorz level");

    run("testset maze package.zip --layout icpc").exits(0);
    let zip =
        zip::ZipArchive::new(fs::File::open(folder.path().join("package.zip")).unwrap()).unwrap();
    for name in [
        "problem.yaml",
        "data/sample/002.ans",
        "data/secret/003.in",
        "submissions/accepted/solution.cpp",
    ] {
        assert!(zip.index_for_name(name).is_some(), "{name}");
    }
}

#[test]
fn strength_lists_what_is_caught_and_missed() {
    let report = run("strength -", "1 4\nXEEO\n").exits(1);
    assert!(
        report.contains("caught  Doesn't lie on fragile tiles: Level 1")
            && report.contains("MISSED  Stands on fragile")
    );
}

#[test]
fn completions_know_the_subcommands() {
    assert!(run("completions bash", "").exits(0).contains("testset"));
}

#[test]
fn fit_keeps_the_pin_and_the_locks_or_says_why_it_cannot() {
    let maze = |more: &str| {
        format!(
            r#"Pack(version: 3, levels: [NumberMaze(start: 5, target: 1, rows: [[7, 8], [1, 1]], {more} intended: "RRDR", unique: true)])"#
        )
    };
    let fitted = run("fit -", &maze("locked: [(0, 1)],")).exits(0);
    assert!(fitted.contains(", 8],"));
    run("check -", &fitted).exits(0);
    let stuck = maze("locked: [(0, -1), (0, 0), (0, 1)],");
    assert_eq!(run("fit -", &stuck).exits(1), run("convert - - --to ron", &stuck).exits(0));
    let paved =
        run("fit -", r#"Pack(version: 1, levels: [Bloxorz(rows: ["X#.O"], intended: "RR")])"#)
            .exits(0);
    assert!(paved.contains("X..O"));
}

#[test]
fn a_public_pack_has_no_drafts_or_playtests() {
    let public = run("convert - - --to ron --public", VERSION_3).exits(0);
    assert!(
        ["drafts", "playtests"]
            .iter()
            .all(|field| VERSION_3.contains(field) && !public.contains(field))
    );
}

#[test]
fn playtests_reads_past_a_damaged_text() {
    let results = format!(
        "Bloxsmith results 1; a; 1=b, 2R; check 1.\n{}",
        include_str!("fixtures/results-1.txt")
    );
    let ran = run("playtests tests/fixtures/version-1.ron -", &results);
    assert!(ran.errors.contains("1st set of results is damaged"));
    assert!(ran.exits(1).contains("Tester 1 won on try 2, in 4 moves"));
    let ran = run("playtests tests/fixtures/version-3.ron", "");
    assert!(ran.errors.contains("match no board here") && ran.status == 0);
}

#[test]
fn a_handout_is_written_in_the_language_asked_for() {
    assert!(
        run("convert levels/number-mazes.ron - --to handout --language zh", "")
            .exits(0)
            .contains("答案")
    );
}

#[test]
fn brackets_are_part_of_a_files_name() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("pack[1].in"), "X..O\n").unwrap();
    fs::write(folder.path().join("pack1.in"), "X.#O\n").unwrap();
    assert_eq!(run_in(folder.path(), "solve pack[1].in", "").exits(0), "2\n");
}

#[test]
#[cfg(windows)]
fn stress_finds_a_program_in_the_current_folder() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(BINARY, folder.path().join("solution.exe")).unwrap();
    for name in ["solution.exe", "solution"] {
        let report =
            run_in(folder.path(), &format!("stress maze --json -- {name} solve"), "").records();
        assert_eq!(report[0]["verdict"], "accepted");
        assert!(report[0]["passed"].as_u64().unwrap() > 10);
    }
}
