//! `bloxsmith testset`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};

use super::input::Cases;
use super::input::{Limit, parse_time_limit};
use super::{Outcome, output};
use crate::contest::{PackageLayout, Packaging};
use crate::export::{Exists, Export, is_short_name_character};
use crate::language::Language;

/// Write test data for a judge, made to catch the usual mistakes
///
/// A set has two samples, your own levels, edge cases, random cases and cases at the judge's limits.
/// A second solver confirms every answer. The same seed gives the same bytes.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    cases: Cases,

    /// A folder, or a file that ends in .zip ("-" writes a zip)
    out: PathBuf,

    /// How the files are named and arranged
    #[arg(long, default_value = "flat")]
    layout: PackageLayout,

    /// The judge's time limit, in a layout that holds one
    #[arg(long, value_name = "S", default_value = "2", value_parser = parse_time_limit)]
    time_limit: Duration,

    /// The language of an icpc package's statement. A hydro package has both.
    #[arg(long, default_value = "en")]
    language: Language,
    /// Replace files that exist
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    limit: Limit,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let &Arguments {
        cases: Cases { puzzle, seed, .. }, ref out, layout, time_limit, language, ..
    } = arguments;
    let (own, packaging) = (arguments.cases.read()?, Packaging { layout, time_limit, language });
    let export = Export::TestSet { puzzle, seed, packaging };
    let mut rendered = export.render(&own.pack, &own.levels(), &arguments.limit.control())?;
    match output::deliver(&mut rendered, out, arguments.force) {
        Err(error) if error.is::<Exists>() => bail!("{error}; replace it with --force"),
        delivered => delivered?,
    }
    let name = out.file_stem().unwrap_or_default().to_string_lossy();
    if arguments.layout == PackageLayout::Icpc
        && !output::is_standard(out)
        && !name.chars().all(is_short_name_character)
    {
        output::warn(
            "verifyproblem takes a package's name for its short name, which may have only a to z and digits",
        );
    }
    if let Some(remark) = packaging.remark(puzzle) {
        output::note(remark);
    }
    output::note(format!("wrote {}", rendered.summary));
    Ok(Outcome::Fine)
}
