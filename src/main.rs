//! The `bloxsmith` program: the editor, and its subcommands.

fn main() -> std::process::ExitCode {
    bloxsmith::main()
}
