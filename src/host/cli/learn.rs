//! `bloomtutor`, `bloomtutor learn` and `bloomtutor play`.

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::bail;
use pollster::FutureExt;

use super::display::{self, DisplayOptions};
use super::{Usage, check, find_lesson};
use crate::app::{LessonScreen, Playground};
use crate::course::lesson::{Course, Lesson, Origin};
use crate::course::progress::ProgressStore;
use crate::host::{Native, plain};
use crate::session::{Host, PlaygroundSession};
use crate::text::human;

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

pub fn home(display: DisplayOptions) -> anyhow::Result<ExitCode> {
    if !display.is_plain() {
        return display.run(None);
    }
    plain::home::home(
        &mut display::dialogue(),
        &mut ProgressStore::open(Native.storage()),
        display::now,
    )?;
    Ok(ExitCode::SUCCESS)
}

pub fn learn(args: Args, display: DisplayOptions) -> anyhow::Result<ExitCode> {
    let named = args.lesson.as_deref().map(find_lesson).transpose()?;
    match &named {
        Some(lesson)
            if args.watch && (display.is_plain() || !matches!(lesson.origin, Origin::File(_))) =>
        {
            bail!(Usage(
                "--watch needs a lesson's path and a terminal; `check PATH` needs no terminal"
                    .into()
            ))
        }
        Some(lesson) if !args.watch => check::require_sound(lesson)?,
        _ => {}
    }
    let storage = Native.storage();
    let lesson = named.unwrap_or_else(|| {
        let course = Course::built_in();
        Arc::clone(&course.lessons()[course.current(&ProgressStore::peek(&*storage))])
    });
    let step = args
        .step
        .map(|name| find_step(&lesson, &name))
        .transpose()?;
    if !display.is_plain() {
        let id = step.map(|step| lesson.steps[step].id.clone());
        return display.open(LessonScreen::new(lesson, id.as_deref()).watching(args.watch));
    }
    let mut store = ProgressStore::open(storage);
    plain::lesson::learn(
        &mut display::dialogue(),
        lesson,
        step,
        &mut store,
        display::now,
    )?;
    Ok(ExitCode::SUCCESS)
}

pub(super) fn find_step(lesson: &Lesson, name: &str) -> Result<usize, Usage> {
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

pub fn play(display: DisplayOptions) -> anyhow::Result<ExitCode> {
    if !display.is_plain() {
        return display.open(Playground::stored());
    }
    plain::playground::play(
        &mut display::dialogue(),
        PlaygroundSession::open(Native.storage(), &Native::job()).block_on(),
    )?;
    Ok(ExitCode::SUCCESS)
}
