//! What playtesters did on the playable page.

mod fingerprint;
mod intake;
mod likeness;
mod mail;
pub mod stub;
mod study;
#[cfg(test)]
pub mod tests;

pub use fingerprint::{Fingerprints, fingerprint};
pub use intake::{Intake, merge};
#[cfg(any(fuzzing, feature = "benchmarks"))]
pub use mail::checksum;
pub use mail::{Mail, is_results};
pub use study::{LevelStudy, Median, Outcome, PackStudy, Study};
