//! The same bits and items, with more and more hashes.

use std::f64::consts::LN_2;

use super::{Experiment, FORECAST, MEASURED, RATE_AXIS, over_filters, rate};
use crate::course::lab::parameter::Domain;
use crate::course::lab::trial::{Recorder, Stop, average_rate};
use crate::course::lab::values::Values;
use crate::course::lab::{
    Annotation, Axis, Chart, ChartStatus, Column, Curve, Figure, Marker, Parameter, Plot, Scale,
    Series, Stroke, Table, Unit,
};
use crate::filter::Spec;
use crate::filter::sizing::{expected_fill, forecast};

pub const EXPERIMENT: Experiment = Experiment {
    id: "hashes",
    shows: "The rate against k, with the optimum and the half-full point",
    parameters: &[
        Parameter::new("bits", "bits per item", Domain::Small(2.0, 20.0), 10.0),
        Parameter::new("n", "items", Domain::Count(5.0, 1e4), 1000.0),
    ],
    chart,
    measure: |values, recorder| Box::pin(measure(values, recorder)),
};

const K: Column = Column::new("k", "hashes (k)", Unit::Count);
const FILL: Column = Column::new("forecast_fill", "forecast fill", Unit::Rate);
const MAX_HASHES: u32 = 30;

fn items_and_bits(values: &Values) -> (u64, u64) {
    let n = values.value("n") as u64;
    (n, n * values.value("bits") as u64)
}

fn chart(values: &Values) -> Chart {
    let ((n, m), bits) = (items_and_bits(values), values.value("bits"));
    let at = |k: f64| forecast(n, m, k as u32);
    let half_full = bits * LN_2;
    let (fewer, more) = (half_full.floor(), half_full.ceil());
    let best = if at(fewer) <= at(more) { fewer } else { more };
    let most = f64::from(MAX_HASHES);
    let x = Axis::new(K.label, Unit::Count, Scale::Linear, 1.0, most);
    let y = Axis::new(
        RATE_AXIS,
        Unit::Rate,
        Scale::Log,
        at(best),
        at(1.0).max(at(most)),
    );
    let row = |k: f64| [k, at(k), expected_fill(n, m, k as u32)];
    let ks = || (1..=MAX_HASHES).map(f64::from);
    let curve = Curve {
        points: ks().map(|k| (k, at(k))).collect(),
        stroke: Stroke::Solid,
    };
    Chart {
        title: format!("How many hashes, at {bits} bits per item"),
        notice: format!(
            "Each extra hash is one more bit to match, but also fills the filter: the forecast is \
             lowest at k = {best}, next to the point where half the bits are set."
        ),
        method: over_filters(n),
        working: Vec::new(),
        constants: vec![
            ("n", Unit::Count, n as f64),
            ("m", Unit::Count, m as f64),
            ("best_k", Unit::Count, best),
            ("half_full_k", Unit::Real, half_full),
        ],
        table: Table::new(&[K, FORECAST, FILL, MEASURED], ks().map(row)),
        figure: Figure::Plot(Plot {
            series: vec![
                Series::theory(FORECAST.label, curve),
                Series::measured(K, MEASURED, Marker::Filled),
            ],
            marks: vec![
                Annotation {
                    label: format!("best: k={best}, {}", rate(at(best))),
                    x: best,
                    y: Some(at(best)),
                },
                Annotation {
                    label: format!("half full: k={half_full:.1}"),
                    x: half_full,
                    y: None,
                },
            ],
            x,
            y,
        }),
        has_intervals: true,
        status: ChartStatus::Measuring,
    }
}

async fn measure(values: &Values, mut recorder: Recorder<'_>) -> Result<(), Stop> {
    let (n, m) = items_and_bits(values);
    for (row, k) in (1..=MAX_HASHES).enumerate() {
        let spec = Spec {
            m: Some(m),
            k: Some(k),
            ..Spec::default()
        };
        let expected = forecast(n, m, k);
        recorder.estimate(
            row,
            MEASURED,
            average_rate(&spec, n, expected, row, recorder.job).await?,
        );
    }
    Ok(())
}
