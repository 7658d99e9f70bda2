//! The causes that a diagnosis can name, and what to do about each.

use super::language::Language::{self, Cpp, Go, Java, JavaScript, Python, Rust};

/// Why a filter fails. Its name in kebab case is the `cause_id` of reports.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Cause {
    // It does not run, or does not keep to the protocol.
    NotWritten,
    DoesNotLoad,
    Crash,
    Hang,
    NoExit,
    Flood,
    Protocol,
    Slow,
    Memory,
    InvalidSize,
    OutOfRange,
    Overflow,
    // It loses items.
    NegativeIndex,
    SignBit,
    ComparedWithOne,
    WordWidth,
    ClearedBits,
    PositionsDisagree,
    UnstableHash,
    PerProcessHash,
    IncompleteSave,
    // Its rate is wrong.
    AlwaysMaybe,
    ExactSet,
    OneBitTested,
    AnyBit,
    OneBitPerItem,
    CorrelatedProbes,
    WeakHash,
    NarrowHash,
    IgnoresCharacters,
    IgnoresN,
    IgnoresP,
    Undersized,
    Oversized,
    UnusedBits,
    WrongK,
    NarrowIndex,
    // It mishandles some items.
    EmptyItem,
    CutAtSpace,
    TrimsItems,
    IgnoresCase,
    NonAscii,
    LongItem,
    // An optional part is wrong.
    AddResult,
    FixedEstimate,
    SwappedEstimates,
    CountsDuplicates,
    EstimateFormula,
    Unclear,
}

impl Cause {
    /// What is wrong and how to mend it, in the terms of `language` where those differ.
    pub fn advice(self, language: Option<Language>) -> String {
        match language.and_then(|language| self.tip(language)) {
            Some(tip) => format!("{} {tip}", self.explanation()),
            None => self.explanation().into(),
        }
    }

    fn explanation(self) -> &'static str {
        match self {
            Self::NotWritten => {
                "Part of the filter is not written yet. The error output says which."
            }
            Self::DoesNotLoad => {
                "The file does not load: it has a syntax error, or imports something that is not \
                 installed. The error output says where."
            }
            Self::Crash => {
                "It stops with an error. Its error output, or the input that is shown, says \
                 where. A line loop must exit with status 0 when its input ends."
            }
            Self::Hang => {
                "A loop never ends, or it waits for more input after standard input has closed. \
                 If it is only slow and prints nothing until the end, raise --timeout."
            }
            Self::NoExit => {
                "It answered every line but did not exit. Leave the loop when standard input closes."
            }
            Self::Flood => "A loop prints and never ends. Does it stop when standard input closes?",
            Self::Protocol => {
                "Every line needs one reply, spelt as `bloomtutor grade --help` lists them. Look \
                 for a missing or misspelt reply, a loop that ends early, or buffered output that \
                 is never flushed. The starters have a line loop that works."
            }
            Self::Slow => {
                "It is slow. An add or a query should touch only k bits, so look for work that \
                 grows with the filter: copying, searching or counting the whole array."
            }
            Self::Memory => {
                "Saving memory is the point of a Bloom filter: pack the bits 8 to a byte, and \
                 keep nothing for each item."
            }
            Self::InvalidSize => {
                "m or k is negative or not a whole number. Keep the minus sign in \
                 m = −n·ln p / (ln 2)², and round both."
            }
            Self::OutOfRange => {
                "An index is outside the array. Take each position modulo m, and round the number \
                 of words up, not down."
            }
            Self::Overflow => "Arithmetic overflowed. A hash is meant to wrap round.",
            Self::NegativeIndex => {
                "Some positions are negative, since % keeps the sign of a negative hash."
            }
            Self::SignBit => {
                "The top bit of each word reads as unset, since it makes the word negative. Test \
                 a bit by comparing it with zero for inequality, not with > 0."
            }
            Self::ComparedWithOne => {
                "Only the lowest bit of each word reads as set. word & mask gives the mask, not 1, \
                 so test that it is not zero."
            }
            Self::WordWidth => {
                "The array's elements are narrower than the arithmetic assumes, so the high bits \
                 of each are dropped. Divide the position by the number of bits in one element."
            }
            Self::ClearedBits => {
                "A later add clears bits that an earlier one set. Set a bit with |=, not with =, \
                 ^= or +=."
            }
            Self::PositionsDisagree => {
                "query does not read the bits that add sets. Work out the positions in one \
                 function for both, and check that add stores its result."
            }
            Self::UnstableHash => {
                "The hash changes between calls, or a query changes the bits. Look for a random \
                 seed drawn on each call, or a hasher that is reused without being reset."
            }
            Self::PerProcessHash => {
                "The hash is seeded anew in each process, so another process would read a saved \
                 filter wrongly. Use a fixed hash, or save the seed with the bits."
            }
            Self::IncompleteSave => {
                "The filter read back is not the one written. Save and restore m, k and any hash \
                 seed along with the bits: a seed drawn anew, or an m worked out from the number \
                 of words, moves every position."
            }
            Self::AlwaysMaybe => {
                "query tests no bit at all (is k zero?), tests it the wrong way round, or sets \
                 it; or the bits do not start at 0."
            }
            Self::ExactSet => {
                "It has no false positives even when overfull, so it keeps the items themselves, \
                 as a set does, or its array is vast. A Bloom filter keeps only m bits."
            }
            Self::OneBitTested => {
                "add sets k bits, but one of them decides the query: it returns inside the loop, \
                 or each pass overwrites the answer. Say no at the first 0, and maybe only after \
                 the loop."
            }
            Self::AnyBit => {
                "query says maybe when any one of the bits is set. All k must be: say no at the \
                 first 0."
            }
            Self::OneBitPerItem => {
                "Each item sets only one bit: the same hash is used k times, or k is 1. Make each \
                 position depend on i, as in (h1 + i·h2) mod m."
            }
            Self::CorrelatedProbes => {
                "An item's k positions are not independent, so items that share one tend to share \
                 them all. Look for positions such as h + i or h·i, a seed that only shifts the \
                 hash, or h2 made from h1. Take h1 and h2 from different parts of one good hash."
            }
            Self::WeakHash => {
                "The hash mixes too little: keys that are nearly the same get related positions, \
                 and real keys often are nearly the same."
            }
            Self::NarrowHash => {
                "The hash has too few bits for the array, so the positions cannot reach it all or \
                 whole items collide. Take at least 32 bits for each position, and better 64."
            }
            Self::IgnoresCharacters => {
                "The hash ignores some of the item's characters, or their order. Every byte and \
                 its place must change the hash."
            }
            Self::IgnoresN => "The size ignores n. Work it out: m = −n·ln p / (ln 2)².",
            Self::IgnoresP => {
                "The size ignores p: it has the same bits per item for every target. Work out \
                 m = −n·ln p / (ln 2)² and k = m/n · ln 2."
            }
            Self::Undersized => {
                "The array is too small. m = −n·ln p / (ln 2)² bits, with natural logarithms, and \
                 with ln 2 squared."
            }
            Self::Oversized => {
                "The array is several times too large. m = −n·ln p / (ln 2)², and it counts bits, \
                 not bytes or words."
            }
            Self::UnusedBits => {
                "k is right, but it behaves as if it had a fraction of the bits. If m is right \
                 too, look for a position taken modulo the number of words, a shift narrower \
                 than the word, or a hash that is always even."
            }
            Self::WrongK => "m is about right, but k is not. It should be m/n · ln 2, rounded.",
            Self::NarrowIndex => {
                "A 32-bit hash, index or size reaches only part of the array. Keep m and each \
                 position in 64 bits, and narrow only the word index."
            }
            Self::EmptyItem => {
                "The empty item is mishandled. It is an item like any other; in a line loop, its \
                 line is the command and one space, so remove only the line ending."
            }
            Self::CutAtSpace => "The item is cut at a space. It is the whole rest of the line.",
            Self::TrimsItems => {
                "Spaces at the ends of an item are lost. Hash it exactly as it arrives."
            }
            Self::IgnoresCase => "Letter case is lost. Hash the item exactly as it arrives.",
            Self::NonAscii => {
                "Non-ASCII text is garbled. Encode the item as UTF-8 whatever the locale, and hash \
                 every byte, taken as unsigned."
            }
            Self::LongItem => {
                "A long item is cut short, or overflows the hash: look for a fixed buffer, or a \
                 hash that reads only the start."
            }
            Self::AddResult => {
                "add must say new exactly when a bit went from 0 to 1. Test each bit before \
                 setting it, and gather the results with |=, so that the last does not decide \
                 alone. A false positive changes no bit, so it is seen."
            }
            Self::FixedEstimate => {
                "The estimated rate is fixed, or follows the capacity. It should follow the bits \
                 set so far: (ones / m)^k."
            }
            Self::SwappedEstimates => "The estimates are swapped: the rate comes first.",
            Self::CountsDuplicates => {
                "The count includes duplicates. Estimate it from the bits: −(m/k)·ln(1 − ones/m)."
            }
            Self::EstimateFormula => {
                "An estimate does not follow its formula. With fill = ones / m, not a whole-number \
                 division, the rate is fill^k and the count is −(m/k)·ln(1 − fill)."
            }
            Self::Unclear => {
                "The evidence does not point to one cause. Compare your m and k with the \
                 formulas, and print the positions of a few items in add and in query."
            }
        }
    }

    fn tip(self, language: Language) -> Option<&'static str> {
        let wants_better_hash = matches!(
            self,
            Self::WeakHash | Self::CorrelatedProbes | Self::IgnoresCharacters | Self::NarrowHash
        );
        Some(match (self, language) {
            (Self::NegativeIndex, JavaScript) => {
                "| 0, << and ^ give signed results, and a typed array silently ignores a negative \
                 index. Apply >>> 0 before % m. If no position is negative, check that the array's \
                 elements are as wide as your shifts assume."
            }
            (Self::NegativeIndex, Java) => {
                "Use Math.floorMod, or mask the sign bit: Math.abs leaves the lowest integer negative."
            }
            (Self::NegativeIndex, Rust | Cpp | Go) => "Keep the hash in an unsigned type.",
            (Self::SignBit | Self::ComparedWithOne, JavaScript) => "Write (word & mask) !== 0.",
            (Self::SignBit | Self::ComparedWithOne, _) => "Write (word & mask) != 0.",
            (Self::WordWidth, JavaScript) => {
                "A Uint8Array goes with >>> 3 and & 7, and a Uint32Array with >>> 5 and & 31."
            }
            (Self::WordWidth, Python) => "A bytearray goes with // 8 and % 8.",
            (Self::UnusedBits, Java) => "Write 1L << bit: an int has only 32 bits to shift.",
            (Self::UnusedBits, Cpp) => "Write 1ULL << bit: an int has only 32 bits to shift.",
            (Self::UnusedBits, JavaScript) => {
                "Shifts work on 32 bits, and * loses the low bits past 2⁵³: use Math.imul."
            }
            (Self::Overflow, Rust) => "Use wrapping_add and wrapping_mul.",
            (Self::Undersized | Self::WrongK, Java | Cpp | Go | Rust) => {
                "Beware of whole-number division."
            }
            (Self::UnstableHash, Python) => {
                "A hashlib object remembers every update: make a new one each time."
            }
            (Self::UnstableHash, Java) => "An array's hashCode() is its identity, not its content.",
            (Self::UnstableHash, Go) => "Call Reset before each Write.",
            (Self::UnstableHash, Rust) => "Each RandomState::new() has a different seed.",
            (Self::PerProcessHash, Python) => {
                "The built-in hash() is seeded like this, and hashlib is not."
            }
            (Self::PerProcessHash, Rust) => "RandomState is seeded like this.",
            (Self::PerProcessHash, Go) => "hash/maphash is seeded like this, and hash/fnv is not.",
            (Self::LongItem, JavaScript) => {
                "A growing Number ends as Infinity: use Math.imul and >>> 0."
            }
            (Self::Slow, Python) => "An int is copied whole by every |= and >>: use a bytearray.",
            (Self::Slow, JavaScript) => "A BigInt is copied whole by every |=: use a Uint8Array.",
            (Self::Slow, Java) => "A BigInteger is copied whole by every setBit: use a long[].",
            (Self::Memory, Python) => "Use a bytearray, with position // 8 and position % 8.",
            (Self::Memory, JavaScript) => "Use a Uint8Array, with position >>> 3 and position & 7.",
            (Self::Memory, Java) => "Use a BitSet or a long[].",
            (Self::Memory, Rust) => "Use a Vec<u64>: a Vec<bool> takes a byte for each bit.",
            (Self::Memory, Cpp) => "Use a vector<uint64_t> or a vector<bool>.",
            (Self::Memory, Go) => "Use a []uint64: a []bool takes a byte for each bit.",
            (_, Python) if wants_better_hash => {
                "hashlib.sha256 gives bits enough for both h1 and h2."
            }
            (_, JavaScript) if wants_better_hash => {
                "crypto.createHash gives a good hash. In your own, use Math.imul, since * loses \
                 bits past 2⁵³."
            }
            (_, Java) if wants_better_hash => {
                "String.hashCode() is not enough: use MessageDigest, or a 64-bit hash with a final mix."
            }
            (_, Rust | Cpp | Go) if wants_better_hash => "Use a 64-bit hash with a final mix.",
            _ => return None,
        })
    }
}
