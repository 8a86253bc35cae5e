//! RON to a pack.

use super::scan::{Scan, locate, scan};
use crate::format::fields::{ONLY_IN_JSON, PackFile, check_version, parser_error};
use crate::format::{Format, ReadError, ReadErrorKind, Reading, expected};
use crate::format::{PackSyntax, line_at};
use crate::words::{joined, printable, quoted};
use ron::extensions::Extensions;

/// Reads the pack that opens at offset `start`.
pub fn read(text: &[u8], start: usize) -> Result<Reading, ReadError> {
    let body = str::from_utf8(&text[start..]).map_err(|error| {
        let message = expected("UTF-8 text", "another encoding; save the file as UTF-8");
        ReadError::at(line_at(text, start + error.valid_up_to()), message)
            .of_kind(ReadErrorKind::NotText)
    })?;
    let has_title = !text[..start].trim_ascii().is_empty();
    let mut surface = Scan {
        clean: "\n".repeat(line_at(text, start) - 1),
        has_comments: has_title,
        ..Scan::default()
    };
    scan(body, &mut surface);

    let mut line_of_version = 1;
    if let Some((version, offset)) = &surface.version {
        line_of_version = line_at(surface.clean.as_bytes(), *offset);
        check_version(version, line_of_version)?;
    }
    let parser = ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES);
    let file: PackFile<false> =
        parser.from_str(&surface.clean).map_err(|error| explain(&error, &surface.clean))?;
    if file.exported.is_some() {
        return Err(ReadError::whole(expected(
            "the fields of a RON pack",
            "exported, which only JSON has",
        )));
    }
    let pack = file.into_pack(line_of_version)?;
    let end = text.len() - surface.left_over;
    let warnings = locate(&text[end..]).map(|offset| {
        ReadError::at(line_at(text, end + offset), "a second pack has been skipped").to_string()
    });
    Ok(Reading::new(
        pack,
        Format::Pack { syntax: PackSyntax::Ron, has_comments: surface.has_comments },
        Vec::from_iter(warnings),
    ))
}

fn explain(error: &ron::error::SpannedError, text: &str) -> ReadError {
    use ron::Error::*;
    let line = error.span.end.line;
    let source = text.split('\n').nth(line - 1).unwrap_or_default().trim();
    let message = match &error.code {
        Message(message) => message.clone(),
        NoSuchStructField { expected: known, found, .. } => {
            let known = known.iter().filter(|field| !ONLY_IN_JSON.contains(field));
            expected(format!("one of the fields {}", joined(known, ", ")), quoted(found))
        }
        NoSuchEnumVariant { expected: known, found, .. } => {
            expected(joined(*known, " or "), quoted(found))
        }
        MissingStructField { field, .. } => expected(format!("the field {field}"), "none"),
        Eof => expected("the rest of the pack", "the end of the input"),
        ExpectedStringEnd => expected("a closing quotation mark", "the end of the input"),
        InvalidValueForType { expected: wanted, .. } => expected(wanted, quoted(source)),
        other => {
            let found =
                if source.is_empty() { "the end of the input".into() } else { quoted(source) };
            match other.to_string().strip_prefix("Expected ") {
                Some(wanted) if !wanted.contains("found") => expected(wanted, found),
                _ => format!("{}, in {found}", printable(&other.to_string())),
            }
        }
    };
    parser_error(line, message)
}
