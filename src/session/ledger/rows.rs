//! What was added, as a list for people to read.

use super::{Ledger, LogEntry};
use crate::session::keys::Keys;
use crate::text::human;

/// The most work spent on counting the members that remain of one range or file.
const MAX_COUNT_STEPS: u64 = 4096;

/// One thing that was added.
pub enum Addition<'a> {
    Typed(&'a str),
    /// A generated range, a file or an opened filter.
    Bulk {
        label: String,
        /// How many of its items are members; zero if that is unknown.
        count: u64,
        /// Whether none of them is a member any more.
        is_gone: bool,
    },
}

impl Ledger {
    /// What was added, oldest first.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Addition<'_>> + ExactSizeIterator {
        self.rows.iter().map(|&at| self.row(at))
    }

    fn row(&self, at: usize) -> Addition<'_> {
        let spelling = Keys::members(self.encoding);
        let (label, added) = match &self.entries[at] {
            LogEntry::Added { item, .. } => return Addition::Typed(item),
            LogEntry::Generated { keys } => match (spelling.key(keys.start), keys.end - keys.start)
            {
                (only, 1) => (only, 1),
                (first, count) => (format!("{first} … {}", spelling.key(keys.end - 1)), count),
            },
            LogEntry::File { name, items, .. } => (name.clone(), *items),
            LogEntry::Unknown { name, items } => (name.clone(), items.unwrap_or(0)),
            _ => unreachable!("only additions begin rows"),
        };
        let is_intersected = self.last_intersection().is_some_and(|(last, _)| last > at);
        let may_have_shrunk = is_intersected || self.removals.last() > Some(&at);
        let remaining = may_have_shrunk.then(|| self.remaining(at, added)).flatten();
        let (label, count) = match remaining {
            Some(count) if count == added || count == 0 => (label, count),
            Some(count) => (format!("{} of {label}", human::commas(count)), count),
            None if is_intersected => (format!("what remains of {label}"), 0),
            None => (label, added),
        };
        Addition::Bulk {
            label: human::shortened(&label),
            count,
            is_gone: remaining == Some(0),
        }
    }

    /// How many of the `added` items of a bulk entry are members, if that is quick to tell.
    fn remaining(&self, at: usize, added: u64) -> Option<u64> {
        let is_member = |item: &str| self.truth(item).added().map(u64::from);
        let spelling = Keys::members(self.encoding);
        match &self.entries[at] {
            _ if self.members() == Some(0) => Some(0),
            _ if added.saturating_mul(self.bulk_entries()) > MAX_COUNT_STEPS => None,
            LogEntry::Generated { keys } => {
                keys.clone().map(|key| is_member(&spelling.key(key))).sum()
            }
            LogEntry::File { text, .. } => self.texts[text].lines().map(is_member).sum(),
            _ => None,
        }
    }
}
