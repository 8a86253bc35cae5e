//! Breadth-first search over any [`Rules`].

use super::{Control, Exploration, Search};
use crate::puzzle::{Move, Rules, Solution};

pub fn solution<R: Rules>(rules: &R, from: R::State, control: &Control) -> Search<Solution> {
    if rules.is_won(&from) {
        return Ok(Some(Solution::default()));
    }
    let mut exploration = Exploration::new(rules, from.clone(), 0, control)?;
    let mut links = Vec::new();
    let mut current = 0;
    while current < exploration.states().len() {
        let mut win = None;
        let outcome = exploration.expand(current, &mut links, |next| {
            if rules.is_won(next) {
                win = Some(next.clone());
            }
            win.is_none()
        });
        // Every earlier layer is complete, so this win is shortest even if the budget has just run out.
        if let Some(win) = &win {
            return Ok(Some(spell(
                rules,
                from,
                exploration.path_to(current).into_iter().chain([win]),
            )));
        }
        outcome?;
        links.clear();
        current += 1;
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
