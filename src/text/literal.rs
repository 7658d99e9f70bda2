//! One written number, with no arithmetic: `1.5M`, `1,000,000`, `1e-6`, `14%`, `0x40`.

use serde_json::Number;

/// Each with its power of ten. Longer ones come before their own endings.
#[rustfmt::skip]
const SUFFIXES: [(&str, i64); 12] = [
    ("%", -2), ("percent", -2), ("thousand", 3), ("million", 6), ("billion", 9), ("trillion", 12),
    ("bn", 9), ("k", 3), ("m", 6), ("b", 9), ("g", 9), ("t", 12),
];

/// What may stand between groups of digits.
pub const GROUP_MARKS: [char; 5] = [',', '_', ' ', '\'', '’'];

/// Why some text is not a literal. It reads on from the quoted text.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum LiteralError {
    #[error("is not a number")]
    Malformed,
    #[error("is too large")]
    TooLarge,
    #[error("is ambiguous: a comma only groups thousands; for a decimal, type {0}")]
    DecimalComma(String),
}

/// Reads all of `text`. A whole number that fits in 64 bits is exact.
pub fn read(text: &str) -> Result<Number, LiteralError> {
    let text = text.trim().to_ascii_lowercase();
    let in_base = |(mark, base)| {
        let digits = text.strip_prefix(mark)?.replace('_', "");
        let is_valid = !digits.is_empty() && digits.chars().all(|c| c.is_digit(base));
        is_valid.then(|| u64::from_str_radix(&digits, base))
    };
    if let Some(value) = [("0x", 16), ("0b", 2)].into_iter().find_map(in_base) {
        return value.map(Number::from).map_err(|_| LiteralError::TooLarge);
    }
    let (rest, magnitude) = SUFFIXES
        .iter()
        .find_map(|&(suffix, power)| Some((text.strip_suffix(suffix)?.trim_end(), power)))
        .unwrap_or((&text, 0));
    let sign = if rest.starts_with('-') { "-" } else { "" };
    let rest = rest.strip_prefix(['-', '+']).unwrap_or(rest);
    let (mantissa, power) = rest.split_once('e').unwrap_or((rest, "0"));
    let power: i32 = power.parse().map_err(|_| LiteralError::Malformed)?;
    let (units, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.replace('_', "");
    let groups: Vec<&str> = units.split(GROUP_MARKS).collect();
    let digits = groups.concat() + &fraction;
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(LiteralError::Malformed);
    }
    if !units.contains('_') && !grouped_in_thousands(&groups) {
        return Err(match groups[..] {
            [_, _] if units.contains(',') && !mantissa.contains('.') => {
                LiteralError::DecimalComma(text.replace(',', "."))
            }
            _ => LiteralError::Malformed,
        });
    }
    let exponent = i64::from(power) + magnitude - fraction.len() as i64;
    let digits = format!("{sign}{digits}");
    exact(&digits, exponent)
        .or_else(|| Number::from_f64(format!("{digits}e{exponent}").parse().ok()?))
        .ok_or(LiteralError::TooLarge)
}

/// `digits` × 10^`exponent`, if that is a 64-bit integer.
fn exact(digits: &str, exponent: i64) -> Option<Number> {
    let digits: i128 = digits.parse().ok()?;
    let factor = 10i128.checked_pow(exponent.unsigned_abs().try_into().ok()?)?;
    Number::from_i128(if exponent >= 0 {
        digits.checked_mul(factor)?
    } else {
        (digits % factor == 0).then_some(digits / factor)?
    })
}

/// Accepts 1,000,000 and the Indian 10,00,000.
fn grouped_in_thousands(groups: &[&str]) -> bool {
    match groups {
        [first, middle @ .., last] => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && middle.iter().all(|group| matches!(group.len(), 2 | 3))
                && last.len() == 3
        }
        _ => true,
    }
}
