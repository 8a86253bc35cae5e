//! Any text, as the clipboard.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    #[cfg(fuzzing)]
    bloxsmith::fuzzing::paste(text);
    #[cfg(not(fuzzing))]
    let _ = text;
});
