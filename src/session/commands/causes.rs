//! Why a filter answered as it did: who set or cleared each cell, and who looks like the item.

use indexmap::IndexSet;
use serde::Serialize;

use crate::filter::{Filter, Layout, Trace};
use crate::session::items::{Encoded, Item};
use crate::session::keys::Keys;
use crate::session::ledger::{Clearing, Sources, fold_case};
use crate::session::report::names;
use crate::session::tracked::TrackedFilter;
use crate::session::{Error, Job, Summary};
use crate::text::human::{list, quoted};

/// A ledger of up to this size is searched without being asked.
const MAX_QUICK_SEARCH: u64 = 2_000;
/// The most items named for one cell.
const MAX_SETTERS: usize = 8;
/// Looking at one item's positions takes about this many times as long as querying it.
const POSITIONS_STEPS: u64 = 4;

/// Why a filter answered as it did.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Explanation {
    /// Whether the item was added once and is no longer a member.
    pub removed: bool,
    /// One for each distinct cell that decides the answer.
    pub causes: Vec<Cause>,
    /// A member that differs from the item only in letter case or accent encoding.
    pub lookalike: Option<String>,
}

/// How one cell came by its value.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Cause {
    /// The cell.
    pub position: u64,
    /// Its bit, counter or fingerprint.
    pub value: u64,
    /// The first few items that set it.
    pub set_by: Vec<String>,
    /// Whether others did too.
    pub more: bool,
    /// Whether those items are no longer members.
    pub former: bool,
    /// The item whose removal made it zero.
    pub cleared_by: Option<String>,
    /// The filter whose intersection left it zero.
    pub intersected_with: Option<String>,
}

pub fn is_quick(tracked: &TrackedFilter) -> bool {
    tracked.ledger.size(Sources::All) <= MAX_QUICK_SEARCH
}

/// The work of explaining an answer in full.
pub fn steps(tracked: &TrackedFilter) -> u64 {
    (tracked.search_steps(Sources::All)).saturating_mul(POSITIONS_STEPS)
}

/// The work of an answer that is explained only if that is quick.
pub fn quick_steps(tracked: &TrackedFilter) -> u64 {
    tracked.ledger.lookup_cost() + if is_quick(tracked) { steps(tracked) } else { 0 }
}

/// One cause for each distinct cell that decides the answer.
pub async fn find(
    tracked: &TrackedFilter,
    item: &Item,
    maybe: bool,
    job: &Job,
) -> Result<Vec<Cause>, Error> {
    let (filter, ledger) = (&*tracked.filter, &*tracked.ledger);
    let own = fingerprint(filter, &item.bytes);
    // Whatever its slots hold now, only the loss of this very fingerprint explains such a no.
    let lacks_fingerprint = own.is_some() && !maybe;
    let is_relevant = |removed: &str| fingerprint(filter, &Item::bytes_of(filter, removed)) == own;
    let positions = match maybe {
        true => support(filter, &item.bytes),
        false => filter.positions(&item.bytes),
    };
    let mut causes = Vec::new();
    for position in IndexSet::<u64>::from_iter(positions) {
        let mut cause = Cause {
            position,
            value: filter.cell(position),
            ..Cause::default()
        };
        if cause.value == 0 || lacks_fingerprint {
            match ledger.clearing(position, is_relevant) {
                Some(Clearing::Removal(item)) => cause.cleared_by = Some(item.to_owned()),
                Some(Clearing::Intersection(name)) => cause.intersected_with = Some(name.into()),
                None if lacks_fingerprint => continue,
                None => {}
            }
        }
        causes.push(cause);
    }
    if !lacks_fingerprint {
        name_setters(tracked, &mut causes, job).await?;
    }
    Ok(causes)
}

/// A member that has the same [`fold_case`] as `item`.
pub async fn lookalike(
    tracked: &TrackedFilter,
    item: &str,
    job: &Job,
) -> Result<Option<String>, Error> {
    let (ledger, wanted) = (&tracked.ledger, fold_case(item));
    let keys = Keys::members(tracked.filter.encoding());
    if keys.index(&wanted).is_some() && ledger.truth(&wanted).is_member() {
        return Ok(Some(wanted));
    }
    let is_alike = |other: &&str| match other.is_ascii() {
        true => other.eq_ignore_ascii_case(&wanted),
        false => fold_case(other) == wanted,
    };
    let mut found = None;
    let select = |batch: &[&str]| batch.iter().map(is_alike).collect();
    let candidates = ledger.spelt_like(&tracked.filter, &wanted, job).await?;
    let search = ledger.search(candidates, job, select, |item, truth| {
        found = truth.is_member().then(|| item.to_owned());
        found.is_none()
    });
    search.await.map(|()| found)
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
            .filter(|_| filter.kind().layout() != Layout::Buckets)
    };
    let wiped_at: Vec<_> = positions.iter().map(wiped).collect();
    let select = |batch: &[&str]| {
        let touches = |item: &&[u8]| {
            filter
                .positions(item)
                .iter()
                .any(|at| positions.contains(at))
        };
        let encoded = Encoded::new(filter, batch);
        encoded.map_or(Vec::new(), |it| it.slices().iter().map(touches).collect())
    };
    let candidates = ledger.using_cells(filter, &positions, job).await?;
    ledger
        .search(candidates, job, select, |item, truth| {
            let support = support(filter, &Item::bytes_of(filter, item));
            for (cause, wiped_at) in set.iter_mut().zip(&wiped_at) {
                if support.contains(&cause.position) && truth.added_at > *wiped_at {
                    note_setter(cause, item, !truth.is_member());
                }
            }
            set.iter().any(|cause| cause.former || !cause.more)
        })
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

/// The cells that an item's maybe rests on.
fn support(filter: &Filter, item: &[u8]) -> Vec<u64> {
    let mut positions = filter.positions(item);
    match filter.kind().layout() {
        Layout::Flat | Layout::Slices | Layout::Blocks => positions,
        Layout::Buckets => {
            let own = fingerprint(filter, item);
            positions.retain(|&at| Some(filter.cell(at)) == own);
            positions
        }
        Layout::Layers => {
            let (mut rest, layers) = (&positions[..], filter.layers());
            let mut by_layer = (layers.iter()).filter_map(|it| rest.split_off(..it.k as usize));
            let oldest_whole = by_layer.find(|bits| bits.iter().all(|&at| filter.cell(at) != 0));
            oldest_whole.unwrap_or_default().to_vec()
        }
    }
}

fn fingerprint(filter: &Filter, item: &[u8]) -> Option<u64> {
    match filter.trace(item) {
        Trace::Cuckoo { fingerprint, .. } => Some(fingerprint),
        _ => None,
    }
}

impl Explanation {
    /// Who is behind a wrong answer, in one line.
    pub(super) fn blame(&self, filter: &Summary) -> Option<String> {
        let causes = || self.causes.iter();
        let removals: IndexSet<_> = causes().flat_map(|cause| &cause.cleared_by).collect();
        if !removals.is_empty() {
            let removed = names(&removals, removals.len() as u64);
            return Some(format!("It was lost by removing {removed}."));
        }
        let setters: IndexSet<_> = causes().flat_map(|cause| &cause.set_by).collect();
        if setters.is_empty() || causes().any(|cause| cause.value == 0) {
            return None;
        }
        let who = match causes().any(|cause| cause.more) {
            true => format!("{}, among others", names(&setters, 0)),
            false => names(&setters, setters.len() as u64),
        };
        Some(match filter.kind.layout() {
            Layout::Buckets => format!("It has the same fingerprint and buckets as {who}."),
            Layout::Flat | Layout::Slices | Layout::Blocks | Layout::Layers => {
                format!("Its {}s were set by {who}.", filter.cell_noun())
            }
        })
    }

    pub(super) fn lookalike_in_words(&self, item: &str) -> Option<String> {
        let other = self.lookalike.as_ref()?;
        let how = match other.to_lowercase() == item.to_lowercase() {
            true => "letter case",
            false => "how its accents are encoded, and perhaps in letter case",
        };
        let other = quoted(other);
        Some(format!(
            "You added {other}, which differs only in {how}: other bytes, so another item."
        ))
    }
}

impl Cause {
    pub(super) fn describe(&self, filter: &Summary) -> String {
        let story = match (&self.cleared_by, &self.intersected_with) {
            (Some(item), _) => format!("cleared by removing {}", quoted(item)),
            (_, Some(other)) => format!("not set on both sides of the intersection with {other}"),
            _ if self.value == 0 && filter.truth_known => "nothing has set it".to_owned(),
            _ if self.value == 0 => "nothing known has set it".to_owned(),
            _ if self.set_by.is_empty() => "set by an item that is not known".to_owned(),
            _ => {
                let named = self.set_by.iter().map(|item| quoted(item));
                let who = list(named.chain(self.more.then(|| "others".into())), "and");
                let gone = self.former.then_some(" (no longer in the set)");
                format!("set by {who}{}", gone.unwrap_or_default())
            }
        };
        let (noun, position, value) = (filter.cell_noun(), self.position, self.value);
        format!("{noun} {position} is {value}: {story}")
    }
}
