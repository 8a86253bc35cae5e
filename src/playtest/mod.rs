//! What playtesters did on the playable page.

mod fingerprint;
mod intake;
mod likeness;
mod post;
pub mod stub;
mod study;
#[cfg(test)]
pub mod tests;

pub use fingerprint::{Fingerprints, fingerprint};
pub use intake::{Intake, merge};
#[cfg(fuzzing)]
pub use post::checksum;
pub use post::{Post, is_results};
pub use study::{Outcome, PackStudy, Spread, Study};
