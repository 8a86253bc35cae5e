//! Each path of the readers, at ten times the size.

use super::timing::median;
use crate::format::{self, foreign};

/// A name, and the text's start, the part that is repeated, and its end.
const TEXTS: [(&str, [&str; 3]); 14] = [
    ("answers after a board", ["1 4\nX..O\nOutput\n", "Impossible\n", "word\n"]),
    ("prose above a board", ["", "Some words of a page.\n---\n", "1 4\nX..O\n"]),
    ("stray rows in prose", ["", "#..#\nSome words\n", "1 4\nX..O\n"]),
    ("text after 0 0", ["1 4\nX..O\n0 0\n", "POJ 1234\n7\n", ""]),
    ("cases", ["", "1 4\nX..O\n", ""]),
    ("boards on one line", ["", "1 4 X..O ", "0 0"]),
    ("mazes on one line", ["", "2 1 1 1 1 1 1 ", ""]),
    ("comments above RON", ["", "// a\n/* b */\n", "(version: 1, levels: [])"]),
    (
        "RON levels",
        ["(version: 1, levels: [", "NumberMaze(start: 0x1, target: 1, rows: [[1]]),\n", "])"],
    ),
    (
        "JSON levels",
        [
            "{\"version\": 1, \"levels\": [",
            "{\"puzzle\": \"bloxorz\", \"rows\": [\"X..O\"]},\n",
            "]}",
        ],
    ),
    ("grids in lists", ["", "m = [[0, 1, 1], [1, 1, 0]];\n", ""]),
    ("grids in strings", ["", "m = [\"0110\", \"1101\"];\n", ""]),
    ("grids in lines", ["", "Stage\n0110\n1101\n\n", ""]),
    ("open brackets and quotation marks", ["", "[('\"", ""]),
];

pub fn scaling() {
    let key = foreign::Key { legend: "0=hole 1=floor".parse().unwrap(), ..Default::default() };
    for (name, [start, middle, end]) in TEXTS {
        let [small, large] = [2_000, 20_000].map(|count| {
            let text = format!("{start}{}{end}", middle.repeat(count));
            median(5, || {
                format::read(text.as_bytes()).or_else(|_| foreign::read(text.as_bytes(), &key))
            })
        });
        println!("{name}: {large:.1} ms, {:.1}× a tenth", large / small);
    }
}
