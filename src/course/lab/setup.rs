//! An experiment with its parameters set: `saturation n=1000 p=1%`.

use std::fmt;
use std::str::FromStr;

use super::parameter::Domain;
use super::parse::{find_experiment, read_pairs};
use super::trial::{Run, Stop};
use super::{Chart, Experiment, Measurement, Parameter, Status, Step, Unit};
use crate::filter::Error;
use crate::filter::sizing::{self, Sizing};
use crate::session::Job;

/// An experiment and a value for each of its parameters, all within bounds.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    experiment: &'static Experiment,
    /// `None` for a parameter that is worked out from the others.
    values: Vec<Option<f64>>,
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
        (self.experiment.chart)(self)
    }

    /// Measures the real engine, handing over each result as it comes and then
    /// [`Measurement::End`]. Once `job` is cancelled it returns soon, with no end.
    pub fn measure(&self, job: &Job, mut report: impl FnMut(Measurement)) {
        let status = match (self.experiment.measure)(self, &mut Run::new(job, &mut report)) {
            Ok(()) => Status::Done,
            Err(Stop::Refused(error)) => Status::Failed(error.to_string()),
            Err(Stop::Cancelled) => return,
        };
        report(Measurement::End(status));
    }

    /// The chart with everything measured. Takes up to a few seconds.
    pub fn measured_chart(&self) -> Chart {
        let mut chart = self.chart();
        self.measure(&Job::default(), |measurement| chart.record(measurement));
        chart
    }

    /// Whether the parameter was given, and not worked out from the others.
    pub fn is_given(&self, parameter: &Parameter) -> bool {
        self.given(parameter.name).is_some()
    }

    /// The parameter's value, for people.
    pub fn shown(&self, parameter: &Parameter) -> String {
        let value = self.value(parameter.name);
        match parameter.domain {
            Domain::Rate(..) if !self.is_given(parameter) => Unit::Rate.write(value),
            _ => parameter.write(value),
        }
    }

    /// This setup with a parameter turned to its next round value.
    pub fn stepped(&self, parameter: &Parameter, step: Step) -> Result<Self, SetupError> {
        let value = parameter.step(self.value(parameter.name), step);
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
                        setup.set(other.name, Some(self.value(other.name).clamp(min, max)));
                    }
                }
            }
            setup.set(parameter.name, None);
        }
        setup.with_enough_sizes().checked()
    }

    /// A parameter's value, given or worked out.
    pub(super) fn value(&self, name: &str) -> f64 {
        self.given(name).unwrap_or_else(|| {
            let Sizing { n, p, m, k } = self.sizing();
            match name {
                "n" => n as f64,
                "p" => p,
                "m" => m as f64,
                _ => f64::from(k),
            }
        })
    }

    pub(super) fn given(&self, name: &str) -> Option<f64> {
        self.values[self.index_of(name)?]
    }

    /// The word chosen for a parameter that takes words.
    pub(super) fn word(&self, name: &str) -> &'static str {
        match self
            .index_of(name)
            .map(|index| self.experiment.parameters[index].domain)
        {
            Some(Domain::Choice(words)) => words[self.value(name) as usize],
            _ => "",
        }
    }

    /// What this setup's `n`, `p`, `m` and `k` come to.
    pub(super) fn sizing(&self) -> Sizing {
        self.solve()
            .expect("a setup is solved before it is handed out")
    }

    fn solve(&self) -> Result<Sizing, Error> {
        let whole = |name| self.given(name).map(|value| value as u64);
        let k = self.given("k").map(|k| k as u32);
        sizing::solve(whole("n"), self.given("p"), whole("m"), k)
    }

    fn bare(experiment: &'static Experiment) -> Self {
        let defaults = experiment.parameters.iter().map(|each| each.default);
        let values = defaults.collect();
        Self { experiment, values }
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        let mut parameters = self.experiment.parameters.iter();
        parameters.position(|parameter| parameter.name == name)
    }

    fn set(&mut self, name: &str, value: Option<f64>) {
        if let Some(index) = self.index_of(name) {
            self.values[index] = value;
        }
    }

    /// Sets these values, and lets go of another size if that leaves all three given.
    fn with(&self, values: &[(&str, f64)]) -> Result<Self, SetupError> {
        let mut setup = self.clone();
        for &(name, value) in values {
            setup.set(name, Some(value));
        }
        let untouched = |size: &&&str| values.iter().all(|(name, _)| name != *size);
        if setup.sizes_given() == SIZES.len()
            && let Some(spare) = SIZES.iter().rfind(untouched)
        {
            setup.set(spare, None);
        }
        setup.checked()
    }

    fn solves(&self) -> bool {
        let mut parameters = self.experiment.parameters.iter();
        parameters.any(Parameter::is_solvable)
    }

    fn sizes_given(&self) -> usize {
        SIZES.iter().filter_map(|name| self.given(name)).count()
    }

    fn with_enough_sizes(mut self) -> Self {
        let underspecified = |setup: &Self| matches!(setup.solve(), Err(Error::Underspecified));
        for (name, usual) in [("p", 0.01), ("n", 1e6)] {
            if self.solves() && underspecified(&self) && self.given(name).is_none() {
                self.set(name, Some(usual));
            }
        }
        self
    }

    fn checked(self) -> Result<Self, SetupError> {
        if self.sizes_given() == SIZES.len() {
            let advice = "n, p and m cannot all be given: any two settle the third";
            return Err(SetupError(advice.to_owned()));
        }
        match self.solves().then(|| self.solve()) {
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
            setup.set(name, Some(value));
        }
        setup.with_enough_sizes().checked()
    }
}

/// Parses back to the same setup.
impl fmt::Display for Setup {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.experiment.id)?;
        for (parameter, value) in self.experiment.parameters.iter().zip(&self.values) {
            if let Some(value) = value {
                write!(out, " {}={}", parameter.name, parameter.write(*value))?;
            }
        }
        Ok(())
    }
}
