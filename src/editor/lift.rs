//! Moving and turning the selection. Only the place where it ends up is overwritten, however many
//! steps it takes to get there.

use std::sync::Arc;

use super::Editor;
use super::history::StateId;
use super::reshape::BLANK_NUMBER;
use crate::grid::{Area, Cell, Direction, Turn};
use crate::puzzle::Board;

/// A selection that has been moved, with the board as it was before.
#[derive(Clone)]
struct Lift {
    ground: Arc<Board>,
    /// On `ground`.
    source: Area,
    /// How far growth has moved the tiles since `ground`.
    shift: Cell,
    turns: Vec<Turn>,
    place: Area,
}

#[derive(Default)]
pub struct Lifts {
    /// With the state of the pack that it led to. Any other edit puts the selection down for good.
    committed: Option<(StateId, Lift)>,
    in_progress: Option<Lift>,
}

impl Lifts {
    pub(super) fn commit(&mut self, state: StateId) {
        self.committed = self.in_progress.take().map(|lift| (state, lift));
    }

    pub(super) fn rewind(&mut self) {
        self.in_progress = None;
    }
}

impl Editor {
    pub(super) fn nudge(&mut self, direction: Direction) {
        if let Some(selection) = self.focus.selection {
            self.move_selection(None, selection.corner().step(direction));
            self.commit("Move selection");
        }
    }

    /// Puts the selection's contents at `corner`, as part of the edit in progress.
    pub(super) fn move_selection(&mut self, turn: Option<Turn>, corner: Cell) {
        let Some(from) = self.focus.selection else { return };
        let mut lift = self.lift_at(from);
        if turn.is_some() || from.corner() != corner {
            let to = turn.map_or(from, |turn| turn.area(from)).shifted(corner - from.corner());
            let shift = self.grow_to(Some(to).filter(|_| self.board().terrain().is_some()));
            let (to, area) = (to.shifted(shift), self.board().area());
            if to.intersection(area) == Some(to) {
                lift.turns.extend(turn);
                (lift.turns, lift.shift, lift.place) = (Turn::fewest(&lift.turns), lift.shift + shift, to);
                self.document.level_mut().board = lift.put_down(area).into();
                self.focus.selection = Some(to);
            } else {
                self.warn("The selection wouldn't fit on the board");
            }
        }
        self.focus.lifts.in_progress = Some(lift);
    }

    fn lift_at(&self, place: Area) -> Lift {
        match &self.focus.lifts.committed {
            Some((state, lift)) if *state == self.document.history().state() && lift.place == place => lift.clone(),
            _ => Lift {
                ground: self.document.board().clone(),
                source: place,
                shift: Cell::ORIGIN,
                turns: Vec::new(),
                place,
            },
        }
    }
}

impl Lift {
    /// The board, now of `area`, with the selection in its place.
    fn put_down(&self, area: Area) -> Board {
        let (source, corner) = (self.source.shifted(self.shift), self.place.corner());
        match &*self.ground {
            Board::Bloxorz(ground) => {
                let mut terrain = ground.framed(area.shifted(-self.shift));
                terrain.relocate(source, &self.turns, corner);
                Board::Bloxorz(terrain)
            }
            Board::Maze(ground) => {
                let mut maze = ground.clone();
                maze.numbers.relocate(source, &self.turns, corner, BLANK_NUMBER);
                Board::Maze(maze)
            }
        }
    }
}
