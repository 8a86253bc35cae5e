//! Measures every figure in `docs/performance.md`. `cargo bench -- WORD` runs the groups whose name has WORD.

fn main() {
    let wanted =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    bloxsmith::run_benchmarks(env!("CARGO_BIN_EXE_bloxsmith").as_ref(), &wanted);
}
