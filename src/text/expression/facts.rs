//! The named values that an expression can use.

use serde_json::{Map, Value};

/// Values by name.
#[derive(Debug, Clone, Default)]
pub struct Facts(Map<String, Value>);

impl Facts {
    /// The keys that `run --json` prints for an outcome, with its filter's lifted to the top.
    pub fn of(outcome: &impl serde::Serialize) -> Self {
        let Ok(Value::Object(reported)) = serde_json::to_value(outcome) else {
            return Self::default();
        };
        let filter = reported.get("filter").and_then(Value::as_object).cloned();
        Self(filter.into_iter().flatten().chain(reported).collect())
    }

    /// Adds a value, or replaces the one of that name.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.0.insert(name.to_owned(), value.into());
    }

    /// Adds all of `other`, whose values win.
    pub fn extend(&mut self, other: &Self) {
        self.0.extend(other.0.clone());
    }

    pub(super) fn values(&self) -> &Map<String, Value> {
        &self.0
    }
}

impl From<Facts> for Value {
    fn from(facts: Facts) -> Self {
        Self::Object(facts.0)
    }
}
