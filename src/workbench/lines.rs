//! Streams the lines of scripts and of files of items, however they were saved.

use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Decoder, DecoderResult, UTF_8};
use memchr::{memchr, memchr_iter, memchr2, memrchr2};

use super::files::{FileError, FileProblem};
use super::items::MAX_ITEM_BYTES;

/// Small enough to stay in the cache while it is decoded, split and hashed.
const READ_BYTES: usize = 128 << 10;

/// Decodes a stream into runs of whole lines.
pub struct Chunks<R> {
    source: R,
    longest_line: usize,
    decoder: Decoder,
    raw: Vec<u8>,
    /// The run last handed out, which ends at `handed`, then the start of the next line.
    text: String,
    handed: usize,
    /// The number of the first line in `text`.
    line: u64,
    pub bytes_read: u64,
    state: State,
}

#[derive(PartialEq)]
enum State {
    Reading,
    /// What follows `text` is not text.
    Malformed,
    Ended,
}

impl<R: Read> Chunks<R> {
    pub fn new(source: R, longest_line: usize) -> Self {
        Self {
            source,
            longest_line,
            // This decoder turns to UTF-16 at a byte-order mark, and drops any mark.
            decoder: UTF_8.new_decoder(),
            raw: vec![0; READ_BYTES],
            text: String::new(),
            handed: 0,
            line: 1,
            bytes_read: 0,
            state: State::Reading,
        }
    }

    /// The next run of lines, with the number of the first.
    pub fn next(&mut self) -> Result<Option<(u64, &str)>, FileProblem> {
        self.line += line_ends(&self.text[..self.handed]);
        self.text.drain(..self.handed);
        self.handed = 0;
        loop {
            let text = self.text.as_bytes();
            // A read is shorter than the limit, so only a line carried over can pass it.
            if memchr2(b'\n', b'\r', text).unwrap_or(text.len()) > self.longest_line {
                return Err(FileProblem::LongLine(self.line));
            }
            // A final CR may be half of a CRLF.
            let settled = text.strip_suffix(b"\r").unwrap_or(text);
            self.handed = match (memrchr2(b'\n', b'\r', settled), &self.state) {
                (_, State::Ended) => text.len(),
                (Some(end), _) => end + 1,
                (None, State::Malformed) => return Err(FileProblem::NotText(self.line)),
                (None, State::Reading) => {
                    self.read().map_err(FileProblem::Io)?;
                    continue;
                }
            };
            return Ok((self.handed > 0).then(|| (self.line, &self.text[..self.handed])));
        }
    }

    fn read(&mut self) -> io::Result<()> {
        let count = match self.source.read(&mut self.raw) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            result => result?,
        };
        self.bytes_read += count as u64;
        let (start, last) = (self.text.len(), count == 0);
        let room = self
            .decoder
            .max_utf8_buffer_length_without_replacement(count);
        self.text.reserve(room.unwrap_or_default());
        let (result, _) = self.decoder.decode_to_string_without_replacement(
            &self.raw[..count],
            &mut self.text,
            last,
        );
        // NULs are valid UTF-8, but mean a binary file or UTF-16 without its mark.
        let nul = memchr(0, &self.text.as_bytes()[start..]);
        self.text
            .truncate(nul.map_or(self.text.len(), |at| start + at));
        if nul.is_some() || result != DecoderResult::InputEmpty {
            self.state = State::Malformed;
        } else if last {
            self.state = State::Ended;
        }
        Ok(())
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

/// Each line of a run with its number, for when speed is not the point.
pub fn numbered(first: u64, run: &str) -> impl Iterator<Item = (u64, &str)> {
    (first..).zip(
        run.lines()
            .flat_map(|line| line.trim_end_matches('\r').split('\r')),
    )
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
/// file. Reads UTF-8, or UTF-16 with a byte-order mark, and ends after an error.
pub struct Script<R> {
    name: String,
    chunks: Option<Chunks<R>>,
    ready: std::vec::IntoIter<Line>,
}

impl<R: Read> Script<R> {
    /// Reads every line of `source`, which errors call `name`.
    pub fn new(name: &str, source: R) -> Self {
        // The longest item still needs room for its command word.
        let chunks = Chunks::new(source, MAX_ITEM_BYTES + 64);
        Self {
            name: name.to_owned(),
            chunks: Some(chunks),
            ready: Vec::new().into_iter(),
        }
    }

    /// Whether the next line has already arrived. If not, asking for it may wait.
    pub fn has_ready_line(&self) -> bool {
        self.ready.len() > 0
    }
}

impl Line {
    /// Whether it holds a command, being neither blank nor a `#` comment.
    pub fn is_command(&self) -> bool {
        !self.text.is_empty() && !self.text.starts_with('#')
    }
}

impl<R: Read> Iterator for Script<R> {
    type Item = Result<Line, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(line) = self.ready.next() {
                return Some(Ok(line));
            }
            match self.chunks.as_mut()?.next().transpose()? {
                Ok((first, run)) => {
                    let line = |(number, text): (u64, &str)| Line {
                        number,
                        text: text.trim().into(),
                    };
                    self.ready = numbered(first, run)
                        .map(line)
                        .collect::<Vec<_>>()
                        .into_iter();
                }
                Err(problem) => {
                    self.chunks = None;
                    return Some(Err(problem.at(Path::new(&self.name))));
                }
            }
        }
    }
}
