//! Reads counts, sizes and rates as people write them: `1M`, `0x40`, `8*10^6`, `1 in 100`, `2MiB`.
//!
//! The grammar is that of [`expression`]. This module adds units, ranges and advice.

use serde_json::Number;

use super::expression;
use super::human::quoted;
use super::literal::{self, LiteralError};

/// Bits in each unit of size. Longer units come before their own endings.
#[rustfmt::skip]
const SIZE_UNITS: [(&str, u64); 13] = [
    ("kib", 8 << 10), ("mib", 8 << 20), ("gib", 8 << 30), ("tib", 8 << 40),
    ("kb", 8_000), ("mb", 8_000_000), ("gb", 8_000_000_000), ("tb", 8_000_000_000_000),
    ("bytes", 8), ("byte", 8), ("bits", 1), ("bit", 1), ("counters", 1),
];

/// Why some text is not the number wanted, and what to type instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} {problem}", quoted(.text))]
pub struct NumberError {
    text: String,
    problem: String,
}

/// Reads a whole number, zero or more: `1000`, `1.5M`, `1e6`, `1,000,000`, `0x40`, `8*10^6`.
pub fn count(text: &str) -> Result<u64, NumberError> {
    explain(text, |text| whole(text, 1, "1000, 10k or 1M"))
}

/// Reads a size in bits: any [`count`], or one with a unit such as `2MiB`, `10 KB` or `64 bits`.
pub fn bits(text: &str) -> Result<u64, NumberError> {
    let is_unclear = |unit| text.trim().ends_with(unit);
    explain(text, |lower| {
        if ["Kb", "Mb", "Gb", "Tb"].into_iter().any(is_unclear) {
            return Err("could be bits or bytes: type 2Mbit for bits, or 2MB for bytes".into());
        }
        let (amount, scale) = SIZE_UNITS
            .iter()
            .find_map(|&(unit, scale)| Some((lower.strip_suffix(unit)?, scale)))
            .unwrap_or((lower, 1));
        if amount.ends_with('b') && !amount.starts_with("0x") {
            return Err("could be bytes or billions: type 8 bytes, or 8G for billions".into());
        }
        whole(amount.trim(), scale, "64, 10k or 2MiB")
    })
}

/// Reads a probability strictly between 0 and 1: `1%`, `0.01`, `1e-6`, `1/100`, `1 in 100`.
pub fn rate(text: &str) -> Result<f64, NumberError> {
    const RANGE: &str = "a rate is above 0 and below 1";
    explain(text, |text| {
        let advice = format!("{RANGE}, such as 1%, 0.01 or 1/100");
        let value = float(&evaluate(text, &advice)?);
        let is_bare = text.chars().all(|c| c.is_ascii_digit() || c == '.');
        if value > 0.0 && value < 1.0 {
            Ok(value)
        } else if is_bare && (1.0..100.0).contains(&value) {
            Err(format!(
                "is out of range: {RANGE}; for {text} percent, type {text}%"
            ))
        } else {
            Err(format!("is out of range: {advice}"))
        }
    })
}

/// Reads a signed 64-bit integer that names something: `42`, `-1M`, `0x40`, `2^62`. Other
/// arithmetic is refused, or the date `2024-01-15` would be taken for 2008.
pub fn integer(text: &str) -> Result<i64, NumberError> {
    explain(text, |text| {
        let size = text.strip_prefix('-').unwrap_or(text);
        let sign = if size == text { 1 } else { -1 };
        let is_simple = size.split('^').all(|part| literal::read(part).is_ok());
        let size = is_simple.then(|| whole(size, 1, "42").ok()).flatten();
        size.and_then(|size| i64::try_from(sign * i128::from(size)).ok())
            .ok_or_else(|| "is not a 64-bit integer: type one such as 42".into())
    })
}

/// Reads one finite number, with no arithmetic: `0.5`, `-3`, `1M`, `1,000`, `14%`, `1e-6`.
pub fn real(text: &str) -> Result<f64, NumberError> {
    explain(text, |text| match literal::read(text) {
        Ok(number) => Ok(float(&number)),
        Err(LiteralError::Malformed) => {
            Err("is not a number: type one such as 0.5, 14% or 1M".into())
        }
        Err(error) => Err(error.to_string()),
    })
}

/// Hands `read` the text in one spelling, and quotes the original in its complaint.
fn explain<T>(text: &str, read: impl FnOnce(&str) -> Result<T, String>) -> Result<T, NumberError> {
    read(&expression::normalized(text).to_lowercase()).map_err(|problem| NumberError {
        text: text.trim().to_owned(),
        problem,
    })
}

fn evaluate(text: &str, advice: &str) -> Result<Number, String> {
    match literal::read(text) {
        Err(LiteralError::Malformed) => expression::exact(text).map_err(|why| {
            if text.contains(['+', '*', '/', '^', '(', ')']) {
                format!("cannot be worked out, as {why}: {advice}")
            } else {
                format!("is not a number: {advice}")
            }
        }),
        read => read.map_err(|error| error.to_string()),
    }
}

fn float(number: &Number) -> f64 {
    number.as_f64().unwrap_or(f64::NAN)
}

/// The value of `text` times `scale`.
fn whole(text: &str, scale: u64, examples: &str) -> Result<u64, String> {
    const TOO_LARGE: &str = "is too large: the most is about 1.8e19";
    if let Some((units, "000")) = text.split_once('.')
        && scale == 1
    {
        return Err(format!("is ambiguous: type {units} or {units}000"));
    }
    let advice = format!("type a whole number from 1 up, such as {examples}");
    let number = evaluate(text, &advice)?;
    if let Some(exact) = number.as_u64() {
        return exact.checked_mul(scale).ok_or_else(|| TOO_LARGE.into());
    }
    let value = float(&number) * scale as f64;
    if value < 0.0 {
        Err(format!("is negative: {advice}"))
    } else if value >= u64::MAX as f64 {
        Err(TOO_LARGE.into())
    } else if value < 1e14 && (value - value.round()).abs() <= value * 2.0 * f64::EPSILON {
        // In floating point, 8.2 * 10^6 falls just short of 8,200,000.
        Ok(value.round() as u64)
    } else if scale > 1 {
        // 1.14 MiB is a fair size, though not a whole number of bits.
        Ok(value.ceil() as u64)
    } else {
        Err(format!("is not a whole number: {advice}"))
    }
}
