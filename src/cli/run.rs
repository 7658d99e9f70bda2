//! `bloomtutor run`: playground commands without the screen.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, IsTerminal, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};

use crate::workbench::files::{FileError, FileProblem};
use crate::workbench::{Command, Event, Job, Line, Outcome, Script, Workbench, human};

/// How much of a `query-file --list` is held in memory; the rest waits in a temporary file.
const LIST_MEMORY: usize = 4 << 20;
const PROGRESS_EVERY: Duration = Duration::from_millis(150);

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  bloomtutor run -c 'add Titanic' -c 'query Ratatouille'
  bloomtutor run --json -c 'new n=1M p=1%' -c 'fill 1M' -c 'measure 1M'
  bloomtutor run script.txt
  bloomtutor run -c help")]
pub struct Args {
    /// A script: one command a line, and # for comments. Standard input if it is - or if there is
    /// no -c either
    file: Option<PathBuf>,
    /// A command to run, after the script if there is one; may be repeated
    #[arg(short, long = "command", value_name = "COMMAND")]
    commands: Vec<String>,
    /// Print one JSON object a line for each command
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let stdin = Path::new("-");
    let file = args
        .file
        .as_deref()
        .or(args.commands.is_empty().then_some(stdin));
    let flags = args.commands.join("\n");
    let mut scripts: Vec<(String, Box<dyn Read + '_>)> = Vec::new();
    let mut may_undo = mentions_undo(Script::new("-c", flags.as_bytes()));
    if file == Some(stdin) {
        may_undo = true;
        if io::stdin().is_terminal() {
            writeln!(
                io::stderr(),
                "Type one command a line; help lists them, and Ctrl-D ends."
            )?;
        }
        scripts.push(("standard input".to_owned(), Box::new(io::stdin())));
    } else if let Some(path) = file {
        let open = || File::open(path).map_err(|error| FileProblem::Io(error).at(path));
        // Only an ordinary file can be read twice.
        may_undo |= !path.is_file() || mentions_undo(Script::new("", open()?));
        scripts.push((path.display().to_string(), Box::new(open()?)));
    }
    scripts.push(("-c".to_owned(), Box::new(flags.as_bytes())));

    let mut workbench = if may_undo {
        Workbench::default()
    } else {
        Workbench::without_undo()
    };
    let mut out = BufWriter::new(io::stdout().lock());
    for (name, source) in scripts {
        let mut script = Script::new(&name, source);
        while let Some(line) = script.next().transpose()? {
            if line.is_command() {
                let place = || format!("{}, line {}", human::printable(&name), line.number);
                execute(&mut workbench, &line.text, args.json, &mut out).with_context(place)?;
            }
            if !script.has_ready_line() {
                out.flush()?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn mentions_undo(script: impl Iterator<Item = Result<Line, FileError>>) -> bool {
    script
        .map_while(Result::ok)
        .any(|line| line.text.eq_ignore_ascii_case("undo"))
}

fn execute(
    workbench: &mut Workbench,
    line: &str,
    json: bool,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let command: Command = line.parse()?;
    let slow = workbench.is_slow(&command);
    if slow {
        out.flush()?;
    }
    let mut list = BufWriter::new(tempfile::spooled_tempfile(LIST_MEMORY));
    let mut apply =
        |job: &Job| workbench.apply_listing(&command, job, &mut |line| writeln!(list, "{line}"));
    let mut outcome = if slow && io::stderr().is_terminal() {
        with_progress(command.word(), apply)
    } else {
        apply(&Job::default())
    }?;
    let mut listed = None;
    if let (Command::QueryFile { list: true, .. }, Event::QueryFile { first_lines, .. }) =
        (&command, &mut outcome.event)
    {
        first_lines.clear();
        let mut list = list.into_inner()?;
        list.rewind()?;
        listed = Some(BufReader::new(list).lines());
    }
    Ok(if json {
        write_json(out, &outcome, listed)
    } else {
        write_text(out, &outcome, listed)
    }?)
}

/// Shows a bar on standard error while `work` lasts, unless it is over at once.
fn with_progress<T>(name: &'static str, work: impl FnOnce(&Job) -> T) -> T {
    let job = &Job::default();
    let (running, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%")
                .expect("a valid template");
            let bar = ProgressBar::new(1000).with_style(style).with_message(name);
            while finished.recv_timeout(PROGRESS_EVERY) == Err(RecvTimeoutError::Timeout) {
                bar.set_position((job.progress().unwrap_or(0.0) * 1000.0) as u64);
            }
            bar.finish_and_clear();
        });
        let _running = running;
        work(job)
    })
}

fn write_text(
    out: &mut impl Write,
    outcome: &Outcome,
    listed: Option<impl Iterator<Item = io::Result<String>>>,
) -> io::Result<()> {
    let report = outcome.report();
    writeln!(out, "{}", report.headline)?;
    report
        .details
        .iter()
        .try_for_each(|line| writeln!(out, "  {line}"))?;
    listed
        .into_iter()
        .flatten()
        .try_for_each(|line| writeln!(out, "{}", human::printable(&line?)))
}

fn write_json(
    out: &mut impl Write,
    outcome: &Outcome,
    listed: Option<impl Iterator<Item = io::Result<String>>>,
) -> io::Result<()> {
    let object = serde_json::to_string(outcome)?;
    let Some(listed) = listed else {
        return writeln!(out, "{object}");
    };
    // The list may be far larger than memory, so it is streamed in as the last key.
    write!(out, "{},\"lines\":[", &object[..object.len() - 1])?;
    for (index, line) in listed.enumerate() {
        out.write_all(if index == 0 { b"" } else { b"," })?;
        serde_json::to_writer(&mut *out, &line?)?;
    }
    writeln!(out, "]}}")
}
