//! What an experiment shows, as plain data for any front end to draw.

use super::{Column, Table, Unit, Value};

/// An experiment's theory, and the measurements recorded so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    /// What is shown, with the parameters.
    pub title: String,
    /// The one sentence that says what to notice.
    pub notice: String,
    /// How the numbers were come by, and what their intervals cover.
    pub method: String,
    /// Formulas with the numbers filled in.
    pub working: Vec<Working>,
    /// The numbers that hold for every row, by their names in JSON and CSV.
    pub constants: Vec<(&'static str, Unit, f64)>,
    /// The numbers.
    pub table: Table,
    /// How to draw them.
    pub figure: Figure,
    /// Whether measurements keep their intervals.
    pub has_intervals: bool,
    /// How far measuring has got.
    pub status: ChartStatus,
}

/// One formula, worked through.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Working {
    /// In letters: `k = m/n × ln 2`.
    pub formula: &'static str,
    /// Its right-hand side in numbers.
    pub filled: String,
    /// Roughly what that comes to.
    pub result: String,
}

/// How far measuring has got.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ChartStatus {
    /// More is to come.
    Measuring,
    /// The table is full.
    Done,
    /// The engine refused, for this reason.
    Failed(String),
}

/// One piece of news from [`Setup::measure`](super::Setup::measure), for [`Chart::record`].
#[derive(Clone, Debug, PartialEq)]
pub enum Measurement {
    /// A cell of the table.
    Cell {
        /// Its row.
        row: usize,
        /// Its column.
        column: Column,
        /// What was measured.
        value: Value,
    },
    /// Nothing more will come.
    End(ChartStatus),
}

/// The kind of picture.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// Curves and dots on two axes.
    Plot(Plot),
    /// For each of these columns, a bar per row.
    Bars(Vec<Column>),
}

/// Curves and dots on two axes.
#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    /// The horizontal axis.
    pub x: Axis,
    /// The vertical axis.
    pub y: Axis,
    /// What is drawn; later ones go on top.
    pub series: Vec<Series>,
    /// Places worth pointing at.
    pub marks: Vec<Annotation>,
}

/// One direction of a plot.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    /// What it measures.
    pub label: &'static str,
    /// How its numbers are written.
    pub unit: Unit,
    /// How they are spaced.
    pub scale: Scale,
    /// The least value that must show.
    pub min: f64,
    /// The greatest value that must show.
    pub max: f64,
}

/// How an axis spaces its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// Equal steps add.
    Linear,
    /// Equal steps multiply.
    Log,
}

/// One entry of the legend: theory, measurements, or both of one quantity.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    /// Its name in the legend.
    pub name: &'static str,
    /// The theory.
    pub curve: Option<Curve>,
    /// The measurements.
    pub dots: Option<Dots>,
}

/// A line through points.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    /// Close enough together to be joined by straight lines.
    pub points: Vec<(f64, f64)>,
    /// What tells it apart without colour.
    pub stroke: Stroke,
}

/// A dot for each row of the table that has both values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dots {
    /// The column that places it across.
    pub x: Column,
    /// The column that places it up.
    pub y: Column,
    /// What tells it apart without colour.
    pub marker: Marker,
}

/// The look of a curve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// Unbroken.
    Solid,
    /// With gaps.
    Dashed,
}

/// The look of a dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    /// A disc.
    Filled,
    /// A ring.
    Hollow,
}

/// A place worth pointing at.
#[derive(Clone, Debug, PartialEq)]
pub struct Annotation {
    /// What is there.
    pub label: String,
    /// How far across.
    pub x: f64,
    /// How far up; `None` for a line from top to bottom.
    pub y: Option<f64>,
}

impl Chart {
    /// Takes in a measurement, and widens the axes if it would fall outside them.
    pub fn record(&mut self, measurement: Measurement) {
        let (row, column, value) = match measurement {
            Measurement::Cell { row, column, value } => (row, column, value),
            Measurement::End(status) => return self.status = status,
        };
        let value = match self.has_intervals || value.is_upper_bound() {
            true => value,
            false => Value::Number(value.number()),
        };
        let (Some(index), Some(row)) = (self.table.index_of(column), self.table.rows.get_mut(row))
        else {
            return;
        };
        row.values[index] = Some(value);
        if let Figure::Plot(plot) = &mut self.figure
            && column.estimated
        {
            for dots in plot.series.iter().filter_map(|series| series.dots) {
                if dots.x == column {
                    plot.x.include(value);
                } else if dots.y == column {
                    plot.y.include(value);
                }
            }
        }
    }
}

impl Axis {
    pub(super) fn new(label: &'static str, unit: Unit, scale: Scale, min: f64, max: f64) -> Self {
        Self {
            label,
            unit,
            scale,
            min,
            max,
        }
    }

    /// The curve of a function from one end of this axis to the other.
    pub(super) fn curve(&self, stroke: Stroke, function: impl Fn(f64) -> f64) -> Curve {
        const STEPS: u32 = 240;
        let point = |step| {
            let share = f64::from(step) / f64::from(STEPS);
            let x = match self.scale {
                Scale::Linear => self.min + (self.max - self.min) * share,
                Scale::Log => self.min * (self.max / self.min).powf(share),
            };
            (x, function(x))
        };
        let points = (0..=STEPS).map(point).collect();
        Curve { points, stroke }
    }

    fn include(&mut self, value: Value) {
        let (low, high) = value.interval();
        self.min = self.min.min(if low > 0.0 { low } else { high });
        self.max = self.max.max(high);
    }
}

impl Series {
    pub(super) fn theory(name: &'static str, curve: Curve) -> Self {
        Self {
            name,
            curve: Some(curve),
            dots: None,
        }
    }

    pub(super) fn measured(x: Column, y: Column, marker: Marker) -> Self {
        Self {
            name: if x.estimated { x.label } else { y.label },
            curve: None,
            dots: Some(Dots { x, y, marker }),
        }
    }
}
