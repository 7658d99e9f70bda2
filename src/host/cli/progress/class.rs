//! `bloomtutor progress class`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::ensure;

use super::roster::Roster;
use crate::course::class::{ClassReport, QuestionResult, Tally};
use crate::course::lesson::{Course, Lesson};
use crate::course::progress::Progress;
use crate::host::Native;
use crate::host::cli::{check, find_lesson, report};
use crate::text::human;

/// The report is meant to fit a window of this size.
const WIDTH: usize = 80;
const HEIGHT: usize = 24;
const MIN_QUESTIONS: usize = 2;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  bloomtutor progress class handed-in
  bloomtutor progress class handed-in --lessons 1-4,deletion,mine.md
  bloomtutor progress class handed-in --csv > marks.csv")]
pub struct Args {
    /// Exported files, or folders of them; they are only read
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The lessons that were set, by id, number, range or path; by default, all that anyone opened
    #[arg(
        long,
        alias = "lesson",
        value_name = "LESSON,...",
        value_delimiter = ','
    )]
    lessons: Vec<String>,
    /// Print a row for each student, for a gradebook
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print one JSON object, with every student and every question
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let mut lessons = named_lessons(&args.lessons)?;
    let roster = Roster::read(&args.paths);
    let students = roster.students();
    let mut status = ExitCode::SUCCESS;
    for error in &roster.errors {
        status = report(error);
    }
    let mut warnings = roster.warnings;
    if lessons.is_empty() {
        lessons = opened_lessons(&students, &mut warnings);
    }
    for warning in warnings {
        writeln!(io::stderr(), "warning: {warning}")?;
    }
    ensure!(
        !students.is_empty(),
        "there is no progress file here; each student makes one with \
         `bloomtutor progress export FILE --name NAME`"
    );
    let replayed = Native::job().map(lessons, |lesson| {
        check::pages(&lesson).map(|pages| (lesson, pages))
    });
    let lessons = replayed.into_iter().collect::<Result<Vec<_>, _>>()?;
    let class = ClassReport::new(&lessons, &students);
    let lessons: Vec<&Lesson> = lessons.iter().map(|(lesson, _)| &**lesson).collect();
    let text = match args {
        Args { csv: true, .. } => gradebook(&class, &lessons)?,
        Args { json: true, .. } => serde_json::to_string(&class)? + "\n",
        _ => overview(&class, &lessons).join("\n") + "\n",
    };
    io::stdout().write_all(text.as_bytes())?;
    Ok(status)
}

fn named_lessons(names: &[String]) -> anyhow::Result<Vec<Arc<Lesson>>> {
    let mut lessons: Vec<Arc<Lesson>> = Vec::new();
    for name in names.iter().map(|name| name.trim()) {
        let ends = name.split_once("..").or(name.split_once('-'));
        match ends.map(|(first, last)| (first.parse::<u8>(), last.parse::<u8>())) {
            Some((Ok(first), Ok(last))) if first <= last => {
                for number in first..=last {
                    lessons.push(find_lesson(&number.to_string())?);
                }
            }
            _ => lessons.push(find_lesson(name)?),
        }
    }
    let mut keys = BTreeSet::new();
    lessons.retain(|lesson| keys.insert(lesson.key()));
    Ok(lessons)
}

fn opened_lessons(students: &[(String, Progress)], warnings: &mut Vec<String>) -> Vec<Arc<Lesson>> {
    let keys = students
        .iter()
        .flat_map(|(_, progress)| progress.lessons.keys());
    let keys: BTreeSet<&str> = keys.map(String::as_str).collect();
    let outside = keys.iter().filter_map(|key| key.strip_prefix("file:"));
    warnings.extend(outside.take(HEIGHT).map(|id| {
        let id = human::quoted(id);
        format!("the lesson {id} is not in the course; to report on it, give its file to --lessons")
    }));
    let mut lessons = Course::built_in().lessons().to_vec();
    lessons.retain(|lesson| keys.contains(lesson.key().as_str()));
    lessons
}

fn overview(class: &ClassReport, lessons: &[&Lesson]) -> Vec<String> {
    let students = &class.students;
    let complete = (students.iter())
        .filter(|student| student.lessons.iter().all(|lesson| lesson.finished))
        .count();
    let count = human::plural(students.len() as u64, "student");
    if lessons.is_empty() {
        return vec![format!(
            "{count}, and none has opened a lesson of the course."
        )];
    }
    let mut lines = vec![
        format!("{count}, of whom {complete} finished every lesson below. --csv lists them all."),
        format!("{:15}  Finished  First try  Not finished", "Lesson"),
    ];
    for (index, lesson) in lessons.iter().enumerate() {
        let results = || {
            students
                .iter()
                .map(|student| (student, &student.lessons[index]))
        };
        let behind = results().filter(|(_, result)| !result.finished);
        let behind: Vec<_> = behind
            .map(|(student, _)| human::shortened(&student.name))
            .collect();
        let tally: Tally = results().map(|(_, result)| result.tally).sum();
        let finished = students.len() - behind.len();
        let start = format!(
            "{:15}  {finished:8}  {:>9}  ",
            lesson.id,
            first_try_share(tally)
        );
        let names = names(&behind, WIDTH.saturating_sub(start.len()));
        lines.push((start + &names).trim_end().to_owned());
    }
    let hardest = class.hardest();
    if !hardest.is_empty() {
        lines.extend([
            String::new(),
            "The questions that most students missed".into(),
        ]);
    }
    // The reasons give way to a long table of lessons.
    let room = HEIGHT.saturating_sub(lines.len() + 1);
    let each = if room >= MIN_QUESTIONS * 4 { 4 } else { 3 };
    for question in hardest.into_iter().take((room / each).max(MIN_QUESTIONS)) {
        lines.extend(question_lines(question).into_iter().take(each));
    }
    lines
}

fn first_try_share(tally: Tally) -> String {
    match tally.share() {
        Some(share) => format!("{:.0}%", share * 100.0),
        None if tally.answered > 0 => "unknown".into(),
        None => "-".into(),
    }
}

/// As many as fit in `width`, and a count of the rest.
fn names(names: &[String], width: usize) -> String {
    let first = |shown: usize| match names.len() - shown {
        0 => names.join(", "),
        rest if shown == 0 => human::plural(rest as u64, "student"),
        rest => format!("{} and {rest} more", names[..shown].join(", ")),
    };
    let mut lists = (0..=names.len().min(width)).rev().map(first);
    lists
        .find(|list| list.chars().count() <= width)
        .unwrap_or_default()
}

fn question_lines(question: &QuestionResult) -> Vec<String> {
    let QuestionResult {
        lesson,
        step,
        prompt,
        tally,
        ..
    } = question;
    let (right, known) = (tally.first_try.unwrap_or(0), tally.known());
    let mut lines = vec![
        format!("{lesson} --step {step}: {right} of {known} right at the first try"),
        format!("    {prompt}"),
    ];
    if let (Some(answer), Some(why)) = (&question.commonest_wrong, &question.commonest_wrong_why) {
        let count = question.commonest_wrong_count;
        lines.extend([format!("    {count} said: {answer}"), format!("    {why}")]);
    }
    let cut = |line: String| match line.replace('\n', " ") {
        line if line.chars().count() <= WIDTH => line,
        line => line.chars().take(WIDTH - 1).chain(['…']).collect(),
    };
    lines.into_iter().map(cut).collect()
}

fn gradebook(class: &ClassReport, lessons: &[&Lesson]) -> anyhow::Result<String> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    let totals = [
        "name",
        "finished",
        "first_try",
        "answered",
        "questions",
        "first_try_unknown",
    ];
    let each = lessons.iter().flat_map(|lesson| {
        ["finished", "first_try"]
            .map(|what| human::spreadsheet_text(&format!("{}_{what}", lesson.id)))
    });
    csv.write_record(totals.map(String::from).into_iter().chain(each))?;
    let first_try = |tally: Tally| {
        tally
            .first_try
            .map_or_else(String::new, |it| it.to_string())
    };
    for student in &class.students {
        let finished = student.lessons.iter().filter(|lesson| lesson.finished);
        let totals = [
            human::spreadsheet_text(&human::printable(&student.name)),
            finished.count().to_string(),
            first_try(student.tally),
            student.tally.answered.to_string(),
            class.questions.len().to_string(),
            student.tally.first_try_unknown.to_string(),
        ];
        let each = (student.lessons.iter()).flat_map(|lesson| {
            [
                u8::from(lesson.finished).to_string(),
                first_try(lesson.tally),
            ]
        });
        csv.write_record(totals.into_iter().chain(each))?;
    }
    Ok(String::from_utf8(csv.into_inner()?)?)
}
