//! What a command will cost, worked out before it runs: to choose a thread for it, and to keep a
//! stranger's lesson within its budget.

use super::Error;
use super::ledger::Sources;
use super::tracked::TrackedFilter;
use crate::filter::{Filter, MAX_BITSTRING, Scheme};
use crate::text::human;

/// A lesson's whole budget: a few seconds of one core.
pub const SANDBOX: Cost = Cost::new(200_000_000, 256 << 20);
/// A few milliseconds.
const MAX_QUICK_STEPS: u64 = 200_000;
/// How many bytes are copied in the time of one step.
const BYTES_PER_STEP: u64 = 32;
/// What an outcome takes for each cell that it lists.
const LISTED_CELL_BYTES: u64 = 16;

#[derive(Clone, Copy, Default)]
pub struct Cost {
    /// In steps, each about one item put through a fast filter.
    work: u64,
    /// Bytes newly allocated.
    memory: u64,
}

impl Cost {
    pub const fn new(work: u64, memory: u64) -> Self {
        Self { work, memory }
    }

    /// Adds the outcome, which a lesson keeps, and which lists a small filter's cells.
    pub fn with_outcome(self, filter: &Filter) -> Self {
        let listed = u64::from(filter.m() <= MAX_BITSTRING) * filter.m() * LISTED_CELL_BYTES;
        let table = size_of_val(filter.table()) as u64;
        Self::new(self.work, self.memory.saturating_add(listed + table))
    }

    /// The time it takes, in steps.
    pub fn steps(self) -> u64 {
        self.work.saturating_add(self.memory / BYTES_PER_STEP)
    }

    pub fn is_slow(self) -> bool {
        self.steps() > MAX_QUICK_STEPS
    }

    /// What is left of this budget after `cost`, if it is enough.
    pub fn minus(self, cost: Self) -> Result<Self, Error> {
        let limit = if cost.memory > self.memory {
            format!("{} of memory", human::bytes(SANDBOX.memory))
        } else if cost.work > self.work {
            format!("{} steps of work", human::compact(SANDBOX.work as f64))
        } else {
            return Ok(Self::new(self.work - cost.work, self.memory - cost.memory));
        };
        Err(Error::new(format!(
            "a lesson is limited to {limit} in all; try this in the playground"
        )))
    }
}

/// The work of putting one item through these formulas, which are read afresh each time.
pub fn formula_steps(formulas: &[String]) -> u64 {
    formulas.iter().map(|text| 40 + 8 * text.len() as u64).sum()
}

impl TrackedFilter {
    /// The work of adding or querying this many items.
    pub fn item_steps(&self, items: u64) -> u64 {
        let probes = u64::from(self.filter.k()) / 8;
        items.saturating_mul(match self.filter.scheme() {
            Scheme::Digests => 16,
            Scheme::Formulas => formula_steps(self.filter.formulas()),
            Scheme::Table => 16 + self.filter.table().len() as u64 / 4,
            _ if self.filter.kind().grows() => 8 + probes,
            _ => 1 + probes,
        })
    }

    /// The work of querying everything that was added.
    pub fn search_steps(&self, sources: Sources) -> u64 {
        let ledger = &self.ledger;
        let each = self.item_steps(1) + ledger.bulk_entries() / 8;
        let all = ledger.size(sources).saturating_mul(each);
        all.saturating_add(ledger.lookup_cost() + ledger.named_bytes())
    }

    /// Whether it is empty, and has never been anything else.
    pub fn is_unused(&self) -> bool {
        self.filter.ones() == 0 && self.ledger.size(Sources::All) == 0
    }
}
