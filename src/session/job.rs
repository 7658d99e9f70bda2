//! Progress and cancellation, shared between long work and whoever waits for it.

use std::future::poll_fn;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::Poll;

use super::{Error, Host, Isolated};

/// A handle on one piece of long work. Clones share their state.
///
/// Long work is an `async fn` that calls [`pause`](Self::pause) every few milliseconds. A host
/// with threads runs it straight through on one; a host without polls it a slice at a time.
#[derive(Clone, Debug)]
pub struct Job {
    shared: Arc<Shared>,
    host: Arc<dyn Host>,
}

impl Default for Job {
    /// A job on the [`Isolated`] host.
    fn default() -> Self {
        Self {
            shared: Arc::default(),
            host: Arc::new(Isolated),
        }
    }
}

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    done: AtomicU64,
    total: AtomicU64,
}

impl Job {
    /// The same job, to be run on `host`.
    pub fn on(self, host: Arc<dyn Host>) -> Self {
        Self { host, ..self }
    }

    /// Where the work runs.
    pub fn host(&self) -> &Arc<dyn Host> {
        &self.host
    }

    /// Lets the host draw and read keys if it needs to, and fails if the work should stop.
    pub async fn pause(&self) -> Result<(), Error> {
        let mut should_yield = self.host.is_slice_over();
        poll_fn(|context| {
            if std::mem::take(&mut should_yield) {
                context.waker().wake_by_ref();
                return Poll::Pending;
            }
            Poll::Ready(match self.is_cancelled() {
                true => Err(Error::Cancelled),
                false => Ok(()),
            })
        })
        .await
    }

    /// Maps `items` in order, sharing them among the host's threads. It does not pause, so long
    /// work calls it in rounds.
    pub fn map<I: Send, T: Send>(
        &self,
        items: impl IntoIterator<Item = I, IntoIter: Send>,
        work: impl Fn(I) -> T + Sync,
    ) -> Vec<T> {
        let items = items.into_iter();
        if items.size_hint().1.is_some_and(|most| most <= 1) {
            return items.map(work).collect();
        }
        let (queue, done) = (Mutex::new(items.enumerate()), Mutex::new(Vec::new()));
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        self.host.on_each_thread(&|| {
            let results = std::iter::from_fn(next).map(|(index, item)| (index, work(item)));
            let results: Vec<_> = results.collect();
            done.lock()
                .unwrap_or_else(PoisonError::into_inner)
                .extend(results);
        });
        let mut done = done.into_inner().unwrap_or_else(PoisonError::into_inner);
        done.sort_unstable_by_key(|(index, _)| *index);
        done.into_iter().map(|(_, result)| result).collect()
    }

    /// Asks the work to stop soon.
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.shared.cancelled.load(Relaxed)
    }

    /// The share of the work that is done, from 0 to 1; `None` while its size is unknown.
    pub fn progress(&self) -> Option<f64> {
        let total = self.shared.total.load(Relaxed);
        (total > 0).then(|| (self.shared.done.load(Relaxed) as f64 / total as f64).min(1.0))
    }

    /// Begins a stretch of `total` units of work, none of them done. Zero means unknown.
    pub fn start(&self, total: u64) {
        self.shared.done.store(0, Relaxed);
        self.shared.total.store(total, Relaxed);
    }

    /// Records `units` more as done.
    pub fn advance(&self, units: u64) {
        self.shared.done.fetch_add(units, Relaxed);
    }
}
