//! The level's words, size and wires, and the pack's words.

use egui::text::{CCursor, CCursorRange};
use egui::{Button, CollapsingHeader, ComboBox, DragValue, Id, TextEdit, Ui, vec2};

use crate::editor::Command;
use crate::grid::{Direction, MAX_SIDE};
use crate::gui::icons::Mood;
use crate::gui::shell::Shell;
use crate::gui::widgets::{button_ui, heading_ui, icon_ui, picture_ui};
use crate::pack::About;
use crate::puzzle::bloxorz::Ruleset;
use crate::words::grouped;

pub fn ui(ui: &mut Ui, shell: &mut Shell, wants_name: bool) {
    ui.add_space(2.0);
    let name = field_ui(ui, shell, "Name", "Rename level", false, |about| &mut about.name);
    if wants_name {
        ui.memory_mut(|memory| memory.request_focus(name));
        let mut state = TextEdit::load_state(ui.ctx(), name).unwrap_or_default();
        let end = CCursor::new(shell.editor.document.level().about.name.chars().count());
        state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), end)));
        state.store(ui.ctx(), name);
    }
    // In play, Undo takes back a move, so it couldn't take back these.
    ui.add_enabled_ui(shell.editor.play.is_none(), |ui| {
        size_ui(ui, shell);
        rules_ui(ui, shell);
        wires_ui(ui, shell);
    });
    heading_ui(ui, "About this level");
    field_ui(ui, shell, "Notes", "Edit notes", false, |about| &mut about.notes);
    field_ui(ui, shell, "Author", "Set author", false, |about| &mut about.author);
    ui.add_space(4.0);
    let header = CollapsingHeader::new("About the pack").show_unindented(ui, |ui| {
        field_ui(ui, shell, "Title", "Rename pack", true, |about| &mut about.name);
        field_ui(ui, shell, "Notes", "Edit the pack's notes", true, |about| &mut about.notes);
        field_ui(ui, shell, "Author", "Set the pack's author", true, |about| &mut about.author);
    });
    header.header_response.on_hover_text("The title, notes and author of the whole file");
}

/// `step` names the edit in the history.
fn field_ui(
    ui: &mut Ui,
    shell: &mut Shell,
    label: &str,
    step: &'static str,
    whole_pack: bool,
    part: fn(&mut About) -> &mut String,
) -> Id {
    let document = &shell.editor.document;
    let mut about = if whole_pack { &document.pack().about } else { &document.level().about }.clone();
    // One id for each visit to a level, so that a field's own undo can't bring in another level's text.
    let id = Id::unique((step, shell.editor.visits()));
    let response = ui.horizontal_top(|ui| {
        let name = ui.allocate_ui(vec2(46.0, 20.0), |ui| {
            ui.set_min_width(46.0);
            ui.weak(label)
        });
        let field = if label == "Notes" {
            TextEdit::multiline(part(&mut about)).desired_rows(3)
        } else {
            TextEdit::singleline(part(&mut about))
        };
        ui.add(field.id(id).desired_width(f32::INFINITY)).labelled_by(name.inner.id).on_hover_text(step)
    });
    if response.inner.changed() {
        shell.editor.describe(step, whole_pack, about);
    }
    if response.inner.lost_focus() {
        shell.editor.stop_describing();
    }
    id
}

fn size_ui(ui: &mut Ui, shell: &mut Shell) {
    heading_ui(ui, "Size");
    let area = shell.editor.board().area();
    if shell.editor.board().maze().is_some() {
        ui.horizontal(|ui| {
            length_ui(ui, shell, "N", area.rows, Direction::Down);
            side_ui(ui, shell, "", "a row and a column", Direction::Down);
        });
        return;
    }
    ui.horizontal(|ui| {
        length_ui(ui, shell, "Rows", area.rows, Direction::Down);
        length_ui(ui, shell, "Columns", area.cols, Direction::Right);
    });
    egui::Grid::new("sides").min_col_width(0.0).spacing([4.0, 4.0]).show(ui, |ui| {
        side_ui(ui, shell, "Top", "a row at the top", Direction::Up);
        side_ui(ui, shell, "  Left", "a column on the left", Direction::Left);
        ui.end_row();
        side_ui(ui, shell, "Bottom", "a row at the bottom", Direction::Down);
        side_ui(ui, shell, "  Right", "a column on the right", Direction::Right);
    });
    button_ui(ui, shell, Command::Crop, None);
}

/// Resizes only once the number is settled, since each smaller size on the way would cut tiles off.
fn length_ui(ui: &mut Ui, shell: &mut Shell, label: &str, length: i32, side: Direction) {
    let (id, label) = (Id::unique(("length", label)), ui.weak(label));
    let mut wanted = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(length);
    let field = ui.add(DragValue::new(&mut wanted).range(1..=MAX_SIDE).speed(0.1).update_while_editing(false));
    let field = field.labelled_by(label.id).on_hover_text(format!("Type a size up to {}", grouped(MAX_SIDE)));
    if field.dragged() {
        ui.data_mut(|data| data.insert_temp(id, wanted));
    } else if wanted != length {
        // At once, since the click that ended the typing may be about to open another level.
        shell.editor.run(Command::Resize(side, wanted - length));
    }
}

fn side_ui(ui: &mut Ui, shell: &mut Shell, label: &str, what: &str, side: Direction) {
    ui.weak(label);
    for (sign, verb, amount) in [("−", "Remove", -1), ("+", "Add", 1)] {
        let (command, name) = (Command::Resize(side, amount), format!("{verb} {what}"));
        let button = ui.add_enabled(shell.editor.can(command), Button::new(sign).min_size(vec2(26.0, 0.0)));
        if button.accessible_name(&name).on_hover_text(name).clicked() {
            shell.ask(command);
        }
    }
}

fn rules_ui(ui: &mut Ui, shell: &mut Shell) {
    let Some(current) = shell.editor.board().terrain().filter(|terrain| terrain.has_mechanisms()).map(|t| t.rules)
    else {
        return;
    };
    heading_ui(ui, "Rules");
    ui.horizontal(|ui| {
        for rules in Ruleset::ALL {
            let help = match rules {
                Ruleset::Game => {
                    "As the original game plays: two switches act in turn, and only the cells that are landed on count"
                }
                Ruleset::Strict => {
                    "Two switches act at once, a bridge that goes drops what is on it, and joining lands on both cells"
                }
            };
            if ui.radio(rules == current, rules.name()).on_hover_text(help).clicked() {
                shell.ask(Command::SetRules(rules));
            }
        }
    });
    if let Some(other) = shell.editor.disagreement() {
        ui.colored_label(ui.visuals().warn_fg_color, format!("The choice matters here: {other}."));
    }
}

fn wires_ui(ui: &mut Ui, shell: &mut Shell) {
    const MOST_LISTED: usize = 40;
    let board = shell.editor.document.board().clone();
    let hints: Vec<_> =
        shell.editor.solved().iter().flat_map(|solved| solved.hints.iter().copied()).take(MOST_LISTED).collect();
    let Some(wiring) =
        board.terrain().map(|terrain| &terrain.wiring).filter(|wiring| !wiring.is_empty() || !hints.is_empty())
    else {
        return;
    };
    heading_ui(ui, "Wires");
    let visit_ui = |ui: &mut Ui, shell: &mut Shell, text: String, cell| {
        if ui.add(Button::new(text).frame(false)).on_hover_text("Go to this tile").clicked() {
            shell.ask(Command::Visit(cell));
        }
    };
    // A long list shows only the wires of the switch in hand, if there is one.
    let source =
        shell.editor.focus.wiring.map(|source| source.cell()).filter(|_| wiring.wires().nth(MOST_LISTED).is_some());
    let mut wires = wiring.wires().filter(|wire| source.is_none_or(|source| source == wire.0)).enumerate();
    for (index, (switch, action, bridge)) in wires.by_ref().take(MOST_LISTED) {
        ui.horizontal(|ui| {
            visit_ui(ui, shell, switch.to_string(), switch);
            let choice =
                ComboBox::from_id_salt(("wire", index)).width(76.0).selected_text(action.name()).show_ui(ui, |ui| {
                    for other in crate::puzzle::bloxorz::Action::ALL {
                        if ui.selectable_label(other == action, other.name()).clicked() {
                            shell.ask(Command::Connect { switch, bridge, action: Some(other) });
                        }
                    }
                });
            choice
                .response
                .accessible_name(format!("What {switch} does to {bridge}"))
                .on_hover_text("What the switch does to the bridge");
            visit_ui(ui, shell, bridge.to_string(), bridge);
            icon_ui(ui, shell, Command::Connect { switch, bridge, action: None }, 24.0)
                .on_hover_text("Remove this wire");
        });
    }
    if wires.next().is_some() {
        ui.weak("There are more. Click a switch with the wire tool to list its own.");
    }
    for split in wiring.splits.iter().take(MOST_LISTED) {
        ui.horizontal(|ui| {
            visit_ui(ui, shell, format!("{} splits to {}, {}", split.at, split.to[0], split.to[1]), split.at);
            icon_ui(ui, shell, Command::ClearTargets(split.at), 24.0).on_hover_text("Remove these targets");
        });
    }
    for (cell, hint) in hints {
        ui.horizontal(|ui| {
            picture_ui(ui, 13.0, Mood::Caution.badge(shell.palette));
            visit_ui(ui, shell, format!("{cell} {hint}"), cell);
        });
    }
}
