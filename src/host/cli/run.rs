//! `bloomtutor run`: playground commands without the screen.

use pollster::FutureExt;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use tempfile::SpooledTempFile;

use crate::host::Native;
use crate::session::files::{FileError, FileProblem};
use crate::session::{Command, Event, Job, Line, Script, Session, is_command};
use crate::text::human;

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

    let mut session = if may_undo {
        Session::default()
    } else {
        Session::without_undo()
    };
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    for (name, source) in scripts {
        let mut script = Script::new(&name, source);
        while let Some(line) = script.next().transpose()? {
            if is_command(&line.text) {
                let place = || format!("{}, line {}", human::printable(&name), line.number);
                execute(&mut session, &line.text, args.json, &mut out).with_context(place)?;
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
    session: &mut Session,
    line: &str,
    json: bool,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let command: Command = line.parse()?;
    let slow = session.is_slow(&command);
    if slow {
        out.flush()?;
    }
    let mut list = List::new(json);
    let mut apply = |job: &Job| {
        session
            .apply_listing(&command, job, &mut |line| list.push(line))
            .block_on()
    };
    let mut outcome = if slow && io::stderr().is_terminal() {
        with_progress(command.word(), apply)
    } else {
        apply(&Native::job())
    }?;
    if let Event::QueryFile { first_lines, .. } = &mut outcome.event {
        first_lines.clear();
    }
    if !json {
        let report = outcome.report();
        writeln!(out, "{}", report.headline)?;
        report
            .details
            .iter()
            .try_for_each(|line| writeln!(out, "  {line}"))?;
        list.copy_to(out)?;
    } else if let Command::QueryFile { list: true, .. } = command {
        // The list may be far larger than memory, so it is streamed in as the last key.
        let object = serde_json::to_string(&outcome)?;
        write!(out, "{},\"lines\":[", &object[..object.len() - 1])?;
        list.copy_to(out)?;
        writeln!(out, "]}}")?;
    } else {
        writeln!(out, "{}", serde_json::to_string(&outcome)?)?;
    }
    Ok(())
}

/// The lines of a `query-file --list`, ready to print once the command has succeeded.
struct List {
    json: bool,
    spool: Option<BufWriter<SpooledTempFile>>,
}

impl List {
    fn new(json: bool) -> Self {
        Self { json, spool: None }
    }

    fn push(&mut self, line: &str) -> io::Result<()> {
        let separator: &[u8] = if self.spool.is_some() { b"," } else { b"" };
        let spool = self.spool.get_or_insert_with(|| {
            BufWriter::with_capacity(64 << 10, SpooledTempFile::new(LIST_MEMORY))
        });
        if self.json {
            spool.write_all(separator)?;
            Ok(serde_json::to_writer(spool, line)?)
        } else {
            spool.write_all(human::printable(line).as_bytes())?;
            spool.write_all(b"\n")
        }
    }

    fn copy_to(self, out: &mut impl Write) -> io::Result<()> {
        let Some(spool) = self.spool else {
            return Ok(());
        };
        let mut spool = spool.into_inner()?;
        spool.rewind()?;
        io::copy(&mut spool, out).map(drop)
    }
}

/// Shows a bar on standard error while `work` lasts, unless it is over at once.
fn with_progress<T>(name: &'static str, work: impl FnOnce(&Job) -> T) -> T {
    let job = &Native::job();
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
