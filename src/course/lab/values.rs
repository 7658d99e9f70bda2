//! The values of an experiment's parameters, as the experiment reads them.

use super::Parameter;
use super::parameter::Domain;
use crate::filter::Error;
use crate::filter::sizing::{self, Sizing};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Values {
    parameters: &'static [Parameter],
    /// `None` for a parameter that is worked out from the others.
    values: Vec<Option<f64>>,
}

impl Values {
    pub fn defaults(parameters: &'static [Parameter]) -> Self {
        let values = parameters.iter().map(|each| each.default).collect();
        Self { parameters, values }
    }

    /// A parameter's value, given or worked out.
    pub fn value(&self, name: &str) -> f64 {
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

    pub fn given(&self, name: &str) -> Option<f64> {
        self.values[self.index_of(name)?]
    }

    /// The word chosen for a parameter that takes words.
    pub fn word(&self, name: &str) -> &'static str {
        match self
            .index_of(name)
            .map(|index| self.parameters[index].domain)
        {
            Some(Domain::Choice(words)) => words[self.value(name) as usize],
            _ => "",
        }
    }

    /// What this setup's `n`, `p`, `m` and `k` come to.
    pub fn sizing(&self) -> Sizing {
        self.solve()
            .expect("a setup is solved before it is handed out")
    }

    pub fn solve(&self) -> Result<Sizing, Error> {
        let whole = |name| self.given(name).map(|value| value as u64);
        let k = self.given("k").map(|k| k as u32);
        sizing::solve(whole("n"), self.given("p"), whole("m"), k)
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        let mut parameters = self.parameters.iter();
        parameters.position(|parameter| parameter.name == name)
    }

    pub fn set(&mut self, name: &str, value: Option<f64>) {
        if let Some(index) = self.index_of(name) {
            self.values[index] = value;
        }
    }
}
