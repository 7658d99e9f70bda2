//! The methods that the concrete types have in common: files, clearing, merging, `Extend` and serde.

use std::io::{self, Read, Write};

use super::batch::GROUP;
use super::combine::Merge;
use super::structure::Structure;
use super::{
    BlockedFilter, BloomFilter, CountingFilter, CuckooFilter, Error, Filter, ScalableFilter, file,
    saved,
};

/// Gives a type what every filter has, and then each ability that is listed after it.
macro_rules! abilities {
    ($type:ty $(, $ability:ident)*) => {
        impl $type {
            /// Empties the filter, leaving it as it was made.
            pub fn clear(&mut self) {
                self.remove_everything();
            }

            /// Writes the filter in the format that [`Filter`] also reads.
            pub fn write_to(&self, out: impl Write) -> io::Result<()> {
                saved::write(self, out)
            }

            /// Reads the `length` bytes of a saved filter of this type.
            pub fn read_from(input: impl Read, length: u64) -> Result<Self, Error> {
                Filter::read_from(input, length)?.try_into()
            }

            /// What [`write_to`](Self::write_to) writes.
            pub fn to_bytes(&self) -> Vec<u8> {
                file::in_memory(|out| self.write_to(out))
            }

            /// Reads what [`to_bytes`](Self::to_bytes) gave.
            pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
                Filter::from_bytes(bytes)?.try_into()
            }
        }

        serde_as_saved!($type);
        $($ability!($type);)*
    };
}

macro_rules! serde_as_saved {
    ($type:ty) => {
        /// As the bytes of the saved filter.
        #[cfg(feature = "serde")]
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_bytes(&self.to_bytes())
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let bytes: Vec<u8> = serde_bytes::deserialize(input)?;
                Self::from_bytes(&bytes).map_err(serde::de::Error::custom)
            }
        }
    };
}

macro_rules! merge {
    ($type:ty) => {
        impl $type {
            /// Becomes exactly the filter that both sides' adds would have made. Both must have
            /// the same size and hashing.
            pub fn union(&mut self, other: &Self) -> Result<(), Error> {
                Merge::Union.apply(self, other)
            }

            /// Keeps every item that both sides hold, and perhaps more than those items need.
            pub fn intersect(&mut self, other: &Self) -> Result<(), Error> {
                Merge::Intersection.apply(self, other)
            }
        }
    };
}

macro_rules! extend {
    ($type:ty) => {
        impl<T: AsRef<[u8]>> Extend<T> for $type {
            fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
                add_in_batches(self, items.into_iter());
            }
        }
    };
}

abilities!(BloomFilter, merge, extend);
abilities!(CountingFilter, merge, extend);
abilities!(BlockedFilter, merge, extend);
abilities!(ScalableFilter, extend);
// Filling up is an everyday event for a cuckoo filter, and `Extend` could not report it.
abilities!(CuckooFilter);
serde_as_saved!(Filter);

/// Like a `Vec`, a filter that grows panics here if it cannot have the memory.
fn add_in_batches(filter: &mut dyn Structure, items: impl Iterator<Item = impl AsRef<[u8]>>) {
    let mut items = items.peekable();
    while items.peek().is_some() {
        let batch: Vec<_> = items.by_ref().take(4 * GROUP).collect();
        let batch: Vec<&[u8]> = batch.iter().map(AsRef::as_ref).collect();
        filter
            .add_items(&batch)
            .expect("memory for the filter to grow");
    }
}
