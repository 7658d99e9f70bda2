//! A path, typed or dragged into the terminal, with options before or after it.

use std::fmt;

use percent_encoding::percent_decode_str;

use super::options::{choice, option};
use super::{Argument, CommandHelp, split_word};
use crate::filter::Encoding;
use crate::session::Error;
use crate::session::items::unquote;

/// A word that starts with one of these and `=` is an option; any other is part of a path.
const OPTION_NAMES: [&str; 6] = ["column", "columns", "col", "field", "item", "funnel"];

/// The file that a command reads or writes, and how.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileArgument {
    pub path: String,
    /// Whether the command word ended in `!`.
    pub replace: bool,
    pub list: bool,
    pub column: Option<String>,
    pub encoding: Option<Encoding>,
    /// The path and options as they were typed.
    pub typed: String,
}

impl Argument for FileArgument {
    fn parse(help: &CommandHelp, word: &str, rest: &str) -> Result<Self, Error> {
        let (path, options) = split(rest);
        let mut file = Self {
            replace: word.ends_with('!'),
            typed: rest.to_owned(),
            ..Self::default()
        };
        let mut seen = Vec::new();
        for text in options {
            let (name, value) = text.split_once('=').unwrap_or((text, ""));
            let value = unescape(value.trim());
            match option(help, name.trim(), &mut seen)? {
                "--list" => file.list = true,
                "column" => file.column = Some(value),
                name => file.encoding = Some(choice(name, &value)?),
            }
        }
        file.path = from_url(unescape(path));
        help.require(&file.path)?;
        Ok(file)
    }

    fn write(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "{} {}",
            if self.replace { "!" } else { "" },
            self.typed
        )
    }

    fn path(&self) -> Option<&str> {
        Some(&self.path)
    }
}

/// The path and the options. The path may have spaces, and so may an option that follows it.
fn split(mut rest: &str) -> (&str, Vec<&str>) {
    let mut options = Vec::new();
    while is_option(rest) {
        options.push(take(&mut rest, |_| true));
    }
    let path = take(&mut rest, is_option);
    while !rest.is_empty() {
        options.push(take(&mut rest, is_option));
    }
    (path, options)
}

/// Takes words off the front of `rest`, until what is left `is_next`. Quoted text is one word.
fn take<'a>(rest: &mut &'a str, is_next: fn(&str) -> bool) -> &'a str {
    let text = *rest;
    let start = text
        .find('=')
        .filter(|_| is_option(text) && !text.starts_with('-'))
        .map_or(0, |at| at + 1);
    let quote = text[start..].chars().next().filter(|c| "'\"".contains(*c));
    let is_quoted = |head: &str| quote.is_some_and(|quote| !head.ends_with(quote));
    let end = (text.match_indices(char::is_whitespace).map(|(at, _)| at))
        .filter(|&at| !is_quoted(&text[..at]) && !text[..at].ends_with('\\'))
        .find(|&at| !text[..at].ends_with(char::is_whitespace) && is_next(text[at..].trim_start()));
    let (taken, left) = text.split_at(end.unwrap_or(text.len()));
    *rest = left.trim_start();
    taken
}

/// Whether the text starts with `--word`, `-x` or `name=`.
fn is_option(text: &str) -> bool {
    let is_name = |name: &str| OPTION_NAMES.iter().any(|it| it.eq_ignore_ascii_case(name));
    match split_word(text).0.as_bytes() {
        [b'-', b'-', letter, ..] | [b'-', letter] => letter.is_ascii_alphabetic(),
        _ => (text.split_once('=')).is_some_and(|(name, _)| is_name(name.trim_end())),
    }
}

/// The text without the quotes or backslashes that a terminal adds to a dragged path.
fn unescape(text: &str) -> String {
    let is_escaped = !cfg!(windows) && !text.starts_with('"') && has_escape(text);
    match (text.starts_with('\'') || is_escaped).then(|| shlex::split(text)) {
        Some(Some(mut words)) if words.len() == 1 => words.remove(0),
        _ => unquote(text).to_owned(),
    }
}

/// Whether a backslash comes before a space or punctuation, as opposed to a folder's name.
fn has_escape(text: &str) -> bool {
    let mut after_backslashes = text.split('\\').skip(1);
    after_backslashes.any(|rest| !rest.starts_with(char::is_alphanumeric))
}

/// The path that a `file://` address names; any other text as it is.
fn from_url(text: String) -> String {
    let Some(address) = text.strip_prefix("file://") else {
        return text;
    };
    let path = percent_decode_str(address.trim_start_matches("localhost")).decode_utf8_lossy();
    let has_drive = cfg!(windows) && matches!(path.as_bytes(), [b'/', _, b':', ..]);
    path[usize::from(has_drive)..].to_owned()
}
