//! Reads a block of TOML, reporting every unknown key rather than only the first.

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::Reader;
use crate::course::lesson::located::shifted;

/// Each one costs another pass over the block.
const MAX_UNKNOWN_KEYS: usize = 20;

impl Reader<'_> {
    pub fn toml<T: DeserializeOwned>(&mut self, at: Range<usize>) -> Option<T> {
        let source = self.source;
        let mut complain = |error: toml::de::Error| {
            let span = error
                .span()
                .map_or(at.clone(), |span| shifted(span, at.start));
            self.complain(error.message().replace(" field ", " key "), &span);
            error
                .span()
                .filter(|_| error.message().starts_with("unknown field"))
        };
        let mut table = DeTable::parse(&source[at.clone()])
            .map_err(&mut complain)
            .ok()?;
        for _ in 0..MAX_UNKNOWN_KEYS {
            match T::deserialize(Deserializer::from(table.clone())) {
                Ok(value) => return Some(value),
                Err(error) => remove_key(table.get_mut(), &complain(error)?),
            }
        }
        None
    }
}

/// Takes the key at `span` out of the table, or out of a table in one of its lists.
fn remove_key(table: &mut DeTable, span: &Range<usize>) {
    *table = std::mem::take(table)
        .into_iter()
        .filter(|(key, _)| key.span() != *span)
        .collect();
    for (_, value) in table.iter_mut() {
        if let DeValue::Array(list) = value.get_mut() {
            for entry in list.iter_mut() {
                if let DeValue::Table(inner) = entry.get_mut() {
                    remove_key(inner, span);
                }
            }
        }
    }
}
