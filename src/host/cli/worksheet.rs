//! `bloomtutor worksheet`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::ensure;

use super::find_lesson;
use super::handout::measured_pages;
use super::saving::Saving;
use crate::course::drill::Topic;
use crate::host::handout::{self, ClassPlan, OwnQuestions};
use crate::session::files::FileProblem;
use crate::text::{human, number};

const MAX_STUDENTS: u64 = 500;
const MAX_PROBLEMS: u64 = 20;
const USUAL_PROBLEMS: usize = 6;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  bloomtutor worksheet --students 30 --seed 7 -o week-1
  bloomtutor worksheet --students 24 --topic basics,deletion --count 4 -o quiz
  bloomtutor worksheet --from mine.md --topic sizing --count 2 -o homework

The folder gets sheet-01.html and so on, all-sheets.html to print them in one go,
answer-key.html to mark by, and solutions.html.")]
pub struct Args {
    /// The folder to write into; it is made if need be
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    #[arg(long, value_name = "N", default_value = "30", help = format!("How many sheets, up to {MAX_STUDENTS}"))]
    #[arg(value_parser = |text: &str| up_to(MAX_STUDENTS, "students", text))]
    students: usize,
    #[arg(long, value_delimiter = ',', help = format!("Keep to some of {}", human::list(Topic::ALL, "and")))]
    topic: Vec<Topic>,
    #[arg(long, value_name = "N", help = format!("Generated problems on a sheet, up to {MAX_PROBLEMS} [default: one a topic, and at least {USUAL_PROBLEMS}; none with --from alone]"))]
    #[arg(value_parser = |text: &str| up_to(MAX_PROBLEMS, "problems", text))]
    count: Option<usize>,
    /// Put this lesson's questions on every sheet; give its path, id or number
    #[arg(long, value_name = "LESSON")]
    from: Vec<String>,
    /// Make the same sheets every time [default: a new one, printed on the key]
    #[arg(long, value_name = "N", value_parser = number::count)]
    seed: Option<u64>,
    #[command(flatten)]
    saving: Saving,
}

fn up_to(most: u64, things: &str, text: &str) -> Result<usize, String> {
    match number::count(text).map_err(|error| error.to_string())? {
        count if (1..=most).contains(&count) => Ok(count as usize),
        _ => Err(format!("choose from 1 to {most} {things}")),
    }
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let is_wanted = |topic: &Topic| args.topic.is_empty() || args.topic.contains(topic);
    let topics: Vec<_> = Topic::ALL.iter().copied().filter(is_wanted).collect();
    let (mut own, mut own_count) = (OwnQuestions::default(), 0);
    for name in &args.from {
        let lesson = find_lesson(name)?;
        let count = own.add(&lesson, &measured_pages(&lesson)?);
        ensure!(
            count > 0,
            "{name:?} has no question to answer in pencil; add an `ask` block with an answer or choices"
        );
        own_count += count;
    }
    let usual = match args.topic.is_empty() && own_count > 0 {
        true => 0,
        false => topics.len().max(USUAL_PROBLEMS),
    };
    let plan = ClassPlan {
        students: args.students,
        problems: args.count.unwrap_or(usual),
        topics,
        seed: args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000)),
    };
    let (folder, files) = (&args.output, handout::worksheets(&plan.deal()?, &own));
    ensure!(
        folder.is_dir() || !folder.exists(),
        "{} is a file; name a folder after -o",
        human::path(folder)
    );
    for (name, _) in &files {
        args.saving.check(&folder.join(name))?;
    }
    fs::create_dir_all(folder).map_err(|error| FileProblem::Io(error).at(folder))?;
    for (name, html) in &files {
        args.saving.write(&folder.join(name), html)?;
    }
    for warning in &own.warnings {
        writeln!(io::stderr(), "{warning}")?;
    }
    if let count @ 1.. = leftover_sheets(folder, &files) {
        writeln!(
            io::stderr(),
            "{} also holds {} from an earlier set, which the new key does not cover.",
            human::path(folder),
            human::plural(count as u64, "sheet")
        )?;
    }
    writeln!(
        io::stdout(),
        "Wrote {} of {} to {}, from seed {}.\n\
         Print all-sheets.html for the class, and keep answer-key.html and solutions.html for yourself.",
        human::plural(plan.students as u64, "sheet"),
        human::plural((plan.problems + own_count) as u64, "problem"),
        human::path(folder),
        plan.seed
    )?;
    Ok(ExitCode::SUCCESS)
}

fn leftover_sheets(folder: &Path, written: &[(String, String)]) -> usize {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter(|name| name.starts_with("sheet-") && name.ends_with(".html"))
        .filter(|name| written.iter().all(|(new, _)| new != name))
        .count()
}
