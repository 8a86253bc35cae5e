//! Switches, bridges and split tiles from the pen. Each error is a sentence for the designer.

use super::paving::lay;
use crate::grid::Cell;
use crate::puzzle::bloxorz::{Block, Split, Stage, Terrain, Tile, WireAction};
use crate::puzzle::{Load, Replay, Solution};

/// Puts a switch under the block.
pub fn put_switch(terrain: &mut Terrain, moves: &Solution, switch: Tile) -> Result<(), String> {
    let replay = replay_on(terrain, moves);
    let mut cells = cells_under(&replay, |cell| {
        terrain.tile(cell).is_ground() || terrain.tile(cell).is_switch()
    });
    if switch == Tile::HeavySwitch && Block(replay.last().piece).load() != Load::Full {
        return Err("A heavy switch needs the block standing".into());
    }
    // The half that the route has touched least, and then the one in front, which it meets last.
    let ahead = replay.last().direction.map_or(Cell::ORIGIN, |direction| direction.offset());
    cells.sort_by_key(|&cell| {
        let visits = replay.frames.iter().filter(|frame| frame.piece.contains(&cell)).count();
        (!terrain.tile(cell).is_switch(), visits, -(cell.row * ahead.row + cell.col * ahead.col))
    });
    let &cell = cells.first().ok_or("There is no plain ground under the block")?;
    lay(terrain, cell, switch);
    need(terrain, cell);
    Ok(())
}

/// Makes the ground under the block a bridge that the last switch has extended by now.
pub fn put_bridge(terrain: &mut Terrain, moves: &Solution) -> Result<(), String> {
    let before = replay_on(terrain, moves);
    let presses = presses(terrain, moves);
    let first_press = |switch: &&Cell| presses.iter().position(|other| other == *switch);
    let &switch = presses
        .iter()
        .max_by_key(first_press)
        .ok_or("A bridge needs a switch first: press 5 or 6")?;

    let cells = cells_under(&before, |cell| {
        terrain.tile(cell).is_bridge() || terrain.tile(cell).is_ground() && !terrain.is_target(cell)
    });
    if cells.is_empty() {
        return Err("There is no plain ground under the block".into());
    }
    let toggles =
        terrain.wiring.wires().any(|wire| (wire.0, wire.1) == (switch, WireAction::Toggle));
    let is_pressed_back =
        presses.iter().filter(|&&other| other == switch).count().is_multiple_of(2);
    for cell in cells {
        let mut action = WireAction::Extend;
        if terrain.tile(cell).is_ground() {
            lay(
                terrain,
                cell,
                if toggles && is_pressed_back {
                    Tile::ExtendedBridge
                } else {
                    Tile::RetractedBridge
                },
            );
            if toggles {
                action = WireAction::Toggle;
            }
        } else if before.last().tile(terrain, cell) == Tile::ExtendedBridge {
            continue;
        }
        terrain.wiring.connect(switch, cell, Some(action));
    }
    let after = replay_on(terrain, moves);
    match after.faults.iter().find(|fault| !before.faults.contains(fault)) {
        Some((made, _)) => {
            Err(format!("Move {} comes here before such a bridge would be there", made + 1))
        }
        None => Ok(()),
    }
}

/// Where a split tile would go.
pub fn place_for_a_split(terrain: &Terrain, moves: &Solution) -> Result<Cell, String> {
    let replay = replay_on(terrain, moves);
    let [cell, other] = replay.last().piece;
    if cell != other || !terrain.tile(cell).is_ground() {
        return Err("A split tile needs the block standing on plain ground".into());
    }
    match replay.frames[..replay.moves()].iter().position(|frame| frame.piece == [cell; 2]) {
        Some(made) => {
            Err(format!("The block stands here after move {made} too, and would split then"))
        }
        None => Ok(cell),
    }
}

/// The landing cells are paved along with the route.
pub fn put_split(terrain: &mut Terrain, Split { at, to }: Split) -> Result<(), String> {
    if !Block(to).is_split() {
        return Err("The cubes must land apart, and not side by side".into());
    }
    if to.iter().any(|&cell| terrain.tile(cell).is_bridge()) {
        return Err("A cube can't land on a bridge".into());
    }
    lay(terrain, at, Tile::Split);
    terrain.wiring.aim(at, Some(to));
    need(terrain, at);
    Ok(())
}

/// A switch that the route has just pressed again toggles the bridges that the pen laid, if the route can bear it.
pub fn toggle_if_pressed_again(terrain: &mut Terrain, earlier: &Solution, moves: &Solution) {
    if terrain.wiring.switches.is_empty() {
        return;
    }
    let (old, all) = (presses(terrain, earlier), presses(terrain, moves));
    for &switch in all.iter().skip(old.len()).filter(|switch| old.contains(switch)) {
        let (wiring, faults) = (terrain.wiring.clone(), replay_on(terrain, moves).faults);
        for (at, action, bridge) in wiring.wires() {
            if at == switch && action == WireAction::Extend && wiring.laid.0.contains_key(&bridge) {
                terrain.wiring.connect(at, bridge, Some(WireAction::Toggle));
            }
        }
        if replay_on(terrain, moves).faults != faults {
            terrain.wiring = wiring;
        }
    }
}

fn need(terrain: &mut Terrain, cell: Cell) {
    if let Err(index) = terrain.wiring.needs.binary_search(&cell) {
        terrain.wiring.needs.insert(index, cell);
    }
}

fn presses(terrain: &Terrain, moves: &Solution) -> Vec<Cell> {
    let mut presses = Vec::new();
    for (cell, load) in crate::insight::contacts(terrain, moves) {
        if terrain.tile(cell).is_pressed_by(load) {
            presses.push(cell);
        }
    }
    presses
}

fn replay_on(terrain: &Terrain, moves: &Solution) -> Replay {
    Replay::forced_under(&Stage::unfinished(terrain).expect("the pen has put a start down"), moves)
}

/// Those of the whole block or of the active cube that are `wanted`.
fn cells_under(replay: &Replay, wanted: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let piece = replay.last().piece;
    let mut cells = if Block(piece).is_split() { vec![piece[0]] } else { piece.to_vec() };
    cells.dedup();
    cells.retain(|&cell| wanted(cell));
    cells
}
