//! `bloxsmith testset`

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::input::{Input, Limit, Pick};
use super::{Outcome, output};
use crate::contest::Layout;
use crate::export::{Exists, Export};
use crate::pack::Pack;
use crate::puzzle::Puzzle;

/// Write test data for a judge, made to catch the usual mistakes
///
/// A set has the sample, your own levels, edge cases, random cases and cases at the judge's limits.
/// A second solver confirms every answer. The same seed gives the same bytes.
#[derive(clap::Args)]
pub struct Arguments {
    /// The problem to test
    puzzle: Puzzle,

    /// A folder, or a file that ends in .zip ("-" writes a zip)
    out: PathBuf,

    /// Another seed gives other random cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Include this pack's levels of that puzzle
    #[arg(long, value_name = "PACK")]
    from: Option<PathBuf>,

    /// How the files are named and arranged
    #[arg(long, default_value = "flat")]
    layout: Layout,

    /// Replace files that exist
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    pick: Pick,

    #[command(flatten)]
    limit: Limit,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let Arguments { puzzle, out, .. } = arguments;
    ensure!(
        arguments.from.is_some() || !arguments.pick.is_used(),
        "--level and --legend are about the file that --from names"
    );
    let input = arguments.from.as_ref().map(|path| Input::read(path, &arguments.pick)).transpose()?;
    let own = input.as_ref().map_or(Ok(Vec::new()), |input| input.judge_levels(*puzzle))?;
    let export = Export::TestSet { puzzle: *puzzle, seed: arguments.seed, layout: arguments.layout };
    let no_pack = Pack::default();
    let pack = input.as_ref().map_or(&no_pack, |input| &input.pack);
    let mut rendered = export.render(pack, &own, &arguments.limit.control())?;
    match output::deliver(&mut rendered, out, arguments.force) {
        Err(error) if error.is::<Exists>() => bail!("{error}; replace it with --force"),
        delivered => delivered?,
    }
    output::note(format!("wrote {}", rendered.summary));
    Ok(Outcome::Fine)
}
