//! A whole level as a graph, for questions that no faster search answers.

use crate::puzzle::Rules;
use crate::solve::{Control, Exploration, Link, Stopped};

/// Every state that can be reached, nearest first, and every move.
pub struct StateGraph<'a, R: Rules> {
    pub exploration: Exploration<'a, R>,
    pub links: Vec<Link>,
    expanded: usize,
}

impl<'a, R: Rules> StateGraph<'a, R> {
    pub fn new(rules: &'a R, control: &'a Control) -> Result<Self, Stopped> {
        // Eight links each way, and the tables by state.
        const BYTES_BESIDE_A_STATE: usize = 136;
        let exploration = Exploration::new(rules, rules.start(), BYTES_BESIDE_A_STATE, control)?;
        let mut graph = Self { exploration, links: Vec::new(), expanded: 0 };
        graph.grow()?;
        Ok(graph)
    }

    /// Takes in all that the states so far lead to.
    pub fn grow(&mut self) -> Result<(), Stopped> {
        while self.expanded < self.exploration.states().len() {
            self.exploration.expand(self.expanded, &mut self.links, |_| true)?;
            self.expanded += 1;
        }
        Ok(())
    }

    /// For each state, whether it is won or leads to a win.
    pub fn winning(&self) -> Vec<bool> {
        let Self { exploration, links, expanded: count } = self;
        let count = *count;
        // The links the other way round: the sources of state `n` are at `bounds[n]..bounds[n + 1]`.
        let mut bounds = vec![0; count + 1];
        for link in links {
            bounds[link.to as usize] += 1;
        }
        for number in 0..count {
            bounds[number + 1] += bounds[number];
        }
        let mut sources = vec![0; links.len()];
        for link in links {
            bounds[link.to as usize] -= 1;
            sources[bounds[link.to as usize]] = link.from;
        }

        let mut can_win: Vec<bool> =
            exploration.states().iter().map(|state| exploration.rules.is_won(state)).collect();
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
