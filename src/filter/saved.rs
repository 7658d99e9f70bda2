//! The saved filter: versioned, checksummed and little-endian on every platform.
//! `docs/formats.md` has the layout.

use std::cmp::Ordering;
use std::io::{self, Read, Write};

use xxhash_rust::xxh3::Xxh3Default;

use super::any::Body;
use super::cells::Cells;
use super::spec::Shape;
use super::{Encoding, Error, Filter, Kind, Scheme};

const MAGIC: [u8; 8] = *b"BLOOMTUT";
const VERSION: u32 = 1;
const HEADER_BYTES: u64 = 32;
const ENTRY_BYTES: u64 = 18;
const CHECKSUM_BYTES: u64 = 8;

// A choice is saved as its index here, so these lists may only grow at the end.
const KINDS: [Kind; 6] = {
    use Kind::*;
    [Standard, Counting, Blocked, Scalable, Cuckoo, Guava]
};
const SCHEMES: [Scheme; 4] = [Scheme::Digests, Scheme::Double, Scheme::Mixed, Scheme::Xxh3];
const ENCODINGS: [Encoding; 4] = [
    Encoding::Text,
    Encoding::Long,
    Encoding::Int,
    Encoding::Utf16,
];

/// All that precedes the cells.
#[derive(PartialEq)]
struct Header {
    kind: Kind,
    scheme: Scheme,
    encoding: Encoding,
    plan: Option<(u64, f64)>,
    entries: Vec<Entry>,
}

/// One array of cells: the whole filter, or a layer.
#[derive(Clone, Copy, PartialEq)]
struct Entry {
    m: u64,
    /// The items in a layer; otherwise 0.
    items: u64,
    k: u8,
    width: u8,
}

impl Filter {
    /// Writes the filter in bloomtutor's own format.
    pub fn write_to(&self, out: impl Write) -> io::Result<()> {
        let mut out = Summed::new(out);
        out.write_all(&Header::of(self).to_bytes())?;
        for cells in self.arrays() {
            cells.write_to(&mut out, u64::to_le)?;
        }
        out.stream.write_all(&out.sum.digest().to_le_bytes())
    }

    /// Reads the `length` bytes that [`write_to`](Self::write_to) wrote. Nothing is allocated
    /// until the header is found to agree with `length`.
    pub fn read_from(input: impl Read, length: u64) -> Result<Self, Error> {
        let mut input = Summed::new(input);
        let header = Header::read(&mut input, length)?;
        let filter = header.read_cells(&mut input)?;
        if u64::from_le_bytes(take(&mut input.stream)?) != input.sum.digest() {
            return Err(Error::Damaged("its checksum does not match".into()));
        }
        let whole_words = filter.scheme() == Scheme::Double && filter.m().is_multiple_of(64);
        if Header::of(&filter) != header || (filter.kind == Kind::Guava && !whole_words) {
            return Err(nonsense());
        }
        Ok(filter)
    }
}

impl Header {
    fn of(filter: &Filter) -> Self {
        let entry = |m, items, k: u32| Entry {
            m,
            items,
            k: k as u8,
            width: filter.cell_bits() as u8,
        };
        let layers = filter.layers();
        let entries = match layers[..] {
            [] => vec![entry(filter.m(), 0, filter.k())],
            _ => layers.iter().map(|l| entry(l.m, l.items, l.k)).collect(),
        };
        Self {
            kind: filter.kind,
            scheme: filter.scheme(),
            encoding: filter.encoding,
            plan: filter.plan,
            entries,
        }
    }

    fn to_bytes(&self) -> Vec<u8> {
        let (n, p) = self.plan.unwrap_or_default();
        let mut bytes = Vec::from(MAGIC);
        bytes.extend(VERSION.to_le_bytes());
        bytes.extend([
            code(&KINDS, self.kind),
            code(&SCHEMES, self.scheme),
            code(&ENCODINGS, self.encoding),
            self.entries.len() as u8,
        ]);
        bytes.extend(n.to_le_bytes());
        bytes.extend(p.to_le_bytes());
        for entry in &self.entries {
            bytes.extend(entry.m.to_le_bytes());
            bytes.extend(entry.items.to_le_bytes());
            bytes.extend([entry.k, entry.width]);
        }
        bytes
    }

    fn read(input: &mut impl Read, length: u64) -> Result<Self, Error> {
        if length < MAGIC.len() as u64 || take(input)? != MAGIC {
            return Err(Error::NotSaved);
        }
        let needs = |bytes| check_length(length.min(bytes), bytes);
        needs(HEADER_BYTES)?;
        match u32::from_le_bytes(take(input)?) {
            VERSION => {}
            0 => return Err(nonsense()),
            newer => return Err(Error::NewerFormat(newer)),
        }
        let [kind, scheme, encoding, count] = take(input)?;
        let n = u64::from_le_bytes(take(input)?);
        let p = f64::from_le_bytes(take(input)?);
        let mut expected = HEADER_BYTES + u64::from(count) * ENTRY_BYTES + CHECKSUM_BYTES;
        needs(expected)?;
        let mut entries = Vec::new();
        for _ in 0..count {
            let m = u64::from_le_bytes(take(input)?);
            let items = u64::from_le_bytes(take(input)?);
            let [k, width] = take(input)?;
            expected += Cells::bytes_for(m, width.into()).map_err(|_| nonsense())?;
            entries.push(Entry { m, items, k, width });
        }
        check_length(length, expected)?;
        if !(0.0..=1.0).contains(&p) || entries.iter().any(|entry| entry.items > entry.m) {
            return Err(nonsense());
        }
        Ok(Self {
            kind: choice(&KINDS, kind)?,
            scheme: choice(&SCHEMES, scheme)?,
            encoding: choice(&ENCODINGS, encoding)?,
            plan: (n > 0).then_some((n, p)),
            entries,
        })
    }

    fn read_cells(&self, input: &mut impl Read) -> Result<Filter, Error> {
        let blame_file = |error| match error {
            Error::OutOfMemory(_) => error,
            _ => nonsense(),
        };
        let first = self.entries.first().ok_or_else(nonsense)?;
        let shape = Shape {
            scheme: self.scheme,
            m: first.m,
            k: first.k.into(),
            width: first.width.into(),
            plan: self.plan,
        };
        let mut filter = Filter::with_shape(self.kind, self.encoding, shape).map_err(blame_file)?;
        for (index, entry) in self.entries.iter().enumerate() {
            match &mut filter.body {
                Body::Scalable(layers) => {
                    if index > 0 {
                        layers.push(entry.m, entry.k.into()).map_err(blame_file)?;
                    }
                    layers.newest_mut().items = entry.items;
                }
                _ if index > 0 => return Err(nonsense()),
                _ => {}
            }
            let cells = filter.newest_array();
            if (cells.len(), cells.width()) != (entry.m, entry.width.into()) {
                return Err(nonsense());
            }
            cells.read_from(input, u64::from_le)?;
        }
        Ok(filter)
    }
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

fn nonsense() -> Error {
    Error::Damaged("its header describes no possible filter".into())
}

fn code<T: PartialEq>(choices: &[T], choice: T) -> u8 {
    let index = choices.iter().position(|other| *other == choice);
    index.expect("every choice has a code") as u8
}

fn choice<T: Copy>(choices: &[T], code: u8) -> Result<T, Error> {
    choices.get(usize::from(code)).copied().ok_or_else(nonsense)
}

fn take<const N: usize>(input: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map(|()| bytes)
}

/// A stream that keeps a checksum of all that passes through it.
struct Summed<S> {
    stream: S,
    sum: Xxh3Default,
}

impl<S> Summed<S> {
    fn new(stream: S) -> Self {
        let sum = Xxh3Default::new();
        Self { stream, sum }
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
