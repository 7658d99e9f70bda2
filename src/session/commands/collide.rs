//! `collide`.

use serde::Serialize;

use super::causes::{self, Explanation};
use super::query::{Answer, Verdict};
use super::{Action, CommandHelp, Context, Cost, Event};
use crate::filter::{Filter, Scheme};
use crate::session::items::answers;
use crate::session::keys::{Keys, SHARE};
use crate::session::tracked::TrackedFilter;
use crate::session::{Error, Job, Probe, Report, Session, Summary};
use crate::text::human::{plural, quoted};

const MAX_TRIES: u64 = 100_000_000;
/// What it tries when even that many would probably not do, in case the estimate is wrong.
const HOPELESS_TRIES: u64 = 1_000_000;

/// Formulas are slow to work out, and soon repeat themselves.
const FORMULA_TRIES: u64 = 10_000;

pub struct Collide;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Collision {
    /// The false positive, if one was found.
    #[serde(flatten)]
    pub probe: Option<Probe>,
    /// How many items were tried, counting the one found.
    tried: u64,
    pub verdict: Option<Verdict>,
    #[serde(flatten)]
    explanation: Explanation,
}

impl Action for Collide {
    type Argument = ();
    const HELP: CommandHelp = CommandHelp::new("collide", "collide", "Find a false positive")
        .details(
            "Tries film titles first, then other-0, other-1 and so on.\n\
             With formulas it tries 0, 1, 2 and so on, and with a table, the items in it.",
        );

    fn cost(session: &Session, (): &()) -> Cost {
        let (tracked, filter) = (session.tracked(), session.filter());
        let tries = match filter.scheme().is_by_hand() {
            true => max_keys(filter) + filter.table().len() as u64,
            false => (filter.estimated_fpp().recip() as u64).min(max_keys(filter)),
        };
        Cost::new(tracked.item_steps(tries) + causes::quick_steps(tracked), 0)
    }

    async fn run(Context { session, job, .. }: Context<'_>, (): &()) -> Result<Event, Error> {
        let (found, tried) = search(session.tracked(), job).await?;
        let mut collision = Collision {
            tried,
            ..Collision::default()
        };
        if let Some(item) = found {
            let answer = Answer::new(session.tracked(), &item, false, job).await?;
            collision.probe = Some(answer.probe);
            collision.verdict = Some(answer.verdict);
            collision.explanation = answer.explanation;
        }
        Ok(Event::Collide(collision))
    }
}

/// Real film titles, in the order that `collide` tries them.
pub fn films() -> impl Iterator<Item = &'static str> {
    include_str!("films.txt").lines()
}

fn max_keys(filter: &Filter) -> u64 {
    match filter.estimated_fpp().recip() as u64 {
        _ if filter.ones() == 0 || filter.scheme() == Scheme::Table => 0,
        _ if filter.scheme() == Scheme::Formulas => FORMULA_TRIES,
        odds @ ..=MAX_TRIES => (50 * odds).clamp(SHARE, MAX_TRIES),
        _ => HOPELESS_TRIES,
    }
}

/// The first item that answers maybe and is not known to be a member, and how many were tried.
async fn search(tracked: &TrackedFilter, job: &Job) -> Result<(Option<String>, u64), Error> {
    let (filter, count) = (&*tracked.filter, max_keys(&tracked.filter));
    let first_in = |batch: &[&str]| {
        let mut maybes = batch.iter().zip(answers(filter, batch));
        maybes.position(|(item, maybe)| maybe && !tracked.ledger.truth(item).is_member())
    };
    let has_titles = count > 0 && !filter.encoding().is_integer();
    let titles: Vec<&str> = match filter.scheme() {
        Scheme::Table => filter.table().iter().map(|row| &*row.item).collect(),
        _ => films().filter(|_| has_titles).collect(),
    };
    if let Some(index) = first_in(&titles) {
        return Ok((Some(titles[index].to_owned()), index as u64 + 1));
    }
    let keys = match filter.scheme() {
        Scheme::Formulas => Keys::members(filter.encoding()),
        _ => Keys::others(filter.encoding()),
    };
    let titles = titles.len() as u64;
    job.start(count);
    for round in Keys::rounds(count, job.host().threads()) {
        let firsts = job.map(round, |share| {
            let mut start = share.start;
            let search = keys.batches(share, |batch| {
                first_in(batch).map_or(Ok(()), |index| Err(start + index as u64))?;
                start += batch.len() as u64;
                job.advance(batch.len() as u64);
                Ok(())
            });
            search.err()
        });
        if let Some(index) = firsts.into_iter().flatten().next() {
            return Ok((Some(keys.key(index)), titles + index + 1));
        }
        job.pause().await?;
    }
    Ok((None, titles + count))
}

impl Collision {
    pub(super) fn report(&self, filter: &Summary) -> Report {
        let tries = plural(self.tried, "try");
        let (Some(probe), Some(verdict)) = (&self.probe, self.verdict) else {
            return match filter.ones {
                0 => Report::new("No false positive: the filter is empty")
                    .line("An empty filter answers no to everything. Add something first."),
                _ => Report::new(format!("No false positive in {tries}"))
                    .line(filter.estimate_in_words())
                    .line("Add more items, or make a smaller filter, and one will turn up."),
            };
        };
        let mut report = verdict.report(probe, &self.explanation, filter);
        report.headline = match verdict {
            Verdict::FalsePositive => format!("{} is a false positive", quoted(&probe.item)),
            _ => format!("{} answers maybe, truth unknown", quoted(&probe.item)),
        };
        report
            .lines(self.explanation.blame(filter))
            .line(format!("Found after {tries}."))
    }
}
