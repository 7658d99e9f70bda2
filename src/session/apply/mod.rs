//! Carrying out commands.

mod bulk;
mod explain;
mod hunt;
mod item;
mod saved;

pub use explain::QUICK_SEARCH;
pub use hunt::{expected_tries, films};

use super::history::Step;
use super::item_file::ItemFile;
use super::items::Item;
use super::ledger::Combination;
use super::tracked::{TrackedFilter, Transaction};
use super::{COMMANDS, Command, Error, Event, Job, Outcome, Probe, Session};
use crate::filter::{Spec, sizing};

/// Takes each line that `query-file --list` finds.
type Lister<'a> = &'a mut dyn FnMut(&str) -> std::io::Result<()>;
/// What a command did, and the step that takes it back if it was a change.
type Applied = Result<(Event, Option<Step>), Error>;

impl Session {
    /// Carries out a command. A failure, cancellation included, leaves everything as it was.
    pub async fn apply(&mut self, command: &Command, job: &Job) -> Result<Outcome, Error> {
        self.apply_listing(command, job, &mut |_| Ok(())).await
    }

    /// As [`apply`](Self::apply), and hands `list` every line that `query-file --list` finds.
    pub async fn apply_listing(
        &mut self,
        command: &Command,
        job: &Job,
        list: Lister<'_>,
    ) -> Result<Outcome, Error> {
        job.start(0);
        job.pause().await?;
        self.check_sandbox(command)?;
        let applied = self.dispatch(command, job, list).await?;
        let event = self.finish(command, applied);
        Ok(self.outcome(command.word(), event))
    }

    /// Carries out a command from the kept playground, without the work of reporting on it.
    pub(super) async fn replay(&mut self, command: &Command, job: &Job) -> Result<(), Error> {
        let applied = match command {
            Command::Remove(typed) => {
                self.change(Some(1), async |tx| item::remove(tx, typed, None).await)
                    .await
            }
            _ => self.dispatch(command, job, &mut |_| Ok(())).await,
        };
        self.finish(command, applied?);
        Ok(())
    }

    /// The `hash` outcome for the item of a half-typed `add Tit`, `query Tit` and so on.
    pub fn preview(&self, line: &str) -> Option<Outcome> {
        let event = self.hash(line.parse::<Command>().ok()?.item()?).ok()?;
        Some(self.outcome("hash", event))
    }

    fn outcome(&self, command: &str, event: Event) -> Outcome {
        Outcome {
            command: command.to_owned(),
            event,
            filter: self.summary(),
        }
    }

    fn check_sandbox(&mut self, command: &Command) -> Result<(), Error> {
        let Some(mut budget) = self.budget else {
            return Ok(());
        };
        if command.path().is_some() {
            let word = command.word();
            return Err(Error::new(format!(
                "a lesson cannot touch files; try {word} in the playground"
            )));
        }
        budget.spend(self.cost(command))?;
        self.budget = Some(budget);
        Ok(())
    }

    async fn dispatch(&mut self, command: &Command, job: &Job, list: Lister<'_>) -> Applied {
        let event = match command {
            Command::New(spec) => {
                return Ok((Event::New, Some(self.replace(TrackedFilter::empty(spec)?))));
            }
            Command::Add(typed) => {
                return self.change(Some(1), async |tx| item::add(tx, typed)).await;
            }
            Command::Remove(typed) => {
                return self
                    .change(Some(1), async |tx| item::remove(tx, typed, Some(job)).await)
                    .await;
            }
            Command::Fill(count) => {
                return self
                    .change(Some(*count), async |tx| bulk::fill(tx, *count, job).await)
                    .await;
            }
            Command::AddFile(path) => {
                let file = ItemFile::open(path, self.filter().encoding())?;
                let most_items = file.bytes.map(|bytes| bytes.div_ceil(2));
                return self
                    .change(most_items, async |tx| {
                        bulk::add_file(tx, &file, path, job).await
                    })
                    .await;
            }
            Command::Use(name) => {
                let created = self.named.position(name).is_none();
                return Ok((Event::Use { created }, Some(self.switch(name)?)));
            }
            Command::Union(name) => return self.combine(Combination::Union, name).await,
            Command::Intersect(name) => return self.combine(Combination::Intersection, name).await,
            Command::Open {
                path,
                format,
                encoding,
            } => {
                let encoding = encoding.unwrap_or(self.filter().encoding());
                let tracked = saved::open(path, *format, encoding, job)?;
                let (path, format) = (path.clone(), *format);
                return Ok((Event::Open { path, format }, Some(self.replace(tracked))));
            }
            Command::Undo => Event::Undo {
                undone: self.undo()?,
            },
            Command::Redo => Event::Redo {
                redone: self.redo()?,
            },
            Command::Query(typed) => explain::query(self.tracked(), typed)?,
            Command::Why(typed) => explain::why(self.tracked(), typed, job).await?,
            Command::Hash(typed) => self.hash(typed)?,
            Command::Collide => hunt::collide(self.tracked(), job)?,
            Command::Verify => hunt::verify(self.tracked(), job).await?,
            Command::Reload => saved::reload(self.filter())?,
            Command::Measure(count) => hunt::measure(self.tracked(), *count, job).await?,
            Command::QueryFile { path, list: wanted } => {
                bulk::query_file(self.tracked(), path, job, wanted.then_some(list))?
            }
            Command::Save {
                path,
                format,
                replace,
            } => saved::save(self.filter(), path, *format, *replace, job)?,
            Command::Size(spec) => size(spec)?,
            Command::Stats => Event::Stats,
            Command::Help(topic) => Event::Help {
                commands: topic.map_or(COMMANDS, std::slice::from_ref),
            },
        };
        Ok((event, None))
    }

    fn finish(&mut self, command: &Command, (event, step): (Event, Option<Step>)) -> Event {
        if let Some(step) = step {
            self.commit(command, step);
        }
        event
    }

    async fn change(
        &mut self,
        items: Option<u64>,
        work: impl AsyncFnOnce(&mut Transaction) -> Result<Event, Error>,
    ) -> Applied {
        let (event, step) = self.edit(items, work).await?;
        Ok((event, Some(step)))
    }

    fn hash(&self, typed: &str) -> Result<Event, Error> {
        Ok(Event::Hash {
            probe: Probe::new(self.filter(), &Item::new(self.filter(), typed)?),
        })
    }

    async fn combine(&mut self, how: Combination, name: &str) -> Applied {
        let other = self.named(name)?.clone();
        // This also refuses a mismatch before anything is copied.
        let overlap = self.filter().estimated_overlap(&other.filter)?;
        self.change(None, async |transaction| {
            let ones_before = transaction.filter.ones();
            match how {
                Combination::Union => transaction.filter.union(&other.filter)?,
                Combination::Intersection => transaction.filter.intersect(&other.filter)?,
            }
            transaction.ledger.combine(how, name, &other.ledger);
            Ok(Event::Combine {
                other: name.to_owned(),
                overlap,
                ones_before,
            })
        })
        .await
    }
}

fn size(spec: &Spec) -> Result<Event, Error> {
    let sizing::Sizing { n, p, m, k } = sizing::solve(spec.n, spec.p, spec.m, spec.k)?;
    Ok(Event::Size {
        n,
        p,
        m,
        k,
        bytes: m.div_ceil(64) * 8,
        bits_per_item: m as f64 / n as f64,
        lower_bound: sizing::lower_bound_bits(p),
        forecast: sizing::forecast(n, m, k),
    })
}
