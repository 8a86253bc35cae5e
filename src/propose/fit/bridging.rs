//! Fixes that make a few cells of the pin into bridges, for where no ground would do.

use super::cut::BareGround;
use crate::grid::Cell;
use crate::insight::{Breach, footprints};
use crate::pack::Pin;
use crate::puzzle::Board;
use crate::puzzle::bloxorz::{Bridge, Terrain, Tile, WireAction};
use crate::solve::{Control, Solver, Stopped};

const MOST_CELLS: usize = 3;
/// Each is a search of the pin's own tiles.
const MOST_TRIES: usize = 300;

/// `terrain` with the fewest new bridge cells that are found with which its barest ground keeps the pin.
pub fn bridged(
    terrain: &Terrain,
    pin: &Pin,
    control: &Control,
) -> Result<Option<Terrain>, Stopped> {
    // A new cell is part of a bridge that is there, or else one that a switch extends.
    let mut models = Bridge::wired(terrain);
    for (switch, _) in terrain.triggers().filter(|(_, tile)| tile.is_switch()) {
        let switches = vec![(switch, WireAction::Extend)];
        models.push(Bridge { switches, ..Bridge::default() });
    }
    let mut search =
        Search { pin, models, tries_left: MOST_TRIES, solver: Solver::default(), control };
    for room in 1..=MOST_CELLS {
        if let Some(found) = search.with_more(terrain, room)? {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

struct Search<'a> {
    pin: &'a Pin,
    models: Vec<Bridge>,
    tries_left: usize,
    solver: Solver,
    control: &'a Control,
}

impl Search<'_> {
    fn with_more(&mut self, terrain: &Terrain, room: usize) -> Result<Option<Terrain>, Stopped> {
        if self.tries_left == 0 {
            return Ok(None);
        }
        self.tries_left -= 1;
        let barest = Board::Bloxorz(BareGround::new(terrain, &self.pin.moves).under(terrain));
        let Some(breach) = Breach::of(&barest, Some(self.pin), &mut self.solver, self.control)?
        else {
            return Ok(Some(terrain.clone()));
        };
        let Some(route) = breach.route().filter(|_| room > 0) else { return Ok(None) };

        let mut cells = Vec::from_iter(footprints(terrain, route).into_keys());
        cells.retain(|&cell| terrain.tile(cell).is_ground() && !terrain.is_target(cell));
        let mut options = Vec::new();
        for (index, model) in self.models.iter().enumerate() {
            let distance = |cell: Cell| model.cells.iter().map(|own| own.distance(cell)).min();
            options.extend(
                cells.iter().map(|&cell| (model.cells.is_empty(), distance(cell), cell, index)),
            );
        }
        options.sort_unstable();
        for (_, _, cell, index) in options {
            self.control.check()?;
            let (mut changed, model) = (terrain.clone(), &self.models[index]);
            changed.paint(
                [cell],
                if model.starts_extended { Tile::ExtendedBridge } else { Tile::RetractedBridge },
            );
            for &(switch, action) in &model.switches {
                changed.wiring.connect(switch, cell, Some(action));
            }
            let bare = BareGround::new(&changed, &self.pin.moves).under(&changed);
            let tried = match breach {
                Breach::Skip(omission, _) => omission.applied_to(&bare),
                _ => Board::Bloxorz(bare.clone()),
            };
            let helps = !tried.is_won_by(route) && Board::Bloxorz(bare).is_won_by(&self.pin.moves);
            if helps && let Some(found) = self.with_more(&changed, room - 1)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}
