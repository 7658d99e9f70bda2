//! `bloomtutor handout`, and the care over existing files that the classroom commands share.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::ensure;

use super::{check, find_lesson};
use crate::handout::{self, Extras};
use crate::lesson::{Origin, Page};
use crate::workbench::files::{self, FileProblem};
use crate::workbench::human;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  bloomtutor handout deletion -o deletion.html
  bloomtutor handout 3 --no-answers -o students.html
  bloomtutor handout mine.md --notes -o teacher.html")]
pub struct Args {
    /// A lesson's id, number or path
    lesson: String,
    /// The HTML file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Leave out the answers at the end
    #[arg(long)]
    no_answers: bool,
    /// Put the speaker's notes, which may give answers away, under each step
    #[arg(long)]
    notes: bool,
    #[command(flatten)]
    saving: Saving,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (lesson, output) = (find_lesson(&args.lesson)?, &args.output);
    if let (Origin::File(source), Ok(target)) = (&lesson.origin, fs::canonicalize(output)) {
        ensure!(
            fs::canonicalize(source)? != target,
            "{} is the lesson itself; name another file after -o",
            shown(output)
        );
    }
    args.saving.check(output)?;
    let mut pages = check::pages(&lesson)?;
    pages.iter_mut().for_each(Page::measure);
    let extras = Extras {
        answers: !args.no_answers,
        notes: args.notes,
    };
    let html = handout::lesson(&lesson, &pages, extras);
    args.saving.write(output, &html)?;
    writeln!(
        io::stdout(),
        "Wrote {}. Open it in a browser to read or print it.",
        shown(output)
    )?;
    Ok(ExitCode::SUCCESS)
}

/// Writes files, replacing one only when told to.
#[derive(Debug, Clone, Copy, clap::Args)]
pub struct Saving {
    /// Replace a file that already exists
    #[arg(long)]
    force: bool,
}

impl Saving {
    /// Refuses a path that is taken, so that a command can stop before it has written anything.
    pub fn check(self, path: &Path) -> anyhow::Result<()> {
        let name = shown(path);
        ensure!(
            path.is_file() || !path.exists(),
            "{name} is a folder or a device, so a file cannot be written there; choose another name"
        );
        ensure!(
            self.force || path.symlink_metadata().is_err(),
            "{name} already exists; choose another name, or add --force to replace it"
        );
        Ok(())
    }

    /// Writes the whole file, or nothing.
    pub fn write(self, path: &Path, text: &str) -> anyhow::Result<()> {
        self.check(path)?;
        files::write_atomically(path, self.force, |out| out.write_all(text.as_bytes()))
            .map_err(|error| FileProblem::Io(error).at(path).into())
    }
}

/// A path as it may be shown in a terminal.
pub fn shown(path: &Path) -> String {
    human::printable(&path.to_string_lossy()).into_owned()
}
