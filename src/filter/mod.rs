//! The engine: Bloom filters and their relatives, usable without the tutor.
//!
//! ```
//! use bloomtutor::filter::BloomFilter;
//!
//! let mut seen = BloomFilter::for_items(1_000, 0.01)?;
//! seen.add("Titanic");
//! assert!(seen.might_contain("Titanic"));
//! assert!(!seen.might_contain("Avatar"));
//! # Ok::<(), bloomtutor::filter::Error>(())
//! ```
//!
//! | Type | For |
//! | --- | --- |
//! | [`BloomFilter`] | The classic array of bits |
//! | [`CountingFilter`] | Removal, at four times the space |
//! | [`BlockedFilter`] | Speed: one cache line an item |
//! | [`ScalableFilter`] | An unknown number of items |
//! | [`CuckooFilter`] | Removal, in little space |
//! | [`Filter`] | Any of them, chosen by a [`Spec`], with undo and Guava's files |
//! | [`HashedFilter`] | Items of any [`Hash`](std::hash::Hash) type, through your own hasher |

mod any;
mod batch;
mod blocked;
mod bloom;
mod by_hand;
mod cells;
mod change;
mod combine;
mod common;
mod counting;
mod cuckoo;
pub mod encode;
mod error;
mod file;
mod guava;
mod hashed;
mod hashing;
mod kind;
mod names;
mod prefetch;
mod saved;
mod scalable;
pub mod sizing;
mod spec;
mod structure;
mod textbook;
mod trace;
mod undo;
mod words;

pub use any::Filter;
pub use blocked::BlockedFilter;
pub use bloom::{Added, BloomFilter};
pub use change::{CellChange, Change, Eviction};
pub use counting::CountingFilter;
pub use cuckoo::CuckooFilter;
pub use error::Error;
pub use hashed::HashedFilter;
pub use kind::{CellType, Kind, Layout};
pub use names::{BitOrder, Encoding, Scheme};
pub use scalable::{Layer, ScalableFilter};
pub use spec::{Size, Spec};
pub use textbook::Assignment;
pub use trace::Trace;

/// The most memory one filter may take: 4 GiB.
pub const MAX_BYTES: u64 = 4 << 30;
/// The most probes an item may have.
pub const MAX_K: u32 = 255;
/// The most hash functions that may be given by formulas or a table.
pub const MAX_K_BY_HAND: u32 = 8;
/// The most items in a table of positions.
pub const MAX_TABLE_ITEMS: usize = 1000;
/// The longest formula, and the longest item in a table of positions.
pub const MAX_TEXT_BYTES: usize = 120;
/// The most cells that are written out as a bitstring.
pub const MAX_BITSTRING: u64 = 4096;

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct Manual;
