//! The command line: arguments in, exit status out. Each subcommand has a file.

mod check;
mod display;
mod drill;
mod grade;
mod handout;
mod lab;
mod learn;
mod list;
mod new_lesson;
mod present;
mod progress;
mod puzzle;
mod run;
mod saving;
mod worksheet;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use display::DisplayOptions;

use super::lessons::find as find_lesson;
use crate::course::lesson::UnknownLesson;
use crate::course::progress::ProgressStore;
use crate::host::Native;
use crate::session::Host;

/// Learn Bloom filters in the terminal, on a real engine.
#[derive(Debug, Parser)]
#[command(
    version,
    after_help = "Examples:
  bloomtutor                                 Start or continue the course
  bloomtutor learn deletion                  Take one lesson
  bloomtutor run -c 'size n=1M p=1%'         Size a filter
  bloomtutor drill --mock                    Sit a mock interview
  bloomtutor grade my_filter.py              Test your own filter

Progress is kept in your platform's state folder, or in BLOOMTUTOR_HOME if that is set."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    display: DisplayOptions,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Take a lesson
    Learn(learn::Args),
    /// Open the playground
    Play,
    /// Run playground commands from a file, flags or standard input
    Run(run::Args),
    /// List the lessons, with your progress
    List(list::Args),
    /// Experiments with live charts, or their data
    Lab(lab::Args),
    /// Interview practice
    Drill(drill::Args),
    /// Puzzles on a small filter, scored against par
    Puzzle(puzzle::Args),
    /// Test your own Bloom filter, in any language
    Grade(grade::Args),
    /// Show a lesson in big type, or its speaker notes
    Present(present::Args),
    /// Write a lesson as one printable HTML page
    Handout(handout::Args),
    /// Write a different exercise sheet for each student, and the answer key
    Worksheet(worksheet::Args),
    /// Show, export, import or reset your progress
    Progress(progress::Args),
    /// Write a small lesson to start your own from
    NewLesson(new_lesson::Args),
    /// Replay lessons and report their faults
    Check(check::Args),
    /// Print a completion script for your shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// A mistake in how the program was called, for which it exits with status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    let Cli { command, display } = Cli::parse();
    let result = match command {
        None => learn::home(display),
        Some(Command::Learn(args)) => learn::learn(args, display),
        Some(Command::Play) => learn::play(display),
        Some(Command::Run(args)) => run::run(args),
        Some(Command::List(args)) => list::run(&args),
        Some(Command::Lab(args)) => lab::run(args),
        Some(Command::Drill(args)) => drill::run(args, display),
        Some(Command::Puzzle(args)) => puzzle::run(args, display),
        Some(Command::Grade(args)) => grade::run(args),
        Some(Command::Present(args)) => present::run(&args, display),
        Some(Command::Handout(args)) => handout::run(args),
        Some(Command::Worksheet(args)) => worksheet::run(args),
        Some(Command::Progress(args)) => progress::run(args),
        Some(Command::NewLesson(args)) => new_lesson::run(args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Completions { shell }) => completions(shell),
    };
    result.unwrap_or_else(|error| report(&error))
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<ExitCode> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "bloomtutor", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

/// The learner's progress, with any notice about it written to standard error.
fn open_store() -> io::Result<ProgressStore> {
    let mut store = ProgressStore::open(Native.storage());
    store
        .take_notice()
        .iter()
        .try_for_each(|notice| writeln!(io::stderr(), "{notice}"))?;
    Ok(store)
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
    let is_usage = error.is::<Usage>() || error.is::<UnknownLesson>();
    ExitCode::from(if is_usage { 2 } else { 1 })
}
