//! `bloomtutor handout`.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;
use pollster::FutureExt;

use super::saving::Saving;
use super::{check, find_lesson};
use crate::course::lesson::Origin;
use crate::host::Native;
use crate::host::handout::{self, Extras};
use crate::text::human;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  bloomtutor handout deletion -o deletion.html
  bloomtutor handout 3 --no-answers -o students.html
  bloomtutor handout mine.md --notes -o teacher.html")]
pub struct Args {
    /// A lesson's id, number or path
    lesson: String,
    /// The HTML file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Leave out the answers at the end
    #[arg(long)]
    no_answers: bool,
    /// Put the speaker's notes, which may give answers away, under each step
    #[arg(long)]
    notes: bool,
    #[command(flatten)]
    saving: Saving,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (lesson, output) = (find_lesson(&args.lesson)?, &args.output);
    if let (Origin::File(source), Ok(target)) = (&lesson.origin, fs::canonicalize(output)) {
        ensure!(
            fs::canonicalize(source)? != target,
            "{} is the lesson itself; name another file after -o",
            human::path(output)
        );
    }
    ensure!(
        output
            .extension()
            .is_none_or(|ending| !ending.eq_ignore_ascii_case("pdf")),
        "a handout is HTML; write FILE.html, then print it to PDF from a browser"
    );
    args.saving.check(output)?;
    let mut pages = check::pages(&lesson)?;
    for page in &mut pages {
        page.measure(&Native::job()).block_on();
    }
    let extras = Extras {
        answers: !args.no_answers,
        notes: args.notes,
    };
    let html = handout::lesson(&lesson, &pages, extras);
    args.saving.write(output, &html)?;
    writeln!(
        io::stdout(),
        "Wrote {}. Open it in a browser to read or print it.",
        human::path(output)
    )?;
    Ok(ExitCode::SUCCESS)
}
