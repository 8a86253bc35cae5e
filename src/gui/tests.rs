use std::fs;
use std::path::Path;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use tempfile::TempDir;

use super::action::{Scope, TABLE};
use super::app::App;
use super::preferences::Preferences;
use crate::editor::tests::{rows, wait_until};
use crate::editor::{Editor, LevelCommand};
use crate::grid::Cell;
use crate::pack::Pack;
use crate::picture::center_of;
use crate::testing::SAMPLE_MAZE;

struct Window {
    harness: Harness<'static, App>,
    folder: TempDir,
}

impl Window {
    fn open() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (preferences, recovery) =
            (Preferences { uses_system_dialogs: false, ..Preferences::default() }, folder.path().into());
        let harness = Harness::builder()
            .with_size(vec2(960.0, 640.0))
            .build_eframe(|context| App::new(&context.egui_ctx, preferences, recovery));
        let mut window = Self { harness, folder };
        window.sees("Solvable in");
        window
    }

    fn pasting(text: &str) -> Self {
        let mut window = Self::open();
        window.event(Event::Paste(text.into()));
        window
    }

    fn editor(&self) -> &Editor {
        &self.harness.state().state.editor
    }

    fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        wait_until(|| {
            self.harness.step();
            is_done(self)
        });
        self.harness.run_steps(2);
    }

    fn sees(&mut self, text: &str) {
        println!("waiting to see {text:?}");
        self.until(|window| window.harness.query_all_by_label_contains(text).next().is_some());
    }

    /// The last of that name, which is the one in any dialog.
    fn click(&mut self, label: &str) {
        self.sees(label);
        self.harness.get_all_by_label(label).last().unwrap().click();
        self.harness.run_steps(3);
    }

    fn event(&mut self, event: Event) {
        self.harness.event(event);
        self.harness.run_steps(3);
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.harness.run_steps(3);
    }

    /// As a layout sends it: what it means, where it is, and what it types.
    fn foreign_key(&mut self, modifiers: Modifiers, key: Key, place: Key, text: &str) {
        let press = |pressed| Event::Key { key, physical_key: Some(place), pressed, repeat: false, modifiers };
        self.harness.input_mut().events.extend([press(true), Event::Text(text.into()), press(false)]);
        self.harness.run_steps(3);
    }

    fn enter(&mut self, text: &str) {
        self.event(Event::Text(text.into()));
        self.key(Modifiers::NONE, Key::Enter);
    }

    fn enter_path(&mut self, path: &Path) {
        self.sees("Path");
        self.key(Modifiers::COMMAND, Key::A);
        self.enter(path.to_str().unwrap());
        self.until(|window| !window.harness.state().state.files.is_busy());
    }

    /// The press and the release in one frame, as from a tap on a touchpad.
    fn quick_click(&mut self, pos: Pos2, button: PointerButton) {
        let press = |pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        self.event(Event::PointerMoved(pos));
        self.harness.input_mut().events.extend([press(true), press(false)]);
        self.harness.run_steps(3);
    }

    /// All in one frame, as a very fast hand would.
    fn drag(&mut self, button: PointerButton, from: (i32, i32), to: (i32, i32)) {
        let to_screen = self.harness.state().board.camera.screen_from_board();
        let [from, to] = [from, to].map(|(row, col)| to_screen * center_of(Cell::new(row, col)));
        let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        self.harness.input_mut().events.extend([
            Event::PointerMoved(from),
            press(from, true),
            Event::PointerMoved(to),
            press(to, false),
        ]);
        self.harness.run_steps(3);
    }
}

#[test]
fn paint_break_undo_save_and_export() {
    let mut window = Window::pasting("1 4\nX..O");
    window.click("Fragile tile");
    window.drag(PointerButton::Primary, (0, 1), (0, 2));
    window.sees("Solvable in 2 moves");
    window.drag(PointerButton::Secondary, (0, 2), (0, 2));
    window.sees("Unsolvable since your last edit");
    window.click("Undo");
    window.sees("Solvable in 2 moves");

    let (pack, input) = (window.folder.path().join("my.pack"), window.folder.path().join("my.in"));
    window.key(Modifiers::COMMAND, Key::S);
    window.enter_path(&pack);
    assert_eq!(&Pack::parse(fs::read(pack).unwrap()).unwrap(), window.editor().document().pack());
    window.key(Modifiers::COMMAND, Key::E);
    window.click("Save…");
    window.enter_path(&input);
    assert_eq!(fs::read_to_string(&input).unwrap(), "3 6\n######\n#XEEO#\n######\n0 0\n");
    assert_eq!(fs::read_to_string(input.with_extension("out")).unwrap(), "2\n");
}

#[test]
fn a_maze_is_stepped_through_broken_and_repaired() {
    let mut window = Window::pasting(SAMPLE_MAZE);
    window.sees("Solvable in");
    for _ in 0..2 {
        window.click("Next step");
    }
    window.sees("2 + 6 = 8, divisible by");
    window.drag(PointerButton::Primary, (2, 3), (2, 3));
    window.enter("97");
    window.sees("No sum that can be made at the last cell");
    window.click("Fix…");
    window.sees(" at T");
    window.harness.get_by_label_contains(" at T").click();
    window.sees("Solvable in");
}

#[test]
fn typing_a_name_fires_no_shortcuts_and_is_one_step() {
    let mut window = Window::pasting("1 4\nX..O");
    window.key(Modifiers::COMMAND, Key::R);
    for (key, letter) in [(Key::X, "x"), (Key::Z, "z")] {
        window.key(Modifiers::NONE, key);
        window.event(Event::Text(letter.into()));
    }
    let document = window.editor().document();
    assert_eq!(
        (document.level().name(), rows(window.editor()), document.history().len()),
        (Some("xz"), "X..O".into(), 2)
    );
}

#[test]
fn the_finder_runs_a_command_and_new_asks_first() {
    let mut window = Window::pasting("1 4\nX..O");
    window.key(Modifiers::COMMAND, Key::P);
    window.enter("flip hor");
    assert_eq!(rows(window.editor()), "O..X");
    window.key(Modifiers::COMMAND, Key::N);
    window.click("Cancel");
    assert_eq!(rows(window.editor()), "O..X");
}

#[test]
fn a_level_is_played_with_the_keys_and_edited_again() {
    let mut window = Window::pasting("1 4\nX..O");
    for key in [Key::F5, Key::W] {
        window.key(Modifiers::NONE, key);
    }
    window.sees("It fell");
    window.key(Modifiers::COMMAND, Key::Z);
    for key in [Key::D, Key::ArrowRight] {
        window.key(Modifiers::NONE, key);
    }
    window.sees("Solved in 2 moves");
    window.key(Modifiers::NONE, Key::F5);
    window.sees("Solvable in 2 moves");
}

#[test]
fn a_level_is_dragged_to_another_place() {
    let mut window = Window::open();
    let name = window.editor().document().level().about.name.clone();
    let from = window.harness.get_by_label_contains(&format!("{name}, ")).rect();
    let to = from.center() + vec2(0.0, 2.4 * from.height());
    window.harness.hover_at(from.center());
    window.harness.drag_at(from.center());
    window.harness.hover_at(to);
    window.harness.run_steps(3);
    window.harness.drop_at(to);
    window.until(|window| window.editor().document().pack().levels[2].name() == Some(&name));
}

#[test]
fn the_list_marks_a_lost_intention_on_a_level_that_is_not_open() {
    let levels =
        r#"Bloxorz(rows: ["X..O"], intended: "RR"), Bloxorz(name: "Cut short", rows: ["X..O"], intended: "RLRR")"#;
    let mut window = Window::pasting(&format!("Pack(version: 1, levels: [{levels}])"));
    window.sees("Cut short, Not as intended");
    assert_eq!(window.harness.query_all_by_label_contains("Not as intended").count(), 1);
}

#[test]
fn enter_starts_the_generator_and_then_keeps_what_is_chosen() {
    let mut window = Window::open();
    let levels = window.editor().document().pack().levels.len();
    window.key(Modifiers::COMMAND, Key::G);
    window.harness.get_by_label("Dense").click();
    window.until(|_| true);
    window.key(Modifiers::NONE, Key::Enter);
    window.until(|window| window.harness.query_by_label_contains("Candidate 1:").is_some());
    window.harness.get_by_label_contains("Candidate 1:").click();
    window.until(|window| window.editor().gallery().chosen().len() == 1);
    window.key(Modifiers::NONE, Key::Enter);
    assert_eq!(window.editor().document().pack().levels.len(), levels + 1);
    window.sees("Solvable in");
}

#[test]
fn every_control_has_a_name() {
    let mut window = Window::open();
    let check = |window: &Window| {
        let roles = [
            Role::Button,
            Role::Slider,
            Role::SpinButton,
            Role::TextInput,
            Role::MultilineTextInput,
            Role::CheckBox,
            Role::ComboBox,
        ];
        for node in roles.into_iter().flat_map(|role| window.harness.query_all_by_role(role)) {
            assert!(node.accesskit_node().label().is_some_and(|label| !label.is_empty()), "{node:?}");
        }
    };
    window.key(Modifiers::COMMAND, Key::P);
    window.enter("example: mech");
    for label in ["Level", "Insight", "History", "Play"] {
        window.click(label);
        check(&window);
    }
    for key in [Key::E, Key::G, Key::U] {
        window.key(Modifiers::COMMAND, key);
        check(&window);
        window.key(Modifiers::NONE, Key::Escape);
    }
}

#[test]
fn no_key_has_two_meanings_at_once() {
    for (index, row) in TABLE.iter().enumerate() {
        for other in &TABLE[..index] {
            let are_apart = (row.scope == Scope::Play) != (other.scope == Scope::Play);
            assert!(
                row.action != other.action
                    && row.label != other.label
                    && (are_apart || row.keys.iter().all(|keys| !other.keys.contains(keys))),
                "{}",
                row.label
            );
        }
    }
}

#[test]
fn a_picture_in_the_other_theme_makes_its_textures_once() {
    let mut window = Window::open();
    window.key(Modifiers::COMMAND, Key::E);
    window.click("Picture");
    let textures = |window: &Window| {
        let mut ids: Vec<_> = window.harness.ctx.tex_manager().read().allocated().map(|(&id, _)| id).collect();
        ids.sort();
        ids
    };
    for _ in ["dark", "light"] {
        window.click("Dark");
        let before = textures(&window);
        window.harness.run_steps(3);
        assert_eq!(textures(&window), before);
    }
}

#[test]
fn a_huge_name_or_note_is_kept_whole_and_shown_in_part() {
    let huge = "word ".repeat(800_000);
    let pack = format!(r#"Pack(version: 1, levels: [Bloxorz(name: "{huge}", notes: "{huge}", rows: ["X..O"])])"#);
    let mut window = Window::pasting(&pack);
    window.sees("Shorten");
    for node in window.harness.query_all_by(|_| true) {
        let node = node.accesskit_node();
        assert!(node.label().into_iter().chain(node.value()).all(|text| text.len() < 1000));
    }
    assert_eq!(window.editor().document().level().about.notes, huge);
}

#[test]
fn keys_work_on_other_layouts() {
    let mut window = Window::pasting("1 4\nX..O");
    window.foreign_key(Modifiers::SHIFT, Key::Num2, Key::Num2, "2");
    window.drag(PointerButton::Primary, (0, 1), (0, 1));
    assert_eq!(rows(window.editor()), "XE.O");
    window.key(Modifiers::NONE, Key::F5);
    window.foreign_key(Modifiers::NONE, Key::Z, Key::W, "z");
    window.sees("It fell");

    let mut window = Window::pasting(SAMPLE_MAZE);
    window.until(|window| window.editor().analysis().shown().is_some());
    window.foreign_key(Modifiers::NONE, Key::CloseBracket, Key::CloseBracket, "ъ");
    window.foreign_key(Modifiers::ALT, Key::CloseBracket, Key::Num6, "]");
    assert!(window.editor().analysis().step() == 2 && !window.editor().mode().is_typing());
}

#[test]
fn a_key_can_be_changed_and_is_taken_from_its_old_command() {
    let mut window = Window::pasting("1 4\nX..O");
    window.key(Modifiers::NONE, Key::F1);
    window.click("Eraser: E");
    window.key(Modifiers::NONE, Key::X);
    window.sees("Flip horizontally no longer has X");
    for key in [Key::Escape, Key::X] {
        window.key(Modifiers::NONE, key);
    }
    window.drag(PointerButton::Primary, (0, 1), (0, 1));
    assert_eq!(rows(window.editor()), "X#.O");
}

#[test]
fn a_space_moves_on_in_a_maze() {
    let mut window = Window::pasting(SAMPLE_MAZE);
    window.drag(PointerButton::Primary, (0, 0), (0, 0));
    for text in ["9", " ", " ", "8", " "] {
        window.event(Event::Text(text.into()));
    }
    assert_eq!(window.editor().board().maze().unwrap().numbers.row(0), [9, 8, 3]);
}

#[test]
fn a_pasted_grid_waits_for_its_legend_which_is_remembered() {
    let mut window = Window::pasting("[[2, 1, 1, 3], [1, 1, 1, 1]]");
    for (symbol, tile) in [("2", "Start"), ("1", "Floor"), ("3", "Goal")] {
        assert_ne!(rows(window.editor()), "X..O ....");
        window.click(&format!("What {symbol} is"));
        window.click(tile);
    }
    window.sees("2 moves");
    window.click("Add level");
    assert_eq!(rows(window.editor()), "X..O ....");
    assert_eq!(window.harness.state().state.preferences.legend, "2=start 1=floor 3=goal");
}

#[test]
fn the_banner_leads_from_a_new_switch_to_its_wire() {
    let mut window = Window::pasting(r#"Pack(version: 1, levels: [Bloxorz(rows: ["X.S-..O"])])"#);
    window.click("Wire it");
    window.drag(PointerButton::Primary, (0, 3), (0, 3));
    window.sees("Solvable in 4 moves");
}

#[test]
fn the_toolbar_fits_the_narrowest_window() {
    let mut window = Window::open();
    window.click("Wire");
    let [last, play] = ["What a new wire does", "Play"].map(|label| window.harness.get_by_label(label).rect());
    assert!(last.right() < play.left() && play.right() <= 960.0, "{last:?} {play:?}");
}

#[test]
fn a_click_on_the_legend_paints_nothing() {
    let mut window = Window::pasting("3 4\nX..O\n....\n....");
    window.key(Modifiers::COMMAND, Key::Num2);
    window.harness.state_mut().board.camera.zoom(4.0, None);
    window.until(|window| window.editor().analysis().dead_ends().ready().is_some());
    let foot = window.harness.state().board.camera.rect.center_bottom();
    for (above_foot, paints) in [(24.0, false), (60.0, true)] {
        window.quick_click(foot - vec2(0.0, above_foot), PointerButton::Secondary);
        assert_eq!(rows(window.editor()).contains('#'), paints);
    }
}

#[test]
fn a_list_in_a_dialog_opens_above_it_however_quick_the_click() {
    let mut window = Window::pasting("[[2, 1, 1, 3], [1, 1, 1, 1]]");
    for tile in ["Goal", "Start"] {
        window.sees("What 2 is");
        window.quick_click(window.harness.get_by_label("What 2 is").rect().center(), PointerButton::Primary);
        let entry = window.harness.get_all_by_label(tile).last().unwrap().rect();
        window.quick_click(entry.center(), PointerButton::Primary);
        assert_eq!(window.harness.get_by_label("What 2 is").value().as_deref(), Some(tile));
    }
}

#[test]
fn keys_and_clicks_that_are_meant_for_a_menu_or_a_list_do_nothing_else() {
    let mut window = Window::pasting("1 4\nX..O");
    window.click("File");
    window.key(Modifiers::NONE, Key::X);
    window.drag(PointerButton::Secondary, (0, 2), (0, 2));
    assert_eq!(rows(window.editor()), "X..O");

    window.event(Event::Paste("[[2, 1, 1, 3], [1, 1, 1, 1]]".into()));
    window.click("What 2 is");
    for stays_open in [true, false] {
        window.key(Modifiers::NONE, Key::Escape);
        assert_eq!(window.harness.query_by_label("What 2 is").is_some(), stays_open);
    }
}

#[test]
fn the_pack_takes_the_order_of_its_table() {
    let mut window = Window::open();
    window.key(Modifiers::COMMAND, Key::N);
    window.event(Event::Paste("1 7\nX.....O\n1 4\nX..O\n".into()));
    window.key(Modifiers::COMMAND, Key::K);
    window.until(|window| window.editor().analysis().overview().is_some_and(|overview| overview.is_finished()));
    window.click("Moves");
    window.click("Put the pack in this order");
    let document = window.editor().document();
    let widths: Vec<i32> = document.pack().levels.iter().map(|level| level.board.area().cols).collect();
    assert_eq!((widths, document.current()), (vec![4, 7], 1));
}

#[test]
fn a_wired_level_is_offered_as_a_game_and_gets_its_extension() {
    let mut window = Window::pasting(r#"Pack(version: 1, levels: [Bloxorz(rows: ["X.S-..O"])])"#);
    window.key(Modifiers::COMMAND, Key::E);
    window.click("JSON");
    window.click("Save…");
    let path = window.folder.path().join("cave");
    window.enter_path(&path);
    assert!(path.with_extension("json").is_file() && !path.exists());
}

#[test]
fn moves_to_try_are_typed_one_by_one() {
    let mut window = Window::pasting("4 4\nX...\n....\n....\n...O");
    window.click("Route");
    window.sees("Shortest solution 1 of");
    window.click("Moves to try");
    for letter in ["R", "D", "D"] {
        window.event(Event::Text(letter.into()));
        window.until(|window| window.editor().analysis().shown().is_some());
    }
    assert_eq!(window.editor().analysis().shown().unwrap().moves.to_string(), "RDD");
}

#[test]
fn enter_accepts_a_trim() {
    let mut window = Window::pasting("1 5\nX..O.");
    window.click("Insight");
    window.sees("Solvable in");
    window.key(Modifiers::COMMAND, Key::P);
    window.enter("trim unused");
    window.sees("Trim 1 tile?");
    window.key(Modifiers::NONE, Key::Enter);
    assert_eq!(rows(window.editor()), "X..O#");
}

#[test]
fn an_export_is_of_the_chosen_levels_unless_that_is_turned_off() {
    let mut window = Window::open();
    window.key(Modifiers::COMMAND, Key::N);
    window.event(Event::Paste("1 4\nX..O\n1 5\nX...O\n1 6\nX....O\n".into()));
    window.harness.state_mut().state.editor.run(LevelCommand::Toggle(2));
    for (name, widths) in [("chosen.json", vec![4, 6]), ("all.json", vec![4, 5, 6])] {
        window.key(Modifiers::COMMAND, Key::E);
        window.click("Game");
        window.click("JSON");
        if widths.len() == 3 {
            window.click("Only the 2 chosen levels");
        }
        window.click("Save…");
        let path = window.folder.path().join(name);
        window.enter_path(&path);
        let pack = Pack::parse(fs::read(path).unwrap()).unwrap();
        assert_eq!(Vec::from_iter(pack.levels.iter().map(|level| level.board.area().cols)), widths);
    }
}

#[test]
fn a_double_click_past_the_edge_grows_the_board_once() {
    let mut window = Window::pasting("1 7\nX.....O");
    let pos = window.harness.state().board.camera.screen_from_board() * pos2(7.5, 0.5);
    let press =
        |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
    window.event(Event::PointerMoved(pos));
    for _ in 0..2 {
        window.harness.input_mut().events.extend([press(true), press(false)]);
        window.harness.step();
    }
    assert_eq!(rows(window.editor()), "X.....O.");
    window.harness.run_steps(3);
    assert!(window.harness.state().board.camera.visible().contains(Cell::new(0, 8)), "it is fitted again");
}

#[test]
fn the_list_scrolls_to_the_level_that_its_filter_opens() {
    let mut window = Window::open();
    for _ in 0..20 {
        window.click("+ Bloxorz");
    }
    for number in [20, 1] {
        window.key(Modifiers::COMMAND, Key::F);
        window.enter(&number.to_string());
        assert!(window.harness.state().state.listed_levels.contains(&(number - 1)), "level {number}");
    }
}
