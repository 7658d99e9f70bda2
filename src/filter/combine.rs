//! Union, intersection and overlap of two filters of the same shape.

use super::cells::Cells;
use super::{CountingFilter, Encoding, Error, Filter, Kind, sizing};

impl Filter {
    /// Becomes exactly the filter that both sides' adds would have made.
    pub fn union(&mut self, other: &Self) -> Result<(), Error> {
        let sum = |a, b| CountingFilter::STUCK.min(a + b);
        self.merge(other, |a, b| a | b, sum)
    }

    /// Keeps every item that both sides hold, and perhaps more bits than those items need.
    pub fn intersect(&mut self, other: &Self) -> Result<(), Error> {
        self.merge(other, |a, b| a & b, u64::min)
    }

    /// About how many items both hold: |A| + |B| − |A ∪ B|. `None` when the union is full.
    pub fn estimated_overlap(&self, other: &Self) -> Result<Option<f64>, Error> {
        let (theirs, ours) = (self.matching(other)?, other.matching(self)?);
        let items = |ones| sizing::items_from_fill(ones, self.m(), self.k());
        let overlap = || {
            let apart = items(ours.ones())? + items(theirs.ones())?;
            Some((apart - items(ours.ones_in_either(theirs))?).max(0.0))
        };
        Ok(overlap())
    }

    fn merge(
        &mut self,
        other: &Self,
        bits: impl Fn(u64, u64) -> u64,
        counters: impl Fn(u64, u64) -> u64,
    ) -> Result<(), Error> {
        let theirs = self.matching(other)?;
        let each_counter = |a: u64, b: u64| {
            let shifts = (0..64).step_by(CountingFilter::COUNTER_BITS as usize);
            let at = |word: u64, shift| word >> shift & CountingFilter::STUCK;
            shifts.fold(0, |word, s| word | counters(at(a, s), at(b, s)) << s)
        };
        match self.kind {
            Kind::Counting => self.newest_array().merge(theirs, each_counter),
            _ => self.newest_array().merge(theirs, bits),
        }
        Ok(())
    }

    /// The other filter's cells, provided that both filters put every item in the same ones.
    fn matching<'a>(&self, other: &'a Self) -> Result<&'a Cells, Error> {
        for kind in [self.kind, other.kind] {
            if matches!(kind, Kind::Scalable | Kind::Cuckoo) {
                return Err(Error::CannotCombine(kind));
            }
        }
        // Guava's filter is a standard one but for the byte order of integers.
        let family = |filter: &Self| match (filter.kind, filter.encoding) {
            (Kind::Guava, encoding) if encoding != Encoding::Long => Kind::Standard,
            (kind, _) => kind,
        };
        let differences: Vec<String> = [
            difference("kind", self.kind, other.kind).filter(|_| family(self) != family(other)),
            difference("m", self.m(), other.m()),
            difference("k", self.k(), other.k()),
            difference("hash", self.scheme(), other.scheme()),
            difference("item", self.encoding, other.encoding),
        ]
        .into_iter()
        .flatten()
        .collect();
        match other.arrays().next() {
            Some(cells) if differences.is_empty() => Ok(cells),
            _ => Err(Error::Mismatch(differences.join(", "))),
        }
    }
}

fn difference<T: PartialEq + std::fmt::Display>(name: &str, ours: T, theirs: T) -> Option<String> {
    (ours != theirs).then(|| format!("{name} ({ours} and {theirs})"))
}
