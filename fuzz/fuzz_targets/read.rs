//! Any bytes, as a file: the decoder, and the readers of judge input and terrain.
#![no_main]

mod laws;

libfuzzer_sys::fuzz_target!(|input: &[u8]| laws::check(input));
