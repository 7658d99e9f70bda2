//! `fill`, `add-file` and `query-file`.

use std::fs;

use super::Lister;
use crate::workbench::bench::{Bench, Draft};
use crate::workbench::files::{self, expand_home};
use crate::workbench::items::{answers, flagged};
use crate::workbench::keys::Keys;
use crate::workbench::ledger::Remembered;
use crate::workbench::lines::read_items;
use crate::workbench::{Error, Event, Job, Tally};

/// How many of the lines that answered maybe an outcome holds.
const FIRST_LINES: usize = 20;

pub fn fill(draft: &mut Draft, count: u64, job: &Job) -> Result<Event, Error> {
    let keys = Keys::members(draft.filter.encoding());
    let start = draft.ledger.generated();
    job.start(count);
    keys.batches(start..start + count, |batch| {
        draft.add_all(batch)?;
        job.step(batch.len() as u64)
    })?;
    draft.ledger.fill(count);
    Ok(Event::Fill {
        items: count,
        first: keys.key(start),
        last: keys.key((start + count).saturating_sub(1)),
    })
}

/// The most items that a file can hold; `None` for a pipe, whose length is unknown.
pub fn most_items(path: &str) -> Option<u64> {
    length(path).map(|length| length.div_ceil(2))
}

fn length(path: &str) -> Option<u64> {
    fs::metadata(expand_home(path))
        .ok()
        .filter(fs::Metadata::is_file)
        .map(|metadata| metadata.len())
}

pub fn add_file(draft: &mut Draft, path: &str, job: &Job) -> Result<Event, Error> {
    let room = draft.ledger.room_for_file();
    // Even as UTF-16 with CRLF, a file this long will not fit, so none of it is copied.
    let hopeless = length(path).is_some_and(|length| length > 3 * room);
    let mut kept = (!hopeless).then(Remembered::default);
    let mut items = 0;
    read_items(&expand_home(path), draft.filter.encoding(), job, |batch| {
        items += batch.len() as u64;
        kept.iter_mut().for_each(|kept| kept.extend(batch));
        kept.take_if(|kept| kept.bytes() > room);
        draft.add_all(batch)
    })?;
    let remembered = kept.is_some();
    match kept {
        Some(kept) => draft.ledger.add_file(files::name(path), items, kept),
        None => draft.ledger.add_unknown(files::name(path), Some(items)),
    }
    Ok(Event::AddFile {
        path: path.to_owned(),
        items,
        remembered,
    })
}

pub fn query_file(
    bench: &Bench,
    path: &str,
    job: &Job,
    mut list: Option<Lister>,
) -> Result<Event, Error> {
    let (mut queries, mut maybe, mut first_lines) = (0, 0, Vec::new());
    let mut truth = bench.ledger.is_complete().then(Tally::default);
    read_items(&expand_home(path), bench.filter.encoding(), job, |batch| {
        let answers = answers(&bench.filter, batch);
        queries += batch.len() as u64;
        maybe += answers.iter().filter(|&&maybe| maybe).count() as u64;
        if let Some(tally) = &mut truth {
            judge(bench, batch, &answers, tally);
        }
        let Some(list) = &mut list else { return Ok(()) };
        for line in flagged(batch, answers) {
            first_lines.extend((first_lines.len() < FIRST_LINES).then(|| line.to_owned()));
            list(line).map_err(|error| Error::new(format!("cannot keep the list: {error}")))?;
        }
        Ok(())
    })?;
    Ok(Event::QueryFile {
        path: path.to_owned(),
        queries,
        maybe,
        truth,
        first_lines,
    })
}

fn judge(bench: &Bench, batch: &[&str], answers: &[bool], tally: &mut Tally) {
    let ledger = &bench.ledger;
    for (item, &maybe) in batch.iter().zip(answers) {
        if maybe {
            tally.false_positives += u64::from(!ledger.truth(item).is_member());
        } else if ledger.is_harmed() {
            tally.false_negatives += u64::from(ledger.truth(item).is_member());
        }
    }
}
