//! Single answers from the current filter, for pictures that show each query.

use super::commands::films;
use super::items::Item;
use super::keys::Keys;
use super::{Session, Verdict};
use crate::text::human;

/// A lesson can have 200 pictures, and together they must cost less than its commands may.
const MAX_SAMPLE_STEPS: u64 = 500_000;

impl Session {
    /// The first `count` keys that `measure` counts: the bytes of each, and whether it gets a maybe.
    pub fn non_members(&self, count: u64) -> Result<impl Iterator<Item = (Vec<u8>, bool)>, String> {
        self.check_sample(count)?;
        let (filter, ledger) = (self.filter(), &self.tracked().ledger);
        let keys = Keys::others(filter.encoding());
        let ask = move |index| {
            let key = keys.key(index);
            let bytes = Item::bytes_of(filter, &key);
            let maybe = filter.might_contain(&bytes);
            (!maybe || !ledger.truth(&key).is_member()).then_some((bytes, maybe))
        };
        Ok((0..).filter_map(ask).take(count as usize))
    }

    /// Fails unless one picture may put `count` items of its own through this filter.
    pub fn check_sample(&self, count: u64) -> Result<(), String> {
        let tracked = self.tracked();
        let most = MAX_SAMPLE_STEPS / (tracked.item_steps(1) + tracked.ledger.bulk_entries() / 8);
        if count <= most {
            return Ok(());
        }
        let (count, most) = (human::commas(count), human::commas(most));
        Err(format!(
            "this picture would hash {count} items; with this filter the limit is {most}"
        ))
    }

    /// Whether the first `count` keys of `fill` are all members that get a maybe.
    pub fn finds_filled(&self, count: u64) -> bool {
        let keys = Keys::members(self.filter().encoding());
        (0..count).all(|index| self.verdict(&keys.key(index)) == Verdict::TruePositive)
    }

    /// The bytes in the key that `fill` makes at this index.
    pub fn filled_key_bytes(&self, index: u64) -> u64 {
        let key = Keys::members(self.filter().encoding()).key(index);
        Item::bytes_of(self.filter(), &key).len() as u64
    }

    /// Well-known films, with what a query for each would come to.
    pub fn film_verdicts(&self) -> impl Iterator<Item = (&'static str, Verdict)> {
        films().map(|title| (title, self.verdict(title)))
    }

    fn verdict(&self, item: &str) -> Verdict {
        let maybe = (self.filter()).might_contain(&Item::bytes_of(self.filter(), item));
        Verdict::of(maybe, self.tracked().ledger.truth(item).added())
    }
}
