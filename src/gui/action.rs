//! The one table of commands. Menus, buttons, keys, the command finder and the list of keys all come from it.

use std::sync::LazyLock;

use egui::{Key, KeyboardShortcut, Modifiers, ThemePreference};

use super::preferences::{Setting, Tab};
use crate::editor::files::{Destination, ExportOrder, FileCommand, LevelChoice};
use crate::editor::{
    BoardCommand, Brush, Command, DraftCommand, LevelCommand, NumberCommand, Overlay, PlayInput,
    RouteChoice, Seek, TileCommand, ToolKind, TrimCommand,
};
use crate::export::Export;
use crate::grid::{Axis, Direction, Turn};
use crate::puzzle::bloxorz::{Pose, Ruleset, Tile, WireAction};
use crate::puzzle::{Move, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialog {
    Export,
    Generate,
    /// Generate, already at work on hiding the open level's route.
    Hide,
    Stress,
    Overview,
    Scores,
    CommandFinder,
    Shortcuts,
    Rules,
}

/// Something that a control or a key asks for: a command for the editor or its files, or a change to the window.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Edit(Command),
    File(FileCommand),
    Open(Dialog),
    Paste,
    Rename,
    FindLevel,
    Toggle(Setting),
    Theme(ThemePreference),
    Overlay(Overlay),
    Tab(Tab),
    ZoomIn,
    ZoomOut,
    ZoomToFit,
    RaiseBudget,
    /// After a win go on to the next level, and after a fall start again.
    Proceed,
    LeaveBoard,
}

impl<C: Into<Command>> From<C> for Action {
    fn from(command: C) -> Self {
        Self::Edit(command.into())
    }
}

impl From<FileCommand> for Action {
    fn from(command: FileCommand) -> Self {
        Self::File(command)
    }
}

/// When a row's keys work.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    /// Even while typing in a text field.
    Always,
    NotTyping,
    /// While editing, with the keyboard on the board.
    Board,
    /// While editing a Bloxorz level. In a maze, letters and digits are typed.
    Tiles,
    Maze,
    Play,
}

impl Scope {
    /// Whether a key may mean one thing here and another there.
    pub fn is_apart_from(self, other: Self) -> bool {
        (self == Self::Play) != (other == Self::Play)
            || matches!((self, other), (Self::Tiles, Self::Maze) | (Self::Maze, Self::Tiles))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Group {
    File,
    Examples,
    Edit,
    Level,
    Solution,
    View,
    Help,
    Tools,
    Tiles,
    Keyboard,
    Play,
}

pub struct Row {
    pub action: Action,
    /// What a changed key is stored under. It never changes, however the label is reworded.
    pub id: &'static str,
    pub label: &'static str,
    /// The tooltip, where the label isn't enough.
    pub help: &'static str,
    pub keys: Vec<KeyboardShortcut>,
    pub scope: Scope,
    pub group: Group,
    /// A line goes above it in its menu.
    pub starts_section: bool,
    /// Otherwise it has a control of its own, or only its keys and the command finder.
    pub is_in_menu: bool,
}

pub const COPY_JUDGE_INPUT: FileCommand = FileCommand::Export(ExportOrder {
    export: Export::JudgeInput,
    levels: LevelChoice::Chosen,
    destination: Destination::Clipboard,
});

pub static TABLE: LazyLock<Vec<Row>> = LazyLock::new(table);

pub fn row_of(action: &Action) -> Option<&'static Row> {
    TABLE.iter().find(|row| row.action == *action)
}

/// Reads keys such as `Ctrl+Shift+Z Ctrl+Y`. Ctrl is Cmd on macOS.
fn shortcuts(keys: &str) -> Vec<KeyboardShortcut> {
    let shortcut = |text: &str| {
        let key =
            text.rsplit('+').next().and_then(Key::from_name).expect("a test builds the table");
        let [command, shift, alt] = ["Ctrl+", "Shift+", "Alt+"].map(|name| text.contains(name));
        KeyboardShortcut::new(Modifiers { command, shift, alt, ..Modifiers::NONE }, key)
    };
    keys.split_whitespace().map(shortcut).collect()
}

type Text = &'static str;

struct Builder {
    rows: Vec<Row>,
    group: Group,
    scope: Scope,
    starts_section: bool,
    is_in_menu: bool,
}

impl Builder {
    fn section(&mut self, group: Group, scope: Scope) {
        self.group = group;
        self.scope = scope;
        self.starts_section = true;
        self.is_in_menu = true;
    }

    fn add(&mut self, id: Text, action: impl Into<Action>, label: Text, keys: &str, help: Text) {
        let &mut Self { group, scope, starts_section, is_in_menu, .. } = self;
        let (action, keys) = (action.into(), shortcuts(keys));
        self.rows.push(Row {
            action,
            id,
            label,
            help,
            keys,
            scope,
            group,
            starts_section,
            is_in_menu,
        });
        self.starts_section = false;
    }
}

#[rustfmt::skip]
fn table() -> Vec<Row> {
    let mut t = Builder { rows: Vec::new(), group: Group::File, scope: Scope::Always, starts_section: true, is_in_menu: true };
    t.add("new_pack", FileCommand::New, "New pack", "Ctrl+N", "");
    t.add("open", FileCommand::Open(None), "Open…", "Ctrl+O", "Open a pack or judge input");
    t.section(Group::Examples, Scope::Always);
    t.add("example_first_steps", FileCommand::Example(0), "Example: First steps", "", "Bloxorz levels that teach the game");
    t.add("example_mechanisms", FileCommand::Example(1), "Example: Mechanisms", "", "Levels with switches, bridges and splits");
    t.add("example_number_mazes", FileCommand::Example(2), "Example: Number mazes", "", "");
    t.add("example_generated", FileCommand::Example(3), "Example: Generated", "", "A dozen levels from the generator");
    t.add("example_wrong_turns", FileCommand::Example(4), "Example: Wrong turns", "", "Routes that were drawn, and then hidden");
    t.section(Group::File, Scope::Always);
    t.add("save", FileCommand::Save, "Save", "Ctrl+S", "");
    t.add("save_as", FileCommand::SaveAs, "Save as…", "Ctrl+Shift+S", "");
    t.add("import_levels", FileCommand::Import, "Import levels…", "Ctrl+I", "Add another file's levels to this pack, or read testers' results");
    t.add("export", Action::Open(Dialog::Export), "Export…", "Ctrl+E", "A playable page, a handout, pictures, judge input, a test set or JSON");
    t.section(Group::File, Scope::Always);
    t.add("recover_unsaved_work", FileCommand::Recover, "Recover unsaved work…", "", "Look for edits that were left by a crash");
    t.add("quit", FileCommand::Quit, "Quit", "Ctrl+Q", "");

    t.section(Group::Edit, Scope::NotTyping);
    t.add("undo", Command::Undo, "Undo", "Ctrl+Z", "");
    t.add("redo", Command::Redo, "Redo", "Ctrl+Shift+Z Ctrl+Y", "");
    t.add("back_to_last_solvable", Command::BackToSolvable, "Back to when it worked", "Ctrl+B", "Put this level back as it was when it could last be solved, or was last as intended");
    t.add("keep_a_draft", DraftCommand::Keep, "Keep a draft", "V", "Save this version with the level, to compare or to come back to");
    t.section(Group::Edit, Scope::Board);
    t.add("cut", BoardCommand::Cut, "Cut", "Ctrl+X", "");
    t.add("copy", BoardCommand::Copy, "Copy", "Ctrl+C", "Copy the selection as text");
    t.add("paste", Action::Paste, "Paste", "Ctrl+V", "Paste tiles, numbers, or whole levels from a judge's page");
    t.add("copy_level", LevelCommand::Copy, "Copy level", "Ctrl+Shift+C", "Copy this level whole, with its name, notes and pin");
    t.add("copy_as_judge_input", COPY_JUDGE_INPUT, "Copy as judge input", "Ctrl+Shift+J", "Copy this level as a judge would give it to a program");
    t.add("delete", BoardCommand::Delete, "Delete", "Delete Backspace", "Clear the selection");
    t.add("select_all", BoardCommand::SelectAll, "Select all", "Ctrl+A", "");
    t.section(Group::Edit, Scope::Tiles);
    const TURNS: &str = "Acts on a paste or the selection, or else on the whole level";
    t.add("flip_horizontally", BoardCommand::Turn(Turn::FlipHorizontal), "Flip horizontally", "X", TURNS);
    t.add("flip_vertically", BoardCommand::Turn(Turn::FlipVertical), "Flip vertically", "Y", TURNS);
    t.add("rotate_right", BoardCommand::Turn(Turn::RotateRight), "Rotate right", "Z", TURNS);
    t.add("rotate_left", BoardCommand::Turn(Turn::RotateLeft), "Rotate left", "Shift+Z", TURNS);
    t.is_in_menu = false;
    t.add("use_game_rules", TileCommand::SetRules(Ruleset::Game), "Use Game rules", "", "As the original game plays: two switches act in turn, and only the cells that are landed on count");
    t.add("use_strict_rules", TileCommand::SetRules(Ruleset::Strict), "Use Strict rules", "", "Two switches act at once, a bridge that goes drops what is on it, and joining lands on both cells");
    t.add("trim_to_content", TileCommand::Crop, "Crop", "Ctrl+T", "Remove the empty rows and columns around the tiles");

    t.section(Group::Level, Scope::Always);
    t.add("add_bloxorz_level", LevelCommand::Add(Puzzle::Bloxorz), "Add Bloxorz level", "Ctrl+L", "");
    t.add("add_number_maze", LevelCommand::Add(Puzzle::Maze), "Add Number Maze", "Ctrl+Shift+L", "");
    t.add("generate", Action::Open(Dialog::Generate), "Generate…", "Ctrl+G", "Find new levels, or improve this one");
    t.add("test_a_program", Action::Open(Dialog::Stress), "Test a program…", "Ctrl+U", "Run your own solver, and find a small level that it gets wrong");
    t.section(Group::Level, Scope::NotTyping);
    t.add("rename_level", Action::Rename, "Rename level", "Ctrl+R", "");
    t.add("duplicate_level", LevelCommand::Duplicate, "Duplicate level", "Ctrl+D", "");
    t.add("delete_level", LevelCommand::Delete, "Delete level", "Ctrl+Delete Ctrl+Backspace", "");
    t.section(Group::Level, Scope::NotTyping);
    t.add("pack_table", Action::Open(Dialog::Overview), "Pack table", "Ctrl+K", "Compare and sort the levels by moves, mechanisms and dead ends");
    t.add("find_a_level", Action::FindLevel, "Find a level", "Ctrl+F", "Filter the list by name, or go to a number");
    t.is_in_menu = false;
    t.add("previous_level", LevelCommand::OpenPrevious, "Previous level", "PageUp", "");
    t.add("next_level", LevelCommand::OpenNext, "Next level", "PageDown", "");
    t.add("move_level_up", LevelCommand::MoveUp, "Move level up", "Shift+PageUp", "");
    t.add("move_level_down", LevelCommand::MoveDown, "Move level down", "Shift+PageDown", "");
    t.section(Group::Level, Scope::Always);
    t.add("play_or_edit", Command::TogglePlay, "Play or edit", "F5", "Switch between playing this level and editing it");

    t.section(Group::Solution, Scope::NotTyping);
    t.add("show_the_solution", Action::Toggle(Setting::Solution), "Show the solution", "Ctrl+J", "Turn this off to avoid spoilers");
    t.is_in_menu = false;
    t.add("go_to_the_first_step", Seek::First, "Go to the first step", "Home", "");
    t.add("previous_step", Seek::Previous, "Previous step", "[ Ctrl+Left", "");
    t.add("next_step", Seek::Next, "Next step", "] Ctrl+Right", "");
    t.add("go_to_the_last_step", Seek::Last, "Go to the last step", "End", "");
    t.add("previous_leg", Seek::PreviousLeg, "Previous leg", "Ctrl+Up", "");
    t.add("next_leg", Seek::NextLeg, "Next leg", "Ctrl+Down", "Go on to the next switch, split or join");
    t.is_in_menu = true;
    t.add("copy_the_moves", Command::CopyMoves, "Copy the moves", "", "Copy the shown route as letters. Pasting such letters shows where they go.");
    t.add("play_from_here", Command::PlayFromHere, "Play from here", "Ctrl+F5", "Take over at the step that is shown");
    t.add("watch_the_solution", PlayInput::Watch, "Watch the solution", "Shift+F5", "Play the shortest solution back, or stop it");
    t.section(Group::Solution, Scope::NotTyping);
    t.add("pin_as_intended", Command::Pin, "Pin as intended", "", "Save this solution with the level, and be warned when an edit breaks it, opens a shorter way, or lets a needed switch be skipped");
    t.add("show_the_pinned_solution", RouteChoice::Pinned, "Show the pinned solution", "", "");
    t.add("unpin", Command::Unpin, "Unpin", "", "Forget the intended solution, and what the level needs");
    t.add("trim_unused_tiles", TrimCommand::Preview, "Trim unused tiles…", "", "Keep only the tiles of the pinned solution, or with none, of every shortest one");
    t.add("double_the_search_budget", Action::RaiseBudget, "Double the search budget", "", "Let a search use twice the memory");

    t.section(Group::View, Scope::NotTyping);
    t.add("zoom_in", Action::ZoomIn, "Zoom in", "Ctrl+Plus Ctrl+Equals", "");
    t.add("zoom_out", Action::ZoomOut, "Zoom out", "Ctrl+Minus", "");
    t.add("fit_to_window", Action::ZoomToFit, "Fit to window", "Ctrl+0", "");
    t.section(Group::View, Scope::NotTyping);
    t.add("what_if_map", Action::Overlay(Overlay::WhatIf), "What-if map", "Ctrl+1", "Show on every cell what painting it with the tile or number in hand would do");
    t.is_in_menu = false;
    t.add("reach", Action::Overlay(Overlay::Reach), "Reach", "Ctrl+2", "Mark what is out of reach, and the moves that lose for good");
    t.add("tile_use", Action::Overlay(Overlay::Usage), "Tile use", "Ctrl+3", "Mark the tiles that every shortest solution needs, and those that none uses");
    t.add("distances", Action::Overlay(Overlay::Distances), "Distances", "Ctrl+5", "Show the fewest moves to each pose, and spread the search layer by layer");
    t.section(Group::View, Scope::NotTyping);
    t.add("all_wires", Action::Toggle(Setting::Wires), "All wires", "Ctrl+4", "Draw every wire, not only those under the pointer");
    t.is_in_menu = false;
    t.add("level_list", Action::Toggle(Setting::Levels), "Level list", "", "Show or fold away the levels of the pack");
    t.add("inspector", Action::Toggle(Setting::Inspector), "Inspector", "", "Show or fold away the panel on the right");
    t.add("aids_in_play", Action::Toggle(Setting::PlayAids), "Aids in play", "F4", "Show the best count, the wires, legal steps, and a warning when the goal is out of reach");
    t.add("play_from_above", Action::Toggle(Setting::TopDown), "Play from above", "", "Play Bloxorz in the editor's flat view");
    t.is_in_menu = true;
    t.add("use_the_system_s_file_dialogs", Action::Toggle(Setting::SystemDialogs), "Use the system's file dialogs", "", "Turn this off to type paths instead");
    t.section(Group::View, Scope::NotTyping);
    t.add("system_theme", Action::Theme(ThemePreference::System), "System theme", "", "");
    t.add("light_theme", Action::Theme(ThemePreference::Light), "Light theme", "", "");
    t.add("dark_theme", Action::Theme(ThemePreference::Dark), "Dark theme", "", "");

    t.section(Group::Help, Scope::Always);
    t.add("find_a_command", Action::Open(Dialog::CommandFinder), "Find a command…", "Ctrl+P Ctrl+Shift+P", "");
    t.add("rules_and_tiles", Action::Open(Dialog::Rules), "Rules and tiles", "Shift+F1", "How both puzzles are played, and how to wire a switch");
    t.add("keys_and_mouse", Action::Open(Dialog::Shortcuts), "Keys and mouse", "F1", "List the keys, and change them");

    t.section(Group::Tools, Scope::Board);
    t.add("draw_the_route", Command::ToggleDrawing, "Draw the route", "D", "Drag or steer the solution that you want, and the level follows it");
    t.section(Group::Tools, Scope::Maze);
    t.add("fill_with_false_trails", Command::FillWithFalseTrails(None), "Fill with false trails", "T", "Rewrite the unlocked numbers round the pinned path, differently each time");
    t.add("lock_or_unlock", NumberCommand::ToggleLock, "Lock or unlock", "K", "Fix leaves a locked number alone. With a pin, typing one locks it.");
    t.section(Group::Tools, Scope::Tiles);
    t.add("hide_the_route", Action::Open(Dialog::Hide), "Hide the route…", "T", "Build rooms and wrong turns round the solution, or only in the selection");
    t.add("brush", TileCommand::Tool(ToolKind::Brush), "Brush", "B", "Drag to paint. Shift+click draws a line, and the right button erases");
    t.add("eraser", TileCommand::Tool(ToolKind::Eraser), "Eraser", "E", "Drag to make holes");
    t.add("line", TileCommand::Tool(ToolKind::Line), "Line", "L", "Drag from one end to the other");
    t.add("rectangle", TileCommand::Tool(ToolKind::Rectangle), "Rectangle", "P", "Drag from one corner to the other");
    t.add("fill", TileCommand::Tool(ToolKind::Fill), "Fill", "F", "Repaint an area of one kind of tile. Shift+click repaints every tile of that kind.");
    t.add("eyedropper", TileCommand::Tool(ToolKind::Pick), "Eyedropper", "I", "Take a tile from the board");
    t.add("select", TileCommand::Tool(ToolKind::Select), "Select", "R", "Drag a rectangle or double-click a room, with Shift to add and Alt to take away. Drag it to move it.");
    t.add("wire", TileCommand::Tool(ToolKind::Wire), "Wire", "W", "Click a switch and then its bridges, or a split tile and then its two targets");
    t.add("mirror_left_to_right", TileCommand::Mirror(Axis::LeftRight), "Mirror left to right", "M", "Paint both sides at once");
    t.add("mirror_top_to_bottom", TileCommand::Mirror(Axis::TopBottom), "Mirror top to bottom", "Shift+M", "Paint the top and the bottom at once");
    t.add("wire_to_toggle", TileCommand::WireTo(WireAction::Toggle), "Wire to toggle", "", "The switch flips the bridge each time");
    t.add("wire_to_extend", TileCommand::WireTo(WireAction::Extend), "Wire to extend", "", "The switch only ever extends the bridge");
    t.add("wire_to_retract", TileCommand::WireTo(WireAction::Retract), "Wire to retract", "", "The switch only ever retracts the bridge");

    t.section(Group::Tiles, Scope::Tiles);
    let tile = |tile| TileCommand::Brush(Brush::of(tile));
    t.add("floor", tile(Tile::Floor), "Floor", "1", "Carries anything");
    t.add("fragile_tile", tile(Tile::Fragile), "Fragile tile", "2", "Carries a lying block, and breaks under a standing one");
    t.add("start", TileCommand::NextStart, "Start", "3", "Where the block begins. Choose it again for a lying block");
    t.add("start_standing", TileCommand::Brush(Brush::start(Pose::Standing)), "Start, standing", "", "Key 3 goes through the three poses");
    t.add("start_lying_along_a_row", TileCommand::Brush(Brush::start(Pose::InRow)), "Start, lying along a row", "", "Key 3 goes through the three poses");
    t.add("start_lying_along_a_column", TileCommand::Brush(Brush::start(Pose::InColumn)), "Start, lying along a column", "", "Key 3 goes through the three poses");
    t.add("goal", tile(Tile::Goal), "Goal", "4", "The block wins by standing on it");
    t.add("soft_switch", tile(Tile::SoftSwitch), "Soft switch", "5", "Pressed by anything that lands on it");
    t.add("heavy_switch", tile(Tile::HeavySwitch), "Heavy switch", "6", "Pressed only by the whole block, standing");
    t.add("extended_bridge", tile(Tile::ExtendedBridge), "Extended bridge", "7", "Floor, until a switch retracts it");
    t.add("retracted_bridge", tile(Tile::RetractedBridge), "Retracted bridge", "8", "A hole, until a switch extends it");
    t.add("split_tile", tile(Tile::Split), "Split tile", "9", "Turns a standing block into two cubes");
    t.add("hole", tile(Tile::Hole), "Hole", "0", "Carries nothing");

    t.section(Group::Play, Scope::Play);
    let go = |direction| PlayInput::Move(Move::Go(direction));
    t.add("move_up", go(Direction::Up), "Move up", "Up W", "");
    t.add("move_down", go(Direction::Down), "Move down", "Down S", "");
    t.add("move_left", go(Direction::Left), "Move left", "Left A", "");
    t.add("move_right", go(Direction::Right), "Move right", "Right D", "");
    t.add("swap_cubes", PlayInput::Move(Move::Swap), "Swap cubes", "Space", "");
    t.add("take_back_a_move", PlayInput::Undo, "Take back a move", "Z Backspace Ctrl+Z", "");
    t.add("go_on", Action::Proceed, "Go on", "Enter", "To the next level after a win, or from the start after a fall");
    t.add("restart", PlayInput::Restart, "Restart", "R", "");
    t.add("hint", PlayInput::Hint, "Hint", "H", "Show the next move of a shortest way from here");

    t.section(Group::Keyboard, Scope::Maze);
    t.add("edit_the_number", NumberCommand::Reopen, "Edit the number", "F2", "");
    t.add("fill_the_selection", NumberCommand::FillSelection, "Fill the selection", "Ctrl+Enter", "Put the number being typed in every selected cell");
    t.section(Group::Keyboard, Scope::Board);
    t.add("cursor_up", BoardCommand::Cursor(Direction::Up), "Cursor up", "Up", "");
    t.add("cursor_down", BoardCommand::Cursor(Direction::Down), "Cursor down", "Down", "");
    t.add("cursor_left", BoardCommand::Cursor(Direction::Left), "Cursor left", "Left", "");
    t.add("cursor_right", BoardCommand::Cursor(Direction::Right), "Cursor right", "Right", "");
    t.add("select_up", BoardCommand::Extend(Direction::Up), "Select up", "Shift+Up", "");
    t.add("select_down", BoardCommand::Extend(Direction::Down), "Select down", "Shift+Down", "");
    t.add("select_left", BoardCommand::Extend(Direction::Left), "Select left", "Shift+Left", "");
    t.add("select_right", BoardCommand::Extend(Direction::Right), "Select right", "Shift+Right", "");
    t.add("move_selection_up", BoardCommand::Nudge(Direction::Up), "Move selection up", "Alt+Up", "");
    t.add("move_selection_down", BoardCommand::Nudge(Direction::Down), "Move selection down", "Alt+Down", "");
    t.add("move_selection_left", BoardCommand::Nudge(Direction::Left), "Move selection left", "Alt+Left", "");
    t.add("move_selection_right", BoardCommand::Nudge(Direction::Right), "Move selection right", "Alt+Right", "");
    t.add("use_the_tool_at_the_cursor", TileCommand::Apply, "Use the tool at the cursor", "Enter", "");
    t.add("cancel", Command::Cancel, "Cancel", "Escape", "");
    t.add("move_the_keyboard_off_the_board", Action::LeaveBoard, "Move the keyboard off the board", "F6", "Escape brings it back");
    t.rows
}
