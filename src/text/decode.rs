//! Text as people save it: UTF-8, or UTF-16 with a byte-order mark.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;

use super::human;

/// The byte-order mark. Joining files leaves one at the start of any line.
pub const MARK: char = '\u{feff}';

/// This line, counted from 1, is not text.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {} is not valid text; save the file as UTF-8", human::commas(*.0))]
pub struct NotText(pub u64);

/// A stream as UTF-8, which is valid wherever the source was. A UTF-8 [`MARK`] is left in.
pub struct Utf8Reader<R> {
    /// UTF-8 bypasses the decoder, which would wait for three bytes of a line typed as `a⏎`.
    utf8: Option<BufReader<R>>,
    utf16: Option<DecodeReaderBytes<BufReader<R>, Vec<u8>>>,
    is_started: bool,
}

impl<R: Read> Utf8Reader<R> {
    /// Reads nothing until it is itself read.
    pub fn new(source: R) -> Self {
        Self {
            utf8: Some(BufReader::new(source)),
            utf16: None,
            is_started: false,
        }
    }
}

impl<R: Read> Read for Utf8Reader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(utf8) = &mut self.utf8 {
            if self.is_started || !matches!(utf8.fill_buf()?, [0xfe | 0xff, ..]) {
                self.is_started = true;
                return utf8.read(buffer);
            }
            self.utf16 = self.utf8.take().map(DecodeReaderBytes::new);
        }
        let count = (self.utf16.as_mut()).map_or(Ok(0), |utf16| utf16.read(buffer))?;
        // The decoder papers over broken UTF-16, which should be refused like broken UTF-8.
        while let Some(at) = memchr::memmem::find(&buffer[..count], "\u{fffd}".as_bytes()) {
            buffer[at] = 0xff;
        }
        Ok(count)
    }
}

/// A whole file as text, without its byte-order mark and with every line ending in LF.
pub fn text(bytes: &[u8]) -> Result<String, NotText> {
    let mut utf8 = Vec::with_capacity(bytes.len());
    (Utf8Reader::new(bytes).read_to_end(&mut utf8)).expect("a slice can be read");
    let Some(chunk) = utf8.utf8_chunks().next() else {
        return Ok(String::new());
    };
    let text = chunk.valid().trim_start_matches(MARK);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    match chunk.invalid() {
        [] => Ok(text),
        _ => Err(NotText(text.split('\n').count() as u64)),
    }
}
