//! `add` and `remove`.

use crate::filter::{Change, CountingFilter, Kind};
use crate::workbench::bench::Draft;
use crate::workbench::items::{Item, answers};
use crate::workbench::ledger::Sources;
use crate::workbench::{Error, Event, Job, Probe};

const MAX_LOST_LISTED: usize = 1000;

pub fn add(draft: &mut Draft, typed: &str) -> Result<Event, Error> {
    let item = Item::new(draft.filter, typed)?;
    let change = draft.change(|filter| filter.add(&item.bytes))?;
    let probe = Probe::after(&change, draft.filter, &item);
    Ok(Event::Add {
        changed: change.changed(),
        already_added: draft.ledger.add(&item.text).added(),
        newly_set: probe.positions_where(|before, after| before == 0 && after != 0),
        evictions: change.evictions,
        grew: change.grew,
        probe,
    })
}

/// Removes an item and, given a job to do it under, finds out who was lost.
pub fn remove(draft: &mut Draft, typed: &str, job: Option<&Job>) -> Result<Event, Error> {
    let item = Item::new(draft.filter, typed)?;
    let was_maybe = draft.filter.might_contain(&item.bytes);
    let change = draft.change(|filter| filter.remove_risking_false_negatives(&item.bytes))?;
    let probe = Probe::after(&change, draft.filter, &item);
    let cleared = probe.positions_where(|before, after| before != 0 && after == 0);
    let (before, after) = draft.ledger.remove(&item.text, change.changed(), &cleared);
    let (lost, lost_count) = match job {
        Some(job) if draft.ledger.is_harmed() && !cleared.is_empty() => {
            losses(draft, &change, job)?
        }
        _ => (Vec::new(), 0),
    };
    let counting = draft.filter.kind() == Kind::Counting;
    Ok(Event::Remove {
        changed: change.changed(),
        was_added: before.added(),
        copies: after.at_least,
        was_maybe,
        maybe: draft.filter.might_contain(&item.bytes),
        cleared,
        stuck: probe
            .positions_where(|before, _| was_maybe && counting && before == CountingFilter::STUCK),
        lost,
        lost_count,
        probe,
    })
}

/// The first members that answered maybe before `change` and answer no after it, and their number.
fn losses(draft: &mut Draft, change: &Change, job: &Job) -> Result<(Vec<String>, u64), Error> {
    let filter = &mut *draft.filter;
    let newly_no = |batch: &[&str]| {
        let now = answers(filter, batch);
        if !now.contains(&false) {
            return vec![false; batch.len()];
        }
        filter.revert(change);
        let before = answers(filter, batch);
        filter.reapply(change);
        before
            .into_iter()
            .zip(now)
            .map(|(before, now)| before && !now)
            .collect()
    };
    let (mut lost, mut count) = (Vec::new(), 0);
    draft
        .ledger
        .search(Sources::All, job, newly_no, |item, truth| {
            count += u64::from(truth.is_member());
            if truth.is_member() && lost.len() < MAX_LOST_LISTED {
                lost.push(item.to_owned());
            }
            true
        })?;
    Ok((lost, count))
}
