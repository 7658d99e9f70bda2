//! The command language, as data. [`parse`] reads it and [`help`] describes it.

mod help;
mod parse;

use std::fmt;

use serde::Serialize;

pub(super) use help::find;
pub use help::{COMMANDS, CommandHelp};
pub(crate) use parse::name_value_pairs;
pub(super) use parse::{NEW_OPTIONS, SIZE_OPTIONS, choices, split_word};

use super::items::unquote;
use crate::filter::{Encoding, Kind, Spec};
use crate::text::{human, number};

/// One playground command. It parses from a line, and displays as a line that parses back to it.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Replaces the current filter with an empty one.
    New(Spec),
    /// Adds an item.
    Add(String),
    /// Asks for an item.
    Query(String),
    /// Removes an item, safely or not.
    Remove(String),
    /// Shows an item's positions.
    Hash(String),
    /// Explains the answer for an item.
    Why(String),
    /// Finds a false positive.
    Collide,
    /// Adds this many generated keys.
    Fill(u64),
    /// Queries this many other generated keys.
    Measure(u64),
    /// Queries every known member.
    Verify,
    /// Writes the filter to memory as `save` would, and reads it back.
    Reload,
    /// Adds each line of a file.
    AddFile(String),
    /// Queries each line of a file.
    QueryFile {
        /// The file.
        path: String,
        /// Whether to list the lines that answer maybe.
        list: bool,
    },
    /// Solves for whichever of the spec's n, p, m and k are missing.
    Size(Spec),
    /// Switches to the filter of this name.
    Use(String),
    /// Folds the filter of this name into the current one, keeping the items of either.
    Union(String),
    /// Folds the filter of this name into the current one, keeping the items of both.
    Intersect(String),
    /// Writes the current filter to a file.
    Save {
        /// The file.
        path: String,
        /// Its format.
        format: Format,
        /// Whether an existing file may be replaced.
        replace: bool,
    },
    /// Replaces the current filter with one from a file.
    Open {
        /// The file.
        path: String,
        /// Its format.
        format: Format,
        /// The item type, which Guava's files do not record; by default the current filter's.
        encoding: Option<Encoding>,
    },
    /// Shows the current filter's figures.
    Stats,
    /// Takes back the last changing command.
    Undo,
    /// Does again what was taken back.
    Redo,
    /// Describes one command, or lists them all.
    Help(Option<&'static CommandHelp>),
}

/// The format of a filter's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// bloomtutor's own.
    Bloomtutor,
    /// What Guava's `BloomFilter.writeTo` writes.
    Guava,
}

impl Command {
    /// The command word, without any `!`.
    pub fn word(&self) -> &'static str {
        match self {
            Self::New(_) => "new",
            Self::Add(_) => "add",
            Self::Query(_) => "query",
            Self::Remove(_) => "remove",
            Self::Hash(_) => "hash",
            Self::Why(_) => "why",
            Self::Collide => "collide",
            Self::Verify => "verify",
            Self::Reload => "reload",
            Self::Fill(_) => "fill",
            Self::Measure(_) => "measure",
            Self::AddFile(_) => "add-file",
            Self::QueryFile { .. } => "query-file",
            Self::Size(_) => "size",
            Self::Use(_) => "use",
            Self::Union(_) => "union",
            Self::Intersect(_) => "intersect",
            Self::Save {
                format: Format::Bloomtutor,
                ..
            } => "save",
            Self::Save {
                format: Format::Guava,
                ..
            } => "export-guava",
            Self::Open {
                format: Format::Bloomtutor,
                ..
            } => "open",
            Self::Open {
                format: Format::Guava,
                ..
            } => "import-guava",
            Self::Stats => "stats",
            Self::Undo => "undo",
            Self::Redo => "redo",
            Self::Help(_) => "help",
        }
    }

    /// The item that the command names.
    pub fn item(&self) -> Option<&str> {
        match self {
            Self::Add(item)
            | Self::Query(item)
            | Self::Remove(item)
            | Self::Hash(item)
            | Self::Why(item) => Some(item),
            _ => None,
        }
    }

    /// The file that the command reads or writes.
    pub fn path(&self) -> Option<&str> {
        match self {
            Self::AddFile(path)
            | Self::QueryFile { path, .. }
            | Self::Save { path, .. }
            | Self::Open { path, .. } => Some(path),
            _ => None,
        }
    }
}

impl fmt::Display for Command {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.word())?;
        if let Self::Save { replace: true, .. } = self {
            out.write_str("!")?;
        }
        if let Some(item) = self.item() {
            write_text(out, item, false)?;
        }
        if let Some(path) = self.path() {
            // Bare, part of such a path could be taken for an option.
            write_text(out, path, path.contains('=') || path.contains("--"))?;
        }
        match self {
            Self::New(spec) | Self::Size(spec) => write_spec(out, spec),
            Self::Fill(count) | Self::Measure(count) => write!(out, " {}", exact_count(*count)),
            Self::Use(name) | Self::Union(name) | Self::Intersect(name) => write!(out, " {name}"),
            Self::QueryFile { list: true, .. } => out.write_str(" --list"),
            Self::Open {
                encoding: Some(encoding),
                ..
            } => write!(out, " item={encoding}"),
            Self::Help(Some(topic)) => write!(out, " {}", topic.name),
            _ => Ok(()),
        }
    }
}

fn write_text(out: &mut fmt::Formatter, text: &str, quote: bool) -> fmt::Result {
    if quote || text.is_empty() || unquote(text.trim()) != text {
        write!(out, " \"{text}\"")
    } else {
        write!(out, " {text}")
    }
}

fn write_spec(out: &mut fmt::Formatter, spec: &Spec) -> fmt::Result {
    let options = [
        (
            "kind",
            (spec.kind != Kind::Standard).then(|| spec.kind.to_string()),
        ),
        ("n", spec.n.map(exact_count)),
        ("p", spec.p.map(exact_rate)),
        ("m", spec.m.map(exact_count)),
        ("k", spec.k.map(|k| k.to_string())),
        ("hash", spec.scheme.map(|scheme| scheme.to_string())),
        (
            "item",
            (spec.encoding != Encoding::Text).then(|| spec.encoding.to_string()),
        ),
    ];
    options.iter().try_for_each(|(name, value)| match value {
        Some(value) => write!(out, " {name}={value}"),
        None => Ok(()),
    })
}

fn exact_count(count: u64) -> String {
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
