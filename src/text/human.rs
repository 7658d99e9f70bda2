//! Writes numbers and users' text for people to read.

use std::borrow::Cow;
use std::fmt::Write;
use std::path::Path;

use unicode_segmentation::UnicodeSegmentation;

/// `1,000,000`.
pub fn commas(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// Three significant digits and a suffix: `950`, `10k`, `1.5M`, `2.88B`, `1T`.
pub fn compact(number: f64) -> String {
    let number = rounded(number, 3);
    [(1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")]
        .iter()
        .find(|(scale, _)| (*scale..1e15).contains(&number.abs()))
        .map_or_else(
            || significant(number, 3),
            |(scale, suffix)| significant(number / scale, 3) + suffix,
        )
}

/// `1 byte`, `512 bytes`, `1.14 MiB`.
pub fn bytes(count: u64) -> String {
    const UNITS: [&str; 6] = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    if count < 1024 {
        return plural(count, "byte");
    }
    let power = count.ilog(1024);
    let amount = count as f64 / 1024f64.powi(power as i32);
    let digits = if amount < 1000.0 { 3 } else { 4 };
    format!(
        "{} {}",
        significant(amount, digits),
        UNITS[power as usize - 1]
    )
}

/// A share of 1 as a percentage, to four significant digits: `14.06%`, `1.004%`, `0.0001%`.
pub fn percent(share: f64) -> String {
    let percent = share * 100.0;
    if share < 1.0 && rounded(percent, 4) >= 100.0 {
        // Nearly certain is not certain.
        return "99.99%".to_owned();
    }
    let tiny = rounded(percent, 4);
    if (1e-6..1e-4).contains(&tiny) {
        format!("{tiny}%")
    } else {
        significant(percent, 4) + "%"
    }
}

/// Up to six significant digits: `0.140625`, `8.9e-6`.
pub fn decimal(number: f64) -> String {
    significant(number, 6)
}

/// Up to `digits` significant digits, with an exponent when very small or very large.
pub fn significant(number: f64, digits: usize) -> String {
    let number = rounded(number, digits);
    if number == 0.0 {
        "0".to_owned()
    } else if (1e-4..1e15).contains(&number.abs()) {
        number.to_string()
    } else {
        format!("{number:e}")
    }
}

fn rounded(number: f64, digits: usize) -> f64 {
    format!("{number:.*e}", digits.saturating_sub(1))
        .parse()
        .unwrap_or(number)
}

/// Bytes in lower-case hexadecimal, with `separator` between them.
pub fn hex(bytes: &[u8], separator: &str) -> String {
    let mut text = String::with_capacity(bytes.len() * (2 + separator.len()));
    for (index, byte) in bytes.iter().enumerate() {
        let separator = if index > 0 { separator } else { "" };
        write!(text, "{separator}{byte:02x}").expect("a string can be written to");
    }
    text
}

/// `²`, `¹⁰`.
pub fn superscript(number: u32) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    number
        .to_string()
        .bytes()
        .map(|digit| DIGITS[usize::from(digit - b'0')])
        .collect()
}

/// `1 bit`, `1,024 bits`, `2 hashes`, `3 queries`.
pub fn plural(count: u64, noun: &str) -> String {
    let consonant_y = noun
        .strip_suffix('y')
        .filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u']));
    let sibilant = ["s", "x", "sh", "ch"]
        .iter()
        .any(|ending| noun.ends_with(ending));
    let number = commas(count);
    match consonant_y {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{number} {stem}ies"),
        None if sibilant => format!("{number} {noun}es"),
        None => format!("{number} {noun}s"),
    }
}

/// `a`, `a and b`, `a, b and c`, with any `conjunction`.
pub fn list(parts: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let parts: Vec<String> = parts.into_iter().map(|part| part.to_string()).collect();
    match &parts[..] {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {last}", most.join(", "))
        }
        _ => parts.concat(),
    }
}

/// The text with control, direction and zero-width characters spelt out, safe for a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    fn hidden(c: char) -> bool {
        c.is_control()
            || matches!(
                c,
                '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}'
            )
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
            // `prose::literal` keeps these noncharacters for itself.
            || matches!(c, '\u{fdd0}'..='\u{fdef}')
    }
    let plain = text
        .bytes()
        .fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~'));
    if plain || !text.contains(hidden) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::new();
    for c in text.chars() {
        if hidden(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    Cow::Owned(shown)
}

/// Text for a cell of a CSV file, with an apostrophe before what a spreadsheet would run as a formula.
pub fn spreadsheet_text(text: &str) -> String {
    match text.trim_start().starts_with(['=', '+', '-', '@']) {
        true => format!("'{text}"),
        false => text.to_owned(),
    }
}

/// A path, made [`printable`].
pub fn path(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

/// The [`printable`] text, cut with `…` after 40 characters.
pub fn shortened(text: &str) -> String {
    // The byte bound keeps a pile of combining marks from counting as one short character.
    let head = &text[..text.floor_char_boundary(400)];
    let end = head
        .grapheme_indices(true)
        .nth(40)
        .map_or(head.len(), |(index, _)| index);
    let ellipsis = if end < text.len() { "…" } else { "" };
    format!("{}{ellipsis}", printable(&text[..end]))
}

/// The [`shortened`] text in double quotes.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text))
}

/// The candidate that `typed` is most likely a slip for, if any is close. Ignores letter case.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = typed.chars().count();
    if length == 0 || length > 100 {
        return None;
    }
    let typed = typed.to_lowercase();
    let allowed = (length / 3).max(1);
    let scored = candidates.into_iter().filter_map(|candidate| {
        let lower = candidate.to_lowercase();
        let begun = length > 1 && lower.starts_with(&typed);
        if !begun && lower.chars().count().abs_diff(length) > allowed {
            return None;
        }
        let distance = strsim::damerau_levenshtein(&typed, &lower);
        let near = distance <= allowed && distance < length;
        (near || begun).then_some((distance, candidate))
    });
    scored
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}
