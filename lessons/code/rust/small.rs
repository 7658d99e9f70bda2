//! A Bloom filter that is a vector of bits.

use md5::Md5;
use sha2::{Digest, Sha256};

/// One position from each of two hash functions.
pub fn positions(item: &str, m: usize) -> [usize; 2] {
    // A digest is a little-endian number, so its last byte is the highest.
    let append = |high: usize, byte: &u8| (high * 256 + usize::from(*byte)) % m;
    let position = |digest: &[u8]| digest.iter().rfold(0, append);
    [
        position(&Sha256::digest(item)),
        position(&Md5::digest(item)),
    ]
}

pub struct SmallFilter {
    pub bits: Vec<u8>,
}

impl SmallFilter {
    fn positions(&self, item: &str) -> [usize; 2] {
        positions(item, self.bits.len())
    }

    // listing: add
    pub fn add(&mut self, item: &str) {
        for i in self.positions(item) {
            self.bits[i] = 1;
        }
    }

    // listing: query
    pub fn might_contain(&self, item: &str) -> bool {
        for i in self.positions(item) {
            if self.bits[i] == 0 {
                return false;
            }
        }
        true
    }

    // listing: remove
    pub fn remove(&mut self, item: &str) {
        for i in self.positions(item) {
            self.bits[i] = 0;
        }
    }
}

/// Broken on purpose: one bit that is 1 satisfies it.
pub trait AnyBit {
    fn might_contain(&self, item: &str) -> bool;
}

impl AnyBit for SmallFilter {
    // listing: query-any
    fn might_contain(&self, item: &str) -> bool {
        for i in self.positions(item) {
            if self.bits[i] == 1 {
                return true;
            }
        }
        false
    }
}
