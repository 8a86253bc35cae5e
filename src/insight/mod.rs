//! What can be said about a level beyond its verdict. Every claim is exact, or the work ends in
//! [`Stopped`](crate::solve::Stopped).

mod breach;
mod cause;
mod corners;
mod corridor;
mod dead_ends;
#[cfg(test)]
mod design_tests;
mod figures;
mod footprints;
mod forks;
mod layers;
mod legs;
mod misleading;
mod paring;
mod reach;
mod report;
mod skips;
mod solutions;
mod spread;
mod state_graph;
mod survey;
#[cfg(test)]
mod tests;
mod trails;
mod variants;
mod what_if;

pub use breach::Breach;
pub use cause::cause;
pub use corners::Disagreement;
pub use dead_ends::{Consequence, DeadEnds, Fate};
pub use figures::{Figures, Role};
pub use footprints::{Footprints, contacts, footprints};
pub use forks::Forks;
pub use legs::{Legs, SHORT_ROUTE};
pub use misleading::{Misleading, hopeful_tries, steps_on_foot};
pub use paring::pare;
pub use reach::Reach;
pub use report::{Fact, Finding, Health, Report, Update};
pub use skips::{Omission, needs_of};
pub use solutions::{Solutions, Usage, count_solutions};
pub use spread::Spread;
pub use survey::{MazeSurvey, Survey};
pub use trails::{MazePath, Trails};
pub use variants::{Count, Variants, rival_of};
pub use what_if::{Detours, Trial, what_if, what_if_grid, within_reach};
