//! The binary as a whole process. Peak memory comes from GNU time.

use std::path::Path;
use std::process::{Command, Stdio};

use super::boards::{self, KINDS};
use super::timing::{median, report};
use crate::pack::{Level, Pack};
use crate::puzzle::Board;

struct Cost {
    milliseconds: f64,
    megabytes: f64,
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.1} ms, {:.0} MB", self.milliseconds, self.megabytes)
    }
}

fn cost(binary: &Path, arguments: &[&str], runs: usize) -> Cost {
    let milliseconds = median(runs, || {
        Command::new(binary)
            .args(arguments)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()
            .unwrap()
    });
    Cost { milliseconds, megabytes: megabytes(&mut timed(binary, arguments)) }
}

fn timed(binary: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("time");
    command.args(["-f", "%M"]).arg(binary).args(arguments).stdout(Stdio::null());
    command
}

fn megabytes(timed: &mut Command) -> f64 {
    let output = timed.output().ok();
    let kibibytes = output
        .and_then(|output| String::from_utf8_lossy(&output.stderr).lines().last()?.parse().ok());
    kibibytes.unwrap_or(f64::NAN) * 1024.0 / 1e6
}

fn running(binary: &Path, command: &str, boards: Vec<Board>, runs: usize) -> Cost {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, Pack::of(boards.into_iter().map(Level::new)).to_ron()).unwrap();
    cost(binary, &[command, "--json", file.path().to_str().unwrap()], runs)
}

pub fn mechanisms(binary: &Path) {
    report(
        "levels/mechanisms.ron",
        cost(binary, &["solve", "levels/mechanisms.ron"], 31).to_string(),
    );
    report(
        "10 × 15 with all mechanics",
        running(binary, "solve", vec![boards::all_mechanics()], 31).to_string(),
    );
    report(
        "40 toggles round a goal that is cut off",
        running(binary, "solve", vec![crate::testing::yard(40, false)], 31).to_string(),
    );
}

pub fn memory(binary: &Path) {
    for kind in KINDS {
        report(
            &format!("2,000 × 2,000, {kind}, with its solution"),
            running(binary, "solve", vec![boards::square(kind, 2000)], 5).to_string(),
        );
    }
}

pub fn scaling(binary: &Path) {
    let compare = |what: String, small: Vec<Board>, large: Vec<Board>| {
        let (small, large) =
            (running(binary, "solve", small, 11), running(binary, "solve", large, 11));
        report(
            &what,
            format!(
                "{:.1}× the time, {:.1}× the memory",
                large.milliseconds / small.milliseconds,
                large.megabytes / small.megabytes
            ),
        );
    };
    for kind in KINDS {
        compare(
            format!("{kind}, 632² to 2,000² cells"),
            vec![boards::square(kind, 632)],
            vec![boards::square(kind, 2000)],
        );
    }
    compare(
        "maze, 632² to 2,000² cells".into(),
        vec![Board::Maze(boards::maze(632))],
        vec![Board::Maze(boards::maze(2000))],
    );
    let board = boards::square("scattered", 100);
    compare("200 to 2,000 levels of 100²".into(), vec![board.clone(); 200], vec![board; 2000]);
}

pub fn analysis_scaling(binary: &Path) {
    type Maker = fn(i32) -> Board;
    let kinds: [(&str, Maker); 4] = [
        ("an unwired gate", boards::unwired_gate),
        ("scattered", |side| boards::square("scattered", side)),
        ("walled off", boards::walled_off),
        ("a maze with no way into T", boards::maze_with_no_exit),
    ];
    for (kind, board) in kinds {
        for sides in [[200, 632], [632, 2000]] {
            let [small, large] =
                sides.map(|side| running(binary, "analyze", vec![board(side)], 5).milliseconds);
            let what = format!("{kind}, {}² to {}² cells", sides[0], sides[1]);
            report(&what, format!("{:.1}× the time ({small:.0} to {large:.0} ms)", large / small));
        }
    }
}

pub fn test_sets(binary: &Path) {
    for puzzle in ["bloxorz", "maze"] {
        let folder = tempfile::tempdir().unwrap();
        let cost =
            cost(binary, &["testset", puzzle, "--force", folder.path().to_str().unwrap()], 3);
        let bytes: u64 = std::fs::read_dir(&folder)
            .unwrap()
            .map(|entry| entry.unwrap().metadata().unwrap().len())
            .sum();
        report(
            puzzle,
            format!("{:.1} s, {:.2} MB of files", cost.milliseconds / 1000.0, bytes as f64 / 1e6),
        );
    }
}

/// Peak memory, when every thread would like the whole budget.
pub fn budget(binary: &Path) {
    let hard = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&hard, Pack::of(vec![Level::new(boards::beyond_any_budget()); 3]).to_ron())
        .unwrap();
    let solve = ["solve", hard.path().to_str().unwrap()];
    let generate = ["generate", "bloxorz", "--size", "2000", "--tries", "8"];
    for (what, arguments) in
        [("three levels that end Unknown", &solve[..]), ("generating 2,000 × 2,000", &generate)]
    {
        for threads in ["2", "32"] {
            let mut command = timed(binary, arguments);
            let peak = megabytes(command.env("RAYON_NUM_THREADS", threads));
            report(&format!("{what}, {threads} threads"), format!("{peak:.0} MB"));
        }
    }
}
