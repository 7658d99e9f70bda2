//! What the file formats share: telling them apart, checking lengths, and checksums.

use std::cmp::Ordering;
use std::io::{self, Read, Write};

use xxhash_rust::xxh3::Xxh3Default;

use super::Error;

/// How a file in the engine's own format starts.
pub(super) const MAGIC: [u8; 8] = *b"BLOOMTUT";
pub(super) const CHECKSUM_BYTES: u64 = 8;

/// How a file in Guava's format starts. It has no magic number.
pub(super) struct GuavaHeader {
    pub strategy: u8,
    pub k: u8,
    pub words: u32,
}

impl GuavaHeader {
    /// `MURMUR128_MITZ_64`, which is [`Scheme::Double`](super::Scheme::Double).
    pub const STRATEGY: u8 = 1;
    pub const BYTES: usize = 6;

    /// `None` unless a Guava file of this `length`, whole or cut short, could start so.
    pub fn parse([strategy, k, words @ ..]: [u8; Self::BYTES], length: u64) -> Option<Self> {
        let words = u32::from_be_bytes(words);
        let header = Self { strategy, k, words };
        // Many other files start with a zero, so the old strategy must also have the exact length.
        let known =
            strategy == Self::STRATEGY || (strategy == 0 && header.filter_bytes() == length);
        (known && k > 0 && (1..=i32::MAX as u32).contains(&words)).then_some(header)
    }

    pub fn to_bytes(&self) -> [u8; Self::BYTES] {
        let [a, b, c, d] = self.words.to_be_bytes();
        [self.strategy, self.k, a, b, c, d]
    }

    /// The length of the header and the words together.
    pub fn filter_bytes(&self) -> u64 {
        Self::BYTES as u64 + u64::from(self.words) * 8
    }
}

/// Reads the `magic` and the format number that follows it, which may be up to `format`, or says
/// what the file is instead.
pub(super) fn read_preamble(
    input: &mut impl Read,
    length: u64,
    magic: [u8; 8],
    format: u32,
) -> Result<u32, Error> {
    if length < magic.len() as u64 {
        return Err(Error::NotSaved);
    }
    let start @ [guava @ .., _, _]: [u8; 8] = take(input)?;
    if start != magic {
        return Err(match GuavaHeader::parse(guava, length) {
            Some(header) if header.filter_bytes() <= length => Error::IsGuava,
            _ => Error::NotSaved,
        });
    }
    check_at_least(length, (magic.len() + size_of::<u32>()) as u64)?;
    match u32::from_le_bytes(take(input)?) {
        0 => Err(impossible_header()),
        found if found > format => Err(Error::NewerFormat(found)),
        found => Ok(found),
    }
}

pub(super) fn check_at_least(length: u64, expected: u64) -> Result<(), Error> {
    check_length(length.min(expected), expected)
}

/// Refuses a file that is not as long as its header says.
pub(super) fn check_length(length: u64, expected: u64) -> Result<(), Error> {
    let fault = match length.cmp(&expected) {
        Ordering::Equal => return Ok(()),
        Ordering::Less => "it is truncated",
        Ordering::Greater => "it is too long",
    };
    Err(Error::Damaged(format!(
        "{fault}, with {length} bytes where its header calls for {expected}"
    )))
}

pub(super) fn impossible_header() -> Error {
    Error::Damaged("its header describes no possible filter".into())
}

pub(super) fn take<const N: usize>(input: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map(|()| bytes)
}

/// A stream that keeps a checksum of all that passes through it.
pub(super) struct Summed<S> {
    stream: S,
    sum: Xxh3Default,
}

impl<S> Summed<S> {
    pub fn new(stream: S) -> Self {
        let sum = Xxh3Default::new();
        Self { stream, sum }
    }
}

impl<S: Read> Summed<S> {
    /// Reads the checksum that ends a file, and compares it.
    pub fn verify(mut self) -> Result<(), Error> {
        if u64::from_le_bytes(take(&mut self.stream)?) == self.sum.digest() {
            Ok(())
        } else {
            Err(Error::Damaged("its checksum does not match".into()))
        }
    }
}

impl<S: Write> Summed<S> {
    /// Ends a file with its checksum. Flushing here keeps a buffer from hiding a failed write.
    pub fn finish(mut self) -> io::Result<()> {
        self.stream.write_all(&self.sum.digest().to_le_bytes())?;
        self.stream.flush()
    }
}

impl<S: Read> Read for Summed<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        self.sum.update(&buffer[..count]);
        Ok(count)
    }
}

impl<S: Write> Write for Summed<S> {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        let count = self.stream.write(buffer)?;
        self.sum.update(&buffer[..count]);
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

/// All that `write` writes.
pub(super) fn in_memory(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("a Vec takes every write");
    bytes
}
