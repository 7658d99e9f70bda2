//! One column of a CSV or TSV file, as spreadsheets save them.

use std::io::{self, Cursor, Read};

use csv::{Reader, ReaderBuilder, StringRecord};
use serde::Serialize;

use super::files::FileProblem;
use super::items::trim;
use super::lines::Passage;
use crate::text::human::{commas, list, quoted};

const DELIMITERS: [u8; 4] = *b"|;,\t";
/// How many rows decide what the delimiter is, and where the header is.
const MAX_SAMPLE_ROWS: usize = 50;
const MAX_COLUMNS_LISTED: usize = 20;

/// The column that was read.
#[derive(Clone, Debug, Serialize)]
pub struct Column {
    /// Counted from 1.
    #[serde(rename = "column")]
    number: usize,
    /// Its heading, which is not an item; `None` if every row is one.
    header: Option<String>,
}

impl Column {
    pub fn describe(&self) -> String {
        let number = self.number;
        match &self.header {
            Some(header) => format!("Read column {number}, below its header {}.", quoted(header)),
            None => format!("Read column {number} of every row. Name it to skip a header."),
        }
    }
}

/// What the first rows of a file show about it.
pub struct Sample {
    delimiter: u8,
    rows: Vec<StringRecord>,
    /// The index of the first row below any title.
    top: usize,
    /// Whether Excel's `sep=` line comes first.
    has_hint: bool,
}

impl Sample {
    /// Takes the delimiter that splits the most rows alike.
    pub fn of(text: &str) -> Self {
        let hint = match trim(text).trim_start_matches('"').as_bytes() {
            [b's', b'e', b'p', b'=', delimiter, ..] if delimiter.is_ascii() => Some(*delimiter),
            _ => None,
        };
        let split = |delimiter| {
            let records = reader(text.as_bytes(), delimiter).into_records().flatten();
            let rows = records.filter(|row| filled(row) > 0);
            let rows: Vec<_> = rows.take(MAX_SAMPLE_ROWS).collect();
            let widest = rows.iter().map(filled).max().unwrap_or(0);
            let mut table = rows.iter().enumerate().skip(hint.is_some().into());
            let top = table.find(|(_, row)| 2 * filled(row) > widest);
            Self {
                delimiter,
                top: top.map_or(0, |(index, _)| index),
                rows,
                has_hint: hint.is_some(),
            }
        };
        let delimiters = hint.map_or(DELIMITERS.to_vec(), |delimiter| vec![delimiter]);
        let tables = delimiters.into_iter().map(split).filter(Self::has_columns);
        let best = tables.max_by_key(|table| (table.regular_rows(), table.width()));
        // A NUL is never text, so it leaves each row whole.
        best.unwrap_or_else(|| split(0))
    }

    fn width(&self) -> usize {
        self.rows.get(self.top).map_or(0, StringRecord::len)
    }

    fn regular_rows(&self) -> usize {
        let is_regular = |row: &&StringRecord| row.len() == self.width();
        self.rows.iter().filter(is_regular).count()
    }

    fn has_columns(&self) -> bool {
        let split_rows = self.rows.iter().filter(|row| row.len() > 1).count();
        self.width() > 1 && (2 * split_rows > self.rows.len() || self.top == 0 && split_rows > 1)
    }

    /// Whether a file of this name is a table of several columns, rather than a list. Without a
    /// table's extension every row must agree, and `Smith, John` is taken for prose.
    pub fn is_table(&self, path: &str) -> bool {
        let extension = path.rsplit('.').next().unwrap_or(path).to_lowercase();
        let is_prose = |row: &StringRecord| row.iter().any(|cell| cell.starts_with(' '));
        let is_regular = self.rows.len() > 1 && self.regular_rows() == self.rows.len();
        let is_named = matches!(&*extension, "csv" | "tsv" | "tab") || self.has_hint;
        self.width() > 1 && (is_named || is_regular && !self.rows.iter().any(is_prose))
    }

    /// `1 "id" and 2 "name"`.
    pub fn columns(&self) -> String {
        let cells = self.rows.get(self.top).into_iter().flatten();
        let named = (1..).zip(cells).take(MAX_COLUMNS_LISTED);
        let more = self.width().saturating_sub(MAX_COLUMNS_LISTED);
        let named = named.map(|(number, cell)| format!("{number} {}", quoted(trim(cell))));
        list(
            named.chain((more > 0).then(|| format!("{more} more"))),
            "and",
        )
    }

    /// The index of the column with this number or name, and of the header row if there is one.
    fn find(&self, wanted: &str) -> Result<(usize, Option<usize>), String> {
        let number = wanted.parse().ok();
        if let Some(number) = number.filter(|number| (1..=self.width()).contains(number)) {
            return Ok((number - 1, self.has_header().then_some(self.top)));
        }
        let lower = wanted.to_lowercase();
        for (index, row) in self.rows.iter().enumerate().take(self.top + 1).rev() {
            let cells = row.iter().map(trim).enumerate();
            let mut found: Vec<_> = cells.filter(|(_, it)| it.to_lowercase() == lower).collect();
            if found.iter().any(|(_, cell)| *cell == wanted) {
                found.retain(|(_, cell)| *cell == wanted);
            }
            match found[..] {
                [] => {}
                [(column, _)] => return Ok((column, Some(index))),
                _ => return Err(format!("several columns are called {}", quoted(wanted))),
            }
        }
        Err(format!("there is no column {}", quoted(wanted)))
    }

    /// Whether the top row is all words, above a column that is all numbers or addresses. In doubt
    /// it is not: an extra item is harmless, and a missing one is a false negative.
    fn has_header(&self) -> bool {
        let is_data = |cell: &str| cell.contains(|c: char| c.is_ascii_digit() || c == '@');
        let (top, below) = (&self.rows[self.top], &self.rows[self.top + 1..]);
        let is_all_data = |at| below.iter().all(|row| row.get(at).is_some_and(is_data));
        !below.is_empty() && !top.iter().any(is_data) && (0..top.len()).any(is_all_data)
    }
}

/// The cells of one column.
pub struct Table<R> {
    pub column: Column,
    reader: Reader<Joined<R>>,
    row: StringRecord,
    /// Joined files repeat it.
    header: Option<StringRecord>,
    max_cells: usize,
    /// How many rows are still to come before the first item.
    heading_rows: usize,
}

impl<R: Iterator<Item = Result<Passage, FileProblem>>> Table<R> {
    /// Reads the column with the `wanted` name or number from the passages that `sample` began.
    pub fn new(passages: R, sample: &Sample, wanted: &str) -> Result<Self, FileProblem> {
        let (index, header_at) = sample.find(wanted).map_err(|why| {
            FileProblem::Other(format!("{why}; the columns are {}", sample.columns()))
        })?;
        let header = header_at.map(|at| sample.rows[at].clone());
        let text = Joined {
            passages,
            current: Cursor::default(),
            bytes: 0,
            is_ended: false,
        };
        Ok(Self {
            column: Column {
                number: index + 1,
                header: header.as_ref().map(|row| trim(&row[index]).to_owned()),
            },
            reader: reader(text, sample.delimiter),
            row: StringRecord::new(),
            max_cells: header.as_ref().map_or(usize::MAX, StringRecord::len),
            heading_rows: header_at.map_or(sample.has_hint.into(), |at| at + 1),
            header,
        })
    }

    /// The next row's line number and cell, which is empty if the row has no item.
    pub fn next_cell(&mut self) -> Result<Option<(u64, &str)>, FileProblem> {
        let row = &mut self.row;
        if !(self.reader.read_record(row)).map_err(|error| FileProblem::Io(error.into()))? {
            return Ok(None);
        }
        let breaks = memchr::memchr_iter(b'\n', row.as_slice().as_bytes()).count() as u64;
        // Every line ends in LF, so the text can only run out inside quotes.
        let is_unclosed = self.reader.get_ref().is_ended;
        let line = self.reader.position().line() - breaks - u64::from(!is_unclosed);
        let refuse = |why| Err(FileProblem::Other(format!("line {} {why}", commas(line))));
        let cell = trim(row.get(self.column.number - 1).unwrap_or(""));
        let is_header = |header: &StringRecord| {
            self.column.header.as_deref() == Some(cell)
                && header.len() > 1
                && header.iter().map(trim).eq(row.iter().map(trim))
        };
        if is_unclosed {
            refuse("opens a quote that is never closed")
        } else if self.heading_rows > 0 || self.header.as_ref().is_some_and(is_header) {
            self.heading_rows = self.heading_rows.saturating_sub(filled(row).min(1));
            Ok(Some((line, "")))
        } else if row
            .iter()
            .skip(self.max_cells)
            .any(|it| !trim(it).is_empty())
        {
            refuse("has more cells than the header; put quotes round a cell with a delimiter in it")
        } else if breaks > 0 && cell.contains('\n') {
            refuse("has a line break in its cell, but an item is one line")
        } else {
            Ok(Some((line, cell)))
        }
    }

    /// Whether reading on may have to wait for the file.
    pub fn is_drained(&self) -> bool {
        let text = self.reader.get_ref();
        self.reader.position().byte() >= text.bytes
    }
}

fn reader<R: Read>(text: R, delimiter: u8) -> Reader<R> {
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true);
    builder.from_reader(text)
}

/// How many of a row's cells are not blank.
fn filled(row: &StringRecord) -> usize {
    row.iter().filter(|cell| !trim(cell).is_empty()).count()
}

/// Passages as one stream, in which every line ends in LF.
struct Joined<R> {
    passages: R,
    current: Cursor<String>,
    /// The length of all the passages so far.
    bytes: u64,
    is_ended: bool,
}

impl<R: Iterator<Item = Result<Passage, FileProblem>>> Read for Joined<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.current.position() == self.current.get_ref().len() as u64 {
            let passage = self.passages.next().transpose().map_err(io::Error::other)?;
            self.is_ended = passage.is_none();
            let mut text = String::new();
            for (_, line) in passage.iter().flat_map(Passage::lines) {
                text.extend([line.trim_start_matches(crate::text::decode::MARK), "\n"]);
            }
            self.bytes += text.len() as u64;
            self.current = Cursor::new(text);
        }
        self.current.read(buffer)
    }
}
