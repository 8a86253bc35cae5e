//! Drawing the route that a level is meant to have. It is the pin from the first move on.
//!
//! Each input is a step of the history, joined to the one before. So Undo goes input by input while the drawing
//! lasts, and takes it whole afterwards.

mod ghost;
mod mechanisms;
mod paving;
mod steering;

use super::{Canvas, Focus, Pointer, Workspace};
use crate::editor::following::Adjustment;
use crate::editor::{Document, StateId};
use crate::grid::{Cell, Direction};
use crate::pack::{Level, Pin};
use crate::propose::fit::Misfit;
use crate::puzzle::bloxorz::{Block, Split, Terrain, Tile};
use crate::puzzle::maze::{BLANK_NUMBER, Maze};
use crate::puzzle::{Board, Ending, Move, Replay, Solution};
use steering::Steer;
pub use steering::way_back;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DrawInput {
    /// Going back the way that it came shortens the route.
    Move(Move),
    Back,
    Restart,
    /// Put a mechanism under the block, or choose the ground to lay from here on.
    Lay(Tile),
    /// Give up the rest of the old route.
    DropGhost,
    /// Keep the route. If the block is standing, the goal goes there.
    Finish,
}

pub struct Drawing {
    /// The level as the drawing found it.
    pub original: Level,
    /// The document's offset then.
    original_offset: Cell,
    /// It is a maze with few numbers in it yet, so its ones stand for empty cells.
    pub fills_blanks: bool,
    /// What goes with each state of the pack that the drawing has been in.
    sketches: Vec<(StateId, Sketch)>,
    /// The level in the present one.
    level: Level,
    /// Its pin played out, once there is a start. Playing it looks at every cell, so it is kept.
    pub replay: Option<Replay>,
    pub sketch: Sketch,
    pub aim: Option<Aim>,
    pub(super) is_held: bool,
    /// The route has changed since the editor last fitted the level to it.
    pub(in crate::editor) is_unfitted: bool,
    pub(in crate::editor) is_finished: bool,
}

/// A split tile that is waiting for its landing cells.
#[derive(Clone, Copy)]
pub struct Aim {
    pub at: Cell,
    pub first_target: Option<Cell>,
    /// Where Enter would choose.
    pub cursor: Cell,
}

/// What there is to a drawing at one moment, beside the level.
#[derive(Clone, Default)]
pub struct Sketch {
    /// The drawing made the step that led here, so the next input joins that.
    pub(in crate::editor) is_drawn: bool,
    /// `None` until the route has been looked over.
    pub review: Option<Review>,
    pub lays_fragile: bool,
    /// The whole route as it was before it was cut short, until the pen meets it again.
    ghost: Option<Solution>,
}

#[derive(Clone, Default)]
pub struct Review {
    /// What is wrong with the route so far.
    pub misfit: Option<Misfit>,
    /// The next moves that would cut across the block's own footprints.
    pub cutting_moves: Vec<Direction>,
    /// The standing block could get here in so few moves, with other bridges.
    pub sooner: Option<usize>,
    /// The designer's numbers that had to change.
    pub adjustment: Option<Adjustment>,
}

impl Drawing {
    /// It goes on from the end of any pin.
    pub(in crate::editor) fn new(document: &Document) -> Self {
        let level = document.level();
        Self {
            original: level.clone(),
            original_offset: document.offset(),
            fills_blanks: is_mostly_blank(level),
            sketches: vec![(document.history().state(), Sketch::default())],
            level: level.clone(),
            replay: replay_of(level),
            sketch: Sketch::default(),
            aim: None,
            is_held: false,
            is_unfitted: level.board.is_bloxorz(),
            is_finished: false,
        }
    }

    /// The old route, and how many of its moves are still the pen's too.
    pub fn ghost(&self) -> Option<(Replay, usize)> {
        let old = Replay::forced(&self.level.board, self.sketch.ghost.as_ref()?)?;
        let shared = ghost::moves_shared(&old, self.replay.as_ref()?);
        Some((old, shared))
    }

    fn has_won(&self) -> bool {
        self.replay.as_ref().is_some_and(|replay| replay.ending == Ending::Won)
    }

    fn moves(&self) -> Solution {
        self.level.pinned_moves().cloned().unwrap_or_default()
    }

    pub(in crate::editor) fn has_been_in(&self, state: StateId) -> bool {
        self.sketches.iter().any(|(known, _)| *known == state)
    }

    /// Goes along with Undo and Redo. Gives false if something else has changed the level, which ends the drawing.
    pub(in crate::editor) fn follow(&mut self, document: &Document) -> bool {
        let state = document.history().state();
        if let Some((_, sketch)) = self.sketches.iter().rfind(|(known, _)| *known == state) {
            self.sketch = Sketch { lays_fragile: self.sketch.lays_fragile, ..sketch.clone() };
            self.take_up(document.level());
        } else if self.level.is_same_version(document.level()) {
            self.sketch.is_drawn = false;
            self.remember(document);
        } else {
            return false;
        }
        true
    }

    /// Takes the review of the input that led to `state`. Any edits that came of it count as part of that input.
    pub(in crate::editor) fn note_review(
        &mut self,
        review: Review,
        state: StateId,
        document: &Document,
    ) {
        self.sketches.retain(|(known, _)| *known != state);
        self.sketch.review = Some(review);
        self.remember(document);
    }

    fn remember(&mut self, document: &Document) {
        self.sketches.push((document.history().state(), self.sketch.clone()));
        self.take_up(document.level());
    }

    fn take_up(&mut self, level: &Level) {
        if !self.level.is_same_version(level) {
            self.aim = None;
            self.replay = replay_of(level);
        }
        self.level = level.clone();
    }

    pub(in crate::editor) fn run(&mut self, input: DrawInput, workspace: Workspace) {
        let mut focus = Focus::default();
        let canvas = &mut Canvas::new(workspace, &mut focus);
        if matches!(input, DrawInput::Move(Move::Go(_))) && self.replay.is_none() {
            self.put_start(Cell::new(canvas.area().rows / 2, 1), canvas);
        }
        if let Some(aim) = &mut self.aim {
            match input {
                DrawInput::Move(Move::Go(direction)) => {
                    aim.cursor = aim.cursor.step(direction);
                    canvas.outbox.reveal = Some(aim.cursor);
                }
                DrawInput::Finish => self.choose_target(None, canvas),
                _ => self.aim = None,
            }
            if matches!(input, DrawInput::Move(_) | DrawInput::Finish | DrawInput::Back) {
                return;
            }
        }
        match input {
            DrawInput::Finish => return self.finish(canvas),
            DrawInput::Restart => return self.cut(Solution::default(), None, canvas),
            DrawInput::DropGhost => return self.drop_ghost(canvas),
            DrawInput::Lay(tile) => return self.lay(tile, canvas),
            DrawInput::Move(step) => self.steer(Steer::By(step), canvas),
            DrawInput::Back => self.steer(Steer::Back, canvas),
        }
        let Some(replay) = &self.replay else { return };
        canvas.outbox.reveal = Some(replay.last().piece[0]);
        self.is_finished = self.has_won();
    }

    pub(super) fn point(&mut self, pointer: Pointer, workspace: Workspace) {
        let mut focus = Focus::default();
        let canvas = &mut Canvas::new(workspace, &mut focus);
        match (pointer, &self.replay) {
            (Pointer::Press(cell, _), _) if self.aim.is_some() => {
                self.choose_target(Some(cell), canvas)
            }
            (Pointer::Press(cell, _), None) => {
                self.is_held = true;
                self.put_start(canvas.area().expanded(1).nearest(cell), canvas);
            }
            (Pointer::Press(cell, _), Some(replay)) => {
                self.is_held = true;
                match steering::moves_until(cell, replay, canvas.board()) {
                    // Every path leaves S alike, so a press there begins a new one.
                    Some(0) if canvas.board().is_maze() => {
                        self.cut(Solution::default(), None, canvas)
                    }
                    Some(made) => {
                        let ghost = self.sketch.ghost.clone().unwrap_or(self.moves());
                        self.cut(self.moves().beginning(made), Some(ghost), canvas);
                    }
                    None => self.steer(Steer::To(cell), canvas),
                }
            }
            (Pointer::Drag(cell), _) if self.is_held => self.steer(Steer::To(cell), canvas),
            (Pointer::Drag(_), _) => {}
            (Pointer::Release, _) => {
                self.is_finished = self.is_held && self.has_won();
                self.is_held = false;
            }
        }
    }

    fn put_start(&mut self, cell: Cell, canvas: &mut Canvas) {
        if canvas.grow_to(cell.into()) {
            let cell = cell + canvas.document.drift();
            canvas.terrain_mut().place(Tile::Start, Block([cell; 2]));
            self.commit(canvas);
        }
    }

    fn steer(&mut self, steer: Steer, canvas: &mut Canvas) {
        let Some(replay) = self.replay.clone() else { return };
        let made = replay.moves();
        let moves = steering::steer(steer, replay, canvas.board());
        let old = self.sketch.ghost.as_ref();
        if let Some(joined) = old.and_then(|old| ghost::joined(&moves, made, old, canvas.board())) {
            canvas.outbox.tell("Joined the rest of the route");
            self.sketch.ghost = None;
            self.redraw(joined, canvas);
            // The pen is now at the far end, and no longer under the pointer.
            self.is_held = false;
            self.is_finished = self.has_won();
        } else if moves != self.moves() {
            self.redraw(moves, canvas);
        }
    }

    /// The route as it was gets a row of its own in the history, so that it outlasts the drawing.
    fn cut(&mut self, moves: Solution, ghost: Option<Solution>, canvas: &mut Canvas) {
        self.sketch.is_drawn = false;
        self.sketch.ghost = ghost;
        self.redraw(moves, canvas);
    }

    fn drop_ghost(&mut self, canvas: &mut Canvas) {
        if self.sketch.ghost.take().is_some() {
            self.redraw(self.moves(), canvas);
        }
    }

    fn lay(&mut self, tile: Tile, canvas: &mut Canvas) {
        let moves = self.moves();
        match tile {
            Tile::Floor | Tile::Fragile => self.sketch.lays_fragile = tile == Tile::Fragile,
            _ if moves.moves() == 0 => canvas.outbox.warn("Roll the block to where that goes"),
            Tile::Split => match mechanisms::place_for_a_split(canvas.terrain(), &moves) {
                Ok(at) => self.aim = Some(Aim { at, first_target: None, cursor: at }),
                Err(reason) => canvas.outbox.warn(reason),
            },
            Tile::RetractedBridge => {
                _ = self.put(canvas, |terrain| mechanisms::put_bridge(terrain, &moves))
            }
            switch => {
                _ = self.put(canvas, |terrain| mechanisms::put_switch(terrain, &moves, switch))
            }
        }
    }

    /// With no `pressed` cell, it is the cursor's.
    fn choose_target(&mut self, pressed: Option<Cell>, canvas: &mut Canvas) {
        let Some(aim) = &mut self.aim else { return };
        aim.cursor = pressed.unwrap_or(aim.cursor);
        let Some(first) = aim.first_target else {
            aim.first_target = Some(aim.cursor);
            return;
        };
        let split = Split { at: aim.at, to: [first, aim.cursor] };
        if self.put(canvas, |terrain| mechanisms::put_split(terrain, split)) {
            self.aim = None;
        }
    }

    /// Gives false, with a warning and no change, if the mechanism can't go there.
    fn put(
        &mut self,
        canvas: &mut Canvas,
        change: impl FnOnce(&mut Terrain) -> Result<(), String>,
    ) -> bool {
        let mut terrain = canvas.terrain().clone();
        if let Err(reason) = change(&mut terrain) {
            canvas.outbox.warn(reason);
            return false;
        }
        *canvas.terrain_mut() = terrain;
        self.redraw(self.moves(), canvas);
        true
    }

    fn redraw(&mut self, moves: Solution, canvas: &mut Canvas) {
        let is_unique = match &*self.original.board {
            Board::Bloxorz(original) => {
                let shift = canvas.document.offset() - self.original_offset;
                if !paving::pave(&moves, &self.sketch, original, shift, canvas) {
                    return canvas.revert();
                }
                mechanisms::toggle_if_pressed_again(canvas.terrain_mut(), &self.moves(), &moves);
                self.original.must_be_unique()
            }
            Board::Maze(original) => {
                if let Board::Maze(maze) = canvas.document.level_mut().board_mut() {
                    self.restore_numbers(maze, original, &moves);
                }
                true
            }
        };
        canvas.document.level_mut().pin = (moves.moves() > 0).then_some(Pin { moves, is_unique });
        self.commit(canvas);
    }

    /// Gives the cells that the path has left their numbers back.
    fn restore_numbers(&self, maze: &mut Maze, original: &Maze, moves: &Solution) {
        let mut restored = original.clone();
        // Had they been typed after the pin, they would be locked already.
        if self.fills_blanks && self.original.pin.is_none() && moves.moves() > 0 {
            restored
                .locked
                .extend(original.cells().filter(|&cell| original.get(cell) != Some(BLANK_NUMBER)));
        }
        for cell in Replay::forced_under(original, moves)
            .strides()
            .flat_map(|(from, way)| [from[0], from[0].step(way)])
        {
            if let Some(number) = maze.get(cell) {
                restored.set(cell, number);
            }
        }
        *maze = restored;
    }

    fn finish(&mut self, canvas: &mut Canvas) {
        self.drop_ghost(canvas);
        if let (Some(terrain), Some([cell, other])) =
            (canvas.board().terrain(), self.replay.as_ref().map(|replay| replay.last().piece))
            && cell == other
            && terrain.tiles.get(cell).is_some_and(Tile::is_ground)
        {
            canvas.terrain_mut().place(Tile::Goal, Block([cell; 2]));
            paving::take_up_the_unused(canvas.terrain_mut(), [&self.moves()]);
            self.commit(canvas);
        }
        self.is_finished = true;
    }

    fn commit(&mut self, canvas: &mut Canvas) {
        let earlier = canvas.document.history().state();
        canvas.commit(if canvas.board().is_maze() { "Draw a path" } else { "Draw a route" });
        if self.sketch.is_drawn {
            canvas.document.join_steps_since(earlier);
        }
        self.sketch.is_drawn = true;
        self.sketch.review = None;
        self.remember(canvas.document);
        self.is_unfitted = true;
    }
}

fn replay_of(level: &Level) -> Option<Replay> {
    Replay::forced(&level.board, level.pinned_moves().unwrap_or(&Solution::default()))
}

/// Whether it is a maze in which at least half of the cells off the pin hold ones.
fn is_mostly_blank(level: &Level) -> bool {
    let Some(maze) = level.board.maze() else { return false };
    let blanks = maze.numbers.values().iter().filter(|&&number| number == BLANK_NUMBER).count();
    let on_the_path = level.pinned_moves().map_or(0, Solution::moves);
    2 * blanks >= maze.numbers.area().size().saturating_sub(on_the_path).max(1)
}
