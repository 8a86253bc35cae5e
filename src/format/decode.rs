//! Bytes, as editors and shells save them, to text with LF line ends.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use super::{ReadError, ReadErrorKind, expected};

/// Gives bytes rather than a `str`, because a title line may be in any encoding.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, [u8]>, ReadError> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let mut text = Cow::Borrowed(&bytes[mark..]);
    if encoding != UTF_8 {
        let decoded = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
        text = decoded
            .ok_or_else(|| not_text("UTF-16 text", "bytes that aren't"))?
            .into_owned()
            .into_bytes()
            .into();
    }
    match memchr::memchr2(0, b'\r', &text) {
        None => {}
        Some(first) if memchr::memchr(0, &text[first..]).is_none() => {
            text = with_lf_ends(&text).into()
        }
        Some(_) => return Err(not_text("text: a RON pack or judge input", "binary data")),
    }
    Ok(text)
}

fn with_lf_ends(text: &[u8]) -> Vec<u8> {
    let mut clean = Vec::with_capacity(text.len());
    let mut start = 0;
    for at in memchr::memchr_iter(b'\r', text) {
        clean.extend_from_slice(&text[start..at]);
        if text.get(at + 1) != Some(&b'\n') {
            clean.push(b'\n');
        }
        start = at + 1;
    }
    clean.extend_from_slice(&text[start..]);
    clean
}

fn not_text(wanted: &str, found: &str) -> ReadError {
    ReadError::whole(expected(wanted, found)).of_kind(ReadErrorKind::NotText)
}
