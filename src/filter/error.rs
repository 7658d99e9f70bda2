//! What can go wrong, each as one line that names the cause and the next step.
//! The words suit any caller; a program adds advice about its own commands.

use super::{Encoding, Kind, MAX_K, MAX_K_BY_HAND, MAX_TABLE_ITEMS, MAX_TEXT_BYTES, Scheme};

/// Why a filter could not be made, changed, combined, read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// `n` or `m` was zero.
    #[error("{0}=0 is out of range: {0} must be at least 1")]
    Zero(&'static str),
    /// `p` was not strictly between 0 and 1.
    #[error("p={} is out of range: p must be above 0 and below 1, such as p=1%", short(*.0))]
    Rate(f64),
    /// `k` was zero or past [`MAX_K`].
    #[error("k={0} is out of range: k must be from 1 to {MAX_K}")]
    Probes(u32),
    /// Too little was given to work out a size.
    #[error("that is not enough to size a filter: give n and p, such as n=1M p=1%, or n and m")]
    Underspecified,
    /// The size given cannot meet the target given.
    #[error("m={m} is too small for n={n} at p={}: that takes m={needed}, so raise m or p", short(*.p))]
    TooSmall {
        /// The items to hold.
        n: u64,
        /// The target rate.
        p: f64,
        /// The cells on offer.
        m: u64,
        /// The cells that would meet the target.
        needed: u64,
    },
    /// No filter of the kind can meet the target.
    #[error("p={} is out of reach: {reason}", short(*.p))]
    Unreachable {
        /// The target rate.
        p: f64,
        /// The limit that was met, and what to do.
        reason: &'static str,
    },
    /// An option does not apply to the kind.
    #[error("{option} does not fit a {kind} filter: {reason}")]
    Unsuitable {
        /// What was asked for, such as `k=3`.
        option: String,
        /// The kind asked for.
        kind: Kind,
        /// Why not, and what to do.
        reason: &'static str,
    },
    /// The two digests give exactly two probes.
    #[error("k={0} does not fit the digests, which are exactly 2 hashes: choose mixed hashing")]
    DigestProbes(u32),
    /// `k` was past [`MAX_K_BY_HAND`].
    #[error("k={0} is out of range: formulas and tables give at most {MAX_K_BY_HAND} hashes")]
    ProbesByHand(u32),
    /// An item's positions do not fit in 128 bits.
    #[error("with {k} hashes from formulas or a table, m is at most {most}: lower m or k")]
    TooLargeByHand {
        /// The hash functions asked for.
        k: u32,
        /// The most cells that they can reach.
        most: u64,
    },
    /// Formulas or positions were given to a filter that is hashed in another way.
    #[error("this filter is hashed by {}, not by {}", found.description(), wanted.description())]
    WrongScheme {
        /// The scheme that it has.
        found: Scheme,
        /// The scheme that the call needs.
        wanted: Scheme,
    },
    /// There were not k formulas or positions.
    #[error("this filter has k={k}, so give one for each hash function: {k}, not {given}")]
    HashCount {
        /// How many there were.
        given: usize,
        /// How many there must be.
        k: u32,
    },
    /// A position for the table is past the end of the filter, or of its slice.
    #[error("position {position} is out of range: each hash function gives 0 to {}", range - 1)]
    Position {
        /// What was given.
        position: u64,
        /// How many positions there are.
        range: u64,
    },
    /// The table has no row for the item.
    #[error("that item has no positions in the table: assign them first")]
    Unassigned,
    /// The engine cannot work out a formula.
    #[error("this filter is hashed by formulas: work them out, and encode the results")]
    NeedsHashes,
    /// The table has [`MAX_TABLE_ITEMS`] rows.
    #[error("a table holds at most {MAX_TABLE_ITEMS} items: for more, use formulas or a real hash")]
    TableFull,
    /// A formula, or an item for the table, is past [`MAX_TEXT_BYTES`].
    #[error("a formula, or an item in a table, has at most {MAX_TEXT_BYTES} bytes: shorten it")]
    TextTooLong,
    /// Two filters' tables put this item in different places.
    #[error("the two tables give {0:?} different positions, and must agree to be combined")]
    TablesDiffer(String),
    /// There was not one value for each cell.
    #[error("that gives {0} cells, but m={1}: write every one, zeros included")]
    CellCount(usize, u64),
    /// A value does not fit in a cell.
    #[error("a cell of this filter holds 0 to {most}, not {value}")]
    CellValue {
        /// What was given.
        value: u64,
        /// The most that a cell holds.
        most: u64,
    },
    /// A cuckoo fingerprint was too short or too long.
    #[error("a fingerprint of {0} bits is out of range: it must have from 7 to 32")]
    FingerprintBits(u32),
    /// An item is not an integer that the encoding takes.
    #[error("this filter's items are {}, and that is not one", .0.description())]
    NotAnInteger(Encoding),
    /// The size does not fit in 64 bits.
    #[error("that takes over 2^63 bits, far past the 4 GiB limit: lower n or raise p")]
    Astronomical,
    /// The filter would pass [`MAX_BYTES`](super::MAX_BYTES).
    #[error("that filter takes {0} bytes, past the 4 GiB limit: lower n or m, or raise p")]
    TooLarge(u64),
    /// The system refused the memory.
    #[error("there is not enough memory for {0} bytes: try a smaller filter")]
    OutOfMemory(u64),
    /// No chain of evictions frees a slot.
    #[error(
        "the cuckoo table is full ({used} of {slots} slots used, and no eviction frees one): \
         remove an item or make a larger filter"
    )]
    Full {
        /// Slots that hold a fingerprint.
        used: u64,
        /// All slots.
        slots: u64,
    },
    /// Both of an item's buckets hold nothing but its own fingerprint.
    #[error(
        "the cuckoo table is full for this item, whose 8 slots all hold its fingerprint: \
         add an item at most 8 times, or use a counting filter"
    )]
    TooManyCopies,
    /// The change is not the one that this filter made, or took back, last.
    #[error("that change does not match the filter: take changes back newest first")]
    StaleChange,
    /// Scalable filters have no removal.
    #[error("a scalable filter cannot remove items: use a counting or cuckoo filter")]
    CannotRemove,
    /// The kind has no union or intersection.
    #[error("{0} filters cannot be combined cell by cell: use standard, counting or blocked ones")]
    CannotCombine(Kind),
    /// The two filters put the same item in different places.
    #[error("the filters differ in {0}, and must be alike to be combined")]
    Mismatch(String),
    /// The bytes are not a saved filter.
    #[error("this is not a saved bloomtutor filter")]
    NotSaved,
    /// The bytes were read as a saved filter, and are in Guava's format.
    #[error("this filter is in Guava's format, not bloomtutor's")]
    IsGuava,
    /// The bytes were read as a Guava filter, and are a saved filter.
    #[error("this filter is in bloomtutor's format, not Guava's")]
    IsSaved,
    /// A [`Filter`](super::Filter) or a file holds another type than the one asked for.
    #[error("this is a {found} filter, not a {wanted} one")]
    WrongKind {
        /// The kind that it is.
        found: Kind,
        /// The kind asked for.
        wanted: Kind,
    },
    /// A [`HashedFilter`](super::HashedFilter) was filled through a hasher that gives other hashes.
    #[error("that filter was made with a different hasher: use the same type and seed")]
    WrongHasher,
    /// The file comes from a later release.
    #[error("this filter was saved in format {0}, which is newer than this release: upgrade")]
    NewerFormat(u32),
    /// The bytes are not a filter that Guava wrote.
    #[error("this is not a Guava filter ({0})")]
    NotGuava(&'static str),
    /// The file uses Guava's earlier hashing.
    #[error("this filter uses Guava's old 32-bit hashing: build it again with a current Guava")]
    OldGuava,
    /// The file is cut short or altered.
    #[error("the file is damaged ({0}): write or copy it again")]
    Damaged(String),
    /// Guava would load the filter and then answer wrongly.
    /// [`Filter::guava_spec`](super::Filter::guava_spec) describes one that it can read.
    #[error("Guava would misread this filter, since {0}")]
    GuavaWouldMisread(String),
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Error {
    /// Whether a file's own bytes are at fault, so that reading it again cannot help. A lack of
    /// memory, a failed read and a format from a later release say nothing against the file.
    pub fn is_damage(&self) -> bool {
        matches!(self, Self::Damaged(_) | Self::NotSaved | Self::NotGuava(_))
    }
}

/// A rate as people type it: `2`, `0.01`, `1e-300`.
fn short(rate: f64) -> String {
    format!("{rate:?}").trim_end_matches(".0").to_owned()
}
