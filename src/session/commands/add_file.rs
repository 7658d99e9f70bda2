//! `add-file`.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde::Serialize;

use super::{Action, CommandHelp, Context, Event, FileArgument};
use crate::session::item_file::ItemFile;
use crate::session::ledger::{FileText, MAX_FILE_BYTES};
use crate::session::report::UNKNOWN_TRUTH;
use crate::session::table::Column;
use crate::session::tracked::{Adder, Transaction, check_memory};
use crate::session::{Error, Job, Report, Summary, files};
use crate::text::human::{bytes, plural, shortened};

/// A guess at the length of a line, to judge how much work a file is.
const LINE_BYTES: u64 = 16;
/// The memory that a byte of a remembered file takes, with its index and its stored copy.
const MEMORY_PER_BYTE: u64 = 5;

pub struct AddFile;

#[derive(Clone, Debug, Serialize)]
pub struct FileAddition {
    path: String,
    items: u64,
    /// Whether the ledger kept them.
    remembered: bool,
    #[serde(flatten)]
    column: Option<Column>,
}

impl Action for AddFile {
    type Argument = FileArgument;
    const HELP: CommandHelp =
        CommandHelp::new("add-file", "add-file PATH", "Add each line of a file")
            .options(&["column"])
            .example("add-file words.txt")
            .details(
                "Lines are trimmed like typed items, and blank ones are skipped.\n\
                 For CSV or TSV, add column=NAME, or a number from 1; column=* takes whole lines.\n\
                 The file is UTF-8, or UTF-16 with a byte-order mark.",
            );

    async fn run(mut context: Context<'_>, argument: &FileArgument) -> Result<Event, Error> {
        let (job, encoding) = (context.job, context.session.filter().encoding());
        let file = ItemFile::open(argument, context.streams.input.take(), encoding, job)?;
        let max_items = file.length.map(|bytes| bytes.div_ceil(2));
        let work = async |transaction: &mut Transaction| add(transaction, file, job).await;
        let ((addition, is_news), step) = context.session.edit(max_items, work).await?;
        context.commit(step, is_news)?;
        Ok(Event::AddFile(addition))
    }
}

/// Adds the items, and says whether that changed the filter or the truth.
async fn add(
    transaction: &mut Transaction<'_>,
    mut file: ItemFile<'_>,
    job: &Job,
) -> Result<(FileAddition, bool), Error> {
    let (path, column, length) = (file.path.to_owned(), file.column(), file.length);
    let (room, ones) = (
        transaction.ledger.room_for_file(),
        transaction.filter.ones(),
    );
    // Even as UTF-16 with CRLF, all of a longer file would not fit, so none of it is copied.
    let may_fit = column.is_some() || length.unwrap_or(0) <= 3 * room + 2;
    let (mut kept, mut items) = (FileText::default(), 0);
    if may_fit {
        check_memory(MEMORY_PER_BYTE * length.unwrap_or(room).min(room))?;
    }
    while may_fit
        && kept.bytes() <= room
        && let Some(chunk) = file.next()
    {
        chunk?.batches(|batch| {
            items += batch.len() as u64;
            kept.extend(batch);
            transaction.add_all(batch)
        })?;
        job.pause().await?;
    }
    let (name, remembered) = (files::name(&path), may_fit && kept.bytes() <= room);
    let is_news = !remembered
        || transaction.filter.ones() != ones
        || items > 0 && transaction.filter.kind().counts_copies()
        || !(kept.lines()).all(|item| transaction.ledger.truth(item).is_member());
    if remembered {
        transaction.ledger.add_file(name, items, kept);
    } else {
        drop(kept);
        let (file, count) = (Mutex::new(file), AtomicU64::new(items));
        let feed = |add: Adder| {
            let Some(chunk) = file.lock().expect("reading does not panic").next() else {
                return Ok(false);
            };
            chunk?.batches(|batch| {
                count.fetch_add(batch.len() as u64, Relaxed);
                add(batch)
            })?;
            Ok(true)
        };
        let estimate = length.unwrap_or(0) / LINE_BYTES;
        transaction.add_chunks(estimate, job, feed).await?;
        items = count.into_inner();
        transaction.ledger.add_unknown(name, Some(items));
    }
    let addition = FileAddition {
        path,
        items,
        remembered,
        column,
    };
    Ok((addition, is_news))
}

impl FileAddition {
    pub(super) fn report(&self, filter: &Summary) -> Report {
        let (lines, path) = (plural(self.items, "line"), shortened(&self.path));
        let mut report = Report::new(format!("Added {lines} from {path}"))
            .lines(self.column.as_ref().map(Column::describe))
            .with_state(filter);
        if !self.remembered {
            report.push(format!(
                "That is too much to remember: the limit is {} a file, and four times that a filter.",
                bytes(MAX_FILE_BYTES)
            ));
            report.push(UNKNOWN_TRUTH);
        }
        report
    }
}
