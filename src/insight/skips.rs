//! Whether a level can be won without a mechanism, or without a whole kind of them.

use std::fmt;

use crate::grid::Cell;
use crate::pack::Level;
use crate::puzzle::Board;
use crate::puzzle::bloxorz::{Terrain, Tile};
use crate::solve::{Answer, Control, Solver};
use crate::words::counted;

/// Something that a level can be tried without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Omission {
    /// This switch or split tile is floor.
    One(Cell, Tile),
    /// This heavy switch is a soft one.
    Weight(Cell),
    /// Every tile of this kind is floor.
    Kind(Tile),
    /// Fragile tiles are holes. As floor they could only help, so this is what skipping them means.
    FragileGround,
}

impl Omission {
    /// Each switch and split tile in reading order, each heavy switch's weight, and the kinds that the board has.
    pub fn all(terrain: &Terrain) -> Vec<Self> {
        let mut all = Vec::from_iter(terrain.triggers().map(|(cell, tile)| Self::One(cell, tile)));
        all.extend(terrain.find(Tile::HeavySwitch).into_iter().map(Self::Weight));
        let kinds = [Tile::SoftSwitch, Tile::HeavySwitch, Tile::Split].into_iter();
        all.extend(kinds.filter(|&kind| terrain.has(kind)).map(Self::Kind));
        if terrain.has(Tile::Fragile) {
            all.extend([Self::FragileGround, Self::Kind(Tile::Fragile)]);
        }
        all
    }

    pub fn cells(self, terrain: &Terrain) -> Vec<Cell> {
        let all = |kind| {
            terrain.tiles.entries().filter(move |&(_, tile)| tile == kind).map(|(cell, _)| cell)
        };

        match self {
            Self::One(cell, _) | Self::Weight(cell) => vec![cell],
            Self::Kind(tile) => all(tile).collect(),
            Self::FragileGround => {
                all(Tile::Fragile).filter(|&cell| !terrain.is_target(cell)).collect()
            }
        }
    }

    pub fn applied_to(self, terrain: &Terrain) -> Board {
        Board::Bloxorz(self.terrain_without(terrain))
    }

    pub fn terrain_without(self, terrain: &Terrain) -> Terrain {
        let mut without = terrain.clone();
        let instead = match self {
            Self::One(..) | Self::Kind(_) => Tile::Floor,
            Self::Weight(_) => Tile::SoftSwitch,
            Self::FragileGround => Tile::Hole,
        };
        without.paint(self.cells(terrain), instead);
        without
    }

    /// What `without`, the answer with this left out, says of a level that takes `moves`.
    pub fn judge(self, without: Answer, moves: u32) -> String {
        let is_weight = matches!(self, Self::Weight(_));
        match without {
            Answer::Moves(other) if is_weight && other == moves => "soft would do".into(),
            Answer::Moves(other) if is_weight => format!("{} if soft", counted(other, "move")),
            Answer::Moves(other) if self == Self::Kind(Tile::Fragile) && other == moves => {
                "changes nothing".into()
            }
            Answer::Moves(other) if self == Self::Kind(Tile::Fragile) => {
                format!("adds {}", counted(moves - other, "move"))
            }
            Answer::Moves(other) if other < moves => {
                format!("in the way: {} if floor", counted(other, "move"))
            }
            Answer::Moves(other) => format!("can be skipped in {}", counted(other, "move")),
            Answer::Impossible => "needed".into(),
            Answer::Invalid | Answer::Unknown => "unknown".into(),
        }
    }
}

impl fmt::Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::One(cell, tile) => write!(f, "{} at {cell}", tile.name()),
            Self::Weight(cell) => write!(f, "the heaviness of the switch at {cell}"),
            Self::Kind(Tile::Fragile) => f.write_str("their fragility"),
            Self::Kind(Tile::Split) => f.write_str("split tiles"),
            Self::Kind(switch) => write!(f, "{}es", switch.name()),
            Self::FragileGround => f.write_str("fragile tiles"),
        }
    }
}

/// The switches and split tiles that it can't be solved without. What the budget doesn't settle stays as it is.
pub fn needs_of(level: &Level, control: &Control) -> Vec<Cell> {
    let Some(terrain) = level.board.terrain() else { return Vec::new() };
    let (mut solver, mut needs) = (Solver::default(), Vec::new());
    for (cell, tile) in terrain.triggers().take_while(|_| control.check().is_ok()) {
        let without = solver.answer(&Omission::One(cell, tile).applied_to(terrain), control);
        if without == Answer::Impossible
            || without == Answer::Unknown && level.needs().contains(&cell)
        {
            needs.push(cell);
        }
    }
    needs
}
