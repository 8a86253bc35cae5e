//! The benchmarks, which `benches/figures.rs` runs.

#![allow(clippy::unwrap_used)]

mod boards;
mod fitting;
mod hiding;
mod live;
mod process;
mod reading;
mod searches;
mod timing;
mod wired;

use std::path::Path;

/// Runs the groups whose name has `wanted` in it. `binary` is the `bloxsmith` program.
pub fn run_benchmarks(binary: &Path, wanted: &str) {
    let groups: [(&str, &dyn Fn()); _] = [
        ("solver", &searches::solver),
        ("what-if", &searches::what_if),
        ("switch", &wired::verdicts),
        ("pack", &wired::pack),
        ("fit", &fitting::fitting),
        ("hide", &hiding::hiding),
        ("verdict", &live::edit_to_verdict),
        ("frame", &live::frames),
        ("examples", &live::examples),
        ("tools", &live::tools),
        ("copy", &live::copying),
        ("drawing", &live::far_clicks),
        ("playtests", &live::edits_with_playtests),
        ("shortcuts", &searches::against_the_plain_way),
        ("mechanisms", &|| process::mechanisms(binary)),
        ("memory", &|| process::memory(binary)),
        ("budget", &|| process::budget(binary)),
        ("scaling", &|| process::scaling(binary)),
        ("reading", &reading::scaling),
        ("analyze", &|| process::analysis_scaling(binary)),
        ("testset", &|| process::test_sets(binary)),
        ("generator", &searches::generator),
        ("islands", &searches::islands),
    ];
    for (name, run) in groups.into_iter().filter(|group| group.0.contains(wanted)) {
        println!("\n{name}");
        run();
    }
}
