//! Reads numbers as people write them: `1M`, `1e6`, `1,000,000`, `1%`, `1 in 100`, `2MiB`.

use super::human::quoted;

/// Why some text is not the number wanted, and what to type instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} {problem}", quoted(.text))]
pub struct NumberError {
    text: String,
    problem: String,
}

/// Reads a whole number, zero or more: `1000`, `10k`, `1.5M`, `1e6`, `1,000,000`, `2^20`.
pub fn count(text: &str) -> Result<u64, NumberError> {
    explain(text, |text| whole(text, 1, "1000, 10k or 1M"))
}

/// Reads a size in bits: any [`count`], or one with a unit such as `2MiB`, `10 KB` or `64 bits`.
pub fn bits(text: &str) -> Result<u64, NumberError> {
    const BITS_IN: [(&str, u64); 14] = [
        ("kib", 8 << 10),
        ("mib", 8 << 20),
        ("gib", 8 << 30),
        ("tib", 8 << 40),
        ("kb", 8_000),
        ("mb", 8_000_000),
        ("gb", 8_000_000_000),
        ("tb", 8_000_000_000_000),
        ("bytes", 8),
        ("byte", 8),
        ("bits", 1),
        ("bit", 1),
        ("counters", 1),
        ("", 1),
    ];
    explain(text, |lower| {
        if ["Kb", "Mb", "Gb", "Tb"]
            .iter()
            .any(|unit| text.trim().ends_with(unit))
        {
            return Err("could be bits or bytes: type 2Mbit for bits, or 2MB for bytes".into());
        }
        let (amount, scale) = BITS_IN
            .iter()
            .find_map(|&(unit, scale)| Some((lower.strip_suffix(unit)?, scale)))
            .unwrap_or((lower, 1));
        if amount.ends_with('b') {
            return Err("could be bytes or billions: type 8 bytes, or 8G for billions".into());
        }
        whole(amount.trim(), scale, "64, 10k or 2MiB")
    })
}

/// Reads a probability strictly between 0 and 1: `1%`, `0.01`, `1e-6`, `1/100`, `1 in 100`.
pub fn rate(text: &str) -> Result<f64, NumberError> {
    const RANGE: &str = "a rate is above 0 and below 1, such as 1%, 0.01 or 1/100";
    explain(text, |text| {
        let term = |text: &str| match text.split_once('^') {
            Some((base, power)) => Ok(Literal::read(base, RANGE)?
                .value()
                .powf(Literal::read(power, RANGE)?.value())),
            None => Literal::read(text, RANGE).map(|literal| literal.value()),
        };
        let odds = text.split_once('/').or_else(|| text.split_once(" in "));
        let value = match odds {
            Some((some, all)) => term(some)? / term(all)?,
            None => term(text)?,
        };
        let bare = text
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'.');
        if value > 0.0 && value < 1.0 {
            Ok(value)
        } else if bare && (1.0..100.0).contains(&value) {
            Err(format!(
                "is out of range: a rate is above 0 and below 1; for {text} percent, type {text}%"
            ))
        } else {
            Err(format!("is out of range: {RANGE}"))
        }
    })
}

/// Reads any one finite literal: `0.5`, `-3`, `1M`, `1,000`, `14%`, `1e-6`.
pub fn real(text: &str) -> Result<f64, NumberError> {
    explain(text, |text| {
        let value = Literal::read(text, "type one such as 0.5, 14% or 1M")?.value();
        if value.is_finite() {
            Ok(value)
        } else {
            Err("is too large".into())
        }
    })
}

/// Hands `read` the text in one spelling, and quotes the original in its complaint.
fn explain<T>(text: &str, read: impl FnOnce(&str) -> Result<T, String>) -> Result<T, NumberError> {
    use unicode_normalization::UnicodeNormalization;
    // Folding superscripts too would turn 10⁶ into 106.
    let mut plain = String::new();
    let mut raised = false;
    for c in text.trim().chars() {
        let superscript = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻".contains(c);
        if superscript && !raised {
            plain.push('^');
        }
        raised = superscript;
        plain.extend(c.nfkc().flat_map(char::to_lowercase));
    }
    read(&plain.replace('−', "-")).map_err(|problem| NumberError {
        text: text.trim().to_owned(),
        problem,
    })
}

fn whole(text: &str, scale: u64, examples: &str) -> Result<u64, String> {
    let advice = format!("type a whole number from 1 up, such as {examples}");
    let too_large = || "is too large: the most is about 1.8e19".to_owned();
    if let Some((base, power)) = text
        .split_once('^')
        .filter(|(_, power)| !power.contains('^'))
    {
        let power = u32::try_from(whole(power, 1, examples)?).map_err(|_| too_large())?;
        let value = whole(base, 1, examples)?.checked_pow(power);
        return value
            .and_then(|value| value.checked_mul(scale))
            .ok_or_else(too_large);
    }
    if let Some((units, thousandths)) = text.split_once('.')
        && scale == 1
        && thousandths == "000"
    {
        return Err(format!("is ambiguous: type {units} or {units}000"));
    }
    let literal = Literal::read(text, &advice)?;
    let digits = literal.digits.trim_end_matches('0');
    if digits.is_empty() {
        return Ok(0);
    }
    if literal.negative {
        return Err(format!("is negative: {advice}"));
    }
    let exponent = literal.exponent + (literal.digits.len() - digits.len()) as i64;
    let ten_to = |power: i64| 10u128.checked_pow(u32::try_from(power).ok()?);
    let scaled = digits
        .parse::<u128>()
        .ok()
        .and_then(|digits| digits.checked_mul(scale.into()));
    let value = if exponent >= 0 {
        scaled
            .zip(ten_to(exponent))
            .and_then(|(scaled, factor)| scaled.checked_mul(factor))
    } else {
        match scaled.zip(ten_to(-exponent)) {
            // 1.14 MiB is a fair size, though not a whole number of bits.
            Some((scaled, divisor)) if scale > 1 || scaled % divisor == 0 => {
                Some(scaled.div_ceil(divisor))
            }
            _ => return Err(format!("is not a whole number: {advice}")),
        }
    };
    value
        .and_then(|value| u64::try_from(value).ok())
        .ok_or_else(too_large)
}

/// A number held exactly, as `digits` × 10^`exponent`.
struct Literal {
    negative: bool,
    digits: String,
    exponent: i64,
}

impl Literal {
    const SUFFIXES: [(&str, i64); 12] = [
        ("%", -2),
        ("percent", -2),
        ("thousand", 3),
        ("million", 6),
        ("billion", 9),
        ("trillion", 12),
        ("bn", 9),
        ("k", 3),
        ("m", 6),
        ("b", 9),
        ("g", 9),
        ("t", 12),
    ];
    const GROUP_MARKS: [char; 5] = [',', '_', ' ', '\'', '’'];

    fn read(text: &str, advice: &str) -> Result<Self, String> {
        let not_a_number = || format!("is not a number: {advice}");
        let text = text.trim();
        let (rest, suffix) = Self::SUFFIXES
            .iter()
            .find_map(|&(suffix, power)| Some((text.strip_suffix(suffix)?.trim_end(), power)))
            .unwrap_or((text, 0));
        let negative = rest.starts_with('-');
        let rest = rest.strip_prefix(['-', '+']).unwrap_or(rest);
        let (mantissa, power) = rest.split_once('e').unwrap_or((rest, "0"));
        let power: i32 = power.parse().map_err(|_| not_a_number())?;
        let (units, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let fraction = fraction.replace('_', "");
        let groups: Vec<&str> = units.split(Self::GROUP_MARKS).collect();
        let digits = groups.concat() + &fraction;
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(not_a_number());
        }
        if !units.contains('_') && !grouped_in_thousands(&groups) {
            return Err(match groups[..] {
                [_, _] if units.contains(',') && !mantissa.contains('.') => format!(
                    "is ambiguous: a comma only groups thousands; for a decimal, type {}",
                    text.replace(',', ".")
                ),
                _ => not_a_number(),
            });
        }
        let exponent = i64::from(power) + suffix - fraction.len() as i64;
        Ok(Self {
            negative,
            digits,
            exponent,
        })
    }

    fn value(&self) -> f64 {
        let sign = if self.negative { "-" } else { "" };
        format!("{sign}{}e{}", self.digits, self.exponent)
            .parse()
            .unwrap_or(f64::NAN)
    }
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
