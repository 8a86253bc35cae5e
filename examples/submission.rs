//! A contest program for Bloxorz, to try `bloxsmith stress` on. An argument gives it a bug.
//!
//! - In the search: `fragile`, `start`, `stale`, `upright`, `half`, `shy`, `short`, or several, as in `fragile,shy`.
//! - In reading and printing: `once`, `lower`, `joined`, `spaced`, `labelled`, `leftover`, `flood`, `deaf` or `status`.
//! - In ending: `crash`, `deep`, `greedy`, `hang`, `slow`, or `parent`, which hangs in a child process.
//! - `drowsy,fragile FILE` also sleeps for a while, on the run that creates that file.

use std::collections::{HashSet, VecDeque};
use std::io::read_to_string;

/// The top row, the left column, and how many rows and columns the block covers.
type Place = [i32; 4];

fn main() -> std::io::Result<()> {
    let bug = std::env::args().nth(1).unwrap_or_default();
    match bug.as_str() {
        "deaf" => return Ok(()),
        "flood" => loop {
            println!("{:1000}", "debugging");
        },
        "parent" => {
            let child =
                std::process::Command::new(std::env::current_exe()?).arg("sleep").spawn()?;
            println!("started");
            return child.wait_with_output().map(drop);
        }
        "drowsy,fragile"
            if std::fs::File::create_new(std::env::args().nth(2).unwrap_or_default()).is_ok() =>
        {
            std::thread::sleep(std::time::Duration::from_secs(3));
        }
        "deep" => _ = std::hint::black_box(recurse(100_000)),
        "greedy" => _ = std::hint::black_box(vec![1_u8; 300 << 20]),
        "sleep" => std::thread::sleep(std::time::Duration::from_secs(600)),
        _ => {}
    }
    let input = read_to_string(std::io::stdin())?;
    let (mut words, mut seen) = (input.split_whitespace(), HashSet::new());
    while let Some(rows @ 1..) = words.next().and_then(|word| word.parse().ok()) {
        let board: Vec<&[u8]> = words.by_ref().skip(1).take(rows).map(str::as_bytes).collect();
        let is_first = seen.is_empty();
        if bug != "stale" {
            seen.clear();
        }
        if bug == "slow" && rows * board[0].len() > 100_000 {
            loop {
                std::hint::spin_loop();
            }
        }
        match fewest_moves(&board, &mut seen, &bug) {
            Some(moves) if bug == "short" => println!("{}", moves as i16),
            Some(moves) if bug == "joined" => print!("{moves}"),
            Some(moves) if bug == "spaced" => print!("{moves} "),
            Some(moves) if bug == "labelled" => println!("Case 1: {moves}"),
            Some(moves) => println!("{moves}"),
            None if bug == "leftover" && !is_first => println!("-1"),
            None if bug == "crash" => std::process::abort(),
            None if bug == "hang" => std::thread::sleep(std::time::Duration::MAX),
            None if bug == "lower" => println!("impossible"),
            None => println!("Impossible"),
        }
        if bug == "once" {
            break;
        }
    }
    if bug == "status" {
        std::process::exit(3);
    }
    Ok(())
}

fn recurse(depth: u32) -> u8 {
    let frame = std::hint::black_box([0; 256]);
    if depth == 0 { 0 } else { std::hint::black_box(recurse(depth - 1)) | frame[0] }
}

fn fewest_moves(board: &[&[u8]], seen: &mut HashSet<Place>, bug: &str) -> Option<u32> {
    let tile = |row: i32, col: i32| {
        board.get(row as usize).and_then(|tiles| tiles.get(col as usize)).map_or(b'#', |&tile| tile)
    };
    let top = board.iter().position(|tiles| tiles.contains(&b'X'))? as i32;
    let left = board[top as usize].iter().position(|&tile| tile == b'X')? as i32;
    let start = [
        top,
        left,
        1 + i32::from(tile(top + 1, left) == b'X'),
        1 + i32::from(tile(top, left + 1) == b'X'),
    ];
    let start =
        if bug == "upright" { [top + start[2] - 1, left + start[3] - 1, 1, 1] } else { start };
    seen.insert(if bug == "start" && start[2] == start[3] { [top, left, 2, 1] } else { start });
    let (is_heedless, is_shy) = (bug.contains("fragile"), bug.contains("shy"));
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some(([top, left, rows, cols], moves)) = queue.pop_front() {
        if (rows == cols || bug == "half") && tile(top, left) == b'O' {
            return Some(moves);
        }
        let tall = 2 / (rows * cols);
        let rolls = [
            [top - tall, left, tall, cols],
            [top + rows, left, tall, cols],
            [top, left - tall, rows, tall],
            [top, left + cols, rows, tall],
        ];
        for next @ [top, left, rows, cols] in rolls {
            let is_weak = match tile(top, left) {
                b'E' => !is_heedless,
                b'X' => is_shy,
                _ => false,
            };
            let breaks = rows == cols && is_weak;
            if tile(top, left) != b'#'
                && tile(top + rows - 1, left + cols - 1) != b'#'
                && !breaks
                && seen.insert(next)
            {
                queue.push_back((next, moves + 1));
            }
        }
    }
    None
}
