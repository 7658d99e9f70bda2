//! What every Bloom filter must answer, whatever its hash. The rules judge any script, so
//! they still apply once a failing one has been cut down.

use super::reply::Reply;
use super::script::{Script, Verb};

/// A filter sized for this many items or more is roomy...
pub const ROOMY: u32 = 100_000;
/// ...and while it holds no more than this, a false positive is too rare to be chance.
const FEW: usize = 10;

/// An answer that no Bloom filter gives.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Violation {
    /// `no` for an item that was added.
    FalseNegative,
    /// The same, for an item added before a `reload` or a `load`.
    LostInReload,
    /// `maybe` when nothing has been added.
    MaybeWhenEmpty,
    /// `maybe` for an item never added to an all but empty filter.
    Confused,
    /// Another answer to the same query, with no `add` to explain it.
    Fickle,
    /// `new` for an item whose bits were all set.
    RepeatCalledNew,
    /// `seen` for an item that had just answered `no`.
    NewCalledSeen,
}

/// What the replies so far say of an item.
#[derive(Clone, Copy, PartialEq)]
enum Known {
    Nothing,
    Added,
    AddedBeforeReload,
    /// A false positive, which stays one because bits are never cleared.
    Maybe,
    /// True until the next `add`.
    Absent,
}

/// The first reply that breaks a rule, and its index.
pub fn first_violation(script: &Script, replies: &[Reply]) -> Option<(usize, Violation)> {
    let items = script.batches().iter().map(|batch| batch.items.end).max()?;
    let mut known = vec![Known::Nothing; items.max(script.loaded.end) as usize];
    let mut absent = Vec::new();
    let mut adds = 0;
    for (line, (request, &reply)) in script.requests().zip(replies).enumerate() {
        let item = request.item.0 as usize;
        let violation = match (request.verb, reply, known[item]) {
            (Verb::Query, Reply::No, Known::Added) => Some(Violation::FalseNegative),
            (Verb::Query, Reply::No, Known::AddedBeforeReload) => Some(Violation::LostInReload),
            (Verb::Query, Reply::No, Known::Maybe) => Some(Violation::Fickle),
            (Verb::Query, Reply::Maybe, Known::Absent) => Some(Violation::Fickle),
            (Verb::Query, Reply::No, Known::Nothing) => {
                known[item] = Known::Absent;
                absent.push(request.item.0);
                None
            }
            (Verb::Query, Reply::Maybe, Known::Nothing) => {
                known[item] = Known::Maybe;
                match adds {
                    0 => Some(Violation::MaybeWhenEmpty),
                    1..=FEW if script.capacity >= ROOMY => Some(Violation::Confused),
                    _ => None,
                }
            }
            (Verb::Add, _, before) => {
                while let Some(other) = absent.pop() {
                    known[other as usize] = Known::Nothing;
                }
                known[item] = Known::Added;
                adds += 1;
                add_violation(before, reply).filter(|_| script.judges_adds)
            }
            (Verb::Reload, Reply::Ok, _) => {
                let added = known.iter_mut().filter(|state| **state == Known::Added);
                added.for_each(|state| *state = Known::AddedBeforeReload);
                None
            }
            (Verb::Load, Reply::Ok, _) => {
                let loaded = script.loaded.start as usize..script.loaded.end as usize;
                adds = loaded.len();
                known[loaded].fill(Known::AddedBeforeReload);
                None
            }
            _ => None,
        };
        if let Some(violation) = violation {
            return Some((line, violation));
        }
    }
    None
}

/// `add` changes a bit exactly when `query` would have said no.
fn add_violation(before: Known, reply: Reply) -> Option<Violation> {
    match (before, reply) {
        (Known::Absent, Reply::Seen) => Some(Violation::NewCalledSeen),
        (Known::Absent | Known::Nothing, _) | (_, Reply::Seen | Reply::Skip) => None,
        _ => Some(Violation::RepeatCalledNew),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Reply::{Maybe, New, No, Ok, Seen};

    #[test]
    fn add_must_agree_with_the_query_before_it() {
        let script = Script::new(9, 0.01)
            .add(0..1)
            .query(1..2)
            .add(1..2)
            .judging_adds();
        let judge = |query, add| first_violation(&script, &[Ok, New, query, add]);
        assert_eq!(judge(No, New), None);
        assert_eq!(judge(Maybe, Seen), None, "a false positive changes no bit");
        assert_eq!(judge(No, Seen), Some((3, Violation::NewCalledSeen)));
        assert_eq!(judge(Maybe, New), Some((3, Violation::RepeatCalledNew)));
    }

    #[test]
    fn only_an_add_can_turn_no_into_maybe() {
        let start = Script::new(9, 0.01).add(0..1).query(1..2);
        let added = start.clone().add(2..3).query(1..2);
        assert_eq!(first_violation(&added, &[Ok, New, No, New, Maybe]), None);
        let reloaded = start.reload().query(1..2);
        let violation = first_violation(&reloaded, &[Ok, New, No, Ok, Maybe]);
        assert_eq!(violation, Some((4, Violation::Fickle)));
    }
}
