//! An experiment's numbers. The picture, the plain text, JSON and CSV all read this one table.

use super::Estimate;
use crate::text::human;

/// Lower rates are written with an exponent.
const LEAST_PERCENTAGE: f64 = 1e-4;

/// Rows of numbers under named columns.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// The first column tells the rows apart, unless they have names.
    pub columns: Vec<Column>,
    /// The rows.
    pub rows: Vec<TableRow>,
}

/// One quantity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Column {
    /// Its name in JSON and CSV.
    pub id: &'static str,
    /// Its name for people.
    pub label: &'static str,
    /// How its numbers are written.
    pub unit: Unit,
    /// Whether its values come with intervals.
    pub estimated: bool,
}

/// One setting, or one contender.
#[derive(Clone, Debug, PartialEq)]
pub struct TableRow {
    /// The contender, in a table that is drawn as bars.
    pub name: Option<String>,
    /// A value for each column; `None` until it is measured.
    pub values: Vec<Option<Value>>,
}

/// One cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// Computed, read off a filter, or timed.
    Number(f64),
    /// Sampled.
    Estimate(Estimate),
}

/// What a number counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// Whole things.
    Count,
    /// Whole bytes.
    Bytes,
    /// A share of 1.
    Rate,
    /// Anything else.
    Real,
}

impl Table {
    /// A table whose rows begin with the given numbers, and await the rest.
    pub(super) fn new<R: IntoIterator<Item = f64>>(
        columns: &[Column],
        rows: impl IntoIterator<Item = R>,
    ) -> Self {
        let row = |known: R| {
            let mut values: Vec<_> = known.into_iter().map(Value::Number).map(Some).collect();
            values.resize(columns.len(), None);
            TableRow { name: None, values }
        };
        Self {
            columns: columns.to_vec(),
            rows: rows.into_iter().map(row).collect(),
        }
    }

    /// Names the rows, in order.
    pub(super) fn named(mut self, names: impl IntoIterator<Item = impl ToString>) -> Self {
        for (row, name) in self.rows.iter_mut().zip(names) {
            row.name = Some(name.to_string());
        }
        self
    }

    /// Each row's value in a column.
    pub fn values(&self, column: Column) -> impl Iterator<Item = Option<Value>> {
        let index = self.index_of(column);
        self.rows.iter().map(move |row| row.values[index?])
    }

    pub(super) fn index_of(&self, column: Column) -> Option<usize> {
        self.columns.iter().position(|other| *other == column)
    }
}

impl Column {
    pub(super) const fn new(id: &'static str, label: &'static str, unit: Unit) -> Self {
        Self {
            id,
            label,
            unit,
            estimated: false,
        }
    }

    pub(super) const fn estimated(id: &'static str, label: &'static str) -> Self {
        Self {
            estimated: true,
            ..Self::new(id, label, Unit::Rate)
        }
    }
}

impl Value {
    /// The number to draw: for an upper bound, the bound.
    pub fn number(self) -> f64 {
        match self {
            Self::Number(number) => number,
            Self::Estimate(estimate) if estimate.is_upper_bound() => estimate.high,
            Self::Estimate(estimate) => estimate.value,
        }
    }

    /// The ends of the interval; for a plain number, that number twice.
    pub fn interval(self) -> (f64, f64) {
        match self {
            Self::Number(number) => (number, number),
            Self::Estimate(estimate) => (estimate.low, estimate.high),
        }
    }

    /// Whether only an upper bound is known.
    pub fn is_upper_bound(self) -> bool {
        matches!(self, Self::Estimate(estimate) if estimate.is_upper_bound())
    }

    /// `1.02% (0.96% to 1.08%)`, `under 1.5e-6 (no hits)`, `1,000`.
    pub fn describe(self, unit: Unit) -> String {
        let number = unit.write(self.number());
        match self {
            Self::Number(_) => number,
            _ if self.is_upper_bound() => format!("under {number} (no hits)"),
            Self::Estimate(Estimate { low, high, .. }) => {
                // An interval that straddles the change of notation keeps its value's.
                let end = |end: f64| match number.ends_with('%') {
                    true if end < LEAST_PERCENTAGE => human::significant(end * 100.0, 3) + "%",
                    false if end >= LEAST_PERCENTAGE => format!("{end:.2e}"),
                    _ => unit.write(end),
                };
                format!("{number} ({} to {})", end(low), end(high))
            }
        }
    }
}

impl Unit {
    /// A number for people, to three significant digits unless it is a count.
    pub fn write(self, number: f64) -> String {
        match self {
            Self::Count => human::commas(number as u64),
            Self::Bytes => human::bytes(number as u64),
            // Three digits would round these up to certainty.
            Self::Rate if number >= 0.999 => human::percent(number),
            Self::Rate if number >= LEAST_PERCENTAGE || number == 0.0 => {
                human::significant(number * 100.0, 3) + "%"
            }
            Self::Rate | Self::Real => human::significant(number, 3),
        }
    }
}
