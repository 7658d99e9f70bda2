//! What a command will cost, worked out before it runs: to choose a thread for it, and to keep a
//! stranger's lesson within its budget.

use super::apply::{QUICK_SEARCH, expected_tries};
use super::ledger::Sources;
use super::{Command, Error, Session};
use crate::filter::{CellChange, Filter, Kind, MAX_BITSTRING, Scheme};
use crate::text::human;

/// A lesson's whole budget: a few seconds of one core.
pub const SANDBOX: Cost = Cost {
    work: 200_000_000,
    memory: 256 << 20,
};
/// A few milliseconds.
const SLOW: u64 = 200_000;
/// How many bytes are copied in the time of one step.
const BYTES_A_STEP: u64 = 32;
/// Looking at one item's positions takes about this many times as long as querying it.
const POSITIONS_STEPS: u64 = 4;
/// What an outcome takes for each cell that it lists.
const LISTED_CELL_BYTES: u64 = 16;

#[derive(Clone, Copy)]
pub struct Cost {
    /// In steps, each about one item put through a fast filter.
    work: u64,
    /// Bytes newly allocated.
    memory: u64,
}

impl Cost {
    /// The time it takes, in steps.
    pub fn steps(self) -> u64 {
        self.work.saturating_add(self.memory / BYTES_A_STEP)
    }

    /// Takes `cost` out of this budget, if it is there.
    pub fn spend(&mut self, cost: Self) -> Result<(), Error> {
        let over = |limit: String| {
            Error::new(format!(
                "a lesson is limited to {limit} in all; try this in the playground"
            ))
        };
        let work = self.work.checked_sub(cost.work);
        let memory = self.memory.checked_sub(cost.memory);
        *self = Self {
            memory: memory
                .ok_or_else(|| over(format!("{} of memory", human::bytes(SANDBOX.memory))))?,
            work: work.ok_or_else(|| {
                over(format!(
                    "{} steps of work",
                    human::compact(SANDBOX.work as f64)
                ))
            })?,
        };
        Ok(())
    }
}

impl Session {
    /// Whether the command may take more than a few milliseconds, and so deserves a thread.
    pub fn is_slow(&self, command: &Command) -> bool {
        command.path().is_some() || self.cost(command).steps() > SLOW
    }

    /// The cost of a command, leaving out any file that it reads or writes.
    pub(super) fn cost(&self, command: &Command) -> Cost {
        let tracked = self.tracked();
        let (filter, ledger) = (&*tracked.filter, &*tracked.ledger);
        let each = |items: u64| items.saturating_mul(steps_an_item(filter));
        let look_up = steps_an_item(filter) + ledger.bulk_entries() / 8;
        let search = |sources| {
            ledger
                .size(sources)
                .saturating_mul(look_up)
                .saturating_add(ledger.lookup_cost() + ledger.named_bytes())
        };
        let positions = search(Sources::All).saturating_mul(POSITIONS_STEPS);
        let answer = ledger.lookup_cost()
            + if ledger.size(Sources::All) <= QUICK_SEARCH {
                positions
            } else {
                0
            };
        let (work, memory) = match command {
            Command::New(spec) => (0, spec.bytes_needed().unwrap_or(0)),
            Command::Use(name) if self.named.position(name).is_none() => (0, filter.bytes()),
            Command::Add(_) => (ledger.lookup_cost(), tracked.shared_bytes()),
            Command::Query(_) => (answer, 0),
            Command::Remove(_) => (search(Sources::All), tracked.shared_bytes()),
            Command::Why(_) | Command::Verify => (positions, 0),
            Command::Reload => (0, 2 * filter.bytes()),
            Command::Collide => (each(expected_tries(filter)) + answer, 0),
            Command::Measure(count) => (each(*count).saturating_add(search(Sources::Written)), 0),
            Command::Fill(count) => {
                let copy = tracked.undo_bytes(*count);
                // New layers take at most half a byte a probe, with the last one still empty.
                let growth =
                    u64::from(filter.kind() == Kind::Scalable) * count * u64::from(filter.k()) / 2;
                (
                    each(*count) + answer,
                    copy.max(tracked.shared_bytes()) + growth,
                )
            }
            Command::Union(name) | Command::Intersect(name) => {
                let (lookup, copy) = self.named(name).map_or((0, 0), |other| {
                    (other.ledger.lookup_cost(), other.ledger.copy_bytes())
                });
                (answer + lookup, filter.bytes() + ledger.copy_bytes() + copy)
            }
            Command::Undo | Command::Redo => {
                let noted = self.history.noted_bytes(matches!(command, Command::Undo));
                (
                    noted / size_of::<CellChange>() as u64,
                    tracked.shared_bytes(),
                )
            }
            _ => (0, 0),
        };
        // A lesson keeps every outcome, and a small filter's lists its cells.
        let listed = if filter.m() <= MAX_BITSTRING {
            filter.m()
        } else {
            0
        };
        Cost {
            work,
            memory: memory.saturating_add(listed * LISTED_CELL_BYTES),
        }
    }
}

fn steps_an_item(filter: &Filter) -> u64 {
    match (filter.scheme(), filter.kind()) {
        (Scheme::Digests, _) => 16,
        (_, Kind::Scalable) => 8 + u64::from(filter.k()) / 8,
        _ => 1 + u64::from(filter.k()) / 8,
    }
}
