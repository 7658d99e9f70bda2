//! A filter's figures at one moment.

use serde::{Serialize, Serializer};

use super::tracked::TrackedFilter;
use crate::filter::{Assignment, BitOrder, CellType, Encoding, Filter, Kind, Layer, Scheme};
use crate::text::human::printable;

/// The most cells that are listed one by one.
pub(super) const MAX_LISTED_CELLS: u64 = 4096;

/// A filter's figures at one moment. Its size does not depend on the filter's.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    /// The name that `use` knows it by.
    pub name: String,
    /// The kind of filter.
    pub kind: Kind,
    /// How items become positions.
    pub hash: Scheme,
    /// How items become bytes.
    pub item: Encoding,
    /// The end at which position 0 is written and drawn.
    pub bit0: BitOrder,
    /// The hash functions, if they are formulas.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub formulas: Vec<String>,
    /// Each item's hashes, if they come from a table.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "by_item")]
    pub table: Vec<Assignment>,
    /// The bits that are set in each slice of a partitioned filter, unless it is large.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub slices: Vec<u64>,
    /// Cells: bits, counters or slots.
    pub m: u64,
    /// Probes per item.
    pub k: u32,
    /// The bits in a cell: 1, 4 for a counter, or the length of a fingerprint.
    pub cell_bits: u32,
    /// Cells that are not zero.
    pub ones: u64,
    /// Memory used by the cells.
    pub bytes: u64,
    /// ones / m.
    pub fill: f64,
    /// This filter's false positive rate, worked out from its cells.
    pub estimated_fpp: f64,
    /// How many items its cells suggest; `None` when it is full.
    pub estimated_items: Option<f64>,
    /// The cells, with position 0 at the end that `bit0` names; `None` above 4,096.
    pub bitstring: Option<String>,
    /// A counting filter's counters by position; `None` above 4,096.
    pub counters: Option<Vec<u64>>,
    /// The number of items it was sized for.
    pub capacity: Option<u64>,
    /// The rate it was sized for.
    pub target: Option<f64>,
    /// How many members it really has; `None` where only a long count could tell, or none.
    pub items: Option<u64>,
    /// Whether the ledger knows everything that was added.
    pub truth_known: bool,
    /// The rate expected of any such filter with `items` members: (1 − e^(−kn/m))^k for a standard one.
    pub forecast: Option<f64>,
    /// A scalable filter's layers.
    pub layers: Vec<Layer>,
}

impl Summary {
    pub(super) fn of(name: &str, tracked: &TrackedFilter) -> Self {
        let filter = &tracked.filter;
        let (kind, m, k, ones) = (filter.kind(), filter.m(), filter.k(), filter.ones());
        let items = tracked.ledger.members();
        Self {
            name: name.to_owned(),
            kind,
            hash: filter.scheme(),
            item: filter.encoding(),
            bit0: filter.bit0(),
            formulas: filter.formulas().to_vec(),
            table: filter.table().to_vec(),
            slices: filter.slice_ones(),
            m,
            k,
            cell_bits: filter.cell_bits(),
            ones,
            bytes: filter.bytes(),
            fill: ones as f64 / m as f64,
            estimated_fpp: filter.estimated_fpp(),
            estimated_items: filter.estimated_items(),
            bitstring: filter.bitstring(),
            counters: (kind.cell_type() == CellType::Counter)
                .then(|| cells(filter))
                .flatten(),
            capacity: filter.plan().map(|(n, _)| n),
            target: filter.plan().map(|(_, p)| p),
            items,
            truth_known: tracked.ledger.is_complete(),
            forecast: items.map(|n| filter.forecast(n)),
            layers: filter.layers(),
        }
    }

    /// How many values one hash function can give: m, or the length of a slice.
    pub fn hash_range(&self) -> u64 {
        self.m / self.kind.slices(self.k)
    }

    /// Each formula with its name, such as `h1(x) = x mod 5`.
    pub fn named_formulas(&self) -> impl Iterator<Item = String> {
        let named = |(number, text): (u32, &String)| format!("h{number}(x) = {}", printable(text));
        (1..).zip(&self.formulas).map(named)
    }

    /// What one cell is called: `bit`, `counter` or `slot`.
    pub fn cell_noun(&self) -> &'static str {
        self.kind.cell_type().noun()
    }
}

fn by_item<S: Serializer>(table: &[Assignment], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(table.iter().map(|row| (&row.item, &row.hashes)))
}

/// Every cell by position, if there are few enough to list.
pub(super) fn cells(filter: &Filter) -> Option<Vec<u64>> {
    (filter.m() <= MAX_LISTED_CELLS).then(|| (0..filter.m()).map(|at| filter.cell(at)).collect())
}
