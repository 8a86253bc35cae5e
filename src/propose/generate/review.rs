//! Whether a level is what was asked for, by the solver's word.

use super::look::Look;
use super::numbers::Variety;
use super::{Aim, Brief, Improvement, Recipe, StartingPoint, Style};
use crate::insight::{DeadEnds, Omission, Trails, count_solutions};
use crate::pack::Level;
use crate::propose::Proposal;
use crate::puzzle::Board;
use crate::puzzle::bloxorz::{Terrain, Tile};
use crate::solve::{Answer, Control, Solver};
use crate::words::counted;

const UNDECIDED: &str = "couldn't be checked within the budget";

/// Confirms `board`, and adds how it falls short of the brief.
pub fn review(board: Board, brief: &Brief, control: &Control) -> Option<Proposal> {
    let mut found = match &brief.starting_point {
        StartingPoint::Level(request) => Proposal::confirm(&request.level, board, control)?,
        _ => Proposal::confirm(&Level::new(board.clone()), board, control)?,
    };
    if found.shortfall.is_none() {
        found.shortfall = check(&found.board, found.moves, brief, control)
            .err()
            .map(|fault| format!("it {fault}"));
    }
    Some(found)
}

fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

fn check(board: &Board, moves: u32, brief: &Brief, control: &Control) -> Result<(), String> {
    if brief.moves.is_some_and(|wanted| wanted != moves) {
        return Err(format!("takes {}", counted(moves, "move")));
    }
    if brief.unique {
        let count = count_solutions(board, control).or(Err(UNDECIDED))?;
        require(count == 1, &format!("has {}", counted(count, "shortest solution")))?;
    }
    match (&brief.starting_point, board) {
        (&StartingPoint::Bloxorz { recipe, .. }, Board::Bloxorz(terrain)) => {
            review_tiles(terrain, moves, recipe, control)?;
            if recipe.style == Style::Islands {
                require(
                    Look::of(&terrain.tiles).excess() == 0,
                    "has a ragged or a crowded outline",
                )?;
                review_route(board, moves, control)?;
            }
            Ok(())
        }
        (StartingPoint::Maze { decoys: true, .. }, Board::Maze(maze)) => {
            let verdict = board.solve(control);
            let trails = Trails::of(maze, verdict.solution().ok_or(UNDECIDED)?);
            require(
                super::numbers::missing_trails(trails, moves) == 0,
                "has too few false trails",
            )?;
            require(
                Variety::of(maze.numbers.values(), brief.max_number).repeats == 0,
                "repeats its numbers too much",
            )
        }
        (StartingPoint::Level(request), _) => review_improvement(board, moves, request, control),
        _ => Ok(()),
    }
}

fn review_tiles(
    terrain: &Terrain,
    moves: u32,
    recipe: Recipe,
    control: &Control,
) -> Result<(), String> {
    let mut solver = Solver::default();
    if recipe.mechanisms() > 0 {
        let answers = [terrain.rules, terrain.rules.other()]
            .map(|rules| solver.answer_under(terrain, rules.into(), control));
        require(answers == [Answer::Moves(moves); 2], "has another answer under Strict rules")?;
    }
    if recipe.fragile {
        let as_floor = solver.answer(&Omission::Kind(Tile::Fragile).applied_to(terrain), control);
        require(
            as_floor.moves().is_some_and(|other| other < moves),
            "has no fragile tile that changes the answer",
        )?;
    }
    Ok(())
}

fn review_route(board: &Board, moves: u32, control: &Control) -> Result<(), String> {
    let verdict = board.solve(control);
    let directions = Vec::from_iter(verdict.solution().ok_or(UNDECIDED)?.directions());
    let turns = directions.windows(2).filter(|pair| pair[0] != pair[1]).count();
    let positions = DeadEnds::of(board, control).or(Err(UNDECIDED))?.positions;
    require(
        positions >= 3 * moves as usize && 10 * turns >= 3 * moves as usize,
        "is too much of a corridor",
    )
}

fn review_improvement(
    board: &Board,
    moves: u32,
    request: &Improvement,
    control: &Control,
) -> Result<(), String> {
    if let Aim::Hide(_) = request.aim {
        return require(*board != *request.level.board, "has no room for a wrong turn");
    }
    if let (Some(new), Some(old)) = (board.terrain(), request.level.board.terrain()) {
        require(
            Look::of(&new.tiles).is_as_tidy_as(&Look::of(&old.tiles)),
            "spoils the level's look",
        )?;
    }
    let is_longer = request.level.board.solve(control).answer().moves() < Some(moves);
    require(request.aim != Aim::Longer || is_longer, "is no longer")
}
