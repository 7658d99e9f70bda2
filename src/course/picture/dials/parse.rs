//! Reads the options of `dials`. What they leave out comes from the step's filter.

use std::str::FromStr;

use strum::VariantNames;

use super::dial::MAX_BITS;
use super::{Dial, Dials, Formula, Quantity, Recipe, Variable};
use crate::course::picture::Options;
use crate::filter::MAX_K;
use crate::session::Summary;
use crate::text::{human, number};

/// Every bar is a filter, and all are built for each frame.
const MAX_PROBES: u64 = 500_000;
/// Hashing an item takes about as long as this many probes.
const PROBES_PER_HASH: u64 = 4;

impl Dials {
    pub(in crate::course::picture) fn new(
        options: &Options,
        filter: &Summary,
    ) -> Result<Self, String> {
        let texts = Variable::ALL.map(|variable| options.text(variable.into()));
        let [_, m, n, p] = texts;
        if p.is_some() && (m.is_some() || texts[0].is_some() || n == Some("m")) {
            return Err("p decides m and k, so give `dials` only n with it".into());
        }
        let current = [
            f64::from(filter.k.min(MAX_K)),
            filter.m as f64,
            filter.items.unwrap_or(0) as f64,
            filter.target.unwrap_or(filter.estimated_fpp),
        ];
        let (mut dials, mut start, mut fixed) = (Vec::new(), Vec::new(), [None; 4]);
        for ((variable, text), current) in Variable::ALL.into_iter().zip(texts).zip(current) {
            fixed[variable as usize] = match (variable, text) {
                (Variable::K, Some("best")) | (Variable::N, Some("m")) => None,
                (Variable::P, None) => None,
                (Variable::K | Variable::M, None) if p.is_some() => None,
                (_, None) => Some(current),
                (_, Some(text)) => match Dial::new(variable, text)? {
                    dial if dial.last() == 0 => Some(dial.values[0]),
                    dial => {
                        start.push(dial.nearest(current));
                        dials.push(dial);
                        None
                    }
                },
            };
        }
        let Some(first) = dials.first() else {
            return Err("`dials` needs a range to turn through, such as k=1..16".into());
        };
        let play = options.text("play").map(|text| first.notch(text));
        let mut settled = start.clone();
        settled[0] = play.transpose()?.unwrap_or(start[0]);
        let mut picture = Self {
            selected: 0,
            quantity: word(options, "bars", Quantity::Rate)?,
            formula: word(options, "formula", Formula::Always)?,
            line: level(options, "line")?,
            top: 1.0,
            lowest: 0.0,
            is_search: false,
            is_asking: false,
            tried: Default::default(),
            has_play: settled != start,
            guess: start.clone(),
            dials,
            fixed,
            start,
            settled,
        };
        picture.check_size()?;
        let (mut highest, mut lowest) = (picture.line.unwrap_or(f64::MIN_POSITIVE), 1.0_f64);
        for setting in picture.along(0, &picture.start) {
            let reading = picture.recipe(&setting).reading();
            highest = highest.max(picture.quantity.of(&reading));
            lowest = lowest.min(reading.rate);
        }
        picture.top = level(options, "top")?.unwrap_or(rounded_up(highest));
        picture.lowest = lowest;
        Ok(picture)
    }

    fn check_size(&self) -> Result<(), String> {
        let notches: usize = self.dials.iter().map(|dial| dial.values.len()).sum();
        let is_small = |Recipe { k, m, n, .. }| {
            let probes = n.saturating_mul((u64::from(k) + PROBES_PER_HASH) * notches as u64);
            m <= MAX_BITS && probes <= MAX_PROBES
        };
        match self.extremes().all(is_small) {
            true => Ok(()),
            false => Err(
                "`dials` builds a filter at every notch; give it fewer bits, items or notches"
                    .into(),
            ),
        }
    }
}

fn word<T: FromStr + VariantNames>(
    options: &Options,
    name: &'static str,
    default: T,
) -> Result<T, String> {
    options.text(name).map_or(Ok(default), |text| {
        let advice = |_| format!("in `dials`, {name} is {}", human::list(T::VARIANTS, "or"));
        text.parse().map_err(advice)
    })
}

/// A height on the bars' scale.
fn level(options: &Options, name: &'static str) -> Result<Option<f64>, String> {
    let read = |_| options.number(name, number::real, 1e-9..=1e6, 1.0);
    options.text(name).map(read).transpose()
}

/// The next number up that has one significant digit.
fn rounded_up(value: f64) -> f64 {
    let unit = 10f64.powf(value.log10().floor());
    (value / unit).ceil() * unit
}
