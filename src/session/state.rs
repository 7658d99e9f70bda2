//! The session itself: named filters, their truth, and their history.

use std::fmt;
use std::sync::Arc;

use super::cost::{Cost, SANDBOX};
use super::history::{History, NamedFilters, Step};
use super::tracked::{Reversal, Revision, TrackedFilter, Transaction, shape};
use super::{Command, Error, Summary};
use crate::filter::{Filter, Spec};
use crate::text::human;

const MAX_FILTERS: usize = 64;
const UNDO_STEPS: usize = 10_000;
/// A lesson keeps a session for each of its steps, and each has its own list.
const SANDBOX_UNDO_STEPS: usize = 100;

/// Named filters, the truth about each, and undo. It starts with the 8-bit filter, named `a`.
///
/// Cloning is cheap: clones share a filter until one of them writes to it.
#[derive(Clone)]
pub struct Session {
    pub(super) named: NamedFilters,
    pub(super) history: History,
    /// What is left to spend, in a sandbox.
    pub(super) budget: Option<Cost>,
    pub(super) revision: Revision,
    /// The revision before the last changing command.
    pub(super) previous: Option<Revision>,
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
            history: History::new(SANDBOX_UNDO_STEPS),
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
            history: History::new(UNDO_STEPS),
            budget: None,
            revision: Revision::fresh(),
            previous: None,
        }
    }

    /// Charges this sandbox for what a fork of it has spent, so that forking buys no more.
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

/// The ways to change a session. Each returns a [`Step`], which must then be committed.
impl Session {
    /// Lets `work` change the current filter: by at most `items` items, or else wholesale.
    /// If it fails, nothing has changed.
    pub(super) async fn edit<T>(
        &mut self,
        items: Option<u64>,
        work: impl AsyncFnOnce(&mut Transaction) -> Result<T, Error>,
    ) -> Result<(T, Step), Error> {
        let tracked = self.named.current_mut();
        let reversal = match items {
            Some(1) => Reversal::by_cells(),
            _ if !self.history.is_kept() => Reversal::Impossible,
            Some(items) if Reversal::cells_suit(&tracked.filter, items) => {
                Reversal::by_cells_for(&tracked.filter, items)?
            }
            _ => Reversal::Copy(Arc::clone(&tracked.filter)),
        };
        let (value, edit) = tracked.edit(reversal, work).await?;
        Ok((value, Step::Edit(edit)))
    }

    /// Puts `tracked` in the current filter's place.
    pub(super) fn replace(&mut self, tracked: TrackedFilter) -> Step {
        Step::Replace(std::mem::replace(self.named.current_mut(), tracked))
    }

    /// Makes the filter of this name current. A new one is empty, and shaped like the last.
    pub(super) fn switch(&mut self, name: &str) -> Result<Step, Error> {
        let count = self.named.filters.len();
        let mut step = match self.named.position(name) {
            Some(position) => Step::Switch(position),
            None if count == MAX_FILTERS => {
                return Err(Error::new(format!(
                    "the limit is {MAX_FILTERS} named filters; use one of those"
                )));
            }
            None => {
                let empty = TrackedFilter::empty(&shape(self.filter()))?;
                Step::Create(count, Some((name.to_owned(), empty)))
            }
        };
        step.toggle(&mut self.named).map(|()| step)
    }

    /// Makes `step`, which `command` took, the next to be undone.
    pub(super) fn commit(&mut self, command: &Command, step: Step) {
        self.revise();
        if self.history.is_kept() {
            self.history
                .push(human::shortened(&command.to_string()), step);
        }
    }

    /// Takes back the last step, and returns its command.
    pub(super) fn undo(&mut self) -> Result<String, Error> {
        self.history
            .undo(&mut self.named)
            .inspect(|_| self.revise())
    }

    /// Takes again the step last undone, and returns its command.
    pub(super) fn redo(&mut self) -> Result<String, Error> {
        self.history
            .redo(&mut self.named)
            .inspect(|_| self.revise())
    }

    fn revise(&mut self) {
        self.previous = Some(std::mem::replace(&mut self.revision, Revision::fresh()));
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Session").field(&self.summary()).finish()
    }
}
