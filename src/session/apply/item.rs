//! `add` and `remove`.

use crate::filter::{Change, CountingFilter, Kind};
use crate::session::items::{Item, answers};
use crate::session::tracked::Transaction;
use crate::session::{Error, Event, Job, Probe};

const MAX_LOST_LISTED: usize = 1000;

pub fn add(transaction: &mut Transaction, typed: &str) -> Result<Event, Error> {
    let item = Item::new(transaction.filter, typed)?;
    let change = transaction.change(|filter| filter.add(&item.bytes))?;
    let probe = Probe::after(&change, transaction.filter, &item);
    Ok(Event::Add {
        changed: change.changed(),
        already_added: transaction.ledger.add(&item.text).added(),
        newly_set: probe.positions_where(|before, after| before == 0 && after != 0),
        evictions: change.evictions,
        grew: change.grew,
        probe,
    })
}

/// Removes an item and, given a job to do it under, finds out who was lost.
pub async fn remove(
    transaction: &mut Transaction<'_>,
    typed: &str,
    job: Option<&Job>,
) -> Result<Event, Error> {
    let item = Item::new(transaction.filter, typed)?;
    let was_maybe = transaction.filter.might_contain(&item.bytes);
    let change = transaction.change(|filter| filter.remove_risking_false_negatives(&item.bytes))?;
    let probe = Probe::after(&change, transaction.filter, &item);
    let cleared = probe.positions_where(|before, after| before != 0 && after == 0);
    let (before, after) = transaction
        .ledger
        .remove(&item.text, change.changed(), &cleared);
    let (lost, lost_count) = match job {
        Some(job) if transaction.ledger.is_harmed() && !cleared.is_empty() => {
            losses(transaction, &change, job).await?
        }
        _ => (Vec::new(), 0),
    };
    let counting = transaction.filter.kind() == Kind::Counting;
    Ok(Event::Remove {
        changed: change.changed(),
        was_added: before.added(),
        copies: after.at_least,
        was_maybe,
        maybe: transaction.filter.might_contain(&item.bytes),
        cleared,
        stuck: probe
            .positions_where(|before, _| was_maybe && counting && before == CountingFilter::STUCK),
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
