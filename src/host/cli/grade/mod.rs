//! `bloomtutor grade`.

mod folder;
mod report;
mod signals;
mod single;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::bail;
use clap::{ArgGroup, ValueEnum};

use super::Usage;
use crate::host::grader::{Check, Language, Options, Program};
use crate::text::number;
use report::ReportStyle;
use signals::SignalGuard;

const AFTER_HELP: &str = "\
A Python, JavaScript or Java FILE needs only a class with a constructor of (n, p) and
methods such as add and might_contain. In Rust, C++ or Go, fill in the starter.

A PROGRAM in any language reads lines from standard input, and prints one reply for each:
  new N P      ok                 make a filter for N items at rate P
  add ITEM     new | seen | skip  new if any bit changed
  query ITEM   maybe | no
  stats        RATE COUNT | skip  both estimated from the bits
  reload       ok | skip          serialise the filter and read it back

Examples:
  bloomtutor grade my_filter.py --quick --watch
  bloomtutor grade --starter go > my_filter.go
  bloomtutor grade --solution python
  bloomtutor grade homework --csv > marks.csv
  bloomtutor grade -- ruby my_filter.rb";

#[derive(Debug, clap::Args)]
#[command(
    after_help = AFTER_HELP,
    arg_required_else_help = true,
    override_usage = "bloomtutor grade [OPTIONS] FILE|FOLDER\n       \
                      bloomtutor grade [OPTIONS] -- PROGRAM [ARGUMENT]...\n       \
                      bloomtutor grade --starter <LANGUAGE>",
    group = ArgGroup::new("grading").multiple(true).args([
        "path", "program", "json", "huge", "only", "timeout", "quick", "watch", "csv", "feedback",
    ]),
    group = ArgGroup::new("source").multiple(true).args(["starter", "solution"]).conflicts_with("grading"),
)]
pub struct Args {
    /// A source file with your filter, or a folder of submissions
    #[arg(value_name = "FILE|FOLDER", required_unless_present_any = ["program", "source", "input"])]
    path: Vec<OsString>,
    /// A command that runs your filter
    #[arg(last = true)]
    program: Vec<OsString>,
    /// Leave out the million items
    #[arg(long, conflicts_with_all = ["huge", "only"])]
    quick: bool,
    /// Grade the file again whenever it is saved
    #[arg(long)]
    watch: bool,
    /// Print one JSON object a line for each check, or for each submission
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
    /// Print a file with the filter left to you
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
    /// With --input, which run of a check that has several
    #[arg(long, value_name = "N", default_value_t = 1, requires = "input")]
    run: usize,
    #[command(flatten)]
    folder: folder::FolderArgs,
}

fn seconds(text: &str) -> anyhow::Result<Duration> {
    let seconds = number::real(text.strip_suffix('s').unwrap_or(text))?;
    let limit = Duration::try_from_secs_f64(seconds).ok();
    limit
        .filter(|limit| !limit.is_zero())
        .ok_or_else(|| anyhow::anyhow!("type a number of seconds above 0, such as 60"))
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut out = io::stdout();
    match (args.solution, args.starter, args.input) {
        (Some(Some(language)), ..) | (Some(None), Some(language), _) => {
            out.write_all(language.solution().as_bytes())?;
        }
        (Some(None), None, _) => {
            bail!(Usage(
                "--solution needs a language: python, javascript, java, rust, cpp or go".into()
            ));
        }
        (None, Some(language), _) => out.write_all(language.starter().as_bytes())?,
        (None, None, Some(check)) => {
            if !check.write_input(args.run, &mut out)? {
                bail!(Usage(format!(
                    "{check} has no run {}; try --run 1",
                    args.run
                )));
            }
        }
        (None, None, None) => return Ok(ExitCode::from(u8::from(!grade(&args)?))),
    }
    Ok(ExitCode::SUCCESS)
}

/// Says whether all went well.
fn grade(args: &Args) -> anyhow::Result<bool> {
    let signals = SignalGuard::new()?;
    let wanted = |check: &Check| match check {
        Check::Huge if args.huge => true,
        _ if !args.only.is_empty() => args.only.contains(check),
        _ => *check != Check::Huge && !(args.quick && check.is_long()),
    };
    let options = Options {
        checks: Check::value_variants()
            .iter()
            .copied()
            .filter(wanted)
            .collect(),
        keep_going: !args.only.is_empty(),
        time_limit: args.timeout,
        interrupted: &signals.interrupted,
    };
    let style = if args.json {
        ReportStyle::Json
    } else {
        ReportStyle::detect()
    };

    // Any other words are a command, with or without the `--`.
    let words = [&args.path[..], &args.program].concat();
    let path = Some(Path::new(&words[0])).filter(|_| words.len() == 1 && args.program.is_empty());
    let file = path
        .filter(|path| !path.is_dir())
        .and_then(|path| Some((path, Language::of(path)?)));
    if args.watch && file.is_none() {
        bail!(Usage(
            "--watch needs one source file, as in `grade my_filter.py --watch`".into()
        ));
    }
    if let Some(folder) = path.filter(|path| path.is_dir()) {
        return folder::grade(folder, &args.folder, &options, style);
    }
    if args.folder.csv || args.folder.feedback.is_some() {
        bail!(Usage(
            "--csv and --feedback need a folder of submissions that exists".into()
        ));
    }
    if args.path.len() > 1
        && args
            .path
            .iter()
            .all(|word| Language::of(word.as_ref()).is_some())
    {
        bail!(Usage(
            "give one file, or put the files in a folder and give that".into()
        ));
    }
    match file {
        Some((path, language)) if args.watch => {
            single::watch(path, language, &options, style, &signals)
        }
        Some((path, language)) => {
            single::grade(Program::from_file(path, language)?, &options, style)
        }
        None => single::grade(Program::from_command(&words)?, &options, style),
    }
}
