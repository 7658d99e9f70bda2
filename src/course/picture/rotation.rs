//! `rotation`: two filters take turns to be emptied, and old items are forgotten.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Control, Live};
use crate::filter::{Filter, Kind};
use crate::session::Session;

const MAX_BITS: u64 = 256;
/// Minutes between one moment and the next.
const TICK: usize = 10;
const TICKS: usize = 21;
/// The minute at which the clock stops by itself: some items have gone, and others not yet.
const FIRST_STOP: usize = 170;

/// The two filters and their answers, every ten minutes for a little over three hours.
#[derive(Debug, Clone)]
pub struct Rotation {
    /// One for each tick.
    pub moments: Vec<RotationMoment>,
    /// The moment that the learner has turned to.
    selected: usize,
}

/// The two filters at one time.
#[derive(Debug, Clone)]
pub struct RotationMoment {
    /// Minutes since the start.
    pub minute: usize,
    /// Each filter's bits, by position.
    pub bits: [Vec<bool>; 2],
    /// The filter that takes new items.
    pub current: usize,
    /// For each of [`Rotation::ARRIVALS`], whether it has come and either filter answers maybe.
    pub remembered: [bool; 4],
}

impl Rotation {
    /// Each item, and the minute at which it is added.
    pub const ARRIVALS: [(&str, usize); 4] = [
        ("Titanic", 10),
        ("Avatar", 50),
        ("Rocky", 70),
        ("Alien", 110),
    ];

    pub(super) fn new(session: &Session) -> Result<Self, String> {
        let model = session.filter();
        if model.kind() != Kind::Standard || model.m() > MAX_BITS {
            return Err(format!(
                "`rotation` needs a standard filter of at most {MAX_BITS} bits"
            ));
        }
        Self::run(model).map_err(|error| error.to_string())
    }

    fn run(model: &Filter) -> Result<Self, crate::filter::Error> {
        let mut filters = [model.try_clone()?, model.try_clone()?];
        filters[1].clear();
        let mut moments = Vec::new();
        for minute in (0..TICKS).map(|tick| tick * TICK) {
            let current = minute / 60 % 2;
            if minute % 60 == 0 {
                filters[current].clear();
            }
            let mut remembered = [false; 4];
            for (index, (item, added)) in Self::ARRIVALS.into_iter().enumerate() {
                let item = model.encode(item)?;
                if added == minute {
                    filters[current].add_all(&[&item])?;
                }
                let maybe = filters.iter().any(|filter| filter.might_contain(&item));
                remembered[index] = added <= minute && maybe;
            }
            let bits = |filter: &Filter| (0..filter.m()).map(|at| filter.cell(at) > 0).collect();
            moments.push(RotationMoment {
                minute,
                bits: filters.each_ref().map(bits),
                current,
                remembered,
            });
        }
        Ok(Self {
            moments,
            selected: FIRST_STOP / TICK,
        })
    }

    /// The moments up to the one on show. A question stops the clock before the first rotation.
    pub fn so_far(&self, is_asking: bool, progress: f64) -> &[RotationMoment] {
        let now = match is_asking {
            true => 60 / TICK - 1,
            false => (self.selected as f64 * progress) as usize,
        };
        &self.moments[..=now]
    }

    /// For how many minutes an item was remembered, if it has been forgotten by the last of `moments`.
    pub fn lifetime(moments: &[RotationMoment], item: usize) -> Option<usize> {
        let added = Self::ARRIVALS[item].1;
        let mut later = moments.iter().filter(|moment| moment.minute > added);
        Some(later.find(|moment| !moment.remembered[item])?.minute - added)
    }

    /// A minute as `1:05`.
    pub fn clock(minute: usize) -> String {
        format!("{}:{:02}", minute / 60, minute % 60)
    }
}

impl Live for Rotation {
    fn describe(&self, is_asking: bool) -> Vec<String> {
        let said = |(index, (item, added)): (usize, (&str, usize))| {
            let end = Self::lifetime(&self.moments, index).filter(|_| !is_asking);
            let end = end.map(|kept| format!(", and forgotten {kept} minutes later"));
            format!(
                "{item} is added at {}{}.",
                Self::clock(added),
                end.unwrap_or_default()
            )
        };
        Self::ARRIVALS.into_iter().enumerate().map(said).collect()
    }

    fn facts(&self) -> Value {
        let items = 0..Self::ARRIVALS.len();
        json!({ "minutes": Vec::from_iter(items.map(|item| Self::lifetime(&self.moments, item))) })
    }

    fn duration(&self, is_asking: bool) -> Duration {
        Duration::from_secs(if is_asking { 0 } else { 5 })
    }

    fn is_locked(&self, is_asking: bool) -> bool {
        is_asking
    }

    fn controls(&self) -> Vec<&'static str> {
        vec!["time"]
    }

    fn control(&mut self, control: Control) {
        self.selected = control.moved(self.selected, TICKS);
    }
}
