//! `bloomtutor handout`.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::ensure;
use pollster::FutureExt;

use super::saving::Saving;
use super::{check, find_lesson};
use crate::course::lesson::{Lesson, Origin, Page};
use crate::host::Native;
use crate::host::handout::{self, Extras};
use crate::text::human;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  bloomtutor handout deletion -o deletion.html
  bloomtutor handout 3 4 5 --no-answers -o students.html
  bloomtutor handout mine.md --notes -o teacher.html")]
pub struct Args {
    /// Each lesson's id, number or path
    #[arg(required = true, value_name = "LESSON")]
    lessons: Vec<String>,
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

/// A lesson's pages, ready to print.
pub fn measured_pages(lesson: &Arc<Lesson>) -> anyhow::Result<Vec<Page>> {
    let mut pages = check::pages(lesson)?;
    for page in &mut pages {
        page.measure(&Native::job()).block_on();
    }
    Ok(pages)
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let output = &args.output;
    let lessons = args.lessons.iter().map(|name| find_lesson(name));
    let lessons = lessons.collect::<anyhow::Result<Vec<_>>>()?;
    for lesson in &lessons {
        if let (Origin::File(source), Ok(target)) = (&lesson.origin, fs::canonicalize(output)) {
            ensure!(
                fs::canonicalize(source)? != target,
                "{} is the lesson itself; name another file after -o",
                human::path(output)
            );
        }
    }
    ensure!(
        output
            .extension()
            .is_none_or(|ending| !ending.eq_ignore_ascii_case("pdf")),
        "a handout is HTML; write FILE.html, then print it to PDF from a browser"
    );
    args.saving.check(output)?;
    let pages = lessons.iter().map(measured_pages);
    let pages = pages.collect::<anyhow::Result<Vec<_>>>()?;
    let lessons = (lessons.iter().zip(&pages)).map(|(lesson, pages)| (&**lesson, &pages[..]));
    let extras = Extras {
        answers: !args.no_answers,
        notes: args.notes,
    };
    let html = handout::lessons(&Vec::from_iter(lessons), extras);
    args.saving.write(output, &html)?;
    writeln!(
        io::stdout(),
        "Wrote {}. Open it in a browser to read or print it.",
        human::path(output)
    )?;
    Ok(ExitCode::SUCCESS)
}
