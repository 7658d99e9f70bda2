//! What each line of a listing does to the engine's bits, given the engine's hashes.
//! `tests/listings` holds these runs to what the files themselves do.

use std::fmt::Display;

use super::Listing;
use crate::session::Probe;
use crate::text::human;

/// The state of a listing just after one of its lines has run.
#[derive(Debug, Clone, Default)]
pub struct Moment {
    /// The [number](super::SourceLine::number) of that line.
    pub line: usize,
    /// What the line worked out: a name, which may be empty, and its value.
    pub value: Option<(&'static str, String)>,
    /// What the line did, in a short sentence.
    pub caption: String,
    /// The filter, by position.
    pub bits: Vec<bool>,
    /// What has been done to bits so far, oldest first.
    pub touches: Vec<(u64, Touch)>,
    /// The variable `mask`, once it exists.
    pub mask: Option<u64>,
    /// The variable `both`, once it exists.
    pub both: Option<u64>,
    /// What a query has returned; true is maybe.
    pub answer: Option<bool>,
}

/// What a line did to a bit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Touch {
    /// Worked out its position.
    Chosen,
    /// Read it.
    Read,
    /// Turned it from 0 to 1.
    Set,
    /// Wrote a 1 over a 1.
    Kept,
    /// Turned it from 1 to 0.
    Cleared,
}

/// Runs `listing` on `bits`. `hashes` are h1 and h2, for a listing that shows them.
pub fn run(listing: Listing, probe: &Probe, hashes: (u64, u64), bits: Vec<bool>) -> Vec<Moment> {
    let mut run = Run {
        positions: &probe.positions,
        now: Moment {
            bits,
            ..Moment::default()
        },
        moments: Vec::new(),
    };
    run.line(0, format!("The item is {}", human::quoted(&probe.item)));
    match listing {
        Listing::Add => run.write_each(true),
        Listing::Remove => run.write_each(false),
        Listing::Query => run.query(false),
        Listing::QueryAny => run.query(true),
        Listing::Mask => run.build_mask(),
        Listing::MaskAdd => run.add_mask(),
        Listing::MaskQuery => run.query_mask(|both, mask| both == mask),
        Listing::MaskQueryAny => run.query_mask(|both, _| both != 0),
        Listing::Positions => run.double_hash(hashes, |i, _| i),
        Listing::PositionsSame => run.double_hash(hashes, |_, k| k),
        Listing::WordsAdd => run.add_to_words(false),
        Listing::WordsAddOverwrite => run.add_to_words(true),
        Listing::WordsQuery => run.query_words(),
    }
    run.moments
}

struct Run<'a> {
    positions: &'a [u64],
    now: Moment,
    moments: Vec<Moment>,
}

impl Run<'_> {
    /// Records that a line has run.
    fn line(&mut self, line: usize, caption: impl Into<String>) {
        (self.now.line, self.now.caption) = (line, caption.into());
        self.moments.push(self.now.clone());
        self.now.value = None;
    }

    /// Gives the line that is running its value.
    fn value(&mut self, name: &'static str, value: impl Display) -> &mut Self {
        self.now.value = Some((name, value.to_string()));
        self
    }

    fn binary(&mut self, name: &'static str, value: u64) -> &mut Self {
        let m = self.now.bits.len();
        self.value(name, format!("{value:0m$b}"))
    }

    fn choose(&mut self, line: usize, name: &'static str, position: u64) {
        self.now.touches.push((position, Touch::Chosen));
        (self.value(name, position)).line(line, format!("Hashing gives position {position}"));
    }

    fn read(&mut self, line: usize, name: &'static str, position: u64) -> bool {
        let bit = self.now.bits[position as usize];
        let digit = u8::from(bit);
        self.now.touches.push((position, Touch::Read));
        (self.value(name, digit)).line(line, format!("Bit {position} is {digit}"));
        bit
    }

    /// Returns the caption for it.
    fn write(&mut self, position: u64, bit: bool) -> String {
        let was = std::mem::replace(&mut self.now.bits[position as usize], bit);
        let touch = match (was, bit) {
            (false, true) => Some(Touch::Set),
            (true, true) => Some(Touch::Kept),
            (true, false) => Some(Touch::Cleared),
            (false, false) => None,
        };
        let touch = touch.map(|touch| (position, touch));
        self.now.touches.extend(touch);
        let verb = if was == bit { "was already" } else { "becomes" };
        format!("Bit {position} {verb} {}", u8::from(bit))
    }

    fn answer(&mut self, line: usize, is_maybe: bool) {
        self.now.answer = Some(is_maybe);
        let (word, truth) = match is_maybe {
            true => ("maybe", "True"),
            false => ("no", "False"),
        };
        (self.value("", word)).line(line, format!("{truth} means {word}"));
    }

    fn write_each(&mut self, bit: bool) {
        for &position in self.positions {
            self.choose(1, "i", position);
            let caption = self.write(position, bit);
            self.line(2, caption);
        }
    }

    /// Returns `stop` at the first bit that equals it.
    fn query(&mut self, stop: bool) {
        for &position in self.positions {
            self.choose(1, "i", position);
            if self.read(2, "bits[i]", position) == stop {
                return self.answer(3, stop);
            }
        }
        self.answer(4, !stop);
    }

    fn build_mask(&mut self) {
        let mut mask = 0;
        self.now.mask = Some(mask);
        self.line(1, "The mask starts with no 1s");
        for &position in self.positions {
            self.choose(2, "i", position);
            mask |= 1 << position;
            self.now.mask = Some(mask);
            let caption = format!("Shift a 1 left by {position}, and OR it in");
            self.binary("mask", mask).line(3, caption);
        }
        self.line(4, "The mask has a 1 at each position");
    }

    fn fetch_mask(&mut self) -> u64 {
        let mask = self.positions.iter().fold(0, |mask, at| mask | 1 << at);
        self.now.mask = Some(mask);
        let chosen = self.positions.iter().map(|at| (*at, Touch::Chosen));
        self.now.touches.extend(chosen);
        (self.binary("mask", mask)).line(1, "The mask has a 1 at each position");
        mask
    }

    /// The bits of one word.
    fn word(&self, index: u64) -> u64 {
        let bits = self.now.bits.iter().skip(index as usize * 64).take(64);
        bits.rfold(0, |high, bit| high << 1 | u64::from(*bit))
    }

    fn add_mask(&mut self) {
        let mask = self.fetch_mask();
        for position in (0..64).filter(|position| mask >> position & 1 == 1) {
            self.write(position, true);
        }
        (self.binary("bits", self.word(0))).line(2, "OR keeps every 1 of either side");
    }

    fn query_mask(&mut self, test: fn(u64, u64) -> bool) {
        let mask = self.fetch_mask();
        let both = self.word(0) & mask;
        self.now.both = Some(both);
        let read = self.positions.iter().map(|at| (*at, Touch::Read));
        self.now.touches.extend(read);
        (self.binary("both", both)).line(2, "AND keeps a 1 only where both sides have one");
        self.answer(3, test(both, mask));
    }

    /// `steps` says, from i and k, how many times h2 is added.
    fn double_hash(&mut self, (h1, h2): (u64, u64), steps: fn(u64, u64) -> u64) {
        let (m, k) = (self.now.bits.len() as u64, self.positions.len() as u64);
        let halves = format!("{}, {}", abridged(h1), abridged(h2));
        (self.value("h1, h2", halves)).line(1, "Hash once, and cut the result in two");
        for i in 0..k {
            let caption = format!("Now for position {} of {k}", i + 1);
            self.value("i", i).line(2, caption);
            let steps = steps(i, k);
            let total = h1.wrapping_add(h2.wrapping_mul(steps));
            let caption = format!("Start at h1, and add h2 × {steps}");
            self.line(3, caption);
            let position = (total & u64::MAX >> 1) % m;
            self.now.touches.push((position, Touch::Chosen));
            let caption = format!("The remainder after dividing by {m} is {position}");
            self.value("", position).line(4, caption);
        }
    }

    fn add_to_words(&mut self, overwrites: bool) {
        for &position in self.positions {
            let (word, bit) = (position / 64, position % 64);
            self.choose(1, "position", position);
            (self.value("word", word)).line(2, format!("Position {position} is in word {word}"));
            (self.value("bit", bit)).line(3, format!("It is bit {bit} of that word"));
            let end = (self.now.bits.len() as u64).min(word * 64 + 64);
            for other in (word * 64..end).filter(|other| overwrites && *other != position) {
                self.write(other, false);
            }
            self.write(position, true);
            self.line(4, format!("Bit {bit} of word {word} is now 1"));
        }
    }

    fn query_words(&mut self) {
        for &position in self.positions {
            self.choose(1, "position", position);
            self.line(
                2,
                format!("Position {position} is in word {}", position / 64),
            );
            if !self.read(3, "bit", position) {
                return self.answer(4, false);
            }
        }
        self.answer(5, true);
    }
}

/// The first and last hexadecimal digits of a hash.
fn abridged(hash: u64) -> String {
    let digits = format!("{hash:016x}");
    format!("{}…{}", &digits[..4], &digits[12..])
}
