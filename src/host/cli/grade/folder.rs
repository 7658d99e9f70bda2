//! Marking every submission in a folder.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use rayon::prelude::*;

use super::report::{self, ReportStyle};
use super::single::progress_bar;
use crate::host::cli::saving::Saving;
use crate::host::grader::{self, Error, Language, Options, Program, Status};
use crate::text::human;

/// Folders that hold no one's own work.
const SKIPPED_FOLDERS: [&str; 4] = ["__MACOSX", "__pycache__", "node_modules", "target"];
const COPY: &str = "This is much the same as bloomtutor's own solution.";

/// What to make of the marks.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "For a folder")]
pub struct FolderArgs {
    /// Print the marks as CSV
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// Write each submission's full report into this folder
    #[arg(long, value_name = "FOLDER")]
    pub feedback: Option<PathBuf>,
    #[command(flatten)]
    saving: Saving,
}

/// One submission's row in the CSV, or its line of JSON.
#[derive(serde::Serialize)]
struct Mark {
    /// Its path within the folder.
    name: String,
    language: String,
    /// `None` if this machine could not grade it, which is not the student's fault.
    score: Option<usize>,
    verdict: &'static str,
    cause: String,
    copies_solution: bool,
    feedback: String,
    #[serde(skip)]
    report: String,
}

/// Prints the marks, best first, and says whether every submission could be graded.
pub fn grade(
    folder: &Path,
    args: &FolderArgs,
    options: &Options,
    style: ReportStyle,
) -> anyhow::Result<bool> {
    let mut files = Vec::new();
    find_files(folder, Path::new(""), &mut files)?;
    files.sort();
    let submissions: Vec<_> = files
        .iter()
        .filter_map(|file| Some((file.as_path(), Language::of(file)?)))
        .collect();
    ensure!(
        !submissions.is_empty(),
        "{} holds no .py, .js, .java, .rs, .cpp or .go file. Unpack any archives first",
        human::path(folder)
    );
    let feedback_file = |file: &Path| {
        Some(
            args.feedback
                .as_ref()?
                .join(file)
                .with_added_extension("txt"),
        )
    };
    for path in submissions
        .iter()
        .filter_map(|(file, _)| feedback_file(file))
    {
        args.saving.check(&path)?;
    }
    let others = files.iter().filter(|file| Language::of(file).is_none());
    for file in others.filter(|file| {
        args.feedback
            .as_ref()
            .is_none_or(|own| !folder.join(file).starts_with(own))
    }) {
        writeln!(
            io::stderr(),
            "Skipped {}: not a source file that can be graded",
            human::path(file)
        )?;
    }

    let bar = progress_bar().with_message("marking");
    bar.set_length(submissions.len() as u64);
    let marks = submissions
        .par_iter()
        .with_max_len(1)
        .map(|&(file, language)| {
            let mark = mark(folder, file, language, options)?;
            if let Some(path) = feedback_file(file) {
                std::fs::create_dir_all(path.parent().expect("a file in a folder"))
                    .with_context(|| format!("cannot make a folder for {}", human::path(&path)))?;
                args.saving.write(&path, &mark.report)?;
            }
            bar.inc(1);
            Ok(mark)
        });
    let mut marks = marks.collect::<anyhow::Result<Vec<Mark>>>()?;
    drop(bar);

    marks.sort_by_key(|mark| Reverse(mark.score));
    let all_graded = marks.iter().all(|mark| mark.score.is_some());
    report::print(&match style {
        _ if args.csv => csv(marks)?,
        ReportStyle::Json => marks
            .iter()
            .map(|mark| format!("{}\n", serde_json::json!(mark)))
            .collect(),
        _ => marks.iter().map(|mark| listing(mark, style)).collect(),
    })?;
    Ok(all_graded)
}

/// Collects the files under `root`/`within`, as paths from `root`. Links to folders are not followed.
fn find_files(root: &Path, within: &Path, files: &mut Vec<PathBuf>) -> anyhow::Result<()> {
    let folder = root.join(within);
    let entries = folder
        .read_dir()
        .with_context(|| format!("cannot read {}", human::path(&folder)))?;
    for entry in entries {
        let entry = entry?;
        let name = entry.file_name();
        if name.as_encoded_bytes().starts_with(b".")
            || SKIPPED_FOLDERS.iter().any(|skipped| name == *skipped)
        {
            continue;
        }
        if entry.file_type()?.is_dir() {
            find_files(root, &within.join(name), files)?;
        } else {
            files.push(within.join(name));
        }
    }
    Ok(())
}

fn mark(folder: &Path, file: &Path, language: Language, options: &Options) -> Result<Mark, Error> {
    let (name, style) = (human::path(file), ReportStyle::Plain);
    let mut copies_solution = false;
    let graded = Program::from_file(&folder.join(file), language).and_then(|mut program| {
        // Feedback names the file as the student knows it.
        program.label.clone_from(&name);
        let source = program.source.as_deref().unwrap_or_default();
        copies_solution = grader::copies_solution(source, language);
        grader::grade(&mut program, options, &|_| {})
    });
    let (score, verdict, cause, feedback, details) = match graded {
        Ok(grade) => {
            let failure = grade.first_failure().zip(grade.diagnosis.as_ref());
            let slow = grade
                .results
                .iter()
                .find(|result| result.status == Status::TooSlow);
            let (verdict, cause, mut feedback) = match (failure, slow) {
                (Some((result, diagnosis)), _) => {
                    let feedback = format!(
                        "Fails {}: {}. {}",
                        result.check, result.summary, diagnosis.advice
                    );
                    ("fail", diagnosis.cause.to_string(), feedback)
                }
                (None, Some(result)) => ("slow", String::new(), format!("{}.", result.summary)),
                (None, None) => ("pass", String::new(), "A sound filter.".into()),
            };
            feedback.extend(grade.remarks().iter().map(|remark| format!(" {remark}")));
            let checks: String = grade
                .results
                .iter()
                .map(|result| style.check(result))
                .collect();
            (
                Some(grader::score(&grade)),
                verdict,
                cause,
                feedback,
                checks + &style.conclusion(&grade),
            )
        }
        Err(Error::Interrupted) => return Err(Error::Interrupted),
        Err(error) => {
            let (score, verdict, cause) = match error {
                Error::BadSource(_) => (Some(0), "fail", "does-not-load"),
                Error::NoClass(_) => (Some(0), "fail", "no-class"),
                _ => (None, "not graded", ""),
            };
            let details = format!("{:#}\n", anyhow::Error::from(error));
            let feedback = details.split_whitespace().collect::<Vec<_>>().join(" ");
            (score, verdict, cause.into(), feedback, details)
        }
    };
    let total = score
        .map(|score| format!("\nScore: {score} of 100\n"))
        .unwrap_or_default();
    Ok(Mark {
        report: style.heading(&name) + &details + &total,
        name,
        language: language.to_string(),
        score,
        verdict,
        cause,
        copies_solution,
        feedback,
    })
}

fn listing(mark: &Mark, style: ReportStyle) -> String {
    let score = mark.score.map_or("-".into(), |score| score.to_string());
    let notes = mark
        .copies_solution
        .then_some(COPY)
        .into_iter()
        .chain([&*mark.feedback]);
    let lines = notes.flat_map(|note| style.wrap(note, 5));
    let lines: String = lines.map(|line| format!("     {line}\n")).collect();
    format!("{score:>3}  {}  ({})\n{lines}\n", mark.name, mark.verdict)
}

fn csv(marks: Vec<Mark>) -> anyhow::Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for mut mark in marks {
        for text in [&mut mark.name, &mut mark.feedback] {
            *text = human::spreadsheet_text(text);
        }
        writer.serialize(mark)?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
