//! The `name=value` pairs after a picture's name.

use std::cell::RefCell;
use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::session::name_value_pairs;
use crate::text::human;

/// A picture's options. Any that the picture never asks for is a fault.
pub struct Options<'a> {
    picture: &'a str,
    stray: &'a str,
    pairs: Vec<(&'a str, &'a str)>,
    known: RefCell<Vec<&'static str>>,
}

impl<'a> Options<'a> {
    pub fn new(picture: &'a str, text: &'a str) -> Self {
        let (stray, pairs) = name_value_pairs(text);
        Self {
            picture,
            stray,
            pairs,
            known: RefCell::default(),
        }
    }

    /// The option as it was written, if it was.
    pub fn text(&self, name: &'static str) -> Option<&'a str> {
        self.known.borrow_mut().push(name);
        let mut pairs = self.pairs.iter();
        let pair = pairs.rfind(|(given, _)| given.eq_ignore_ascii_case(name));
        pair.map(|(_, value)| *value)
    }

    /// The option, or else `default`. The `range` bounds the work that a lesson can ask for.
    pub fn number<T: PartialOrd + Display, E: Display>(
        &self,
        name: &'static str,
        read: fn(&str) -> Result<T, E>,
        range: RangeInclusive<T>,
        default: T,
    ) -> Result<T, String> {
        let Some(text) = self.text(name) else {
            return Ok(default);
        };
        let value = read(text).map_err(|error| error.to_string())?;
        if range.contains(&value) {
            return Ok(value);
        }
        let (text, picture, (low, high)) = (human::quoted(text), self.picture, range.into_inner());
        Err(format!(
            "{text} is out of range: in `{picture}`, {name} is {low} to {high}"
        ))
    }

    /// Fails if anything was written that the picture did not ask for.
    pub fn finish(self) -> Result<(), String> {
        let known = self.known.into_inner();
        let is_known = |name: &str| known.iter().any(|known| known.eq_ignore_ascii_case(name));
        let mut names = self.pairs.iter().map(|(name, _)| *name);
        let stray = Some(self.stray).filter(|stray| !stray.is_empty());
        let Some(unknown) = stray.or_else(|| names.find(|name| !is_known(name))) else {
            return Ok(());
        };
        let takes = match known.is_empty() {
            true => "no options".to_owned(),
            false => human::list(known.iter().map(|name| format!("{name}=")), "and"),
        };
        let (picture, unknown) = (self.picture, human::quoted(unknown));
        Err(format!("`{picture}` takes {takes}; remove {unknown}"))
    }
}
