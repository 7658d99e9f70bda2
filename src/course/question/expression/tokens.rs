//! Splits an expression into tokens, giving each symbol's many spellings one name.

use crate::text::{human, number};

#[derive(Debug, Clone, PartialEq)]
pub enum Token<'a> {
    Number(f64),
    Text(&'a str),
    Name(&'a str),
    Symbol(&'static str),
}

/// Spelling, then meaning. Longer spellings come before their prefixes.
#[rustfmt::skip]
const SYMBOLS: [(&str, &str); 28] = [
    ("//", "//"), (">>", ">>"), ("<<", "<<"), ("&", "&"),
    ("**", "^"), ("==", "=="), ("!=", "!="), ("<=", "<="), (">=", ">="), ("<", "<"), (">", ">"),
    ("+", "+"), ("-", "-"), ("−", "-"), ("–", "-"), ("*", "*"), ("×", "*"), ("·", "*"),
    ("/", "/"), ("÷", "/"), ("^", "^"), ("%", "%"), ("(", "("), (")", ")"), ("[", "["),
    ("]", "]"), (".", "."), ("％", "%"),
];

#[rustfmt::skip]
const WORDS: [(&str, &str); 8] = [
    ("x", "*"), ("in", "/"), ("percent", "%"), ("mod", "mod"), ("and", "and"), ("or", "or"),
    ("not", "not"), ("contains", "contains"),
];

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";

pub fn split(source: &str) -> Result<Vec<Token<'_>>, String> {
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        let starts_number = rest
            .trim_start_matches('.')
            .starts_with(|c: char| c.is_ascii_digit());
        let length = if starts_number {
            let (value, length) = literal(rest)?;
            tokens.push(Token::Number(value));
            length
        } else if first.is_ascii_alphabetic() {
            let name = word(rest);
            let symbol = WORDS
                .iter()
                .find(|(spelling, _)| name.eq_ignore_ascii_case(spelling));
            tokens.push(symbol.map_or(Token::Name(name), |(_, meaning)| Token::Symbol(meaning)));
            name.len()
        } else if matches!(first, '\'' | '"') {
            let (text, _) = rest[1..]
                .split_once(first)
                .ok_or("a quote is never closed")?;
            tokens.push(Token::Text(text));
            text.len() + 2
        } else if SUPERSCRIPTS.contains(first) {
            let raised = prefix(rest, |c| SUPERSCRIPTS.contains(c));
            tokens.extend([Token::Symbol("^"), Token::Number(exponent(raised)?)]);
            raised.len()
        } else {
            let (spelling, meaning) = SYMBOLS
                .iter()
                .find(|(spelling, _)| rest.starts_with(spelling))
                .ok_or_else(|| {
                    format!("{} has no meaning here", human::quoted(&first.to_string()))
                })?;
            tokens.push(Token::Symbol(meaning));
            spelling.len()
        };
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

fn prefix(text: &str, belongs: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|c| !belongs(c)).unwrap_or(text.len())]
}

fn word(text: &str) -> &str {
    prefix(text, |c| c.is_ascii_alphanumeric() || c == '_')
}

/// The number at the start of `text` and its length, taking in an exponent (`1e-6`) or a
/// magnitude (`1M`, `2 million`) where one follows.
fn literal(text: &str) -> Result<(f64, usize), String> {
    let in_base = |(mark, base)| u64::from_str_radix(word(text).strip_prefix(mark)?, base).ok();
    if let Some(value) = [("0x", 16), ("0b", 2)].into_iter().find_map(in_base) {
        return Ok((value as f64, word(text).len()));
    }
    let digits = prefix(text, |c| c.is_ascii_digit() || matches!(c, '.' | ',' | '_')).len();
    let after = &text[digits..];
    let exponent = after.strip_prefix(['e', 'E']).map_or(0, |power| {
        let unsigned = power.strip_prefix(['-', '+']).unwrap_or(power);
        after.len() - unsigned.len() + prefix(unsigned, |c| c.is_ascii_digit()).len()
    });
    let spaced = after.trim_start();
    let magnitude = after.len() - spaced.len() + prefix(spaced, |c| c.is_ascii_alphabetic()).len();
    let read = |length: usize| number::real(&text[..length]).map(|value| (value, length));
    read(digits + exponent.max(magnitude))
        .or_else(|_| read(digits))
        .map_err(|error| error.to_string())
}

fn exponent(raised: &str) -> Result<f64, String> {
    let lowered: String = raised
        .chars()
        .filter_map(|c| {
            SUPERSCRIPTS
                .chars()
                .zip("0123456789-".chars())
                .find(|pair| pair.0 == c)
        })
        .map(|(_, plain)| plain)
        .collect();
    lowered
        .parse()
        .map_err(|_| format!("{raised} is not a power"))
}
