//! A Bloom filter that is one integer.

use super::small::positions;

pub struct MaskFilter {
    pub m: usize,
    pub bits: u64,
}

impl MaskFilter {
    // listing: mask
    pub fn mask(&self, item: &str) -> u64 {
        let mut mask = 0;
        for i in positions(item, self.m) {
            mask |= 1 << i;
        }
        mask
    }

    // listing: mask-add
    pub fn add(&mut self, item: &str) {
        let mask = self.mask(item);
        self.bits |= mask;
    }

    // listing: mask-query
    pub fn might_contain(&self, item: &str) -> bool {
        let mask = self.mask(item);
        let both = self.bits & mask;
        both == mask
    }
}

/// Broken on purpose: one bit in common satisfies it.
pub trait AnyOverlap {
    fn might_contain(&self, item: &str) -> bool;
}

impl AnyOverlap for MaskFilter {
    // listing: mask-query-any
    fn might_contain(&self, item: &str) -> bool {
        let mask = self.mask(item);
        let both = self.bits & mask;
        both != 0
    }
}
