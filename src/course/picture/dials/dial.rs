//! One dial: the number that it sets, and the values that it stops at.

use crate::filter::MAX_K;
use crate::text::{human, number};

const MAX_NOTCHES: usize = 64;
pub(super) const MAX_BITS: u64 = 100_000;
const MAX_ITEMS: u64 = 10_000;

/// A number that a dial can set.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Variable {
    /// Hash functions.
    K,
    /// Bits.
    M,
    /// Items added.
    N,
    /// The rate to size the filter for.
    P,
}

impl Variable {
    /// In the order in which their dials are stacked.
    pub(super) const ALL: [Self; 4] = [Self::K, Self::M, Self::N, Self::P];

    /// What it counts, in a word.
    pub fn noun(self) -> &'static str {
        match self {
            Self::K => "hashes",
            Self::M => "bits",
            Self::N => "items",
            Self::P => "target",
        }
    }

    fn read(self, text: &str) -> Result<f64, String> {
        let (least, most) = match self {
            Self::K => (1, MAX_K.into()),
            Self::M => (1, MAX_BITS),
            Self::N => (0, MAX_ITEMS),
            Self::P => return number::rate(text).map_err(|error| error.to_string()),
        };
        match number::count(text).map_err(|error| error.to_string())? {
            value if (least..=most).contains(&value) => Ok(value as f64),
            _ => Err(format!(
                "{} is out of range: on a dial, {self} is {least} to {}",
                human::quoted(text),
                human::commas(most)
            )),
        }
    }
}

/// The values that one variable can take. With only one, it is fixed.
#[derive(Debug, Clone, PartialEq)]
pub struct Dial {
    /// What it sets.
    pub variable: Variable,
    /// Its value at each notch, from the left.
    pub values: Vec<f64>,
    /// Whether its rates were written as `1/128`.
    has_fractions: bool,
}

impl Dial {
    /// Reads `1..16`, `100..900 by 50` or a list such as `10% 1% 0.1%`.
    pub(super) fn new(variable: Variable, text: &str) -> Result<Self, String> {
        let values: Vec<_> = match text.split_once("..") {
            Some(_) if variable == Variable::P => {
                return Err("list the values of p, as in p=10% 1% 0.1%".into());
            }
            Some((low, rest)) => {
                let (high, step) = rest.split_once(" by ").unwrap_or((rest, "1"));
                let step = number::count(step).map_err(|error| error.to_string())?;
                let range = variable.read(low)? as usize..=variable.read(high)? as usize;
                let values = range.step_by(step.clamp(1, MAX_BITS) as usize);
                values.map(|value| value as f64).collect()
            }
            None => (text.split_whitespace())
                .map(|value| variable.read(value))
                .collect::<Result<_, _>>()?,
        };
        let rises = values.is_sorted_by(|left, right| left < right);
        let falls = values.is_sorted_by(|left, right| left > right);
        if !(1..=MAX_NOTCHES).contains(&values.len()) || !(rises || falls) {
            return Err(format!(
                "give {variable} from 1 to {MAX_NOTCHES} values in order, as in {variable}=10..200 by 10"
            ));
        }
        Ok(Self {
            variable,
            values,
            has_fractions: text.starts_with("1/"),
        })
    }

    /// Its value at a notch, as one would type it.
    pub fn label(&self, notch: usize) -> String {
        let value = self.values[notch];
        match self.variable {
            Variable::P if self.has_fractions => format!("1/{}", human::decimal(value.recip())),
            Variable::P => human::percent(value),
            _ => human::commas(value as u64),
        }
    }

    /// The notch at the right end.
    pub fn last(&self) -> usize {
        self.values.len() - 1
    }

    /// Its values in words, with the middle of a long list left out.
    pub(super) fn range(&self) -> String {
        let label = |notch| self.label(notch);
        match self.last() {
            last @ ..12 => human::list((0..=last).map(label), "or"),
            last => format!("{}, {} and so on to {}", label(0), label(1), label(last)),
        }
    }

    pub(super) fn nearest(&self, value: f64) -> usize {
        let distance = |notch: &usize| (self.values[*notch] - value).abs();
        let nearest = (0..self.values.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.unwrap_or(0)
    }

    /// The notch with the value that was typed.
    pub(super) fn notch(&self, text: &str) -> Result<usize, String> {
        let value = self.variable.read(text).ok();
        // A rate's label is rounded to four digits.
        let slack = f64::from(self.variable == Variable::P) * 1e-3;
        let found = value.and_then(|value| {
            let notch = self.nearest(value);
            ((self.values[notch] - value).abs() <= slack * value).then_some(notch)
        });
        found.ok_or_else(|| format!("{} can be {}", self.variable, self.range()))
    }
}
