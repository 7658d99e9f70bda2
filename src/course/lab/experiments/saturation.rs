//! One filter, filled from empty to four times its capacity.

use super::{Experiment, FORECAST, MEASURED, RATE_AXIS, items, rate, sized};
use crate::course::lab::parameter::Domain;
use crate::course::lab::trial::{Items, Recorder, Stop, count_maybes, queries_for};
use crate::course::lab::values::Values;
use crate::course::lab::{
    Annotation, Axis, Chart, ChartStatus, Column, Estimate, Figure, Marker, Parameter, Plot, Scale,
    Series, Stroke, Table, Unit,
};
use crate::filter::Filter;
use crate::filter::sizing::{Sizing, forecast};

pub const EXPERIMENT: Experiment = Experiment {
    id: "saturation",
    shows: "Forecast, (fill)^k and measured rate from empty to four times capacity",
    parameters: &[
        Parameter::new("n", "items planned for", Domain::Count(10.0, 1e6), 1000.0),
        Parameter::new("p", "target rate", Domain::Rate(1e-6, 0.5), 0.01),
        Parameter::new("axis", "rate axis", Domain::Choice(&["linear", "log"]), 0.0),
    ],
    chart,
    measure: |values, recorder| Box::pin(measure(values, recorder)),
};

const ITEMS: Column = Column::new("items", "items added", Unit::Count);
const FILL: Column = Column::new("fill", "fill", Unit::Rate);
const FROM_FILL: Column = Column::new("estimated_fpp", "(fill)^k", Unit::Rate);

/// Every quarter of the capacity.
fn stops(n: u64) -> impl Iterator<Item = u64> {
    (0..=16).map(move |quarters| quarters * n / 4)
}

fn chart(values: &Values) -> Chart {
    let Sizing { n, m, k, .. } = values.sizing();
    let (capacity, p) = (n as f64, values.value("p"));
    let at = |items| forecast(items, m, k);
    let x = Axis::new(ITEMS.label, Unit::Count, Scale::Linear, 0.0, 4.0 * capacity);
    let y = match values.word("axis") {
        "log" => Axis::new(RATE_AXIS, Unit::Rate, Scale::Log, p / 100.0, 1.0),
        _ => Axis::new(RATE_AXIS, Unit::Rate, Scale::Linear, 0.0, at(4 * n)),
    };
    // Only n/m matters, so a filter a thousand times the size gives a smooth curve.
    let smooth = |items: f64| forecast((items * 1000.0) as u64, m * 1000, k);
    let curve = x.curve(Stroke::Solid, smooth);
    Chart {
        title: format!(
            "Overfilling a filter sized for {} at {}",
            items(capacity),
            rate(p)
        ),
        notice: format!(
            "A Bloom filter never refuses an item, it only gets worse: three times the planned items \
             turn a forecast of {} into {}.",
            rate(at(n)),
            rate(at(3 * n))
        ),
        method: "95% intervals for this one filter".into(),
        working: Vec::new(),
        constants: vec![
            ("n", Unit::Count, capacity),
            ("p", Unit::Rate, p),
            ("m", Unit::Count, m as f64),
            ("k", Unit::Count, k.into()),
        ],
        table: Table::new(
            &[ITEMS, FORECAST, FILL, FROM_FILL, MEASURED],
            stops(n).map(|items| [items as f64, at(items)]),
        ),
        figure: Figure::Plot(Plot {
            series: vec![
                Series::theory(FORECAST.label, curve),
                Series::measured(ITEMS, FROM_FILL, Marker::Hollow),
                Series::measured(ITEMS, MEASURED, Marker::Filled),
            ],
            marks: vec![Annotation {
                label: "capacity".into(),
                x: capacity,
                y: None,
            }],
            x,
            y,
        }),
        has_intervals: true,
        status: ChartStatus::Measuring,
    }
}

async fn measure(values: &Values, mut recorder: Recorder<'_>) -> Result<(), Stop> {
    let n = values.value("n") as u64;
    let mut filter = Filter::new(&sized(n, values.value("p")))?;
    let mut added = 0;
    for (row, stop) in stops(n).enumerate() {
        let add = |items: &[&[u8]]| filter.add_all(items);
        Items::members(0, 0)
            .visit_pausing(added..stop, recorder.job, add)
            .await?;
        added = stop;
        recorder.number(row, FILL, filter.ones() as f64 / filter.m() as f64);
        recorder.number(row, FROM_FILL, filter.estimated_fpp());
        let queries = queries_for(filter.estimated_fpp());
        let mut hits = 0;
        let query = count_maybes(&filter, &mut hits);
        Items::others(row, 0)
            .visit_pausing(0..queries, recorder.job, query)
            .await?;
        recorder.estimate(row, MEASURED, Estimate::rate(&[hits], queries));
    }
    Ok(())
}
