//! What may follow a command word, read from a line and written back to one.

mod file;
mod options;
mod recipe;

use std::fmt;

use serde::Serialize;

pub use file::FileArgument;
pub use options::{choices, name_value_pairs};
pub use recipe::Recipe;

use super::Error;
use super::items::{MAX_ITEM_BYTES, unquote};
use crate::text::human::{self, quoted};
use crate::text::number;

const MAX_COUNT: u64 = 100_000_000_000;
const MAX_NAME_CHARS: usize = 32;

/// The description of one command.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct CommandHelp {
    /// The command word.
    pub name: &'static str,
    /// The word and what follows it.
    pub usage: &'static str,
    /// What it does, in a few words.
    pub summary: &'static str,
    /// A line to try.
    pub example: &'static str,
    /// What else there is to know, a point a line.
    pub details: &'static str,
    /// The names that it takes before a `=`, any `--flag`, and `!` if its word may end in that.
    #[serde(skip)]
    pub(super) options: &'static [&'static str],
}

impl CommandHelp {
    pub(super) const fn new(
        name: &'static str,
        usage: &'static str,
        summary: &'static str,
    ) -> Self {
        Self {
            name,
            usage,
            summary,
            example: name,
            details: "",
            options: &[],
        }
    }

    pub(super) const fn example(self, example: &'static str) -> Self {
        Self { example, ..self }
    }

    pub(super) const fn details(self, details: &'static str) -> Self {
        Self { details, ..self }
    }

    pub(super) const fn options(self, options: &'static [&'static str]) -> Self {
        Self { options, ..self }
    }

    /// Refuses an argument that was left out.
    pub(super) fn require<'a>(&self, argument: &'a str) -> Result<&'a str, Error> {
        let missing = || Error::new(format!("type {}, such as: {}", self.usage, self.example));
        (!argument.is_empty())
            .then_some(argument)
            .ok_or_else(missing)
    }
}

/// All that follows one command's word.
pub trait Argument {
    /// Reads the `rest` of a line that starts with `word`.
    fn parse(help: &CommandHelp, word: &str, rest: &str) -> Result<Self, Error>
    where
        Self: Sized;

    /// Writes what, put after the command's name, parses to the same.
    fn write(&self, out: &mut fmt::Formatter) -> fmt::Result;

    fn item(&self) -> Option<&str> {
        None
    }

    fn path(&self) -> Option<&str> {
        None
    }
}

impl Argument for () {
    fn parse(&CommandHelp { name, .. }: &CommandHelp, _: &str, rest: &str) -> Result<Self, Error> {
        let extra = || Error::new(format!("{name} takes nothing after it; type just {name}"));
        rest.is_empty().then_some(()).ok_or_else(extra)
    }

    fn write(&self, _: &mut fmt::Formatter) -> fmt::Result {
        Ok(())
    }
}

/// An item as it was typed, without any enclosing quotes.
#[derive(Clone, Debug, PartialEq)]
pub struct ItemText(pub String);

impl Argument for ItemText {
    fn parse(help: &CommandHelp, _: &str, rest: &str) -> Result<Self, Error> {
        let text = unquote(help.require(rest)?);
        if text.len() > MAX_ITEM_BYTES {
            let (item, limit) = (quoted(text), human::bytes(MAX_ITEM_BYTES as u64));
            return Err(Error::new(format!(
                "{item} is longer than the limit of {limit}"
            )));
        }
        Ok(Self(text.to_owned()))
    }

    fn write(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, " {}", spell_item(&self.0))
    }

    fn item(&self) -> Option<&str> {
        Some(&self.0)
    }
}

/// An item as it must be typed: in quotes, if it needs them.
pub fn spell_item(item: &str) -> String {
    match item.is_empty() || unquote(item.trim()) != item {
        true => format!("\"{item}\""),
        false => item.to_owned(),
    }
}

/// A number of keys, at least 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Count(pub u64);

impl Argument for Count {
    fn parse(help: &CommandHelp, _: &str, rest: &str) -> Result<Self, Error> {
        match number::count(help.require(rest)?)? {
            count @ 1..=MAX_COUNT => Ok(Self(count)),
            _ => Err(Error::new(format!(
                "{} is out of range: {} takes a count from 1 to the limit of {}",
                quoted(rest),
                help.name,
                human::commas(MAX_COUNT)
            ))),
        }
    }

    fn write(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, " {}", options::exact_count(self.0))
    }
}

/// The name of a filter, in lower case.
#[derive(Clone, Debug, PartialEq)]
pub struct FilterName(pub String);

impl Argument for FilterName {
    fn parse(help: &CommandHelp, _: &str, rest: &str) -> Result<Self, Error> {
        let name = unquote(help.require(rest)?).to_lowercase();
        let is_plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
        if name.chars().all(is_plain) && (1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
            return Ok(Self(name));
        }
        Err(Error::new(format!(
            "{} cannot name a filter: use one word of up to {MAX_NAME_CHARS} letters and digits",
            quoted(rest)
        )))
    }

    fn write(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, " {}", self.0)
    }
}

/// The first word, and the rest without the space before it.
pub fn split_word(line: &str) -> (&str, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word, rest.trim_start())
}

/// Which of `names` was meant by `typed`: one that goes by that other name, or else a near miss.
pub fn meant<'a>(
    typed: &str,
    other_names: &[(&str, &[&str])],
    names: impl Iterator<Item = &'a str> + Clone,
) -> Option<&'a str> {
    let lower = typed.to_lowercase();
    let alias = (other_names.iter()).find(|(_, others)| others.contains(&&*lower));
    let known = alias.and_then(|(alias, _)| names.clone().find(|name| name == alias));
    known.or_else(|| human::closest(typed, names))
}
