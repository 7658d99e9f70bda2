//! A playground's session, together with the place where it is kept between visits.

use std::path::Path;

use crate::session::{Command, Error, Job, Outcome, Session, Store};

/// A session whose every command is kept, or a fork that is thrown away.
pub struct PlaygroundSession {
    session: Session,
    store: Option<Store>,
    notice: Option<String>,
}

impl PlaygroundSession {
    /// The playground as it was left in the state folder. A large filter makes this slow.
    pub fn kept(folder: &Path) -> Self {
        let (store, session, notice) = Store::open(folder);
        Self {
            session,
            store: Some(store),
            notice,
        }
    }

    /// A lesson's session, now in the learner's own hands.
    pub fn fork(mut session: Session) -> Self {
        session.unsandbox();
        Self {
            session,
            store: None,
            notice: None,
        }
    }

    /// The session.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The commands typed on earlier visits, oldest first.
    pub fn history(&self) -> Vec<String> {
        self.store
            .as_ref()
            .map(|store| store.history().to_vec())
            .unwrap_or_default()
    }

    /// Carries out a command, and keeps it.
    pub async fn apply(&mut self, command: &Command, job: &Job) -> Result<Outcome, Error> {
        let outcome = self.session.apply(command, job).await?;
        let trouble = self
            .store
            .as_mut()
            .and_then(|store| store.record(&self.session, command));
        self.notice = self.notice.take().or(trouble);
        Ok(outcome)
    }

    /// Something the learner should be told, once.
    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }
}
