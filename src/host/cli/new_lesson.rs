//! `bloomtutor new-lesson`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::saving::Saving;
use crate::course::lesson;
use crate::text::human;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  bloomtutor new-lesson mine.md
  bloomtutor new-lesson mine.md --textbook
  bloomtutor learn mine.md --watch   Then see each edit as you save it")]
pub struct Args {
    /// The Markdown file to write
    file: PathBuf,
    /// Start from hash functions that are worked by hand, such as (2x + 3) mod 11
    #[arg(long)]
    textbook: bool,
    #[command(flatten)]
    saving: Saving,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let text = match args.textbook {
        true => lesson::textbook_example(),
        false => lesson::example(),
    };
    args.saving.write(&args.file, &text)?;
    let (name, file) = (human::path(&args.file), as_argument(&args.file));
    writeln!(
        io::stdout(),
        "Wrote {name}. Give it an id and a title of its own in your editor, then:
  bloomtutor learn {file} --watch   See each edit as you save it
  bloomtutor check {file}           Find every fault
  bloomtutor present {file}         Show it to a room"
    )?;
    Ok(ExitCode::SUCCESS)
}

/// The path as one word for a shell, which cannot be taken for an option or a built-in lesson.
fn as_argument(path: &Path) -> String {
    let is_ambiguous = path.extension().is_none() || human::path(path).starts_with('-');
    let word = human::path(&Path::new(if is_ambiguous { "." } else { "" }).join(path));
    let is_plain =
        |c: char| c.is_alphanumeric() || "._-:".contains(c) || std::path::is_separator(c);
    match word {
        _ if word.chars().all(is_plain) => word,
        _ if cfg!(windows) => format!("\"{word}\""),
        _ => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
