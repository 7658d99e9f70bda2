//! Splits an expression into tokens, giving each symbol's many spellings one name.

use serde_json::Number;

use crate::text::{human, literal};

#[derive(Debug, Clone, PartialEq)]
pub enum Token<'a> {
    Number(Number),
    Text(&'a str),
    Name(&'a str),
    Symbol(&'static str),
}

/// Spelling, then meaning. Longer spellings come before their prefixes.
#[rustfmt::skip]
const SYMBOLS: [(&str, &str); 26] = [
    ("//", "//"), (">>", ">>"), ("<<", "<<"), ("&", "&"),
    ("**", "^"), ("==", "=="), ("!=", "!="), ("<=", "<="), (">=", ">="), ("<", "<"), (">", ">"),
    ("+", "+"), ("-", "-"), ("−", "-"), ("–", "-"), ("*", "*"), ("×", "*"), ("·", "*"),
    ("/", "/"), ("÷", "/"), ("^", "^"), ("(", "("), (")", ")"), ("[", "["),
    ("]", "]"), (".", "."),
];

#[rustfmt::skip]
const WORDS: [(&str, &str); 8] = [
    ("x", "*"), ("in", "/"), ("percent", "%"), ("mod", "mod"), ("and", "and"), ("or", "or"),
    ("not", "not"), ("contains", "contains"),
];

pub const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";

pub fn split(source: &str) -> Result<Vec<Token<'_>>, String> {
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        let starts_number = rest
            .trim_start_matches('.')
            .starts_with(|c: char| c.is_ascii_digit());
        let length = if starts_number {
            let (value, length) = number(rest)?;
            tokens.push(Token::Number(value));
            length
        } else if first.is_ascii_alphabetic() {
            let name = word(rest);
            tokens.push(operator_named(name).map_or(Token::Name(name), Token::Symbol));
            name.len()
        } else if matches!(first, '\'' | '"') {
            let (text, _) = rest[1..]
                .split_once(first)
                .ok_or("a quote is never closed")?;
            tokens.push(Token::Text(text));
            text.len() + 2
        } else if matches!(first, '%' | '％') {
            let before = &source[..source.len() - rest.len()];
            tokens.push(Token::Symbol(percent_sign(
                before,
                &rest[first.len_utf8()..],
            )?));
            first.len_utf8()
        } else if SUPERSCRIPTS.contains(first) {
            let raised = prefix(rest, |c| SUPERSCRIPTS.contains(c));
            let power = literal::read(&super::normalized(raised)[1..]);
            let power = power.map_err(|_| format!("{raised} is not a power"))?;
            tokens.extend([Token::Symbol("^"), Token::Number(power)]);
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

pub fn word(text: &str) -> &str {
    prefix(text, |c| c.is_ascii_alphanumeric() || c == '_')
}

fn operator_named(name: &str) -> Option<&'static str> {
    let mut words = WORDS.into_iter();
    let found = words.find(|(spelling, _)| name.eq_ignore_ascii_case(spelling));
    found.map(|(_, meaning)| meaning)
}

/// Before an operand `%` is a remainder, as in code. Elsewhere it is a percentage.
fn percent_sign(before: &str, after: &str) -> Result<&'static str, String> {
    let starts_operand = |text: &str| {
        text.starts_with(|c: char| c.is_ascii_alphanumeric() || matches!(c, '(' | '.'))
            && operator_named(word(text)).is_none()
    };
    let next = after.trim_start();
    let is_attached = !before.ends_with(char::is_whitespace);
    if starts_operand(next) && is_attached && next != after {
        Err("`%` could be a percentage or a remainder; put `*` after it, or write `mod`".into())
    } else if starts_operand(next)
        || !is_attached && next.strip_prefix(['-', '−']).is_some_and(starts_operand)
    {
        Ok("mod")
    } else {
        Ok("%")
    }
}

/// The longest number at the start of `text` and its length, taking in groups of digits
/// (`1 000`), and an exponent (`1e-6`) or a magnitude (`1M`, `2 million`) where one follows.
fn number(text: &str) -> Result<(Number, usize), String> {
    let is_digit = |c: char| c.is_ascii_digit();
    let unspaced = prefix(text, |c| is_digit(c) || matches!(c, '.' | ',' | '_')).len();
    let grouped = prefix(text, |c| {
        is_digit(c) || c == '.' || literal::GROUP_MARKS.contains(&c)
    });
    let digits = grouped.trim_end().len();
    let after = &text[digits..];
    let exponent = after.strip_prefix(['e', 'E']).map_or(0, |power| {
        let unsigned = power.strip_prefix(['-', '+']).unwrap_or(power);
        after.len() - unsigned.len() + prefix(unsigned, is_digit).len()
    });
    let spaced = after.trim_start();
    let magnitude = after.len() - spaced.len() + prefix(spaced, |c| c.is_ascii_alphabetic()).len();
    let in_base = word(text).len().max(unspaced);
    let read = |length: usize| literal::read(&text[..length]).map(|value| (value, length));
    let mut lengths = [in_base, digits + exponent, digits + magnitude, digits];
    lengths.sort_unstable_by(|a, b| b.cmp(a));
    let mut longest_first = lengths.into_iter().map(read);
    longest_first
        .find(|read| *read != Err(literal::LiteralError::Malformed))
        .unwrap_or_else(|| read(unspaced))
        .map_err(|error| format!("{} {error}", human::quoted(&text[..in_base])))
}
