//! The positions that can be reached but not won from, and the moves that lead into them.

use super::MazeSurvey;
use super::state_graph::StateGraph;
use super::survey::Survey;
use crate::grid::{Cell, Direction, Grid};
use crate::puzzle::bloxorz::{Block, Pose};
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Piece, Puzzle, Rules, Solution, with_rules};
use crate::solve::{Control, Stopped, UNREACHED, spell};
use crate::words::{counted, grouped};

/// The best that can be said of the positions that touch a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    #[default]
    Unreached,
    /// The player gets here only once the level is lost.
    Lost,
    Open,
}

/// What a move does to the player's chances.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consequence {
    /// It loses a level that could be won, whenever it is made.
    Loses,
    /// It does so with the bridges, the other cube or the last number one way, and not another.
    MayLose,
    /// It is only ever made once the level is lost.
    FalseTrail,
}

/// The moves from one cell, with a bit for each direction of each pose, and of a cube or a walker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Exits {
    safe: u16,
    losing: u16,
    after_losing: u16,
}

const SINGLE_CELL: usize = Pose::ALL.len();

#[derive(Debug, PartialEq)]
pub struct DeadEnds {
    /// How many positions can be reached before a win.
    pub positions: usize,
    /// From how many of those there is no win.
    pub count: usize,
    /// A shortest way to one of them.
    pub way_in: Option<Solution>,
    pub fates: Grid<Fate>,
    exits: Grid<Exits>,
    puzzle: Puzzle,
}

impl DeadEnds {
    /// An invalid level gives `Stopped`.
    pub fn of(board: &Board, control: &Control) -> Result<Self, Stopped> {
        if let Some(maze) = board.maze()
            && let Ok(survey) = MazeSurvey::of(maze, control)
        {
            return Ok(Self::of_maze(board, &survey));
        }
        match Survey::of(board, control)? {
            Some(survey) => Ok(Self::of_plain_ground(board, &survey)),
            None => Self::plainly(board, control),
        }
    }

    /// "12 of 340 positions are dead ends".
    pub fn summary(&self) -> String {
        match self.count {
            0 => format!("no dead ends in {}", counted(self.positions, "position")),
            1 => format!("1 of {} is a dead end", counted(self.positions, "position")),
            count => format!(
                "{} of {} are dead ends",
                grouped(count),
                counted(self.positions, "position")
            ),
        }
    }

    /// The moves from `cell` that lose or follow a loss. With no pose, one cell moves: a cube, or the place in a maze.
    pub fn moves_from(&self, cell: Cell) -> Vec<(Option<Pose>, Direction, Consequence)> {
        let exits = self.exits.get(cell).unwrap_or_default();
        let mut moves = Vec::new();
        for bit in (0..16).filter(|bit| (exits.losing | exits.after_losing) >> bit & 1 == 1) {
            let consequence = match (exits.losing >> bit & 1 == 1, exits.safe >> bit & 1 == 1) {
                (true, false) => Consequence::Loses,
                (true, true) => Consequence::MayLose,
                (false, false) => Consequence::FalseTrail,
                (false, true) => continue,
            };
            moves.push((Pose::ALL.get(bit / 4).copied(), Direction::ALL[bit % 4], consequence));
        }
        moves
    }

    fn empty(board: &Board) -> Self {
        let area = board.area();
        Self {
            positions: 0,
            count: 0,
            way_in: None,
            fates: Grid::filled(area.rows, area.cols, Fate::Unreached),
            exits: Grid::filled(area.rows, area.cols, Exits::default()),
            puzzle: board.puzzle(),
        }
    }

    fn add_position(&mut self, piece: Piece, can_win: bool) {
        self.positions += 1;
        if !can_win {
            self.count += 1;
        }
        self.touch(piece, if can_win { Fate::Open } else { Fate::Lost });
    }

    fn touch(&mut self, piece: Piece, fate: Fate) {
        for cell in piece {
            if self.fates.get(cell).is_some_and(|known| known < fate) {
                self.fates[cell] = fate;
            }
        }
    }

    fn add_move(&mut self, piece: Piece, direction: Direction, could_win: bool, can_win: bool) {
        let pose = if self.puzzle == Puzzle::Bloxorz { Block(piece).pose() } else { None };
        let bit = 1 << (4 * pose.map_or(SINGLE_CELL, |pose| pose as usize) + direction as usize);
        let Some(index) = self.exits.index_of(piece[0]) else { return };
        let exits = &mut self.exits.values_mut()[index];
        match (could_win, can_win) {
            (true, true) => exits.safe |= bit,
            (true, false) => exits.losing |= bit,
            (false, _) => exits.after_losing |= bit,
        }
    }

    /// With no mechanisms every move can be taken back, so the positions are all dead ends or none is.
    fn of_plain_ground(board: &Board, survey: &Survey) -> Self {
        let mut found = Self::empty(board);
        let can_win = survey.to_goal.to(survey.start) != UNREACHED;
        for &state in survey.from_start.reached() {
            let piece = survey.graph.block(state).0;
            if survey.to_goal.to(state) == 0 {
                found.touch(piece, Fate::Open);
            } else {
                found.add_position(piece, can_win);
            }
        }
        found.way_in = (!can_win).then(Solution::default);
        found
    }

    fn of_maze(board: &Board, survey: &MazeSurvey) -> Self {
        let MazeSurvey { graph, reached: in_order, .. } = survey;
        let can_win = |state| survey.can_win(state);
        let mut found = Self::empty(board);
        found.add_position([Maze::START; 2], can_win(graph.first_state()));
        for &state in in_order.iter().filter(|&&state| state != graph.winning_state()) {
            let piece = graph.piece(state);
            found.add_position(piece, can_win(state));
            graph.each_next(state, |next| {
                found.add_move(piece, next.direction(), can_win(state), can_win(next));
            });
        }
        found.way_in = match in_order.iter().find(|&&state| !can_win(state)) {
            Some(_) if !can_win(graph.first_state()) => Some(Solution::default()),
            Some(&lost) => Some(graph.way_to(lost, |state| survey.before(state))),
            None => None,
        };
        found
    }

    pub(super) fn plainly(board: &Board, control: &Control) -> Result<Self, Stopped> {
        with_rules!(board, |rules| Self::explore(rules, board, control)).unwrap_or(Err(Stopped))
    }

    fn explore<R: Rules>(rules: &R, board: &Board, control: &Control) -> Result<Self, Stopped> {
        let graph = StateGraph::new(rules, control)?;
        let can_win = graph.winning();
        let states = graph.exploration.states();
        control.check()?;
        let mut found = Self::empty(board);
        for (number, state) in states.iter().enumerate() {
            let piece = rules.piece(state);
            if rules.is_won(state) {
                found.touch(piece, Fate::Open);
            } else {
                found.add_position(piece, can_win[number]);
            }
        }
        for &link in &graph.links {
            let mover = rules.piece(&graph.exploration.mover(link));
            found.add_move(
                mover,
                link.direction,
                can_win[link.from as usize],
                can_win[link.to as usize],
            );
        }
        if let Some(lost) = can_win.iter().position(|&can_win| !can_win) {
            found.way_in =
                Some(spell(rules, rules.start(), graph.exploration.path_to(lost).into_iter()));
        }
        Ok(found)
    }
}
