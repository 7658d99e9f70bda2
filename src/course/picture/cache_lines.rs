//! `cache-lines`: the 512-bit pieces of memory that one item's bits lie in.

use std::time::Duration;

use serde_json::{Value, json};

use super::Live;
use crate::session::{Probe, Session};
use crate::text::human;

const MAX_PROBES: usize = 10;

/// The cache lines that an item touches, as they lie in the array from the left.
#[derive(Debug, Clone)]
pub struct CacheLines {
    /// The item.
    pub item: String,
    /// The lines that it touches.
    pub touched: Vec<CacheLine>,
    /// The lines in the whole filter.
    pub total: u64,
}

/// One line of the filter.
#[derive(Debug, Clone)]
pub struct CacheLine {
    /// Its place in the array, from 0.
    pub number: u64,
    /// Its bits, from the lowest.
    pub bits: Vec<bool>,
    /// Which of them are the item's.
    pub probes: Vec<u64>,
}

impl CacheLines {
    /// The bits in 64 bytes.
    pub const BITS: u64 = 512;

    pub(super) fn new(probe: &Probe, session: &Session) -> Result<Self, String> {
        let filter = session.filter();
        if filter.cell_bits() != 1 || probe.positions.len() > MAX_PROBES {
            return Err(format!(
                "`cache-lines` needs a filter of bits, with k up to {MAX_PROBES}"
            ));
        }
        let mut positions = probe.positions.clone();
        positions.sort_unstable_by(|a, b| b.cmp(a));
        let line = |within: &[u64]| {
            let number = within[0] / Self::BITS;
            let cells = number * Self::BITS..filter.m().min((number + 1) * Self::BITS);
            CacheLine {
                number,
                bits: cells.map(|position| filter.cell(position) > 0).collect(),
                probes: within.iter().map(|at| at % Self::BITS).collect(),
            }
        };
        let lines = positions.chunk_by(|a, b| a / Self::BITS == b / Self::BITS);
        Ok(Self {
            item: probe.item.clone(),
            touched: lines.map(line).collect(),
            total: filter.m().div_ceil(Self::BITS),
        })
    }
}

impl Live for CacheLines {
    fn describe(&self, _is_asking: bool) -> Vec<String> {
        let numbers = self.touched.iter().map(|line| line.number);
        vec![format!(
            "The bits of {} lie in {} of the filter's {}: {}.",
            human::quoted(&self.item),
            self.touched.len(),
            human::plural(self.total, "cache line"),
            human::list(numbers, "and"),
        )]
    }

    fn facts(&self) -> Value {
        json!({ "lines": self.touched.len(), "total": self.total })
    }

    fn duration(&self, _is_asking: bool) -> Duration {
        Duration::from_millis(350) * self.touched.len() as u32
    }
}
