//! Any bytes after the opening of a pack, so that the time goes to the JSON reader.
#![no_main]

mod laws;

libfuzzer_sys::fuzz_target!(|input: &[u8]| laws::check(
    &[b"{\"", input.strip_prefix(b"{\"").unwrap_or(input)].concat()
));
