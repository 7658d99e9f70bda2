//! `remove`.

use serde::Serialize;

use super::{Action, CommandHelp, Context, Cost, Event, ItemText};
use crate::filter::{CellType, Change};
use crate::session::items::{Item, answers};
use crate::session::ledger::Sources;
use crate::session::report::names;
use crate::session::tracked::Transaction;
use crate::session::{Error, Job, Probe, Report, Session, Summary, Tone};
use crate::text::human::{plural, quoted};

const MAX_LOST_LISTED: usize = 1000;

pub struct Remove;

#[derive(Clone, Debug, Serialize)]
pub struct Removal {
    #[serde(flatten)]
    pub probe: Probe,
    /// Whether any cell changed.
    changed: bool,
    was_added: Option<bool>,
    /// How many times it is still known to be a member.
    copies: u64,
    was_maybe: bool,
    maybe: bool,
    /// The cells that became zero.
    cleared: Vec<u64>,
    /// The counters that stay at their maximum.
    pub stuck: Vec<u64>,
    /// The first of the members that answered maybe before and now answer no.
    pub lost: Vec<String>,
    pub lost_count: u64,
}

impl Action for Remove {
    type Argument = ItemText;
    const HELP: CommandHelp = CommandHelp::new(
        "remove",
        "remove ITEM",
        "Take an item out, and see who is lost with it",
    )
    .example("remove Avatar")
    .details(
        "A standard filter clears the item's bits, which others may share.\n\
         Counting and cuckoo filters remove safely, but only what was really added.",
    );

    fn cost(session: &Session, _: &ItemText) -> Cost {
        let tracked = session.tracked();
        Cost::new(tracked.search_steps(Sources::All), tracked.shared_bytes())
    }

    async fn run(mut context: Context<'_>, typed: &ItemText) -> Result<Event, Error> {
        let item = Item::new(context.session.filter(), &typed.0)?;
        let job = (!context.is_replay).then_some(context.job);
        let work = async |transaction: &mut Transaction| remove(transaction, &item, job).await;
        let (removal, step) = context.session.edit(Some(1), work).await?;
        let was_member = removal.was_added.unwrap_or(removal.was_maybe);
        context.commit(step, removal.changed || was_member)?;
        Ok(Event::Remove(removal))
    }
}

/// Removes an item and, given a job to do it under, finds out who was lost.
async fn remove(
    transaction: &mut Transaction<'_>,
    item: &Item,
    job: Option<&Job>,
) -> Result<Removal, Error> {
    let was_maybe = transaction.filter.might_contain(&item.bytes);
    let change = transaction.change(|filter| filter.remove_risking_false_negatives(&item.bytes))?;
    let probe = Probe::after(&change, transaction.filter, item);
    let cleared = probe.positions_where(|before, after| before != 0 && after == 0);
    let (before, after) = (transaction.ledger).remove(&item.text, change.changed(), &cleared);
    let (lost, lost_count) = match job {
        Some(job) if transaction.ledger.is_harmed() && !cleared.is_empty() => {
            losses(transaction, &change, job).await?
        }
        _ => (Vec::new(), 0),
    };
    Ok(Removal {
        changed: change.changed(),
        was_added: before.added(),
        copies: after.at_least,
        was_maybe,
        maybe: transaction.filter.might_contain(&item.bytes),
        cleared,
        // A removal lowers every cell but a stuck counter.
        stuck: match transaction.filter.kind().cell_type() {
            CellType::Counter if was_maybe => probe.positions_where(|old, new| old == new),
            CellType::Counter | CellType::Bit | CellType::Fingerprint => Vec::new(),
        },
        lost,
        lost_count,
        probe,
    })
}

/// The first members that answered maybe before `change` and answer no after it, and their number.
async fn losses(
    transaction: &mut Transaction<'_>,
    change: &Change,
    job: &Job,
) -> Result<(Vec<String>, u64), Error> {
    let filter = &mut *transaction.filter;
    let cells: Vec<u64> = change.cells.iter().map(|cell| cell.position).collect();
    let candidates = transaction.ledger.using_cells(filter, &cells, job).await?;
    let newly_no = |batch: &[&str]| {
        let now = answers(filter, batch);
        if !now.contains(&false) {
            return vec![false; batch.len()];
        }
        filter.revert(change).expect("it is the latest change");
        let before = answers(filter, batch);
        filter.reapply(change).expect("it was just reverted");
        before
            .into_iter()
            .zip(now)
            .map(|(before, now)| before && !now)
            .collect()
    };
    let (mut lost, mut count) = (Vec::new(), 0);
    transaction
        .ledger
        .search(candidates, job, newly_no, |item, truth| {
            count += u64::from(truth.is_member());
            if truth.is_member() && lost.len() < MAX_LOST_LISTED {
                lost.push(item.to_owned());
            }
            true
        })
        .await?;
    Ok((lost, count))
}

impl Removal {
    pub(super) fn report(&self, filter: &Summary) -> Report {
        let name = quoted(&self.probe.item);
        if !self.was_maybe {
            let report = Report::new(format!("Nothing to remove: {name} answers no"));
            return report.line(match self.was_added {
                Some(true) => "An earlier removal had already lost it. The filter is unchanged.",
                _ => "The filter is unchanged.",
            });
        }
        let result = match (self.lost_count, &self.lost[..]) {
            (0, _) if !filter.truth_known => String::new(),
            (0, _) if self.was_added == Some(false) => "; nothing is lost yet".to_owned(),
            (0, _) => "; nothing was lost".to_owned(),
            (1, [only]) => format!(", and lost {}", quoted(only)),
            (count, _) => format!(", and lost {}", plural(count, "item")),
        };
        let mut report = Report::new(format!("Removed {name}{result}"));
        if self.was_added == Some(false) {
            report.push(format!(
                "{name} was not in the set: it was a false positive, so what it took out was \
                 another's."
            ));
        }
        let lowered = self.probe.positions_where(|before, after| after < before);
        if !lowered.is_empty() {
            let verb = match filter.kind.cell_type() {
                CellType::Bit => "Cleared",
                CellType::Counter => "Lowered",
                CellType::Fingerprint => "Emptied",
            };
            report.push(format!("{verb} {}.", filter.cells_in_words(&lowered)));
        }
        report.details.extend(filter.stuck_in_words(&self.stuck));
        if self.lost_count > 0 {
            report.tone = Tone::Wrong;
            let lost = names(&self.lost, self.lost_count);
            report.push(format!("Added, but now answering no: {lost}."));
        }
        if self.copies > 0 {
            let copies = plural(self.copies, "copy");
            report.push(format!("It was added more than once: {copies} left."));
        } else if self.maybe {
            report.push("It still answers maybe.");
        }
        if !filter.truth_known {
            report.push(
                "What was really added is not all known, so there may be losses that cannot be \
                 named.",
            );
        }
        report.with_state(filter)
    }
}
