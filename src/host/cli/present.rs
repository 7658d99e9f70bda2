//! `bloomtutor present`.

use std::process::ExitCode;

use anyhow::bail;

use super::{DisplayOptions, Usage, check, find_lesson};
use crate::app::{NotesScreen, PresentScreen};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  bloomtutor present deletion            On the projector
  bloomtutor present deletion --notes    In a second terminal, on your own screen")]
pub struct Args {
    /// A lesson's id, number or path
    lesson: String,
    /// Follow a running presentation with the speaker's notes, answers and time
    #[arg(long)]
    notes: bool,
}

pub fn run(args: &Args, display: DisplayOptions) -> anyhow::Result<ExitCode> {
    let lesson = find_lesson(&args.lesson)?;
    check::require_sound(&lesson)?;
    if display.is_plain() {
        bail!(Usage(
            "present needs a terminal; `learn --plain` and `handout` do not".into()
        ));
    }
    if args.notes {
        display.open(NotesScreen::new(lesson))
    } else {
        display.open(PresentScreen::new(lesson))
    }
}
