//! Carrying out commands.

mod bulk;
mod explain;
mod hunt;
mod item;
mod saved;

pub use explain::QUICK_SEARCH;
pub use hunt::{expected_tries, films};

use std::sync::Arc;

use super::history::Step;
use super::item_file::ItemFile;
use super::items::Item;
use super::ledger::Combination;
use super::tracked::{Reversal, Revision, TrackedFilter, Transaction, shape};
use super::{COMMANDS, Command, Error, Event, Job, Outcome, Probe, Session};
use crate::filter::{Spec, sizing};
use crate::text::human;

const MAX_FILTERS: usize = 64;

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
        let applied = self.dispatch(command, job, list)?;
        let event = self.commit(command, applied);
        Ok(self.outcome(command.word(), event))
    }

    /// Carries out a command from the kept playground, without the work of reporting on it.
    pub(super) fn replay(&mut self, command: &Command) -> Result<(), Error> {
        let applied = match command {
            Command::Remove(typed) => self.edit(Some(1), |transaction| {
                item::remove(transaction, typed, None)
            }),
            _ => self.dispatch(command, &Job::default(), &mut |_| Ok(())),
        };
        self.commit(command, applied?);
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

    fn dispatch(&mut self, command: &Command, job: &Job, list: Lister) -> Applied {
        let event = match command {
            Command::New(spec) => {
                return self.step(Event::New, Step::Replace(TrackedFilter::empty(spec)?));
            }
            Command::Add(typed) => {
                return self.edit(Some(1), |transaction| item::add(transaction, typed));
            }
            Command::Remove(typed) => {
                return self.edit(Some(1), |transaction| {
                    item::remove(transaction, typed, Some(job))
                });
            }
            Command::Fill(count) => {
                return self.edit(Some(*count), |transaction| {
                    bulk::fill(transaction, *count, job)
                });
            }
            Command::AddFile(path) => {
                let file = ItemFile::open(path, self.filter().encoding())?;
                let most_items = file.bytes.map(|bytes| bytes.div_ceil(2));
                return self.edit(most_items, |transaction| {
                    bulk::add_file(transaction, &file, path, job)
                });
            }
            Command::Use(name) => return self.switch(name),
            Command::Union(name) => return self.combine(Combination::Union, name),
            Command::Intersect(name) => return self.combine(Combination::Intersection, name),
            Command::Open {
                path,
                format,
                encoding,
            } => {
                let encoding = encoding.unwrap_or(self.filter().encoding());
                let tracked = saved::open(path, *format, encoding, job)?;
                return self.step(
                    Event::Open {
                        path: path.clone(),
                        format: *format,
                    },
                    Step::Replace(tracked),
                );
            }
            Command::Undo => Event::Undo {
                undone: self.history.undo(&mut self.named)?,
            },
            Command::Redo => Event::Redo {
                redone: self.history.redo(&mut self.named)?,
            },
            Command::Query(typed) => explain::query(self.tracked(), typed)?,
            Command::Why(typed) => explain::why(self.tracked(), typed, job)?,
            Command::Hash(typed) => self.hash(typed)?,
            Command::Collide => hunt::collide(self.tracked(), job)?,
            Command::Verify => hunt::verify(self.tracked(), job)?,
            Command::Reload => saved::reload(self.filter())?,
            Command::Measure(count) => hunt::measure(self.tracked(), *count, job)?,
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

    fn commit(&mut self, command: &Command, (event, step): (Event, Option<Step>)) -> Event {
        if step.is_some() || matches!(command, Command::Undo | Command::Redo) {
            self.previous = Some(std::mem::replace(&mut self.revision, Revision::fresh()));
        }
        if let Some(step) = step.filter(|_| self.history.is_kept()) {
            self.history
                .push(human::shortened(&command.to_string()), step);
        }
        event
    }

    fn step(&mut self, event: Event, mut step: Step) -> Applied {
        step.toggle(&mut self.named)?;
        Ok((event, Some(step)))
    }

    /// Lets `work` change the current bench: by at most `items` items, or else wholesale.
    fn edit(
        &mut self,
        items: Option<u64>,
        work: impl FnOnce(&mut Transaction) -> Result<Event, Error>,
    ) -> Applied {
        let tracked = self.named.current_mut();
        let reversal = match items {
            Some(1) => Reversal::by_cells(),
            _ if !self.history.is_kept() => Reversal::Impossible,
            Some(items) if Reversal::cells_suit(&tracked.filter, items) => {
                Reversal::by_cells_for(&tracked.filter, items)?
            }
            _ => Reversal::Copy(Arc::clone(&tracked.filter)),
        };
        let (event, edit) = tracked.edit(reversal, work)?;
        Ok((event, Some(Step::Edit(edit))))
    }

    fn hash(&self, typed: &str) -> Result<Event, Error> {
        Ok(Event::Hash {
            probe: Probe::new(self.filter(), &Item::new(self.filter(), typed)?),
        })
    }

    fn switch(&mut self, name: &str) -> Applied {
        let count = self.named.filters.len();
        let step = match self.named.position(name) {
            Some(position) => Step::Switch(position),
            None if count == MAX_FILTERS => {
                return Err(Error::new(format!(
                    "the limit is {MAX_FILTERS} named filters; use one of those"
                )));
            }
            None => Step::Create(
                count,
                Some((
                    name.to_owned(),
                    TrackedFilter::empty(&shape(self.filter()))?,
                )),
            ),
        };
        self.step(
            Event::Use {
                created: matches!(step, Step::Create(..)),
            },
            step,
        )
    }

    fn combine(&mut self, how: Combination, name: &str) -> Applied {
        let other = self.named(name)?.clone();
        // This also refuses a mismatch before anything is copied.
        let overlap = self.filter().estimated_overlap(&other.filter)?;
        self.edit(None, |transaction| {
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
