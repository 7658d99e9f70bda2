//! `save`, `open`, `export-guava` and `import-guava`.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};

use crate::filter::{self, Encoding, Filter};
use crate::session::files::{self, FileProblem, expand_home};
use crate::session::ledger::Ledger;
use crate::session::tracked::TrackedFilter;
use crate::session::{Command, Error, Event, Format, Job};

/// The most that is read or written between two looks at the job.
const STRIDE: usize = 4 << 20;

pub fn save(
    filter: &Filter,
    path: &str,
    format: Format,
    replace: bool,
    job: &Job,
) -> Result<Event, Error> {
    if format == Format::Guava {
        filter.check_guava()?;
    }
    let file = expand_home(path);
    job.start(filter.bytes());
    let written = files::write_atomically(&file, replace, |out| {
        let out = Watched { stream: out, job };
        match format {
            Format::Bloomtutor => filter.write_to(out),
            Format::Guava => filter.write_guava(out).map_err(io::Error::other),
        }
    });
    match written.and_then(|()| fs::metadata(&file)) {
        Ok(metadata) => Ok(Event::Save {
            path: path.to_owned(),
            format,
            bytes: metadata.len(),
        }),
        Err(_) if job.is_cancelled() => Err(Error::Cancelled),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            let again = Command::Save {
                path: path.to_owned(),
                format,
                replace: true,
            };
            Err(Error::new(format!(
                "{path} already exists; to replace it, type: {again}"
            )))
        }
        Err(error) => Err(FileProblem::Io(error).at(&file).into()),
    }
}

pub fn open(
    path: &str,
    format: Format,
    encoding: Encoding,
    job: &Job,
) -> Result<TrackedFilter, Error> {
    let file = expand_home(path);
    let read = || {
        let metadata = fs::metadata(&file)?;
        if metadata.is_dir() {
            return Err(io::Error::from(io::ErrorKind::IsADirectory).into());
        }
        // A pipe has no length to check a header against.
        if !metadata.is_file() {
            return Err(io::Error::other("not an ordinary file; copy it to one first").into());
        }
        let stream = File::open(&file)?;
        job.start(metadata.len());
        let input = BufReader::new(Watched { stream, job });
        match format {
            Format::Bloomtutor => Filter::read_from(input, metadata.len()),
            Format::Guava => Filter::read_guava(input, metadata.len(), encoding),
        }
    };
    let filter = read().map_err(|error| match error {
        _ if job.is_cancelled() => Error::Cancelled,
        filter::Error::Io(error) => FileProblem::Io(error).at(&file).into(),
        error => Error::new(format!("{path}: {error}")),
    })?;
    let mut ledger = Ledger::new(&filter);
    if filter.ones() > 0 {
        ledger.add_unknown(files::name(path), None);
    }
    Ok(TrackedFilter::new(filter, ledger))
}

pub fn reload(filter: &Filter) -> Result<Event, Error> {
    /// More than any header and checksum take.
    const OVERHEAD: usize = 4096;
    let mut saved = Vec::new();
    (saved.try_reserve_exact(filter.bytes() as usize + OVERHEAD)).map_err(|_| {
        Error::new("there is not enough memory for a copy; use save and open instead")
    })?;
    filter.write_to(&mut saved).map_err(filter::Error::Io)?;
    let bytes = saved.len() as u64;
    Ok(Event::Reload {
        bytes,
        identical: Filter::read_from(&saved[..], bytes)? == *filter,
    })
}

/// A stream that reports its progress, and fails once its job is cancelled.
struct Watched<'a, S> {
    stream: S,
    job: &'a Job,
}

impl<S> Watched<'_, S> {
    fn passed(&self, bytes: usize) -> io::Result<usize> {
        self.job
            .step(bytes as u64)
            .map(|()| bytes)
            .map_err(io::Error::other)
    }
}

impl<S: Read> Read for Watched<'_, S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(STRIDE);
        self.stream
            .read(&mut buffer[..length])
            .and_then(|bytes| self.passed(bytes))
    }
}

impl<S: Write> Write for Watched<'_, S> {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        self.stream
            .write(&buffer[..buffer.len().min(STRIDE)])
            .and_then(|bytes| self.passed(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
