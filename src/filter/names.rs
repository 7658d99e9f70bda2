//! The choices that `new` offers, with their lower-case names.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

/// Declares an enum that is written, read and listed by its lower-case variant names.
macro_rules! choice {
    ($(#[$meta:meta])* $name:ident $variants:tt) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[derive(Display, EnumString, VariantArray, Serialize, Deserialize)]
        #[strum(serialize_all = "lowercase", ascii_case_insensitive)]
        #[serde(rename_all = "lowercase")]
        $(#[$meta])*
        pub enum $name $variants

        impl $name {
            /// Every choice, in the order it is taught.
            pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.first_chunk().unwrap();
        }
    };
}

choice! {
    /// The data structure.
    Kind {
        /// A [`BloomFilter`](super::BloomFilter).
        #[default]
        Standard,
        /// A [`CountingFilter`](super::CountingFilter).
        Counting,
        /// A [`BlockedFilter`](super::BlockedFilter).
        Blocked,
        /// A [`ScalableFilter`](super::ScalableFilter).
        Scalable,
        /// A [`CuckooFilter`](super::CuckooFilter).
        Cuckoo,
        /// A standard filter with Guava's hashing, sizing and byte order.
        Guava,
    }
}

choice! {
    /// How an item's bytes become positions.
    Scheme {
        /// SHA-256, then MD5: each digest as a little-endian integer, mod m.
        #[default]
        Digests,
        /// MurmurHash3 gives h1 and h2; probe i is `((h1 + i·h2) & i64::MAX) mod m`.
        Double,
        /// As `Double`, but each probe is scrambled, so small and strict filters meet their target.
        Mixed,
        /// One 64-bit XXH3 hash, for blocked and cuckoo filters.
        Xxh3,
    }
}

choice! {
    /// How an item becomes bytes.
    Encoding {
        /// UTF-8.
        #[default]
        Text,
        /// A 64-bit integer: big-endian, or little-endian in a Guava filter.
        Long,
    }
}
