//! The JSON of Tiled and LDtk, whose layers are flat lists with a stated width. In both, 0 is an empty cell.

use super::literal::{self, Node};
use super::{Cells, GridFile, Key, SymbolGrid, Unread, source};
use crate::format::{ReadError, expected};

struct Layer<'a> {
    node: &'a Node<'a>,
    /// Why it isn't part of the board as it stands.
    oddity: Option<&'static str>,
}

pub fn read(text: &str, key: &Key) -> Result<GridFile, ReadError> {
    let statements = literal::parse(text)?;
    let root = statements.first().ok_or_else(super::no_grid)?;
    let worlds = root.items("worlds").iter().chain([root]);
    let mut maps = Vec::from_iter(worlds.flat_map(|world| world.items("levels")));
    if maps.is_empty() {
        maps.push(root);
    }
    let grids = maps.into_iter().map(|map| read_map(text, map, key)).collect::<Result<_, _>>()?;
    Ok(GridFile { grids, cells: Cells::Words, warnings: Vec::new() })
}

fn read_map(text: &str, map: &Node, key: &Key) -> Result<SymbolGrid, ReadError> {
    if let Some(path) = map.word("externalRelPath").filter(|&path| path != "null")
        && map.items("layerInstances").is_empty()
    {
        let found = format!(
            "a project with separate level files; open those, such as {}",
            crate::words::quoted(path)
        );
        return Err(ReadError::at(map.line, expected("a level's layers", found)));
    }
    let mut layers = Vec::new();
    collect_layers(map, None, &mut layers);
    let (with_cells, others): (Vec<_>, Vec<_>) =
        layers.iter().partition(|layer| !cells_of(layer.node).is_empty());
    // If no layer is plain, the lowest is opened all the same.
    let lowest = with_cells.iter().find(|layer| layer.oddity.is_none()).or(with_cells.first());
    let wanted =
        "a tile layer or an IntGrid layer, in a map of fixed size whose Tile Layer Format is CSV";
    let lowest = lowest.ok_or_else(|| ReadError::at(map.line, expected(wanted, "none")))?.node;

    let (mut stack, mut unread) = (Vec::new(), Vec::new());
    for layer in with_cells {
        let is_lowest = std::ptr::eq(layer.node, lowest);
        let has_own_values = !is_lowest
            && layer.node.items("intGridCsv").iter().any(|cell| cell.atom() != Some("0"));
        let oddity = layer.oddity.or(has_own_values.then_some("a layer with values of its own: "));
        stack.extend((is_lowest || oddity.is_none()).then_some(layer.node));
        unread.extend(oddity.map(|oddity| (oddity, layer.node)));
    }
    let mut grid = flatten(&stack)?;
    for Layer { node, .. } in others {
        if node.word("type") == Some("tilelayer") || !node.items("gridTiles").is_empty() {
            unread.push(("another layer of tiles: ", node));
        }
        let objects = node.items("objects").iter().chain(node.items("entityInstances"));
        unread.extend(
            objects.filter(|object| !is_at_an_end(object, map, key)).map(|object| ("", object)),
        );
    }
    for owner in layers.iter().map(|layer| layer.node).chain([map]) {
        for property in owner.items("properties").iter().chain(owner.items("fieldInstances")) {
            let value = property.field("value").or(property.field("__value"));
            unread.extend(
                value
                    .is_none_or(|value| !source::belongs_to(&grid, value, key))
                    .then_some(("", property)),
            );
        }
    }
    unread.extend(
        map.field("orientation")
            .filter(|way| way.atom() != Some("orthogonal"))
            .map(|way| ("", way)),
    );
    for (oddity, node) in unread {
        let words = Vec::from_iter(text[node.span.clone()].split_whitespace());
        grid.unread.push(Unread { line: node.line, text: format!("{oddity}{}", words.join(" ")) });
    }
    grid.check(&key.legend).map(|()| grid)
}

/// The lowest first. What is odd about a group is so of all that it holds.
fn collect_layers<'a>(
    parent: &'a Node,
    inherited: Option<&'static str>,
    layers: &mut Vec<Layer<'a>>,
) {
    for node in parent.items("layers").iter().chain(parent.items("layerInstances").iter().rev()) {
        let is_shifted = ["offsetx", "offsety", "__pxTotalOffsetX", "__pxTotalOffsetY"]
            .into_iter()
            .any(|field| node.number(field).is_some_and(|offset| offset != 0.0));
        let is_hidden =
            node.word("visible") == Some("false") || node.number("opacity") == Some(0.0);
        let oddity = inherited
            .or(is_hidden.then_some("a hidden layer: "))
            .or(is_shifted.then_some("a shifted layer: "));
        layers.push(Layer { node, oddity });
        collect_layers(node, oddity, layers);
    }
}

fn cells_of<'a>(layer: &'a Node) -> &'a [Node<'a>] {
    layer.field("intGridCsv").or(layer.field("data")).map_or(&[], Node::children)
}

/// Whether the object only marks the start or the goal that was given.
fn is_at_an_end(object: &Node, map: &Node, key: &Key) -> bool {
    let place = |index: usize, axis, side| {
        let in_ldtk = object.items("__grid").get(index).and_then(|node| node.atom()?.parse().ok());
        in_ldtk.or_else(|| Some((object.number(axis)? / map.number(side)?) as i32))
    };
    let (col, row) = (place(0, "x", "tilewidth"), place(1, "y", "tileheight"));
    key.ends.iter().any(|end| (Some(end.row), Some(end.col)) == (row, col))
}

/// Lays each layer over those before it.
fn flatten(layers: &[&Node]) -> Result<SymbolGrid, ReadError> {
    // The four highest bits of Tiled's ids say how the tile is flipped.
    const ID_BITS: u64 = (1 << 28) - 1;
    let side = |layer: &Node, names: [&str; 2]| {
        names.iter().find_map(|name| layer.number(name)).unwrap_or(0.0) as usize
    };
    let size_of = |layer| (side(layer, ["width", "__cWid"]), side(layer, ["height", "__cHei"]));
    let (cols, rows) = size_of(layers[0]);
    let mut ids = vec![String::from("0"); cells_of(layers[0]).len()];
    for &layer in layers {
        let cells = cells_of(layer);
        if size_of(layer) != (cols, rows) || cols.checked_mul(rows) != Some(cells.len()) {
            let found = format!("one of {} cells", cells.len());
            return Err(ReadError::at(
                layer.line,
                expected("layers that all fill one stated width and height", found),
            ));
        }
        for (below, cell) in ids.iter_mut().zip(cells) {
            match cell.atom().and_then(|word| word.parse::<u64>().ok()) {
                Some(0) => {}
                Some(id) => *below = (id & ID_BITS).to_string(),
                None => {
                    return Err(ReadError::at(
                        cell.line,
                        expected("a tile's number", "something else"),
                    ));
                }
            }
        }
    }
    Ok(SymbolGrid::new(layers[0].line, &Vec::from_iter(ids.chunks(cols))))
}
