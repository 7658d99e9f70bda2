//! The named filters, and the steps that undo and redo move through.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Error;
use super::tracked::{Edit, TrackedFilter};

/// The most memory kept for undo. The newest step is kept whatever it takes.
const MAX_UNDO_BYTES: u64 = 256 << 20;

/// Every filter by name, and which one commands act on.
#[derive(Clone)]
pub struct NamedFilters {
    pub filters: Vec<(String, TrackedFilter)>,
    pub current: usize,
}

impl NamedFilters {
    pub fn current_mut(&mut self) -> &mut TrackedFilter {
        &mut self.filters[self.current].1
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.filters.iter().position(|(known, _)| known == name)
    }
}

/// What one command changed. Toggling it on a shelf takes it back, and toggling again remakes it.
#[derive(Clone)]
pub enum Step {
    Edit(Edit),
    /// Holds the bench that is not on the shelf.
    Replace(TrackedFilter),
    /// Holds the position of the bench that is not current.
    Switch(usize),
    /// As `Switch`, to a new last bench, which it holds while that is not on the shelf.
    Create(usize, Option<(String, TrackedFilter)>),
}

impl Step {
    pub fn toggle(&mut self, named: &mut NamedFilters) -> Result<(), Error> {
        match self {
            Self::Edit(edit) => named.current_mut().toggle(edit)?,
            Self::Replace(other) => std::mem::swap(named.current_mut(), other),
            Self::Switch(other) => std::mem::swap(&mut named.current, other),
            Self::Create(other, held) => {
                match held.take() {
                    Some(held) => named.filters.push(held),
                    None => *held = named.filters.pop(),
                }
                std::mem::swap(&mut named.current, other);
            }
        }
        Ok(())
    }

    fn bytes(&self) -> u64 {
        match self {
            Self::Edit(edit) => edit.bytes,
            Self::Replace(tracked) => tracked.bytes(),
            Self::Switch(_) | Self::Create(..) => 0,
        }
    }
}

#[derive(Clone)]
struct Record {
    label: String,
    step: Step,
    /// What the step held when it was made.
    bytes: u64,
}

/// The steps that can be undone and redone, within a bound on their number and memory.
#[derive(Clone)]
pub struct History {
    max_steps: usize,
    /// Oldest first. Those from `done` on have been undone.
    records: VecDeque<Arc<Record>>,
    done: usize,
    bytes: u64,
}

impl History {
    pub fn new(max_steps: usize) -> Self {
        Self {
            max_steps,
            records: VecDeque::new(),
            done: 0,
            bytes: 0,
        }
    }

    pub fn is_kept(&self) -> bool {
        self.max_steps > 0
    }

    /// Adds a step that has just been made, and forgets what could be redone.
    pub fn push(&mut self, label: String, step: Step) {
        self.bytes -= self
            .records
            .drain(self.done..)
            .map(|record| record.bytes)
            .sum::<u64>();
        let bytes = step.bytes();
        self.bytes += bytes;
        self.records
            .push_back(Arc::new(Record { label, step, bytes }));
        while self.records.len() > self.max_steps
            || self.records.len() > 1 && self.bytes - bytes > MAX_UNDO_BYTES
        {
            self.bytes -= self.records.pop_front().map_or(0, |record| record.bytes);
        }
        self.done = self.records.len();
    }

    /// The size of the cell changes that an undo, or else a redo, would go through.
    pub fn noted_bytes(&self, undo: bool) -> u64 {
        let index = self.done.checked_sub(undo.into());
        match index.and_then(|index| Some(&self.records.get(index)?.step)) {
            Some(Step::Edit(edit)) => edit.noted_bytes(),
            _ => 0,
        }
    }

    /// Takes back the last step, and returns its label.
    pub fn undo(&mut self, named: &mut NamedFilters) -> Result<String, Error> {
        let last = self
            .done
            .checked_sub(1)
            .ok_or_else(|| Error::new("there is nothing to undo"))?;
        self.toggle(last, named).inspect(|_| self.done -= 1)
    }

    /// Makes again the step last taken back, and returns its label.
    pub fn redo(&mut self, named: &mut NamedFilters) -> Result<String, Error> {
        if self.done == self.records.len() {
            return Err(Error::new("there is nothing to redo"));
        }
        self.toggle(self.done, named).inspect(|_| self.done += 1)
    }

    fn toggle(&mut self, index: usize, named: &mut NamedFilters) -> Result<String, Error> {
        let record = Arc::make_mut(&mut self.records[index]);
        record.step.toggle(named)?;
        Ok(record.label.clone())
    }
}
