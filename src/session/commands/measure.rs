//! `measure` and `verify`: counting wrong answers.

use serde::Serialize;

use super::{Action, CommandHelp, Context, Cost, Count, Event, causes};
use crate::filter::Scheme;
use crate::session::items::{Item, answers, flagged, try_answers};
use crate::session::keys::{Keys, refuse_table};
use crate::session::ledger::Sources;
use crate::session::{Error, Report, Session, Summary, Tone};
use crate::text::human::{commas, percent, plural, significant};

pub struct Measure;

#[derive(Clone, Debug, Serialize)]
pub struct Measurement {
    pub queries: u64,
    /// How many of the keys are members, and so left out of the rate.
    pub members: u64,
    pub false_positives: u64,
    pub rate: f64,
}

impl Action for Measure {
    type Argument = Count;
    const HELP: CommandHelp = CommandHelp::new(
        "measure",
        "measure COUNT",
        "Count false positives among keys never added",
    )
    .example("measure 100k")
    .details(
        "Queries other-0, other-1 and so on; with integer items, -1, -2 and so on.\n\
         Any that you did add are left out of the rate.",
    );

    fn cost(session: &Session, count: &Count) -> Cost {
        let tracked = session.tracked();
        let search = tracked.search_steps(Sources::Written);
        Cost::new(tracked.item_steps(count.0).saturating_add(search), 0)
    }

    async fn run(Context { session, job, .. }: Context<'_>, count: &Count) -> Result<Event, Error> {
        let (filter, ledger, queries) = (session.filter(), &session.tracked().ledger, count.0);
        let keys = Keys::others(filter.encoding());
        refuse_table(filter, Self::HELP.name)?;
        // The last key must still be an integer that the filter takes.
        Item::new(filter, &keys.key(queries - 1))?;
        let (mut members, mut true_positives, mut maybes) = (0, 0, 0);
        let is_queried = |item: &&str| keys.index(item).is_some_and(|index| index < queries);
        let select = |batch: &[&str]| batch.iter().map(is_queried).collect();
        let search = ledger.search(Sources::Written, job, select, |item, truth| {
            members += u64::from(truth.is_member());
            true_positives += u64::from(truth.is_member() && answers(filter, &[item])[0]);
            true
        });
        search.await?;
        job.start(queries);
        for round in Keys::rounds(queries, job.host().threads()) {
            let counts = job.map(round, |share| {
                let mut count = 0;
                let counted = keys.batches(share, |batch| {
                    count += flagged(batch, try_answers(filter, batch)?).count() as u64;
                    job.advance(batch.len() as u64);
                    Ok(())
                });
                counted.map(|()| count)
            });
            maybes += counts.into_iter().sum::<Result<u64, Error>>()?;
            job.pause().await?;
        }
        let false_positives = maybes - true_positives;
        Ok(Event::Measure(Measurement {
            queries,
            members,
            false_positives,
            rate: false_positives as f64 / (queries - members).max(1) as f64,
        }))
    }
}

impl Measurement {
    pub(super) fn report(&self, filter: &Summary) -> Report {
        let asked = self.queries - self.members;
        let found = match filter.truth_known {
            true => plural(self.false_positives, "false positive"),
            false => plural(self.false_positives, "maybe"),
        };
        let expected = filter.estimated_fpp * asked as f64;
        // Two standard deviations of a binomial count.
        let spread = 2.0 * (expected * (1.0 - filter.estimated_fpp)).sqrt();
        let whole = |count: f64| commas(count.round() as u64);
        let expectation = match spread {
            ..2.0 => significant(expected, if expected < 10.0 { 2 } else { 12 }) + " of them",
            _ => format!(
                "{} of them, give or take {}",
                whole(expected),
                whole(spread)
            ),
        };
        let is_high = self.false_positives as f64 > expected + 2.0 * spread + 3.0;
        let members = plural(self.members, "key");
        Report::new(format!(
            "{found} in {}: {}",
            commas(asked),
            percent(self.rate)
        ))
        .line(filter.estimate_in_words())
        .line(format!("That predicts about {expectation}."))
        .line_if(
            is_high && filter.hash == Scheme::Double,
            "Double hashing can repeat positions, so small or strict filters do worse than \
                 that.",
        )
        .line_if(
            filter.hash == Scheme::Formulas,
            "That assumes independent, random hashes, which simple formulas are not.",
        )
        .line_if(
            self.members > 0,
            format!("Left out, because you added them: {members}."),
        )
        .line_if(
            !filter.truth_known,
            "What was really added is not all known: these are false positives unless those \
                 keys were added.",
        )
    }
}

pub struct Verify;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Verification {
    queries: u64,
    false_negatives: u64,
}

impl Action for Verify {
    type Argument = ();
    const HELP: CommandHelp = CommandHelp::new(
        "verify",
        "verify",
        "Count false negatives among all that was added",
    )
    .details("Queries every item known to be in the set. Only a removal can make one fail.");

    fn cost(session: &Session, (): &()) -> Cost {
        Cost::new(causes::steps(session.tracked()), 0)
    }

    async fn run(Context { session, job, .. }: Context<'_>, (): &()) -> Result<Event, Error> {
        let (filter, ledger) = (session.filter(), &session.tracked().ledger);
        let mut counts = Verification::default();
        let everything = |batch: &[&str]| vec![true; batch.len()];
        let search = ledger.search(Sources::All, job, everything, |item, truth| {
            if truth.is_member() {
                let maybe = filter.might_contain(&Item::bytes_of(filter, item));
                counts.queries += 1;
                counts.false_negatives += u64::from(!maybe);
            }
            true
        });
        search.await.map(|()| Event::Verify(counts))
    }
}

impl Verification {
    pub(super) fn report(&self, filter: &Summary) -> Report {
        let wrong = plural(self.false_negatives, "false negative");
        Report::new(format!("{wrong} among {}", plural(self.queries, "member")))
            .toned(Tone::of_check(self.false_negatives == 0))
            .line_if(
                !filter.truth_known,
                "What was really added is not all known, so only some members were queried.",
            )
    }
}
