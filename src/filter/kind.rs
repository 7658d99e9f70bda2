//! The kinds of filter, and what each can do.

use super::names::choice;

choice! {
    /// The data structure.
    Kind {
        /// A [`BloomFilter`](super::BloomFilter).
        #[default]
        Standard = 0,
        /// A [`CountingFilter`](super::CountingFilter).
        Counting = 1,
        /// A [`BlockedFilter`](super::BlockedFilter).
        Blocked = 2,
        /// A [`ScalableFilter`](super::ScalableFilter).
        Scalable = 3,
        /// A [`CuckooFilter`](super::CuckooFilter).
        Cuckoo = 4,
        /// A standard filter with Guava's hashing, sizing and byte order.
        Guava = 5,
        /// A Bloom filter in k slices, one for each hash function.
        Partitioned = 6,
    }
}

/// What one cell of a filter holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellType {
    /// A bit, which an add sets.
    Bit,
    /// A counter, which an add raises and a removal lowers.
    Counter,
    /// One item's fingerprint, or zero.
    Fingerprint,
}

/// How a filter's cells are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// One array, in which any probe may land anywhere.
    Flat,
    /// Equal slices, each of which takes one of an item's probes.
    Slices,
    /// Blocks, one of which takes all of an item's probes.
    Blocks,
    /// Flat arrays that open one after another, any of which may hold an item.
    Layers,
    /// Buckets of slots, two of which may hold an item.
    Buckets,
}

impl Kind {
    /// Everything else that is asked of a kind follows from these two facts.
    fn structure(self) -> (CellType, Layout) {
        match self {
            Self::Standard | Self::Guava => (CellType::Bit, Layout::Flat),
            Self::Counting => (CellType::Counter, Layout::Flat),
            Self::Partitioned => (CellType::Bit, Layout::Slices),
            Self::Blocked => (CellType::Bit, Layout::Blocks),
            Self::Scalable => (CellType::Bit, Layout::Layers),
            Self::Cuckoo => (CellType::Fingerprint, Layout::Buckets),
        }
    }

    /// What one cell holds.
    pub fn cell_type(self) -> CellType {
        self.structure().0
    }

    /// How the cells are arranged.
    pub fn layout(self) -> Layout {
        self.structure().1
    }

    /// Whether it gets larger as items arrive, and so is never overloaded.
    pub fn grows(self) -> bool {
        match self.layout() {
            Layout::Layers => true,
            Layout::Flat | Layout::Slices | Layout::Blocks | Layout::Buckets => false,
        }
    }

    /// Whether an item always marks the same k cells, whatever was added before it.
    pub fn has_fixed_positions(self) -> bool {
        match self.layout() {
            Layout::Flat | Layout::Slices | Layout::Blocks => true,
            Layout::Layers | Layout::Buckets => false,
        }
    }

    /// Whether its false positive rate is (ones/m)^k.
    pub fn follows_fill_formula(self) -> bool {
        match self.layout() {
            Layout::Flat => true,
            Layout::Slices | Layout::Blocks | Layout::Layers | Layout::Buckets => false,
        }
    }

    /// Whether it is one array with a cell for each hash function, as textbooks draw it.
    pub fn is_plain_array(self) -> bool {
        match self.layout() {
            Layout::Flat | Layout::Slices => true,
            Layout::Blocks | Layout::Layers | Layout::Buckets => false,
        }
    }

    /// How many equal parts `k` hash functions divide it into: k if it is partitioned, or else 1.
    pub fn slices(self, k: u32) -> u64 {
        match self.layout() {
            Layout::Slices => k.into(),
            Layout::Flat | Layout::Blocks | Layout::Layers | Layout::Buckets => 1,
        }
    }

    /// Whether two of the same shape have a union and an intersection.
    pub fn can_merge(self) -> bool {
        self.has_fixed_positions()
    }

    /// Whether it accepts a removal. That is safe only if it also
    /// [counts copies](Self::counts_copies).
    pub fn can_remove(self) -> bool {
        !self.grows()
    }

    /// Whether an item that was added twice must be removed twice.
    pub fn counts_copies(self) -> bool {
        match self.cell_type() {
            CellType::Bit => false,
            CellType::Counter | CellType::Fingerprint => true,
        }
    }
}

impl CellType {
    /// What such a cell is called: `bit`, `counter` or `slot`.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Bit => "bit",
            Self::Counter => "counter",
            Self::Fingerprint => "slot",
        }
    }

    /// What is said of one that is not zero: `set`, `above 0` or `used`.
    pub fn occupied(self) -> &'static str {
        match self {
            Self::Bit => "set",
            Self::Counter => "above 0",
            Self::Fingerprint => "used",
        }
    }
}
