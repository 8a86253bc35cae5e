//! Any text, as a tester's results.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    #[cfg(fuzzing)]
    bloxsmith::fuzzing::results(text);
    #[cfg(not(fuzzing))]
    let _ = text;
});
