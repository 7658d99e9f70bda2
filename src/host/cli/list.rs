//! `bloomtutor list`.

use std::io::{self, Write};
use std::process::ExitCode;

use serde::Serialize;

use super::open_store;
use crate::course::lesson::{Course, LessonStatus};
use crate::host::plain;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print one JSON object a line for each lesson
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct ListedLesson<'a> {
    number: usize,
    id: &'a str,
    title: &'a str,
    minutes: u32,
    #[serde(flatten)]
    status: LessonStatus,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let (course, store) = (Course::built_in(), open_store()?);
    let mut out = io::stdout().lock();
    if args.json {
        for (number, lesson) in (1..).zip(course.lessons()) {
            let status = lesson.status(store.progress());
            let entry = ListedLesson {
                number,
                id: &lesson.id,
                title: &lesson.title,
                minutes: lesson.minutes,
                status,
            };
            writeln!(out, "{}", serde_json::to_string(&entry)?)?;
        }
    } else {
        writeln!(
            out,
            "{}",
            plain::home::course_lines(&course, store.progress()).join("\n")
        )?;
    }
    Ok(ExitCode::SUCCESS)
}
