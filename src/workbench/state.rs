//! The workbench itself: named filters, their truth, and their history.

use std::fmt;

use super::bench::{Bench, Revision};
use super::cost::{Cost, SANDBOX};
use super::history::{History, Shelf};
use super::{Error, Summary, human};
use crate::filter::{Filter, Spec};

const UNDO_STEPS: usize = 10_000;
/// A lesson keeps a workbench for each of its steps, and each has its own list.
const SANDBOX_UNDO_STEPS: usize = 100;

/// Named filters, the truth about each, and undo. It starts with the 8-bit filter, named `a`.
///
/// Cloning is cheap: clones share a filter until one of them writes to it.
#[derive(Clone)]
pub struct Workbench {
    pub(super) shelf: Shelf,
    pub(super) history: History,
    /// What is left to spend, in a sandbox.
    pub(super) budget: Option<Cost>,
    pub(super) revision: Revision,
    /// The revision before the last changing command.
    pub(super) previous: Option<Revision>,
}

impl Default for Workbench {
    fn default() -> Self {
        let first = Bench::empty(&Spec::default()).expect("eight bits of memory");
        Self::on(Shelf {
            benches: vec![("a".to_owned(), first)],
            current: 0,
        })
    }
}

impl Workbench {
    /// A workbench for a stranger's lesson. It refuses the commands that touch files, and any
    /// that would take it past 256 MiB of allocation or a few seconds of work in all.
    pub fn sandboxed() -> Self {
        Self {
            history: History::new(SANDBOX_UNDO_STEPS),
            budget: Some(SANDBOX),
            ..Self::default()
        }
    }

    /// A workbench for a script that has no `undo` and stops at its first failure. It never
    /// copies a filter, so a bulk command that fails may be left half done.
    pub fn without_undo() -> Self {
        Self {
            history: History::new(0),
            ..Self::default()
        }
    }

    pub(super) fn on(shelf: Shelf) -> Self {
        Self {
            shelf,
            history: History::new(UNDO_STEPS),
            budget: None,
            revision: Revision::fresh(),
            previous: None,
        }
    }

    /// Charges this sandbox for what a fork of it has spent, so that forking buys no more.
    pub fn pay_for(&mut self, fork: &Self) {
        self.budget = fork.budget;
    }

    /// Lifts the sandbox and forgets what could be undone, for a fork into the playground.
    pub fn unsandbox(&mut self) {
        *self = Self::on(self.shelf.clone());
    }

    /// The current filter.
    pub fn filter(&self) -> &Filter {
        &self.bench().filter
    }

    /// The current filter's figures.
    pub fn summary(&self) -> Summary {
        let (name, bench) = &self.shelf.benches[self.shelf.current];
        Summary::of(name, bench)
    }

    pub(super) fn bench(&self) -> &Bench {
        &self.shelf.benches[self.shelf.current].1
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.shelf.benches.iter().map(|(name, _)| name.as_str())
    }

    pub(super) fn named(&self, name: &str) -> Result<&Bench, Error> {
        let found = self
            .shelf
            .position(name)
            .map(|at| &self.shelf.benches[at].1);
        found.ok_or_else(|| {
            let advice = format!(
                "name {}, or make it with: use {name}",
                human::list(self.names(), "or")
            );
            Error::unknown("filter", name, None, &advice)
        })
    }
}

impl fmt::Debug for Workbench {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Workbench").field(&self.summary()).finish()
    }
}
