//! `bloomtutor progress`.

mod class;
mod roster;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};

use super::saving::Saving;
use super::{display, open_store};
use crate::course::drill::strengths;
use crate::course::lesson::Course;
use crate::course::progress::{Export, LessonRecord, MAX_FILE_BYTES, Progress, ProgressStore};
use crate::course::question::Standing;
use crate::host::{Native, files, plain};
use crate::session::Host;
use crate::text::human;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  bloomtutor progress
  bloomtutor progress export mine.json       To hand in, or take to another computer
  bloomtutor progress import mine.json       Add it to what is here
  bloomtutor progress show handed-in/*.json  Read files without importing them
  bloomtutor progress class handed-in        What a class finished, and got wrong
  bloomtutor progress reset")]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Show your progress, or that in exported files
    #[command(after_help = "Example:\n  bloomtutor progress show handed-in/*.json")]
    Show {
        /// Exported files; they are only read
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Report on a class, from the files that it handed in
    Class(class::Args),
    /// Write your progress to a file
    #[command(after_help = "Example:\n  bloomtutor progress export mine.json")]
    Export {
        /// The file to write
        file: PathBuf,
        /// Your name, for a teacher's class report
        #[arg(long, value_parser = learner_name)]
        name: Option<String>,
        #[command(flatten)]
        saving: Saving,
    },
    /// Add an exported file's progress to yours; nothing is taken away
    #[command(after_help = "Example:\n  bloomtutor progress import mine.json")]
    Import {
        /// A file from `progress export`
        file: PathBuf,
    },
    /// Forget every lesson, drill and puzzle; the playground is kept
    #[command(after_help = "Example:\n  bloomtutor progress reset --yes")]
    Reset {
        /// Do not ask first
        #[arg(short, long)]
        yes: bool,
    },
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let said = match args.action {
        Some(Action::Show { files }) if !files.is_empty() => return show_files(&files),
        Some(Action::Class(args)) => return class::run(&args),
        None | Some(Action::Show { .. }) => report(&Course::built_in(), open_store()?.progress()),
        Some(Action::Export { file, name, saving }) => export(&file, name.as_deref(), saving)?,
        Some(Action::Import { file }) => import(&file)?,
        Some(Action::Reset { yes }) => reset(yes)?,
    };
    writeln!(io::stdout(), "{said}")?;
    Ok(ExitCode::SUCCESS)
}

/// One bad file among a class's does not hide the others.
fn show_files(files: &[PathBuf]) -> anyhow::Result<ExitCode> {
    let (course, mut status) = (Course::built_in(), ExitCode::SUCCESS);
    for file in files {
        match read(file) {
            Ok(Export { name, progress }) => {
                let whose = name.map(|name| format!(", from {}", human::quoted(&name)));
                let whose = whose.unwrap_or_default();
                let report = report(&course, &progress);
                writeln!(
                    io::stdout(),
                    "File {}{whose}\n\n{report}\n",
                    human::path(file)
                )?;
            }
            Err(error) => status = super::report(&error),
        }
    }
    Ok(status)
}

fn learner_name(typed: &str) -> Result<String, &'static str> {
    match typed.trim() {
        "" => Err("a name cannot be blank"),
        name => Ok(name.into()),
    }
}

fn export(file: &Path, name: Option<&str>, saving: Saving) -> anyhow::Result<String> {
    saving.check(file)?;
    let mut store = ProgressStore::open(Native.storage());
    // An empty export must not pass for the work that could not be read.
    if let Some(notice) = store.take_notice() {
        bail!("nothing was exported. {notice}");
    }
    saving.write(file, &store.progress().to_export(name))?;
    let tally = tally(store.progress());
    Ok(format!("Exported {tally} to {}.", human::path(file)))
}

fn import(file: &Path) -> anyhow::Result<String> {
    let mut incoming = read(file).context("nothing was imported")?.progress;
    // The latest visit decides where a lesson resumes, so one from the future would pin it there.
    let now = display::now();
    for record in incoming.lessons.values_mut() {
        record.at = record.at.min(now);
        for tries in record.tries.values_mut() {
            tries.at = tries.at.min(now);
        }
    }
    let mut store = open_store()?;
    let mut merged = store.progress().clone();
    merged.merge(incoming.clone());
    ensure!(
        merged.to_json().len() as u64 <= MAX_FILE_BYTES,
        "nothing was imported: your progress would pass the limit of {}",
        human::bytes(MAX_FILE_BYTES)
    );
    if merged == *store.progress() {
        return Ok(format!(
            "Nothing in it was new. You have {}.",
            tally(&merged)
        ));
    }
    let brought = tally(&incoming);
    store.merge(incoming).context("nothing was imported")?;
    let total = tally(store.progress());
    Ok(format!("Merged in {brought}. You now have {total}."))
}

fn reset(is_confirmed: bool) -> anyhow::Result<String> {
    let mut store = open_store()?;
    if !is_confirmed {
        let question = format!(
            "This forgets {}. To keep a copy, run `bloomtutor progress export FILE` first.\n\
             Type yes to reset",
            tally(store.progress())
        );
        let answer = display::dialogue().ask(&question)?.unwrap_or_default();
        ensure!(
            matches!(answer.to_lowercase().as_str(), "y" | "yes"),
            "nothing was reset; answer yes, or add --yes"
        );
    }
    store.reset().context("nothing was reset")?;
    Ok("Your progress is reset.".into())
}

fn read(file: &Path) -> anyhow::Result<Export> {
    Export::from_json(&files::read_text(file, MAX_FILE_BYTES)?).with_context(|| human::path(file))
}

fn tally(progress: &Progress) -> String {
    format!(
        "{} and {}",
        human::plural(progress.lessons.len() as u64, "lesson"),
        human::plural(progress.reviews.len() as u64, "drill answer")
    )
}

fn report(course: &Course, progress: &Progress) -> String {
    let is_outside = |key: &str| course.lessons().iter().all(|lesson| lesson.key() != key);
    let outside = (progress.lessons.iter())
        .filter(|(key, _)| is_outside(key))
        .map(|(key, record)| outside_line(key, record));
    let topics = strengths(progress, display::now()).into_iter();
    let puzzles = progress.puzzles.iter().map(|(id, score)| match score {
        0 => format!("    {}: par", human::shortened(id)),
        over => format!("    {}: {over} over par", human::shortened(id)),
    });
    let parts: [(_, Vec<_>); 4] = [
        ("Lessons", plain::home::course_lines(course, progress)),
        ("Other lessons", outside.collect()),
        (
            "Drills",
            topics.map(|topic| format!("    {topic}")).collect(),
        ),
        ("Puzzles", puzzles.collect()),
    ];
    let parts = parts.iter().filter(|(_, lines)| !lines.is_empty());
    let parts = parts.map(|(heading, lines)| format!("{heading}\n{}", lines.join("\n")));
    parts.collect::<Vec<_>>().join("\n\n")
}

/// The lesson's file is not at hand, so there are no totals to count towards.
fn outside_line(key: &str, record: &LessonRecord) -> String {
    let standings = record.questions.values();
    let solved = standings
        .filter(|ended| **ended == Standing::Solved)
        .count();
    format!(
        "    {}: {} seen, {solved} solved, {} revealed",
        human::shortened(key.strip_prefix("file:").unwrap_or(key)),
        human::plural(record.seen.len() as u64, "step"),
        record.questions.len() - solved
    )
}
