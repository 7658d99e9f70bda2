//! An experiment with its parameters set: `saturation n=1000 p=1%`.

use std::fmt;
use std::str::FromStr;

use super::parameter::Domain;
use super::parse::{find_experiment, read_pairs};
use super::trial::{Recorder, Stop};
use super::values::Values;
use super::{Chart, ChartStatus, Direction, Experiment, Measurement, Parameter, Unit};
use crate::filter::Error;
use crate::session::Job;

/// An experiment and a value for each of its parameters, all within bounds.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    experiment: &'static Experiment,
    values: Values,
}

/// Why some text is not a setup, in one line that says what to type.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(String);

/// Any two of these settle the third. When one must give way, it is the last that can.
const SIZES: [&str; 3] = ["n", "p", "m"];

impl Setup {
    /// The experiment with its usual parameters.
    pub fn new(experiment: &'static Experiment) -> Self {
        Self::bare(experiment).with_enough_sizes()
    }

    /// The experiment.
    pub fn experiment(&self) -> &'static Experiment {
        self.experiment
    }

    /// The chart with its theory drawn and nothing measured yet. Takes no time.
    pub fn chart(&self) -> Chart {
        (self.experiment.chart)(&self.values)
    }

    /// Measures the real engine, handing over each result as it comes and then
    /// [`Measurement::End`]. Once `job` is cancelled it returns soon, with no end.
    pub async fn measure(&self, job: &Job, mut report: impl FnMut(Measurement)) {
        let status =
            match (self.experiment.measure)(&self.values, Recorder::new(job, &mut report)).await {
                Ok(()) => ChartStatus::Done,
                Err(Stop::Refused(error)) => ChartStatus::Failed(error.to_string()),
                Err(Stop::Cancelled) => return,
            };
        report(Measurement::End(status));
    }

    /// The chart with everything measured. Takes up to a few seconds.
    pub async fn measured_chart(&self, job: &Job) -> Chart {
        let mut chart = self.chart();
        self.measure(job, |measurement| chart.record(measurement))
            .await;
        chart
    }

    /// Whether the parameter was given, and not worked out from the others.
    pub fn is_given(&self, parameter: &Parameter) -> bool {
        self.values.given(parameter.name).is_some()
    }

    /// The parameter's value, for people.
    pub fn shown(&self, parameter: &Parameter) -> String {
        let value = self.values.value(parameter.name);
        match parameter.domain {
            Domain::Rate(..) if !self.is_given(parameter) => Unit::Rate.write(value),
            _ => parameter.write(value),
        }
    }

    /// This setup with a parameter turned to its next round value.
    pub fn stepped(&self, parameter: &Parameter, step: Direction) -> Result<Self, SetupError> {
        let value = parameter.step(self.values.value(parameter.name), step);
        self.with(&[(parameter.name, value)])
    }

    /// This setup changed by typing: a value for `parameter`, or any `name=value` pairs.
    pub fn typed(&self, parameter: &Parameter, text: &str) -> Result<Self, SetupError> {
        let values = if text.contains('=') {
            read_pairs(self.experiment, text)
        } else {
            let value = parameter.read(text.trim());
            value.map(|value| vec![(parameter.name, value)])
        };
        self.with(&values.map_err(SetupError)?)
    }

    /// This setup with a [solvable](Parameter::is_solvable) parameter worked out from the
    /// others, which keep their values.
    pub fn solving_for(&self, parameter: &Parameter) -> Result<Self, SetupError> {
        let mut setup = self.clone();
        if parameter.is_solvable() {
            if SIZES.contains(&parameter.name) {
                for other in self.experiment.parameters {
                    let (min, max) = other.bounds();
                    if SIZES.contains(&other.name) {
                        setup.values.set(
                            other.name,
                            Some(self.values.value(other.name).clamp(min, max)),
                        );
                    }
                }
            }
            setup.values.set(parameter.name, None);
        }
        setup.with_enough_sizes().checked()
    }

    fn bare(experiment: &'static Experiment) -> Self {
        let values = Values::defaults(experiment.parameters);
        Self { experiment, values }
    }

    /// Sets these values, and lets go of another size if that leaves all three given.
    fn with(&self, values: &[(&str, f64)]) -> Result<Self, SetupError> {
        let mut setup = self.clone();
        for &(name, value) in values {
            setup.values.set(name, Some(value));
        }
        let untouched = |size: &&&str| values.iter().all(|(name, _)| name != *size);
        if setup.sizes_given() == SIZES.len()
            && let Some(spare) = SIZES.iter().rfind(untouched)
        {
            setup.values.set(spare, None);
        }
        setup.checked()
    }

    fn solves(&self) -> bool {
        let mut parameters = self.experiment.parameters.iter();
        parameters.any(Parameter::is_solvable)
    }

    fn sizes_given(&self) -> usize {
        SIZES
            .iter()
            .filter_map(|name| self.values.given(name))
            .count()
    }

    fn with_enough_sizes(mut self) -> Self {
        let underspecified =
            |setup: &Self| matches!(setup.values.solve(), Err(Error::Underspecified));
        for (name, usual) in [("p", 0.01), ("n", 1e6)] {
            if self.solves() && underspecified(&self) && self.values.given(name).is_none() {
                self.values.set(name, Some(usual));
            }
        }
        self
    }

    fn checked(self) -> Result<Self, SetupError> {
        if self.sizes_given() == SIZES.len() {
            let advice = "n, p and m cannot all be given: any two settle the third";
            return Err(SetupError(advice.to_owned()));
        }
        match self.solves().then(|| self.values.solve()) {
            Some(Err(error)) => Err(SetupError(error.to_string())),
            _ => Ok(self),
        }
    }
}

impl FromStr for Setup {
    type Err = SetupError;

    fn from_str(line: &str) -> Result<Self, SetupError> {
        let line = line.trim_start_matches('\u{feff}').trim();
        let (id, pairs) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let mut setup = Self::bare(find_experiment(id).map_err(SetupError)?);
        for (name, value) in read_pairs(setup.experiment, pairs).map_err(SetupError)? {
            setup.values.set(name, Some(value));
        }
        setup.with_enough_sizes().checked()
    }
}

/// Parses back to the same setup.
impl fmt::Display for Setup {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.experiment.id)?;
        for parameter in self.experiment.parameters {
            if let Some(value) = self.values.given(parameter.name) {
                write!(out, " {}={}", parameter.name, parameter.write(value))?;
            }
        }
        Ok(())
    }
}
