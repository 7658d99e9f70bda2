//! `dials`: turn k, m, n or p, and a real filter is built afresh at every notch.

mod dial;
mod parse;
mod reading;

use std::collections::BTreeSet;
use std::time::Duration;

pub use dial::{Dial, Variable};
pub use reading::{Quantity, Reading, Recipe};
use serde_json::{Value, json};

use super::{Control, Live};
use crate::filter::sizing;
use crate::session::name_value_pairs;
use crate::text::human;

const PLAY_TIME: Duration = Duration::from_secs(4);

/// A notch for each dial.
pub type Setting = Vec<usize>;

/// Dials over a filter, with a bar for each notch of the first.
#[derive(Debug, Clone, PartialEq)]
pub struct Dials {
    /// Those that turn. There is at least one.
    pub dials: Vec<Dial>,
    /// The one that the keys turn.
    pub selected: usize,
    /// What the bars measure.
    pub quantity: Quantity,
    /// The value at the top of their scale.
    pub top: f64,
    /// A level to rule across them.
    pub line: Option<f64>,
    formula: Formula,
    /// The other variables, by their place in [`Variable::ALL`]. One that is `None` is worked out.
    fixed: [Option<f64>; 4],
    /// The lowest rate along the first dial, as the step opens.
    lowest: f64,
    start: Setting,
    /// The setting while the step's question is open.
    guess: Setting,
    /// The setting at any other time.
    settled: Setting,
    /// Whether the question is answered on the dials. Any other question locks them.
    is_search: bool,
    is_asking: bool,
    /// The notches of the first dial that have been tried. On paper there are none.
    tried: BTreeSet<usize>,
    has_play: bool,
}

/// When the formula is on show.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
enum Formula {
    Always,
    Answered,
    Never,
}

impl Dials {
    /// Where the dials stand, `progress` of the way through their animation.
    pub fn setting(&self, is_asking: bool, progress: f64) -> Setting {
        let progress = if self.has_play { progress } else { 1.0 };
        let between = |(&from, &to): (&usize, &usize)| {
            (from as f64 + (to as f64 - from as f64) * progress).round() as usize
        };
        match is_asking {
            true => self.guess.clone(),
            false => self.start.iter().zip(&self.settled).map(between).collect(),
        }
    }

    /// The filter to build at a setting.
    pub fn recipe(&self, setting: &[usize]) -> Recipe {
        let mut values = self.fixed;
        for (dial, &notch) in self.dials.iter().zip(setting) {
            values[dial.variable as usize] = Some(dial.values[notch]);
        }
        let [k, m, n, p] = values;
        let n = n.or(m).unwrap_or(0.0);
        let sized = p.map(|p| (n * sizing::bits_per_item(p)).ceil().max(1.0));
        let (n, m) = (n as u64, m.or(sized).unwrap_or(1.0) as u64);
        let k = k.map_or_else(|| sizing::best_k(n, m), |k| k as u32);
        Recipe { k, m, n, p }
    }

    /// The filters with every dial at one end or the other, among which are the largest.
    pub fn extremes(&self) -> impl Iterator<Item = Recipe> {
        (0..1usize << self.dials.len()).map(|ends| {
            let dials = self.dials.iter().enumerate();
            let setting = dials.map(|(index, dial)| (ends >> index & 1) * dial.last());
            self.recipe(&Vec::from_iter(setting))
        })
    }

    /// The bar at each notch of the first dial, unless the learner has yet to come to it.
    pub fn bars(&self, is_asking: bool, progress: f64) -> Vec<Option<f64>> {
        let setting = self.setting(is_asking, progress);
        let is_shown = |notch: usize| match (is_asking, self.is_search) {
            (true, true) => self.tried.is_empty() || self.tried.contains(&notch),
            (false, _) if progress >= 1.0 => true,
            _ => notch <= setting[0],
        };
        let bar = |(notch, setting): (usize, Setting)| {
            is_shown(notch).then(|| self.quantity.of(&self.recipe(&setting).reading()))
        };
        self.along(0, &setting).enumerate().map(bar).collect()
    }

    /// The formula with the reading's numbers in it, if the step shows it now.
    pub fn formula(&self, reading: &Reading, is_asking: bool) -> Option<String> {
        let is_shown = match self.formula {
            Formula::Always => true,
            Formula::Answered => !is_asking,
            Formula::Never => false,
        };
        is_shown.then(|| self.quantity.formula(reading))
    }

    /// The playground commands that make the filter on show, one to a line.
    pub fn commands(&self, is_asking: bool) -> String {
        let Recipe { k, m, n, .. } = self.recipe(&self.setting(is_asking, 1.0));
        let new = format!("new m={m} k={k} hash=mixed");
        if n == 0 {
            new
        } else {
            format!("{new}\nfill {n}")
        }
    }

    /// The filter on show, in sentences.
    pub fn reading_in_words(&self, is_asking: bool) -> Vec<String> {
        let setting = self.setting(is_asking, 1.0);
        let reading = self.recipe(&setting).reading();
        let (Recipe { k, m, n, .. }, quantity) = (reading.recipe, self.quantity);
        let mut lines = vec![format!(
            "{} in {}, with {}: {} set. {}: {}.",
            human::plural(n, "item"),
            human::plural(m, "bit"),
            human::plural(k.into(), "hash"),
            Quantity::Fill.write(reading.fill),
            quantity.name(),
            quantity.write(quantity.of(&reading))
        )];
        lines.extend(self.formula(&reading, is_asking));
        lines
    }

    /// The learner's setting as they would type it, while they are looking for the answer.
    pub fn guess(&self) -> Option<String> {
        (self.is_search && self.is_asking).then(|| self.write(&self.guess))
    }

    /// Turns to a typed setting, such as `k=5`.
    pub fn turn_to(&mut self, text: &str) -> Result<(), String> {
        if self.is_locked(self.is_asking) {
            return Err("the dials turn once you have answered".into());
        }
        for (control, notch) in self.read(text)? {
            self.control(Control::Set { control, notch });
        }
        Ok(())
    }

    /// Makes the dials the way to answer the step's question, with `text` as the solution.
    pub(in crate::course) fn set_solution(&mut self, text: &str) -> Result<(), String> {
        self.settled = self.read_all(text)?;
        (self.is_search, self.has_play) = (true, false);
        Ok(())
    }

    /// Reads a setting that names every dial.
    pub(in crate::course) fn read_all(&self, text: &str) -> Result<Setting, String> {
        let given = self.read(text)?;
        let notch = |index| Some(given.iter().rfind(|(dial, _)| *dial == index)?.1);
        let setting = (0..self.dials.len()).map(notch).collect::<Option<_>>();
        setting.ok_or_else(|| self.advice())
    }

    /// `k=7 m=1,000`.
    pub(in crate::course) fn write(&self, setting: &[usize]) -> String {
        let pair =
            |(dial, &notch): (&Dial, &usize)| format!("{}={}", dial.variable, dial.label(notch));
        Vec::from_iter(self.dials.iter().zip(setting).map(pair)).join(" ")
    }

    /// `setting`, with one dial at each of its notches in turn.
    pub(in crate::course) fn along(
        &self,
        dial: usize,
        setting: &[usize],
    ) -> impl Iterator<Item = Setting> {
        (0..=self.dials[dial].last()).map(move |notch| {
            let mut setting = setting.to_vec();
            setting[dial] = notch;
            setting
        })
    }

    /// The figures at a setting, by name.
    pub(in crate::course) fn figures(&self, setting: &[usize]) -> Value {
        let mut figures = json!(self.recipe(setting).reading());
        figures["lowest"] = self.lowest.into();
        figures
    }

    /// Each dial that `text` names, with its notch. A bare value is for the first dial.
    fn read(&self, text: &str) -> Result<Vec<(usize, usize)>, String> {
        let (bare, pairs) = name_value_pairs(text);
        let bare =
            (pairs.is_empty() || !bare.is_empty()).then_some((self.dials[0].variable.into(), bare));
        let turn = |(name, value): (&str, &str)| {
            let is_named = |dial: &Dial| name.eq_ignore_ascii_case(dial.variable.into());
            let index = self.dials.iter().position(is_named);
            let index = index.ok_or_else(|| self.advice())?;
            Ok((index, self.dials[index].notch(value)?))
        };
        bare.into_iter().chain(pairs).map(turn).collect()
    }

    fn advice(&self) -> String {
        format!("write a setting like {}", self.write(&self.start))
    }
}

impl Live for Dials {
    fn describe(&self, is_asking: bool) -> Vec<String> {
        let (mut lines, quantity) = (self.reading_in_words(is_asking), self.quantity);
        if !is_asking {
            let bars = self.bars(false, 1.0).into_iter().flatten().enumerate();
            let dial = &self.dials[0];
            let bar = |(notch, bar)| format!("{}: {}", dial.label(notch), quantity.write(bar));
            let bars = Vec::from_iter(bars.map(bar)).join("; ");
            lines.push(format!("For each {}. {bars}.", dial.variable));
        }
        if !self.is_locked(is_asking) {
            let range = |dial: &Dial| format!("{} can be {}", dial.variable, dial.range());
            let ranges = Vec::from_iter(self.dials.iter().map(range)).join("; ");
            let now = self.write(&self.setting(is_asking, 1.0));
            lines.push(format!("To move a dial, type turn {now}, where {ranges}."));
        }
        lines
    }

    fn facts(&self) -> Value {
        let mut facts = self.figures(&self.settled);
        facts["start"] = self.figures(&self.start);
        facts
    }

    fn duration(&self, is_asking: bool) -> Duration {
        PLAY_TIME * u32::from(self.has_play && !is_asking)
    }

    fn is_locked(&self, is_asking: bool) -> bool {
        is_asking && !self.is_search
    }

    fn controls(&self) -> Vec<&'static str> {
        let count = self.dials.len();
        let dials = self.dials.iter().cycle().skip(self.selected).take(count);
        dials.map(|dial| dial.variable.noun()).collect()
    }

    fn control(&mut self, control: Control) {
        let count = self.dials.len();
        self.selected = match control {
            Control::Turn(_) => self.selected,
            Control::Select(by) => {
                (self.selected as isize + by).rem_euclid(count as isize) as usize
            }
            Control::Set { control, .. } => control.min(count - 1),
        };
        let setting = match self.is_asking {
            true => &mut self.guess,
            false => &mut self.settled,
        };
        let notch = &mut setting[self.selected];
        *notch = control.moved(*notch, self.dials[self.selected].values.len());
        self.tried.insert(setting[0]);
    }

    fn set_asking(&mut self, is_asking: bool) {
        self.is_asking = is_asking;
        self.guess = self.start.clone();
        self.tried = [self.start[0]].into();
    }
}
