//! The record of one add or removal.

/// Everything that one add or removal altered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Change {
    /// The cells that took a new value, each once.
    pub cells: Vec<CellChange>,
    /// The fingerprints that moved to make room, starting with the one that the item displaced.
    pub evictions: Vec<Eviction>,
    /// Whether a scalable filter opened a layer.
    pub grew: bool,
    /// The filter's non-zero cells before and after, by which a stale change is recognised.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) ones: (u64, u64),
}

/// A cell that took a new value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct CellChange {
    /// Which cell.
    pub position: u64,
    /// Its old value.
    pub before: u64,
    /// Its new value.
    pub after: u64,
}

/// A fingerprint that moved to its other bucket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Eviction {
    /// What moved.
    pub fingerprint: u64,
    /// The slot it left.
    pub from: u64,
    /// The slot it took.
    pub to: u64,
}

impl Change {
    /// Whether the filter is any different.
    pub fn changed(&self) -> bool {
        !self.cells.is_empty()
    }
}
