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
    /// The run last handed out, which ends at `handed`, then what follows it. A NUL stands for
    /// bytes that are not text: a real one means a binary file, or UTF-16 without its mark.
    text: String,
    handed: usize,
    /// The number of the first line in `text`.
    line: u64,
    pub bytes_read: u64,
    /// Whether the first line in `text` was refused, and is to be dropped.
    refused: bool,
    ended: bool,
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
            refused: false,
            ended: false,
        }
    }

    /// The next run of lines, with the number of the first. After refusing a line, it goes on
    /// from the one that follows.
    pub fn next(&mut self) -> Result<Option<(u64, &str)>, FileProblem> {
        self.line += line_ends(&self.text[..self.handed]);
        self.text.drain(..self.handed);
        self.handed = 0;
        if std::mem::take(&mut self.refused) {
            self.drop_line().map_err(FileProblem::Io)?;
        }
        loop {
            let nul = memchr(0, self.text.as_bytes());
            let text = &self.text.as_bytes()[..nul.unwrap_or(self.text.len())];
            // A read is shorter than the limit, so only a line carried over can pass it.
            if memchr2(b'\n', b'\r', text).unwrap_or(text.len()) > self.longest_line {
                self.refused = true;
                return Err(FileProblem::LongLine(self.line));
            }
            self.handed = match (
                memrchr2(b'\n', b'\r', nul.map_or(settled(text), |_| text)),
                nul,
            ) {
                (_, None) if self.ended => text.len(),
                (Some(end), _) => end + 1,
                (None, Some(_)) => {
                    self.refused = true;
                    return Err(FileProblem::NotText(crate::text::decode::NotText(
                        self.line,
                    )));
                }
                (None, None) => {
                    self.read().map_err(FileProblem::Io)?;
                    continue;
                }
            };
            return Ok((self.handed > 0).then(|| (self.line, &self.text[..self.handed])));
        }
    }

    /// Drops the first line in `text`, without ever holding all of it.
    fn drop_line(&mut self) -> io::Result<()> {
        self.line += 1;
        loop {
            let text = settled(self.text.as_bytes());
            if let Some(end) = memchr2(b'\n', b'\r', text) {
                let crlf = text[end..].starts_with(b"\r\n");
                self.text.drain(..=end + usize::from(crlf));
                return Ok(());
            }
            self.text.drain(..text.len());
            if self.ended {
                self.text.clear();
                return Ok(());
            }
            self.read()?;
        }
    }

    fn read(&mut self) -> io::Result<()> {
        let count = match self.source.read(&mut self.raw) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            result => result?,
        };
        self.bytes_read += count as u64;
        self.ended = count == 0;
        let mut raw = &self.raw[..count];
        loop {
            let room = self
                .decoder
                .max_utf8_buffer_length_without_replacement(raw.len());
            self.text.reserve(room.unwrap_or_default());
            let (result, read) =
                self.decoder
                    .decode_to_string_without_replacement(raw, &mut self.text, self.ended);
            if result == DecoderResult::InputEmpty {
                return Ok(());
            }
            self.text.push('\0');
            raw = &raw[read..];
        }
    }
}

/// The text without a final CR, which may be half of a CRLF.
fn settled(text: &[u8]) -> &[u8] {
    text.strip_suffix(b"\r").unwrap_or(text)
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
/// file. Reads UTF-8, or UTF-16 with a byte-order mark. A line that is not text, or is too long,
/// is an error that the next line follows; a failure to read is the last.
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

/// Whether a trimmed line holds a command, being neither blank nor a `#` comment.
pub fn is_command(line: &str) -> bool {
    !line.is_empty() && !line.starts_with('#')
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
                    self.chunks
                        .take_if(|_| matches!(problem, FileProblem::Io(_)));
                    return Some(Err(problem.at(Path::new(&self.name))));
                }
            }
        }
    }
}
