//! Everything that can be asked of the editor, and who carries it out.

use super::{
    BoardCommand, DraftCommand, DrawInput, Editor, Field, GeneratorCommand, LevelCommand, Mode,
    NumberCommand, Play, PlayInput, Pointer, Press, ProgramTest, RouteChoice, Seek, StateId,
    Subject, TesterCommand, TileCommand, TrimCommand,
};
use crate::contest::stress::Failure;
use crate::editor::TestRequest;
use crate::grid::Cell;
use crate::propose::generate::Amount;
use crate::puzzle::bloxorz::Tile;
use crate::puzzle::maze::Maze;
use crate::solve::Budget;
use crate::words::counted;

#[derive(Clone, Debug, PartialEq, derive_more::From)]
pub enum Command {
    Undo,
    Redo,
    /// Go to any state of the history.
    GoTo(StateId),
    /// Make the level that this state's step edited what it was then.
    RestoreLevel(StateId),
    #[from]
    Drafts(DraftCommand),
    BackToSolvable,
    /// Stop whatever is going on: a stroke, a paste, typing, wiring, or else the selection.
    Cancel,
    /// End any stroke or typing, and keep what it did.
    FinishInput,
    /// Whole levels join the pack. Anything less goes onto the board.
    Paste(String),
    /// Keystrokes in one field make one step, until [`Command::StopDescribing`].
    Describe(Subject, Field, String),
    StopDescribing,
    #[from]
    Pointer(Pointer),
    #[from]
    Board(BoardCommand),
    #[from]
    Tiles(TileCommand),
    #[from]
    Numbers(NumberCommand),
    #[from]
    Play(PlayInput),
    ToggleDrawing,
    #[from]
    Draw(DrawInput),
    /// With no amount, it is the last one.
    FillWithFalseTrails(Option<Amount>),
    /// Put this number at the cursor, and change whichever others the pin then needs.
    ChooseNumber(u32),
    #[from]
    Levels(LevelCommand),
    /// Put the levels in this order, which has each one's index once.
    ReorderLevels(Vec<usize>),
    #[from]
    Generator(GeneratorCommand),
    /// Add the cases that a program fails on to the pack, and open the last.
    OpenFailure(Box<Failure>),
    TestProgram(TestRequest),
    StopTesting,

    TogglePlay,
    StopPlaying,
    /// Play on from the shown step of the route.
    PlayFromHere,
    /// Play back the tester's try at this place in the list.
    WatchTry(usize),
    #[from]
    Testers(TesterCommand),
    /// Let a game's animation run on. `speed` scales playback of the solution.
    Tick {
        seconds: f32,
        speed: f32,
    },

    /// Show another move of the route.
    #[from]
    Seek(Seek),
    #[from]
    Show(RouteChoice),
    /// Put the shown route on the clipboard, as letters.
    CopyMoves,
    /// Pin a solution, and record what the level needs.
    Pin,
    Unpin,
    /// Set whether the level must not be solvable without this switch or split tile.
    Require(Cell, bool),
    /// Set whether the pin must be the only shortest solution.
    RequireUnique(bool),
    #[from]
    Trim(TrimCommand),
    /// Make the fix at this place in the list.
    Fix(usize),
    SetBudget(Budget),
}

fn continues_drawing(command: &Command) -> bool {
    matches!(
        command,
        Command::Undo
            | Command::Redo
            | Command::Pointer(_)
            | Command::Draw(_)
            | Command::ToggleDrawing
            | Command::Cancel
            | Command::Board(BoardCommand::Cursor(_) | BoardCommand::Extend(_))
            | Command::Numbers(NumberCommand::Largest(_))
            | Command::Drafts(DraftCommand::Keep)
            | Command::Describe(..)
            | Command::StopDescribing
            | Command::Tick { .. }
    )
}

impl Editor {
    /// Whether a command would do anything, for greying out its controls.
    pub fn can(&self, command: &Command) -> bool {
        let history = self.document.history();
        let is_solvable = self.analysis.replay().is_some();
        let is_editing = self.mode.play().is_none();
        match command {
            Command::Undo => {
                let is_unfinished = self.document.state().is_none() || self.mode.is_typing();
                history.position() > 0
                    || is_unfinished
                    || self.pending.has_step_after(history.state())
            }
            Command::Redo => history.can_redo(),
            Command::BackToSolvable => self.way_back().is_some(),
            Command::Require(cell, true) => self.can_require(*cell),
            Command::RequireUnique(_) => self.document.level().pin.is_some(),
            Command::Board(command) => self.mode.can(*command, self.board()),
            Command::Tiles(_) => is_editing && self.board().is_bloxorz(),
            Command::Numbers(_) => is_editing && self.board().is_maze(),
            Command::Draw(_) => self.mode.drawing().is_some(),
            Command::FillWithFalseTrails(_) => {
                is_editing && self.board().is_maze() && self.document.level().pin.is_some()
            }
            Command::Play(PlayInput::Watch) => is_solvable,
            Command::Seek(_) | Command::CopyMoves | Command::PlayFromHere => {
                self.analysis.shown().is_some()
            }
            Command::Show(RouteChoice::Pinned) => self.document.level().pin.is_some(),
            Command::Play(_) => self.mode.play().is_some(),
            Command::Pin => self.replay_to_pin().is_some(),
            Command::Unpin => self.document.level().has_design(),
            Command::Trim(TrimCommand::Apply) => self
                .trimming()
                .is_some_and(|trim| trim.plan.as_ref().is_some_and(|plan| !plan.edits.is_empty())),
            Command::Trim(_) => is_solvable && matches!(self.mode, Mode::Tiles(_)),
            _ => true,
        }
    }

    /// The one way in which the window changes anything.
    pub fn run(&mut self, command: impl Into<Command>) {
        let command = self.for_the_pen(command.into());
        if !self.can(&command) {
            return;
        }
        if !self.continues_input(&command) {
            self.finish_input();
        }
        if !continues_drawing(&command) {
            self.stop_drawing();
        }
        self.carry_out(command);
        self.follow_document();
    }

    /// While a route is drawn, the tiles act on the block, and Escape or Undo first calls a split off.
    fn for_the_pen(&self, command: Command) -> Command {
        let Some(drawing) = self.mode.drawing().filter(|_| self.board().is_bloxorz()) else {
            return command;
        };
        match command {
            Command::Cancel | Command::Undo if drawing.aim.is_some() => DrawInput::Back.into(),
            Command::Tiles(TileCommand::Brush(brush)) => match brush.tile {
                Tile::Goal => DrawInput::Finish.into(),
                Tile::Hole | Tile::Start | Tile::ExtendedBridge => command,
                tile => DrawInput::Lay(tile).into(),
            },
            _ => command,
        }
    }

    /// Whether the command is part of a stroke or of typing, or has no bearing on them.
    fn continues_input(&self, command: &Command) -> bool {
        match command {
            Command::Pointer(Pointer::Drag(_) | Pointer::Release)
            | Command::Board(BoardCommand::Cursor(_) | BoardCommand::Extend(_))
            | Command::Tiles(TileCommand::Apply)
            | Command::Cancel
            | Command::StopDescribing
            | Command::Tick { .. } => true,
            Command::Numbers(NumberCommand::Largest(_)) => true,
            Command::Numbers(NumberCommand::ToggleLock) => false,
            Command::Numbers(_) => self.mode.is_typing(),
            Command::Undo => self.mode.is_typing(),
            Command::Draw(_) => true,
            _ => false,
        }
    }

    fn carry_out(&mut self, command: Command) {
        match command {
            Command::Undo if self.mode.is_typing() => _ = self.with_mode(Mode::cancel),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::GoTo(state) => self.go_to(state),
            Command::RestoreLevel(state) => self.restore_level(state),
            Command::Drafts(command) => self.run_on_drafts(command),
            Command::BackToSolvable => self.go_back(),
            Command::Cancel => {
                if !self.with_mode(Mode::cancel) {
                    self.pending.trim = None;
                    self.pending.cancel_steps_after(self.document.history().state());
                    self.analysis.choose(RouteChoice::USUAL);
                }
            }
            Command::FinishInput => {}
            Command::Paste(text) => self.paste(text),
            Command::Describe(subject, field, text) => self.document.describe(subject, field, text),
            Command::StopDescribing => self.document.stop_describing(),

            Command::Pointer(pointer) => self.point(pointer),
            Command::ToggleDrawing => self.toggle_drawing(),

            Command::FillWithFalseTrails(amount) => self.fill_with_false_trails(amount),
            Command::ChooseNumber(number) => self.choose_number(number),
            Command::Numbers(NumberCommand::Largest(number)) => {
                self.settings.largest_numbers.insert(self.level_id(), number);
            }
            Command::Board(BoardCommand::Copy) if self.mode.copies_the_level() => {
                self.run_on_levels(LevelCommand::Copy)
            }
            Command::Board(command) => {
                self.with_mode(|mode, workspace| mode.run_on_board(command, workspace))
            }
            Command::Tiles(_) | Command::Numbers(_) | Command::Draw(_) => {
                self.with_mode(|mode, workspace| match (mode, command) {
                    (Mode::Tiles(tiles), Command::Tiles(command)) => tiles.run(command, workspace),
                    (Mode::Numbers(numbers), Command::Numbers(command)) => {
                        numbers.run(command, workspace)
                    }
                    (Mode::Draw(drawing), Command::Draw(input)) => drawing.run(input, workspace),
                    _ => {}
                })
            }
            Command::Play(input) => {
                if let Some(play) = self.start_playing() {
                    play.send(input);
                }
            }
            Command::Levels(command) => self.run_on_levels(command),
            Command::ReorderLevels(order) => self.reorder_levels(&order),
            Command::Generator(command) => self.run_generator(command),
            Command::OpenFailure(failure) => self.open_failure(*failure),
            Command::TestProgram(request) => self.test_program(request),
            Command::StopTesting => self.program_test = ProgramTest::Idle,

            Command::TogglePlay if self.mode.play().is_none() => _ = self.start_playing(),
            Command::TogglePlay | Command::StopPlaying => self.stop_playing(),
            Command::PlayFromHere => self.play_from_here(),
            Command::WatchTry(index) => self.watch_try(index),
            Command::Testers(command) => self.run_on_testers(command),
            Command::Tick { seconds, speed } => {
                if let Mode::Play(play) = &mut self.mode {
                    play.tick(seconds, speed);
                }
                self.gallery.tick(seconds, speed);
            }

            Command::Seek(seek) => {
                self.outbox.reveal =
                    self.analysis.seek(seek, self.level_id(), self.document.offset())
            }
            Command::Show(choice) => {
                self.stop_playing();
                self.analysis.choose(choice);
            }
            Command::CopyMoves => {
                if let Some(shown) = self.analysis.shown() {
                    self.outbox.copied_text = Some(shown.moves.to_string());
                    self.outbox.tell(format!("Copied {}", counted(shown.moves.moves(), "move")));
                }
            }
            Command::Pin => self.pin(),
            Command::Unpin => self.unpin(),
            Command::Require(cell, is_needed) => self.require(cell, is_needed),
            Command::RequireUnique(is_unique) => self.require_unique(is_unique),
            Command::Trim(command) => self.run_trim(command),
            Command::Fix(index) => {
                if let Some(fix) = self.analysis.fix(index).cloned() {
                    self.apply_fix(fix, "Fix", |_| {});
                }
            }
            Command::SetBudget(budget) => {
                self.jobs.set_budget(budget);
                self.analysis.retry(self.document.level());
            }
        }
    }

    /// A drag out of a maze's S draws its path.
    fn point(&mut self, pointer: Pointer) {
        let is_from_s = matches!(self.mode, Mode::Numbers(_))
            && self.mode.is_dragging()
            && self.cursor() == Some(Maze::START);
        if is_from_s && matches!(pointer, Pointer::Drag(cell) if self.board().area().contains(cell))
        {
            self.toggle_drawing();
            self.point(Pointer::Press(Maze::START, Press::default()));
        }
        self.with_mode(|mode, workspace| mode.point(pointer, workspace));
    }

    fn choose_number(&mut self, number: u32) {
        let Some((cell, choices)) = self.analysis.choices() else { return };
        if let Some((_, repair)) = choices.numbers.iter().find(|choice| choice.0 == number).cloned()
        {
            self.apply_fix(repair, &format!("Type {number}"), |level| {
                level.type_number([cell], number)
            });
        }
    }

    fn play_from_here(&mut self) {
        let Some(moves) =
            self.analysis.shown().map(|shown| shown.moves.beginning(self.analysis.step()))
        else {
            return;
        };
        self.stop_playing();
        if let Some(play) = self.start_playing() {
            play.skip(&moves);
        }
    }

    /// Gives the game, unless the level can't be played.
    pub(super) fn start_playing(&mut self) -> Option<&mut Play> {
        if self.mode.play().is_none() {
            match Play::new(self.document.board()) {
                Ok(play) => self.mode = Mode::Play(Box::new(play)),
                Err(flaw) => self.outbox.warn(format!("This level can't be played yet: {flaw}")),
            }
        }
        match &mut self.mode {
            Mode::Play(play) => Some(play),
            Mode::Tiles(_) | Mode::Numbers(_) | Mode::Draw(_) => None,
        }
    }

    pub(super) fn stop_playing(&mut self) {
        if self.mode.play().is_some() {
            self.mode = Mode::editing(self.board());
        }
    }
}
