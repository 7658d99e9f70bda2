//! Your Bloom filter. Grade it with: `bloomtutor grade my_filter.rs`

use std::error::Error;
use std::fs;
use std::io::{self, BufRead, BufWriter, Write};

/// A set that may wrongly say maybe, but never wrongly says no.
struct BloomFilter {}

impl BloomFilter {
    /// An empty filter whose false positive rate reaches `p` at `n` items.
    fn new(n: u64, p: f64) -> Self {
        todo!("choose m and k for n = {} and p = {}", n, p)
    }

    /// Sets the item's bits. True if any changed: the item is certainly new.
    fn add(&mut self, item: &str) -> bool {
        todo!("set the k bits of {:?}", item)
    }

    /// False if the item was certainly never added.
    fn might_contain(&self, item: &str) -> bool {
        todo!("test the k bits of {:?}", item)
    }

    // The rest can wait: the grader reports it as not done.

    /// The false positive rate and the item count, both estimated from the fill.
    fn stats(&self) -> Option<(f64, f64)> {
        None
    }

    /// All that `from_bytes` needs to rebuild this filter.
    fn to_bytes(&self) -> Vec<u8> {
        Vec::new()
    }

    /// The filter that `to_bytes` wrote, or `None` if `data` is not one.
    fn from_bytes(data: &[u8]) -> Option<Self> {
        todo!("read m, k and the bits from {} bytes", data.len())
    }
}

