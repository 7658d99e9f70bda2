//! `bloomtutor run`: playground commands without the screen.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use pollster::FutureExt;

use crate::host::Native;
use crate::session::files::FileProblem;
use crate::session::{Command, Input, Job, Script, Session, Streams, is_command};
use crate::text::human;

const PROGRESS_EVERY: Duration = Duration::from_millis(150);

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  bloomtutor run -c 'add Titanic' -c 'query Ratatouille'
  bloomtutor run --json -c 'new n=1M p=1%' -c 'fill 1M' -c 'measure 1M'
  bloomtutor run script.txt
  cat words.txt | bloomtutor run -c 'open words.bloom' -c 'query-file - --list'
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
    let file = (args.file.as_deref()).or(args.commands.is_empty().then_some(stdin));
    let flags = args.commands.join("\n");
    let mut scripts: Vec<(String, Box<dyn Read + '_>)> = Vec::new();
    let mut needs = Needs::default();
    needs.scan(flags.as_bytes());
    if file == Some(stdin) {
        needs.undo = true;
        if io::stdin().is_terminal() {
            let greeting = "Type one command a line; help lists them, and Ctrl-D ends.";
            writeln!(io::stderr(), "{greeting}")?;
        }
        scripts.push(("standard input".to_owned(), Box::new(io::stdin())));
    } else if let Some(path) = file {
        let open = || File::open(path).map_err(|error| FileProblem::Io(error).at(path));
        // Only an ordinary file can be read twice.
        match path.is_file() {
            true => needs.scan(open()?),
            false => needs.undo = true,
        }
        scripts.push((path.display().to_string(), Box::new(open()?)));
    }
    scripts.push(("-c".to_owned(), Box::new(flags.as_bytes())));

    let mut runner = Runner {
        session: match needs.undo {
            true => Session::default(),
            false => Session::without_undo(),
        },
        job: Native::job(),
        input: (file != Some(stdin)).then(|| Input {
            reader: Box::new(io::stdin()),
            length: None,
        }),
        out: BufWriter::with_capacity(64 << 10, io::stdout().lock()),
        is_json: args.json,
        is_listing: needs.list,
    };
    for (name, source) in scripts {
        let mut script = Script::new(&name, source);
        while let Some(line) = script.next().transpose()? {
            if is_command(&line.text) {
                let place = || format!("{}, line {}", human::printable(&name), line.number);
                runner.execute(&line.text).with_context(place)?;
            }
            if !script.has_ready_line() {
                runner.out.flush()?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// What later lines of a script will need of earlier ones.
#[derive(Default)]
struct Needs {
    undo: bool,
    list: bool,
}

impl Needs {
    fn scan(&mut self, script: impl Read) {
        for line in Script::new("", script).map_while(Result::ok) {
            self.undo |= line.text.eq_ignore_ascii_case("undo");
            self.list |= line.text.contains("--") && line.text.parse().is_ok_and(|it| lists(&it));
        }
    }
}

fn lists(command: &Command) -> bool {
    matches!(command, Command::QueryFile(file) if file.list)
}

struct Runner {
    session: Session,
    job: Job,
    /// Standard input, until a command reads it, unless the script is there.
    input: Option<Input>,
    out: BufWriter<io::StdoutLock<'static>>,
    is_json: bool,
    /// Whether standard output is kept for listed lines, with reports on standard error.
    is_listing: bool,
}

impl Runner {
    fn execute(&mut self, line: &str) -> anyhow::Result<()> {
        let command: Command = line.parse()?;
        let (lists, is_slow) = (lists(&command), self.session.is_slow(&command));
        // The list may be far larger than memory, so it is streamed out as the first key.
        let is_json_list = self.is_json && lists;
        if is_json_list {
            self.out.write_all(b"{\"lines\":[")?;
        } else if is_slow {
            self.out.flush()?;
        }
        let (mut separator, mut written) = (self.is_json.then_some(""), Ok(()));
        let mut list = |lines: &str| {
            written = write_list(&mut self.out, lines, &mut separator);
            written.is_ok()
        };
        let streams = Streams {
            input: self.input.take_if(|_| command.path() == Some("-")),
            list: Some(&mut list),
        };
        let work = self.session.apply_with(&command, &self.job, streams);
        let outcome = match is_slow && !lists && io::stderr().is_terminal() {
            true => with_progress(command.word(), &self.job, || work.block_on()),
            false => work.block_on(),
        };
        written?;
        if is_json_list {
            let rest = outcome
                .as_ref()
                .ok()
                .map(serde_json::to_string)
                .transpose()?;
            let rest = rest.map_or("}".to_owned(), |rest| rest.replacen('{', ",", 1));
            writeln!(self.out, "]{rest}")?;
            outcome?;
        } else if self.is_json {
            serde_json::to_writer(&mut self.out, &outcome?).map_err(io::Error::from)?;
            self.out.write_all(b"\n")?;
        } else {
            let report = outcome?.report();
            let text = (report.details.iter()).fold(report.headline, |text, it| text + "\n  " + it);
            match self.is_listing || lists {
                true => writeln!(io::stderr(), "{text}")?,
                false => writeln!(self.out, "{text}")?,
            }
        }
        Ok(())
    }
}

/// Writes listed lines as they are or, given what goes before the next, as part of a JSON array.
fn write_list(out: &mut impl Write, lines: &str, separator: &mut Option<&str>) -> io::Result<()> {
    for line in lines.lines() {
        if let Some(separator) = separator {
            out.write_all(std::mem::replace(separator, ",").as_bytes())?;
            serde_json::to_writer(&mut *out, line)?;
        } else {
            out.write_all(human::printable(line).as_bytes())?;
            out.write_all(b"\n")?;
        }
    }
    out.flush()
}

/// Shows a bar on standard error while `work` lasts, unless it is over at once.
fn with_progress<T>(name: &'static str, job: &Job, work: impl FnOnce() -> T) -> T {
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
        work()
    })
}
