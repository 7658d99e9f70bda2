//! The session itself: named filters, their truth, and their history.

use std::fmt;

use super::cost::{Cost, SANDBOX};
use super::history::{History, MAX_UNDO_STEPS, NamedFilters, Step};
use super::tracked::{TrackedFilter, Transaction, check_memory};
use super::{Error, Summary};
use crate::filter::{Filter, Spec};
use crate::text::human;

/// The most named filters.
pub const MAX_FILTERS: usize = 64;
/// A lesson keeps a session for each of its steps, and each has its own list.
const MAX_SANDBOX_UNDO_STEPS: usize = 100;

/// Named filters, the truth about each, and undo. It starts with the 8-bit filter, named `a`.
///
/// Cloning is cheap: clones share a filter until one of them writes to it.
#[derive(Clone)]
pub struct Session {
    pub(super) named: NamedFilters,
    pub(super) history: History,
    /// What is left to spend, in a sandbox.
    pub(super) budget: Option<Cost>,
    /// How many steps have been committed.
    pub(super) commits: u64,
}

impl Default for Session {
    fn default() -> Self {
        let first = TrackedFilter::empty(&Spec::default()).expect("eight bits of memory");
        Self::on(NamedFilters {
            filters: vec![("a".to_owned(), first)],
            current: 0,
        })
    }
}

impl Session {
    /// A session for a stranger's lesson. It refuses the commands that touch files, and any
    /// that would take it past 256 MiB of allocation or a few seconds of work in all.
    pub fn sandboxed() -> Self {
        Self {
            history: History::new(MAX_SANDBOX_UNDO_STEPS),
            budget: Some(SANDBOX),
            ..Self::default()
        }
    }

    /// A session for a script that has no `undo` and stops at its first failure. It never
    /// copies a filter, so a bulk command that fails may be left half done.
    pub fn without_undo() -> Self {
        Self {
            history: History::new(0),
            ..Self::default()
        }
    }

    pub(super) fn on(named: NamedFilters) -> Self {
        Self {
            named,
            history: History::new(MAX_UNDO_STEPS),
            budget: None,
            commits: 0,
        }
    }

    /// Charges this sandbox for what a clone of it has spent. Otherwise a lesson could get round
    /// its limits by doing its work in clones.
    pub fn take_budget_of(&mut self, fork: &Self) {
        self.budget = fork.budget;
    }

    /// Lifts the sandbox and forgets what could be undone, for a fork into the playground.
    pub fn unsandbox(&mut self) {
        *self = Self::on(self.named.clone());
    }

    /// The current filter.
    pub fn filter(&self) -> &Filter {
        &self.tracked().filter
    }

    /// The current filter's figures.
    pub fn summary(&self) -> Summary {
        let (name, tracked) = &self.named.filters[self.named.current];
        Summary::of(name, tracked)
    }

    pub(super) fn tracked(&self) -> &TrackedFilter {
        &self.named.filters[self.named.current].1
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.named.filters.iter().map(|(name, _)| name.as_str())
    }

    pub(super) fn named(&self, name: &str) -> Result<&TrackedFilter, Error> {
        let found = self
            .named
            .position(name)
            .map(|at| &self.named.filters[at].1);
        found.ok_or_else(|| {
            let advice = format!(
                "name {}, or make it with: use {name}",
                human::list(self.names(), "or")
            );
            Error::unknown("filter", name, None, &advice)
        })
    }
}

/// The ways to change a session. Each returns a [`Step`], which must then be committed or
/// rolled back.
impl Session {
    /// Lets `work` change the current filter: by at most `items` items, or else wholesale.
    /// If it fails, nothing has changed.
    pub(super) async fn edit<T>(
        &mut self,
        items: Option<u64>,
        work: impl AsyncFnOnce(&mut Transaction) -> Result<T, Error>,
    ) -> Result<(T, Step), Error> {
        let tracked = self.named.current_mut();
        let recorded = items.filter(|&items| tracked.records_cells(items));
        if recorded.is_none() && self.history.is_kept() {
            let (mut copy, bytes) = (tracked.clone(), tracked.copy_bytes());
            let (value, _) = copy.edit(false, work).await?;
            return Ok((value, self.replace(copy).holding(bytes)));
        }
        let record = recorded.is_some_and(|items| items == 1 || self.history.is_kept());
        if let Some(items @ 2..) = recorded.filter(|_| record) {
            // Lists that grow by doubling may take twice what they hold.
            check_memory(2 * tracked.undo_bytes(items))?;
        }
        let (value, edit) = tracked.edit(record, work).await?;
        Ok((value, edit.into()))
    }

    /// Puts `tracked` in the current filter's place.
    pub(super) fn replace(&mut self, tracked: TrackedFilter) -> Step {
        let current = self.named.current;
        let filters = vec![(self.named.filters[current].0.clone(), tracked)];
        self.named
            .splice(current..current + 1, NamedFilters { filters, current })
    }

    /// Makes the filter of this name current. A new one is empty, and shaped like the last.
    pub(super) fn switch(&mut self, name: &str) -> Result<Step, Error> {
        let end = self.named.filters.len();
        let (filters, current) = match self.named.position(name) {
            Some(position) => (Vec::new(), position),
            None if end == MAX_FILTERS => {
                return Err(Error::new(format!(
                    "the limit is {MAX_FILTERS} named filters; use one of those"
                )));
            }
            None => (
                vec![(
                    name.to_owned(),
                    TrackedFilter::unused(self.filter().empty_like()?),
                )],
                end,
            ),
        };
        Ok(self
            .named
            .splice(end..end, NamedFilters { filters, current }))
    }

    /// Puts `named` in place of every filter.
    pub(super) fn replace_all(&mut self, named: NamedFilters) -> Step {
        self.named.splice(0..self.named.filters.len(), named)
    }

    /// Makes `step`, which `command` took, the next to be undone.
    pub(super) fn commit(&mut self, command: impl fmt::Display, step: Step) {
        self.commits += 1;
        if self.history.is_kept() {
            self.history
                .push(human::shortened(&command.to_string()), step);
        }
    }

    /// Takes back a step that turned out to change nothing, so that it uses up no `undo`.
    pub(super) fn roll_back(&mut self, mut step: Step) -> Result<(), Error> {
        self.named.reverse(&mut step)
    }

    /// Takes back the last step, and returns its command.
    pub(super) fn undo(&mut self) -> Result<String, Error> {
        self.history.undo(&mut self.named)
    }

    /// Takes again the step last undone, and returns its command.
    pub(super) fn redo(&mut self) -> Result<String, Error> {
        self.history.redo(&mut self.named)
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Session").field(&self.summary()).finish()
    }
}
