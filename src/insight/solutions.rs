//! All the shortest solutions at once: how many there are, and which tiles they use.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::layers::Layers;
use crate::grid::{Area, Cell, Grid};
use crate::puzzle::bloxorz::{Terrain, Tile};
use crate::puzzle::{Board, Piece, Rules, with_rules};
use crate::solve::{Control, Stopped};

/// How many of the shortest solutions touch a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    None,
    Some,
    All,
}

pub struct Solutions {
    /// With every order of the cubes' moves. People are shown the count of `Variants` instead.
    pub count: u64,
    pub usage: Grid<Usage>,
    /// The switches that no shortest solution presses.
    pub idle_switches: Vec<Cell>,
    /// The switches and split tiles that some shortest solution sets off.
    pub pressed: FxHashSet<Cell>,
    /// How many tiles all of them need, and how many none uses.
    pub needed: usize,
    pub unused: usize,
}

/// The number of shortest solutions, which is 0 for a level that can't be won or played.
pub fn count_solutions(board: &Board, control: &Control) -> Result<u64, Stopped> {
    with_rules!(board, |rules| Layers::explore(rules, board, control).map(|layers| layers.wins))
        .unwrap_or(Ok(0))
}

impl Solutions {
    pub fn of(board: &Board, control: &Control) -> Result<Self, Stopped> {
        with_rules!(board, |rules| Self::trace(rules, board, control)).unwrap_or(Err(Stopped))
    }

    fn trace<R: Rules>(rules: &R, board: &Board, control: &Control) -> Result<Self, Stopped> {
        let Layers { exploration, links, wins, .. } = Layers::explore(rules, board, control)?;
        let tile = |cell| board.terrain().map_or(Tile::Floor, |terrain| terrain.tile(cell));
        let (mut edges, mut pressed) = (Vec::new(), FxHashSet::default());
        for layer in links {
            control.check()?;
            let mut found = Vec::new();
            for link in layer {
                let mut cells = [None; 3];
                rules.contacts(&exploration.mover(link), link.direction, |cell, load| {
                    cells = [Some(cell), cells[0], cells[1]];
                    pressed.extend(tile(cell).is_triggered_by(load).then_some(cell));
                });
                found.push(Edge { from: link.from, to: link.to, cells });
            }
            edges.push(found);
        }
        let usage = usage_of(&edges, rules.piece(&rules.start()), board.area(), control)?;
        let tally = |wanted| {
            usage
                .entries()
                .filter(|&(cell, usage)| usage == wanted && tile(cell) != Tile::Hole)
                .count()
        };
        let triggers =
            board.terrain().into_iter().flat_map(Terrain::triggers).map(|(cell, _)| cell);
        let idle_switches =
            triggers.filter(|cell| tile(*cell).is_switch() && !pressed.contains(cell)).collect();
        Ok(Self {
            count: wins,
            idle_switches,
            pressed,
            needed: tally(Usage::All),
            unused: tally(Usage::None),
            usage,
        })
    }
}

/// One move of some shortest solution.
struct Edge {
    from: u32,
    to: u32,
    /// A move comes down on at most three cells: a split tile and its targets.
    cells: [Option<Cell>; 3],
}

/// `edges` are by depth.
fn usage_of(
    edges: &[Vec<Edge>],
    start: Piece,
    area: Area,
    control: &Control,
) -> Result<Grid<Usage>, Stopped> {
    let mut usage = Grid::filled(area.rows, area.cols, Usage::None);
    // Only the cells of one solution can be on all of them. Each gets the depths at which any uses it.
    let mut suspects = FxHashMap::<Cell, Range<usize>>::default();
    let mut at = 0;
    for (depth, layer) in edges.iter().enumerate() {
        if let Some(edge) = layer.iter().find(|edge| edge.from == at) {
            suspects.extend(edge.cells.iter().flatten().map(|&cell| (cell, depth..depth + 1)));
            at = edge.to;
        }
    }
    for (depth, layer) in edges.iter().enumerate() {
        for &cell in layer.iter().flat_map(|edge| edge.cells.iter().flatten()) {
            usage.set(cell, Usage::Some);
            suspects
                .entry(cell)
                .and_modify(|span| *span = span.start.min(depth)..span.end.max(depth + 1));
        }
    }
    for (cell, span) in suspects {
        control.check()?;
        if !can_avoid(&edges[span], cell) {
            usage.set(cell, Usage::All);
        }
    }
    for cell in start {
        usage.set(cell, Usage::All);
    }
    Ok(usage)
}

/// Whether some way leads through all of `layers` without touching `cell`.
fn can_avoid(layers: &[Vec<Edge>], cell: Cell) -> bool {
    let mut open: Option<FxHashSet<u32>> = None;
    for layer in layers {
        let mut next = FxHashSet::default();
        for edge in layer.iter().filter(|edge| !edge.cells.contains(&Some(cell))) {
            if open.as_ref().is_none_or(|open| open.contains(&edge.from)) {
                next.insert(edge.to);
            }
        }
        if next.is_empty() {
            return false;
        }
        open = Some(next);
    }
    true
}
