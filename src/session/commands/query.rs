//! `query` and `why`: the filter's answer, with the truth beside it.

use serde::Serialize;

use super::causes::{self, Explanation};
use super::{Action, CommandHelp, Context, Cost, Event, ItemText};
use crate::filter::{Encoding, Layout};
use crate::session::items::{Item, answer_as};
use crate::session::report::UNKNOWN_TRUTH;
use crate::session::tracked::TrackedFilter;
use crate::session::{Error, Job, Probe, Report, Session, Summary, Tone};
use crate::text::human::{list, quoted};

pub struct Query;
pub struct Why;

#[derive(Clone, Debug, Serialize)]
pub struct Answer {
    #[serde(flatten)]
    pub probe: Probe,
    pub maybe: bool,
    /// The truth; `None` when unknown.
    pub added: Option<bool>,
    pub verdict: Verdict,
    #[serde(flatten)]
    pub explanation: Explanation,
    /// After a no from a filter whose item type is a guess, the types that would answer maybe.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub maybe_as: Vec<Encoding>,
    /// Whether every cell is explained, as `why` does.
    #[serde(skip)]
    pub is_detailed: bool,
}

/// A filter's answer, judged against the truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Maybe, and a member.
    TruePositive,
    /// Maybe, but not a member.
    FalsePositive,
    /// No, and not a member.
    TrueNegative,
    /// No, but a member.
    FalseNegative,
    /// Maybe, and the truth is unknown.
    UnknownMaybe,
    /// No, and the truth is unknown.
    UnknownNo,
}

impl Verdict {
    pub(crate) fn of(maybe: bool, added: Option<bool>) -> Self {
        match (maybe, added) {
            (true, Some(true)) => Self::TruePositive,
            (true, Some(false)) => Self::FalsePositive,
            (true, None) => Self::UnknownMaybe,
            (false, Some(false)) => Self::TrueNegative,
            (false, Some(true)) => Self::FalseNegative,
            (false, None) => Self::UnknownNo,
        }
    }
}

impl Action for Query {
    type Argument = ItemText;
    const HELP: CommandHelp = CommandHelp::new(
        "query",
        "query ITEM",
        "Ask the filter, and see the truth beside its answer",
    )
    .example("query Ratatouille")
    .details(
        "The filter answers no or maybe. The playground remembers what was really added, so it \
         can name a wrong answer.",
    );

    fn cost(session: &Session, _: &ItemText) -> Cost {
        Cost::new(causes::quick_steps(session.tracked()), 0)
    }

    async fn run(context: Context<'_>, item: &ItemText) -> Result<Event, Error> {
        let answer = Answer::new(context.session.tracked(), &item.0, false, context.job);
        answer.await.map(Event::Query)
    }
}

impl Action for Why {
    type Argument = ItemText;
    const HELP: CommandHelp = CommandHelp::new(
        "why",
        "why ITEM",
        "Show who set or cleared each of the item's bits",
    )
    .example("why Ratatouille")
    .details(
        "It also points out an added item that differs only in letter case or accent encoding.",
    );

    fn cost(session: &Session, _: &ItemText) -> Cost {
        Cost::new(causes::steps(session.tracked()), 0)
    }

    async fn run(context: Context<'_>, item: &ItemText) -> Result<Event, Error> {
        let answer = Answer::new(context.session.tracked(), &item.0, true, context.job);
        answer.await.map(Event::Query)
    }
}

/// The item types that an imported filter may really have, if nobody said which.
pub fn other_encodings(tracked: &TrackedFilter) -> impl Iterator<Item = Encoding> {
    let is_other = |&other: &Encoding| {
        tracked.ledger.is_encoding_assumed() && other != tracked.filter.encoding()
    };
    Encoding::ALL.into_iter().filter(is_other)
}

/// What to do about a filter whose item type is a guess.
pub const STATE_THE_FUNNEL: &str =
    "The file does not record its funnel. Import it again with item= to be sure.";

impl Answer {
    /// Unless it `is_detailed`, only a wrong answer is explained, and only where that is quick.
    pub(super) async fn new(
        tracked: &TrackedFilter,
        typed: &str,
        is_detailed: bool,
        job: &Job,
    ) -> Result<Self, Error> {
        let item = Item::new(&tracked.filter, typed)?;
        let (probe, maybe) = Probe::query(&tracked.filter, &item);
        let truth = tracked.ledger.truth(&item.text);
        let mut explanation = Explanation {
            removed: truth.added_at.is_some() && !truth.is_member(),
            ..Explanation::default()
        };
        let may_search = is_detailed || causes::is_quick(tracked);
        if may_search && !truth.is_member() {
            explanation.lookalike = causes::lookalike(tracked, &item.text, job).await?;
        }
        if is_detailed || may_search && truth.added() == Some(!maybe) {
            explanation.causes = causes::find(tracked, &item, maybe, job).await?;
        }
        let matches = |&other: &Encoding| !maybe && answer_as(&tracked.filter, other, &item.text);
        Ok(Self {
            probe,
            maybe,
            added: truth.added(),
            verdict: Verdict::of(maybe, truth.added()),
            explanation,
            maybe_as: other_encodings(tracked).filter(matches).collect(),
            is_detailed,
        })
    }

    pub(super) fn report(&self, filter: &Summary) -> Report {
        let mut report = (self.verdict).report(&self.probe, &self.explanation, filter);
        if !self.maybe_as.is_empty() {
            let others = list(self.maybe_as.iter().map(|it| format!("item={it}")), "or");
            report.tone = Tone::Neutral;
            report.headline = format!("NOT SURE: it answers maybe with {others}");
            report.push(STATE_THE_FUNNEL);
        }
        match self.is_detailed {
            true => report.lines(self.explanation.causes.iter().map(|it| it.describe(filter))),
            false => report.lines(self.explanation.blame(filter)),
        }
    }
}

impl Verdict {
    pub(super) fn report(self, probe: &Probe, why: &Explanation, filter: &Summary) -> Report {
        let absent = match why.removed {
            true => "no longer in the set",
            false => "never added",
        };
        let (tone, maybe, truth) = match self {
            Self::TruePositive => (Tone::Yes, true, "and really added: a true positive".into()),
            Self::FalsePositive => (Tone::Wrong, true, format!("but {absent}: a false positive")),
            Self::TrueNegative => (Tone::No, false, format!("and {absent}: a true negative")),
            Self::FalseNegative => (
                Tone::Wrong,
                false,
                "but really added: a false negative".into(),
            ),
            Self::UnknownMaybe => (Tone::Yes, true, "and the truth is unknown".into()),
            Self::UnknownNo => (Tone::No, false, "and the truth is unknown".into()),
        };
        let is_single = probe.positions.windows(2).all(|pair| pair[0] == pair[1]);
        let finding = match (filter.kind.layout(), maybe) {
            (Layout::Buckets, true) => "the fingerprint is there",
            (Layout::Buckets, false) => "the fingerprint is in neither",
            (Layout::Layers, true) => "one layer has all of its bits",
            (Layout::Layers, false) => "every layer has a 0",
            (Layout::Flat | Layout::Slices | Layout::Blocks, _) => match probe.stopped_at {
                None if is_single => "it is set",
                None => "all are set",
                Some(_) if is_single => "it is 0",
                Some(at) => &format!("{} is 0", filter.cells_in_words(&probe.positions[at..=at])),
            },
        };
        let (name, place) = (quoted(&probe.item), filter.place_in_words(probe));
        Report::new(format!("{}, {truth}", if maybe { "MAYBE" } else { "NO" }))
            .toned(tone)
            .line(format!("{name} → {place}: {finding}."))
            .lines(probe.formulas_in_words(filter))
            .line_if(self == Self::UnknownMaybe, UNKNOWN_TRUTH)
            .lines(why.lookalike_in_words(&probe.item))
    }
}
