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

use std::path::Path;

/// Runs the groups whose name has `wanted` in it. `binary` is the `bloxsmith` program.
pub fn run_benchmarks(binary: &Path, wanted: &str) {
    let groups: [(&str, &dyn Fn()); _] = [
        ("solver", &searches::solver),
        ("pack", &searches::pack),
        ("shortcuts", &searches::against_the_plain_way),
        ("generator", &searches::generator),
        ("fit", &fitting::fitting),
        ("hide", &hiding::hiding),
        ("verdict", &live::edit_to_verdict),
        ("frame", &live::frames),
        ("tools", &live::tools),
        ("examples", &live::examples),
        ("playtests", &live::edits_with_playtests),
        ("reading", &reading::scaling),
        ("scaling", &|| process::scaling(binary)),
        ("budget", &|| process::budget(binary)),
        ("testset", &|| process::test_sets(binary)),
    ];
    println!("Three figures with slashes are the median, the 95th percentile and the largest.");
    for (name, run) in groups.into_iter().filter(|group| group.0.contains(wanted)) {
        println!("\n# {name}");
        run();
    }
}
