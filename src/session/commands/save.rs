//! `save`, `export-guava` and `reload`: writing a filter out.

use std::io::{self, Read, Write};
use std::path::Path;

use serde::Serialize;

use super::{Action, CommandHelp, Context, Cost, Event, FileArgument};
use crate::filter::{self, Filter};
use crate::session::files::{FileProblem, Watched};
use crate::session::{Error, Input, Job, Report, Session, Summary, Tone};
use crate::text::human::{bytes, shortened};

/// More than any saved filter's header, table and checksum take.
const MAX_OVERHEAD: usize = 256 << 10;

pub struct Save;
pub struct ExportGuava;

/// The format of a filter's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Bloomtutor,
    /// What Guava's `BloomFilter.writeTo` writes.
    Guava,
}

#[derive(Clone, Debug, Serialize)]
pub struct SavedFile {
    path: String,
    format: Format,
    bytes: u64,
}

impl Action for Save {
    type Argument = FileArgument;
    const HELP: CommandHelp = CommandHelp::new("save", "save PATH", "Write the filter to a file")
        .options(&["!"])
        .example("save films.bloom")
        .details("The file holds the bits, not the items. save! may replace a filter's file.");

    async fn run(context: Context<'_>, file: &FileArgument) -> Result<Event, Error> {
        save(context, file, Format::Bloomtutor, Self::HELP.name)
    }
}

impl Action for ExportGuava {
    type Argument = FileArgument;
    const HELP: CommandHelp = CommandHelp::new(
        "export-guava",
        "export-guava PATH",
        "Write the filter for Guava's readFrom",
    )
    .options(&["!"])
    .example("export-guava films.bin")
    .details("Make the filter with new kind=guava. export-guava! may replace a filter's file.");

    async fn run(context: Context<'_>, file: &FileArgument) -> Result<Event, Error> {
        let filter = context.session.filter();
        filter.check_guava().map_err(|error| {
            let instead = super::Command::New(filter.guava_spec().into());
            Error::new(format!("{error}; start with: {instead}"))
        })?;
        save(context, file, Format::Guava, Self::HELP.name)
    }
}

fn save(context: Context, file: &FileArgument, format: Format, word: &str) -> Result<Event, Error> {
    let (filter, job, path) = (context.session.filter(), context.job, file.path.clone());
    if path == "-" {
        return Err(Error::new("a filter is saved to a file; name one"));
    }
    if holds_other_data(&path, job) {
        return Err(Error::new(format!(
            "{path} already exists and is not a filter, so it is never replaced; choose another name"
        )));
    }
    let mut bytes = 0;
    job.start(filter.bytes());
    let written = job.host().write(&path, file.replace, &mut |out| {
        let mut out = Watched::new(out, job);
        match format {
            Format::Bloomtutor => filter.write_to(&mut out)?,
            Format::Guava => filter.write_guava(&mut out).map_err(io::Error::other)?,
        }
        bytes = out.bytes;
        out.flush()
    });
    match written {
        Ok(()) => Ok(Event::Save(SavedFile {
            path,
            format,
            bytes,
        })),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Err(Error::new(format!(
            "{path} already exists; to replace it, type: {word}! {}",
            file.typed
        ))),
        Err(error) => Err(job.or_cancelled(FileProblem::Io(error).at(Path::new(&path)))),
    }
}

/// Whether there is a file at `path`, with something in it that does not start like a filter.
fn holds_other_data(path: &str, job: &Job) -> bool {
    let (reader, length) = match job.host().open(path) {
        Ok(Input {
            reader,
            length: Some(length @ 1..),
        }) => (reader, length),
        other => return other.is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied),
    };
    let head = reader.take(MAX_OVERHEAD as u64);
    matches!(
        Filter::read_from(head, length),
        Err(filter::Error::NotSaved)
    )
}

impl SavedFile {
    pub(super) fn report(&self, _: &Summary) -> Report {
        let verb = match self.format {
            Format::Bloomtutor => "Saved",
            Format::Guava => "Exported",
        };
        Report::new(format!(
            "{verb} {} to {}",
            bytes(self.bytes),
            shortened(&self.path)
        ))
    }
}

pub struct Reload;

#[derive(Clone, Debug, Serialize)]
pub struct RoundTrip {
    bytes: u64,
    /// Whether the filter read back equals the one written.
    identical: bool,
}

impl Action for Reload {
    type Argument = ();
    const HELP: CommandHelp =
        CommandHelp::new("reload", "reload", "Test saving and opening, with no file").details(
            "Writes the filter to memory as save would, reads it back, and compares the two.",
        );

    fn cost(session: &Session, (): &()) -> Cost {
        Cost::new(0, 2 * session.filter().bytes())
    }

    async fn run(context: Context<'_>, (): &()) -> Result<Event, Error> {
        let (filter, mut saved) = (context.session.filter(), Vec::new());
        (saved.try_reserve_exact(filter.bytes() as usize + MAX_OVERHEAD)).map_err(|_| {
            Error::new("there is not enough memory for a copy; use save and open instead")
        })?;
        filter.write_to(&mut saved).map_err(filter::Error::Io)?;
        let bytes = saved.len() as u64;
        let identical = Filter::read_from(&saved[..], bytes)? == *filter;
        Ok(Event::Reload(RoundTrip { bytes, identical }))
    }
}

impl RoundTrip {
    pub(super) fn report(&self, _: &Summary) -> Report {
        let result = if self.identical {
            "identical"
        } else {
            "DIFFERENT"
        };
        Report::new(format!(
            "Wrote {} and read it back: {result}",
            bytes(self.bytes)
        ))
        .toned(Tone::of_check(self.identical))
    }
}
