//! What [`Filter`](super::Filter), files and merging need from each concrete type.

use super::cells::Cells;
use super::{Error, Eviction, Kind, Scheme, Trace};

/// One array of cells: the whole filter, or a layer.
pub(super) struct Array<'a> {
    pub cells: &'a Cells,
    pub k: u32,
    /// The items in a layer; otherwise 0.
    pub items: u64,
}

impl<'a> Array<'a> {
    /// Array `index` of a filter that has just this one.
    pub fn only(index: usize, cells: &'a Cells, k: u32) -> Option<Self> {
        (index == 0).then_some(Self { cells, k, items: 0 })
    }
}

/// A concrete filter, seen as arrays of cells.
pub(super) trait Structure {
    fn kind(&self) -> Kind;

    fn scheme(&self) -> Scheme;

    /// The items and rate it was sized for, if it needs to remember them.
    fn plan(&self) -> Option<(u64, f64)> {
        None
    }

    /// Its arrays, oldest first, by index.
    fn array(&self, index: usize) -> Option<Array<'_>>;

    /// The array that adds write to.
    fn newest_cells(&mut self) -> &mut Cells;

    fn trace(&self, item: &[u8]) -> Trace;

    /// The rate to expect after `n` distinct items.
    fn forecast(&self, n: u64) -> f64;

    fn add_item(&mut self, item: &[u8]) -> Result<Vec<Eviction>, Error>;

    fn add_items(&mut self, items: &[&[u8]]) -> Result<(), Error>;

    fn remove_item(&mut self, item: &[u8]) -> Result<(), Error>;

    fn remove_everything(&mut self) {
        self.newest_cells().clear();
    }
}

impl dyn Structure {
    pub fn arrays(&self) -> impl Iterator<Item = Array<'_>> {
        (0..).map_while(|index| self.array(index))
    }

    pub fn newest(&self) -> Array<'_> {
        self.arrays().last().expect("there is always an array")
    }
}
