//! `query-range`: which of a run of integers answer maybe.

use std::fmt;

use serde::Serialize;

use super::{Action, Argument, CommandHelp, Context, Cost, Event};
use crate::session::items::{BATCH, try_answers};
use crate::session::report::UNKNOWN_TRUTH;
use crate::session::{Error, Report, Session, Summary, Tone};
use crate::text::human::{commas, list, percent, plural, quoted};
use crate::text::number;

/// An outcome lists every maybe.
const MAX_INTEGERS: u64 = 1_000_000;
/// The most integers that one line names.
const MAX_NAMED: usize = 20;
/// What a listed integer takes, once a lesson has it among its facts.
const LISTED_BYTES: u64 = 256;

pub struct QueryRange;

/// The integers from `first` to `last`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Integers {
    first: i64,
    last: i64,
}

#[derive(Clone, Debug, Serialize)]
pub struct RangeAnswers {
    #[serde(flatten)]
    range: Integers,
    queries: u64,
    maybe: u64,
    /// The integers that answered maybe.
    maybes: Vec<i64>,
    /// Those of them that are not members; `None` when the truth is unknown.
    false_positives: Option<Vec<i64>>,
    /// The known members that answered no.
    false_negatives: Vec<i64>,
}

impl Integers {
    fn count(self) -> u64 {
        self.last.abs_diff(self.first).saturating_add(1)
    }
}

impl Argument for Integers {
    fn parse(help: &CommandHelp, _: &str, rest: &str) -> Result<Self, Error> {
        let mut marks = ["..=", "...", "..", "…", " to "].into_iter();
        let (first, last) = marks.find_map(|it| rest.split_once(it)).unwrap_or_default();
        let end = |text: &str| Ok::<_, Error>(number::integer(help.require(text.trim())?)?);
        let (first, last) = (end(first)?, end(last)?);
        let range = Self { first, last };
        let fault = match range.count() {
            _ if first > last => format!("runs backwards; type {last}..{first}"),
            ..=MAX_INTEGERS => return Ok(range),
            _ => format!(
                "is past the limit of {} integers; for a rate, use measure",
                commas(MAX_INTEGERS)
            ),
        };
        Err(Error::new(format!("{} {fault}", quoted(rest))))
    }

    fn write(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, " {}..{}", self.first, self.last)
    }
}

impl Action for QueryRange {
    type Argument = Integers;
    const HELP: CommandHelp = CommandHelp::new(
        "query-range",
        "query-range A..B",
        "Query each integer, and list the false positives",
    )
    .example("query-range 1..100")
    .details("Both ends are included. A filter of text is asked for the digits.");

    fn cost(session: &Session, range: &Integers) -> Cost {
        let (tracked, count) = (session.tracked(), range.count());
        let truth = count * (8 + tracked.ledger.bulk_entries()) + tracked.ledger.lookup_cost();
        Cost::new(tracked.item_steps(count) + truth, count * LISTED_BYTES)
    }

    async fn run(
        Context { session, job, .. }: Context<'_>,
        &range: &Integers,
    ) -> Result<Event, Error> {
        let (filter, ledger) = (session.filter(), &session.tracked().ledger);
        let (mut maybes, mut false_positives, mut false_negatives) = (vec![], vec![], vec![]);
        job.start(range.count());
        for start in (range.first..=range.last).step_by(BATCH) {
            let integers = (start..=range.last).take(BATCH);
            let texts: Vec<_> = integers.clone().map(|it| it.to_string()).collect();
            let items: Vec<_> = texts.iter().map(String::as_str).collect();
            for ((integer, item), maybe) in integers.zip(&items).zip(try_answers(filter, &items)?) {
                maybes.extend(maybe.then_some(integer));
                match (maybe, ledger.truth(item).is_member()) {
                    (true, false) => false_positives.push(integer),
                    (false, true) => false_negatives.push(integer),
                    _ => {}
                }
            }
            job.advance(items.len() as u64);
            job.pause().await?;
        }
        Ok(Event::QueryRange(RangeAnswers {
            range,
            queries: range.count(),
            maybe: maybes.len() as u64,
            maybes,
            false_positives: ledger.is_complete().then_some(false_positives),
            false_negatives,
        }))
    }
}

impl RangeAnswers {
    pub(super) fn report(&self, _: &Summary) -> Report {
        let (maybe, Integers { first, last }) = (commas(self.maybe), self.range);
        let integers = plural(self.queries, "integer");
        let mut report = Report::new(format!(
            "{maybe} of {integers} from {first} to {last} answered maybe"
        ));
        match &self.false_positives {
            _ if self.maybes.is_empty() => {}
            None => {
                report = report
                    .line(format!("Maybe: {}.", named(&self.maybes)))
                    .line(UNKNOWN_TRUTH)
            }
            Some(wrong) if wrong.is_empty() => report.push("None is a false positive."),
            Some(wrong) => {
                let count = wrong.len() as u64;
                let members = self.maybe - count + self.false_negatives.len() as u64;
                let others = self.queries - members;
                report.headline =
                    format!("{} from {first} to {last}", plural(count, "false positive"));
                report = (report.toned(Tone::Wrong))
                    .line(format!("Maybe, but not in the set: {}.", named(wrong)))
                    .line(format!(
                        "That is {} of the {} non-members. In all, {maybe} answered maybe.",
                        percent(count as f64 / others as f64),
                        commas(others)
                    ));
            }
        }
        if !self.false_negatives.is_empty() {
            report.tone = Tone::Wrong;
            report.push(format!(
                "Added, but answering no: {}.",
                named(&self.false_negatives)
            ));
        }
        report
    }
}

fn named(integers: &[i64]) -> String {
    let more = integers.len().saturating_sub(MAX_NAMED) as u64;
    let shown = integers.iter().take(MAX_NAMED).map(i64::to_string);
    list(
        shown.chain((more > 0).then(|| format!("{} more", commas(more)))),
        "and",
    )
}
