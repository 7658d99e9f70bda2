//! `query` and `why`: an answer, the truth beside it, and its causes.

use pollster::FutureExt;

use crate::filter::{Filter, Kind, Trace};
use crate::session::items::{Encoded, Item};
use crate::session::keys::Keys;
use crate::session::ledger::{Clearing, Sources, Truth, fold_case};
use crate::session::tracked::TrackedFilter;
use crate::session::{Cause, Error, Event, Explanation, Job, Probe, Verdict};

/// A ledger of up to this size is searched without being asked.
pub const QUICK_SEARCH: u64 = 2_000;
/// The most items named for one cell.
const MAX_SETTERS: usize = 8;

/// An item, the filter's answer for it, and the truth.
pub struct Answer {
    item: Item,
    truth: Truth,
    pub probe: Probe,
    pub maybe: bool,
    pub verdict: Verdict,
}

pub fn query(tracked: &TrackedFilter, typed: &str) -> Result<Event, Error> {
    let answer = Answer::new(tracked, typed)?;
    let explanation = answer.explain_if_quick(tracked)?;
    let Answer {
        probe,
        maybe,
        verdict,
        truth,
        ..
    } = answer;
    Ok(Event::Query {
        probe,
        maybe,
        added: truth.added(),
        verdict,
        explanation,
    })
}

pub async fn why(tracked: &TrackedFilter, typed: &str, job: &Job) -> Result<Event, Error> {
    let answer = Answer::new(tracked, typed)?;
    let explanation = Explanation {
        removed: answer.is_removed(),
        causes: answer.causes(tracked, job).await?,
        lookalike: answer.lookalike(tracked, job).await?,
    };
    let Answer {
        probe,
        maybe,
        verdict,
        truth,
        ..
    } = answer;
    Ok(Event::Why {
        probe,
        maybe,
        added: truth.added(),
        verdict,
        explanation,
    })
}

impl Answer {
    pub fn new(tracked: &TrackedFilter, typed: &str) -> Result<Self, Error> {
        let item = Item::new(&tracked.filter, typed)?;
        let (probe, maybe) = Probe::query(&tracked.filter, &item);
        let truth = tracked.ledger.truth(&item.text);
        Ok(Self {
            verdict: Verdict::of(maybe, truth.added()),
            item,
            truth,
            probe,
            maybe,
        })
    }

    /// The causes of a wrong answer and any lookalike, if the ledger is small.
    pub fn explain_if_quick(&self, tracked: &TrackedFilter) -> Result<Explanation, Error> {
        let mut explanation = Explanation {
            removed: self.is_removed(),
            ..Explanation::default()
        };
        if tracked.ledger.size(Sources::All) <= QUICK_SEARCH {
            explanation.lookalike = self.lookalike(tracked, &Job::default()).block_on()?;
            if matches!(
                self.verdict,
                Verdict::FalsePositive | Verdict::FalseNegative
            ) {
                explanation.causes = self.causes(tracked, &Job::default()).block_on()?;
            }
        }
        Ok(explanation)
    }

    fn is_removed(&self) -> bool {
        self.truth.added_at.is_some() && !self.truth.is_member()
    }

    async fn causes(&self, tracked: &TrackedFilter, job: &Job) -> Result<Vec<Cause>, Error> {
        let (filter, ledger) = (&*tracked.filter, &*tracked.ledger);
        let cuckoo = filter.kind() == Kind::Cuckoo;
        let cells = match self.maybe {
            true => support(filter, &self.item.bytes),
            false => self.probe.positions.clone(),
        };
        let mut causes: Vec<Cause> = Vec::new();
        for position in cells {
            let mut cause = Cause {
                position,
                value: filter.cell(position),
                ..Cause::default()
            };
            // A slot is another matter: only the loss of this very fingerprint explains a no.
            if cause.value == 0 || cuckoo && !self.maybe {
                let own = fingerprint(filter, &self.item.bytes);
                let relevant =
                    |removed: &str| fingerprint(filter, &Item::bytes_of(filter, removed)) == own;
                match ledger.clearing(position, relevant) {
                    Some(Clearing::Removal(item)) => cause.cleared_by = Some(item.to_owned()),
                    Some(Clearing::Intersection(name)) => {
                        cause.intersected_with = Some(name.to_owned())
                    }
                    None if cuckoo => continue,
                    None => {}
                }
            }
            if causes.iter().all(|known| known.position != position) {
                causes.push(cause);
            }
        }
        if self.maybe || !cuckoo {
            name_setters(tracked, &mut causes, job).await?;
        }
        Ok(causes)
    }

    async fn lookalike(&self, tracked: &TrackedFilter, job: &Job) -> Result<Option<String>, Error> {
        if self.truth.is_member() {
            return Ok(None);
        }
        let folded = fold_case(&self.item.text);
        let is_key = Keys::members(tracked.filter.encoding())
            .index(&folded)
            .is_some();
        if is_key && tracked.ledger.truth(&folded).is_member() {
            return Ok(Some(folded));
        }
        let alike = |other: &&str| match other.is_ascii() {
            true => other.eq_ignore_ascii_case(&folded),
            false => fold_case(other) == folded,
        };
        let mut found = None;
        let candidates = tracked
            .ledger
            .spelt_like(&tracked.filter, &folded, job)
            .await?;
        let select = |batch: &[&str]| batch.iter().map(alike).collect();
        tracked
            .ledger
            .search(candidates, job, select, |item, truth| {
                found = truth.is_member().then(|| item.to_owned());
                found.is_none()
            })
            .await?;
        Ok(found)
    }
}

/// Fills in who set each cell that is not zero: members or, failing that, former members.
async fn name_setters(
    tracked: &TrackedFilter,
    causes: &mut [Cause],
    job: &Job,
) -> Result<(), Error> {
    let (filter, ledger) = (&*tracked.filter, &*tracked.ledger);
    let mut set: Vec<_> = causes.iter_mut().filter(|cause| cause.value != 0).collect();
    if set.is_empty() {
        return Ok(());
    }
    let positions: Vec<u64> = set.iter().map(|cause| cause.position).collect();
    // A cuckoo's fingerprints move, so an emptied slot says nothing about who is in it now.
    let wiped = |&at| {
        ledger
            .wiped_at(at)
            .filter(|_| filter.kind() != Kind::Cuckoo)
    };
    let wiped_at: Vec<_> = positions.iter().map(wiped).collect();
    let select = |batch: &[&str]| {
        let touches = |item: &&[u8]| {
            filter
                .positions(item)
                .iter()
                .any(|at| positions.contains(at))
        };
        Encoded::new(filter, batch)
            .slices()
            .iter()
            .map(touches)
            .collect()
    };
    ledger
        .search(
            ledger.using_cells(filter, &positions, job).await?,
            job,
            select,
            |item, truth| {
                let support = support(filter, &Item::bytes_of(filter, item));
                for (cause, wiped_at) in set.iter_mut().zip(&wiped_at) {
                    if support.contains(&cause.position) && truth.added_at > *wiped_at {
                        note_setter(cause, item, !truth.is_member());
                    }
                }
                set.iter().any(|cause| cause.former || !cause.more)
            },
        )
        .await
}

fn note_setter(cause: &mut Cause, item: &str, former: bool) {
    if cause.set_by.is_empty() || cause.former && !former {
        (cause.set_by, cause.former, cause.more) = (Vec::new(), former, false);
    }
    if cause.former == former {
        cause.more = cause.set_by.len() == MAX_SETTERS;
        if !cause.more {
            cause.set_by.push(item.to_owned());
        }
    }
}

/// The cells that an item's maybe rests on: for a cuckoo filter the slots with its fingerprint,
/// and for a scalable one its bits in the oldest layer that has them all.
fn support(filter: &Filter, item: &[u8]) -> Vec<u64> {
    let mut positions = filter.positions(item);
    if let Some(fingerprint) = fingerprint(filter, item) {
        positions.retain(|&at| filter.cell(at) == fingerprint);
    } else if filter.kind() == Kind::Scalable {
        let mut rest = &positions[..];
        let layers = filter.layers();
        let mut by_layer = layers
            .iter()
            .filter_map(|layer| rest.split_off(..layer.k as usize));
        let whole = by_layer.find(|bits| bits.iter().all(|&at| filter.cell(at) != 0));
        return whole.unwrap_or_default().to_vec();
    }
    positions
}

fn fingerprint(filter: &Filter, item: &[u8]) -> Option<u64> {
    match (filter.kind() == Kind::Cuckoo).then(|| filter.trace(item))? {
        Trace::Cuckoo { fingerprint, .. } => Some(fingerprint),
        _ => None,
    }
}
