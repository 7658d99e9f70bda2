//! A playground's session, together with the place where it is kept between visits.

use std::io;
use std::sync::Arc;

use super::store::{self, Opened, PlaygroundStore};
use super::{Command, Error, Job, Outcome, Session, Storage};
use crate::text::human;

/// A session whose every command is kept, or a fork that is thrown away.
pub struct PlaygroundSession {
    session: Session,
    /// `None` for a fork, and once storage has failed.
    store: Option<PlaygroundStore>,
    history: Vec<String>,
    notices: Vec<String>,
}

impl PlaygroundSession {
    /// The playground as it was left in `storage`. Whatever goes wrong becomes a
    /// [notice](Self::take_notice), and the playground still works.
    pub async fn open(storage: Arc<dyn Storage>, job: &Job) -> Self {
        let mut opened = Opened::default();
        let store = PlaygroundStore::open(storage, &mut opened, job).await;
        let Opened {
            session,
            history,
            mut notices,
        } = opened;
        let store = store.map_err(|error| notices.push(not_kept(&error))).ok();
        Self {
            session,
            store,
            history,
            notices,
        }
    }

    /// A lesson's session, now in the learner's own hands.
    pub fn fork(mut session: Session) -> Self {
        session.unsandbox();
        Self::unsaved(session)
    }

    /// `session` as it is, sandbox included, with nothing kept.
    pub fn unsaved(session: Session) -> Self {
        Self {
            session,
            store: None,
            history: Vec::new(),
            notices: Vec::new(),
        }
    }

    /// The session.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The commands typed on this and earlier visits, oldest first.
    pub fn history(&self) -> Vec<String> {
        self.history.clone()
    }

    /// Carries out a command, and keeps it.
    pub async fn apply(&mut self, command: &Command, job: &Job) -> Result<Outcome, Error> {
        if let (Some(undo), Some(store)) = (direction(command), &mut self.store)
            && self.session.history.next(undo).is_none()
            && let Err(error) = store.journal.supply(&mut self.session, undo, job).await
        {
            job.pause().await?;
            return Err(Error::new(format!("cannot {command}: {error}")));
        }
        let commits = self.session.commits;
        let outcome = self.session.apply(command, job).await?;
        let has_changed = self.session.commits != commits || direction(command).is_some();
        if let Err(error) = self.keep(command, has_changed) {
            self.notices.push(not_kept(&error));
            self.store = None;
        }
        Ok(outcome)
    }

    fn keep(&mut self, command: &Command, has_changed: bool) -> io::Result<()> {
        let line = store::history_line(&self.history, command);
        self.history.extend(line.clone());
        let Some(store) = &mut self.store else {
            return Ok(());
        };
        if has_changed {
            store.journal.record(&self.session, command)?;
        }
        line.map_or(Ok(()), |line| store.append_history(&line))
    }

    /// Something the learner should be told, once.
    pub fn take_notice(&mut self) -> Option<String> {
        let notice = std::mem::take(&mut self.notices).join(" ");
        (!notice.is_empty()).then(|| human::printable(&notice).into_owned())
    }
}

/// `true` for `undo`, `false` for `redo`.
fn direction(command: &Command) -> Option<bool> {
    matches!(command, Command::Undo | Command::Redo).then_some(matches!(command, Command::Undo))
}

fn not_kept(error: &io::Error) -> String {
    format!("The playground cannot be kept ({error}). It still works; save PATH keeps a filter.")
}
