//! `fill`, `add-file` and `query-file`.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Lister;
use crate::session::item_file::ItemFile;
use crate::session::items::{answers, flagged};
use crate::session::keys::{Keys, SHARE};
use crate::session::ledger::Remembered;
use crate::session::tracked::{PARALLEL_ITEMS, TrackedFilter, Transaction, check_memory};
use crate::session::{Error, Event, Job, Tally, files};

/// How many of the lines that answered maybe an outcome holds.
const FIRST_LINES: usize = 20;
/// A guess at the length of a line, to judge how much work a file is.
const LINE_BYTES: u64 = 16;
/// The memory that a byte of a remembered file takes, with its index and its copy in a checkpoint.
const REMEMBERING: u64 = 5;

pub async fn fill(
    transaction: &mut Transaction<'_>,
    count: u64,
    job: &Job,
) -> Result<Event, Error> {
    let keys = Keys::members(transaction.filter.encoding());
    let first = transaction.ledger.generated();
    let (next, end) = (AtomicU64::new(first), first + count);
    job.start(count);
    transaction
        .add_chunks(count, job, |add| {
            let start = next.fetch_add(SHARE, Relaxed).min(end);
            keys.batches(start..end.min(start + SHARE), |batch| {
                add(batch)?;
                job.step(batch.len() as u64)
            })?;
            Ok(start < end)
        })
        .await?;
    transaction.ledger.fill(count);
    Ok(Event::Fill {
        items: count,
        first: keys.key(first),
        last: keys.key(end.saturating_sub(1)),
    })
}

pub async fn add_file(
    transaction: &mut Transaction<'_>,
    file: &ItemFile,
    path: &str,
    job: &Job,
) -> Result<Event, Error> {
    let (length, room) = (file.bytes.unwrap_or(0), transaction.ledger.room_for_file());
    let (mut kept, mut items) = (Remembered::default(), 0);
    job.start(length);
    // Even as UTF-16 with CRLF, a longer file would not fit, so none of it is copied.
    let may_fit = length <= 3 * room + 2;
    if may_fit {
        check_memory(REMEMBERING * file.bytes.unwrap_or(room).min(room))?;
        file.read(job, |batch| {
            items += batch.len() as u64;
            kept.extend(batch);
            transaction.add_all(batch).map(|()| kept.bytes() <= room)
        })?;
    }
    let remembered = may_fit && kept.bytes() <= room;
    if remembered {
        transaction.ledger.add_file(files::name(path), items, kept);
    } else {
        drop(kept);
        let count = AtomicU64::new(0);
        transaction
            .add_chunks(length / LINE_BYTES, job, |add| {
                let mut has_read = false;
                file.read(job, |batch| {
                    has_read = true;
                    count.fetch_add(batch.len() as u64, Relaxed);
                    add(batch).map(|()| false)
                })?;
                Ok(has_read)
            })
            .await?;
        items += count.into_inner();
        transaction
            .ledger
            .add_unknown(files::name(path), Some(items));
    }
    Ok(Event::AddFile {
        path: path.to_owned(),
        items,
        remembered,
    })
}

#[derive(Default)]
struct Counts {
    queries: u64,
    maybe: u64,
    wrong: Tally,
}

pub fn query_file(
    tracked: &TrackedFilter,
    path: &str,
    job: &Job,
    list: Option<Lister>,
) -> Result<Event, Error> {
    let file = ItemFile::open(path, tracked.filter.encoding())?;
    let length = file.bytes.unwrap_or(0);
    let mut first_lines = Vec::new();
    job.start(length);
    let shares = match list {
        Some(list) => vec![count(tracked, &file, job, |batch, answers| {
            for line in flagged(batch, answers) {
                first_lines.extend((first_lines.len() < FIRST_LINES).then(|| line.to_owned()));
                list(line).map_err(|error| Error::new(format!("cannot keep the list: {error}")))?;
            }
            Ok(())
        })],
        None if length / LINE_BYTES < PARALLEL_ITEMS => {
            vec![count(tracked, &file, job, |_, _| Ok(()))]
        }
        None => rayon::broadcast(|_| count(tracked, &file, job, |_, _| Ok(()))),
    };
    let shares = shares.into_iter().collect::<Result<Vec<_>, _>>()?;
    let total = |part: fn(&Counts) -> u64| shares.iter().map(part).sum();
    Ok(Event::QueryFile {
        path: path.to_owned(),
        queries: total(|share| share.queries),
        maybe: total(|share| share.maybe),
        truth: tracked.ledger.is_complete().then(|| Tally {
            false_positives: total(|share| share.wrong.false_positives),
            false_negatives: total(|share| share.wrong.false_negatives),
        }),
        first_lines,
    })
}

/// Queries this thread's share of a file, and shows `visit` each batch with its answers.
fn count(
    tracked: &TrackedFilter,
    file: &ItemFile,
    job: &Job,
    mut visit: impl FnMut(&[&str], Vec<bool>) -> Result<(), Error>,
) -> Result<Counts, Error> {
    let mut counts = Counts::default();
    file.read(job, |batch| {
        let answers = answers(&tracked.filter, batch);
        counts.queries += batch.len() as u64;
        counts.maybe += answers.iter().filter(|&&maybe| maybe).count() as u64;
        if tracked.ledger.is_complete() {
            judge(tracked, batch, &answers, &mut counts.wrong);
        }
        visit(batch, answers).map(|()| true)
    })?;
    Ok(counts)
}

fn judge(tracked: &TrackedFilter, batch: &[&str], answers: &[bool], tally: &mut Tally) {
    let ledger = &tracked.ledger;
    for (item, &maybe) in batch.iter().zip(answers) {
        if maybe {
            tally.false_positives += u64::from(!ledger.truth(item).is_member());
        } else if ledger.is_harmed() {
            tally.false_negatives += u64::from(ledger.truth(item).is_member());
        }
    }
}
