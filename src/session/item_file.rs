//! Files of one item a line.

use std::fmt::Write;
use std::fs::{File, Metadata};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use memchr::memchr2_iter;

use super::files::{FileProblem, expand_home};
use super::items::{self, BATCH, MAX_ITEM_BYTES};
use super::lines::{Chunks, numbered};
use super::{Error, Job};
use crate::filter::Encoding;
use crate::text::human;

/// Hands `visit` the items in `text`, one a line, a batch at a time.
pub fn batches<'a, E>(
    text: &'a str,
    item_on: impl Fn(&'a str) -> Option<&'a str>,
    mut visit: impl FnMut(&[&'a str]) -> Result<(), E>,
) -> Result<(), E> {
    let mut batch = Vec::with_capacity(BATCH);
    let mut start = 0;
    for end in memchr2_iter(b'\n', b'\r', text.as_bytes()) {
        batch.extend(item_on(&text[start..end]));
        start = end + 1;
        if batch.len() == BATCH {
            visit(&batch)?;
            batch.clear();
        }
    }
    if start < text.len() {
        batch.extend(item_on(&text[start..]));
    }
    visit(&batch)
}

/// A file of items, which several threads may take runs of lines from.
pub struct ItemFile {
    path: PathBuf,
    encoding: Encoding,
    /// `None` after a failure, so that the other threads stop too.
    chunks: Mutex<Option<Chunks<File>>>,
    /// Its length; `None` for a pipe.
    pub bytes: Option<u64>,
}

impl ItemFile {
    pub fn open(path: &str, encoding: Encoding) -> Result<Self, Error> {
        let path = expand_home(path);
        let file = File::open(&path).map_err(|error| FileProblem::Io(error).at(&path))?;
        let bytes = file
            .metadata()
            .ok()
            .filter(Metadata::is_file)
            .map(|metadata| metadata.len());
        let chunks = Mutex::new(Some(Chunks::new(file, MAX_ITEM_BYTES)));
        Ok(Self {
            path,
            encoding,
            chunks,
            bytes,
        })
    }

    /// Hands `visit` the items that no other thread takes, in the ledger's spelling and a batch
    /// at a time. Stops early, at the end of a run, once `visit` has returned `false`.
    pub fn read(
        &self,
        job: &Job,
        mut visit: impl FnMut(&[&str]) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let (mut run, mut go_on) = (String::new(), true);
        let mut read = || {
            while go_on && let Some(first) = self.take_run(&mut run, job)? {
                let visit = |batch: &[&str]| visit(batch).map(|more| go_on &= more);
                match self.encoding {
                    Encoding::Text | Encoding::Utf16 => batches(&run, items::on_line, visit)?,
                    Encoding::Long | Encoding::Int => {
                        batches(&respell_longs(&self.path, first, &run)?, Some, visit)?
                    }
                }
            }
            Ok(())
        };
        read().inspect_err(|_| *self.lock() = None)
    }

    /// Puts the next run of lines in `run`, and returns the number of the first.
    fn take_run(&self, run: &mut String, job: &Job) -> Result<Option<u64>, Error> {
        let Some(chunks) = &mut *self.lock() else {
            return Ok(None);
        };
        job.step(std::mem::take(&mut chunks.bytes_read))?;
        let next = chunks.next().map_err(|problem| problem.at(&self.path))?;
        Ok(next.map(|(first, text)| {
            text.clone_into(run);
            first
        }))
    }

    fn lock(&self) -> MutexGuard<'_, Option<Chunks<File>>> {
        self.chunks.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn respell_longs(path: &Path, first: u64, run: &str) -> Result<String, Error> {
    let mut respelt = String::with_capacity(run.len());
    for (number, line) in numbered(first, run) {
        let long = items::on_line(line)
            .map(items::long)
            .transpose()
            .map_err(|error| {
                Error::new(format!(
                    "{}: line {}: {error}",
                    path.display(),
                    human::commas(number)
                ))
            })?;
        if let Some(long) = long {
            writeln!(respelt, "{long}").expect("a string can be written to");
        }
    }
    Ok(respelt)
}
