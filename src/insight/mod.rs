//! What can be said about a level beyond its verdict. Every claim is exact, or the work ends in
//! [`Stopped`](crate::solve::Stopped).

mod cause;
mod corners;
mod corridor;
mod intent;
mod reach;
mod repair;
mod solutions;
mod survey;
#[cfg(test)]
mod tests;
mod trim;
mod what_if;

pub use cause::cause;
pub use corners::Disagreement;
pub use intent::Intent;
pub use reach::Reach;
pub use repair::{Repair, repairs};
pub use solutions::{Solutions, Usage, count_solutions};
pub use trim::{cells_used_by, trimmed};
pub use what_if::{Trial, what_if, what_if_grid};

use crate::puzzle::Board;
use crate::solve::{Control, Stopped, Verdict};

/// The findings that suit a verdict.
pub enum Explanation {
    Solvable(Result<Solutions, Stopped>),
    Impossible {
        cause: Result<String, Stopped>,
        repairs: Result<Vec<Repair>, Stopped>,
    },
    /// The level is invalid, or its verdict is unknown.
    Undecided,
}

impl Explanation {
    pub fn of(board: &Board, verdict: &Verdict, control: &Control) -> Self {
        match verdict {
            Verdict::Solvable(_) => Self::Solvable(Solutions::of(board, control)),
            Verdict::Impossible => {
                Self::Impossible { cause: cause(board, control), repairs: repairs(board, control, |_| {}) }
            }
            _ => Self::Undecided,
        }
    }
}
