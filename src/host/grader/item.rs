//! The items that checks add and query. Each is a number, so that millions cost no memory.

use std::io::Write;
use std::ops::Range;

use crate::text::human;

/// The characters in a long item.
const LONG: usize = 10_000;

/// What is awkward about an item.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quirk {
    None,
    Empty,
    /// Differs from another item in one character.
    OneCharacter,
    /// Has the characters of another item in another order.
    Anagram,
    Spaces,
    /// Begins or ends with a space.
    Padded,
    Capitals,
    NonAscii,
    /// Padded on the left to [`LONG`] characters.
    Long,
    /// Java's `hashCode` of it is `Integer.MIN_VALUE`, which `Math.abs` leaves negative.
    LowestHash,
}

const NAMED: [(&str, Quirk); 29] = [
    ("Titanic", Quirk::None),
    ("", Quirk::Empty),
    ("The Godfather", Quirk::Spaces),
    ("Amélie", Quirk::NonAscii),
    ("千と千尋の神隠し", Quirk::NonAscii),
    ("🎬", Quirk::NonAscii),
    ("1", Quirk::Long),
    ("polygenelubricants", Quirk::LowestHash),
    ("catalogue/films/1994/drama/0042/poster-large", Quirk::None),
    (" Up ", Quirk::Padded),
    // The twins, each a near miss of an item above. The broadest faults come first.
    ("Tiatnic", Quirk::Anagram),
    (
        "datalogue/films/1994/drama/0042/poster-large",
        Quirk::OneCharacter,
    ),
    (
        "cbtalogue/films/1994/drama/0042/poster-large",
        Quirk::OneCharacter,
    ),
    (
        "catalogue/films/1995/drama/0042/poster-large",
        Quirk::OneCharacter,
    ),
    (
        "catalogue/films/1994/drama/0042/poster-larhe",
        Quirk::OneCharacter,
    ),
    (
        "catalogue/films/1994/drama/0042/poster-largf",
        Quirk::OneCharacter,
    ),
    ("titanic", Quirk::Capitals),
    ("The", Quirk::Spaces),
    ("Godfather", Quirk::Spaces),
    ("The Graduate", Quirk::Spaces),
    ("Up", Quirk::Padded),
    (" Titanic", Quirk::Padded),
    ("Titanic ", Quirk::Padded),
    ("Amèlie", Quirk::NonAscii),
    ("Amlie", Quirk::NonAscii),
    ("崖の上のポニョ号", Quirk::NonAscii),
    ("千と千尋の神隠す", Quirk::NonAscii),
    ("🎭", Quirk::NonAscii),
    ("2", Quirk::Long),
];

/// One ordinary film.
pub const FILM: Range<u32> = 0..1;
/// Items that trip up line readers and hashes.
pub const AWKWARD: Range<u32> = 0..10;
/// Items that a careless program cannot tell from the awkward ones.
pub const TWINS: Range<u32> = AWKWARD.end..NAMED.len() as u32;

/// Ordinary items, which a [`KeyStyle`] spells.
pub fn keys(which: Range<u32>) -> Range<u32> {
    TWINS.end + which.start..TWINS.end + which.end
}

/// How ordinary items are spelt.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KeyStyle {
    /// `item-d8431b72`. Even a weak hash spreads these, so they test the rest of the filter.
    Scrambled,
    /// `user0`, `user1`, and so on.
    Users,
    /// `0`, `1`, and so on.
    Numbers,
    /// A number between a long prefix and a suffix.
    Addresses,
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
    pub fn write(self, style: KeyStyle, out: &mut Vec<u8>) {
        let Some(&(text, quirk)) = NAMED.get(self.0 as usize) else {
            let number = self.0 - TWINS.end;
            let (prefix, suffix) = match style {
                KeyStyle::Scrambled => {
                    out.extend_from_slice(b"item-");
                    return out.extend_from_slice(&hex(scramble(self.0)));
                }
                KeyStyle::Users => ("user", ""),
                KeyStyle::Numbers => ("", ""),
                KeyStyle::Addresses => ("https://example.com/films/", "/reviews"),
            };
            return write!(out, "{prefix}{number}{suffix}").expect("a Vec takes any write");
        };
        if quirk == Quirk::Long {
            out.resize(out.len() + LONG - text.len(), b'x');
        }
        out.extend_from_slice(text.as_bytes());
    }

    /// The item as a report shows it.
    pub fn label(self, style: KeyStyle) -> String {
        let mut bytes = Vec::new();
        self.write(style, &mut bytes);
        let text = String::from_utf8_lossy(&bytes);
        match self.quirk() {
            Quirk::Empty => "(the empty item)".into(),
            Quirk::Padded => text.replace(' ', "␣"),
            Quirk::Long => {
                let length = human::plural(LONG as u64, "character");
                format!("xxx…{} ({length})", &text[LONG - 3..])
            }
            _ => text.into_owned(),
        }
    }
}

/// A one-to-one shuffle of the numbers.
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
    fn no_two_keys_are_the_same() {
        let all = keys(0..3_000_000);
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
