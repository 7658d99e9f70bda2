//! A chart's table as JSON lines or CSV. Both have the same keys and the same values.

use std::io::{self, Write};

use serde_json::{Map, Value as Json, json};

use super::{Chart, EXPERIMENTS, Estimate, Setup, TableRow, Unit, Value};

/// One row of output, by key.
pub type Record = Map<String, Json>;

/// A record for each row of the chart, each complete in itself.
pub fn records(setup: &Setup, chart: &Chart) -> Vec<Record> {
    let record = |row: &TableRow| {
        let mut record = Record::new();
        record.insert("experiment".into(), setup.experiment().id.into());
        for &(id, unit, value) in &chart.constants {
            record.insert(id.into(), number(unit, value));
        }
        if let Some(name) = &row.name {
            record.insert("name".into(), name.as_str().into());
        }
        for (column, value) in chart.table.columns.iter().zip(&row.values) {
            let (value, estimate) = match *value {
                Some(Value::Number(value)) => (number(column.unit, value), None),
                Some(Value::Estimate(estimate)) => (estimate.value.into(), Some(estimate)),
                None => (Json::Null, None),
            };
            record.insert(column.id.into(), value);
            if column.estimated {
                for (suffix, detail) in details(estimate) {
                    record.insert(format!("{}_{suffix}", column.id), detail);
                }
            }
        }
        record
    };
    chart.table.rows.iter().map(record).collect()
}

/// A record for each experiment.
pub fn catalogue() -> Vec<Record> {
    let record = |experiment| {
        let usual = Setup::new(experiment).to_string();
        let fields = [
            ("experiment", experiment.id),
            ("shows", experiment.shows),
            ("usual", &usual),
        ];
        Record::from_iter(fields.map(|(key, text)| (key.into(), text.into())))
    };
    EXPERIMENTS.iter().map(record).collect()
}

/// Writes one object a line.
pub fn write_json(records: &[Record], out: &mut impl Write) -> io::Result<()> {
    records
        .iter()
        .try_for_each(|record| writeln!(out, "{}", json!(record)))
}

/// Writes a header and one row a record. What is null in JSON is empty here.
pub fn write_csv(records: &[Record], out: &mut impl Write) -> io::Result<()> {
    let field = |value: &Json| match value {
        Json::Null => String::new(),
        Json::String(text) => text.clone(),
        other => other.to_string(),
    };
    // The writer's own errors would hide a closed pipe from the caller, so it writes to memory.
    let mut csv = csv::Writer::from_writer(Vec::new());
    if let Some(first) = records.first() {
        csv.write_record(first.keys())?;
    }
    for record in records {
        csv.write_record(record.values().map(field))?;
    }
    csv.flush()?;
    out.write_all(csv.get_ref())
}

fn number(unit: Unit, value: f64) -> Json {
    match unit {
        Unit::Count | Unit::Bytes => (value as u64).into(),
        Unit::Rate | Unit::Real => value.into(),
    }
}

fn details(estimate: Option<Estimate>) -> [(&'static str, Json); 5] {
    [
        ("low", estimate.map(|each| each.low).into()),
        ("high", estimate.map(|each| each.high).into()),
        ("hits", estimate.map(|each| each.hits).into()),
        ("queries", estimate.map(|each| each.queries).into()),
        ("filters", estimate.map(|each| each.filters).into()),
    ]
}
