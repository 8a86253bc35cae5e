//! What the user is doing with the level. Only the current mode's state exists.

mod canvas;
pub mod drawing;
mod focus;
mod moving;
pub mod numbers;
pub mod play;
pub mod tiles;

use std::sync::Arc;

use super::outbox::Outbox;
use super::{Document, ToolSettings};
use crate::editor::files::ForeignGrid;
use crate::format::ReadError;
use crate::format::clip::{self, Clip, Pasted};
use crate::grid::{Area, Cell, Direction, Grid, Splice, Turn};
use crate::pack::Pack;
use crate::puzzle::Board;
use crate::puzzle::bloxorz::Holes;
use canvas::Canvas;
use drawing::Drawing;
use focus::Focus;
use numbers::NumberMode;
use play::{Play, PlayInput};
use tiles::TileMode;

pub enum Mode {
    /// Editing a Bloxorz level.
    Tiles(TileMode),
    /// Editing a maze.
    Numbers(NumberMode),
    Draw(Box<Drawing>),
    Play(Box<Play>),
}

/// The parts of the editor that a mode may change.
pub struct Workspace<'a> {
    pub document: &'a mut Document,
    pub settings: &'a mut ToolSettings,
    pub outbox: &'a mut Outbox,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pointer {
    Press(Cell, Press),
    Drag(Cell),
    Release,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Press {
    /// With the right button.
    pub erases: bool,
    pub shift: bool,
    /// It takes from the selection.
    pub subtracts: bool,
    /// For a selection or a paste that the press takes up or puts down.
    pub holes: Holes,
}

/// What both editing modes can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BoardCommand {
    Cut,
    Copy,
    Delete,
    SelectAll,
    /// Of a paste or the selection, or else of the whole level.
    Turn(Turn),
    /// Move the selection's contents by one cell.
    Nudge(Direction),
    /// Move one side outwards, or inwards if the amount is negative.
    Resize(Direction, i32),
    Splice(Splice),
    Cursor(Direction),
    /// Move the cursor, selecting as it goes.
    Extend(Direction),
}

/// Pasted text, read in each of the ways that a mode may want it.
pub struct Clipping {
    pasted: Result<Pasted, ReadError>,
    as_numbers: Result<Grid<u32>, ReadError>,
    /// If it is mostly another game's grids.
    as_grid: Option<ForeignGrid>,
}

impl Clipping {
    pub fn read(text: &str) -> Self {
        let pasted = clip::read(text);
        let may_be_a_grid = match &pasted {
            Ok(pasted) => matches!(pasted, Pasted::Clip(Clip::Numbers(_))),
            Err(error) => error.may_need_a_legend(),
        };
        let mut as_grid = if may_be_a_grid { ForeignGrid::of(text, None) } else { None };
        as_grid.take_if(|grid| !grid.readings[0].is_mostly_grids());
        Self { pasted, as_numbers: clip::numbers(text), as_grid }
    }
}

/// What to say of text that can't be pasted.
fn refusal(error: &ReadError) -> String {
    if error.found_no_level() {
        "Can't paste: there is no level in that text".into()
    } else {
        format!("Can't paste: {}", error.without_advice())
    }
}

/// Levels for the pack with their testers' results, and any warnings from reading them.
pub type NewLevels = (Pack, Vec<String>);

impl Mode {
    pub(super) fn editing(board: &Board) -> Self {
        match board {
            Board::Bloxorz(_) => Self::Tiles(TileMode::default()),
            Board::Maze(_) => Self::Numbers(NumberMode::default()),
        }
    }

    /// The mode for another board. Play goes on if that can be played.
    pub(super) fn afresh(&self, board: &Arc<Board>) -> Self {
        match self.play().map(|_| Play::new(board)) {
            Some(Ok(play)) => Self::Play(Box::new(play)),
            Some(Err(_)) | None => Self::editing(board),
        }
    }

    pub fn play(&self) -> Option<&Play> {
        match self {
            Self::Play(play) => Some(play),
            Self::Tiles(_) | Self::Numbers(_) | Self::Draw(_) => None,
        }
    }

    pub fn drawing(&self) -> Option<&Drawing> {
        if let Self::Draw(drawing) = self { Some(drawing) } else { None }
    }

    pub fn is_dragging(&self) -> bool {
        match self {
            Self::Tiles(tiles) => tiles.is_dragging(),
            Self::Numbers(numbers) => numbers.is_selecting(),
            Self::Draw(drawing) => drawing.is_held,
            Self::Play(_) => false,
        }
    }

    pub fn is_typing(&self) -> bool {
        matches!(self, Self::Numbers(numbers) if numbers.entry().is_some())
    }

    pub(super) fn focus(&self) -> Option<&Focus> {
        match self {
            Self::Tiles(tiles) => Some(&tiles.focus),
            Self::Numbers(numbers) => Some(&numbers.focus),
            Self::Draw(_) | Self::Play(_) => None,
        }
    }

    pub(super) fn focus_mut(&mut self) -> Option<&mut Focus> {
        match self {
            Self::Tiles(tiles) => Some(&mut tiles.focus),
            Self::Numbers(numbers) => Some(&mut numbers.focus),
            Self::Draw(_) | Self::Play(_) => None,
        }
    }

    /// Whether Copy has no part of the board to take. In a maze the cursor alone stands for one cell.
    pub(super) fn copies_the_level(&self) -> bool {
        match self {
            Self::Tiles(tiles) => tiles.focus.selection.is_none(),
            Self::Numbers(_) => false,
            Self::Draw(_) | Self::Play(_) => true,
        }
    }

    pub(super) fn can(&self, command: BoardCommand, board: &Board) -> bool {
        match command {
            BoardCommand::Copy => true,
            _ if self.play().is_some() => false,
            BoardCommand::Cut => !self.copies_the_level(),
            BoardCommand::Splice(splice) => {
                let Area { rows, cols, .. } = board.area();
                let is_there = splice.index
                    < i32::from(splice.inserts) + if splice.is_row { rows } else { cols };
                is_there
                    && canvas::is_allowed(Area::sized(
                        rows + splice.growth().row,
                        cols + splice.growth().col,
                    ))
            }
            BoardCommand::Resize(side, amount) => {
                canvas::is_allowed(board.resized_area(side, amount))
            }
            _ => true,
        }
    }

    pub(super) fn run_on_board(&mut self, command: BoardCommand, workspace: Workspace) {
        match self {
            Self::Tiles(tiles) => tiles.run_on_board(command, workspace),
            Self::Numbers(numbers) => numbers.run_on_board(command, workspace),
            Self::Draw(_) | Self::Play(_) => {}
        }
    }

    pub(super) fn point(&mut self, pointer: Pointer, workspace: Workspace) {
        match self {
            Self::Tiles(tiles) => tiles.point(pointer, workspace),
            Self::Numbers(numbers) => numbers.point(pointer, workspace),
            Self::Draw(drawing) => drawing.point(pointer, workspace),
            Self::Play(play) => {
                if let Pointer::Press(cell, _) = pointer {
                    play.send(PlayInput::StepTo(cell));
                }
            }
        }
    }

    /// Gives the levels, if that is what was pasted.
    pub(super) fn paste(&mut self, clipping: Clipping, workspace: Workspace) -> Option<NewLevels> {
        match self {
            Self::Tiles(tiles) => tiles.paste(clipping, workspace),
            Self::Numbers(numbers) => numbers.paste(clipping, workspace),
            Self::Draw(_) | Self::Play(_) => None,
        }
    }

    pub(super) fn apply_drags(&mut self, workspace: Workspace) {
        if let Self::Tiles(tiles) = self {
            tiles.apply_drags(workspace);
        }
    }

    /// Ends any stroke or typing, and keeps what it did.
    pub(super) fn finish(&mut self, workspace: Workspace) {
        match self {
            Self::Tiles(tiles) => tiles.point(Pointer::Release, workspace),
            Self::Numbers(numbers) => numbers.finish(workspace),
            Self::Draw(drawing) => drawing.is_held = false,
            Self::Play(_) => {}
        }
    }

    /// Takes back whatever is going on. With nothing, it drops the selection and gives false.
    pub(super) fn cancel(&mut self, workspace: Workspace) -> bool {
        match self {
            Self::Tiles(tiles) => tiles.cancel(workspace),
            Self::Numbers(numbers) => numbers.cancel(),
            Self::Draw(drawing) => {
                drawing.is_finished = true;
                true
            }
            Self::Play(_) => false,
        }
    }

    /// Keeps everything that points at a tile on that tile, now that the tiles have moved by `shift`.
    pub(super) fn follow(&mut self, shift: Cell, board: &Arc<Board>) {
        match self {
            Self::Tiles(tiles) => tiles.follow(shift, board),
            Self::Numbers(numbers) => numbers.focus.follow(shift, board),
            Self::Draw(_) => {}
            Self::Play(play) if play.is_on(board) => {}
            Self::Play(_) => *self = self.afresh(board),
        }
    }
}
