//! Streams the lines of scripts and of files of items, however they were saved.

use std::io::{self, Read};
use std::path::Path;

use memchr::{memchr, memchr_iter, memchr2, memrchr2};

use super::files::{FileError, FileProblem};
use super::items::{MAX_ITEM_BYTES, trim};
use crate::text::decode::{NotText, Utf8Reader};

/// Small enough to stay in the cache while it is checked, split and hashed.
const READ_BYTES: usize = 128 << 10;

/// Some whole lines, each ending in LF, CRLF or CR unless it is the file's last.
pub struct Passage {
    pub first_line: u64,
    pub text: String,
}

impl Passage {
    /// Each line with its number, for when speed is not the point.
    pub fn lines(&self) -> impl Iterator<Item = (u64, &str)> {
        let lines = self.text.lines();
        (self.first_line..).zip(lines.flat_map(|line| line.trim_end_matches('\r').split('\r')))
    }
}

/// A stream as passages. After refusing a line it goes on from the next, but a failure to read
/// is the last.
pub struct Passages<R> {
    source: Utf8Reader<R>,
    max_line_bytes: usize,
    /// What has been read but not handed out, and the number of its first line.
    pending: Vec<u8>,
    line: u64,
    /// Whether that line was refused, and is being dropped.
    is_skipping: bool,
    is_ended: bool,
}

impl<R: Read> Passages<R> {
    pub fn new(source: R, max_line_bytes: usize) -> Self {
        Self {
            source: Utf8Reader::new(source),
            max_line_bytes,
            pending: Vec::new(),
            line: 1,
            is_skipping: false,
            is_ended: false,
        }
    }

    fn next_passage(&mut self) -> Result<Option<Passage>, FileProblem> {
        loop {
            // A final CR may be half of a CRLF.
            let is_cut = !self.is_ended && self.pending.ends_with(b"\r");
            let bytes = &self.pending[..self.pending.len() - usize::from(is_cut)];
            let first_end = memchr2(b'\n', b'\r', bytes);
            if self.is_skipping {
                let after = |end| end + 1 + usize::from(bytes[end..].starts_with(b"\r\n"));
                self.pending.drain(..first_end.map_or(bytes.len(), after));
                self.is_skipping = first_end.is_none();
                self.line += u64::from(first_end.is_some());
            } else if first_end.unwrap_or(bytes.len()) > self.max_line_bytes {
                // A read is shorter than the limit, so only the first line can pass it.
                self.is_skipping = true;
                return Err(FileProblem::LongLine(self.line));
            } else if first_end.is_some() || self.is_ended && !bytes.is_empty() {
                let text = sound_lines(bytes, self.is_ended).to_owned();
                self.is_skipping = text.is_empty();
                if self.is_skipping {
                    return Err(FileProblem::NotText(NotText(self.line)));
                }
                let first_line = self.line;
                self.line += line_ends(&text);
                self.pending.drain(..text.len());
                return Ok(Some(Passage { first_line, text }));
            }
            match first_end {
                Some(_) => {}
                None if self.is_ended => return Ok(None),
                None => self.read().map_err(FileProblem::Io)?,
            }
        }
    }

    fn read(&mut self) -> io::Result<()> {
        let start = self.pending.len();
        self.pending.resize(start + READ_BYTES, 0);
        let result = self.source.read(&mut self.pending[start..]);
        self.pending.truncate(start + result.as_ref().unwrap_or(&0));
        match result {
            Ok(count) => self.is_ended = count == 0,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => {
                (self.pending, self.is_ended) = (Vec::new(), true);
                return Err(error);
            }
        }
        Ok(())
    }
}

impl<R: Read> Iterator for Passages<R> {
    type Item = Result<Passage, FileProblem>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_passage().transpose()
    }
}

/// The whole lines at the start of `bytes` that are text. A NUL is not: it means a binary file,
/// or UTF-16 without its mark.
fn sound_lines(bytes: &[u8], is_last: bool) -> &str {
    let head = &bytes[..memchr(0, bytes).unwrap_or(bytes.len())];
    let valid = || head.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let text = str::from_utf8(head).unwrap_or_else(|_| valid());
    match is_last && text.len() == bytes.len() {
        true => text,
        false => &text[..memrchr2(b'\n', b'\r', text.as_bytes()).map_or(0, |end| end + 1)],
    }
}

/// How many lines end in `text`, be it with LF, CRLF or CR.
fn line_ends(text: &str) -> u64 {
    let count = |byte| memchr_iter(byte, text.as_bytes()).count() as u64;
    match count(b'\n') {
        0 => count(b'\r'),
        feeds => feeds,
    }
}

/// A line of a [`Script`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Its number, from 1.
    pub number: u64,
    /// Its text, trimmed.
    pub text: String,
}

/// The lines of a script as they arrive, so that it serves a pipe or a keyboard as well as a
/// file. Reads UTF-8, or UTF-16 with a byte-order mark. A line that is not text, or is too long,
/// is an error that the next line follows; a failure to read is the last.
pub struct Script<R> {
    name: String,
    passages: Passages<R>,
    ready: std::vec::IntoIter<Line>,
}

impl<R: Read> Script<R> {
    /// Reads every line of `source`, which errors call `name`.
    pub fn new(name: &str, source: R) -> Self {
        Self {
            name: name.to_owned(),
            // The longest item still needs room for its command word.
            passages: Passages::new(source, MAX_ITEM_BYTES + 64),
            ready: Vec::new().into_iter(),
        }
    }

    /// Whether the next line has already arrived. If not, asking for it may wait.
    pub fn has_ready_line(&self) -> bool {
        self.ready.len() > 0
    }
}

/// Whether a trimmed line holds a command, being neither blank nor a `#` comment.
pub fn is_command(line: &str) -> bool {
    !line.is_empty() && !line.starts_with('#')
}

impl<R: Read> Iterator for Script<R> {
    type Item = Result<Line, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        if !self.has_ready_line() {
            let passage = match self.passages.next()? {
                Ok(passage) => passage,
                Err(problem) => return Some(Err(problem.at(Path::new(&self.name)))),
            };
            let line = |(number, text): (u64, &str)| Line {
                number,
                text: trim(text).into(),
            };
            self.ready = Vec::from_iter(passage.lines().map(line)).into_iter();
        }
        self.ready.next().map(Ok)
    }
}
