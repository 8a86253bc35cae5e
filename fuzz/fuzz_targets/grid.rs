//! Any text, as another game's grid.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    #[cfg(fuzzing)]
    bloxsmith::fuzzing::grid(text);
    #[cfg(not(fuzzing))]
    let _ = text;
});
