//! Bytes, as editors and shells save them, to text with LF line ends.

use std::borrow::Cow;

use super::{ReadError, ReadErrorKind, expected};

/// Gives bytes rather than a `str`, because a title line may be in any encoding.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, [u8]>, ReadError> {
    let mut text = match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => Cow::Borrowed(rest),
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes)?.into(),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes)?.into(),
        _ if is_mostly_zero(bytes, 1) => from_utf16(bytes, u16::from_le_bytes)?.into(),
        _ if is_mostly_zero(bytes, 0) => from_utf16(bytes, u16::from_be_bytes)?.into(),
        _ => Cow::Borrowed(bytes),
    };
    match memchr::memchr2(0, b'\r', &text) {
        None => {}
        Some(first) if memchr::memchr(0, &text[first..]).is_none() => text = with_lf_ends(&text).into(),
        Some(_) => return Err(not_text("text: a RON pack or judge input", "binary data")),
    }
    Ok(text)
}

/// UTF-16 with no byte-order mark shows as a zero in every other byte.
fn is_mostly_zero(bytes: &[u8], half: usize) -> bool {
    let units = bytes.as_chunks::<2>().0.iter().take(256);
    units.clone().filter(|unit| unit[half] == 0 && unit[1 - half] != 0).count() * 2 > units.len()
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Vec<u8>, ReadError> {
    let (units, rest) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(units.iter().copied().map(unit)).collect();
    let text = text.ok().filter(|_| rest.is_empty());
    text.map(String::into_bytes).ok_or_else(|| not_text("UTF-16 text", "bytes that aren't"))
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
