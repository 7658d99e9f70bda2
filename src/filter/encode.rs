//! Item encoders. A filter sees only bytes, so whoever adds and whoever asks must encode alike.

use super::{Encoding, Error, Kind};

/// Text as UTF-8, with no change of case or accents.
pub fn text(item: &str) -> &[u8] {
    item.as_bytes()
}

/// An integer as eight big-endian bytes.
pub fn long(item: i64) -> [u8; 8] {
    item.to_be_bytes()
}

/// An integer as eight little-endian bytes, like Guava's `Funnels.longFunnel()`.
pub fn guava_long(item: i64) -> [u8; 8] {
    item.to_le_bytes()
}

/// An integer as four little-endian bytes, like Guava's `Funnels.integerFunnel()`.
pub fn int(item: i32) -> [u8; 4] {
    item.to_le_bytes()
}

/// Text as little-endian UTF-16, like Guava's `Funnels.unencodedCharsFunnel()`.
pub fn utf16(item: &str) -> Vec<u8> {
    item.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

pub(super) fn long_for(kind: Kind, item: i64) -> [u8; 8] {
    if kind == Kind::Guava {
        guava_long(item)
    } else {
        long(item)
    }
}

impl Encoding {
    /// Appends the bytes that a filter of this `kind` hashes for an item. An integer is given in
    /// plain decimal.
    pub fn encode(self, kind: Kind, item: &str, bytes: &mut Vec<u8>) -> Result<(), Error> {
        let refuse = |_| Error::NotAnInteger(self);
        match self {
            Self::Text => bytes.extend(text(item)),
            Self::Utf16 => bytes.extend(utf16(item)),
            Self::Int => bytes.extend(int(item.parse().map_err(refuse)?)),
            Self::Long => bytes.extend(long_for(kind, item.parse().map_err(refuse)?)),
        }
        Ok(())
    }
}
