//! What a number measures, and how people write one that measures that.

use serde::Deserialize;

use crate::text::{expression, human, number};

/// What a number measures, which decides how it is read and shown.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    /// A count or any other bare number.
    #[default]
    Plain,
    /// A probability, shown as a percentage.
    Rate,
    /// Memory, which may be typed as `1.2 MB` or `1.14 MiB`.
    Bytes,
}

/// Words that learners put before a number, and that do not change it.
const BEFORE: &str = "about around roughly approx approximately bit word slot position";
/// The same for words after it, in the singular.
const AFTER: &str = "hash hashe function item film pair probe read time word counter layer key \
    a an per each second or so ish";
const LONG_PREFIXES: [(&str, &str); 4] =
    [("kilo", "k"), ("mega", "m"), ("giga", "g"), ("tera", "t")];

impl Unit {
    /// Writes a value to three or four significant digits, or whole.
    pub fn show(self, value: f64) -> String {
        match self {
            Self::Rate => human::percent(value),
            Self::Bytes => human::bytes(value.round() as u64),
            Self::Plain if value.fract() == 0.0 || value.abs() >= 1000.0 => {
                expression::show_number(value.round())
            }
            Self::Plain => human::significant(value, 4),
        }
    }

    /// Reads an answer such as `about 1.2 MB`, `k = 7` or `9 out of 64`.
    pub(in crate::course) fn read(self, typed: &str) -> Result<f64, String> {
        let bare = without_remarks(typed);
        let (amount, unit) = bare.split_at(bare.trim_end_matches(char::is_alphabetic).len());
        let lowered = unit.to_lowercase();
        let singular = lowered.trim_end_matches('s');
        let scale = match self {
            Self::Bytes
                if singular.ends_with("byte")
                    || singular.ends_with('b')
                    || singular.ends_with("bit") =>
            {
                bits_in(unit)? / 8.0
            }
            _ if singular.ends_with("bit") => bits_in(unit)?,
            _ if matches!(singular, "byte" | "x") => 1.0,
            _ => return expression::arithmetic(bare.trim_end_matches('×')),
        };
        Ok(expression::arithmetic(amount)? * scale)
    }
}

/// The bits in one `MiB`, `Mbit` or `megabyte`.
fn bits_in(unit: &str) -> Result<f64, String> {
    let lowered = unit.to_lowercase();
    let shortened = LONG_PREFIXES
        .iter()
        .find_map(|(long, short)| Some(format!("{short}{}", lowered.strip_prefix(long)?)));
    let bits = number::bits(&format!("1{}", shortened.as_deref().unwrap_or(unit)));
    bits.map(|bits| bits as f64)
        .map_err(|error| error.to_string())
}

fn without_remarks(typed: &str) -> String {
    // `k = 7`, and working such as `3/8 = 0.375`, end in the answer.
    let answer = typed
        .rsplit(['=', '≈'])
        .next()
        .unwrap_or(typed)
        .replace(" out of ", "/");
    let answer = answer
        .trim_start_matches(['~', '±', ' '])
        .trim_end_matches('.')
        .trim_end_matches("/s");
    let is_among = |list: &str, word: &str| {
        let word = word.to_lowercase();
        list.split(' ')
            .any(|listed| listed == word.trim_end_matches(['.', 's']))
    };
    let words: Vec<&str> = answer.split_whitespace().collect();
    let mut words = &words[..];
    loop {
        words = match words {
            [first, rest @ ..] if !rest.is_empty() && is_among(BEFORE, first) => rest,
            [rest @ .., last] if !rest.is_empty() && is_among(AFTER, last) => rest,
            _ => return words.join(" "),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn remarks_do_not_change_a_number() {
        let spellings = [
            "around 13",
            "approx. 13",
            "k≈13",
            "13 hash functions",
            "13 bits per item",
            "13/s",
            "13 reads a second",
            "13 or so",
            "bit 13",
            "13x",
            "832//64",
            "832 >> 6",
            "77 & 63",
        ];
        for typed in spellings {
            assert_eq!(Unit::Plain.read(typed), Ok(13.0), "{typed}");
        }
        assert_eq!(Unit::Plain.read("14 Mbit"), Ok(14e6));
    }

    #[test]
    fn a_size_applies_to_the_whole_sum() {
        for typed in [
            "138 megabytes",
            "1104/8 MB",
            "138 MB or so",
            "138mb",
            "1104 Mbit",
            "138M bytes",
        ] {
            assert_eq!(Unit::Bytes.read(typed), Ok(138e6), "{typed}");
        }
        assert!(
            Unit::Bytes
                .read("138 Mb")
                .unwrap_err()
                .contains("bits or bytes")
        );
    }
}
