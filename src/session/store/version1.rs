//! Reads what version 1 of the playground's format wrote differently.

use std::sync::Arc;

use hashbrown::HashMap;
use serde_json::{Value, json};

use crate::filter::{Kind, Scheme, sizing};
use crate::session::ledger::{FileText, LedgerSuffix};
use crate::session::storage::LoadError;
use crate::session::{Command, Recipe};

/// Spells out the defaults of `new` that have changed since, so that it makes the same filter.
pub fn command(line: String) -> String {
    let Ok(Command::New(Recipe { mut spec, .. })) = line.parse() else {
        return line;
    };
    let (unit, may_use_digests) = match spec.kind {
        Kind::Standard | Kind::Counting => (1, true),
        Kind::Guava => (64, false),
        _ => return line,
    };
    match (spec.n, spec.p, spec.m, spec.k, spec.scheme) {
        (None, Some(_), _, None, None) if may_use_digests => spec.scheme = Some(Scheme::Digests),
        (Some(n), Some(_), Some(m), None, scheme) if scheme != Some(Scheme::Digests) => {
            spec.k = Some(sizing::best_k(n, m.next_multiple_of(unit)));
        }
        _ => return line,
    }
    Command::New(spec.into()).to_string()
}

/// Converts a ledger that has its files' text inline, and a whole copy of each ledger that was
/// combined with it, between an `other` entry and a `combined` one.
pub fn ledger(
    mut ledger: Value,
    texts: &mut HashMap<u64, Arc<FileText>>,
) -> Result<LedgerSuffix, LoadError> {
    let entries = ledger.get_mut("entries").and_then(Value::as_array_mut);
    let mut open = Vec::new();
    for (at, entry) in entries.into_iter().flatten().enumerate() {
        if *entry == "other" {
            open.push(at);
            *entry = json!({"branch": {"after": 0}});
        } else if let Some(Value::Object(combined)) = entry.get_mut("combined") {
            combined.insert("with".into(), open.pop().into());
        } else if let Some(field) = entry.get_mut("file").and_then(|file| file.get_mut("text"))
            && let Value::String(text) = field.take()
        {
            let text = FileText::from(text);
            let id = text.id();
            *field = id.into();
            texts.entry(id).or_insert_with(|| Arc::new(text));
        }
    }
    serde_json::from_value(ledger).map_err(LoadError::damaged)
}
