//! The saved filter: versioned, checksummed and little-endian on every platform.
//! `docs/formats.md` has the layout.

use std::io::{self, Read, Write};

use super::any::Body;
use super::cells::Cells;
use super::file::{
    self, CHECKSUM_BYTES, MAGIC, Summed, check_at_least, check_length, impossible_header, take,
};
use super::spec::Shape;
use super::structure::{Array, Structure};
use super::textbook::Textbook;
use super::{Encoding, Error, Filter, Kind, Scheme};

/// Format 2 adds the textbook's part. A filter that can do without is still written in format 1.
const VERSION: u32 = 2;
const HEADER_BYTES: u64 = 32;
const ARRAY_HEADER_BYTES: u64 = 18;

/// All that precedes the cells.
#[derive(PartialEq)]
struct Header {
    kind: Kind,
    scheme: Scheme,
    encoding: Encoding,
    plan: Option<(u64, f64)>,
    arrays: Vec<ArrayHeader>,
    /// What [`Textbook::to_bytes`] gave; `None` in format 1.
    textbook: Option<Vec<u8>>,
}

/// One array of cells: the whole filter, or a layer.
#[derive(Clone, Copy, PartialEq)]
struct ArrayHeader {
    m: u64,
    /// The items in a layer; otherwise 0.
    items: u64,
    k: u8,
    width: u8,
}

impl Filter {
    /// Writes the filter in bloomtutor's own format.
    pub fn write_to(&self, out: impl Write) -> io::Result<()> {
        Header::of(self).write_with(self.structure(), out)
    }

    /// What [`write_to`](Self::write_to) writes.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::in_memory(|out| self.write_to(out))
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::read_from(bytes, bytes.len() as u64)
    }

    /// Reads the `length` bytes that [`write_to`](Self::write_to) wrote. Nothing is allocated
    /// until the header is found to agree with `length`.
    pub fn read_from(input: impl Read, length: u64) -> Result<Self, Error> {
        let mut input = Summed::new(input);
        let header = Header::read(&mut input, length)?;
        let mut filter = header.read_cells(&mut input)?;
        input.verify()?;
        if let Some(bytes) = &header.textbook {
            filter
                .read_textbook(bytes)
                .map_err(|_| impossible_header())?;
        }
        let whole_words = filter.scheme() == Scheme::Double && filter.m().is_multiple_of(64);
        if Header::of(&filter) != header || (filter.kind == Kind::Guava && !whole_words) {
            return Err(impossible_header());
        }
        Ok(filter)
    }
}

/// Writes a concrete filter as the [`Filter`] that it converts into would be written.
pub(super) fn write(filter: &(dyn Structure + 'static), out: impl Write) -> io::Result<()> {
    Header::bare(filter, &Textbook::default()).write_with(filter, out)
}

impl Header {
    fn bare(filter: &(dyn Structure + 'static), textbook: &Textbook) -> Self {
        let fits_format_1 = *textbook == Textbook::default()
            && filter.kind() != Kind::Partitioned
            && !filter.scheme().is_by_hand();
        let describe = |Array { cells, k, items }: Array| ArrayHeader {
            m: cells.len(),
            items,
            k: k as u8,
            width: cells.width() as u8,
        };
        Self {
            kind: filter.kind(),
            scheme: filter.scheme(),
            encoding: Encoding::default(),
            plan: filter.plan(),
            arrays: filter.arrays().map(describe).collect(),
            textbook: (!fits_format_1).then(|| textbook.to_bytes()),
        }
    }

    fn of(filter: &Filter) -> Self {
        Self {
            kind: filter.kind,
            encoding: filter.encoding,
            plan: filter.plan,
            ..Self::bare(filter.structure(), &filter.textbook)
        }
    }

    fn write_with(&self, filter: &(dyn Structure + 'static), out: impl Write) -> io::Result<()> {
        let mut out = Summed::new(out);
        out.write_all(&self.to_bytes())?;
        for array in filter.arrays() {
            array.cells.write_to(&mut out, u64::to_le)?;
        }
        out.finish()
    }

    fn to_bytes(&self) -> Vec<u8> {
        let (n, p) = self.plan.unwrap_or_default();
        let mut bytes = Vec::from(MAGIC);
        let format = if self.textbook.is_some() { VERSION } else { 1 };
        bytes.extend(format.to_le_bytes());
        bytes.extend([
            self.kind as u8,
            self.scheme as u8,
            self.encoding as u8,
            self.arrays.len() as u8,
        ]);
        bytes.extend(n.to_le_bytes());
        bytes.extend(p.to_le_bytes());
        for array in &self.arrays {
            bytes.extend(array.m.to_le_bytes());
            bytes.extend(array.items.to_le_bytes());
            bytes.extend([array.k, array.width]);
        }
        if let Some(textbook) = &self.textbook {
            bytes.extend((textbook.len() as u32).to_le_bytes());
            bytes.extend(textbook);
        }
        bytes
    }

    fn read(input: &mut impl Read, length: u64) -> Result<Self, Error> {
        let format = file::read_preamble(input, length, MAGIC, VERSION)?;
        check_at_least(length, HEADER_BYTES)?;
        let [kind, scheme, encoding, count] = take(input)?;
        let n = u64::from_le_bytes(take(input)?);
        let p = f64::from_le_bytes(take(input)?);
        let mut expected = HEADER_BYTES + u64::from(count) * ARRAY_HEADER_BYTES + CHECKSUM_BYTES;
        check_at_least(length, expected)?;
        let mut arrays = Vec::new();
        for _ in 0..count {
            let m = u64::from_le_bytes(take(input)?);
            let items = u64::from_le_bytes(take(input)?);
            let [k, width] = take(input)?;
            expected += Cells::bytes_for(m, width.into()).map_err(|_| impossible_header())?;
            arrays.push(ArrayHeader { m, items, k, width });
        }
        let mut textbook = None;
        if format == VERSION {
            expected += size_of::<u32>() as u64;
            check_at_least(length, expected)?;
            let count = u32::from_le_bytes(take(input)?) as usize;
            if count > Textbook::MAX_BYTES {
                return Err(impossible_header());
            }
            expected += count as u64;
            check_length(length, expected)?;
            input.read_exact(textbook.insert(vec![0; count]))?;
        }
        check_length(length, expected)?;
        if !(0.0..=1.0).contains(&p) || arrays.iter().any(|array| array.items > array.m) {
            return Err(impossible_header());
        }
        Ok(Self {
            kind: Kind::from_code(kind).ok_or_else(impossible_header)?,
            scheme: Scheme::from_code(scheme).ok_or_else(impossible_header)?,
            encoding: Encoding::from_code(encoding).ok_or_else(impossible_header)?,
            plan: (n > 0).then_some((n, p)),
            arrays,
            textbook,
        })
    }

    fn read_cells(&self, input: &mut impl Read) -> Result<Filter, Error> {
        let blame_file = |error| match error {
            Error::OutOfMemory(_) => error,
            _ => impossible_header(),
        };
        let first = self.arrays.first().ok_or_else(impossible_header)?;
        let shape = Shape {
            scheme: self.scheme,
            m: first.m,
            k: first.k.into(),
            width: first.width.into(),
            plan: self.plan,
        };
        let mut filter = Filter::with_shape(self.kind, self.encoding, shape).map_err(blame_file)?;
        for (index, array) in self.arrays.iter().enumerate() {
            match &mut filter.body {
                Body::Scalable(layers) => {
                    if index > 0 {
                        layers.push(array.m, array.k.into()).map_err(blame_file)?;
                    }
                    layers.newest_mut().items = array.items;
                }
                _ if index > 0 => return Err(impossible_header()),
                _ => {}
            }
            let cells = filter.newest_array();
            if (cells.len(), cells.width()) != (array.m, array.width.into()) {
                return Err(impossible_header());
            }
            cells.read_from(input, u64::from_le)?;
        }
        Ok(filter)
    }
}
