//! A pass over RON's surface, for what the `ron` crate doesn't tell: where the pack starts, its
//! version, and whether it has comments.

use crate::format::line::{Lines, is_space};

/// The offset of the line where a pack opens, if the text is one. A title or a fence may be above it.
pub fn locate(text: &[u8]) -> Option<usize> {
    let mut lines = Lines::new(text);
    while let Some(line) = lines.next() {
        let end = line.offset + comments_length(&text[line.offset..]);
        let head =
            String::from_utf8_lossy(&text[end..text.len().min(end + 200)]).replace(is_space, "");
        // A title in brackets opens like a pack with no name, but has no field in it.
        let opens_fields = head.strip_prefix('(').is_some_and(|rest| {
            let after_name = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic());
            rest.is_empty() || rest.starts_with('/') || after_name.starts_with(':')
        });
        let is_named = head.strip_prefix("Pack").is_some_and(|rest| {
            rest.starts_with('(') || rest.starts_with("/*") || rest.starts_with("//")
        });
        if opens_fields || is_named || head.starts_with("#![") {
            return Some(line.offset);
        }
        if line.is_level_like() && end <= line.offset + line.bytes.len() {
            return None;
        }
        while lines.next_if(|line| line.offset + line.bytes.len() < end).is_some() {}
    }
    None
}

/// The length of the comments and spacing that `text` starts with.
pub fn comments_length(text: &[u8]) -> usize {
    let mut at = 0;
    loop {
        let first = text[at..text.len().min(at + 4)]
            .utf8_chunks()
            .next()
            .and_then(|chunk| chunk.valid().chars().next());
        match first
            .filter(|&c| is_space(c))
            .map(char::len_utf8)
            .or_else(|| comment_length(&text[at..]))
        {
            Some(length) => at += length,
            None => return at,
        }
    }
}

fn comment_length(text: &[u8]) -> Option<usize> {
    if text.starts_with(b"//") {
        return Some(memchr::memchr(b'\n', text).unwrap_or(text.len()));
    }
    text.starts_with(b"/*").then(|| {
        let (mut depth, mut at) = (1, 2);
        while depth > 0 && at < text.len() {
            (depth, at) = match &text[at..] {
                [b'/', b'*', ..] => (depth + 1, at + 2),
                [b'*', b'/', ..] => (depth - 1, at + 2),
                _ => (depth, at + 1),
            };
        }
        at
    })
}

/// The length of the string, plain or raw, that `text` starts with. An open one runs to the end.
fn string_length(text: &[u8]) -> Option<usize> {
    if let Some(raw) = text.strip_prefix(b"r") {
        let hashes = raw.iter().take_while(|&&byte| byte == b'#').count();
        let body = raw[hashes..].strip_prefix(b"\"")?;
        let close = [b"\"", &raw[..hashes]].concat();
        return Some(
            memchr::memmem::find(body, &close).map_or(text.len(), |end| end + 2 * hashes + 3),
        );
    }
    text.starts_with(b"\"").then(|| {
        let mut at = 1;
        while let Some(found) = text.get(at..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
            if text[at + found] == b'"' {
                return at + found + 1;
            }
            at += found + 2;
        }
        text.len()
    })
}

#[derive(Default)]
pub struct Scan {
    /// The text with plain spaces for odd ones, no indents and no closing fence. Strings are untouched.
    pub clean: String,
    pub has_comments: bool,
    /// The digits of the pack's own `version`, and their offset in `clean`.
    pub version: Option<(String, usize)>,
    /// The length of what follows a closing fence.
    pub left_over: usize,
}

/// Appends `text` to `scan.clean`.
pub fn scan(mut text: &str, scan: &mut Scan) {
    let mut depth = 0_i64;
    let mut in_version = false;
    while let Some(first) = text.chars().next() {
        let bytes = text.as_bytes();
        let length = if matches!(first, ' ' | '\n') {
            // Indents are half of a file, and the parser is slow to skip them.
            let length = bytes.iter().take_while(|byte| matches!(byte, b' ' | b'\n')).count();
            let line_ends = bytes[..length].iter().filter(|&&byte| byte == b'\n').count();
            scan.clean.extend(
                std::iter::repeat_n('\n', line_ends).chain((line_ends == 0).then_some(' ')),
            );
            text = &text[length..];
            continue;
        } else if let Some(length) = comment_length(bytes) {
            scan.has_comments = true;
            length
        } else if let Some(length) = string_length(bytes) {
            length
        } else if first.is_ascii_alphanumeric() {
            let length = bytes.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
            if in_version && first.is_ascii_digit() {
                scan.version = Some((text[..length].into(), scan.clean.len()));
            }
            in_version = depth == 1 && &text[..length] == "version";
            length
        } else if depth == 0 && (text.starts_with("```") || text.starts_with("~~~")) {
            let rest = text.trim_start_matches(first);
            scan.left_over = rest.len();
            scan.has_comments |= !rest.trim().is_empty();
            return;
        } else if is_space(first) && first != '\n' {
            scan.clean.push(' ');
            text = &text[first.len_utf8()..];
            continue;
        } else {
            depth += i64::from(matches!(first, '(' | '[')) - i64::from(matches!(first, ')' | ']'));
            first.len_utf8()
        };
        scan.clean.push_str(&text[..length]);
        text = &text[length..];
    }
}
