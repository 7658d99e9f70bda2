//! What a "maybe" is worth when few queries are for members.

use super::{Experiment, over_filters, rate, sized};
use crate::course::lab::parameter::{Domain, ladder};
use crate::course::lab::trial::{Recorder, Stop, average_rate};
use crate::course::lab::values::Values;
use crate::course::lab::{
    Annotation, Axis, Chart, ChartStatus, Column, Figure, Marker, Parameter, Plot, Scale, Series,
    Stroke, Table, Unit,
};
use crate::text::human;

pub const EXPERIMENT: Experiment = Experiment {
    id: "base-rate",
    shows: "How many maybes are true as members become rare, and the lookups saved",
    parameters: &[
        Parameter::new("p", "false positive rate", Domain::Rate(1e-4, 0.5), 0.01),
        Parameter::new(
            "members",
            "share of queries",
            Domain::Rate(RAREST, 0.99),
            0.001,
        ),
    ],
    chart,
    measure: |values, recorder| Box::pin(measure(values, recorder)),
};

const SHARE: Column = Column::new("members", "queries that are for members", Unit::Rate);
const TRUE_IN_THEORY: Column = Column::new("true_forecast", "true in theory", Unit::Rate);
const SAVED_IN_THEORY: Column = Column::new("saved_forecast", "saved in theory", Unit::Rate);
const TRUE: Column = Column::estimated("true", "true maybes");
const SAVED: Column = Column::estimated("saved", "lookups saved");
const RAREST: f64 = 1e-5;
const ITEMS: u64 = 5_000;

/// Every member gets a maybe, so the rate alone decides how many maybes are members.
fn true_maybes(share: f64, rate: f64) -> f64 {
    share / (share + (1.0 - share) * rate)
}

/// Each "no" is a lookup that storage never sees.
fn lookups_saved(share: f64, rate: f64) -> f64 {
    (1.0 - share) * (1.0 - rate)
}

/// From a half down, or from the marked share if that is more.
fn shares(values: &Values) -> impl Iterator<Item = f64> + use<> {
    ladder(&[1, 3], RAREST, values.value("members").max(0.5))
        .into_iter()
        .rev()
}

fn chart(values: &Values) -> Chart {
    let (p, marked) = (values.value("p"), values.value("members"));
    let x = Axis::new(SHARE.label, Unit::Rate, Scale::Log, RAREST, 1.0);
    let y = Axis::new("share", Unit::Rate, Scale::Linear, 0.0, 1.0);
    let series = |column, stroke, marker, theory: fn(f64, f64) -> f64| Series {
        curve: Some(x.curve(stroke, |share| theory(share, p))),
        ..Series::measured(SHARE, column, marker)
    };
    let (some, all) = match marked.recip() {
        odds if odds >= 1000.0 => ("1".into(), human::commas(odds.round() as u64)),
        odds if odds >= 2.0 => ("1".into(), human::significant(odds, 3)),
        _ => (human::significant(100.0 * marked, 3), "100".into()),
    };
    let queries = if marked > 0.5 { "queries" } else { "query" };
    let (are_true, saved) = (true_maybes(marked, p), lookups_saved(marked, p));
    let row = |share| [share, true_maybes(share, p), lookups_saved(share, p)];
    Chart {
        title: format!(
            "What a maybe is worth, at a false positive rate of {}",
            rate(p)
        ),
        notice: format!(
            "The rarer members are, the less a maybe means and the more the filter saves: at {some} \
             {queries} in {all}, {} of maybes are true and {} of lookups are saved.",
            rate(are_true),
            rate(saved)
        ),
        method: over_filters(ITEMS),
        working: Vec::new(),
        constants: vec![
            ("p", Unit::Rate, p),
            ("marked_members", Unit::Rate, marked),
            ("marked_true", Unit::Rate, are_true),
            ("marked_saved", Unit::Rate, saved),
        ],
        table: Table::new(
            &[SHARE, TRUE_IN_THEORY, SAVED_IN_THEORY, TRUE, SAVED],
            shares(values).map(row),
        ),
        figure: Figure::Plot(Plot {
            series: vec![
                series(SAVED, Stroke::Dashed, Marker::Hollow, lookups_saved),
                series(TRUE, Stroke::Solid, Marker::Filled, true_maybes),
            ],
            marks: vec![Annotation {
                label: format!("{some} in {all}: {}", rate(are_true)),
                x: marked,
                y: Some(are_true),
            }],
            x,
            y,
        }),
        has_intervals: true,
        status: ChartStatus::Measuring,
    }
}

async fn measure(values: &Values, mut recorder: Recorder<'_>) -> Result<(), Stop> {
    let p = values.value("p");
    for (row, share) in shares(values).enumerate() {
        let measured = average_rate(&sized(ITEMS, p), ITEMS, p, row, recorder.job).await?;
        recorder.estimate(row, TRUE, measured.map(|rate| true_maybes(share, rate)));
        recorder.estimate(row, SAVED, measured.map(|rate| lookups_saved(share, rate)));
    }
    Ok(())
}
