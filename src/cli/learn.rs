//! `bloomtutor`, `bloomtutor learn` and `bloomtutor play`.

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::bail;

use super::look::{self, Look};
use super::{Usage, check, find_lesson};
use crate::lesson::{Course, Lesson, Origin};
use crate::plain;
use crate::progress::{self, Desk, Store};
use crate::tui::{LessonScreen, Playground};
use crate::workbench::human;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  bloomtutor learn                  Carry on where you left off
  bloomtutor learn deletion
  bloomtutor learn 4 --step 2 --plain
  bloomtutor learn mine.md --watch")]
pub struct Args {
    /// A lesson's id, number or path; by default, the one you are on
    lesson: Option<String>,
    /// Open at this step, by number or id
    #[arg(long, requires = "lesson")]
    step: Option<String>,
    /// Reload the lesson's file whenever it is saved, and show its errors in place
    #[arg(long, requires = "lesson")]
    watch: bool,
}

pub fn home(look: Look) -> anyhow::Result<ExitCode> {
    if !look.is_plain() {
        return look.run(None);
    }
    plain::home::home(
        &mut look::dialogue(),
        &mut Store::open(&progress::state_folder()),
        look::now,
    )?;
    Ok(ExitCode::SUCCESS)
}

pub fn learn(args: Args, look: Look) -> anyhow::Result<ExitCode> {
    let named = args.lesson.as_deref().map(find_lesson).transpose()?;
    match &named {
        Some(lesson)
            if args.watch && (look.is_plain() || !matches!(lesson.origin, Origin::File(_))) =>
        {
            bail!(Usage(
                "--watch needs a lesson's path and a terminal; `check PATH` needs no terminal"
                    .into()
            ))
        }
        Some(lesson) if !args.watch => check::require_sound(lesson)?,
        _ => {}
    }
    let folder = progress::state_folder();
    let lesson = named.unwrap_or_else(|| {
        let course = Course::built_in();
        Arc::clone(&course.lessons()[course.current(&Store::peek(&folder))])
    });
    let step = args
        .step
        .map(|name| find_step(&lesson, &name))
        .transpose()?;
    if !look.is_plain() {
        let id = step.map(|step| lesson.steps[step].id.clone());
        return look.open(LessonScreen::new(lesson, id.as_deref()).watching(args.watch));
    }
    let mut store = Store::open(&folder);
    plain::lesson::learn(&mut look::dialogue(), lesson, step, &mut store, look::now)?;
    Ok(ExitCode::SUCCESS)
}

fn find_step(lesson: &Lesson, name: &str) -> Result<usize, Usage> {
    let count = lesson.steps.len();
    let numbered = name
        .parse()
        .ok()
        .filter(|number| (1..=count).contains(number))
        .map(|number| number - 1);
    let unknown = || {
        Usage(format!(
            "there is no step {}; give a number from 1 to {count}",
            human::quoted(name)
        ))
    };
    lesson.step_index(name).or(numbered).ok_or_else(unknown)
}

pub fn play(look: Look) -> anyhow::Result<ExitCode> {
    if !look.is_plain() {
        return look.open(Playground::kept());
    }
    plain::playground::play(&mut look::dialogue(), Desk::kept(&progress::state_folder()))?;
    Ok(ExitCode::SUCCESS)
}
