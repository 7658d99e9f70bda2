//! `dots`: a thousand queries to the step's filter, and how many of their maybes are true.

use std::time::Duration;

use serde_json::{Value, json};

use super::{BaseRate, Control, Live, Options};
use crate::session::Session;
use crate::text::human;

const QUERIES: usize = 1000;
const MEMBER_COUNTS: &[usize] = &[1, 2, 5, 10, 20, 50, 100];

/// A field of queries, a few of them for members.
#[derive(Debug, Clone)]
pub struct DotField {
    /// The queries, and how many are for members.
    pub base_rate: BaseRate,
}

impl DotField {
    pub(super) fn new(options: &Options, session: &Session) -> Result<Self, String> {
        let base_rate = BaseRate::new(options, session, QUERIES, MEMBER_COUNTS, 1)?;
        Ok(Self { base_rate })
    }

    /// The share of the maybes that are true.
    fn precision(&self) -> f64 {
        self.base_rate.members() as f64 / self.base_rate.maybes() as f64
    }
}

impl Live for DotField {
    fn describe(&self, is_asking: bool) -> Vec<String> {
        let (queries, members) = (human::commas(QUERIES as u64), self.base_rate.members());
        let mut lines = vec![format!("Queries: {queries}. For members: {members}.")];
        if !is_asking {
            lines.push(format!(
                "Maybes: {}, of which {members} true and {} false. So {} of the maybes are true.",
                self.base_rate.maybes(),
                self.base_rate.false_positives(),
                human::percent(self.precision())
            ));
        }
        lines
    }

    fn facts(&self) -> Value {
        json!({
            "queries": QUERIES,
            "members": self.base_rate.members(),
            "false_positives": self.base_rate.false_positives(),
            "maybes": self.base_rate.maybes(),
            "precision": self.precision(),
        })
    }

    fn duration(&self, is_asking: bool) -> Duration {
        Duration::from_secs(if is_asking { 0 } else { 3 })
    }

    fn is_locked(&self, is_asking: bool) -> bool {
        is_asking
    }

    fn controls(&self) -> Vec<&'static str> {
        self.base_rate.controls()
    }

    fn control(&mut self, control: Control) {
        self.base_rate.control(control);
    }
}
