//! A pack as one web page that plays it. The page's own source is beside this file.

use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};

use crate::format::json::playable_fields;
use crate::language::Language;
use crate::pack::{About, Numbered};
use crate::playtest::{fingerprint, stub};
use crate::solve::{Answer, Control, Solver};

const SKELETON: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPTS: [&str; 15] = [
    include_str!("rules.js"),
    include_str!("words.js"),
    include_str!("records.js"),
    include_str!("session.js"),
    include_str!("sound.js"),
    include_str!("bodies.js"),
    include_str!("scenery.js"),
    include_str!("camera.js"),
    include_str!("terrain-view.js"),
    include_str!("maze-view.js"),
    include_str!("view.js"),
    include_str!("gestures.js"),
    include_str!("keys.js"),
    include_str!("menu.js"),
    include_str!("main.js"),
];

/// With no `language`, the page follows the player's browser. It warns of each level that isn't known to be solvable.
pub fn html(
    about: &About,
    levels: &[Numbered],
    language: Option<Language>,
    control: &Control,
    warnings: &mut Vec<String>,
) -> Result<String> {
    ensure!(!levels.is_empty(), "there is no level to play");
    for level in levels {
        if let Some(flaw) = level.level.board.flaw() {
            bail!("{} can't be played: {flaw}; mend it or take it out", level.mention());
        }
    }
    let (mut solver, mut entries) = (Solver::default(), Vec::new());
    for &level in levels {
        let answer = solver.answer(&level.level.board, control);
        match answer {
            Answer::Moves(_) => {}
            Answer::Impossible => warnings.push(format!("{} is unsolvable", level.mention())),
            _ => warnings
                .push(format!("{} may be unsolvable: the search budget ran out", level.mention())),
        }
        entries.push(level_json(&about.name, level, answer.moves()));
    }
    let languages = language.as_ref().map_or(&Language::ALL[..], std::slice::from_ref);
    let (mut words, mut no_script) = (json!({}), String::new());
    for language in languages {
        let all = language.words();
        words[language.tag()] =
            json!({"common": all["common"], "tiles": all["tiles"], "page": all["page"]});
        no_script +=
            &format!("<p lang=\"{}\">{}</p>", language.tag(), language.phrase("page/noScript"));
    }
    let pack = json!({"title": about.name, "author": about.author, "message": about.message, "levels": entries, "words": words});
    // With no `<` in it, no name can end the element or open a comment.
    let data = pack.to_string().replace('<', "\\u003c");
    let code = SCRIPTS.join("\n");
    let scripts = format!(
        "<script type=\"application/json\" id=\"pack\">{data}</script>\n<script>\n'use strict';\n{code}</script>"
    );
    Ok(SKELETON
        .replace("<!-- no script -->", &no_script)
        .replace("<!-- style -->", &format!("<style>\n{STYLE}</style>"))
        .replace("<!-- scripts -->", &scripts))
}

fn level_json(title: &str, numbered: Numbered, shortest: Option<u32>) -> Value {
    let (about, board) = (&numbered.level.about, &numbered.level.board);
    let mut level = json!({"name": about.name, "author": about.author, "message": about.message, "shortest": shortest});
    level["fingerprint"] = fingerprint(board).into();
    level["stub"] = stub::write(title, numbered.level).into();
    for (field, value) in playable_fields(board) {
        level[field] = value;
    }
    level
}

#[cfg(test)]
mod tests {
    use std::io::{Seek, Write};
    use std::process::Command;

    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::grid::{Cell, Direction};
    use crate::pack::{Level, Pack};
    use crate::puzzle::bloxorz::Ruleset;
    use crate::puzzle::{Board, Ending, Move, Replay, Solution};
    use crate::testing::{Random, board, random_maze, random_wired};

    #[test]
    fn an_invalid_level_is_refused_and_an_unsolvable_one_draws_a_warning() {
        let pack = Pack::of(["X..O", "X.#O", "X..."].map(|rows| Level::new(board(rows))));
        let outcome = |count| {
            let (levels, mut warnings) = (Vec::from_iter(pack.numbered().take(count)), Vec::new());
            html(&pack.about, &levels, None, &Control::default(), &mut warnings).map(|_| warnings)
        };
        assert_eq!(outcome(2).unwrap(), ["Level 2 is unsolvable"]);
        assert!(outcome(3).err().unwrap().to_string().starts_with("Level 3 can't be played"));
    }

    #[test]
    fn the_page_has_neither_markup_from_names_nor_notes_nor_the_pinned_solution() {
        let mut level = Level::new(board("X......O"));
        level.about.name = "</script><b>".into();
        level.about.notes = "the trick".into();
        level.pin = Solution::parse("RRRRR").ok().map(Into::into);
        let levels = [Numbered { index: 0, level: &level }];
        let page = html(&level.about, &levels, None, &Control::default(), &mut Vec::new()).unwrap();
        assert!(
            page.matches("</script").count() == 2
                && !page.contains("<b>")
                && !page.contains("RRRRR")
        );
        assert!(!page.contains("the trick"));
    }

    /// Gives the keys, and after each the piece, the flipped bridges and whether it has won, or null if it failed.
    fn random_walk(board: &Board, rng: &mut Random) -> Option<(Solution, Vec<Value>)> {
        let (mut keys, mut sights) = (Solution::default(), Vec::new());
        let mut replay = Replay::new(board, &keys).ok()?;
        let cells =
            |cells: &[Cell]| Value::from_iter(cells.iter().map(|cell| json!([cell.row, cell.col])));
        while sights.len() < 150 && replay.ending != Ending::Won {
            let step = if rng.random_ratio(1, 8) {
                Move::Swap
            } else {
                Move::Go(*Direction::ALL.choose(rng)?)
            };
            keys.0.push(step);
            replay.push(board, step);
            if matches!(replay.ending, Ending::Failed(_)) {
                replay.take_back();
                sights.push(Value::Null);
            } else {
                let frame = replay.last();
                sights.push(json!([
                    cells(&frame.piece),
                    cells(frame.flipped()),
                    replay.ending == Ending::Won
                ]));
            }
        }
        Some((keys, sights))
    }

    #[test]
    #[ignore = "needs Node.js"]
    fn the_pages_rules_agree_with_ours_at_every_position() {
        let (mut rng, mut walks, mut wanted) = (Random::seed_from_u64(1), Vec::new(), Vec::new());
        for index in 0..9000 {
            let level = Level::new(match Ruleset::ALL.get(index % 3) {
                Some(&rules) => {
                    let mut terrain = random_wired(&mut rng);
                    terrain.rules = rules;
                    Board::Bloxorz(terrain)
                }
                None => Board::Maze(random_maze(&mut rng, 1 + index as i32 % 5)),
            });
            if let Some((keys, sights)) = random_walk(&level.board, &mut rng) {
                walks.push(json!([
                    level_json("", Numbered { index, level: &level }, None),
                    keys.to_string()
                ]));
                wanted.push(sights);
            }
        }
        let mut input = tempfile::tempfile().unwrap();
        input.write_all(json!(walks).to_string().as_bytes()).unwrap();
        input.rewind().unwrap();
        let output =
            Command::new("node").arg("src/page/tests/walk.js").stdin(input).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let found: Vec<Vec<Value>> = serde_json::from_slice(&output.stdout).unwrap();
        assert!(found.len() == wanted.len() && found.len() > 6000);
        for ((found, wanted), walk) in found.iter().zip(&wanted).zip(&walks) {
            assert_eq!(found, wanted, "{walk}");
        }
    }
}
