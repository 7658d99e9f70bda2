//! `bloomtutor present`.

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::bail;

use super::learn::find_step;
use super::{DisplayOptions, Usage, check, find_lesson};
use crate::app::{NotesScreen, PresentScreen};
use crate::course::lesson::{Course, Origin};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  bloomtutor present deletion            On the projector
  bloomtutor present 1 5 4 --step 2      Three lessons in a row, from the second step
  bloomtutor present deletion --notes    In a second terminal, on your own screen")]
pub struct Args {
    /// Ids, numbers or paths, in order. A single lesson of the course leads into the next
    #[arg(required = true, value_name = "LESSON")]
    lessons: Vec<String>,
    /// Open the first lesson at this step, by number or id
    #[arg(long)]
    step: Option<String>,
    /// Follow a running presentation with the speaker's notes, answers and time
    #[arg(long)]
    notes: bool,
}

pub fn run(args: &Args, display: DisplayOptions) -> anyhow::Result<ExitCode> {
    let mut lessons = Vec::new();
    for name in &args.lessons {
        let lesson = find_lesson(name)?;
        check::require_sound(&lesson)?;
        lessons.push(lesson);
    }
    let first = Arc::clone(&lessons[0]);
    let step = (args.step.as_ref()).map_or(Ok(0), |name| find_step(&first, name))?;
    if display.is_plain() {
        bail!(Usage(
            "present needs a terminal; `learn --plain` and `handout` do not".into()
        ));
    }
    match first.origin {
        _ if args.notes => display.open(NotesScreen::new(first)),
        Origin::Course(number) if lessons.len() == 1 => {
            let course = Course::built_in().lessons().to_vec();
            display.open(PresentScreen::class(course, (number - 1, step)))
        }
        _ => display.open(PresentScreen::class(lessons, (0, step))),
    }
}
