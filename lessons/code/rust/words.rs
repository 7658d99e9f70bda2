//! A Bloom filter that is an array of 64-bit words, with double hashing.

const LOW_63_BITS: u64 = u64::MAX >> 1;

fn murmur3(item: &str) -> (u64, u64) {
    let hash = murmur3::murmur3_x64_128_of_slice(item.as_bytes(), 0);
    (hash as u64, (hash >> 64) as u64)
}

pub struct WordFilter {
    pub m: u64,
    pub k: u64,
    pub words: Vec<u64>,
}

impl WordFilter {
    // listing: positions
    pub fn positions(&self, item: &str) -> Vec<u64> {
        let (h1, h2) = murmur3(item);
        (0..self.k)
            .map(|i| h1.wrapping_add(h2.wrapping_mul(i)))
            .map(|total| (total & LOW_63_BITS) % self.m)
            .collect()
    }

    // listing: words-add
    pub fn add(&mut self, item: &str) {
        for position in self.positions(item) {
            let word = (position / 64) as usize;
            let bit = position % 64;
            self.words[word] |= 1 << bit;
        }
    }

    // listing: words-query
    pub fn might_contain(&self, item: &str) -> bool {
        for position in self.positions(item) {
            let word = self.words[(position / 64) as usize];
            if (word >> (position % 64)) & 1 == 0 {
                return false;
            }
        }
        true
    }
}

/// Broken on purpose: all k positions are the same.
pub trait SameStep {
    fn positions(&self, item: &str) -> Vec<u64>;
}

#[expect(unused_variables, reason = "the unused `i` is the bug")]
impl SameStep for WordFilter {
    // listing: positions-same
    fn positions(&self, item: &str) -> Vec<u64> {
        let (h1, h2) = murmur3(item);
        (0..self.k)
            .map(|i| h1.wrapping_add(h2.wrapping_mul(self.k)))
            .map(|total| (total & LOW_63_BITS) % self.m)
            .collect()
    }
}

/// Broken on purpose: it clears the rest of each word.
pub trait Overwrite {
    fn add(&mut self, item: &str);
}

impl Overwrite for WordFilter {
    // listing: words-add-overwrite
    fn add(&mut self, item: &str) {
        for position in self.positions(item) {
            let word = (position / 64) as usize;
            let bit = position % 64;
            self.words[word] = 1 << bit;
        }
    }
}
