//! Measures every speed and memory target. `cargo bench -- WORD` runs the groups whose name has WORD.

// The product's modules are compiled in, so that none has to be public to be measured.
#![allow(dead_code, unused_imports, clippy::unwrap_used)]

#[path = "../../src"]
mod product {
    pub mod contest;
    pub mod editor;
    pub mod examples;
    pub mod format;
    pub mod generate;
    pub mod grid;
    pub mod gui;
    pub mod insight;
    pub mod pack;
    pub mod picture;
    pub mod puzzle;
    pub mod solve;
    pub mod storage;
    pub mod testing;
    pub mod words;
}
use product::*;

mod boards;
mod live;
mod process;
mod searches;
mod timing;

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let groups: [(&str, fn()); 9] = [
        ("solver", searches::solver),
        ("what-if", searches::what_if),
        ("verdict", live::edit_to_verdict),
        ("frame", live::frames),
        ("mechanisms", process::mechanisms),
        ("memory", process::memory),
        ("scaling", process::scaling),
        ("testset", process::test_sets),
        ("generator", searches::generator),
    ];
    for (name, run) in groups.into_iter().filter(|group| group.0.contains(&wanted)) {
        println!("\n{name}");
        run();
    }
}
