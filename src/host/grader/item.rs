//! The items that checks add and query. Each is a number, so that millions cost no memory.

use std::ops::Range;

use crate::text::human;

/// The characters in a long item.
const LONG: usize = 10_000;

/// What is awkward about an item.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quirk {
    None,
    Empty,
    Spaces,
    Capitals,
    NonAscii,
    /// Padded on the left to [`LONG`] characters.
    Long,
    /// Java's `hashCode` of it is `Integer.MIN_VALUE`, which `Math.abs` leaves negative.
    LowestHash,
}

const NAMED: [(&str, Quirk); 17] = [
    ("Titanic", Quirk::None),
    ("", Quirk::Empty),
    ("The Godfather", Quirk::Spaces),
    ("Amélie", Quirk::NonAscii),
    ("千と千尋の神隠し", Quirk::NonAscii),
    ("🎬", Quirk::NonAscii),
    ("1", Quirk::Long),
    ("polygenelubricants", Quirk::LowestHash),
    // The twins, each a near miss of an item above.
    ("titanic", Quirk::Capitals),
    ("The", Quirk::Spaces),
    ("Godfather", Quirk::Spaces),
    ("The Graduate", Quirk::Spaces),
    ("Amèlie", Quirk::NonAscii),
    ("Amlie", Quirk::NonAscii),
    ("崖の上のポニョ号", Quirk::NonAscii),
    ("🎭", Quirk::NonAscii),
    ("2", Quirk::Long),
];

/// One ordinary film.
pub const FILM: Range<u32> = 0..1;
/// Items that trip up line readers and hashes.
pub const AWKWARD: Range<u32> = 0..8;
/// Items that a careless program cannot tell from the awkward ones.
pub const TWINS: Range<u32> = AWKWARD.end..NAMED.len() as u32;

const FIRST_MEMBER: u32 = TWINS.end;
const FIRST_STRANGER: u32 = FIRST_MEMBER + 1_000_000;

/// Ordinary items to add, of which there are a million.
pub fn members(which: Range<u32>) -> Range<u32> {
    FIRST_MEMBER + which.start..FIRST_MEMBER + which.end
}

/// Ordinary items that no check adds.
pub fn strangers(count: u32) -> Range<u32> {
    FIRST_STRANGER..FIRST_STRANGER + count
}

/// An item, by its number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Item(pub u32);

impl Item {
    pub fn quirk(self) -> Quirk {
        let named = NAMED.get(self.0 as usize);
        named.map_or(Quirk::None, |&(_, quirk)| quirk)
    }

    /// Appends the item as UTF-8.
    #[inline]
    pub fn write(self, out: &mut Vec<u8>) {
        let Some(&(text, quirk)) = NAMED.get(self.0 as usize) else {
            out.extend_from_slice(b"item-");
            return out.extend_from_slice(&hex(scramble(self.0)));
        };
        if quirk == Quirk::Long {
            out.resize(out.len() + LONG - text.len(), b'x');
        }
        out.extend_from_slice(text.as_bytes());
    }

    /// The item as a report shows it.
    pub fn label(self) -> String {
        let mut bytes = Vec::new();
        self.write(&mut bytes);
        let text = String::from_utf8_lossy(&bytes);
        match self.quirk() {
            Quirk::Empty => "(the empty item)".into(),
            Quirk::Long => {
                let length = human::plural(LONG as u64, "character");
                format!("xxx…{} ({length})", &text[LONG - 3..])
            }
            _ => text.into_owned(),
        }
    }
}

/// A one-to-one shuffle of the numbers. Consecutive keys would put a simple hash such as
/// `31·h + c` on a lattice, and its rate would then say little about the filter.
fn scramble(mut x: u32) -> u32 {
    for _ in 0..2 {
        x = x.wrapping_mul(0x9e37_79b1);
        x ^= x >> 15;
    }
    x
}

fn hex(x: u32) -> [u8; 8] {
    std::array::from_fn(|i| b"0123456789abcdef"[(x >> (4 * i)) as usize & 15])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_stranger_is_a_member() {
        let all = FIRST_MEMBER..strangers(2_000_000).end;
        let mut keys: Vec<u32> = all.clone().map(scramble).collect();
        keys.sort_unstable();
        keys.dedup();
        assert_eq!(keys.len(), all.len());
    }

    #[test]
    fn the_lowest_hash_is_javas_lowest() {
        let lowest = NAMED.iter().find(|(_, quirk)| *quirk == Quirk::LowestHash);
        let step = |hash: i32, byte| hash.wrapping_mul(31).wrapping_add(i32::from(byte));
        assert_eq!(lowest.unwrap().0.bytes().fold(0, step), i32::MIN);
    }
}
