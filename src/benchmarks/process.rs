//! The binary as a whole process. Peak memory comes from GNU time.

use std::path::Path;
use std::process::{Command, Stdio};

use super::boards::{self, KINDS};
use super::timing::median;
use crate::puzzle::Board;

/// Gives the median milliseconds, and the megabytes. The `boards` are in a file, which the arguments call `pack.ron`.
fn cost(
    binary: &Path,
    arguments: &str,
    boards: Vec<Board>,
    threads: &str,
    runs: usize,
) -> [f64; 2] {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("pack.ron"), boards::as_ron(boards)).unwrap();
    let mut command = Command::new("time");
    command.args(["-f", "%M"]).arg(binary).args(arguments.split(' '));
    command.current_dir(&folder).env("RAYON_NUM_THREADS", threads).stdout(Stdio::null());
    let mut errors = Vec::new();
    let milliseconds =
        median(runs, || errors = command.output().expect("GNU time is installed").stderr);
    let kibibytes: f64 = String::from_utf8_lossy(&errors).lines().last().unwrap().parse().unwrap();
    [milliseconds, kibibytes * 1024.0 / 1e6]
}

pub fn scaling(binary: &Path) {
    let compare = |verb: &str, what: &str, sizes: [Vec<Board>; 2]| {
        let [small, large] =
            sizes.map(|boards| cost(binary, &format!("{verb} --json pack.ron"), boards, "2", 5));
        let [time, memory] = [0, 1].map(|figure| large[figure] / small[figure]);
        println!(
            "{verb}, {what}: {:.0} ms and {:.0} MB; {time:.1}× and {memory:.1}× a tenth",
            large[0], large[1]
        );
    };
    for (verb, kinds) in [
        ("solve", [KINDS[0], KINDS[1], KINDS[2], "maze"]),
        ("analyze", ["scattered", "walled off", "unwired gate", "maze with no exit"]),
    ] {
        for kind in kinds {
            compare(verb, kind, [632, 2000].map(|side| vec![boards::square(kind, side)]));
        }
    }
    compare(
        "solve",
        "2,000 levels of 100²",
        [200, 2000].map(|count| vec![boards::square("scattered", 100); count]),
    );
}

pub fn test_sets(binary: &Path) {
    for arguments in ["testset bloxorz out --force", "testset maze out --force"] {
        println!("{arguments}: {:.0} ms", cost(binary, arguments, Vec::new(), "2", 3)[0]);
    }
}

/// Peak memory, when every thread would like the whole budget.
pub fn budget(binary: &Path) {
    for arguments in ["solve pack.ron", "generate bloxorz --size 2000 --tries 8"] {
        for threads in ["2", "32"] {
            let [_, peak] =
                cost(binary, arguments, vec![boards::beyond_any_budget(); 3], threads, 1);
            println!("{arguments}, {threads} threads: {peak:.0} MB");
        }
    }
}
