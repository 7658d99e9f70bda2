//! Where double hashing stops meeting its target, and mixed probes do not.

use super::{Experiment, RATE_AXIS, TARGET, items, sized};
use crate::course::lab::parameter::{Domain, ladder};
use crate::course::lab::trial::{Recorder, Stop, average_rate};
use crate::course::lab::values::Values;
use crate::course::lab::{
    Axis, Chart, ChartStatus, Column, Figure, Marker, Parameter, Plot, Scale, Series, Stroke,
    Table, Unit,
};
use crate::filter::{Scheme, Spec};
use crate::text::human;

pub const EXPERIMENT: Experiment = Experiment {
    id: "floor",
    shows: "Double hashing against mixed probes as the filter shrinks or the target tightens",
    parameters: &[
        Parameter::new(
            "vary",
            "what changes along the chart",
            Domain::Choice(&["n", "p"]),
            0.0,
        ),
        Parameter::new(
            "n",
            "items in the smallest filter",
            Domain::Count(1.0, 1e3),
            10.0,
        ),
        Parameter::new("p", "strictest target", Domain::Rate(1e-7, 1e-4), 1e-5),
    ],
    chart,
    measure: |values, recorder| Box::pin(measure(values, recorder)),
};

const ITEMS: Column = Column::new("n", "items planned and added", Unit::Count);
const DOUBLE: Column = Column::estimated("double", "double");
const MIXED: Column = Column::estimated("mixed", "mixed");
const MAX_ITEMS: f64 = 3e4;
const LOOSEST_TARGET: f64 = 0.1;

/// Each filter's items and target, from the easiest to the hardest.
fn filters(values: &Values) -> Vec<[f64; 2]> {
    let (n, p) = (values.value("n"), values.value("p"));
    let descending = |digits, min, max| ladder(digits, min, max).into_iter().rev();
    match values.word("vary") {
        "n" => descending(&[1, 3], n, MAX_ITEMS).map(|n| [n, p]).collect(),
        _ => descending(&[1], p, LOOSEST_TARGET)
            .map(|p| [n, p])
            .collect(),
    }
}

fn chart(values: &Values) -> Chart {
    let (n, p) = (values.value("n"), values.value("p"));
    let rates = |max| Axis::new(RATE_AXIS, Unit::Rate, Scale::Log, p / 2.0, max);
    let (title, across, x, y, target);
    let table = if values.word("vary") == "n" {
        title = format!(
            "Double hashing's floor by size, at a target of {}",
            human::percent(p)
        );
        across = ITEMS;
        x = Axis::new(ITEMS.label, Unit::Count, Scale::Log, n, MAX_ITEMS);
        // Room for the floor, so that the axis seldom moves as points come in.
        y = rates((0.02 / n).max(3.0 * p));
        target = x.curve(Stroke::Dashed, |_| p);
        Table::new(&[ITEMS, TARGET, DOUBLE, MIXED], filters(values))
    } else {
        title = format!("Double hashing's floor by target, for {}", items(n));
        across = TARGET;
        x = Axis::new("target rate", Unit::Rate, Scale::Log, p, LOOSEST_TARGET);
        y = rates(LOOSEST_TARGET);
        target = x.curve(Stroke::Dashed, |p| p);
        let rows = filters(values).into_iter().map(|[n, p]| [p, n]);
        Table::new(&[TARGET, ITEMS, DOUBLE, MIXED], rows)
    };
    Chart {
        title,
        notice: "Double hashing has a floor that rises as the filter shrinks, so a small or \
                 strict filter misses its target; mixing each probe takes that floor away."
            .into(),
        method: "95% intervals over 20+ filters".into(),
        working: Vec::new(),
        constants: Vec::new(),
        table,
        figure: Figure::Plot(Plot {
            series: vec![
                Series::theory(TARGET.label, target),
                Series::measured(across, MIXED, Marker::Hollow),
                Series::measured(across, DOUBLE, Marker::Filled),
            ],
            marks: Vec::new(),
            x,
            y,
        }),
        has_intervals: true,
        status: ChartStatus::Measuring,
    }
}

async fn measure(values: &Values, mut recorder: Recorder<'_>) -> Result<(), Stop> {
    for (row, [n, p]) in filters(values).into_iter().enumerate() {
        for (scheme, column) in [(Scheme::Double, DOUBLE), (Scheme::Mixed, MIXED)] {
            let spec = Spec {
                scheme: Some(scheme),
                ..sized(n as u64, p)
            };
            recorder.estimate(
                row,
                column,
                average_rate(&spec, n as u64, p, row, recorder.job).await?,
            );
        }
    }
    Ok(())
}
