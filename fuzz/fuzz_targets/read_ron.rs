//! Any bytes after the opening of a pack, so that the time goes to the RON reader.
#![no_main]

mod laws;

libfuzzer_sys::fuzz_target!(|input: &[u8]| laws::check(
    &[b"Pack(", input.strip_prefix(b"Pack(").unwrap_or(input)].concat()
));
