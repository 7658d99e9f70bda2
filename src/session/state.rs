//! The session itself: named filters, their truth, and their history.

use std::fmt;

use super::cost::{Cost, SANDBOX};
use super::history::{History, NamedFilters};
use super::tracked::{Revision, TrackedFilter};
use super::{Error, Summary};
use crate::filter::{Filter, Spec};
use crate::text::human;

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

impl fmt::Debug for Session {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Workbench").field(&self.summary()).finish()
    }
}
