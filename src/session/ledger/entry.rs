//! The entries of the ledger's log, and the arithmetic of an item's truth.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// One thing that happened to a filter. The playground stores these, so their names are fixed.
///
/// `noted` is the item's truth just after the entry, which saves replaying what came before.
/// Entries copied from another filter have none.
#[derive(Clone, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LogEntry {
    Added {
        item: Arc<str>,
        noted: Option<Truth>,
    },
    Removed {
        item: Arc<str>,
        cleared: Box<[u64]>,
        noted: Option<Truth>,
    },
    Generated {
        keys: Range<u64>,
    },
    File {
        name: String,
        items: u64,
        /// The [id](super::FileText::id) of its text.
        text: u64,
    },
    /// An opened filter, or a file too large to remember.
    Unknown {
        name: String,
        items: Option<u64>,
    },
    /// What follows is another filter's history, which goes on from the first `after` entries.
    Branch {
        after: usize,
    },
    /// Combines the history that ends here with the one that ends after the first `with` entries.
    Combined {
        how: Combination,
        name: String,
        with: usize,
    },
}

#[derive(Clone, Copy, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Combination {
    Union,
    Intersection,
}

impl LogEntry {
    pub fn item(&self) -> Option<&Arc<str>> {
        match self {
            Self::Added { item, .. } | Self::Removed { item, .. } => Some(item),
            _ => None,
        }
    }

    /// The cells that it made zero.
    pub fn cleared(&self) -> &[u64] {
        match self {
            Self::Removed { cleared, .. } => cleared,
            _ => &[],
        }
    }

    pub fn noted(&self) -> Option<Truth> {
        match self {
            Self::Added { noted, .. } | Self::Removed { noted, .. } => *noted,
            _ => None,
        }
    }

    /// The length of the earlier part of the log whose result this entry needs.
    pub fn refers_to(&self) -> Option<usize> {
        match self {
            Self::Branch { after: length } | Self::Combined { with: length, .. } => Some(*length),
            _ => None,
        }
    }

    pub fn without_note(&self) -> Self {
        let mut entry = self.clone();
        if let Self::Added { noted, .. } | Self::Removed { noted, .. } = &mut entry {
            *noted = None;
        }
        entry
    }
}

/// Bounds on how many copies of an item are members. They meet unless something is unknown.
#[derive(Clone, Copy, Default, Hash, Serialize, Deserialize)]
pub struct Truth {
    pub at_least: u64,
    at_most: u64,
    /// The last entry that added it.
    pub added_at: Option<usize>,
}

impl Truth {
    /// Whether it is a member; `None` when unknown.
    pub fn added(self) -> Option<bool> {
        (self.at_least > 0 || self.at_most == 0).then_some(self.at_least > 0)
    }

    /// Whether it is known to be a member.
    pub fn is_member(self) -> bool {
        self.at_least > 0
    }

    pub(super) fn plus(self, copies: u64, at: usize) -> Self {
        let added_at = (copies > 0).then_some(at);
        self.combine(
            Combination::Union,
            Self {
                at_least: copies,
                at_most: copies,
                added_at,
            },
        )
    }

    pub(super) fn plus_unknown(self) -> Self {
        Self {
            at_most: u64::MAX,
            ..self
        }
    }

    pub(super) fn minus_one(self) -> Self {
        Self {
            at_least: self.at_least.saturating_sub(1),
            at_most: self.at_most.saturating_sub(1),
            ..self
        }
    }

    pub(super) fn combine(self, how: Combination, other: Self) -> Self {
        let join = match how {
            Combination::Union => u64::saturating_add,
            Combination::Intersection => u64::min,
        };
        Self {
            at_least: join(self.at_least, other.at_least),
            at_most: join(self.at_most, other.at_most),
            added_at: self.added_at.max(other.added_at),
        }
    }

    /// A filter that does not count copies holds an item once, however often it is added.
    pub(super) fn capped(self, counts_copies: bool) -> Self {
        let most = if counts_copies { u64::MAX } else { 1 };
        Self {
            at_least: self.at_least.min(most),
            at_most: self.at_most.min(most),
            ..self
        }
    }
}
