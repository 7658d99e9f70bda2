//! Files of items: one on each line, or one in each row of a table.

use std::borrow::Cow;
use std::fmt::Write;
use std::io::Read;
use std::iter::Chain;
use std::path::Path;

use memchr::{memchr2_iter, memmem};

use super::arguments::FileArgument;
use super::files::{self, FileProblem, Watched};
use super::items::{self, BATCH, MAX_ITEM_BYTES};
use super::lines::{Passage, Passages};
use super::table::{Column, Sample, Table};
use super::{Error, Input, Job};
use crate::filter::Encoding;
use crate::text::human::commas;

/// The `column=` that takes whole lines, even of a table.
const WHOLE_LINES: &str = "*";
const MAX_CHUNK_BYTES: usize = 64 << 10;

/// The passage that was read to see what kind of file it is, and then the rest.
type AllPassages<'a> = Chain<
    std::option::IntoIter<Result<Passage, FileProblem>>,
    Passages<Watched<'a, Box<dyn Read + Send>>>,
>;

enum Source<'a> {
    Lines(Box<AllPassages<'a>>),
    Table(Box<Table<AllPassages<'a>>>),
}

/// A file of items, as chunks that different threads may work on.
pub struct ItemFile<'a> {
    pub path: &'a str,
    /// In bytes; `None` for a pipe.
    pub length: Option<u64>,
    encoding: Encoding,
    job: &'a Job,
    /// `None` after the end or a failure.
    source: Option<Source<'a>>,
}

/// About a millisecond's work from an [`ItemFile`].
pub struct Chunk<'a> {
    path: &'a str,
    encoding: Encoding,
    passage: Passage,
    /// Whether each line is already an item in the ledger's spelling.
    is_spelt: bool,
}

impl<'a> ItemFile<'a> {
    /// Opens the file, and refuses a table of several columns unless one is chosen.
    pub fn open(
        argument: &'a FileArgument,
        standard_input: Option<Input>,
        encoding: Encoding,
        job: &'a Job,
    ) -> Result<Self, Error> {
        let path = &*argument.path;
        let refuse = |problem: FileProblem| job.or_cancelled(problem.at(Path::new(path)));
        let Input { reader, length } = files::open(path, standard_input, job)?;
        let mut rest = Passages::new(Watched::new(reader, job), MAX_ITEM_BYTES);
        let first = rest.next().transpose().map_err(refuse)?;
        let sample = first.as_ref().map(|passage| Sample::of(&passage.text));
        let passages = first.map(Ok).into_iter().chain(rest);
        let source = match (sample, argument.column.as_deref()) {
            (Some(sample), None) if sample.is_table(path) => {
                return Err(refuse(FileProblem::Other(format!(
                    "this is a table, so add column=NAME or column=NUMBER (or column={WHOLE_LINES} \
                     for whole lines); the columns are {}",
                    sample.columns()
                ))));
            }
            (None, _) | (_, None | Some(WHOLE_LINES)) => Source::Lines(passages.into()),
            (Some(sample), Some(wanted)) => Source::Table(
                Table::new(passages, &sample, wanted)
                    .map_err(refuse)?
                    .into(),
            ),
        };
        Ok(Self {
            path,
            length,
            encoding,
            job,
            source: Some(source),
        })
    }

    /// The column being read, if this is a table and nothing has been read yet.
    pub fn column(&self) -> Option<Column> {
        match self.source.as_ref()? {
            Source::Table(table) => Some(table.column.clone()),
            Source::Lines(_) => None,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.source.is_none()
    }
}

impl<'a> Iterator for ItemFile<'a> {
    type Item = Result<Chunk<'a>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let (passage, is_spelt) = match self.source.as_mut()? {
            Source::Lines(passages) => (passages.next(), false),
            Source::Table(table) => (next_cells(table, self.encoding).transpose(), true),
        };
        self.source.take_if(|_| !matches!(passage, Some(Ok(_))));
        Some(match passage? {
            Ok(passage) => Ok(Chunk {
                path: self.path,
                encoding: self.encoding,
                passage,
                is_spelt,
            }),
            Err(problem) => Err(self.job.or_cancelled(problem.at(Path::new(self.path)))),
        })
    }
}

fn next_cells(
    table: &mut Table<AllPassages>,
    encoding: Encoding,
) -> Result<Option<Passage>, FileProblem> {
    let (mut text, mut first_line) = (String::new(), None);
    while let Some((line, cell)) = table.next_cell()? {
        first_line.get_or_insert(line);
        if !cell.is_empty() {
            spell(&mut text, line, cell, encoding)?;
        }
        if table.is_drained() || text.len() > MAX_CHUNK_BYTES {
            break;
        }
    }
    Ok(first_line.map(|first_line| Passage { first_line, text }))
}

/// Appends an item to `text` as a line in the ledger's spelling.
fn spell(text: &mut String, line: u64, item: &str, encoding: Encoding) -> Result<(), FileProblem> {
    if encoding.is_integer() {
        let refuse = |error| FileProblem::Other(format!("line {}: {error}", commas(line)));
        let integer = items::integer_in_file(item, encoding).map_err(refuse)?;
        writeln!(text, "{integer}").expect("a string can be written to");
    } else {
        text.extend([item, "\n"]);
    }
    Ok(())
}

impl Chunk<'_> {
    /// Hands `visit` the items, in the ledger's spelling and a batch at a time.
    pub fn batches(&self, visit: impl FnMut(&[&str]) -> Result<(), Error>) -> Result<(), Error> {
        let text = &self.passage.text;
        if self.is_spelt {
            return batches(text, Some, visit);
        }
        if !self.encoding.is_integer() && memmem::find(text.as_bytes(), b"\"\"").is_none() {
            return batches(text, items::on_line, visit);
        }
        let mut spelt = String::with_capacity(text.len());
        for (number, line) in self.passage.lines() {
            if let Some(item) = undoubled(line).or(items::on_line(line).map(Cow::from)) {
                spell(&mut spelt, number, &item, self.encoding)
                    .map_err(|problem| problem.at(Path::new(self.path)))?;
            }
        }
        batches(&spelt, Some, visit)
    }
}

/// The item on a line that is one CSV cell in quotes, with every quote inside it doubled.
fn undoubled(line: &str) -> Option<Cow<'_, str>> {
    let inside = items::trim(line).strip_prefix('"')?.strip_suffix('"')?;
    let is_cell = inside.split("\"\"").all(|part| !part.contains('"'));
    is_cell.then(|| inside.replace("\"\"", "\"").into())
}

/// Hands `visit` the items in `text`, one a line, a batch at a time.
fn batches<'a>(
    text: &'a str,
    item_on: impl Fn(&'a str) -> Option<&'a str>,
    mut visit: impl FnMut(&[&'a str]) -> Result<(), Error>,
) -> Result<(), Error> {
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
