//! Experiments that put the theory beside measurements of the real engine.
//!
//! A [`Setup`] names an [`Experiment`] and its parameters. Its [`Chart`] holds the theory at
//! once, and fills up as [`Measurement`]s are recorded:
//!
//! ```
//! use bloomtutor::{course::lab::Setup, session::Job};
//!
//! let setup: Setup = "saturation n=1000 p=1%".parse()?;
//! let mut chart = setup.chart();
//! assert!(chart.notice.contains("43.6%"));
//! pollster::block_on(setup.measure(&Job::default(), |each| chart.record(each)));
//! # Ok::<(), bloomtutor::course::lab::SetupError>(())
//! ```

mod chart;
mod estimate;
mod excerpt;
mod experiments;
pub mod export;
mod parameter;
mod parse;
mod setup;
mod table;
mod trial;
mod values;

pub use chart::{
    Annotation, Axis, Chart, ChartStatus, Curve, Dots, Figure, Marker, Measurement, Plot, Scale,
    Series, Stroke, Working,
};
pub use estimate::Estimate;
pub use experiments::{EXPERIMENTS, Experiment};
pub use parameter::{Direction, Parameter};
pub use setup::{Setup, SetupError};
pub use table::{Column, Table, TableRow, Unit, Value};
