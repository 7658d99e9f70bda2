//! The named filters, and the steps that undo and redo move through.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Error;
use super::bench::{Bench, Edit};

/// The most memory kept for undo. The newest step is kept whatever it takes.
const MAX_UNDO_BYTES: u64 = 256 << 20;

/// Every filter by name, and which one commands act on.
#[derive(Clone)]
pub struct Shelf {
    pub benches: Vec<(String, Bench)>,
    pub current: usize,
}

impl Shelf {
    pub fn bench_mut(&mut self) -> &mut Bench {
        &mut self.benches[self.current].1
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.benches.iter().position(|(known, _)| known == name)
    }
}

/// What one command changed. Toggling it on a shelf takes it back, and toggling again remakes it.
#[derive(Clone)]
pub enum Step {
    Edit(Edit),
    /// Holds the bench that is not on the shelf.
    Replace(Bench),
    /// Holds the position of the bench that is not current.
    Switch(usize),
    /// As `Switch`, to a new last bench, which it holds while that is not on the shelf.
    Create(usize, Option<(String, Bench)>),
}

impl Step {
    pub fn toggle(&mut self, shelf: &mut Shelf) -> Result<(), Error> {
        match self {
            Self::Edit(edit) => shelf.bench_mut().toggle(edit)?,
            Self::Replace(other) => std::mem::swap(shelf.bench_mut(), other),
            Self::Switch(other) => std::mem::swap(&mut shelf.current, other),
            Self::Create(other, held) => {
                match held.take() {
                    Some(named) => shelf.benches.push(named),
                    None => *held = shelf.benches.pop(),
                }
                std::mem::swap(&mut shelf.current, other);
            }
        }
        Ok(())
    }

    fn bytes(&self) -> u64 {
        match self {
            Self::Edit(edit) => edit.bytes,
            Self::Replace(bench) => bench.bytes(),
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
    pub fn undo(&mut self, shelf: &mut Shelf) -> Result<String, Error> {
        let last = self
            .done
            .checked_sub(1)
            .ok_or_else(|| Error::new("there is nothing to undo"))?;
        self.toggle(last, shelf).inspect(|_| self.done -= 1)
    }

    /// Makes again the step last taken back, and returns its label.
    pub fn redo(&mut self, shelf: &mut Shelf) -> Result<String, Error> {
        if self.done == self.records.len() {
            return Err(Error::new("there is nothing to redo"));
        }
        self.toggle(self.done, shelf).inspect(|_| self.done += 1)
    }

    fn toggle(&mut self, index: usize, shelf: &mut Shelf) -> Result<String, Error> {
        let record = Arc::make_mut(&mut self.records[index]);
        record.step.toggle(shelf)?;
        Ok(record.label.clone())
    }
}
