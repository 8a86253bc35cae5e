//! Reads, builds, plays and solves the levels of Bloxsmith, an editor for Bloxorz and Number Maze.
//!
//! ```
//! use bloxsmith::{Pack, Verdict};
//!
//! let pack = Pack::parse("3 6\n######\n#X..O#\n######\n0 0\n")?;
//! let Verdict::Solvable(solution) = pack.levels()[0].solve() else { panic!("it can be solved") };
//! assert_eq!(solution.moves(), 2);
//! assert_eq!(solution.to_string(), "RR");
//! # Ok::<(), bloxsmith::ReadError>(())
//! ```
//!
//! [`Level::layout`] gives a level's tiles, wires and numbers, [`Level::from_layout`] builds one, and a [`Game`]
//! plays one move by move. `examples/terminal.rs` is a whole game.
//!
//! Depend on the crate with `default-features = false` to leave out the window.

// Much of the core is there for the editor. The default build is the one that checks for dead code.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

#[cfg(all(feature = "benchmarks", feature = "gui"))]
mod benchmarks;
mod cli;
mod contest;
#[cfg(feature = "gui")]
mod editor;
#[cfg(feature = "gui")]
mod examples;
mod export;
mod format;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
mod grid;
#[cfg(feature = "gui")]
mod gui;
mod insight;
mod language;
mod library;
mod pack;
mod page;
mod picture;
mod playtest;
mod propose;
mod puzzle;
mod results;
mod signals;
mod solve;
mod storage;
#[cfg(any(test, feature = "benchmarks"))]
#[cfg_attr(not(test), allow(dead_code))]
#[allow(clippy::unwrap_used)]
mod testing;
mod words;

/// The body of `cargo bench`. It is no part of the library's interface.
#[cfg(all(feature = "benchmarks", feature = "gui"))]
#[doc(hidden)]
pub use benchmarks::run_benchmarks;
pub use format::{ReadError, ReadErrorKind};
pub use grid::Direction;
pub use library::{BloxorzLayout, Cell, Game, Layout, LayoutError, MazeLayout, Progress, Wire};
pub use pack::{Level, Pack};
pub use puzzle::bloxorz::{Ruleset, Tile, WireAction};
pub use puzzle::{Flaw, FlawKind, Move, Solution};
pub use solve::Verdict;

/// The body of the `bloxsmith` binary. It is no part of the library's interface.
#[doc(hidden)]
pub fn main() -> std::process::ExitCode {
    #[cfg(feature = "gui")]
    let open_editor = gui::run;
    #[cfg(not(feature = "gui"))]
    let open_editor =
        |_| anyhow::bail!("this build has no editor, only the subcommands (see bloxsmith --help)");
    cli::run(open_editor)
}
