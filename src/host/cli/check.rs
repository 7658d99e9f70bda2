//! `bloomtutor check`.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::anyhow;
use pollster::FutureExt;
use serde_json::{Value, json};

use crate::course::lesson::{Course, Lesson, LessonProblem, Page, Replay, Step};
use crate::course::question::{Question, giveaways};
use crate::host::{Native, lessons};
use crate::text::human;
use crate::text::prose;
use crate::view;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  bloomtutor check
  bloomtutor check mine.md yours.md
  bloomtutor check deletion --json")]
pub struct Args {
    /// Lessons by path, id or number; by default, the whole course
    #[arg(value_name = "PATH")]
    lessons: Vec<String>,
    /// Print one JSON object a line for each step
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let course = Course::built_in();
    let lessons: Vec<_> = match &args.lessons[..] {
        [] => course.lessons().iter().cloned().map(Ok).collect(),
        names => names.iter().map(|name| lessons::find(name)).collect(),
    };
    let reports = Native::job().map(lessons, |lesson| match lesson {
        Ok(lesson) => check(&lesson, args.json),
        Err(error) => Err(format!("error: {error}")),
    });
    for report in &reports {
        match report {
            Ok(Passed { report, warnings }) => {
                writeln!(io::stdout(), "{report}")?;
                for warning in warnings {
                    writeln!(io::stderr(), "{warning}")?;
                }
            }
            Err(problems) => writeln!(io::stderr(), "{problems}")?,
        }
    }
    Ok(if reports.iter().all(Result::is_ok) {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

/// A lesson's pages, for the commands that cannot go on with a faulty one.
pub fn pages(lesson: &Arc<Lesson>) -> anyhow::Result<Vec<Page>> {
    let replay = Replay::new(Arc::clone(lesson), Native::job());
    replay
        .pages()
        .block_on()
        .map_err(|problems| anyhow!("this lesson has faults\n{problems}"))
}

/// Refuses a lesson whose file is malformed. A sound one is not replayed, so that it opens at once.
pub fn require_sound(lesson: &Arc<Lesson>) -> anyhow::Result<()> {
    if lesson.problems.is_empty() {
        Ok(())
    } else {
        pages(lesson).map(drop)
    }
}

/// What there is to say of a lesson that has no faults.
struct Passed {
    report: String,
    warnings: Vec<String>,
}

fn check(lesson: &Arc<Lesson>, as_json: bool) -> Result<Passed, String> {
    let mut replay = Replay::new(Arc::clone(lesson), Native::job());
    let mut problems = Vec::new();
    let mut lines = Vec::new();
    let mut questions = Vec::new();
    for (step, page) in lesson
        .steps
        .iter()
        .zip(std::iter::from_fn(|| replay.next_page().block_on()))
    {
        if let rows @ 1.. = view::step::overflow(&step.title, &page) {
            let rows = human::plural(rows as u64, "row");
            problems.push(LessonProblem::new(
                format!("this step overflows 80×24 by {rows}; shorten or split it"),
                &step.at,
            ));
        }
        lines.extend(as_json.then(|| step_json(lesson, step, &page).to_string()));
        questions.extend(page.question);
    }
    problems.extend_from_slice(replay.problems());
    if !problems.is_empty() {
        return Err(lesson.describe(&problems));
    }
    if !as_json {
        let steps = human::plural(lesson.steps.len() as u64, "step");
        let questions = human::plural(questions.len() as u64, "question");
        lines.push(format!("ok  {}: {steps}, {questions}", lesson.id));
    }
    let warning = |giveaway| format!("warning: {}: {giveaway}", lesson.id);
    Ok(Passed {
        report: lines.join("\n"),
        warnings: giveaways(&questions).into_iter().map(warning).collect(),
    })
}

fn step_json(lesson: &Lesson, step: &Step, page: &Page) -> Value {
    json!({
        "lesson": lesson.id,
        "step": step.id,
        "title": step.title,
        "text": prose::plain(&page.text),
        "notes": prose::plain(&page.notes),
        "filter": page.closing().scene.filter,
        "question": page.question.as_ref().map(question_json),
    })
}

fn question_json(question: &Question) -> Value {
    let description = question.describe();
    let choices: Vec<_> = description
        .options()
        .map(|(_, text)| prose::plain(text))
        .collect();
    let mistakes = question.mistakes().into_iter();
    let wrong = mistakes.map(|mistake| json!({"answer": prose::plain(&mistake.answer), "why": prose::plain(&mistake.why)}));
    json!({
        "id": question.id,
        "kind": description.kind,
        "prompt": prose::plain(&question.prompt),
        "choices": choices,
        "answer": prose::plain(&question.answer()),
        "wrong": wrong.collect::<Vec<_>>(),
        "hint": question.hint.as_deref().map(prose::plain),
        "explanation": prose::plain(&question.explanation),
    })
}
