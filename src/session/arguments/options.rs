//! The `name=value` options of `new` and `size`.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::{Argument, CommandHelp, meant, split_word};
use crate::filter::{BitOrder, Encoding, Kind, MAX_K_BY_HAND, Scheme, Spec};
use crate::session::Error;
use crate::session::items::unquote;
use crate::text::human::{self, quoted};
use crate::text::number;

/// What other tools call these options.
const OTHER_NAMES: [(&str, &[&str]); 9] = [
    ("n", &["items", "capacity", "count"]),
    ("p", &["rate", "fpp", "fpr", "error", "target"]),
    ("m", &["bits", "size"]),
    ("k", &["hashes", "probes"]),
    ("kind", &["type"]),
    ("hash", &["scheme"]),
    ("item", &["funnel"]),
    ("h1", &["h", "h0", "formula"]),
    ("column", &["col", "field"]),
];

impl Argument for Spec {
    fn parse(help: &CommandHelp, _: &str, rest: &str) -> Result<Self, Error> {
        let mut spec = Self::default();
        read(help, rest, |name, value| set(&mut spec, name, value))?;
        Ok(spec)
    }

    fn write(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fn unless_default<T: Default + PartialEq + Display>(value: T) -> Option<String> {
            (value != T::default()).then(|| value.to_string())
        }
        let options = [
            ("kind", unless_default(self.kind)),
            ("n", self.n.map(exact_count)),
            ("p", self.p.map(exact_rate)),
            ("m", self.m.map(exact_count)),
            ("k", self.k.map(|k| k.to_string())),
            ("hash", self.scheme.map(|scheme| scheme.to_string())),
            ("item", unless_default(self.encoding)),
            ("bit0", unless_default(self.bit0)),
        ];
        options.iter().try_for_each(|(name, value)| match value {
            Some(value) => write!(out, " {name}={value}"),
            None => Ok(()),
        })
    }
}

/// Hands `take` each option's name and value, and puts the name before any refusal.
pub(super) fn read(
    help: &CommandHelp,
    rest: &str,
    mut take: impl FnMut(&str, &str) -> Result<(), Error>,
) -> Result<(), Error> {
    let (stray, pairs) = name_value_pairs(rest);
    if !stray.is_empty() {
        let word = split_word(stray).0.to_lowercase();
        let advice = match help.options.iter().find(|it| choices(it).contains(&word)) {
            Some(option) => format!("did you mean {option}={word}?"),
            None => "write each as name=value, such as m=64 or n=1M p=1%".to_owned(),
        };
        return Err(Error::new(format!(
            "{} is not an option; {advice}",
            quoted(stray)
        )));
    }
    let mut seen = Vec::new();
    for (typed, value) in pairs {
        if let Some((name, _)) = typed.split_once('=') {
            let name = quoted(name);
            return Err(Error::new(format!(
                "the value of {name} has an = in it; give only the value, and put a space before the next option"
            )));
        }
        // Books write a hash function as h1(x).
        let name = option(help, typed.trim_end_matches("(x)"), &mut seen)?;
        take(name, value).map_err(|error| Error::new(format!("{name}: {error}")))?;
    }
    Ok(())
}

/// The command's option that `typed` names, unless it has been `seen` before.
pub(super) fn option(
    help: &CommandHelp,
    typed: &str,
    seen: &mut Vec<&str>,
) -> Result<&'static str, Error> {
    let names = help.options.iter().copied().filter(|&name| name != "!");
    let Some(name) = names.clone().find(|name| name.eq_ignore_ascii_case(typed)) else {
        let advice = match (human::list(names.clone(), "or"), help.name) {
            (_, word) if help.options == ["!"] => format!("to replace a file, type {word}! PATH"),
            (_, word) if help.options.is_empty() => format!("{word} takes none"),
            (names, _) => format!("use {names}"),
        };
        let number = typed
            .strip_prefix(['h', 'H'])
            .and_then(|it| it.parse::<u32>().ok());
        if number > Some(MAX_K_BY_HAND) && help.options.contains(&"h1") {
            return Err(Error::new(format!(
                "{typed}: the limit is {MAX_K_BY_HAND} formulas"
            )));
        }
        let meant = meant(typed, &OTHER_NAMES, names);
        return Err(Error::unknown("option", typed, meant, &advice));
    };
    if seen.contains(&name) {
        return Err(Error::new(format!("{name} is given twice; keep one")));
    }
    seen.push(name);
    Ok(name)
}

/// The values that an option takes, if it takes one of a few.
pub fn choices(option: &str) -> Vec<String> {
    fn names(values: &[impl Display]) -> Vec<String> {
        values.iter().map(ToString::to_string).collect()
    }
    match option {
        "kind" => names(&Kind::ALL),
        "hash" => names(&[
            Scheme::Digests,
            Scheme::Double,
            Scheme::Mixed,
            Scheme::Table,
        ]),
        "bit0" => names(&BitOrder::ALL),
        "item" => names(&Encoding::ALL),
        _ => Vec::new(),
    }
}

/// Splits `n=1M, p = 1 in 100`, where a value runs up to the word before the next `=`. Returns
/// whatever stands before the first name, and the pairs.
pub fn name_value_pairs(text: &str) -> (&str, Vec<(&str, &str)>) {
    let separator = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let mut pairs = Vec::new();
    let mut remaining = text;
    while let Some((before, after)) = remaining.rsplit_once('=') {
        let before = before.trim_end();
        let (earlier, name) = before.rsplit_once(separator).unwrap_or(("", before));
        pairs.push((name, unquote(after.trim_matches(separator))));
        remaining = earlier;
    }
    pairs.reverse();
    (remaining.trim_matches(separator), pairs)
}

pub(super) fn set(spec: &mut Spec, option: &str, value: &str) -> Result<(), Error> {
    match option {
        "n" => spec.n = Some(number::count(value)?),
        "p" => spec.p = Some(number::rate(value)?),
        "m" => spec.m = Some(number::bits(value)?),
        "k" => {
            let too_large =
                |_| Error::new(format!("{} is out of range: k is 1 to 255", quoted(value)));
            spec.k = Some(u32::try_from(number::count(value)?).map_err(too_large)?);
        }
        "kind" => spec.kind = choice(option, value)?,
        "hash" => spec.scheme = Some(choice(option, value)?),
        "bit0" => spec.bit0 = choice(option, value)?,
        _ => spec.encoding = choice(option, value)?,
    }
    Ok(())
}

pub(super) fn choice<T: FromStr>(option: &str, value: &str) -> Result<T, Error> {
    value.to_lowercase().parse().map_err(|_| {
        let choices = choices(option);
        let meant = human::closest(value, choices.iter().map(String::as_str));
        Error::unknown(
            "value",
            value,
            meant,
            &format!("use {}", human::list(&choices, "or")),
        )
    })
}

/// A count in its shortest spelling that loses nothing.
pub(super) fn exact_count(count: u64) -> String {
    let short = human::compact(count as f64).replace('B', "G");
    if count >= 10_000 && number::count(&short) == Ok(count) {
        short
    } else {
        count.to_string()
    }
}

fn exact_rate(rate: f64) -> String {
    let short = human::percent(rate);
    if rate >= 1e-4 && number::rate(&short) == Ok(rate) {
        short
    } else {
        format!("{rate:?}")
    }
}
