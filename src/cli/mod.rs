//! The command line: arguments in, exit status out. Each subcommand has a file.

mod drill;
mod grade;
mod lab;
mod run;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Learn Bloom filters in the terminal, on a real engine.
#[derive(Debug, Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Run playground commands from a file, flags or standard input
    Run(run::Args),
    /// Experiments with live charts, or their data
    Lab(lab::Args),
    /// Interview practice
    Drill(drill::Args),
    /// Test your own Bloom filter, in any language
    Grade(grade::Args),
}

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Run(args) => run::run(args),
        Command::Lab(args) => lab::run(args),
        Command::Drill(args) => drill::run(args),
        Command::Grade(args) => grade::run(args),
    };
    result.unwrap_or_else(|error| report(&error))
}

fn report(error: &anyhow::Error) -> ExitCode {
    let closed_pipe = error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe);
    if closed_pipe {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "error: {error:#}");
    ExitCode::FAILURE
}
