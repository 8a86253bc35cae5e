//! The command line. Each subcommand has a file.

mod analyze;
mod check;
mod convert;
mod design;
mod fit;
mod generate;
mod input;
mod output;
mod playtests;
mod solve;
mod strength;
mod stress;
mod testset;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::error::ContextKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::signals;
use crate::solve::Control;

const EXIT_HELP: &str = "\
A file's format is told from its content. \"-\" is standard input or output.
Exit status: 0 if all is well, 1 if a level falls short, 2 for unreadable input or a refused request.";

/// A level editor and solver for Bloxorz and Number Maze
///
/// With no command, opens the editor.
#[derive(Parser)]
#[command(name = "bloxsmith", version, args_conflicts_with_subcommands = true, after_help = EXIT_HELP)]
struct Arguments {
    /// A pack or judge input to open in the editor
    file: Option<PathBuf>,

    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Arguments),
    Check(check::Arguments),
    Convert(convert::Arguments),
    Analyze(analyze::Arguments),
    Fit(fit::Arguments),
    Generate(generate::Arguments),
    Playtests(playtests::Arguments),
    Testset(testset::Arguments),
    Strength(strength::Arguments),
    Stress(stress::Arguments),
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

/// How a command that ran to its end turned out.
#[derive(Clone, Copy)]
enum Outcome {
    Fine,
    FellShort,
}

impl Outcome {
    fn fine_if(fine: bool) -> Self {
        if fine { Self::Fine } else { Self::FellShort }
    }
}

/// Runs the command that was asked for, or `open_editor` if there is none.
pub fn run(open_editor: impl FnOnce(Option<PathBuf>) -> Result<()>) -> ExitCode {
    // On Windows it is left to a program to expand wildcards. Brackets alone are part of a name there.
    let has_wildcard = std::env::args_os().any(|word| word.to_string_lossy().contains(['*', '?']));
    let words: Vec<_> =
        if has_wildcard { wild::args_os().collect() } else { std::env::args_os().collect() };
    let arguments = Arguments::try_parse_from(words)
        .unwrap_or_else(|error| misspelt_command().unwrap_or(error).exit());
    let outcome = match arguments.command {
        None => open_editor(arguments.file).map(|()| Outcome::Fine),
        Some(Command::Solve(arguments)) => solve::run(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Convert(arguments)) => convert::run(&arguments),
        Some(Command::Analyze(arguments)) => analyze::run(&arguments),
        Some(Command::Fit(arguments)) => fit::run(&arguments),
        Some(Command::Generate(arguments)) => generate::run(&arguments),
        Some(Command::Playtests(arguments)) => playtests::run(&arguments),
        Some(Command::Testset(arguments)) => testset::run(&arguments),
        Some(Command::Strength(arguments)) => strength::run(&arguments),
        Some(Command::Stress(arguments)) => stress::run(&arguments),
        Some(Command::Completions { shell }) => completions(shell),
    };
    match outcome {
        Ok(Outcome::Fine) => ExitCode::SUCCESS,
        Ok(Outcome::FellShort) => ExitCode::from(1),
        Err(error) => {
            output::note(format!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

fn cancel_on_signal(control: &Control) -> Result<()> {
    let control = control.clone();
    Ok(signals::catch(move || control.cancel())?)
}

/// A mistyped subcommand passes for the editor's FILE, so it takes a parser without that to notice.
fn misspelt_command() -> Option<clap::Error> {
    let error =
        Command::augment_subcommands(clap::Command::new("bloxsmith")).try_get_matches().err()?;
    error.get(ContextKind::SuggestedSubcommand).is_some().then_some(error)
}

fn completions(shell: clap_complete::Shell) -> Result<Outcome> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "bloxsmith", &mut script);
    output::print(script)?;
    Ok(Outcome::Fine)
}
