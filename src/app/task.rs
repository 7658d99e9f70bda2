//! Work that the host runs for a screen, so that drawing never waits for it.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

use ratatui::text::{Line, Span};

use crate::session::{Host, Job};
use crate::view::theme;

/// How often to redraw the progress of running work.
pub const PROGRESS_TICK: Duration = Duration::from_millis(100);

type Wake<'a> = &'a dyn Fn();
type Running<'a> = Pin<Box<dyn Future<Output = ()> + 'a>>;
type Start = dyn for<'a> FnOnce(Arc<dyn Host>, Wake<'a>) -> Running<'a> + Send;

/// The part of a task that the host runs. It can be sent to a thread until it has started.
pub struct Work(Box<Start>);

impl Work {
    /// Does the work, calling `wake` whenever there is news, and at the end.
    pub async fn run(self, host: Arc<dyn Host>, wake: Wake<'_>) {
        (self.0)(host, wake).await;
        wake();
    }
}

/// The part that a screen keeps. Dropping it cancels the work.
#[derive(Debug)]
pub struct Task<T> {
    job: Job,
    results: Receiver<T>,
    running: bool,
}

impl<T: Send + 'static> Task<T> {
    /// Prepares `work`, which may send any number of results. It begins once the host is given the [`Work`].
    pub fn new(work: impl AsyncFnOnce(&Job, &dyn Fn(T)) + Send + 'static) -> (Self, Work) {
        let (sender, results) = mpsc::channel();
        let job = Job::default();
        let task = Self {
            job: job.clone(),
            results,
            running: true,
        };
        let start: Box<Start> = Box::new(move |host, wake| {
            Box::pin(async move {
                let send = |result| {
                    if sender.send(result).is_ok() {
                        wake();
                    }
                };
                work(&job.on(host), &send).await;
            })
        });
        (task, Work(start))
    }

    /// The results that have arrived. Call it on [`Message::Wake`](super::Message::Wake).
    pub fn drain(&mut self) -> Vec<T> {
        let mut arrived = Vec::new();
        loop {
            match self.results.try_recv() {
                Ok(result) => arrived.push(result),
                Err(error) => {
                    self.running = error == TryRecvError::Empty;
                    return arrived;
                }
            }
        }
    }

    /// Whether the work was still going at the last [`drain`](Self::drain).
    pub fn is_running(&self) -> bool {
        self.running
    }

    /// Asks the work to stop.
    pub fn cancel(&self) {
        self.job.cancel();
    }

    /// Whether it has been asked to stop.
    pub fn is_cancelled(&self) -> bool {
        self.job.is_cancelled()
    }

    /// Whether the work has said how large it is.
    pub fn has_progress(&self) -> bool {
        self.job.progress().is_some()
    }

    /// A bar that shows how far the work has come.
    pub fn progress(&self) -> Line<'static> {
        let share = self.job.progress().unwrap_or(0.0);
        let mut line = theme::gauge(share, 24);
        line.push_span(Span::styled(
            format!(" {:.0}%", share * 100.0),
            theme::QUIET,
        ));
        line
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.job.cancel();
    }
}
