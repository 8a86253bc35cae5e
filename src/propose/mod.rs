//! Everything that proposes a changed level: fixes, trims, and the generator. Each gives a [`Proposal`].

pub mod fit;
pub mod generate;
mod hide;
mod proposal;
mod repair;
#[cfg(test)]
mod tests;
pub mod trim;

pub use hide::{Hiding, hide};
pub use proposal::{Proposal, Rewiring};
pub use repair::repairs;

use crate::pack::Level;
use crate::solve::Control;
use fit::Misfit;

/// Ways to mend a level that is unsolvable or has lost its pin. With a pin, they are only those that keep it.
/// `show` is given the list whenever it has grown.
pub fn fixes(
    level: &Level,
    control: &Control,
    mut show: impl FnMut(&[Proposal]),
) -> Result<Vec<Proposal>, Misfit> {
    if level.pin.is_none() {
        return Ok(repairs(level, control, show)?);
    }
    let fails = level.pinned_moves().is_some_and(|pin| !level.board.is_won_by(pin));
    let mut rewirings = if fails { repair::rewirings(level, control) } else { Vec::new() };
    rewirings.retain(|fix| fix.shortfall.is_none());
    let fits = fit::fits(level, control, |fits| show(&[&rewirings, fits].concat()));
    match fits.or_else(|misfit| Ok(vec![fit::with_bridges(level, control).ok_or(misfit)?])) {
        Err(misfit) if rewirings.is_empty() => Err(misfit),
        fits => Ok([rewirings, fits.unwrap_or_default()].concat()),
    }
}
