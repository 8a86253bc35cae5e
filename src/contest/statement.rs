//! A problem's statement, in each judge's markup. The templates use only headings, lists and `code`.

use anyhow::{Context, Result};

use super::{TestFile, hydro};
use crate::language::Language;
use crate::picture::{Panel, PictureStyle, Sheet};
use crate::puzzle::Puzzle;
use crate::solve::Control;

/// Kattis's class has no Chinese font, and a statement can't load a package.
const CHINESE_FONT: &str = include_str!("chinese.tex");

pub struct Statement<'a> {
    puzzle: Puzzle,
    samples: &'a [TestFile],
    moves: String,
    /// The first sample's solution, as SVG.
    pub figure: String,
}

enum Block<'a> {
    Heading(&'a str),
    List(Vec<&'a str>),
    Sample,
    Figure,
    Paragraph(&'a str),
}

impl<'a> Statement<'a> {
    pub fn new(puzzle: Puzzle, samples: &'a [TestFile]) -> Result<Self> {
        let board = &samples[0].boards[0];
        let replay =
            board.solve(&Control::default()).replay(board).context("the sample has no solution")?;
        let panels = vec![Panel::plain(board).with_leg(&replay, 0..replay.moves())];
        let sheet = Sheet {
            name: "The sample",
            panels,
            style: PictureStyle { size: Some(420), ..PictureStyle::default() },
        };
        Ok(Self { puzzle, samples, moves: replay.spelling().to_string(), figure: sheet.to_svg() })
    }

    fn text(&self, language: Language) -> String {
        language.statement(self.puzzle).replace("\r\n", "\n").replace("{moves}", &self.moves)
    }

    /// Hydro shows `input1` and `output1` side by side, and finds a `file://` among the problem's additional files.
    pub fn hydro(&self, language: Language) -> String {
        let mut samples = Vec::new();
        for (sample, number) in self.samples.iter().zip(1..) {
            samples.push(format!(
                "```input{number}\n{}\n```\n\n```output{number}\n{}```",
                sample.input.trim_end(),
                sample.output
            ));
        }
        let mut text = self
            .text(language)
            .replace("{sample}", &samples.join("\n\n"))
            .replace("{figure}", "![](file://figure.png)");
        text += &format!("\n## {}\n\n", language.phrase("statement/subtasks"));
        for subtask in hydro::subtasks(self.puzzle) {
            let limit = format!(
                "{} ≤ {}",
                if self.puzzle == Puzzle::Maze { "N" } else { "R, C" },
                subtask.longest_side
            );
            text += &format!(
                "- {}\n",
                language.say(
                    "statement/subtask",
                    1,
                    &[("points", &subtask.points), ("limit", &limit)]
                )
            );
        }
        text
    }

    /// One file, since DOMjudge keeps nothing beside it.
    pub fn html(&self, language: Language) -> String {
        let (name, tag) = (language.name_of(self.puzzle), language.tag());
        let mut page = format!(
            "<!DOCTYPE html>\n<html lang=\"{tag}\">\n<meta charset=\"utf-8\">\n<title>{name}</title>\n"
        );
        page += &format!(
            "<body style=\"max-width: 44em; margin: 2em auto; font-family: sans-serif\">\n<h1>{name}</h1>\n"
        );
        let inline = |text: &str| with_code(text, "<code>", "</code>");
        for block in blocks(&self.text(language)) {
            page += &match block {
                Block::Heading(text) => format!("<h2>{text}</h2>\n"),
                Block::List(items) => {
                    let items: Vec<_> =
                        items.iter().map(|item| format!("<li>{}</li>\n", inline(item))).collect();
                    format!("<ul>\n{}</ul>\n", items.concat())
                }
                Block::Sample => {
                    let mut samples = String::new();
                    for (sample, number) in self.samples.iter().zip(1..) {
                        for (heading, text) in [
                            ("statement/input", &sample.input),
                            ("statement/output", &sample.output),
                        ] {
                            samples += &format!(
                                "<h3>{}</h3>\n<pre>{text}</pre>\n",
                                language.say(heading, number, &[])
                            );
                        }
                    }
                    samples
                }
                Block::Figure => self.figure.clone(),
                Block::Paragraph(text) => format!("<p>{}</p>\n", inline(text)),
            };
        }
        page + "</body>\n</html>\n"
    }

    /// The package's tools add the samples' files below it.
    pub fn latex(&self, language: Language) -> String {
        let mut page = format!("\\problemname{{{}}}\n", language.name_of(self.puzzle));
        if language == Language::Zh {
            page.insert_str(0, CHINESE_FONT);
        }
        let inline = |text: &str| {
            let text = text.replace('#', "\\#").replace('≤', "$\\le$").replace('×', "$\\times$");
            // TeX breaks lines only at spaces, and Chinese has none.
            let clauses = Vec::from_iter(text.split_inclusive(['，', '。', '；', '：', '、']));
            with_code(&clauses.join("\\hspace{0pt}"), "\\texttt{", "}")
        };
        for block in blocks(&self.text(language)) {
            page += &match block {
                Block::Heading(text) => format!("\n\\section*{{{text}}}\n"),
                Block::List(items) => {
                    let items: Vec<_> =
                        items.iter().map(|item| format!("\\item {}\n", inline(item))).collect();
                    format!("\\begin{{itemize}}\n{}\\end{{itemize}}\n", items.concat())
                }
                Block::Sample => String::new(),
                Block::Figure => "\n\\includegraphics[width=0.4\\textwidth]{figure.png}\n".into(),
                Block::Paragraph(text) => format!("\n{}\n", inline(text)),
            };
        }
        page
    }
}

fn blocks(text: &str) -> Vec<Block<'_>> {
    let mut blocks = Vec::new();
    for text in text.split("\n\n").map(str::trim) {
        blocks.push(match text {
            "{sample}" => Block::Sample,
            "{figure}" => Block::Figure,
            _ if text.starts_with("## ") => Block::Heading(&text[3..]),
            _ if text.starts_with("- ") => Block::List(text[2..].split("\n- ").collect()),
            _ => Block::Paragraph(text),
        });
    }
    blocks
}

fn with_code(text: &str, opening: &str, closing: &str) -> String {
    let mut marked = String::new();
    for (index, part) in text.split('`').enumerate() {
        marked += &if index % 2 == 1 { format!("{opening}{part}{closing}") } else { part.into() };
    }
    marked
}
