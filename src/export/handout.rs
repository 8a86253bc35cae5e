//! Levels as one web page to print: the rules, room for answers, and the key on pages of its own.

use anyhow::{Context, Result, bail, ensure};

use super::pictures::legs_to_draw;
use crate::language::Language;
use crate::pack::{About, Numbered, Pack};
use crate::picture::{self, Palette, Panel, PictureStyle, Sheet};
use crate::puzzle::bloxorz::Tile;
use crate::puzzle::{Board, Puzzle, Replay, Solution};
use crate::solve::{Control, Solver, Verdict};
use crate::words::escaped;

/// A larger board's cells would be under 3 mm wide.
const LARGEST_SIDE: i32 = 60;
// In millimetres. Both A4 and Letter have this much room inside their margins.
const WIDTH: f32 = 180.0;
const TALLEST_BOARD: f32 = 190.0;
const HALF_WIDTH: f32 = 84.0;

/// Gives the warnings that writing it would.
pub fn check(levels: &[Numbered], control: &Control) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    answers(levels, control, &mut warnings)?;
    Ok(warnings)
}

/// Each level's pinned or shortest solution, unless it has none.
fn answers(
    levels: &[Numbered],
    control: &Control,
    warnings: &mut Vec<String>,
) -> Result<Vec<Option<Solution>>> {
    ensure!(!levels.is_empty(), "there is no level to print");
    let (mut solver, mut answers) = (Solver::default(), Vec::new());
    for level in levels {
        let (area, name) = (level.level.board.area(), level.mention());
        ensure!(
            area.rows.max(area.cols) <= LARGEST_SIDE,
            "{name} is over the limit of {LARGEST_SIDE} × {LARGEST_SIDE} for a handout; leave it out"
        );
        answers.push(match solver.solve_level(level.level, control) {
            Verdict::Solvable(solution) => Some(solution),
            Verdict::Impossible => {
                warnings.push(format!("{name} is unsolvable, and the key says so"));
                None
            }
            Verdict::Invalid(flaw) => {
                bail!("{name} can't be played: {flaw}; mend it or take it out")
            }
            Verdict::Unknown => {
                bail!("{name} has no answer for the key: the search ran out of budget")
            }
        });
    }
    Ok(answers)
}

pub fn html(
    about: &About,
    levels: &[Numbered],
    language: Language,
    control: &Control,
    warnings: &mut Vec<String>,
) -> Result<String> {
    let answers = answers(levels, control, warnings)?;
    let mut out = Handout { text: String::new(), language };
    let title = escaped(if about.name.is_empty() {
        language.phrase("common/untitled")
    } else {
        &about.name
    });
    out.put(format!(
        "<!DOCTYPE html>\n<html lang=\"{}\">\n<meta charset=\"utf-8\">",
        language.tag()
    ));
    out.put(format!("<title>{title}</title>\n<style>\n{}</style>", include_str!("handout.css")));
    out.put(format!("<header>\n<h1 dir=\"auto\">{title}</h1>"));
    if !about.author.is_empty() {
        out.put(format!(
            "<p>{}</p>",
            language.say(
                "common/by",
                1,
                &[("name", &format!("<bdi>{}</bdi>", escaped(&about.author)))]
            )
        ));
    }
    let [name, date] = ["name", "date"].map(|phrase| out.phrase(phrase));
    out.put(format!(
        "<p class=\"blanks\">{name}<span></span>{date}<span class=\"short\"></span></p>"
    ));
    out.message(&about.message);
    out.put("</header>");
    for puzzle in [Puzzle::Bloxorz, Puzzle::Maze] {
        let boards = Vec::from_iter(
            levels.iter().map(|level| &*level.level.board).filter(|board| board.puzzle() == puzzle),
        );
        if !boards.is_empty() {
            out.rules(puzzle, &boards)?;
        }
    }
    // With no white space between them, two halves fit on a line.
    for (index, level) in levels.iter().enumerate() {
        out.level(index + 1, *level, answers[index].as_ref().map_or(0, Solution::moves));
    }
    out.put(format!("<section class=\"key\">\n<h1>{}</h1>", out.phrase("key")));
    for (index, level) in levels.iter().enumerate() {
        out.answer(index + 1, *level, answers[index].as_ref())?;
    }
    Ok(out.text + "</section>\n</html>\n")
}

struct Handout {
    text: String,
    language: Language,
}

impl Handout {
    fn put(&mut self, line: impl AsRef<str>) {
        self.text += line.as_ref();
        self.text.push('\n');
    }

    fn phrase(&self, name: &str) -> &'static str {
        self.language.phrase(&format!("handout/{name}"))
    }

    fn paragraph(&mut self, phrase: &str) {
        self.put(format!("<p>{}</p>", self.phrase(phrase)));
    }

    fn message(&mut self, message: &str) {
        if !message.is_empty() {
            let lines = Vec::from_iter(message.lines().map(escaped));
            self.put(format!("<p class=\"message\" dir=\"auto\">{}</p>", lines.join("\n")));
        }
    }

    fn rules(&mut self, puzzle: Puzzle, boards: &[&Board]) -> Result<()> {
        let heading =
            self.language.say("handout/rules", 1, &[("puzzle", &self.language.name_of(puzzle))]);
        self.put(format!("<section class=\"rules\">\n<h2>{heading}</h2>"));
        self.put(format!("<p>{} {}</p>", self.phrase(puzzle.key()), self.phrase("letters")));
        if puzzle == Puzzle::Bloxorz {
            self.tiles(boards);
        }
        let example =
            Pack::parse(if puzzle == Puzzle::Maze { "2 2 5\n4 3\n5 7\n" } else { "X..#\n#..O\n" })?;
        let board = &example.levels[0].board;
        let replay = Replay::new(
            board,
            example.levels[0].solve().solution().context("the example has no solution")?,
        )?;
        let figure =
            figure(Panel::plain(board).with_leg(&replay, 0..replay.moves()), 12.0, HALF_WIDTH, "");
        self.put(format!("<div class=\"example\">{figure}"));
        self.paragraph(&format!("{}Example", puzzle.key()));
        self.put("</div>\n</section>");
        Ok(())
    }

    /// Only those that the levels have.
    fn tiles(&mut self, boards: &[&Board]) {
        let has = |kind: Tile| {
            boards
                .iter()
                .filter_map(|board| board.terrain())
                .any(|terrain| terrain.tiles.values().contains(&kind))
        };
        self.put("<div class=\"tiles\">");
        for kind in Tile::ALL
            .into_iter()
            .filter(|&kind| has(kind) || kind.is_bridge() && has(kind.flipped()))
        {
            let words = &self.language.words()["tiles"][kind.symbol().to_string()];
            if let (Some(name), Some(meaning)) = (words[0].as_str(), words[1].as_str()) {
                let icon = picture::icon(picture::tile(kind, &Palette::PRINT));
                self.put(format!("<div>{icon}<span><b>{name}</b><br>{meaning}</span></div>"));
            }
        }
        self.put("</div>");
        if has(Tile::SoftSwitch) || has(Tile::HeavySwitch) {
            self.paragraph("wires");
        }
        if has(Tile::Split) {
            self.paragraph("splits");
        }
    }

    fn heading(&mut self, class: &str, is_half: bool, number: usize, level: Numbered) {
        // A name that only gives its old place in the pack would contradict the number.
        let name = level.level.name().filter(|&name| name != format!("Level {}", level.index + 1));
        let heading = match name {
            Some(name) => format!("{number}. <bdi>{}</bdi>", escaped(name)),
            None => self.language.say("common/level", number, &[]),
        };
        self.put(format!(
            "<section class=\"{class}{}\">\n<h3>{heading}</h3>",
            if is_half { " half" } else { "" }
        ));
    }

    fn level(&mut self, number: usize, level: Numbered, moves: usize) {
        const CELL: f32 = 12.0;
        const SMALLEST_CELL: f32 = 7.2;
        let panel = Panel::plain(&level.level.board);
        let is_half = panel.bounds().width() * SMALLEST_CELL <= HALF_WIDTH;
        self.heading("level", is_half, number, level);
        self.message(&level.level.about.message);
        self.put(figure(panel, CELL, if is_half { HALF_WIDTH } else { WIDTH }, ""));
        self.put(format!("<p class=\"blanks\">{}<span></span></p>", self.phrase("route")));
        let letters_a_line = if is_half { 20 } else { 45 };
        self.put("<p class=\"blanks\"><span></span></p>".repeat((moves / letters_a_line).min(4)));
        self.put(format!(
            "<p class=\"blanks\">{}<span class=\"short\"></span></p>",
            self.phrase("fewest")
        ));
        self.text += "</section>";
    }

    fn answer(
        &mut self,
        number: usize,
        level: Numbered,
        solution: Option<&Solution>,
    ) -> Result<()> {
        let board = &level.level.board;
        let Some(solution) = solution else {
            self.heading("answer", true, number, level);
            self.paragraph("impossible");
            self.text += "</section>";
            return Ok(());
        };
        let replay = Replay::new(board, solution)?;
        let legs = legs_to_draw(board, &replay);
        // At the smallest size, the numbers of the moves can still be read.
        let (cell, smallest) = if board.maze().is_some() { (14.0, 8.8) } else { (11.0, 6.2) };
        let is_narrow = Panel::plain(board).bounds().width() * smallest <= HALF_WIDTH;
        self.heading("answer", is_narrow && legs.len() == 1, number, level);
        let moves = self.language.say("common/moves", solution.moves(), &[]);
        self.put(format!("<p><b>{moves}</b> <code>{solution}</code></p>"));
        for leg in &legs {
            let mut caption = String::new();
            if legs.len() > 1 {
                let [before, after] =
                    [leg.start, leg.end].map(|moves| solution.beginning(moves).0.len());
                let range = self.language.say(
                    "handout/leg",
                    leg.len(),
                    &[("from", &(leg.start + 1)), ("to", &leg.end)],
                );
                caption = format!(
                    "<figcaption>{range} <code>{}</code></figcaption>",
                    Solution(solution.0[before..after].into())
                );
            }
            let (cell, width) =
                if is_narrow { (cell, HALF_WIDTH) } else { (smallest + 2.0, WIDTH - 3.0) };
            self.put(figure(
                Panel::plain(board).with_leg(&replay, leg.clone()),
                cell,
                width,
                &caption,
            ));
        }
        self.text += "</section>";
        Ok(())
    }
}

/// With cells of so many millimetres, or smaller if it would then be over `most_width`.
fn figure(panel: Panel, cell: f32, most_width: f32, caption: &str) -> String {
    let size = panel.bounds().size();
    let width = size.x * cell.min(most_width / size.x).min(TALLEST_BOARD / size.y);
    let number_scale = (10.0 * size.x / width).clamp(1.15, 1.4);
    let svg = Sheet {
        name: "",
        panels: vec![Panel { number_scale, ..panel }],
        style: PictureStyle::default(),
    }
    .to_svg_in(&Palette::PRINT);
    format!("<figure style=\"width: {width:.1}mm\">{caption}{svg}</figure>")
}

#[cfg(test)]
mod tests {
    use super::*;

    const PACK: &str = r#"Pack(version: 3, title: "<b>&", notes: "private", levels: [
        NumberMaze(start: 1, target: 1, rows: [[1]]),
        Bloxorz(name: "<i>", message: "Go <on>", notes: "private", rows: ["X...", "....", "....", "...O"], intended: "DDRR"),
        Bloxorz(rows: ["X.#O"]),
        Bloxorz(rows: ["X.."]),
    ])"#;

    #[test]
    fn a_handout_counts_from_1_keeps_text_as_text_and_has_the_pinned_route_only_in_its_key() {
        let (pack, mut warnings) = (Pack::parse(PACK).unwrap(), Vec::new());
        let page = html(
            &pack.about,
            &[pack.at(1), pack.at(2)],
            Language::En,
            &Control::default(),
            &mut warnings,
        )
        .unwrap();
        let (tasks, key) = page.split_once("class=\"key\"").unwrap();
        for wanted in [
            "&lt;b&gt;&amp;",
            "1. <bdi>&lt;i&gt;",
            "Go &lt;on&gt;",
            "<h3>Level 2</h3>",
            "Rules: Bloxorz",
        ] {
            assert!(tasks.contains(wanted), "{wanted}");
        }
        assert!(
            !tasks.contains("DDRR") && !tasks.contains("Number Maze") && !page.contains("private")
        );
        assert!(
            key.contains("<b>4 moves</b> <code>DDRR</code>") && key.contains("can't be solved")
        );
        assert_eq!(warnings, ["Level 3 is unsolvable, and the key says so"]);
        assert!(
            check(&[pack.at(3)], &Control::default())
                .unwrap_err()
                .to_string()
                .contains("can't be played")
        );
    }

    #[test]
    fn every_language_prints_every_kind_of_level() {
        let (mechanisms, own) = (
            Pack::parse(include_str!("../../levels/mechanisms.ron")).unwrap(),
            Pack::parse(PACK).unwrap(),
        );
        let levels = Vec::from_iter(mechanisms.numbered().chain(own.numbered().take(3)));
        for (language, words) in
            [(Language::En, ["Split tile", "Moves 1–"]), (Language::Zh, ["分裂格", "第 1–"])]
        {
            let page =
                html(&About::default(), &levels, language, &Control::default(), &mut Vec::new())
                    .unwrap();
            assert!(words.iter().all(|word| page.contains(word)));
        }
    }
}
