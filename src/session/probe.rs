//! One item's way into a filter: bytes, hashes, positions, cells.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use super::items::{self, Item};
use crate::filter::{Change, CuckooFilter, Filter, Layout, Trace};
use crate::text::human::{hex, printable};

const SHOWN_BYTES: usize = 32;
const WORD: u64 = 64;

/// One item's way into a filter.
#[derive(Clone, Debug)]
pub struct Probe {
    /// The item.
    pub item: String,
    /// The first 32 of the bytes that are hashed.
    pub bytes: Vec<u8>,
    /// How many bytes are hashed.
    pub length: usize,
    /// The hashes that the positions come from.
    pub trace: Trace,
    /// Each hash function worked out, such as `(2·9 + 3) mod 5 = 1`, if they are formulas.
    pub formulas: Vec<String>,
    /// Its cells in probe order, repeats kept. Cuckoo: the slots of both buckets.
    pub positions: Vec<u64>,
    /// A 1 at each position, written like the filter's bitstring; `None` above 4,096 cells.
    pub mask: Option<String>,
    /// The value at each position before the command.
    pub before: Vec<u64>,
    /// The value at each position after it.
    pub after: Vec<u64>,
    /// For a query that answered no, the index in `positions` of the first zero.
    pub stopped_at: Option<usize>,
}

/// A run of neighbouring cells.
#[derive(Clone, Debug)]
pub struct Window {
    /// The position of the first.
    pub start: u64,
    /// Their values.
    pub cells: Vec<u64>,
}

impl Probe {
    pub(super) fn new(filter: &Filter, item: &Item) -> Self {
        let positions = filter.positions(&item.bytes);
        let cells: Vec<u64> = positions.iter().map(|&at| filter.cell(at)).collect();
        let hashed: &[u8] = if filter.scheme().is_by_hand() {
            &[]
        } else {
            &item.bytes
        };
        let working =
            items::formulas(filter).filter_map(|it| it.working(item.text.parse().ok()?).ok());
        Self {
            item: item.text.clone(),
            bytes: hashed.iter().copied().take(SHOWN_BYTES).collect(),
            length: hashed.len(),
            formulas: working.map(|text| printable(&text).to_string()).collect(),
            trace: filter.trace(&item.bytes),
            mask: filter
                .bit0()
                .bitstring(filter.m(), |at| positions.contains(&at)),
            before: cells.clone(),
            after: cells,
            stopped_at: None,
            positions,
        }
    }

    /// The probe of an item whose addition or removal has just made `change`.
    pub(super) fn after(change: &Change, filter: &Filter, item: &Item) -> Self {
        let mut probe = Self::new(filter, item);
        for (position, before) in probe.positions.iter().zip(&mut probe.before) {
            if let Some(cell) = change.cells.iter().find(|cell| cell.position == *position) {
                *before = cell.before;
            }
        }
        probe
    }

    /// The probe of a query, and the filter's answer.
    pub(super) fn query(filter: &Filter, item: &Item) -> (Self, bool) {
        let mut probe = Self::new(filter, item);
        let maybe = filter.might_contain(&item.bytes);
        if !maybe && filter.kind().layout() != Layout::Buckets {
            probe.stopped_at = probe.after.iter().position(|&cell| cell == 0);
        }
        (probe, maybe)
    }

    /// A cuckoo filter's two buckets, and nothing for any other kind.
    pub(super) fn windows(&self, filter: &Filter) -> Vec<Window> {
        let width = CuckooFilter::BUCKET_SLOTS;
        let has_buckets = filter.kind().layout() == Layout::Buckets;
        let positions = self.positions.iter().filter(|_| has_buckets);
        let starts: IndexSet<_> = positions.map(|at| at - at % width).collect();
        let window = |start| Window {
            start,
            cells: (start..filter.m().min(start + width))
                .map(|at| filter.cell(at))
                .collect(),
        };
        starts.into_iter().map(window).collect()
    }

    /// The positions whose values before and after pass `test`, without repeats.
    pub(super) fn positions_where(&self, test: impl Fn(u64, u64) -> bool) -> Vec<u64> {
        let mut found = Vec::new();
        for (index, position) in self.positions.iter().enumerate() {
            if test(self.before[index], self.after[index]) && !found.contains(position) {
                found.push(*position);
            }
        }
        found
    }
}

/// Writes the hashes as integers too, in strings: a JSON reader's doubles would round them.
impl Serialize for Probe {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            item: &'a str,
            positions: &'a [u64],
            mask: &'a Option<String>,
            before: &'a [u64],
            after: &'a [u64],
            stopped_at: Option<usize>,
            words: Vec<u64>,
            offsets: Vec<u64>,
            length: usize,
            bytes: &'a [u8],
            hex: String,
            #[serde(skip_serializing_if = "<[_]>::is_empty")]
            working: &'a [String],
            #[serde(flatten)]
            trace: Trace,
            #[serde(flatten)]
            integers: BTreeMap<&'a str, String>,
        }
        let little_endian = |digest: &[u8]| BigUint::from_bytes_le(digest).to_string();
        let integers = match &self.trace {
            Trace::Digests { sha256, md5 } => [
                ("sha256_int", little_endian(sha256)),
                ("md5_int", little_endian(md5)),
            ]
            .into(),
            Trace::Murmur { h1, h2 } => {
                [("h1_int", h1.to_string()), ("h2_int", h2.to_string())].into()
            }
            Trace::ByHand {} | Trace::Blocked { .. } | Trace::Cuckoo { .. } => BTreeMap::new(),
        };
        let json = Json {
            item: &self.item,
            positions: &self.positions,
            mask: &self.mask,
            before: &self.before,
            after: &self.after,
            stopped_at: self.stopped_at,
            words: self.positions.iter().map(|at| at / WORD).collect(),
            offsets: self.positions.iter().map(|at| at % WORD).collect(),
            length: self.length,
            bytes: &self.bytes,
            hex: hex(&self.bytes, " "),
            working: &self.formulas,
            trace: self.trace,
            integers,
        };
        json.serialize(serializer)
    }
}
