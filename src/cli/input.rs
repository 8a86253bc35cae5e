//! The files and options that subcommands share.

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;

use super::output;
use crate::format::foreign::{self, Key, Legend};
use crate::format::{Format, ReadError, Reading};
use crate::grid::Cell;
use crate::pack::PackPart;
use crate::pack::{Level, Numbered, Pack};
use crate::puzzle::bloxorz::Tile;
use crate::puzzle::{Board, Puzzle};
use crate::solve::{Budget, Control, Solver};
use crate::words::{counted, first_few};
use crate::{contest, format, storage};

const WIRE_IT: &str = "convert the file to a pack, and wire it in the editor";

#[derive(clap::Args)]
pub struct Pick {
    /// Take only this level of each file, counted from 1
    #[arg(long, value_name = "N", value_parser = parse_level)]
    pub level: Option<NonZeroUsize>,

    /// Read Bloxorz boards in another game's alphabet, such as '0=hole 1=floor B=start X=goal'
    ///
    /// The tiles are hole, floor, fragile, start, goal, soft, heavy, extended, retracted and split. "space" stands for
    /// a space.
    #[arg(long, value_name = "SYMBOL=TILE…", allow_hyphen_values = true)]
    pub legend: Option<Legend>,

    /// With --legend, the start, counted from 0; give it twice for a lying block
    #[arg(long, value_name = "ROW,COLUMN", value_parser = parse_cell, requires = "legend")]
    start: Vec<Cell>,

    /// With --legend, the goal, counted from 0
    #[arg(long, value_name = "ROW,COLUMN", value_parser = parse_cell, requires = "legend")]
    goal: Option<Cell>,
    /// With --legend, say that the text beside the grids isn't part of the levels
    #[arg(long, requires = "legend")]
    grid_only: bool,
}

impl Pick {
    fn read(&self, bytes: &[u8]) -> Result<Reading, ReadError> {
        let Some(legend) = &self.legend else { return format::read(bytes) };
        let ends = self.start.iter().copied().chain(self.goal).collect();
        foreign::read(bytes, &Key { legend: legend.clone(), cells: None, ends })
    }

    /// Puts the start and the goal that were given in place of the grid's own.
    fn place_ends(&self, level: &mut Level) -> Result<()> {
        let Board::Bloxorz(terrain) = level.board_mut() else { return Ok(()) };
        for (tile, cells) in [(Tile::Start, &self.start[..]), (Tile::Goal, self.goal.as_slice())] {
            let area = terrain.tiles.area();
            if let Some(cell) = cells.iter().find(|&&cell| !area.contains(cell)) {
                let size = format!("{} × {}", area.rows, area.cols);
                bail!(
                    "expected a {} within the {size} grid, counted from 0, but found {cell}",
                    tile.name()
                );
            }
            if !cells.is_empty() {
                terrain.paint(terrain.find(tile), Tile::Floor);
                terrain.paint(cells.iter().copied(), tile);
            }
        }
        Ok(())
    }
}

pub fn parse_time_limit(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.01..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds from 0.01 to 3600")
}

fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let index = |text: &str| text.trim().parse::<u16>().ok().map(i32::from);
    let cell =
        text.split_once(',').and_then(|(row, col)| Some(Cell::new(index(row)?, index(col)?)));
    cell.ok_or("expected a row and a column, counted from 0, such as 2,5")
}

fn parse_level(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().or(Err("expected the number of a level, counted from 1"))
}

#[derive(clap::Args)]
pub struct Limit {
    /// Answer Unknown rather than store more states than this [default: about 1 GiB of them]
    #[arg(long, value_name = "N")]
    max_states: Option<usize>,
}

impl Limit {
    pub fn control(&self) -> Control {
        Control::new(self.max_states.map_or_else(Budget::default, Budget::States))
    }
}

/// The cases that a program is to be tested on.
#[derive(clap::Args)]
pub struct Cases {
    /// The problem that is to be solved
    pub puzzle: Puzzle,
    /// Another seed gives other random cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Include this pack's levels of that puzzle
    #[arg(long, value_name = "PACK")]
    from: Option<PathBuf>,
    #[command(flatten)]
    pick: Pick,
}

impl Cases {
    /// The pack that `--from` names, and those of its levels that are wanted, all within the judge's promises.
    pub fn read(&self) -> Result<PackPart> {
        let Some(path) = &self.from else {
            ensure!(
                self.pick.level.is_none() && self.pick.legend.is_none(),
                "--level and --legend are about the file that --from names"
            );
            return Ok(Default::default());
        };
        let input = Input::read(path, &self.pick)?;
        let levels =
            contest::fit_for_judge(self.puzzle, &input.levels()).context(input.name.clone())?;
        ensure!(!levels.is_empty(), "{}: there is no {} level", input.name, self.puzzle.name());
        let indexes = levels.iter().map(|level| level.index).collect();
        Ok(PackPart { pack: input.pack, indexes })
    }
}

/// Gives its name for messages, and its bytes.
pub fn read_file(path: &Path) -> Result<(String, Vec<u8>)> {
    let (name, bytes) = if output::is_standard(path) {
        ("standard input".into(), storage::read_from(io::stdin().lock(), 0))
    } else {
        (path.display().to_string(), storage::read(path))
    };
    let bytes = bytes.with_context(|| format!("can't read {name}"))?;
    Ok((name, bytes))
}

/// A file that has been read, and the levels that were picked from it.
pub struct Input {
    pub name: String,
    pub pack: Pack,
    picked: Option<usize>,
    /// What is missing from the picked levels, if they can't have a verdict, and what to do about it.
    pub doubt: Option<String>,
}

impl Input {
    /// For a command that gives verdicts, which it mustn't for a level without its wiring.
    pub fn read(path: &Path, pick: &Pick) -> Result<Self> {
        let input = Self::read_boards(path, pick)?;
        input.check_wired()?;
        Ok(input)
    }

    pub fn check_wired(&self) -> Result<()> {
        match &self.doubt {
            Some(doubt) => bail!("{}: no verdict, since {doubt}", self.name),
            None => Ok(()),
        }
    }

    pub fn read_boards(path: &Path, pick: &Pick) -> Result<Self> {
        let (name, bytes) = read_file(path)?;
        Self::of(name, pick.read(&bytes), pick)
    }

    /// For when the legend is the output's. It is tried on the input only if that can't be read otherwise.
    pub fn read_plainly_first(path: &Path, pick: &Pick) -> Result<Self> {
        let (name, bytes) = read_file(path)?;
        let reading = match format::read(&bytes) {
            Err(error) if error.may_need_a_legend() => pick.read(&bytes),
            reading => reading,
        };
        Self::of(name, reading, pick)
    }

    fn of(name: String, reading: Result<Reading, ReadError>, pick: &Pick) -> Result<Self> {
        let mut reading = reading.context(name.clone())?;
        for warning in &reading.warnings {
            output::warn(format!("{name}: {warning}"));
        }
        let count = reading.pack.levels.len();
        if let Some(level) = pick.level {
            ensure!(
                level.get() <= count,
                "{name}: there is no level {level}: it has {}",
                counted(count, "level")
            );
        }
        let picked = pick.level.map(|level| level.get() - 1);
        if reading.format == Format::Grid && (pick.goal.is_some() || !pick.start.is_empty()) {
            ensure!(
                count == 1 || picked.is_some(),
                "{name}: it has {count} levels, so --start and --goal need --level"
            );
            pick.place_ends(&mut reading.pack.levels[picked.unwrap_or(0)]).context(name.clone())?;
        }
        let mut indexes = picked.map_or(0..count, |picked| picked..picked + 1);
        let unwired = indexes.find_map(|index| {
            Some(format!("in level {}, {}", index + 1, reading.missing_wiring(index)?))
        });
        let doubt = if let Some(unwired) = unwired {
            Some(format!("{unwired}; {WIRE_IT}"))
        } else if reading.unread.is_empty() || pick.grid_only {
            None
        } else {
            let lines = first_few(&reading.unread).join("\n  ");
            Some(format!(
                "this wasn't read:\n  {lines}\nIf it isn't part of a level, add --grid-only. If it is, {WIRE_IT}."
            ))
        };
        Ok(Self { name, pack: reading.pack, picked, doubt })
    }

    /// Reads every file before any is used, so that a bad one leaves standard output empty.
    pub fn read_all(paths: &[PathBuf], pick: &Pick) -> Result<Vec<Self>> {
        paths.iter().map(|path| Self::read(path, pick)).collect()
    }

    pub fn levels(&self) -> Vec<Numbered<'_>> {
        self.pack
            .numbered()
            .filter(|level| self.picked.is_none_or(|picked| picked == level.index))
            .collect()
    }

    /// Runs `work` on each level, on every core, and gives the results in order.
    pub fn map_levels<T: Send>(
        &self,
        control: &Control,
        work: impl Fn(&mut Solver, Numbered) -> T + Sync,
    ) -> Vec<(Numbered<'_>, T)> {
        let outcomes = self
            .levels()
            .into_par_iter()
            .map_init(Solver::default, |solver, level| (level, work(solver, level)));
        output::watching(control, || outcomes.collect())
    }
}
