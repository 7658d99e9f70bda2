//! `query-file`.

use hashbrown::HashMap;
use serde::Serialize;

use super::query::{STATE_THE_FUNNEL, other_encodings};
use super::{Action, CommandHelp, Context, Event, FileArgument};
use crate::filter::Encoding;
use crate::session::item_file::{Chunk, ItemFile};
use crate::session::items::{answer_as, try_answers};
use crate::session::ledger::{Sources, fold_case};
use crate::session::report::UNKNOWN_TRUTH;
use crate::session::table::Column;
use crate::session::tracked::TrackedFilter;
use crate::session::{Error, Job, Report, Summary};
use crate::text::human::{commas, list, percent, plural, quoted};

/// How many of the lines that answered maybe an outcome holds.
const MAX_FIRST_LINES: usize = 20;
/// How many of the lines that answered no are compared with the members for letter case.
const MAX_SAMPLE: usize = 1000;
const CHUNKS_PER_THREAD: usize = 16;

pub struct QueryFile;

#[derive(Clone, Debug, Default, Serialize)]
pub struct FileAnswers {
    path: String,
    queries: u64,
    maybe: u64,
    /// The answers judged against the truth; `None` when that is unknown.
    truth: Option<WrongAnswers>,
    /// The sure noes, each of which spares a lookup in whatever is behind the filter.
    lookups_saved: u64,
    /// The noes that another item type would turn to maybe, where the type is a guess.
    unsure: u64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    maybe_as: Vec<Encoding>,
    /// How many of the first `sampled` noes differ from a member only in case or accent encoding.
    lookalikes: u64,
    sampled: u64,
    #[serde(flatten)]
    column: Option<Column>,
    /// With `--list` and no stream to take them all, the first lines that answered maybe.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    first_lines: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
struct WrongAnswers {
    false_positives: u64,
    false_negatives: u64,
}

/// What one chunk of the file gave.
#[derive(Default)]
struct ChunkAnswers {
    queries: u64,
    maybe: u64,
    wrong: WrongAnswers,
    unsure: u64,
    maybe_as: Vec<Encoding>,
    listed: String,
    sample: Vec<String>,
}

impl Action for QueryFile {
    type Argument = FileArgument;
    const HELP: CommandHelp =
        CommandHelp::new("query-file", "query-file PATH", "Query each line of a file")
            .options(&["column", "--list"])
            .example("query-file words.txt --list")
            .details(
                "With --list it shows the lines that answered maybe: the first few here, all of \
                 them in bloomtutor run.\n\
                 column= is as for add-file.",
            );

    async fn run(context: Context<'_>, argument: &FileArgument) -> Result<Event, Error> {
        let (tracked, job, mut streams) = (context.session.tracked(), context.job, context.streams);
        let mut file = ItemFile::open(argument, streams.input, tracked.filter.encoding(), job)?;
        let mut total = FileAnswers {
            path: argument.path.clone(),
            truth: tracked.ledger.is_complete().then(WrongAnswers::default),
            column: file.column(),
            ..FileAnswers::default()
        };
        // What has come down a pipe is answered before waiting for more.
        let round = (file.length).map_or(1, |_| CHUNKS_PER_THREAD * job.host().threads());
        let mut sample = Vec::new();
        while !file.is_finished() {
            let wanted = MAX_SAMPLE - sample.len();
            let work = |chunk: Result<_, _>| query(tracked, chunk?, argument.list, wanted);
            for part in job.map(file.by_ref().take(round), work) {
                let part = part?;
                total.count(&part);
                if let Some(list) = &mut streams.list {
                    list(&part.listed).then_some(()).ok_or(Error::Cancelled)?;
                } else {
                    let lines = part.listed.lines().map(String::from);
                    let room = MAX_FIRST_LINES - total.first_lines.len();
                    total.first_lines.extend(lines.take(room));
                }
                sample.extend(part.sample.into_iter().take(MAX_SAMPLE - sample.len()));
            }
            job.pause().await?;
        }
        total.sampled = sample.len() as u64;
        total.lookalikes = count_lookalikes(tracked, &sample, job).await?;
        Ok(Event::QueryFile(total))
    }
}

fn query(
    tracked: &TrackedFilter,
    chunk: Chunk,
    is_listing: bool,
    sample_size: usize,
) -> Result<ChunkAnswers, Error> {
    let (filter, ledger) = (&*tracked.filter, &*tracked.ledger);
    let others: Vec<_> = other_encodings(tracked).collect();
    let (is_complete, is_harmed) = (ledger.is_complete(), ledger.is_harmed());
    let mut part = ChunkAnswers::default();
    chunk.batches(|batch| {
        part.queries += batch.len() as u64;
        for (&item, maybe) in batch.iter().zip(try_answers(filter, batch)?) {
            let is_member = || ledger.truth(item).is_member();
            if maybe {
                part.maybe += 1;
                part.wrong.false_positives += u64::from(is_complete && !is_member());
                if is_listing {
                    part.listed.extend([item, "\n"]);
                }
            } else if is_harmed && is_member() {
                part.wrong.false_negatives += 1;
            } else if let Some(other) = others.iter().find(|&&it| answer_as(filter, it, item)) {
                part.unsure += 1;
                (part.maybe_as).extend((!part.maybe_as.contains(other)).then_some(other));
            } else if part.sample.len() < sample_size {
                part.sample.push(item.to_owned());
            }
        }
        Ok(())
    })?;
    Ok(part)
}

/// How many of `misses` have the same folded spelling as some member.
async fn count_lookalikes(
    tracked: &TrackedFilter,
    misses: &[String],
    job: &Job,
) -> Result<u64, Error> {
    if misses.is_empty() || tracked.filter.encoding().is_integer() {
        return Ok(0);
    }
    let mut copies = HashMap::<String, u64>::new();
    for miss in misses {
        *copies.entry(fold_case(miss)).or_default() += 1;
    }
    let (mut unmatched, mut count) = (copies.clone(), 0);
    let is_alike = |item: &&str| copies.contains_key(&fold_case(item));
    let select = |batch: &[&str]| batch.iter().map(is_alike).collect();
    let search = (tracked.ledger).search(Sources::Written, job, select, |item, truth| {
        if truth.is_member() {
            count += unmatched.remove(&fold_case(item)).unwrap_or(0);
        }
        !unmatched.is_empty()
    });
    search.await.map(|()| count)
}

impl FileAnswers {
    fn count(&mut self, part: &ChunkAnswers) {
        self.queries += part.queries;
        self.maybe += part.maybe;
        self.unsure += part.unsure;
        self.lookups_saved = self.queries - self.maybe - self.unsure;
        let is_found = |it: &Encoding| self.maybe_as.contains(it) || part.maybe_as.contains(it);
        self.maybe_as = Encoding::ALL.into_iter().filter(is_found).collect();
        if let Some(wrong) = &mut self.truth {
            wrong.false_positives += part.wrong.false_positives;
            wrong.false_negatives += part.wrong.false_negatives;
        }
    }

    pub(super) fn report(&self, _: &Summary) -> Report {
        let (maybe, lines) = (commas(self.maybe), plural(self.queries, "line"));
        let mut report = Report::new(format!("{maybe} of {lines} answered maybe"));
        if self.unsure > 0 {
            let others = list(self.maybe_as.iter().map(|it| format!("item={it}")), "or");
            report.headline += &format!(", and {} more would with {others}", commas(self.unsure));
            report.push(STATE_THE_FUNNEL);
        }
        let wrong = self.truth.unwrap_or_default();
        if self.truth.is_none() {
            report.push(UNKNOWN_TRUTH);
        } else if self.maybe > 0 {
            let real = commas(self.maybe - wrong.false_positives);
            let others = plural(wrong.false_positives, "false positive");
            report.push(format!("Of those, {real} really added and {others}."));
        }
        if wrong.false_negatives > 0 {
            let lost = plural(wrong.false_negatives, "false negative");
            report.push(format!("{lost}: added, yet answered no."));
        }
        if self.lookups_saved > 0 {
            let (saved, all) = (commas(self.lookups_saved), plural(self.queries, "lookup"));
            let share = percent(self.lookups_saved as f64 / self.queries as f64);
            report.push(format!("The filter saved {saved} of {all} ({share})."));
        }
        if self.lookalikes > 0 {
            let first = (self.sampled == MAX_SAMPLE as u64).then_some("first ");
            report.push(format!(
                "Differing from an added item only in letter case or accent encoding: {} of the \
                 {}{} that answered no.",
                commas(self.lookalikes),
                first.unwrap_or_default(),
                commas(self.sampled)
            ));
        }
        let unlisted = self.maybe - self.first_lines.len() as u64;
        report
            .lines(self.column.as_ref().map(Column::describe))
            .lines(self.first_lines.iter().map(|line| quoted(line)))
            .line_if(
                !self.first_lines.is_empty() && unlisted > 0,
                format!(
                    "… and {} more; bloomtutor run lists them all.",
                    commas(unlisted)
                ),
            )
    }
}
