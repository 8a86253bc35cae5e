//! A board as a grid in another game's alphabet.

use anyhow::{Context, Result, bail, ensure};

use super::Legend;
use super::legend::name_of;
use crate::pack::Numbered;
use crate::puzzle::bloxorz::Tile;
use crate::words::joined;

/// Cells are set apart by spaces if any is a word.
pub fn write(level: Numbered, legend: &Legend, warnings: &mut Vec<String>) -> Result<String> {
    let terrain = level
        .level
        .board
        .terrain()
        .with_context(|| format!("{} is a maze, which has no tiles", level.mention()))?;
    let (mut rows, mut places) = (Vec::new(), Vec::new());
    for (row, tiles) in terrain.tiles.lines().enumerate() {
        let mut cells = Vec::with_capacity(tiles.len());
        for (col, &tile) in tiles.iter().enumerate() {
            cells.push(match (legend.symbol(tile), legend.symbol(Tile::Floor)) {
                (Some(symbol), _) => symbol,
                (None, Some(floor)) if matches!(tile, Tile::Start | Tile::Goal) => {
                    places.push(format!("--{} {row},{col}", name_of(tile)));
                    floor
                }
                _ => bail!(
                    "{} has a {} at ({row}, {col}), and the legend has no symbol for {}",
                    level.mention(),
                    tile.name(),
                    name_of(tile)
                ),
            });
        }
        rows.push(cells);
    }
    let has_words = rows.iter().flatten().any(|cell| cell.chars().count() > 1);
    ensure!(
        !has_words || !rows.iter().flatten().any(|&cell| cell == " "),
        "a space can't be a cell among words"
    );
    if !places.is_empty() {
        warnings.push(format!(
            "what the legend has no symbol for is written as floor: {}",
            joined(places.iter().take(4), " ")
        ));
    }
    if !terrain.wiring.switches.is_empty() || !terrain.wiring.splits.is_empty() {
        warnings.push(format!("{} loses its wires, which a grid can't hold", level.mention()));
    }
    Ok(rows.iter().map(|cells| cells.join(if has_words { " " } else { "" }) + "\n").collect())
}
