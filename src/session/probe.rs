//! One item's way into a filter: bytes, hashes, positions, cells.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use super::items::Item;
use super::summary::MAX_LISTED_CELLS;
use crate::filter::{Change, CuckooFilter, Filter, Layout, Trace};
use crate::text::human::hex;

const SHOWN_BYTES: usize = 32;
const MAX_WINDOWS: usize = 16;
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
    /// Its cells in probe order, repeats kept. Cuckoo: the slots of both buckets.
    pub positions: Vec<u64>,
    /// A 1 at each position, with position 0 on the right; `None` above 4,096 cells.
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
        Self {
            item: item.text.clone(),
            bytes: item.bytes.iter().copied().take(SHOWN_BYTES).collect(),
            length: item.bytes.len(),
            trace: filter.trace(&item.bytes),
            mask: mask(&positions, filter.m()),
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

    /// The cells round the first positions: aligned words, or a cuckoo filter's two buckets.
    pub(super) fn windows(&self, filter: &Filter) -> Vec<Window> {
        let width = match filter.kind().layout() {
            Layout::Buckets => CuckooFilter::BUCKET_SLOTS,
            Layout::Flat | Layout::Blocks | Layout::Layers => WORD,
        };
        let positions = self.positions.iter().take(MAX_WINDOWS);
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

fn mask(positions: &[u64], m: u64) -> Option<String> {
    (m <= MAX_LISTED_CELLS).then(|| {
        let mut digits = vec!['0'; m as usize];
        positions.iter().for_each(|&at| digits[at as usize] = '1');
        digits.into_iter().rev().collect()
    })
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
            Trace::Blocked { .. } | Trace::Cuckoo { .. } => BTreeMap::new(),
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
            trace: self.trace,
            integers,
        };
        json.serialize(serializer)
    }
}
