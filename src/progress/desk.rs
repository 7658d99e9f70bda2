//! A playground's workbench, together with the place where it is kept between visits.

use std::path::Path;

use crate::workbench::{Command, Error, Job, Outcome, Store, Workbench};

/// A workbench whose every command is kept, or a fork that is thrown away.
pub struct Desk {
    bench: Workbench,
    store: Option<Store>,
    notice: Option<String>,
}

impl Desk {
    /// The playground as it was left in the state folder. A large filter makes this slow.
    pub fn kept(folder: &Path) -> Self {
        let (store, bench, notice) = Store::open(folder);
        Self {
            bench,
            store: Some(store),
            notice,
        }
    }

    /// A lesson's workbench, now in the learner's own hands.
    pub fn fork(mut bench: Workbench) -> Self {
        bench.unsandbox();
        Self {
            bench,
            store: None,
            notice: None,
        }
    }

    /// The workbench.
    pub fn bench(&self) -> &Workbench {
        &self.bench
    }

    /// The commands typed on earlier visits, oldest first.
    pub fn history(&self) -> Vec<String> {
        self.store
            .as_ref()
            .map(|store| store.history().to_vec())
            .unwrap_or_default()
    }

    /// Carries out a command, and keeps it.
    pub fn apply(&mut self, command: &Command, job: &Job) -> Result<Outcome, Error> {
        let outcome = self.bench.apply(command, job)?;
        let trouble = self
            .store
            .as_mut()
            .and_then(|store| store.record(&self.bench, command));
        self.notice = self.notice.take().or(trouble);
        Ok(outcome)
    }

    /// Something the learner should be told, once.
    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }
}
