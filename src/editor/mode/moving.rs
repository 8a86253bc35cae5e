//! Moving and turning the selection, which may be a paste. Only the place where it ends up is overwritten,
//! however many steps it takes to get there.

use std::rc::Rc;
use std::sync::Arc;

use super::Canvas;
use crate::editor::document::StateId;
use crate::grid::{Area, Cell, Region, Turn};
use crate::puzzle::Board;
use crate::puzzle::bloxorz::Holes;

/// What a selection holds.
pub trait Contents {
    /// `board` is as it was before the selection was first put down, but growth has moved its tiles by `shift`.
    fn put_down(&self, board: &mut Board, shift: Cell, turns: &[Turn], corner: Cell, holes: Holes);
}

/// A part of the board itself.
impl Contents for Region {
    fn put_down(&self, board: &mut Board, shift: Cell, turns: &[Turn], corner: Cell, holes: Holes) {
        board.relocate(&self.shifted(shift), turns, corner, holes);
    }
}

/// A selection that has been pasted or moved, with the board as it was before.
#[derive(Clone)]
struct Moved {
    ground: Arc<Board>,
    contents: Rc<dyn Contents>,
    /// How far growth has moved the tiles since `ground`.
    shift: Cell,
    turns: Vec<Turn>,
    holes: Holes,
    place: Region,
}

/// The moves of the current selection. Any other edit puts it down for good.
#[derive(Default)]
pub struct MovedSelections {
    /// Where it was in each state of the pack that a move led to or began from, so that Undo finds it again.
    by_state: Vec<(StateId, Moved)>,
    /// The move that the open edit is making, and where the selection was before it.
    in_progress: Option<(Moved, Region)>,
}

impl MovedSelections {
    pub fn commit(&mut self, state: StateId) {
        match self.in_progress.take() {
            Some((moved, _)) => self.remember(state, moved),
            None => self.by_state.clear(),
        }
    }

    /// Gives where the selection was, if the open edit has moved it.
    pub fn revert(&mut self) -> Option<Region> {
        self.in_progress.take().map(|(_, before)| before)
    }

    /// Where a move had put the selection in this state of the pack.
    pub fn place_in(&self, state: StateId) -> Option<Region> {
        self.get(state).map(|moved| moved.place.clone())
    }

    fn get(&self, state: StateId) -> Option<&Moved> {
        self.by_state.iter().rfind(|(known, _)| *known == state).map(|(_, moved)| moved)
    }

    fn remember(&mut self, state: StateId, moved: Moved) {
        self.by_state.retain(|(known, _)| *known != state);
        self.by_state.push((state, moved));
    }
}

impl Canvas<'_> {
    /// Puts `contents` on `area` and selects it, as one step. The board must have been grown to hold it.
    pub fn paste(&mut self, contents: Rc<dyn Contents>, area: Area, holes: Holes) {
        self.document.open_edit();
        let ground = self.document.committed_level().board.clone();
        let shift = self.document.drift();
        let place = area.shifted(shift);
        contents.put_down(self.document.level_mut().board_mut(), shift, &[], place.corner(), holes);
        let moved =
            Moved { ground, contents, shift, turns: Vec::new(), holes, place: place.into() };
        self.focus.moved =
            MovedSelections { by_state: Vec::new(), in_progress: Some((moved, area.into())) };
        self.focus.selection = Some(area.into());
        self.commit("Paste");
    }

    /// Puts the selection's contents at `corner`. It must be the first thing that the open edit does.
    /// With no `holes`, they act as in its last move.
    pub fn move_selection(&mut self, turn: Option<Turn>, corner: Cell, holes: Option<Holes>) {
        let Some(from) = self.focus.selection.clone() else { return };
        self.document.open_edit();
        let mut moved = self.take_up(from.clone());
        let to = from.placed(turn.as_slice(), corner);
        if (turn.is_some() || to != from) && self.make_room_for(to.area()) {
            let drift = self.document.drift();
            moved.holes = holes.unwrap_or(moved.holes);
            moved.turns.extend(turn);
            moved.turns = Turn::fewest(&moved.turns);
            moved.shift = moved.shift + drift;
            moved.place = to.shifted(drift);
            let mut board = moved.ground.framed(self.board().area().shifted(-moved.shift));
            moved.contents.put_down(
                &mut board,
                moved.shift,
                &moved.turns,
                moved.place.area().corner(),
                moved.holes,
            );
            self.document.level_mut().board = board.into();
            self.focus.selection = Some(to);
        }
        self.focus.moved.in_progress = Some((moved, from));
    }

    fn take_up(&mut self, place: Region) -> Moved {
        let state = self.document.history().state();
        if let Some(moved) = self.focus.moved.get(state).filter(|moved| moved.place == place) {
            return moved.clone();
        }
        let ground = self.document.board().clone();
        let moved = Moved {
            ground,
            contents: Rc::new(place.clone()),
            shift: Cell::ORIGIN,
            turns: Vec::new(),
            holes: Holes::Transparent,
            place,
        };
        self.focus.moved.by_state = vec![(state, moved.clone())];
        moved
    }

    fn make_room_for(&mut self, area: Area) -> bool {
        let fits = match self.board() {
            Board::Bloxorz(_) => self.grow_to(area),
            Board::Maze(_) => self.area().covers(area),
        };
        if !fits {
            self.outbox.warn("The selection wouldn't fit on the board");
        }
        fits
    }
}
