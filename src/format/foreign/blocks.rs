//! The parts of a text that could be a grid: lists in brackets, strings in quotation marks, and plain lines.

use super::Legend;
use super::sketch::Cells;
use crate::format::line::{is_digits, is_space};
use crate::grid::MAX_SIDE;

/// A line's number, and the part of it that holds cells.
pub type Row<'a> = (usize, &'a str);

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Lists,
    Strings,
    Lines,
}

pub struct Block<'a> {
    pub rows: Vec<Row<'a>>,
    pub kind: Kind,
    /// Lines beside it that were left out, though they might have been rows.
    pub skipped: Vec<Row<'a>>,
}

pub const EITHER: &[Cells] = &[Cells::Characters, Cells::Words];

pub fn each_block<'a>(text: &'a str, legend: &Legend, take: &mut dyn FnMut(Block<'a>)) {
    lists(text, take);
    strings(text, take);
    paragraphs(text, legend, take);
}

/// Rows that belong together so far. One past the limit is enough to refuse them.
#[derive(Default)]
struct Run<'a>(Vec<Row<'a>>);

impl<'a> Run<'a> {
    fn push(&mut self, row: Row<'a>) {
        if self.0.len() <= MAX_SIDE as usize {
            self.0.push(row);
        }
    }

    fn end(&mut self, kind: Kind, take: &mut dyn FnMut(Block<'a>)) {
        if !self.0.is_empty() {
            take(Block { rows: std::mem::take(&mut self.0), kind, skipped: Vec::new() });
        }
    }
}

/// Innermost lists that are side by side in an outer one, or on lines one below another.
fn lists<'a>(text: &'a str, take: &mut dyn FnMut(Block<'a>)) {
    let (mut run, mut number) = (Run::default(), 1);
    let (mut opened, mut is_in_comment) = (None, false);
    for (at, c) in text.char_indices() {
        match c {
            '\n' => {
                number += 1;
                is_in_comment = false;
            }
            '/' if text[at..].starts_with("//") && opened.is_none() => is_in_comment = true,
            _ if is_in_comment => {}
            '[' | '{' | '(' => opened = Some((number, at + 1)),
            ']' | '}' | ')' => match opened.take() {
                Some((_, from)) if is_part_of_a_name(&text[..from], &text[from..at]) => {}
                Some((line, from)) => run.push((line, &text[from..at])),
                None => run.end(Kind::Lists, take),
            },
            ':' | '=' if !text[..at].ends_with(['"', '\'']) || !text[at + 1..].starts_with(['"', '\'']) => {
                opened = None;
                run.end(Kind::Lists, take);
            }
            _ => {}
        }
    }
    run.end(Kind::Lists, take);
}

/// As are the brackets of `new int[]`, `map[3]` and `make()`. `before` ends with the opening one.
fn is_part_of_a_name(before: &str, inside: &str) -> bool {
    let is_index =
        before.strip_suffix('[').is_some_and(|name| name.ends_with(|c: char| c.is_alphanumeric() || c == ']'));
    is_index && !inside.contains(',') || before.ends_with('(') && inside.is_empty()
}

/// Strings in one list or sum, or in statements on lines one below another.
fn strings<'a>(text: &'a str, take: &mut dyn FnMut(Block<'a>)) {
    let (mut run, mut is_same_list) = (Run::default(), false);
    for (mut line, number) in text.lines().zip(1..) {
        while let Some(at) = line.find(['"', '\'']) {
            let (before, after) = (&line[..at], &line[at + 1..]);
            let Some((string, rest)) = after.split_once(&line[at..=at]) else { break };
            is_same_list &= !before.contains(['[', ']', '{', '}', ':', '=']);
            let is_next_statement =
                run.0.last().is_some_and(|&(above, row)| above + 1 == number && row.len() == string.len());
            if !is_same_list && !is_next_statement {
                run.end(Kind::Strings, take);
            }
            for row in string.strip_suffix("\\n").unwrap_or(string).split("\\n") {
                run.push((number, row));
            }
            is_same_list = true;
            line = rest;
        }
        is_same_list &= !line.contains(['[', ']', '{', '}', ':', '=']);
    }
    run.end(Kind::Strings, take);
}

/// Lines of repeated symbols, between prose or code.
fn paragraphs<'a>(text: &'a str, legend: &Legend, take: &mut dyn FnMut(Block<'a>)) {
    let mut is_in_string = false;
    let lines: Vec<&str> = text.lines().map(|line| without_margins(line, legend, &mut is_in_string)).collect();
    let is_row = find_rows(&lines, legend);
    let row = |index: usize| Some((index + 1, *lines.get(index)?));
    let mut first = 0;
    while first < lines.len() {
        if !is_row[first] {
            first += 1;
            continue;
        }
        let run = (first..lines.len()).take_while(|&index| is_row[index] || is_blank(lines[index]));
        let last = run.filter(|&index| is_row[index]).last().unwrap_or(first);
        let neighbours = [first.checked_sub(1), Some(last + 1)].into_iter().flatten().filter_map(row);
        let mut skipped: Vec<Row> = neighbours.filter(|&(_, line)| !is_blank(line) && !is_code(line, legend)).collect();
        let parts = part_at_blank_lines((first..=last).filter_map(row).collect(), legend);
        for (index, rows) in parts.iter().enumerate() {
            // A part that is too small to count as another grid may be rows of this one.
            let beside = [index.wrapping_sub(1), index + 1].into_iter().filter_map(|other| parts.get(other));
            skipped.extend(beside.filter(|part| 2 * part.len() < rows.len()).map(|part| part[0]));
            take(Block { rows: without_size(rows.clone()), kind: Kind::Lines, skipped: std::mem::take(&mut skipped) });
        }
        first = last + 1;
    }
}

/// Whether each line is a row of some grid. A short row with many kinds of cell shows by its neighbours.
fn find_rows(lines: &[&str], legend: &Legend) -> Vec<bool> {
    let sure_rows: Vec<bool> = lines.iter().map(|line| !is_code(line, legend) && is_row_like(line, legend)).collect();
    let is_sure = |index: usize| sure_rows.get(index) == Some(&true);
    let is_like = |line: &str, other: usize| match lines.get(other) {
        Some(neighbour) if is_sure(other) => line.chars().count() == neighbour.chars().count(),
        Some(neighbour) => {
            !is_code(neighbour, legend) && line.chars().map(is_space).eq(neighbour.chars().map(is_space))
        }
        None => false,
    };
    let mut is_row = Vec::with_capacity(lines.len());
    for (index, &line) in lines.iter().enumerate() {
        let (above, below) = (index.wrapping_sub(1), index + 1);
        let fits_in = || is_like(line, above) || is_like(line, below) || is_sure(above) && is_sure(below);
        is_row.push(!is_blank(line) && (is_sure(index) || !is_code(line, legend) && fits_in()));
    }
    is_row
}

/// Where a space is a cell, so is a blank line a row. Elsewhere it parts two grids, unless every row has one.
fn part_at_blank_lines<'a>(rows: Vec<Row<'a>>, legend: &Legend) -> Vec<Vec<Row<'a>>> {
    let has_spaces = legend.tile(" ").is_some() || legend.is_empty() && rows.iter().any(|row| row.1.contains("  "));
    if has_spaces {
        return vec![rows];
    }
    let mut groups: Vec<Vec<Row>> = rows.split(|row| is_blank(row.1)).map(Vec::from).collect();
    groups.retain(|group| !group.is_empty());
    if groups.iter().all(|group| group.len() == 1) { vec![groups.concat()] } else { groups }
}

fn is_blank(line: &str) -> bool {
    line.chars().all(is_space)
}

fn is_code(line: &str, legend: &Legend) -> bool {
    let is_assignment = line.split(' ').any(|word| word == "=") && line.split(' ').any(|word| word.len() > 1);
    let has_quoted_cells = line.contains(r#"",""#) || line.contains(r#"";""#);
    let mut signs = line.matches(['[', ']', '{', '}', '(', ')', '"', '`']).chain(is_assignment.then_some("="));
    signs.any(|sign| legend.tile(sign).is_none() && !(sign == "\"" && has_quoted_cells))
}

/// Takes off a long string's quotation marks with the code outside them, and a `|` at either edge.
fn without_margins<'a>(mut line: &'a str, legend: &Legend, is_in_string: &mut bool) -> &'a str {
    let is_left_open = |quotes: &&str| line.matches(quotes).count() % 2 == 1 && legend.tile(quotes).is_none();
    let quotes = ["\"\"\"", "'''", "```", "`"].into_iter().find(is_left_open);
    if let Some((before, after)) = quotes.and_then(|quotes| line.split_once(quotes)) {
        *is_in_string = !*is_in_string;
        let is_fence = line.trim_start().starts_with("```");
        line = if is_fence {
            "`"
        } else if *is_in_string {
            after.trim_end_matches('\\')
        } else {
            before
        };
    }
    if legend.tile("|").is_none()
        && let Some(inside) = line.trim_start().strip_prefix('|')
    {
        line = inside.strip_suffix('|').unwrap_or(inside);
    }
    line
}

/// Mostly in the legend, or else made of a few symbols that repeat.
fn is_row_like(line: &str, legend: &Legend) -> bool {
    const MOST_KINDS: usize = 12;
    // A spreadsheet pads a title with empty cells.
    let line = line.trim_end_matches([',', ';']);
    EITHER.iter().any(|&reading| {
        let cells: Vec<&str> = reading.of(line).filter(|cell| *cell != " ").take(MAX_SIDE as usize).collect();
        let known = cells.iter().filter(|cell| legend.tile(cell).is_some()).count();
        let kinds = cells.iter().collect::<rustc_hash::FxHashSet<_>>().len();
        let repeats = kinds * 3 <= cells.len() * 2 || reading == Cells::Characters && kinds <= 2;
        known * 2 > cells.len() || !cells.is_empty() && kinds <= MOST_KINDS && repeats
    })
}

/// Takes off one or two lines that give the number of the rows below them, and one other number.
fn without_size(mut rows: Vec<Row>) -> Vec<Row> {
    for lines in 1..rows.len().min(3) {
        let numbers: Vec<&str> = rows[..lines].iter().flat_map(|row| Cells::Words.of(row.1)).take(3).collect();
        let below = &rows[lines..];
        let is_size = |rows: &str, cols: &str| {
            let is_width =
                |reading: &Cells| below.iter().map(|row| reading.of(row.1).count()).max() == cols.parse().ok();
            is_digits(cols) && rows == below.len().to_string() && EITHER.iter().any(is_width)
        };
        if matches!(numbers[..], [a, b] if is_size(a, b) || is_size(b, a)) {
            rows.drain(..lines);
            break;
        }
    }
    rows
}
