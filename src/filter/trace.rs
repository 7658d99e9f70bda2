//! The working between an item's bytes and its positions, for showing.

/// What hashing an item gave. Hashes are serialised in hexadecimal, which JSON cannot round off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(untagged))]
pub enum Trace {
    /// The `digests` scheme.
    Digests {
        /// Gives the first position.
        #[cfg_attr(feature = "serde", serde(serialize_with = "hex_bytes"))]
        sha256: [u8; 32],
        /// Gives the second position.
        #[cfg_attr(feature = "serde", serde(serialize_with = "hex_bytes"))]
        md5: [u8; 16],
    },
    /// The `double` and `mixed` schemes.
    Murmur {
        /// The low half of MurmurHash3: where the probes start.
        #[cfg_attr(feature = "serde", serde(serialize_with = "hex_word"))]
        h1: u64,
        /// The high half: the step between probes.
        #[cfg_attr(feature = "serde", serde(serialize_with = "hex_word"))]
        h2: u64,
    },
    /// The `formulas` and `table` schemes, which hash no bytes.
    ByHand {},
    /// A blocked filter.
    Blocked {
        /// XXH3 of the item.
        #[cfg_attr(feature = "serde", serde(serialize_with = "hex_word"))]
        hash: u64,
        /// The block that holds all of its bits.
        block: u64,
    },
    /// A cuckoo filter.
    Cuckoo {
        /// XXH3 of the item.
        #[cfg_attr(feature = "serde", serde(serialize_with = "hex_word"))]
        hash: u64,
        /// What is stored for it; never zero.
        fingerprint: u64,
        /// The two buckets it may be in; never the same.
        buckets: [u64; 2],
    },
}

#[cfg(feature = "serde")]
fn hex_bytes<S: serde::Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    serializer.serialize_str(&hex)
}

#[cfg(feature = "serde")]
fn hex_word<S: serde::Serializer>(word: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{word:016x}"))
}
