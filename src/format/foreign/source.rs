//! The grids among the lists and strings of JSON or source code.

use std::ops::Range;

use super::cells::is_prose;
use super::literal::{self, Node, Value};
use super::{Cells, GridFile, Key, SymbolGrid, Unread, no_grid, numbers_in, plain};
use crate::format::ReadError;
use crate::puzzle::bloxorz::Tile;

/// Rows that stand together. It may be a level, or some other table.
struct Table {
    grid: SymbolGrid,
    span: Range<usize>,
    /// The letters of its declaration, or of that of the list that it is in.
    name: String,
}

pub fn read(text: &str, key: &Key) -> Result<GridFile, ReadError> {
    let statements = literal::parse(text)?;
    let mut tables = Vec::new();
    search(&statements, None, key, &mut tables);
    let largest =
        tables.iter().rev().max_by_key(|table| table.grid.cell_count()).ok_or_else(no_grid)?;
    let refusal = largest.grid.check(&key.legend);
    tables.retain(|table| table.grid.check(&key.legend).is_ok());

    // A table is a level if it has the start and the goal, or is declared as one that has. Failing that, the largest is.
    let names_the_ends =
        [Tile::Start, Tile::Goal].into_iter().any(|end| key.legend.symbol(end).is_some());
    let is_level = |table: &&Table| {
        key.legend.is_empty() || names_the_ends && table.grid.is_whole(&key.legend)
    };
    let mut names = rustc_hash::FxHashSet::from_iter(
        tables.iter().filter(is_level).map(|table| table.name.clone()),
    );
    if names.is_empty() {
        refusal?;
        names.extend(
            tables
                .iter()
                .rev()
                .max_by_key(|table| table.grid.cell_count())
                .map(|table| table.name.clone()),
        );
    }
    tables.retain(|table| names.contains(&table.name));

    leave_unread(text, &statements, &mut tables, key);
    let grids = tables.into_iter().map(|table| table.grid).collect();
    Ok(GridFile { grids, cells: key.cells.unwrap_or(Cells::Characters), warnings: Vec::new() })
}

fn name_of(node: &Node) -> String {
    node.lead.chars().filter(|c| c.is_alphabetic()).collect()
}

/// `list` is the name of the list that `nodes` are in, unless they are statements.
fn search(nodes: &[Node], list: Option<&str>, key: &Key, tables: &mut Vec<Table>) {
    // Statements such as `map[0] = …` and `map[1] = …` are rows of one table.
    let go_together = |a: &Node, b: &Node| {
        let is_alike = a.atom().is_some() == b.atom().is_some()
            && (name_of(b).is_empty() || name_of(a) == name_of(b));
        let is_next = list.is_some() || a.line < b.line || b.lead == "+";
        is_alike && is_next && is_row(a, key) && is_row(b, key)
    };
    let is_plain_list = list.is_some() && !nodes.iter().any(Node::is_assigned);
    for run in nodes.chunk_by(go_together) {
        let first = &run[0];
        let span = first.span.start..run[run.len() - 1].span.end;
        let name = if is_plain_list { list.unwrap_or_default().into() } else { name_of(first) };
        let is_an_item = is_plain_list && first.lead.is_empty();
        if run.len() > 1 || is_an_item && is_row(first, key) {
            tables.push(Table { grid: grid_of(run, key), span, name });
        } else if let Value::Text(lines) = &first.value
            && !is_row(first, key)
        {
            for grid in plain::read(lines, first.line, key).map_or(Vec::new(), |file| file.grids) {
                tables.push(Table { grid, span: span.clone(), name: name.clone() });
            }
        } else {
            search(first.children(), Some(&name), key, tables);
        }
    }
}

/// A string of one line, or a list of cells. Strings in a list are cells unless they spell rows themselves.
fn is_row(node: &Node, key: &Key) -> bool {
    let is_symbol = |text: &str| {
        text.chars().count() < 3 || key.legend.tile(text).is_some() || is_prose(text, &key.legend)
    };
    let is_cell = |cell: &Node| match &cell.value {
        Value::Word(_) => !cell.is_assigned(),
        Value::Text(text) => !cell.is_assigned() && is_symbol(text),
        Value::List(_) => false,
    };
    match &node.value {
        Value::Word(_) => false,
        Value::Text(text) => !text.trim_end_matches('\n').contains('\n'),
        // A lone string is a row however it is wrapped, as in `rows.add("…")`.
        Value::List(cells) if node.lead.contains('.') && cells.len() == 1 => {
            cells[0].atom().is_some()
        }
        Value::List(cells) => cells.iter().all(is_cell),
    }
}

fn grid_of<'a>(rows: &'a [Node], key: &Key) -> SymbolGrid {
    let string_in = |row: &'a Node| match row.children() {
        [only] => only.atom().filter(|text| key.legend.tile(text).is_none()),
        _ => row.atom(),
    };
    if let Some(strings) = rows.iter().map(string_in).collect::<Option<Vec<&str>>>() {
        let way = key.cells.unwrap_or_else(|| Cells::of(&strings, &key.legend));
        return SymbolGrid::new(rows[0].line, &way.cut(&strings));
    }
    let cells_of = |row: &'a Node| Vec::from_iter(row.children().iter().filter_map(Node::atom));
    SymbolGrid::new(rows[0].line, &Vec::from_iter(rows.iter().map(cells_of)))
}

/// Gives each of `nodes` that is unread to the one of their `levels` that it follows.
fn leave_unread(text: &str, nodes: &[Node], levels: &mut [Table], key: &Key) {
    let mut lines_of_a_level = 0..0;
    let mut last_was_unread = false;
    for (index, node) in nodes.iter().enumerate() {
        let inside = levels.partition_point(|level| level.span.end <= node.span.start)
            ..levels.partition_point(|level| level.span.start < node.span.end);
        let follows_unread = std::mem::take(&mut last_was_unread);
        if !inside.is_empty() {
            lines_of_a_level = node.lines(text);
            if node.span.start < levels[inside.start].span.start {
                leave_unread(text, node.children(), &mut levels[inside], key);
            }
            continue;
        }
        let grid = &mut levels[inside.start.saturating_sub(1)].grid;
        // As in `] |> load`.
        let ends_the_declaration = matches!(node.value, Value::Word(word) if numbers_in(word).is_empty() && node.lead.is_empty());
        if ends_the_declaration && lines_of_a_level.contains(&node.line)
            || belongs_to(grid, node, key)
        {
            continue;
        }
        let first_line = node.lines(text).start;
        let mut lines = Unread::lines(first_line, &text[node.span.clone()]);
        if let Some(last) =
            grid.unread.last_mut().filter(|last| follows_unread && last.line == first_line)
        {
            last.text += &text[nodes[index - 1].span.end..node.span.start];
            last.text.extend(lines.next().map(|first| first.text));
        }
        grid.unread.extend(lines);
        last_was_unread = true;
    }
}

/// Whether it is a text field that lists no cell, or numbers that only repeat what is known.
pub fn belongs_to(grid: &SymbolGrid, node: &Node, key: &Key) -> bool {
    let number = |node: &Node| node.atom()?.parse::<usize>().ok();
    match &node.value {
        Value::Text(text) => {
            !text.contains('\n') && numbers_in(text).len() <= 1 && node.is_assigned()
        }
        Value::Word(_) => {
            node.is_assigned() && number(node).is_some_and(|only| key.accounts_for(&[only], grid))
        }
        Value::List(items) => {
            let numbers = items.iter().map(number).collect::<Option<Vec<_>>>();
            numbers.is_some_and(|numbers| !numbers.is_empty() && key.accounts_for(&numbers, grid))
        }
    }
}
