//! A level's *stub*: a word that the page puts in a tester's results, from which the board that was played is read back.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde_json::{Value, json};

use crate::format::json::playable_fields;
use crate::pack::{Level, Pack};
use crate::storage::MAX_FILE_BYTES;

/// It holds only what the page shows anyway: the pack's title, the level's name, and the board.
pub fn write(title: &str, level: &Level) -> String {
    let mut fields = playable_fields(&level.board);
    fields.retain(|(field, _)| !["start_cells", "goal"].contains(field));
    fields.push(("name", json!(level.about.name)));
    let pack = json!({"version": 2, "title": title, "levels": [Value::from_iter(fields)]});
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::default());
    let packed = packer.write_all(pack.to_string().as_bytes()).and_then(|()| packer.finish());
    URL_SAFE_NO_PAD.encode(packed.expect("a vector takes any bytes"))
}

/// Gives the title and the level.
pub fn read(stub: &str) -> Option<(String, Level)> {
    let (packed, mut text) = (URL_SAFE_NO_PAD.decode(stub).ok()?, Vec::new());
    DeflateDecoder::new(&packed[..]).take(MAX_FILE_BYTES).read_to_end(&mut text).ok()?;
    let mut pack = Pack::parse(text).ok()?;
    Some((pack.about.name, pack.levels.pop()?))
}
