//! The items that every contender is given.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

const DICTIONARY: &str = "/usr/share/dict/american-english-huge";

/// Shuffled, since neighbours in the dictionary have lengths that are easy to predict.
static WORDS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let text = std::fs::read_to_string(DICTIONARY)
        .unwrap_or_else(|error| panic!("{DICTIONARY}: {error}: install wamerican-huge"));
    let mut words: Vec<String> = text.lines().map(String::from).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut words);
    words
});

/// An endless list of distinct items.
#[derive(Clone, Copy, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Keys {
    /// `member-0`, `member-1`, ...
    Member,
    /// The dictionary, then the dictionary with 1 after each word, then with 2, ...
    Words,
    /// Addresses of about 55 bytes, each made of two words and a number.
    Urls,
}

impl Keys {
    /// The numbered items, one a line.
    pub fn text(self, numbers: Range<usize>) -> Vec<u8> {
        let mut text = Vec::new();
        for i in numbers {
            let word = |i: usize| &WORDS[i % WORDS.len()];
            match self {
                Self::Member => writeln!(text, "member-{i}"),
                Self::Words if i < WORDS.len() => writeln!(text, "{}", word(i)),
                Self::Words => writeln!(text, "{}{}", word(i), i / WORDS.len()),
                Self::Urls => writeln!(
                    text,
                    "https://{}.example/wiki/{}?id={i}",
                    word(i / 9),
                    word(i)
                ),
            }
            .expect("writing to memory");
        }
        text
    }

    /// Writes `n` items to add and `n` others, and returns the two paths.
    pub fn files(self, n: usize, folder: &Path) -> io::Result<[std::path::PathBuf; 2]> {
        let paths = ["members", "others"].map(|name| folder.join(name));
        std::fs::write(&paths[0], self.text(0..n))?;
        std::fs::write(&paths[1], self.text(n..2 * n))?;
        Ok(paths)
    }
}

pub fn lines(text: &[u8]) -> Vec<&[u8]> {
    let mut start = 0;
    let line = |end| &text[std::mem::replace(&mut start, end + 1)..end];
    memchr::memchr_iter(b'\n', text).map(line).collect()
}
