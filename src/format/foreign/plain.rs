//! Grids as lines of text. Each line ends up as a row, a size, a title that is skipped with a warning, or unread.

use std::ops::Range;

use super::cells::is_prose;
use super::grids::symbol_of;
use super::{Cells, GridFile, Key, Legend, SymbolGrid, Unread, no_grid, numbers_in};
use crate::format::line::{is_digits, is_space};
use crate::format::{ReadError, expected};
use crate::puzzle::bloxorz::Tile;
use crate::words::quoted;

struct Line<'a> {
    number: usize,
    text: &'a str,
    cells: Vec<String>,
}

impl Line<'_> {
    fn is_blank(&self) -> bool {
        self.cells.iter().all(String::is_empty)
    }
}

struct Page<'a> {
    legend: &'a Legend,
    way: Cells,
    lines: Vec<Line<'a>>,
}

pub fn read(text: &str, first_line: usize, key: &Key) -> Result<GridFile, ReadError> {
    let page = Page::new(text, first_line, key);
    let mut file = GridFile { grids: Vec::new(), cells: page.way, warnings: Vec::new() };
    // The lines since the last grid.
    let mut between = Vec::<&Line>::new();
    let (mut at, mut refusal) = (0, None);
    while let Some(line) = page.lines.get(at) {
        // The line breaks in a list of source code say nothing of its rows.
        if file.grids.is_empty() && line.text.trim_end().ends_with(['[', '{', '(']) {
            break;
        }
        let rows = page.rows_of_stated_size(at).unwrap_or_else(|| page.rows_from(at));
        let (header, block) = (&page.lines[at..rows.start], &page.lines[at..rows.end.max(at + 1)]);
        at += block.len();
        let title = between.last().filter(|line| page.is_title(line));
        let is_announced = title.is_some() || !header.is_empty();
        match page.grid(&page.lines[rows]) {
            Ok(mut grid)
                if is_announced
                    || file.grids.last().is_none_or(|last| page.may_follow(&grid, last)) =>
            {
                let is_first = file.grids.is_empty();
                for (index, line) in between.iter().enumerate() {
                    if page.is_title(line) && (is_first || index + 1 == between.len()) {
                        let skipped = format!("skipped {}", quoted(line.text.trim()));
                        file.warnings.push(ReadError::at(line.number, skipped).to_string());
                    } else {
                        file.grids
                            .last_mut()
                            .unwrap_or(&mut grid)
                            .unread
                            .extend(Unread::lines(line.number, line.text));
                    }
                }
                between.clear();
                // Its first two numbers are the size.
                if let [line] = header
                    && !key.accounts_for(&numbers_in(line.text)[2..], &grid)
                {
                    grid.unread.extend(Unread::lines(line.number, line.text));
                }
                file.grids.push(grid);
            }
            outcome => {
                refusal = refusal.or(outcome.err().filter(|error| error.line().is_some()));
                between.extend(block.iter().filter(|line| !line.is_blank()));
            }
        }
    }
    let Some(last) = file.grids.last_mut() else { return Err(refusal.unwrap_or_else(no_grid)) };
    last.unread.extend(between.iter().flat_map(|line| Unread::lines(line.number, line.text)));
    Ok(file)
}

/// Takes off a comment and a `|` at either edge. `None` if the line is only a comment or a Markdown fence.
fn cleaned<'a>(mut line: &'a str, legend: &Legend) -> Option<&'a str> {
    for (mark, sign) in [("//", '/'), ("# ", '#')] {
        let Some((before, after)) = line.split_once(mark) else { continue };
        let is_symbol = legend.is_empty() || legend.has_character(sign);
        if !is_symbol || is_prose(after, legend) {
            line = Some(before).filter(|before| !before.trim().is_empty())?;
        }
    }
    let is_remark = line.strip_prefix("; ").is_some_and(|rest| !rest.contains(';'))
        && !legend.has_character(';');
    match line.trim_start().strip_prefix('|') {
        Some(inside) if !legend.has_character('|') => {
            Some(inside.strip_suffix('|').unwrap_or(inside))
        }
        _ => (!is_remark && !line.trim_start().starts_with("```")).then_some(line),
    }
}

impl<'a> Page<'a> {
    fn new(text: &'a str, first_line: usize, Key { legend, cells, .. }: &'a Key) -> Self {
        let numbered = (first_line..).zip(text.lines());
        let (numbers, texts): (Vec<_>, Vec<_>) =
            numbered.filter_map(|(at, line)| Some((at, cleaned(line, legend)?))).unzip();
        let way = cells.unwrap_or_else(|| Cells::of(&texts, legend));
        let line = |(at, cells)| Line { number: numbers[at], text: texts[at], cells };
        let mut lines = Vec::from_iter(way.cut(&texts).into_iter().enumerate().map(line));

        // With a blank line after every row and only one goal, the blank lines part nothing.
        let goals = lines
            .iter()
            .flat_map(|line| &line.cells)
            .filter(|cell| legend.tile(cell) == Some(Tile::Goal));
        let is_double_spaced =
            lines.windows(2).all(|pair| pair[0].is_blank() || pair[1].is_blank());
        if is_double_spaced && goals.count() <= 1 && !legend.has_character(' ') {
            lines.retain(|line| !line.is_blank());
        }
        Self { legend, way, lines }
    }

    fn is_title(&self, line: &Line) -> bool {
        is_prose(line.text, self.legend) && numbers_in(line.text).len() <= 1
    }

    /// A line with a symbol that the legend lacks is still a row, so that its grid is refused whole.
    fn is_row(&self, at: usize) -> bool {
        let Some(line) = self.lines.get(at).filter(|line| !line.is_blank()) else { return false };
        let cells = || line.cells.iter().filter(|cell| !cell.is_empty());
        let known = cells().filter(|cell| self.legend.tile(symbol_of(cell)).is_some()).count();
        let is_as_wide = |other| {
            self.lines.get(other).is_some_and(|other: &Line| other.cells.len() == line.cells.len())
        };
        let fits_in = is_as_wide(at.wrapping_sub(1)) || is_as_wide(at + 1);
        match self.way {
            _ if known == cells().count() => true,
            _ if known == 0 && !self.legend.is_empty() => false,
            Cells::Characters if is_prose(line.text, self.legend) => false,
            Cells::Characters => fits_in || Cells::of_line(line.text, self.legend) == self.way,
            _ => !is_prose(line.text, self.legend) || fits_in && cells().count() > 1,
        }
    }

    /// The rows under one or two lines of numbers that open with their count and their width, in either order.
    fn rows_of_stated_size(&self, at: usize) -> Option<Range<usize>> {
        let numbers_on = |at: usize| {
            let text = self.lines.get(at)?.text;
            text.chars()
                .all(|c| c.is_ascii_digit() || is_space(c) || c == ',' || c == ';')
                .then(|| numbers_in(text))
        };
        let (mut size, mut first) = (numbers_on(at)?, at + 1);
        if size.len() == 1 {
            size.extend(numbers_on(first).filter(|second| second.len() == 1)?);
            first += 1;
        }
        let [a, b] = *size.first_chunk()?;
        first += usize::from(self.lines.get(first)?.is_blank());
        [(a, b), (b, a)].into_iter().find_map(|(count, cols)| {
            let rows = first..first.checked_add(count.min(self.lines.len()))?;
            let lines = self
                .lines
                .get(rows.clone())
                .filter(|_| rows.clone().all(|row| self.is_row(row)))?;
            let width = lines.iter().map(|line| line.cells.len()).max()?;
            let is_row_itself =
                self.lines[at].cells.len() == cols && self.grid(&self.lines[at..rows.end]).is_ok();
            ([width, width - indent(lines)].contains(&cols) && !is_row_itself).then_some(rows)
        })
    }

    /// The rows of the grid that begins here, if one does.
    fn rows_from(&self, start: usize) -> Range<usize> {
        let is_of_holes = |at: usize| {
            let has_spaces =
                self.lines.get(at).is_some_and(|line| line.is_blank() && !line.text.is_empty());
            has_spaces && self.legend.has_character(' ')
        };
        let mut end = start;
        while self.is_row(end) || end > start && is_of_holes(end) {
            end += 1;
        }
        let lines = &self.lines[start..end];
        if self.way == Cells::Characters || lines.len() < 2 {
            return start..end;
        }

        // Words that aren't as wide as the rows beside them may be a header or wiring.
        let widths = Vec::from_iter(lines.iter().map(|line| line.cells.len()));
        let even = widths.iter().take_while(|&&width| width == widths[0]).count();
        let has_numbers_first = lines[0].cells.iter().all(|cell| is_digits(cell));
        if has_numbers_first && even == 1 && widths.get(2) == Some(&widths[1]) {
            return start..start;
        }
        let ends_in_a_hole = |line: &Line| {
            line.cells.last().and_then(|cell| self.legend.tile(cell)) == Some(Tile::Hole)
        };
        let is_padded = lines[..even].iter().any(ends_in_a_hole);
        let rest_is_shorter = even > 1 && widths[even..].iter().all(|&width| width < widths[0]);
        if is_padded || rest_is_shorter {
            return start..start + even;
        }
        let last = widths.len() - 1;
        start..end - usize::from(widths[..last].iter().all(|&width| width > widths[last]))
    }

    /// With no title or size above it, an unfinished grid may be wiring: a lone line, or uneven or narrower words.
    fn may_follow(&self, grid: &SymbolGrid, earlier: &SymbolGrid) -> bool {
        let [rows, cols] = grid.size();
        let is_even = rows > 1 && grid.cell_count() == rows * cols;
        let is_whole =
            grid.is_whole(self.legend) && (is_even || self.legend.symbol(Tile::Goal).is_some());
        let is_like_the_last = if self.way == Cells::Characters {
            rows > 1
        } else {
            is_even && cols >= earlier.size()[1]
        };
        is_whole || is_like_the_last
    }

    fn grid(&self, lines: &[Line]) -> Result<SymbolGrid, ReadError> {
        let first = lines.first().ok_or_else(no_grid)?;
        if self.way == Cells::Words
            && let Some(line) = with_uneven_gaps(lines)
        {
            let found = format!("spaces that could be holes in {}", quoted(line.text));
            return Err(ReadError::at(line.number, expected("evenly spaced cells", found)));
        }
        let margin = if self.legend.has_character(' ') { 0 } else { indent(lines) };
        let rows =
            Vec::from_iter(lines.iter().map(|line| line.cells.get(margin..).unwrap_or_default()));
        let grid = SymbolGrid::new(first.number, &rows);
        grid.check(self.legend).map(|()| grid)
    }
}

fn indent(lines: &[Line]) -> usize {
    lines
        .iter()
        .filter_map(|line| line.cells.iter().position(|cell| !cell.trim().is_empty()))
        .min()
        .unwrap_or(0)
}

/// A line whose cells of one character don't line up with the others.
fn with_uneven_gaps<'a>(lines: &'a [Line<'a>]) -> Option<&'a Line<'a>> {
    if lines.iter().flat_map(|line| &line.cells).any(|cell| cell.chars().count() > 1) {
        return None;
    }
    let places = |line: &Line| {
        Vec::from_iter(
            (0..).zip(line.text.chars()).filter(|&(_, c)| !is_space(c)).map(|(at, _)| at),
        )
    };
    let longest = lines.iter().max_by_key(|line| line.cells.len())?;
    let usual: Vec<usize> = places(longest);
    if usual.windows(3).any(|three| three[1] - three[0] != three[2] - three[1]) {
        return Some(longest);
    }
    lines.iter().find(|line| !usual.starts_with(&places(line)))
}
