//! A whole level as a graph, for questions that no faster search answers.

use crate::grid::Direction;
use crate::puzzle::Rules;
use crate::solve::{Control, StateSet, Stopped};

#[derive(Clone, Copy)]
pub struct Link {
    pub to: u32,
    pub direction: Direction,
    /// The waiting cube makes the move.
    pub swaps: bool,
}

/// Every state that can be reached, nearest first, and every move.
pub struct StateGraph<'a, S> {
    pub seen: StateSet<'a, S>,
    parents: Vec<u32>,
    links: Vec<Link>,
    /// Where each state's links begin, and then where the last one's end.
    first_links: Vec<usize>,
}

impl<'a, S: Clone + Eq + std::hash::Hash> StateGraph<'a, S> {
    pub fn new<R: Rules<State = S>>(rules: &R, control: &'a Control) -> Result<Self, Stopped> {
        // Eight links each way, and the tables by state.
        const BYTES_BESIDE_A_STATE: usize = 120;
        let mut seen = StateSet::new(rules.state_bytes() + BYTES_BESIDE_A_STATE, control);
        seen.insert(rules.canonical(rules.start()))?;
        let (mut parents, mut links, mut first_links) = (vec![0], Vec::new(), vec![0]);
        while let Some(state) = seen.states().get(first_links.len() - 1).cloned() {
            let mut outcome = Ok(());
            if !rules.is_won(&state) {
                rules.each_move(&state, |mover, direction, next| match seen.insert(rules.canonical(next)) {
                    Ok((to, is_new)) => {
                        parents.extend(is_new.then_some(first_links.len() as u32 - 1));
                        links.push(Link { to, direction, swaps: *mover != state });
                    }
                    Err(stopped) => outcome = Err(stopped),
                });
            }
            outcome?;
            first_links.push(links.len());
        }
        Ok(Self { seen, parents, links, first_links })
    }

    pub fn links_from(&self, number: usize) -> &[Link] {
        &self.links[self.first_links[number]..self.first_links[number + 1]]
    }

    /// The states on a shortest way to this one, from the start's successor on.
    pub fn path_to(&self, mut number: usize) -> Vec<&S> {
        let mut path = Vec::new();
        while number != 0 {
            path.push(&self.seen.states()[number]);
            number = self.parents[number] as usize;
        }
        path.reverse();
        path
    }

    /// For each state, whether it is won or leads to a win.
    pub fn winning<R: Rules<State = S>>(&self, rules: &R) -> Vec<bool> {
        let count = self.parents.len();
        // The links the other way round: the sources of state `n` are at `bounds[n]..bounds[n + 1]`.
        let mut bounds = vec![0; count + 1];
        for link in &self.links {
            bounds[link.to as usize] += 1;
        }
        for number in 0..count {
            bounds[number + 1] += bounds[number];
        }
        let mut sources = vec![0; self.links.len()];
        for number in 0..count {
            for link in self.links_from(number) {
                bounds[link.to as usize] -= 1;
                sources[bounds[link.to as usize]] = number as u32;
            }
        }

        let mut can_win: Vec<bool> = self.seen.states().iter().map(|state| rules.is_won(state)).collect();
        let mut pending: Vec<usize> = (0..count).filter(|&number| can_win[number]).collect();
        while let Some(number) = pending.pop() {
            for &source in &sources[bounds[number]..bounds[number + 1]] {
                if !can_win[source as usize] {
                    can_win[source as usize] = true;
                    pending.push(source as usize);
                }
            }
        }
        can_win
    }
}
