//! Every distance from the start and to the goal, on a board that follows judge rules.

use crate::puzzle::Board;
use crate::puzzle::bloxorz::Block;
use crate::solve::{Claim, Control, Distances, PoseGraph, PoseState, Stopped};

/// The graph, two sets of distances, and room for a third.
const BYTES_A_CELL: usize = 84;

pub struct Survey<'a> {
    pub graph: PoseGraph,
    pub from_start: Distances,
    pub to_goal: Distances,
    pub start: PoseState,
    _tables: Claim<'a>,
}

impl<'a> Survey<'a> {
    /// `None` unless the board is playable, follows judge rules, and is within the budget.
    pub fn of(board: &Board, control: &'a Control) -> Result<Option<Self>, Stopped> {
        let Some(terrain) = board.terrain() else { return Ok(None) };
        let Some(landmarks) = terrain.survey().ok().filter(|found| !found.has_mechanisms) else {
            return Ok(None);
        };
        let cells = terrain.tiles.area().size();
        let Ok(tables) = control.claim_for(3 * cells, BYTES_A_CELL * cells) else {
            return control.check().map(|()| None);
        };
        let graph = PoseGraph::new(&terrain.tiles);
        let [start, goal] =
            [landmarks.start, Block([landmarks.goal; 2])].map(|block| graph.state(block));
        let (mut from_start, mut to_goal) = (Distances::default(), Distances::default());
        control.check()?;
        from_start.measure(&graph, start, Some(goal));
        control.check()?;
        to_goal.measure(&graph, goal, None);
        Ok(Some(Self { graph, from_start, to_goal, start, _tables: tables }))
    }
}
