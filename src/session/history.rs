//! The named filters, and the steps that undo and redo move through.

use std::collections::VecDeque;
use std::mem;
use std::ops::Range;
use std::sync::Arc;

use super::Error;
use super::tracked::{Edit, TrackedFilter};

/// The most memory kept for undo. The newest step is kept whatever it takes.
pub const MAX_UNDO_BYTES: u64 = 256 << 20;
/// The most steps kept for undo.
pub const MAX_UNDO_STEPS: usize = 10_000;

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

/// What one command changed. Reversing it undoes the command, and reversing it again redoes it.
#[derive(Clone)]
pub struct Step {
    difference: Difference,
    /// Roughly the memory that it held when it was made.
    bytes: u64,
}

#[derive(Clone)]
enum Difference {
    /// A few cells of the current filter.
    Cells(Edit),
    /// Whole filters: those to put in place of the ones in `range`, and which is then current.
    Filters {
        range: Range<usize>,
        other: NamedFilters,
    },
}

impl NamedFilters {
    /// Puts `other`'s filters in place of those in `range`, and adopts its `current`.
    pub fn splice(&mut self, mut range: Range<usize>, mut other: Self) -> Step {
        self.exchange(&mut range, &mut other);
        Step {
            bytes: other
                .filters
                .iter()
                .map(|(_, tracked)| tracked.bytes())
                .sum(),
            difference: Difference::Filters { range, other },
        }
    }

    /// Undoes the latest step, or redoes the one last undone.
    pub fn reverse(&mut self, step: &mut Step) -> Result<(), Error> {
        match &mut step.difference {
            Difference::Cells(edit) => self.current_mut().reverse(edit)?,
            Difference::Filters { range, other } => self.exchange(range, other),
        }
        Ok(())
    }

    fn exchange(&mut self, range: &mut Range<usize>, other: &mut Self) {
        // Only the current filter may hold an index, which bounds the memory spent on them.
        self.current_mut().ledger.forget_index();
        let incoming = mem::take(&mut other.filters);
        let outgoing = mem::replace(range, range.start..range.start + incoming.len());
        other.filters = self.filters.splice(outgoing, incoming).collect();
        mem::swap(&mut self.current, &mut other.current);
    }
}

impl From<Edit> for Step {
    fn from(edit: Edit) -> Self {
        Self {
            bytes: edit.bytes(),
            difference: Difference::Cells(edit),
        }
    }
}

impl Step {
    /// The same step, known to hold only `bytes` that nothing else does.
    pub fn holding(self, bytes: u64) -> Self {
        Self { bytes, ..self }
    }
}

/// The steps that can be undone and redone, within a bound on their number and memory.
#[derive(Clone)]
pub struct History {
    max_steps: usize,
    /// Each with its command, oldest first. Those from `done` on have been undone.
    steps: VecDeque<Arc<(String, Step)>>,
    done: usize,
    bytes: u64,
}

impl History {
    pub fn new(max_steps: usize) -> Self {
        Self {
            max_steps,
            steps: VecDeque::new(),
            done: 0,
            bytes: 0,
        }
    }

    /// Whether it keeps any steps at all.
    pub fn is_kept(&self) -> bool {
        self.max_steps > 0
    }

    /// Adds a step that has just been taken, and forgets what could be redone.
    pub fn push(&mut self, label: String, step: Step) {
        let undone = self.steps.drain(self.done..);
        self.bytes -= undone.map(|labelled| labelled.1.bytes).sum::<u64>();
        let newest = step.bytes;
        self.bytes += newest;
        self.steps.push_back(Arc::new((label, step)));
        while self.steps.len() > self.max_steps
            || self.steps.len() > 1 && self.bytes - newest > MAX_UNDO_BYTES
        {
            self.bytes -= self
                .steps
                .pop_front()
                .map_or(0, |labelled| labelled.1.bytes);
        }
        self.done = self.steps.len();
    }

    /// The step that an undo, or else a redo, would reverse.
    pub fn next(&self, undo: bool) -> Option<&Step> {
        Some(&self.steps.get(self.done.checked_sub(undo.into())?)?.1)
    }

    /// The size of the cell changes that an undo, or else a redo, would go through.
    pub fn noted_bytes(&self, undo: bool) -> u64 {
        let is_cells = |step: &&Step| matches!(step.difference, Difference::Cells(_));
        self.next(undo)
            .filter(is_cells)
            .map_or(0, |step| step.bytes)
    }

    /// Takes back the last step, and returns its label.
    pub fn undo(&mut self, named: &mut NamedFilters) -> Result<String, Error> {
        let last = self
            .done
            .checked_sub(1)
            .ok_or_else(|| Error::new("there is nothing to undo"))?;
        self.reverse(last, named).inspect(|_| self.done -= 1)
    }

    /// Takes again the step last undone, and returns its label.
    pub fn redo(&mut self, named: &mut NamedFilters) -> Result<String, Error> {
        if self.done == self.steps.len() {
            return Err(Error::new("there is nothing to redo"));
        }
        self.reverse(self.done, named).inspect(|_| self.done += 1)
    }

    fn reverse(&mut self, index: usize, named: &mut NamedFilters) -> Result<String, Error> {
        let (label, step) = Arc::make_mut(&mut self.steps[index]);
        named.reverse(step).map(|()| label.clone())
    }
}
