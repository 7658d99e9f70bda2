//! `verdicts`: films are queried, and sorted by the filter's answer and by the truth.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Live, Options};
use crate::filter::Encoding;
use crate::session::{Session, Verdict};
use crate::text::{human, number};

/// Some films, in the order that they are queried.
#[derive(Debug, Clone)]
pub struct Verdicts {
    /// Each title, and what its query comes to.
    pub films: Vec<(&'static str, Verdict)>,
}

impl Verdicts {
    /// The four outcomes and their names: members first, and maybe before no.
    pub const KINDS: [(Verdict, &str); 4] = [
        (Verdict::TruePositive, "true positive"),
        (Verdict::FalseNegative, "false negative"),
        (Verdict::FalsePositive, "false positive"),
        (Verdict::TrueNegative, "true negative"),
    ];

    pub(super) fn new(options: &Options, session: &Session) -> Result<Self, String> {
        let count = options.number("films", number::count, 1..=300, 20)?;
        session.check_sample(count)?;
        if session.filter().encoding() != Encoding::Text {
            return Err("`verdicts` needs a filter of text items".into());
        }
        let films = session.film_verdicts().take(count as usize).collect();
        Ok(Self { films })
    }

    /// Those of the first `queried` films that come to `verdict`.
    pub fn titles(&self, verdict: Verdict, queried: usize) -> Vec<&'static str> {
        let films = self.films[..queried].iter();
        let films = films.filter(|film| film.1 == verdict);
        films.map(|film| film.0).collect()
    }
}

impl Live for Verdicts {
    fn describe(&self, is_asking: bool) -> Vec<String> {
        let all = self.films.len();
        let kinds = Self::KINDS
            .iter()
            .filter(|_| !is_asking)
            .map(|(verdict, name)| {
                let titles = self.titles(*verdict, all);
                let count = human::plural(titles.len() as u64, name);
                match titles.len() {
                    1..=8 => format!("{count}: {}.", human::list(titles, "and")),
                    _ => format!("{count}."),
                }
            });
        let queried = format!("We query {}.", human::plural(all as u64, "film"));
        [queried].into_iter().chain(kinds).collect()
    }

    fn facts(&self) -> Value {
        let count = |verdict| self.titles(verdict, self.films.len()).len();
        json!({
            "films": self.films.len(),
            "true_positives": count(Verdict::TruePositive),
            "false_positives": count(Verdict::FalsePositive),
            "true_negatives": count(Verdict::TrueNegative),
            "false_negatives": count(Verdict::FalseNegative),
        })
    }

    fn duration(&self, is_asking: bool) -> Duration {
        Duration::from_secs(if is_asking { 0 } else { 4 })
    }
}
