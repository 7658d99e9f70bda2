//! The hashing schemes, item encodings and bit orders, with their lower-case names.

use std::ops::{Range, RangeInclusive};

/// Declares an enum that is written, read and listed by its lower-case variant names.
/// Files hold the discriminants, so those must never change.
macro_rules! choice {
    ($(#[$meta:meta])* $name:ident $variants:tt) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[derive(strum::Display, strum::EnumString, strum::VariantArray)]
        #[strum(serialize_all = "lowercase", ascii_case_insensitive)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
        $(#[$meta])*
        pub enum $name $variants

        impl $name {
            /// Every choice, in the order it is taught.
            pub const ALL: [Self; <Self as strum::VariantArray>::VARIANTS.len()] =
                *<Self as strum::VariantArray>::VARIANTS.first_chunk().unwrap();

            pub(super) fn from_code(code: u8) -> Option<Self> {
                Self::ALL.into_iter().find(|&choice| choice as u8 == code)
            }
        }
    };
}

pub(super) use choice;

choice! {
    /// How an item's bytes become positions.
    Scheme {
        /// SHA-256, then MD5: each digest as a little-endian integer, mod m.
        #[default]
        Digests = 0,
        /// MurmurHash3 gives h1 and h2; probe i is `((h1 + i·h2) & i64::MAX) mod m`.
        Double = 1,
        /// As `Double`, but each probe is scrambled, so small and strict filters meet their target.
        Mixed = 2,
        /// One 64-bit XXH3 hash, for blocked and cuckoo filters.
        Xxh3 = 3,
        /// Formulas that the caller works out, for
        /// [`Filter::encode_hashes`](super::Filter::encode_hashes).
        Formulas = 4,
        /// Positions that [`Filter::assign`](super::Filter::assign) gives each item.
        Table = 5,
    }
}

choice! {
    /// How an item becomes bytes.
    Encoding {
        /// UTF-8.
        #[default]
        Text = 0,
        /// A 64-bit integer: big-endian, or little-endian in a Guava filter.
        Long = 1,
        /// A 32-bit little-endian integer, like Guava's `integerFunnel`.
        Int = 2,
        /// Little-endian UTF-16, like Guava's `unencodedCharsFunnel`.
        Utf16 = 3,
    }
}

choice! {
    /// The end of a bitstring or picture at which position 0 is.
    BitOrder {
        /// As in a binary number.
        #[default]
        Right = 0,
        /// As in an array.
        Left = 1,
    }
}

impl BitOrder {
    /// The positions in the order they are written.
    pub fn left_to_right(self, positions: Range<u64>) -> impl Iterator<Item = u64> + Clone {
        let Range { start, end } = positions;
        positions.map(move |position| match self {
            Self::Left => position,
            Self::Right => start + (end - 1 - position),
        })
    }

    /// A 1 or a 0 for each of `m` positions. `None` above 4,096, which is too long to read.
    pub fn bitstring(self, m: u64, is_set: impl Fn(u64) -> bool) -> Option<String> {
        let digit = |position| if is_set(position) { '1' } else { '0' };
        (m <= super::MAX_BITSTRING).then(|| self.left_to_right(0..m).map(digit).collect())
    }
}

impl Scheme {
    /// Whether an item's positions are stated, where the other schemes hash its bytes.
    pub fn is_by_hand(self) -> bool {
        matches!(self, Self::Formulas | Self::Table)
    }

    /// Its name in a sentence, such as `SHA-256 and MD5`.
    pub fn description(self) -> &'static str {
        match self {
            Self::Digests => "SHA-256 and MD5",
            Self::Double => "MurmurHash3 with double hashing",
            Self::Mixed => "MurmurHash3 with mixed probes",
            Self::Xxh3 => "XXH3",
            Self::Formulas => "formulas",
            Self::Table => "a table of positions",
        }
    }
}

impl Encoding {
    /// What its items are, in the plural, such as `64-bit integers`.
    pub fn description(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Long => "64-bit integers",
            Self::Int => "32-bit integers",
            Self::Utf16 => "UTF-16 text",
        }
    }

    /// The Guava funnel that gives the same bytes in a Guava filter.
    pub fn guava_funnel(self) -> &'static str {
        match self {
            Self::Text => "stringFunnel(UTF_8)",
            Self::Long => "longFunnel()",
            Self::Int => "integerFunnel()",
            Self::Utf16 => "unencodedCharsFunnel()",
        }
    }

    /// The integers that it takes; `None` if its items are text.
    pub fn integer_range(self) -> Option<RangeInclusive<i64>> {
        match self {
            Self::Text | Self::Utf16 => None,
            Self::Long => Some(i64::MIN..=i64::MAX),
            Self::Int => Some(i32::MIN.into()..=i32::MAX.into()),
        }
    }

    /// Whether its items are integers.
    pub fn is_integer(self) -> bool {
        self.integer_range().is_some()
    }
}
