//! A Bloom filter. Grade it with: `bloomtutor grade my_filter.rs`

use std::error::Error;
use std::f64::consts::LN_2;
use std::fs;
use std::io::{self, BufRead, BufWriter, Write};

/// A set that may wrongly say maybe, but never wrongly says no.
struct BloomFilter {
    m: u64,
    k: u64,
    words: Vec<u64>,
}

/// The finaliser of splitmix64: every bit of `x` reaches every bit of the result.
fn mix(mut x: u64) -> u64 {
    x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ (x >> 31)
}

impl BloomFilter {
    /// An empty filter whose false positive rate reaches `p` at `n` items.
    fn new(n: u64, p: f64) -> Self {
        assert!(n >= 1 && p > 0.0 && p < 1.0, "need n >= 1 and 0 < p < 1");
        // Above a half, the formula would need less than one hash.
        let p = p.min(0.5);
        let m = (-(n as f64) * p.ln() / (LN_2 * LN_2)).ceil().max(64.0) as u64;
        // This k leaves about half the bits set.
        let k = (m as f64 / n as f64 * LN_2).round().max(1.0) as u64;
        let words = vec![0; m.div_ceil(64) as usize];
        Self { m, k, words }
    }

    /// The word index and the mask of each of the item's bits.
    fn probes(m: u64, k: u64, item: &str) -> impl Iterator<Item = (usize, u64)> {
        // FNV-1a. `DefaultHasher` may change between releases, which would ruin a saved filter.
        let hash = item.bytes().fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        // Double hashing gives k positions for the price of one hash. Each is mixed again:
        // without that, a small or strict filter misses `p` many times over.
        let start = mix(hash);
        let step = mix(start) | 1;
        (0..k).map(move |i| {
            let position = mix(start.wrapping_add(i.wrapping_mul(step))) % m;
            ((position / 64) as usize, 1 << (position % 64))
        })
    }

    /// Sets the item's bits. True if any changed: the item is certainly new.
    fn add(&mut self, item: &str) -> bool {
        let mut changed = false;
        for (index, mask) in Self::probes(self.m, self.k, item) {
            changed |= self.words[index] & mask == 0;
            self.words[index] |= mask; // |= keeps the word's other bits
        }
        changed
    }

    /// False if the item was certainly never added.
    fn might_contain(&self, item: &str) -> bool {
        Self::probes(self.m, self.k, item).all(|(index, mask)| self.words[index] & mask != 0)
    }

    /// The false positive rate and the item count, both estimated from the fill.
    /// `None` once every bit is set, since any count could have done that.
    fn stats(&self) -> Option<(f64, f64)> {
        let ones: u64 = self.words.iter().map(|w| u64::from(w.count_ones())).sum();
        let (m, k) = (self.m as f64, self.k as f64);
        let fill = ones as f64 / m;
        (ones < self.m).then(|| (fill.powf(k), -m / k * (-fill).ln_1p()))
    }

    /// The bits, after m and k: without those two they cannot be read.
    fn to_bytes(&self) -> Vec<u8> {
        let header = [self.m, self.k];
        let numbers = header.iter().chain(&self.words);
        numbers.flat_map(|number| number.to_be_bytes()).collect()
    }

    /// The filter that `to_bytes` wrote, or `None` if `data` is not one.
    fn from_bytes(data: &[u8]) -> Option<Self> {
        let number = |bytes: &[u8]| bytes.iter().fold(0, |n, &byte| (n << 8) | u64::from(byte));
        let mut numbers = data.chunks_exact(8).map(number);
        let (m, k) = (numbers.next()?, numbers.next()?);
        let words: Vec<u64> = numbers.collect();
        (m > 0 && words.len() as u64 == m.div_ceil(64)).then_some(Self { m, k, words })
    }
}

// The line loop: one reply for each line of standard input.
// Print your own messages to standard error.

fn main() -> Result<(), Box<dyn Error>> {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut current = None;
    for line in io::stdin().lock().lines() {
        let line = line?;
        let (command, rest) = line.split_once(' ').unwrap_or((&line, ""));
        let reply = match (command, &mut current) {
            ("new", _) => {
                let (n, p) = rest.split_once(' ').ok_or("new needs N and P")?;
                current = Some(BloomFilter::new(n.parse()?, p.parse()?));
                "ok"
            }
            (_, None) => return Err("the first line must be: new N P".into()),
            ("add", Some(filter)) => match filter.add(rest) {
                true => "new",
                false => "seen",
            },
            ("query", Some(filter)) => match filter.might_contain(rest) {
                true => "maybe",
                false => "no",
            },
            ("stats", Some(filter)) => match filter.stats() {
                Some((rate, count)) => &format!("{rate} {count}"),
                None => "skip",
            },
            ("reload", Some(filter)) => match filter.to_bytes().as_slice() {
                [] => "skip",
                data => {
                    *filter = BloomFilter::from_bytes(data).ok_or("cannot read the filter back")?;
                    "ok"
                }
            },
            ("save", Some(filter)) => fs::write(rest, filter.to_bytes()).map(|()| "ok")?,
            ("load", Some(filter)) => {
                *filter = BloomFilter::from_bytes(&fs::read(rest)?).ok_or("not a saved filter")?;
                "ok"
            }
            _ => return Err(format!("unknown command: {command}").into()),
        };
        // One write for each line, so that a debug print cannot land in the middle of it.
        out.write_all(format!("{reply}\n").as_bytes())?;
    }
    Ok(out.flush()?)
}
