//! Breadth-first search over any [`Rules`].

use super::{Control, Exploration, Search};
use crate::puzzle::{Move, Rules, Solution};

pub fn solution<R: Rules>(rules: &R, from: R::State, control: &Control) -> Search<Solution> {
    first_way(rules, from, usize::MAX, control, |state, _| rules.is_won(state))
}

/// A shortest way of fewer than `limit` moves to a state that `is_wanted` after so many.
pub fn first_way<R: Rules>(
    rules: &R,
    from: R::State,
    limit: usize,
    control: &Control,
    is_wanted: impl Fn(&R::State, usize) -> bool,
) -> Search<Solution> {
    if is_wanted(&from, 0) {
        return Ok((limit > 0).then(Solution::default));
    }
    let mut exploration = Exploration::new(rules, from.clone(), 0, control)?;
    let (mut links, mut layer, mut moves) = (Vec::new(), 0..1, 1);
    while !layer.is_empty() && moves < limit {
        for current in layer.clone() {
            let mut found = None;
            let outcome = exploration.expand(current, &mut links, |next| {
                let next = rules.canonical(next.clone());
                if found.is_none() && is_wanted(&next, moves) {
                    found = Some(next);
                }
                found.is_none()
            });
            // Every earlier layer is complete, so this is shortest even if the budget has just run out.
            if let Some(found) = &found {
                return Ok(Some(spell(
                    rules,
                    from,
                    exploration.path_to(current).into_iter().chain([found]),
                )));
            }
            outcome?;
            links.clear();
        }
        layer = layer.end..exploration.states().len();
        moves += 1;
    }
    Ok(None)
}

/// The moves through a path of canonical states, with a swap wherever the other cube must move.
pub fn spell<'a, R: Rules<State: 'a>>(
    rules: &R,
    mut state: R::State,
    path: impl Iterator<Item = &'a R::State>,
) -> Solution {
    let mut moves = Vec::new();
    for wanted in path {
        let mut found = None;
        rules.each_move(&state, |mover, direction, next| {
            if found.is_none() && rules.canonical(next.clone()) == *wanted {
                moves.extend((*mover != state).then_some(Move::Swap));
                moves.push(Move::Go(direction));
                found = Some(next);
            }
        });
        state =
            found.expect("the search reached each state of the path by a move from the one before");
    }
    Solution(moves)
}
