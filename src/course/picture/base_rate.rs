//! The share of queries that are for members, as the pictures that depend on it take it.

use super::{Control, Options};
use crate::session::Session;
use crate::text::{human, number};

/// How many of a picture's queries are for members: one of a few counts, which a dial may change.
#[derive(Debug, Clone)]
pub struct BaseRate {
    /// All the queries.
    pub queries: usize,
    /// The counts to choose from, rising.
    pub notches: &'static [usize],
    /// Which of them is on show.
    pub notch: usize,
    /// Whether the learner can change it.
    pub has_dial: bool,
    /// The filter's answers to as many keys that were never added.
    non_member_answers: Vec<bool>,
}

impl BaseRate {
    /// Reads `members=` and `dial=`, and puts the queries to the step's filter.
    pub(super) fn new(
        options: &Options,
        session: &Session,
        queries: usize,
        notches: &'static [usize],
        default: usize,
    ) -> Result<Self, String> {
        let share = |count: usize| count as f64 / queries as f64;
        let wanted = options.number("members", number::rate, 0.0..=1.0, share(default))?;
        let is_wanted = |count: &usize| (share(*count) - wanted).abs() < 1e-9;
        let notch = notches.iter().position(is_wanted).ok_or_else(|| {
            let shares = notches.iter().map(|count| human::percent(share(*count)));
            format!("here members can be {}", human::list(shares, "or"))
        })?;
        let has_dial = match options.text("dial") {
            None => false,
            Some(name) if name.eq_ignore_ascii_case("members") => true,
            Some(_) => return Err("the only dial here is `dial=members`".into()),
        };
        let non_members = session.non_members(queries as u64)?;
        let most = notches.last().map_or(0, |most| *most as u64);
        if !session.finds_filled(most) {
            return Err(format!(
                "this picture needs a filter that holds {most} made-up items or more; run `fill` first"
            ));
        }
        Ok(Self {
            queries,
            notches,
            notch,
            has_dial,
            non_member_answers: non_members.map(|(_, maybe)| maybe).collect(),
        })
    }

    /// The queries that are for members.
    pub fn members(&self) -> usize {
        self.notches[self.notch]
    }

    /// The same as a share of all the queries.
    pub fn share(&self) -> f64 {
        self.members() as f64 / self.queries as f64
    }

    /// Whether each of the other queries gets a maybe.
    pub fn non_members(&self) -> &[bool] {
        &self.non_member_answers[..self.queries - self.members()]
    }

    /// How many of them do.
    pub fn false_positives(&self) -> usize {
        self.non_members().iter().filter(|maybe| **maybe).count()
    }

    /// The queries that get a maybe, true or false.
    pub fn maybes(&self) -> usize {
        self.members() + self.false_positives()
    }

    pub(super) fn controls(&self) -> Vec<&'static str> {
        Vec::from_iter(self.has_dial.then_some("base rate"))
    }

    pub(super) fn control(&mut self, control: Control) {
        if self.has_dial {
            self.notch = control.moved(self.notch, self.notches.len());
        }
    }
}
