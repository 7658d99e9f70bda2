//! `bloomtutor grade`.

mod report;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::time::Duration;

use clap::{ArgGroup, ValueEnum};

use crate::host::grader::{Check, Grader, Language, Program, Status};
use crate::text::number;
use report::{Report, Style};

const PROTOCOL: &str = "\
Your program reads lines from standard input, and prints one reply for each:
  new N P      ok                 make a filter for N items at rate P
  add ITEM     new | seen         new if any bit changed
  query ITEM   maybe | no
  stats        RATE COUNT | skip  both estimated from the bits
  reload       ok | skip          serialise the filter and read it back

Examples:
  bloomtutor grade --starter python > my_filter.py
  bloomtutor grade -- python3 my_filter.py
  bloomtutor grade --only rate -- java BloomFilter.java
  bloomtutor grade --solution python";

#[derive(Debug, clap::Args)]
#[command(
    after_help = PROTOCOL,
    arg_required_else_help = true,
    override_usage = "bloomtutor grade [OPTIONS] -- PROGRAM [ARGUMENT]...\n       \
                      bloomtutor grade --starter <LANGUAGE>",
    group = ArgGroup::new("grading").multiple(true).args(["program", "json", "huge", "only", "timeout"]),
    group = ArgGroup::new("source").multiple(true).args(["starter", "solution"]).conflicts_with("grading"),
)]
pub struct Args {
    /// The command that runs your filter
    #[arg(required_unless_present_any = ["source", "input"])]
    program: Vec<OsString>,
    /// Print one JSON object a line for each check
    #[arg(long)]
    json: bool,
    /// Also test a filter beyond 2³¹ bits, which takes about 400 MiB
    #[arg(long)]
    huge: bool,
    /// Run only these checks
    #[arg(long, value_name = "CHECK", value_delimiter = ',', ignore_case = true)]
    only: Vec<Check>,
    /// Stop each run after this long [default: 15, plus 1 for every 10,000 lines]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Print a file with the line loop written and the filter left to you
    #[arg(long, value_name = "LANGUAGE", ignore_case = true)]
    starter: Option<Language>,
    /// Print a finished, commented filter
    #[arg(long, value_name = "LANGUAGE", ignore_case = true)]
    solution: Option<Option<Language>>,
    /// Print the lines that a check sends
    #[arg(
        long,
        value_name = "CHECK",
        ignore_case = true,
        hide_possible_values = true
    )]
    #[arg(conflicts_with_all = ["grading", "source"])]
    input: Option<Check>,
}

fn seconds(text: &str) -> anyhow::Result<Duration> {
    let seconds = number::real(text.strip_suffix('s').unwrap_or(text))?;
    let limit = Duration::try_from_secs_f64(seconds).ok();
    limit
        .filter(|limit| !limit.is_zero())
        .ok_or_else(|| anyhow::anyhow!("type a number of seconds above 0, such as 60"))
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut out = io::stdout().lock();
    match (args.solution, args.starter, args.input) {
        (Some(Some(language)), ..) | (Some(None), Some(language), _) => {
            out.write_all(language.solution().as_bytes())?;
        }
        (Some(None), None, _) => {
            let advice = "error: --solution needs a language: python, java or rust";
            writeln!(io::stderr(), "{advice}")?;
            return Ok(ExitCode::from(2));
        }
        (None, Some(language), _) => out.write_all(language.starter().as_bytes())?,
        (None, None, Some(check)) => check.write_input(&mut out)?,
        (None, None, None) => return grade(&args, out),
    }
    Ok(ExitCode::SUCCESS)
}

fn grade(args: &Args, out: impl Write) -> anyhow::Result<ExitCode> {
    let program = Program::new(&args.program[0], &args.program[1..]);
    #[cfg(unix)]
    let _signals = signals::Watch::start(program.interrupt_flag())?;
    let mut report = Report::new(OutlivesPipe(out), style(args.json));
    report.begin(&program)?;
    let mut grader = Grader::new(program, args.timeout);
    let mut statuses = Vec::new();
    for &check in Check::value_variants() {
        let by_default = args.only.is_empty() && check != Check::Huge;
        if by_default || args.only.contains(&check) || (args.huge && check == Check::Huge) {
            report.running(Some(check))?;
            let grade = grader.grade(check);
            report.running(None)?;
            let grade = grade?;
            report.grade(&grade)?;
            statuses.push(grade.status());
        }
    }
    report.end(&statuses)?;
    Ok(ExitCode::from(u8::from(statuses.contains(&Status::Failed))))
}

fn style(json: bool) -> Style {
    if json {
        Style::Json
    } else if io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
    {
        Style::Terminal {
            columns: crossterm::terminal::size().map_or(80, |(columns, _)| columns.into()),
            colour: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
        }
    } else {
        Style::Plain
    }
}

/// Drops output once the reader has gone, so that the exit status is still the grade.
struct OutlivesPipe<W>(W);

impl<W: Write> Write for OutlivesPipe<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush(), ())
    }
}

fn unless_closed<T>(result: io::Result<T>, dropped: T) -> io::Result<T> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(dropped),
        other => other,
    }
}

/// The program has its own process group, which the terminal's Ctrl-C does not reach.
#[cfg(unix)]
mod signals {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::{flag, low_level};

    /// Holds a fatal signal back until it is dropped, by when the program has been ended.
    pub struct Watch(Arc<AtomicUsize>);

    impl Watch {
        pub fn start(interrupted: Arc<AtomicBool>) -> std::io::Result<Self> {
            let received = Arc::<AtomicUsize>::default();
            for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
                flag::register_usize(signal, Arc::clone(&received), signal as usize)?;
                flag::register(signal, Arc::clone(&interrupted))?;
            }
            Ok(Self(received))
        }
    }

    impl Drop for Watch {
        fn drop(&mut self) {
            if let signal @ 1.. = self.0.load(Ordering::SeqCst) {
                let _ = low_level::emulate_default_handler(signal as i32);
            }
        }
    }
}
