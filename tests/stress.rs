//! `bloxsmith stress`, on `examples/submission.rs` with each of its bugs.
#![cfg(test)]

use std::path::PathBuf;
use std::process::{Command, Output};
use std::sync::LazyLock;

use serde_json::{Value, json};

static SUBMISSION: LazyLock<PathBuf> = LazyLock::new(|| {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR"))
        .join(format!("submission{}", std::env::consts::EXE_SUFFIX));
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "-O", "examples/submission.rs", "-o"]).arg(&path);
    assert!(rustc.status().unwrap().success());
    path
});

fn stress(options: &str, bug: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bloxsmith"));
    command
        .args(["stress", "bloxorz"])
        .args(options.split_whitespace())
        .arg("--")
        .arg(&*SUBMISSION)
        .args(bug.split('|'));
    command.output().unwrap()
}

/// The report, and the size of each case in its input.
fn failure(options: &str, bug: &str) -> (Value, Vec<usize>) {
    let output = stress(&format!("--json {options}"), bug);
    assert_eq!(output.status.code(), Some(1), "{}", String::from_utf8_lossy(&output.stderr));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let input = report["input"].as_str().unwrap();
    let answers: Vec<_> = bloxsmith::Pack::parse(input)
        .unwrap()
        .levels()
        .iter()
        .map(|level| format!("{}\n", level.solve()))
        .collect();
    assert_eq!(report["expected"], answers.concat());
    let size = |line: &str| {
        line.split(' ').map(|side| side.parse::<usize>().ok()).product::<Option<usize>>()
    };
    let sizes = input.lines().filter_map(size).filter(|&size| size > 0).collect();
    (report, sizes)
}

#[test]
fn a_right_program_passes_in_silence() {
    let output = stress("--time-limit 600", "none");
    assert!(output.status.success() && output.stdout.is_empty());
}

#[test]
fn a_wrong_answer_is_shrunk_and_its_mistake_named() {
    for (bug, mistake) in [
        ("fragile", "Stands on fragile"),
        ("start", "Marks a standing start"),
        ("upright", "Ignores a lying start, and"),
        ("half", "Wins while its upper or left half"),
        ("fragile,shy", "Never stands on a start cell. Stands on fragile"),
    ] {
        let (report, sizes) = failure("", bug);
        assert_eq!(report["verdict"], "wrong_answer");
        assert!(report["mistake"].as_str().unwrap().starts_with(mistake), "{report}");
        assert!(matches!(sizes[..], [size] if size <= 36), "{report}");
        assert_eq!(report["input"], String::from_utf8(stress("", bug).stdout).unwrap());
    }
}

#[test]
fn a_bug_that_needs_an_earlier_case_keeps_it() {
    let (report, sizes) = failure("", "stale");
    assert_eq!(sizes.len(), 2, "{report}");
    assert!(report["remarks"].to_string().contains("1 earlier case"));
}

#[test]
fn a_crash_and_a_hang_are_shrunk_and_match_no_usual_mistake() {
    for (options, bug, verdict) in
        [("", "crash", "crashed"), ("--time-limit 1", "hang", "timed_out")]
    {
        let (report, sizes) = failure(options, bug);
        assert_eq!(
            (&report["verdict"], &report["mistake"], sizes),
            (&json!(verdict), &Value::Null, vec![12])
        );
    }
}

#[test]
fn endless_output_and_unread_input_are_wrong_answers_that_say_so() {
    for (bug, remark) in [("flood", "without end"), ("deaf", "didn't read")] {
        let (report, _) = failure("", bug);
        assert_eq!(report["verdict"], "wrong_answer");
        assert!(
            report["remarks"].to_string().contains(remark)
                && report["found"].as_str().unwrap().len() <= 2000
        );
    }
}

#[test]
fn a_program_that_is_not_there_is_an_error() {
    let output = Command::new(env!("CARGO_BIN_EXE_bloxsmith"))
        .args(["stress", "maze", "--", "no such; program"])
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stdout), (Some(2), vec![]));
    assert!(String::from_utf8_lossy(&output.stderr).contains("can't run no such; program"));
}

#[test]
#[cfg(target_os = "linux")]
fn no_child_outlives_the_time_limit() {
    // On a busy machine the program may be killed before it has a child, which would prove nothing.
    let had_a_child = [0.05, 0.2, 1.0, 5.0].into_iter().any(|limit| {
        let report = failure(&format!("--time-limit {limit}"), "parent").0;
        assert_eq!(report["verdict"], "timed_out");
        report["found"].as_str().unwrap().contains("started")
    });
    assert!(had_a_child);
    let wanted = format!("{}\0sleep\0", SUBMISSION.display());
    let is_alive = || {
        let mut processes = std::fs::read_dir("/proc").unwrap().flatten();
        processes.any(|process| {
            std::fs::read(process.path().join("cmdline"))
                .is_ok_and(|line| line == wanted.as_bytes())
        })
    };
    // A process that has been killed may take a moment to go.
    let is_gone = (0..500).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        !is_alive()
    });
    assert!(is_gone);
}

#[test]
fn a_slow_program_is_called_right_but_slow_and_is_not_shrunk() {
    let (report, sizes) = failure("--time-limit 1", "slow");
    assert_eq!((&report["verdict"], sizes), (&json!("timed_out"), vec![500 * 500]));
    assert_eq!(
        report["remarks"][0],
        format!(
            "It was right on the {} tests before, and too slow on \"The longest answer\", which has 1 case of up to 500×500.",
            report["passed"]
        )
    );
    assert!(
        report["passed"].as_u64().unwrap() > 8
            && report["slowest_seconds"].as_f64().unwrap() <= 1.0
    );
}

#[test]
fn time_spent_waiting_is_not_held_against_the_limit() {
    // The program sleeps for 3 s on its first run.
    let folder = tempfile::tempdir().unwrap();
    let (report, _) = failure(
        "--time-limit 2.5",
        &format!("drowsy,fragile|{}", folder.path().join("slept").display()),
    );
    assert!(folder.path().join("slept").exists());
    assert_eq!(report["verdict"], "wrong_answer");
    assert!(
        failure("--time-limit 0.2", "sleep").0["remarks"].to_string().contains("it is waiting")
    );
}

#[test]
fn a_slip_in_reading_printing_or_ending_is_told_from_one_in_the_search() {
    for (bug, remark, passed) in [
        ("once", "answered 1 of 2", 1),
        ("lower", "Only the case differs", 1),
        ("joined", "run together", 1),
        ("labelled", "before the first", 0),
        ("status", "answers are right", 0),
    ] {
        let (report, _) = failure("", bug);
        let remarks = report["remarks"].to_string();
        assert!(
            remarks.contains(remark) && !remarks.contains("reset") && report["passed"] == passed,
            "{report}"
        );
        assert_eq!(remarks.contains("Expected"), bug != "status");
    }
}

#[test]
#[cfg(unix)]
fn the_time_of_a_programs_children_counts() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bloxsmith"));
    command
        .args([
            "stress",
            "bloxorz",
            "--time-limit",
            "1",
            "--json",
            "--",
            "sh",
            "-c",
            "\"$0\" slow; true",
        ])
        .arg(&*SUBMISSION);
    let report: Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
    assert!(
        report["verdict"] == "timed_out" && !report["remarks"].to_string().contains("waiting"),
        "{}",
        report["remarks"]
    );
}

#[test]
fn a_case_that_is_right_alone_is_not_called_misspelt() {
    let remarks = failure("", "leftover").0["remarks"].to_string();
    assert!(
        remarks.contains("right on each case alone") && !remarks.contains("spelling"),
        "{remarks}"
    );
}

#[test]
fn a_short_distance_and_an_overflowing_stack_are_named() {
    for (bug, mistake) in
        [("short", "Keeps distances in 16 bits."), ("deep", "Overflows its stack.")]
    {
        assert_eq!(failure("--time-limit 600", bug).0["mistake"], mistake);
    }
}

fn accepted(bug: &str) -> Value {
    let report: Value =
        serde_json::from_slice(&stress("--json --time-limit 600", bug).stdout).unwrap();
    assert_eq!(report["verdict"], "accepted");
    report
}

#[test]
fn answers_on_one_line_pass_with_a_remark() {
    assert!(accepted("spaced")["remarks"][0].as_str().unwrap().contains("one to a line"));
}

#[test]
#[cfg(unix)]
fn memory_is_reported_remarked_on_and_limited() {
    let report = accepted("greedy");
    assert!((300.0..330.0).contains(&report["peak_megabytes"].as_f64().unwrap()), "{report}");
    assert!(report["remarks"][0].as_str().unwrap().contains("allow 256"));
    assert_eq!(failure("--memory-limit 256", "greedy").0["verdict"], "out_of_memory");
}

#[test]
#[cfg(unix)]
fn the_time_of_short_lived_children_counts() {
    let script = "while :; do sh -c 'i=0; while [ $i -lt 5000 ]; do i=$((i+1)); done'; done";
    let mut command = Command::new(env!("CARGO_BIN_EXE_bloxsmith"));
    command.args(["stress", "maze", "--time-limit", "0.3", "--json", "--", "sh", "-c", script]);
    let report: Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
    assert!(
        report["verdict"] == "timed_out" && !report["remarks"].to_string().contains("waiting"),
        "{report}"
    );
}

#[test]
#[cfg(unix)]
fn ctrl_c_ends_it_as_a_signal_would() {
    use std::os::unix::process::ExitStatusExt;
    let mut command = Command::new(env!("CARGO_BIN_EXE_bloxsmith"));
    command.args(["stress", "maze", "--", "sh", "-c", "kill -INT $PPID; sleep 60"]);
    assert_eq!(command.output().unwrap().status.signal(), Some(2));
}
