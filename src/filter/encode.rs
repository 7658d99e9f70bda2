//! Item encoders. A filter sees only bytes, so whoever adds and whoever asks must encode alike.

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
