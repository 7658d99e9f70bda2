//! `fill`.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde::Serialize;

use super::{Action, CommandHelp, Context, Cost, Count, Event, causes};
use crate::session::items::Item;
use crate::session::keys::{Keys, SHARE, refuse_table};
use crate::session::tracked::{Adder, Transaction};
use crate::session::{Error, Report, Session, Summary};
use crate::text::human::plural;

pub struct Fill;

#[derive(Clone, Debug, Serialize)]
pub struct Filling {
    items: u64,
    first: String,
    last: String,
}

impl Action for Fill {
    type Argument = Count;
    const HELP: CommandHelp = CommandHelp::new(
        "fill",
        "fill COUNT",
        "Add member-0, member-1 and so on",
    )
    .example("fill 1M")
    .details("A second fill goes on counting. With integer items the keys are 0, 1, 2 and so on.");

    fn cost(session: &Session, &Count(items): &Count) -> Cost {
        let (tracked, filter) = (session.tracked(), session.filter());
        let copy = tracked.undo_bytes(items);
        // New layers take at most half a byte a probe, with the last one still empty.
        let growth = u64::from(filter.kind().grows()) * items * u64::from(filter.k()) / 2;
        let work = tracked.item_steps(items) + causes::quick_steps(tracked);
        Cost::new(work, copy.max(tracked.shared_bytes()) + growth)
    }

    async fn run(mut context: Context<'_>, &Count(items): &Count) -> Result<Event, Error> {
        let (tracked, job) = (context.session.tracked(), context.job);
        refuse_table(&tracked.filter, Self::HELP.name)?;
        let keys = Keys::members(tracked.filter.encoding());
        let start = tracked.ledger.generated();
        let (next, end) = (AtomicU64::new(start), start + items);
        // The last key must still be an integer that the filter takes.
        let (first, last) = (
            keys.key(start),
            Item::new(&tracked.filter, &keys.key(end - 1))?.text,
        );
        let feed = |add: Adder| {
            let from = next.fetch_add(SHARE, Relaxed).min(end);
            let to = end.min(from + SHARE);
            job.advance(to - from);
            keys.batches(from..to, add).map(|()| to < end)
        };
        let work = async |transaction: &mut Transaction| {
            transaction.add_chunks(items, job, feed).await?;
            transaction.ledger.fill(items);
            Ok(())
        };
        job.start(items);
        let ((), step) = context.session.edit(Some(items), work).await?;
        context.commit(step, true)?;
        Ok(Event::Fill(Filling { items, first, last }))
    }
}

impl Filling {
    pub(super) fn report(&self, filter: &Summary) -> Report {
        let Self { items, first, last } = self;
        let headline = match items {
            1 => format!("Added {first}"),
            _ => format!("Added {}: {first} … {last}", plural(*items, "key")),
        };
        Report::new(headline).with_state(filter)
    }
}
