//! A stored line: a checksum, a space and a JSON value.

use std::io;

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use crate::session::storage::LoadError;

const CHECKSUM_BYTES: usize = 17;

pub fn encode(value: &impl Serialize) -> io::Result<String> {
    let json = serde_json::to_string(value)?;
    Ok(format!("{}{json}\n", checksum(json.as_bytes())))
}

pub fn decode<T: DeserializeOwned>(line: &[u8]) -> Result<T, LoadError> {
    match line.trim_ascii_end().split_at_checked(CHECKSUM_BYTES) {
        Some((sum, json)) if sum == checksum(json).as_bytes() => {
            serde_json::from_slice(json).map_err(LoadError::damaged)
        }
        _ => Err(LoadError::damaged("a checksum does not match")),
    }
}

fn checksum(json: &[u8]) -> String {
    format!("{:016x} ", xxh3_64(json))
}
