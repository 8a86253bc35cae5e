//! The packs that are compiled in, and the levels that new ones start from.

use crate::grid::Grid;
use crate::pack::{Level, Pack};
use crate::puzzle::bloxorz::Tile;
use crate::puzzle::maze::{BLANK_NUMBER, Maze};
use crate::puzzle::{Board, Puzzle};

pub const PACKS: [&str; 5] = [
    include_str!("../levels/first-steps.ron"),
    include_str!("../levels/mechanisms.ron"),
    include_str!("../levels/number-mazes.ron"),
    include_str!("../levels/generated.ron"),
    include_str!("../levels/wrong-turns.ron"),
];

pub fn pack(index: usize) -> Pack {
    Pack::parse(PACKS[index]).expect("a test reads every example")
}

/// What the editor opens on the first time: the first steps, with a maze in plain sight.
pub fn welcome() -> Pack {
    let mut welcome = pack(0);
    let mut maze = pack(2).levels.swap_remove(2);
    maze.about.name = "Number Maze".into();
    welcome.levels.insert(1, maze);
    welcome
}

/// What a new level starts as.
pub fn blank(puzzle: Puzzle) -> Level {
    Level::new(match puzzle {
        Puzzle::Bloxorz => Board::Bloxorz(Grid::filled(7, 12, Tile::Hole).into()),
        Puzzle::Maze => Board::Maze(Maze::uniform(6, BLANK_NUMBER)),
    })
}

/// Whether nothing has been drawn or typed on it yet. The window asks in every frame, so a huge board never is.
pub fn is_blank(board: &Board) -> bool {
    const MOST_CELLS: usize = 10_000;
    if board.area().size() > MOST_CELLS {
        return false;
    }
    match board {
        Board::Bloxorz(terrain) => terrain.tiles.values().iter().all(|&tile| tile == Tile::Hole),
        Board::Maze(maze) => maze.cells().all(|cell| maze.get(cell) == Some(BLANK_NUMBER)),
    }
}

/// Whether it is still as it was added.
pub fn is_untouched(level: &Level) -> bool {
    *level == blank(level.board.puzzle())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Replay;

    #[test]
    fn every_example_is_named_solvable_and_in_saved_form() {
        for (index, text) in PACKS.into_iter().enumerate() {
            assert_eq!(pack(index).to_ron(), text.replace("\r\n", "\n"));
            for level in pack(index).levels() {
                assert!(
                    level.name().is_some() && level.solve().solution().is_some(),
                    "{:?}",
                    level.name()
                );
            }
        }
    }

    #[test]
    fn the_examples_speak_to_players_and_keep_no_notes() {
        for index in 0..PACKS.len() {
            assert!(
                pack(index)
                    .abouts()
                    .all(|about| about.notes.is_empty() && !about.message.is_empty())
            );
        }
    }

    #[test]
    fn some_maze_must_revisit_a_cell() {
        use crate::grid::{Cell, Direction};
        use crate::puzzle::{Piece, Rules};
        fn wins_without_revisits(maze: &Maze, piece: Piece, path: &mut Vec<Cell>) -> bool {
            path.push(piece[0]);
            let mut steps =
                Direction::ALL.into_iter().filter_map(|direction| maze.step(&piece, direction));
            let wins = maze.is_won(&piece)
                || steps.any(|next| {
                    !path.contains(&next[0]) && wins_without_revisits(maze, next, path)
                });
            path.pop();
            wins
        }
        let pack = pack(2);
        let mut mazes = pack.levels().iter().filter_map(|level| level.board.maze());
        assert!(mazes.any(|maze| !wins_without_revisits(maze, maze.start(), &mut Vec::new())));
    }

    #[test]
    fn the_mechanisms_are_all_put_to_use() {
        for level in pack(1).levels() {
            let replay = Replay::new(&level.board, level.solve().solution().unwrap()).unwrap();
            let terrain = level.board.terrain().unwrap();
            let splits = replay
                .frames
                .iter()
                .any(|frame| crate::puzzle::bloxorz::Block(frame.piece).is_split());
            let flips = replay
                .frames
                .iter()
                .any(|frame| terrain.wiring.wires().any(|wire| frame.is_flipped(wire.2)));
            assert_eq!(splits, !terrain.wiring.splits.is_empty(), "{:?}", level.name());
            assert!(
                splits || flips || terrain.wiring.wires().all(|wire| wire.1.changes(true)),
                "{:?}",
                level.name()
            );
            assert_eq!(terrain.hints().count(), 0, "{:?}", level.name());
        }
    }
}
