//! `collide`, `measure` and `verify`: looking for wrong answers.

use std::ops::Range;

use rayon::prelude::*;

use super::explain::Answer;
use crate::filter::{Encoding, Filter};
use crate::session::items::{Item, answers, flagged};
use crate::session::keys::{Keys, SHARE};
use crate::session::ledger::Sources;
use crate::session::tracked::TrackedFilter;
use crate::session::{Error, Event, Explanation, Job};

/// `collide` gives up after this many keys.
const MAX_TRIES: u64 = 100_000_000;
/// What it tries when even that many would probably not do, in case the estimate is wrong.
const TOKEN_TRIES: u64 = 1_000_000;

/// Real film titles, in the order that `collide` tries them.
pub fn films() -> impl Iterator<Item = &'static str> {
    include_str!("films.txt").lines()
}

/// About how many keys `collide` will try.
pub fn expected_tries(filter: &Filter) -> u64 {
    (filter.estimated_fpp().recip() as u64).min(most_tries(filter))
}

fn most_tries(filter: &Filter) -> u64 {
    match filter.estimated_fpp().recip() as u64 {
        _ if filter.ones() == 0 => 0,
        odds @ ..=MAX_TRIES => (50 * odds).clamp(SHARE, MAX_TRIES),
        _ => TOKEN_TRIES,
    }
}

pub fn collide(tracked: &TrackedFilter, job: &Job) -> Result<Event, Error> {
    let (filter, most) = (&*tracked.filter, most_tries(&tracked.filter));
    let first_in = |batch: &[&str]| {
        let mut maybes = batch.iter().zip(answers(filter, batch));
        maybes.position(|(item, maybe)| maybe && !tracked.ledger.truth(item).is_member())
    };
    let titles: Vec<&str> = match filter.encoding() {
        Encoding::Text if most > 0 => films().collect(),
        _ => Vec::new(),
    };
    let keys = Keys::others(filter.encoding());
    // `Err` ends the search: with the index of a key, or with a cancellation.
    let search = |indexes: Range<u64>| {
        let mut start = indexes.start;
        keys.batches(indexes, |batch| {
            first_in(batch).map_or(Ok(()), |index| Err(Ok(start + index as u64)))?;
            start += batch.len() as u64;
            job.step(batch.len() as u64).map_err(Err)
        })
    };
    job.start(most);
    let mut found = first_in(&titles).map(|index| (titles[index].to_owned(), index as u64));
    // In rounds, so that every core works near the front.
    let round = SHARE * rayon::current_num_threads() as u64;
    let mut rounds = (0..most).step_by(round as usize);
    while let (None, Some(start)) = (&found, rounds.next()) {
        let index =
            shares(start..most.min(start + round)).find_map_first(|share| search(share).err());
        found = index
            .transpose()?
            .map(|index| (keys.key(index), titles.len() as u64 + index));
    }
    let Some((item, misses)) = found else {
        let tried = titles.len() as u64 + most;
        return Ok(Event::Collide {
            probe: None,
            tried,
            verdict: None,
            explanation: Explanation::default(),
        });
    };
    let answer = Answer::new(tracked, &item)?;
    Ok(Event::Collide {
        tried: misses + 1,
        verdict: Some(answer.verdict),
        explanation: answer.explain_if_quick(tracked)?,
        probe: Some(answer.probe),
    })
}

pub async fn measure(tracked: &TrackedFilter, queries: u64, job: &Job) -> Result<Event, Error> {
    let filter = &*tracked.filter;
    let keys = Keys::others(filter.encoding());
    let (mut members, mut true_positives) = (0, 0);
    let is_queried = |item: &&str| keys.index(item).is_some_and(|index| index < queries);
    let select = |batch: &[&str]| batch.iter().map(is_queried).collect();
    tracked
        .ledger
        .search(Sources::Written, job, select, |item, truth| {
            members += u64::from(truth.is_member());
            true_positives += u64::from(truth.is_member() && answers(filter, &[item])[0]);
            true
        })
        .await?;
    job.start(queries);
    let count_maybes = |indexes| {
        let mut maybes = 0;
        keys.batches(indexes, |batch| {
            maybes += flagged(batch, answers(filter, batch)).count() as u64;
            job.step(batch.len() as u64)
        })
        .map(|()| maybes)
    };
    let maybes = match queries {
        ..=SHARE => count_maybes(0..queries)?,
        _ => shares(0..queries)
            .map(count_maybes)
            .sum::<Result<u64, Error>>()?,
    };
    let false_positives = maybes - true_positives;
    let rate = false_positives as f64 / (queries - members).max(1) as f64;
    Ok(Event::Measure {
        queries,
        members,
        false_positives,
        rate,
    })
}

fn shares(indexes: Range<u64>) -> impl ParallelIterator<Item = Range<u64>> {
    let count = (indexes.end - indexes.start).div_ceil(SHARE);
    let edge = move |share| indexes.end.min(indexes.start + share * SHARE);
    (0..count)
        .into_par_iter()
        .map(move |share| edge(share)..edge(share + 1))
}

/// Queries every item that is known to be a member.
pub async fn verify(tracked: &TrackedFilter, job: &Job) -> Result<Event, Error> {
    let (mut queries, mut false_negatives) = (0, 0);
    let everything = |batch: &[&str]| vec![true; batch.len()];
    tracked
        .ledger
        .search(Sources::All, job, everything, |item, truth| {
            if truth.is_member() {
                queries += 1;
                false_negatives += u64::from(
                    !tracked
                        .filter
                        .might_contain(&Item::bytes_of(&tracked.filter, item)),
                );
            }
            true
        })
        .await?;
    Ok(Event::Verify {
        queries,
        false_negatives,
    })
}
