//! How the text of an item becomes the bytes that a filter hashes.

use super::Error;
use crate::filter::{self, Encoding, Filter, Scheme};
use crate::text::expression::Formula;
use crate::text::{decode, human, number};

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
        let text = spell(typed, filter)?;
        Ok(Self {
            bytes: encode(filter, &text)?,
            text,
        })
    }

    /// The bytes of an item that is already in the ledger's spelling.
    pub fn bytes_of(filter: &Filter, text: &str) -> Vec<u8> {
        encode(filter, text).unwrap_or_default()
    }
}

/// The bytes of an item in the ledger's spelling, unless its formulas or table cannot place it.
fn encode(filter: &Filter, item: &str) -> Result<Vec<u8>, Error> {
    match filter.encode(item) {
        Err(filter::Error::NeedsHashes) => {
            let x = (item.parse()).map_err(|_| filter::Error::NotAnInteger(filter.encoding()))?;
            let hash = |(number, formula): (u32, Formula)| {
                formula.hash(x).map_err(|why| {
                    let written = formula.written_for(x);
                    Error::new(format!(
                        "h{number}({x}) = {written} cannot be worked out: {why}"
                    ))
                })
            };
            let hashes: Result<Vec<_>, _> = (1..).zip(formulas(filter)).map(hash).collect();
            Ok(filter.encode_hashes(&hashes?)?)
        }
        Err(filter::Error::Unassigned) => Err(unassigned(filter, item)),
        other => Ok(other?),
    }
}

/// The filter's hash functions, if they are formulas.
pub fn formulas(filter: &Filter) -> impl Iterator<Item = Formula<'_>> {
    filter.formulas().iter().map(|text| Formula {
        text,
        m: filter.hash_range(),
    })
}

/// Says how to give an item its positions, which `add geeks 1 4 7` was probably meant to do.
fn unassigned(filter: &Filter, typed: &str) -> Error {
    let is_alike = |row: &&filter::Assignment| row.item.to_lowercase() == typed.to_lowercase();
    let advice = match (
        filter.table().iter().find(is_alike),
        with_positions(typed, filter.k()),
    ) {
        (Some(row), _) => format!("did you mean {}?", human::quoted(&row.item)),
        (None, Some((item, positions))) => {
            let item = human::shortened(item);
            format!(
                "type assign {item} = {}, and then name only {item}",
                positions.join(" ")
            )
        }
        (None, None) => format!(
            "give them first, such as: {}",
            assign_example(typed, filter.k(), filter.hash_range())
        ),
    };
    Error::new(format!(
        "{} has no positions in the table; {advice}",
        human::quoted(typed)
    ))
}

/// The item and the numbers in `geeks 1 4 7`, if it ends in `k` of them.
fn with_positions(typed: &str, k: u32) -> Option<(&str, Vec<&str>)> {
    let is_gap = |c: char| c.is_whitespace() || ",=:".contains(c);
    let (mut item, mut positions) = (typed, Vec::new());
    for _ in 0..k {
        let (before, last) = item.rsplit_once(is_gap)?;
        last.parse::<u64>().ok()?;
        positions.insert(0, last);
        item = before.trim_end_matches(is_gap);
    }
    Some((item, positions))
}

/// An `assign` command with a place for each of `k` positions.
pub fn assign_example(item: &str, k: u32, range: u64) -> String {
    let positions: String = (0..k.into())
        .map(|index: u64| format!(" {}", index % range))
        .collect();
    format!("assign {} ={positions}", human::shortened(item))
}

/// The bytes of a batch of items that are in the ledger's spelling.
pub enum Encoded<'a> {
    Text(&'a [&'a str]),
    /// All their bytes end to end, and where each item's end.
    Other(Vec<u8>, Vec<usize>),
}

impl<'a> Encoded<'a> {
    pub fn new(filter: &Filter, items: &'a [&'a str]) -> Result<Self, Error> {
        let (encoding, kind, is_by_hand) = (
            filter.encoding(),
            filter.kind(),
            filter.scheme().is_by_hand(),
        );
        if encoding == Encoding::Text && !is_by_hand {
            return Ok(Self::Text(items));
        }
        let (mut bytes, mut ends) = (Vec::new(), Vec::with_capacity(items.len()));
        for item in items {
            match is_by_hand {
                true => bytes.extend(encode(filter, item)?),
                false => encoding.encode(kind, item, &mut bytes)?,
            }
            ends.push(bytes.len());
        }
        Ok(Self::Other(bytes, ends))
    }

    pub fn slices(&self) -> Vec<&[u8]> {
        let mut start = 0;
        match self {
            Self::Text(items) => items.iter().map(|item| item.as_bytes()).collect(),
            Self::Other(bytes, ends) => (ends.iter())
                .map(|&end| &bytes[std::mem::replace(&mut start, end)..end])
                .collect(),
        }
    }
}

/// What the filter would answer if its items had another encoding; no if this is not one of those.
pub fn answer_as(filter: &Filter, encoding: Encoding, item: &str) -> bool {
    let mut bytes = Vec::new();
    encoding.encode(filter.kind(), item, &mut bytes).is_ok() && filter.might_contain(&bytes)
}

/// The filter's answer for each item, unless its formulas or table cannot place one.
pub fn try_answers(filter: &Filter, items: &[&str]) -> Result<Vec<bool>, Error> {
    let mut answers = vec![false; items.len()];
    filter.might_contain_all(&Encoded::new(filter, items)?.slices(), &mut answers);
    Ok(answers)
}

/// The filter's answer for each item. One that has no positions cannot have been added, so is a no.
pub fn answers(filter: &Filter, items: &[&str]) -> Vec<bool> {
    let alone = |item: &&str| encode(filter, item).is_ok_and(|bytes| filter.might_contain(&bytes));
    try_answers(filter, items).unwrap_or_else(|_| items.iter().map(alone).collect())
}

/// The items whose flag is set.
pub fn flagged<'a>(items: &[&'a str], flags: Vec<bool>) -> impl Iterator<Item = &'a str> {
    items
        .iter()
        .zip(flags)
        .filter_map(|(item, flag)| flag.then_some(*item))
}

/// A typed item in the ledger's spelling, which for an integer is plain decimal.
pub fn spell(typed: &str, filter: &Filter) -> Result<String, Error> {
    let encoding = filter.encoding();
    if !encoding.is_integer() {
        return Ok(typed.to_owned());
    }
    let integer = typed.parse().ok().or_else(|| number::integer(typed).ok());
    match filter.scheme() {
        Scheme::Formulas if integer.is_none() => {
            return Err(Error::new(format!(
                "{} is not a 64-bit integer, which formulas need; type one at a time, such as 42, \
                 or for words use hash=table",
                human::quoted(typed)
            )));
        }
        Scheme::Table if integer.is_none() && with_positions(typed, filter.k()).is_some() => {
            return Err(unassigned(filter, typed));
        }
        _ => {}
    }
    check_integer(integer, typed, encoding, "type one such as 42").map(|it| it.to_string())
}

/// An integer from a file. There `12B` is a seat and `1.23457E+15` an ID that a spreadsheet has
/// rounded, so only digits will do, perhaps in groups.
pub fn integer_in_file(text: &str, encoding: Encoding) -> Result<i64, Error> {
    let is_digits = || {
        text.chars()
            .all(|c| c.is_ascii_digit() || "-,._".contains(c))
    };
    let grouped = || is_digits().then(|| number::integer(text).ok())?;
    let integer = text.parse().ok().or_else(grouped);
    check_integer(integer, text, encoding, "write it out in digits")
}

fn check_integer(
    integer: Option<i64>,
    text: &str,
    encoding: Encoding,
    advice: &str,
) -> Result<i64, Error> {
    let fits = |integer: &i64| {
        encoding
            .integer_range()
            .is_some_and(|it| it.contains(integer))
    };
    integer.filter(fits).ok_or_else(|| {
        let (text, noun) = (
            human::quoted(text),
            encoding.description().trim_end_matches('s'),
        );
        Error::new(format!(
            "{text} is not a {noun}, which this item={encoding} filter needs; {advice}"
        ))
    })
}

/// The text inside one enclosing pair of double quotes, or else all of it. The quotes at the ends
/// of `"Yes" or "No"` are no such pair.
pub fn unquote(text: &str) -> &str {
    let is_two_quotations = |inside: &&str| {
        let first = inside
            .split_once('"')
            .filter(|(_, rest)| rest.contains('"'));
        let is_closed = |(words, _): (&str, _)| !words.is_empty() && words.trim_end() == words;
        first.is_some_and(is_closed) && inside.trim() == *inside
    };
    let inside = text.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    inside.filter(|it| !is_two_quotations(it)).unwrap_or(text)
}

/// A line without the space at its ends, or the byte-order mark that joined files leave.
pub fn trim(line: &str) -> &str {
    line.trim_start_matches(decode::MARK).trim()
}

/// The item on a line of a file; `None` if the line is blank.
#[inline]
pub fn on_line(line: &str) -> Option<&str> {
    let plain = |byte: &u8| (b'#'..=b'~').contains(byte);
    match line.as_bytes() {
        [] => None,
        // Nearly every line, and far quicker than decoding its ends.
        [first, .., last] if plain(first) && plain(last) => Some(line),
        _ => Some(trim(line))
            .filter(|line| !line.is_empty())
            .map(unquote),
    }
}
