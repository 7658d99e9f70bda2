//! The filter that a setting of the dials makes, and what can be read off it.

use serde::Serialize;

use crate::course::lab::Unit;
use crate::filter::{Encoding, Filter, Scheme, Spec, sizing};
use crate::session::Keys;
use crate::text::human;

/// What to build.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Recipe {
    /// Hash functions.
    pub k: u32,
    /// Bits.
    pub m: u64,
    /// Items added.
    pub n: u64,
    /// The rate that it was sized for, if it was.
    pub p: Option<f64>,
}

impl Recipe {
    /// The filter that `new m=… k=… hash=mixed` and `fill` would make.
    pub fn filter(self) -> Filter {
        let spec = Spec {
            m: Some(self.m),
            k: Some(self.k),
            scheme: Some(Scheme::Mixed),
            ..Spec::default()
        };
        let built = Filter::new(&spec).and_then(|mut filter| {
            Keys::members(Encoding::Text).batches(0..self.n, |keys| {
                filter.add_all(&Vec::from_iter(keys.iter().map(|key| key.as_bytes())))
            })?;
            Ok(filter)
        });
        built.expect("dials keep m and k in range")
    }

    /// Builds the filter, and reads it.
    pub fn reading(self) -> Reading {
        let filter = self.filter();
        let fill = filter.ones() as f64 / self.m as f64;
        Reading {
            recipe: self,
            ones: filter.ones(),
            fill,
            zeros: 1.0 - fill,
            rate: filter.estimated_fpp(),
            bits_per_item: self.m as f64 / self.n.max(1) as f64,
        }
    }
}

/// One real filter's figures.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Reading {
    /// What was built.
    #[serde(flatten)]
    pub recipe: Recipe,
    /// Bits that are 1.
    pub ones: u64,
    /// Their share.
    pub fill: f64,
    /// The share that are 0.
    pub zeros: f64,
    /// Its false positive rate, from its bits.
    pub rate: f64,
    /// m / n.
    pub bits_per_item: f64,
}

/// What the bars measure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Quantity {
    /// The false positive rate.
    Rate,
    /// The share of bits that are 1.
    Fill,
    /// The share that are 0.
    Zeros,
    /// Hash functions.
    K,
    /// Bits per item.
    Bits,
}

impl Quantity {
    /// Its name, to start a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rate => "False positive rate",
            Self::Fill => "Bits that are 1",
            Self::Zeros => "Bits that are still 0",
            Self::K => "Hash functions",
            Self::Bits => "Bits per item",
        }
    }

    /// Its value for one filter.
    pub fn of(self, reading: &Reading) -> f64 {
        match self {
            Self::Rate => reading.rate,
            Self::Fill => reading.fill,
            Self::Zeros => reading.zeros,
            Self::K => reading.recipe.k.into(),
            Self::Bits => reading.bits_per_item,
        }
    }

    /// A value of it, for people.
    pub fn write(self, value: f64) -> String {
        match self {
            Self::Rate | Self::Fill | Self::Zeros => Unit::Rate.write(value),
            Self::K | Self::Bits => Unit::Real.write(value),
        }
    }

    /// The formula for it, with this filter's numbers put in.
    pub fn formula(self, reading: &Reading) -> String {
        let Recipe { k, m, n, p } = reading.recipe;
        let short = |value| Unit::Real.write(value);
        let probes = n * u64::from(k);
        let p = p.unwrap_or(reading.rate);
        let odds = human::commas(p.recip().round() as u64);
        let (working, value) = match self {
            Self::Rate => {
                let power = human::superscript(k);
                let working = format!("fill{power} = {}{power}", short(reading.fill));
                (working, reading.rate)
            }
            Self::Zeros => {
                let power = human::superscript(probes as u32);
                let value = (1.0 - 1.0 / m as f64).powf(probes as f64);
                (format!("expected: ({}/{m}){power}", m - 1), value)
            }
            Self::Fill => (
                format!("expected: 1 − e^(−{})", short(probes as f64 / m as f64)),
                sizing::expected_fill(n, m, k),
            ),
            Self::K => (format!("log₂({odds})"), sizing::lower_bound_bits(p)),
            Self::Bits => (
                format!("log₂({odds}) / ln 2"),
                sizing::lower_bound_bits(p) / std::f64::consts::LN_2,
            ),
        };
        format!("{working} = {}", self.write(value))
    }
}
