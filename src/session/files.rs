//! Users' files as the core sees them: streams from the host, and what can be wrong with them.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::{Error, Input, Job};
use crate::text::decode::NotText;
use crate::text::human;

/// The most that is read or written between two looks at the job.
const MAX_STRIDE: usize = 4 << 20;

/// Why a file could not be used. Displays as one printable line that names the file.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", human::path(path))]
pub struct FileError {
    /// The file, as it was named.
    pub path: PathBuf,
    /// What is wrong with it.
    pub problem: FileProblem,
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
pub enum FileProblem {
    /// The system refused.
    #[error("{}", describe(.0))]
    Io(io::Error),
    /// It is larger than this many bytes.
    #[error("larger than the limit of {}", human::bytes(*.0))]
    TooLarge(u64),
    /// A line is not text.
    #[error(transparent)]
    NotText(NotText),
    /// This line, counted from 1, is too long.
    #[error("line {} is longer than the limit of 1 MiB; put one item on each line", human::commas(*.0))]
    LongLine(u64),
    /// Anything else, in words.
    #[error("{0}")]
    Other(String),
}

impl FileProblem {
    /// Names the file that has this problem.
    pub fn at(self, path: &Path) -> FileError {
        FileError {
            path: path.to_owned(),
            problem: self,
        }
    }
}

fn describe(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "no such file or folder; check the path".to_owned(),
        io::ErrorKind::IsADirectory => "this is a folder; name a file".to_owned(),
        io::ErrorKind::PermissionDenied => "permission denied".to_owned(),
        io::ErrorKind::Unsupported => "there are no files here".to_owned(),
        _ => human::printable(&error.to_string()).into_owned(),
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Self::new(error.to_string())
    }
}

impl Job {
    /// The file's error, unless that came of cancelling the job.
    pub(super) fn or_cancelled(&self, error: FileError) -> Error {
        match self.is_cancelled() {
            true => Error::Cancelled,
            false => error.into(),
        }
    }
}

/// Opens the file at `path`, or `-` for standard input, and starts the job on its bytes.
pub(super) fn open(path: &str, standard_input: Option<Input>, job: &Job) -> Result<Input, Error> {
    let input = match path {
        "-" => standard_input.ok_or_else(|| {
            Error::new(
                "- is standard input, which one command of a bloomtutor run with -c or a script \
                 file can read; name a file instead",
            )
        })?,
        _ => (job.host().open(path)).map_err(|error| FileProblem::Io(error).at(Path::new(path)))?,
    };
    job.start(input.length.unwrap_or(0));
    Ok(input)
}

/// A stream that reports its progress, and fails once its job is cancelled.
pub(super) struct Watched<'a, S> {
    stream: S,
    job: &'a Job,
    /// How many have gone through.
    pub bytes: u64,
}

impl<'a, S> Watched<'a, S> {
    pub fn new(stream: S, job: &'a Job) -> Self {
        let bytes = 0;
        Self { stream, job, bytes }
    }

    fn count(&mut self, bytes: usize) -> io::Result<usize> {
        self.bytes += bytes as u64;
        self.job.advance(bytes as u64);
        match self.job.is_cancelled() {
            true => Err(io::Error::other(Error::Cancelled)),
            false => Ok(bytes),
        }
    }
}

impl<S: Read> Read for Watched<'_, S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(MAX_STRIDE);
        loop {
            match self.stream.read(&mut buffer[..length]) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => self.count(0)?,
                read => return self.count(read?),
            };
        }
    }
}

impl<S: Write> Write for Watched<'_, S> {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        let written = self.stream.write(&buffer[..buffer.len().min(MAX_STRIDE)])?;
        self.count(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

/// The last part of a path.
pub(super) fn name(path: &str) -> String {
    Path::new(path)
        .file_name()
        .map_or(path.into(), |name| name.to_string_lossy())
        .into_owned()
}
