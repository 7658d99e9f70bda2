//! What a stricter target costs in bits.

use super::{
    BITS_PER_ITEM, Experiment, MEASURED, RATE_AXIS, TARGET, count, over_filters, rate, sized,
};
use crate::course::lab::parameter::{Domain, ladder};
use crate::course::lab::trial::{Recorder, Stop, average_rate};
use crate::course::lab::values::Values;
use crate::course::lab::{
    Annotation, Axis, Chart, ChartStatus, Column, Figure, Marker, Parameter, Plot, Scale, Series,
    Stroke, Table, Unit,
};
use crate::filter::sizing::{bits_per_item, bytes_for, lower_bound_bits};
use crate::text::human;

pub const EXPERIMENT: Experiment = Experiment {
    id: "memory",
    shows: "Bits per item against the target rate, with the lower bound",
    parameters: &[
        Parameter::new("p", "target rate to mark", Domain::Rate(1e-9, 0.1), 0.01),
        Parameter::new("n", "items to price", Domain::Count(1.0, 1e12), 1e6),
    ],
    chart,
    measure: |values, recorder| Box::pin(measure(values, recorder)),
};

const BOUND: Column = Column::new("lower_bound", "lower bound", Unit::Real);

/// Bits per item do not depend on the number of items, so small filters stand in for any.
const ITEMS_MEASURED: u64 = 5_000;

fn targets() -> impl Iterator<Item = f64> {
    ladder(&[1], 1e-6, 0.1).into_iter().rev()
}

fn chart(values: &Values) -> Chart {
    let (n, p) = (values.value("n"), values.value("p"));
    let bytes = bytes_for(values.sizing().m);
    let strictest = p.min(1e-7);
    let x = Axis::new(RATE_AXIS, Unit::Rate, Scale::Log, strictest, 0.5);
    let most = bits_per_item(strictest);
    let y = Axis::new(BITS_PER_ITEM.label, Unit::Real, Scale::Linear, 0.0, most);
    let row = |target| [target, bits_per_item(target), lower_bound_bits(target)];
    Chart {
        title: format!(
            "The price of a rate: {} for {} items at {}",
            human::bytes(bytes),
            count(n),
            rate(p)
        ),
        notice: format!(
            "Every tenfold cut in the rate costs the same {:.1} bits per item, and a Bloom filter \
             always takes {:.0}% more than the least any filter could.",
            bits_per_item(p / 10.0) - bits_per_item(p),
            (bits_per_item(p) / lower_bound_bits(p) - 1.0) * 100.0
        ),
        method: over_filters(ITEMS_MEASURED),
        working: Vec::new(),
        constants: vec![
            ("n", Unit::Count, n),
            ("p", Unit::Rate, p),
            ("bytes", Unit::Bytes, bytes as f64),
        ],
        table: Table::new(
            &[TARGET, BITS_PER_ITEM, BOUND, MEASURED],
            targets().map(row),
        ),
        figure: Figure::Plot(Plot {
            series: vec![
                Series::theory("Bloom filter", x.curve(Stroke::Solid, bits_per_item)),
                Series::theory(BOUND.label, x.curve(Stroke::Dashed, lower_bound_bits)),
                Series::measured(MEASURED, BITS_PER_ITEM, Marker::Filled),
            ],
            marks: vec![Annotation {
                label: format!("{}: {} bits", rate(p), Unit::Real.write(bits_per_item(p))),
                x: p,
                y: Some(bits_per_item(p)),
            }],
            x,
            y,
        }),
        has_intervals: true,
        status: ChartStatus::Measuring,
    }
}

async fn measure(_: &Values, mut recorder: Recorder<'_>) -> Result<(), Stop> {
    for (row, target) in targets().enumerate() {
        let spec = sized(ITEMS_MEASURED, target);
        let measured = average_rate(&spec, ITEMS_MEASURED, target, row, recorder.job).await?;
        recorder.estimate(row, MEASURED, measured);
    }
    Ok(())
}
