//! What a textbook states beside its filter: hash functions that are worked by hand, and which end
//! is index 0.

use std::sync::Arc;

use super::{BitOrder, MAX_TABLE_ITEMS, MAX_TEXT_BYTES};

/// One row of a table of positions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment {
    /// The item.
    pub item: Arc<str>,
    /// What each hash function gives for it. In a partitioned filter, that is within its slice.
    pub hashes: Arc<[u64]>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Textbook {
    pub bit0: BitOrder,
    pub formulas: Vec<String>,
    pub table: Vec<Assignment>,
}

impl Textbook {
    /// The most that [`to_bytes`](Self::to_bytes) gives.
    pub const MAX_BYTES: usize = 1 + MAX_TABLE_ITEMS * (2 + MAX_TEXT_BYTES + 64);

    pub fn to_bytes(&self) -> Vec<u8> {
        let formulas = self.formulas.iter().map(|text| (&**text, &[][..]));
        let rows = self.table.iter().map(|row| (&*row.item, &*row.hashes));
        let mut bytes = vec![self.bit0 as u8];
        for (text, hashes) in formulas.chain(rows) {
            bytes.extend((text.len() as u16).to_le_bytes());
            bytes.extend(text.as_bytes());
            bytes.extend(hashes.iter().flat_map(|hash| hash.to_le_bytes()));
        }
        bytes
    }
}
