//! JSON to a pack.

use serde::Deserialize;

use crate::format::fields::{PackFile, check_version, parser_error};
use crate::format::{Alphabet, Format, ReadError, Reading};
use crate::format::{PackSyntax, line_at};
use crate::words::{excerpt, printable};

/// Where the JSON opens, if the text is that. In a Markdown page, only a pack in a fence counts.
pub fn locate(text: &[u8]) -> Option<usize> {
    if opens_an_object(text) {
        return Some(0);
    }
    let after_comments = crate::format::ron::comments_length(text);
    if opens_an_object(&text[after_comments..]) {
        return Some(after_comments);
    }
    let mut fences = memchr::memmem::find_iter(text, b"```");
    fences.find_map(|fence| {
        let start = fence + memchr::memchr(b'\n', &text[fence..text.len().min(fence + 40)])?;
        (opens_an_object(&text[start..]) && is_ours(&text[start..end_of_fence(text, start)]))
            .then_some(start)
    })
}

/// A title above judge input may open with a brace too, but not with a field.
fn opens_an_object(text: &[u8]) -> bool {
    let inside = text.trim_ascii_start().strip_prefix(b"{");
    inside.is_some_and(|inside| matches!(inside.trim_ascii_start(), [] | [b'"' | b'}', ..]))
}

/// Whether it is marked as an export, and so is nobody's only copy.
pub fn is_export(text: &str) -> bool {
    serde_json::from_str::<Mark>(text).is_ok_and(|mark| mark.exported)
}

#[derive(Deserialize)]
struct Mark {
    exported: bool,
}

fn is_ours(text: &[u8]) -> bool {
    memchr::memmem::find(text, b"\"puzzle\"").is_some()
}

/// A string of JSON has no line break in it, so a fence after one isn't in a string.
fn end_of_fence(text: &[u8], start: usize) -> usize {
    let fence = [&b"\n```"[..], b"}```\n"]
        .into_iter()
        .filter_map(|fence| memchr::memmem::find(&text[start..], fence))
        .min();
    fence.map_or(text.len(), |fence| start + fence + 1)
}

pub fn read(page: &[u8], start: usize) -> Result<Reading, ReadError> {
    let end = if start == 0 { page.len() } else { end_of_fence(page, start) };
    let text = &page[start..end];
    #[derive(Deserialize)]
    struct Head {
        version: Option<serde_json::Number>,
    }
    let line_of_version =
        line_at(page, start + memchr::memmem::find(text, b"\"version\"").unwrap_or(0));
    if let Ok(Head { version: Some(version) }) = serde_json::from_slice(text) {
        check_version(version.to_string().trim_end_matches(".0"), line_of_version)?;
    }
    let file: PackFile<true> = serde_json::from_slice(text).map_err(|error| {
        let (message, place) =
            (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
        let error = parser_error(
            line_at(page, start) - 1 + error.line(),
            printable(&excerpt(message.trim_end_matches(&place), 400)),
        );
        error.in_alphabet(if is_ours(text) { Alphabet::Known } else { Alphabet::Foreign })
    })?;
    let format =
        Format::Pack { syntax: PackSyntax::Json, has_comments: start > 0 || file.schema.is_some() };
    let second = locate(&page[end..]).map(|offset| {
        ReadError::at(1 + line_at(page, end + offset), "a second pack has been skipped")
    });
    Ok(Reading::new(
        file.into_pack(line_of_version)?,
        format,
        second.iter().map(ReadError::to_string).collect(),
    ))
}
