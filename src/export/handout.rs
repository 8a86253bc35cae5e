//! Levels as one web page to print: the rules, room for answers, and the key on pages of its own.

use anyhow::{Context, Result, bail, ensure};

use super::handout_layout::{self, Slot, Task};
use super::pictures::legs_to_draw;
use crate::insight::Disagreement;
use crate::language::Language;
use crate::pack::{About, Numbered, Pack};
use crate::picture::{self, Palette, Panel, PictureStyle, Sheet};
use crate::puzzle::bloxorz::Tile;
use crate::puzzle::{Board, Puzzle, Replay, Solution};
use crate::solve::{Answer, Control, Solver, Verdict};
use crate::words::escaped;
use crate::words::excerpt;

/// A larger board's cells would be under 3 mm wide.
const LARGEST_SIDE: i32 = 60;
/// A longer message goes on a page before its level's.
const LONGEST_MESSAGE: f32 = 90.0;
/// More moves than this are hard to follow on one picture.
const LONGEST_LEG: usize = 24;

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
    let mut tasks = Vec::new();
    for (index, &level) in levels.iter().enumerate() {
        tasks.push(out.task(index + 1, level, answers[index].as_ref(), control, warnings));
    }
    let mut rest = &tasks[..];
    while !rest.is_empty() {
        let (slot, count) = Slot::for_next(rest);
        out.page(slot, &rest[..count]);
        rest = &rest[count..];
    }
    out.put(format!("<section class=\"key\">\n<h1>{}</h1>", out.phrase("key")));
    for (index, level) in levels.iter().enumerate() {
        out.answer(&tasks[index].heading, &level.level.board, answers[index].as_ref())?;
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
        let replay =
            example.levels[0].solve().replay(board).context("the example has no solution")?;
        self.put(format!(
            "<div class=\"example\">{}",
            figure(Panel::plain(board).with_leg(&replay, 0..replay.moves()), 13.0)
        ));
        self.paragraph(&format!("{}Example", puzzle.key()));
        self.put("</div>\n</section>");
        Ok(())
    }

    /// Only those that the levels have.
    fn tiles(&mut self, boards: &[&Board]) {
        let kinds = picture::kinds_of_tile(boards);
        self.put("<div class=\"tiles\">");
        for &kind in &kinds {
            let words = &self.language.words()["tiles"][kind.symbol().to_string()];
            if let (Some(name), Some(meaning)) = (words[0].as_str(), words[1].as_str()) {
                let icon = picture::icon(picture::tile(kind, &Palette::PRINT));
                self.put(format!("<div>{icon}<span><b>{name}</b><br>{meaning}</span></div>"));
            }
        }
        self.put("</div>");
        if kinds.iter().any(|kind| kind.is_switch()) {
            self.paragraph("wires");
        }
        if kinds.contains(&Tile::Split) {
            self.paragraph("splits");
        }
    }

    /// What the students see of a level.
    fn task<'a>(
        &self,
        number: usize,
        level: Numbered<'a>,
        solution: Option<&Solution>,
        control: &Control,
        warnings: &mut Vec<String>,
    ) -> Task<'a> {
        let moves = solution.map_or(0, Solution::moves);
        let tells = |text: &str| {
            let words = Vec::from_iter(
                text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()),
            );
            words.windows(2).any(|pair| {
                pair[0] == moves.to_string() && pair[1].to_lowercase().starts_with("move")
            })
        };
        // A name that only gives its old place in the pack would contradict the number.
        let name = level
            .level
            .name()
            .filter(|&name| name != format!("Level {}", level.index + 1) && !tells(name));
        let heading = match name {
            Some(name) => format!("{number}. {}", excerpt(name, 150)),
            None => self.language.say("common/level", number, &[]),
        };
        let (board, whole) = (&*level.level.board, &level.level.about.message);
        let message = String::from_iter(
            whole.split_inclusive(['.', '!', '?', '\n']).filter(|sentence| !tells(sentence)),
        );
        if message != *whole {
            warnings.push(format!(
                "{}'s message gives its answer away, so that sentence is left out",
                level.mention()
            ));
        }
        let answer = solution.map_or(Answer::Impossible, |_| Answer::Moves(moves as u32));
        let rules_matter = Disagreement::of(board, answer, control) != Ok(None);
        let rules = board
            .terrain()
            .filter(|_| rules_matter)
            .map_or("", |terrain| self.phrase(terrain.rules.name()));
        Task { board, heading, message, rules, moves }
    }

    fn page(&mut self, slot: Slot, tasks: &[Task]) {
        let is_long = |task: &Task| Slot::Whole.text_height(&task.message) > LONGEST_MESSAGE;
        for task in tasks.iter().filter(|task| is_long(task)) {
            self.put(format!(
                "<section class=\"preface\">\n<h3>{}</h3>",
                heading_html(&task.heading)
            ));
            self.message(&task.message);
            self.put("</section>");
        }
        self.put(format!("<div class=\"page {slot:?}\">"));
        for task in tasks {
            let task = &Task {
                message: if is_long(task) { String::new() } else { task.message.clone() },
                heading: task.heading.clone(),
                ..*task
            };
            self.put(format!(
                "<section class=\"level\">\n<h3>{}</h3>",
                heading_html(&task.heading)
            ));
            self.message(&task.message);
            self.put(format!("<p>{}</p>", task.rules));
            self.put(figure(Panel::plain(task.board), slot.cell_for(task)));
            self.put(format!("<p class=\"blanks\">{}<span></span></p>", self.phrase("route")));
            self.put("<p class=\"blanks\"><span></span></p>".repeat(slot.spare_lines(task)));
            self.put(format!(
                "<p class=\"blanks\">{}<span class=\"short\"></span></p>\n</section>",
                self.phrase("fewest")
            ));
        }
        self.put("</div>");
    }

    /// Each leg is one box that no page break can part, and the heading is in the first.
    fn answer(&mut self, heading: &str, board: &Board, solution: Option<&Solution>) -> Result<()> {
        const MOST_LEGS: usize = 40;
        let mut opening = format!("<h3>{}</h3>", heading_html(heading));
        let Some(solution) = solution else {
            self.text += &format!(
                "<section class=\"leg half\">{opening}<p>{}</p></section>",
                self.phrase("impossible")
            );
            return Ok(());
        };
        let replay = Replay::new(board, solution)?;
        let mut legs = Vec::new();
        for leg in legs_to_draw(board, &replay) {
            let parts = leg.len().div_ceil(LONGEST_LEG.max(replay.moves() / MOST_LEGS)).max(1);
            let end_of = |part: usize| leg.start + leg.len() * part / parts;
            legs.extend((0..parts).map(|part| end_of(part)..end_of(part + 1)));
        }
        opening +=
            &format!("<p><b>{}</b>", self.language.say("common/moves", solution.moves(), &[]));
        let (is_half, cell) = handout_layout::leg_size(board);
        for leg in &legs {
            let [before, after] =
                [leg.start, leg.end].map(|moves| solution.beginning(moves).0.len());
            let mut caption = if leg.start == 0 { opening.clone() } else { "<p>".into() };
            if legs.len() > 1 {
                caption += if leg.start == 0 { "<br>" } else { "" };
                caption += &self.language.say(
                    "handout/leg",
                    leg.len(),
                    &[("from", &(leg.start + 1)), ("to", &leg.end)],
                );
            }
            let (class, letters) = (
                if is_half { "leg half" } else { "leg" },
                Solution(solution.0[before..after].into()),
            );
            let figure = figure(Panel::plain(board).with_leg(&replay, leg.clone()), cell);
            // With no white space between them, two halves fit on a line.
            self.text += &format!(
                "<section class=\"{class}\">{caption} <code>{letters}</code></p>{figure}</section>"
            );
        }
        Ok(())
    }
}

fn heading_html(heading: &str) -> String {
    match heading.split_once(". ") {
        Some((number, name)) => format!("{number}. <bdi>{}</bdi>", escaped(name)),
        None => heading.into(),
    }
}

/// With cells of so many millimetres.
fn figure(panel: Panel, cell: f32) -> String {
    /// A little over 8 pt, in millimetres.
    const LEAST_TEXT: f32 = 2.9;
    let size = panel.bounds().size() * cell;
    let panels = vec![Panel { least_text: Some(LEAST_TEXT / cell), ..panel }];
    let svg = Sheet { name: "", panels, style: PictureStyle::default() }.to_svg_in(&Palette::PRINT);
    format!("<figure style=\"width: {:.1}mm; height: {:.1}mm\">{svg}</figure>", size.x, size.y)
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
            answers(&[pack.at(3)], &Control::default(), &mut warnings)
                .unwrap_err()
                .to_string()
                .contains("can't be played")
        );
    }

    #[test]
    fn the_students_pages_give_no_answer_and_say_which_rules_hold() {
        let pack = Pack::parse(
            r#"Pack(version: 3, levels: [
            Bloxorz(name: "Generated, 2 moves", message: "Easy. It takes 2 moves!", rows: ["X..O"]),
            Bloxorz(rows: ["XS=O"], switches: [(at: (0, 1), retract: [(0, 2)])], rules: Game),
        ])"#,
        )
        .unwrap();
        let page = html(
            &pack.about,
            &[pack.at(0), pack.at(1)],
            Language::En,
            &Control::default(),
            &mut Vec::new(),
        )
        .unwrap();
        let tasks = page.split_once("class=\"key\"").unwrap().0;
        assert!(!tasks.contains("2 moves") && tasks.contains("Easy."));
        assert_eq!(tasks.matches("Game rules").count(), 1);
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
