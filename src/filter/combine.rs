//! Union, intersection and overlap of two filters of the same shape.

use std::fmt::Display;

use super::structure::Structure;
use super::{CellType, CountingFilter, Encoding, Error, Filter, sizing};

#[derive(Clone, Copy)]
pub(super) enum Merge {
    Union,
    Intersection,
}

impl Filter {
    /// Becomes exactly the filter that both sides' adds would have made.
    pub fn union(&mut self, other: &Self) -> Result<(), Error> {
        self.merge(Merge::Union, other)
    }

    /// Keeps every item that both sides hold, and perhaps more bits than those items need.
    pub fn intersect(&mut self, other: &Self) -> Result<(), Error> {
        self.merge(Merge::Intersection, other)
    }

    fn merge(&mut self, how: Merge, other: &Self) -> Result<(), Error> {
        self.check_alike(other)?;
        self.textbook.table = self.joined_table(other)?;
        how.apply(self.structure_mut(), other.structure())
    }

    /// About how many items both hold: |A| + |B| − |A ∪ B|. `None` when the union is full.
    pub fn estimated_overlap(&self, other: &Self) -> Result<Option<f64>, Error> {
        self.check_alike(other)?;
        let [ours, theirs] = [self, other].map(|filter| filter.structure().newest().cells);
        let items = |ones| sizing::items_from_fill(ones, self.m(), self.k());
        let overlap = || {
            let apart = items(ours.ones())? + items(theirs.ones())?;
            Some((apart - items(ours.ones_in_either(theirs))?).max(0.0))
        };
        Ok(overlap())
    }

    /// Refuses unless both filters put every item in the same cells.
    fn check_alike(&self, other: &Self) -> Result<(), Error> {
        if let Some(kind) = [self.kind, other.kind]
            .into_iter()
            .find(|kind| !kind.can_merge())
        {
            return Err(Error::CannotCombine(kind));
        }
        // Guava's filter is a standard one but for the byte order of 64-bit integers.
        let family = |filter: &Self| match filter.encoding {
            Encoding::Long => filter.kind,
            Encoding::Text | Encoding::Int | Encoding::Utf16 => filter.structure().kind(),
        };
        let kind =
            difference("kind", self.kind, other.kind).filter(|_| family(self) != family(other));
        let [m, k, hash] = differences(self.structure(), other.structure());
        let formula = |(number, (ours, theirs)): (u32, (&String, &String))| {
            let differs = ours.replace(' ', "") != theirs.replace(' ', "");
            difference(&format!("h{number}"), ours, theirs).filter(|_| differs)
        };
        let formulas = (1..).zip(self.formulas().iter().zip(other.formulas()));
        refuse_any(
            [
                kind,
                m,
                k,
                hash,
                difference("item", self.encoding, other.encoding),
            ]
            .into_iter()
            .chain(formulas.map(formula)),
        )
    }
}

impl Merge {
    /// Merges two filters of one type, which must be a type that can be merged.
    pub fn apply(
        self,
        ours: &mut (dyn Structure + 'static),
        theirs: &(dyn Structure + 'static),
    ) -> Result<(), Error> {
        refuse_any(differences(ours, theirs))?;
        let kind = ours.kind();
        refuse_any([difference("kind", kind, theirs.kind())])?;
        let (ours, theirs) = (ours.newest_cells(), theirs.newest().cells);
        let sum = |a, b| CountingFilter::STUCK.min(a + b);
        match (kind.cell_type(), self) {
            (CellType::Bit, Self::Union) => ours.merge(theirs, |a, b| a | b),
            (CellType::Bit, Self::Intersection) => ours.merge(theirs, |a, b| a & b),
            (CellType::Counter, Self::Union) => ours.merge(theirs, each_counter(sum)),
            (CellType::Counter, Self::Intersection) => ours.merge(theirs, each_counter(u64::min)),
            (CellType::Fingerprint, _) => return Err(Error::CannotCombine(kind)),
        }
        Ok(())
    }
}

/// Turns a way to merge two counters into a way to merge two words of them.
fn each_counter(merge: impl Fn(u64, u64) -> u64) -> impl Fn(u64, u64) -> u64 {
    move |a, b| {
        let shifts = (0..64).step_by(CountingFilter::COUNTER_BITS as usize);
        let at = |word: u64, shift| word >> shift & CountingFilter::STUCK;
        shifts.fold(0, |word, s| word | merge(at(a, s), at(b, s)) << s)
    }
}

fn differences(
    ours: &(dyn Structure + 'static),
    theirs: &(dyn Structure + 'static),
) -> [Option<String>; 3] {
    let (a, b) = (ours.newest(), theirs.newest());
    [
        difference("m", a.cells.len(), b.cells.len()),
        difference("k", a.k, b.k),
        difference("hash", ours.scheme(), theirs.scheme()),
    ]
}

pub(super) fn difference<T: PartialEq + Display>(name: &str, ours: T, theirs: T) -> Option<String> {
    (ours != theirs).then(|| format!("{name} ({ours} and {theirs})"))
}

pub(super) fn refuse_any(
    differences: impl IntoIterator<Item = Option<String>>,
) -> Result<(), Error> {
    let differences: Vec<String> = differences.into_iter().flatten().collect();
    if differences.is_empty() {
        Ok(())
    } else {
        Err(Error::Mismatch(differences.join(", ")))
    }
}
