//! Turns a line into a [`Command`], or into a one-line reason why not.

use std::fmt::Display;
use std::str::FromStr;

use super::{Command, CommandHelp, Format, help};
use crate::filter::{Encoding, Kind, Scheme, Spec};
use crate::session::Error;
use crate::session::items::{MAX_ITEM_BYTES, unquote};
use crate::text::human::{self, quoted};
use crate::text::number;

/// The options of `new`.
pub const NEW_OPTIONS: &[&str] = &["n", "p", "m", "k", "kind", "hash", "item"];
/// The options of `size`.
pub const SIZE_OPTIONS: &[&str] = &["n", "p", "m", "k"];

const MAX_COUNT: u64 = 100_000_000_000;
const MAX_NAME_CHARS: usize = 32;

impl FromStr for Command {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self, Error> {
        let line = line.trim();
        if line.contains(['\n', '\r']) {
            return Err(Error::new("a command is one line; give them one at a time"));
        }
        let (word, rest) = split_word(line);
        let replace = word.ends_with('!');
        let topic = help::find(word)?;
        let text = || text(topic, rest);
        let save = |format| {
            Ok(Self::Save {
                path: path(topic, rest)?,
                format,
                replace,
            })
        };
        let bare = |command| match rest {
            "" => Ok(command),
            _ => Err(Error::new(format!(
                "{0} takes nothing after it; type just {0}",
                topic.name
            ))),
        };
        match topic.name {
            "new" => spec(rest, NEW_OPTIONS).map(Self::New),
            "size" => spec(rest, SIZE_OPTIONS).map(Self::Size),
            "add" => text().map(Self::Add),
            "query" => text().map(Self::Query),
            "remove" => text().map(Self::Remove),
            "hash" => text().map(Self::Hash),
            "why" => text().map(Self::Why),
            "fill" => count(topic, rest).map(Self::Fill),
            "measure" => count(topic, rest).map(Self::Measure),
            "use" => name(topic, rest).map(Self::Use),
            "union" => name(topic, rest).map(Self::Union),
            "intersect" => name(topic, rest).map(Self::Intersect),
            "add-file" => path(topic, rest).map(Self::AddFile),
            "query-file" => {
                let (rest, list) = take_option(rest, |word| word == "--list");
                Ok(Self::QueryFile {
                    path: path(topic, rest)?,
                    list: list.is_some(),
                })
            }
            "save" => save(Format::Bloomtutor),
            "export-guava" => save(Format::Guava),
            "open" => Ok(Self::Open {
                path: path(topic, rest)?,
                format: Format::Bloomtutor,
                encoding: None,
            }),
            "import-guava" => {
                let (rest, option) = take_option(rest, |word| word.starts_with("item="));
                let encoding = option.map(|option| spec(option, &["item"])).transpose()?;
                Ok(Self::Open {
                    path: path(topic, rest)?,
                    format: Format::Guava,
                    encoding: encoding.map(|spec| spec.encoding),
                })
            }
            "collide" => bare(Self::Collide),
            "verify" => bare(Self::Verify),
            "reload" => bare(Self::Reload),
            "stats" => bare(Self::Stats),
            "undo" => bare(Self::Undo),
            "redo" => bare(Self::Redo),
            _ if rest.is_empty() => Ok(Self::Help(None)),
            _ => help::find(rest).map(|topic| Self::Help(Some(topic))),
        }
    }
}

/// The first word, and the rest without the space before it.
pub fn split_word(line: &str) -> (&str, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word, rest.trim_start())
}

/// The values that an option takes, if it takes one of a few.
pub fn choices(option: &str) -> Vec<String> {
    fn names(values: &[impl Display]) -> Vec<String> {
        values.iter().map(ToString::to_string).collect()
    }
    match option {
        "kind" => names(&Kind::ALL),
        "hash" => names(&[Scheme::Digests, Scheme::Double, Scheme::Mixed]),
        "item" => names(&[Encoding::Text, Encoding::Long]),
        _ => Vec::new(),
    }
}

fn required<'a>(topic: &CommandHelp, rest: &'a str) -> Result<&'a str, Error> {
    match rest {
        "" => Err(incomplete(topic)),
        _ => Ok(rest),
    }
}

fn incomplete(topic: &CommandHelp) -> Error {
    Error::new(format!("type {}, such as: {}", topic.usage, topic.example))
}

fn text(topic: &CommandHelp, rest: &str) -> Result<String, Error> {
    let text = unquote(required(topic, rest)?);
    if text.len() > MAX_ITEM_BYTES {
        let limit = human::bytes(MAX_ITEM_BYTES as u64);
        return Err(Error::new(format!(
            "{} is longer than the limit of {limit}",
            quoted(text)
        )));
    }
    Ok(text.to_owned())
}

fn path(topic: &CommandHelp, rest: &str) -> Result<String, Error> {
    text(topic, rest).and_then(|path| required(topic, &path).map(str::to_owned))
}

fn count(topic: &CommandHelp, rest: &str) -> Result<u64, Error> {
    match number::count(required(topic, rest)?)? {
        count @ 1..=MAX_COUNT => Ok(count),
        _ => Err(Error::new(format!(
            "{} is out of range: {} takes a count from 1 to the limit of {}",
            quoted(rest),
            topic.name,
            human::commas(MAX_COUNT)
        ))),
    }
}

fn name(topic: &CommandHelp, rest: &str) -> Result<String, Error> {
    let name = text(topic, rest)?.to_lowercase();
    let plain = name
        .chars()
        .all(|c| c.is_alphanumeric() || "-_.".contains(c));
    if plain && (1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
        return Ok(name);
    }
    Err(Error::new(format!(
        "{} cannot name a filter: use one word of up to {MAX_NAME_CHARS} letters and digits",
        quoted(rest)
    )))
}

/// Takes an option off either end of a path.
fn take_option(rest: &str, is_option: impl Fn(&str) -> bool) -> (&str, Option<&str>) {
    let (first, after) = split_word(rest);
    match rest.rsplit_once(char::is_whitespace) {
        _ if is_option(&first.to_lowercase()) => (after, Some(first)),
        Some((before, last)) if is_option(&last.to_lowercase()) && !last.ends_with('"') => {
            (before.trim_end(), Some(last))
        }
        _ => (rest, None),
    }
}

fn spec(rest: &str, allowed: &[&str]) -> Result<Spec, Error> {
    let mut spec = Spec::default();
    let mut seen = Vec::new();
    for (typed, value) in options(rest, allowed)? {
        let option = typed.to_lowercase();
        if !allowed.contains(&option.as_str()) {
            return Err(unknown_option(typed, allowed));
        }
        if seen.contains(&option) {
            return Err(Error::new(format!("{option} is given twice; keep one")));
        }
        set(&mut spec, &option, value).map_err(|error| Error::new(format!("{option}: {error}")))?;
        seen.push(option);
    }
    Ok(spec)
}

/// Splits `n = 1 million, p=1 in 100` into names and values: each name is the word before a `=`.
fn options<'a>(rest: &'a str, allowed: &[&str]) -> Result<Vec<(&'a str, &'a str)>, Error> {
    let (stray, options) = name_value_pairs(rest);
    if stray.is_empty() {
        return Ok(options);
    }
    let word = split_word(stray).0.to_lowercase();
    let advice = match allowed
        .iter()
        .find(|option| choices(option).contains(&word))
    {
        Some(option) => format!("did you mean {option}={word}?"),
        None => "write each as name=value, such as m=64 or n=1M p=1%".to_owned(),
    };
    Err(Error::new(format!(
        "{} is not an option; {advice}",
        quoted(stray)
    )))
}

/// Splits `n=1M, p = 1 in 100`, where a value runs up to the word before the next `=`. Returns
/// whatever stands before the first name, and the pairs.
pub(crate) fn name_value_pairs(text: &str) -> (&str, Vec<(&str, &str)>) {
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

fn unknown_option(typed: &str, allowed: &[&str]) -> Error {
    const OTHER_NAMES: [(&str, &[&str]); 6] = [
        ("n", &["items", "capacity", "count"]),
        ("p", &["rate", "fpp", "fpr", "error", "target"]),
        ("m", &["bits", "size"]),
        ("k", &["hashes", "probes"]),
        ("kind", &["type"]),
        ("hash", &["scheme"]),
    ];
    let lower = typed.to_lowercase();
    let meant = OTHER_NAMES
        .iter()
        .find(|(option, names)| allowed.contains(option) && names.contains(&lower.as_str()))
        .map(|&(option, _)| option)
        .or_else(|| human::closest(typed, allowed.iter().copied()));
    Error::unknown(
        "option",
        typed,
        meant,
        &format!("use {}", human::list(allowed, "or")),
    )
}

fn set(spec: &mut Spec, option: &str, value: &str) -> Result<(), Error> {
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
        _ => spec.encoding = choice(option, value)?,
    }
    Ok(())
}

fn choice<T: FromStr>(option: &str, value: &str) -> Result<T, Error> {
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
