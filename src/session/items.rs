//! How the text of an item becomes the bytes that a filter hashes.

use super::Error;
use crate::filter::{Encoding, Filter};
use crate::text::{human, number};

/// The longest item, and the longest line of a file of items.
pub const MAX_ITEM_BYTES: usize = 1 << 20;
/// How many items go to the filter at once: enough to hide its cache misses.
pub const BATCH: usize = 1024;

/// An item in the one spelling that the ledger knows it by, and as bytes.
pub struct Item {
    pub text: String,
    pub bytes: Vec<u8>,
}

impl Item {
    pub fn new(filter: &Filter, typed: &str) -> Result<Self, Error> {
        let text = match filter.encoding() {
            Encoding::Text | Encoding::Utf16 => typed.to_owned(),
            Encoding::Long | Encoding::Int => long(typed)?.to_string(),
        };
        Ok(Self {
            bytes: filter.encode(&text)?,
            text,
        })
    }

    /// The bytes of an item that is already in the ledger's spelling.
    pub fn bytes_of(filter: &Filter, text: &str) -> Vec<u8> {
        Encoded::new(filter, &[text]).slices()[0].to_vec()
    }
}

/// The bytes of a batch of items that are in the ledger's spelling.
pub enum Encoded<'a> {
    Text(&'a [&'a str]),
    Long(Vec<[u8; 8]>),
    Other(Vec<Vec<u8>>),
}

impl<'a> Encoded<'a> {
    pub fn new(filter: &Filter, items: &'a [&'a str]) -> Self {
        let encode = |item: &&str| filter.encode_long(item.parse().unwrap_or_default());
        match filter.encoding() {
            Encoding::Text => Self::Text(items),
            Encoding::Long => Self::Long(items.iter().map(encode).collect()),
            Encoding::Int | Encoding::Utf16 => {
                let encode = |item: &&str| filter.encode(item).unwrap_or_default();
                Self::Other(items.iter().map(encode).collect())
            }
        }
    }

    pub fn slices(&self) -> Vec<&[u8]> {
        match self {
            Self::Text(items) => items.iter().map(|item| item.as_bytes()).collect(),
            Self::Long(items) => items.iter().map(|item| &item[..]).collect(),
            Self::Other(items) => items.iter().map(Vec::as_slice).collect(),
        }
    }
}

/// The filter's answer for each item.
pub fn answers(filter: &Filter, items: &[&str]) -> Vec<bool> {
    let mut answers = vec![false; items.len()];
    filter.might_contain_all(&Encoded::new(filter, items).slices(), &mut answers);
    answers
}

/// The items whose flag is set.
pub fn flagged<'a>(items: &[&'a str], flags: Vec<bool>) -> impl Iterator<Item = &'a str> {
    items
        .iter()
        .zip(flags)
        .filter_map(|(item, flag)| flag.then_some(*item))
}

/// Reads an item of an `item=long` filter.
pub fn long(typed: &str) -> Result<i64, Error> {
    let spelt_otherwise = || match typed.strip_prefix('-') {
        Some(size) => 0i64.checked_sub_unsigned(number::count(size).ok()?),
        None => i64::try_from(number::count(typed).ok()?).ok(),
    };
    typed.parse().ok().or_else(spelt_otherwise).ok_or_else(|| {
        Error::new(format!(
            "{} is not a 64-bit integer, which this item=long filter needs; type one such as 42",
            human::quoted(typed)
        ))
    })
}

/// The text inside one enclosing pair of double quotes, or else all of it.
pub fn unquote(text: &str) -> &str {
    text.strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .unwrap_or(text)
}

/// The item on a line of a file; `None` if the line is blank.
#[inline]
pub fn on_line(line: &str) -> Option<&str> {
    let plain = |byte: &u8| (b'#'..=b'~').contains(byte);
    match line.as_bytes() {
        [] => None,
        // Nearly every line, and far quicker than decoding its ends.
        [first, .., last] if plain(first) && plain(last) => Some(line),
        _ => Some(line.trim())
            .filter(|line| !line.is_empty())
            .map(unquote),
    }
}
