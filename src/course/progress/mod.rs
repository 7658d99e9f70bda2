//! What is remembered about a learner: their lessons, drills, puzzles and language.
//!
//! Every change is a small [`Progress`] that is merged into the stored one. Merging only ever
//! adds, so two copies of the app, or two computers, can combine their work in any order.

mod format;
mod store;
mod tries;
mod version1;

use std::collections::{BTreeMap, BTreeSet};

pub use format::{Export, MAX_FILE_BYTES};
use serde::{Deserialize, Serialize};
pub use store::ProgressStore;
pub use tries::{FirstTry, Tries};

use crate::course::Language;
use crate::course::question::Standing;

/// Milliseconds since 1970, UTC.
pub type Timestamp = i64;

/// Everything that is remembered, keyed by ids so that lessons can be edited and reordered.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// By lesson key.
    pub lessons: BTreeMap<String, LessonRecord>,
    /// Every drill answer, oldest first.
    pub reviews: BTreeSet<Review>,
    /// The best score in each puzzle, by id, in points over par.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub puzzles: BTreeMap<String, u32>,
    /// When the learner last chose a language for listings, and which.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<(Timestamp, Language)>,
}

/// How far a learner has come in one lesson.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LessonRecord {
    /// When the learner was last here.
    pub at: Timestamp,
    /// The id of the step they were on.
    pub step: String,
    /// The ids of the steps they have seen.
    pub seen: BTreeSet<String>,
    /// How each question ended, by id.
    pub questions: BTreeMap<String, Standing>,
    /// The tries at each question, by id, whether or not it has ended.
    #[serde(default)]
    pub tries: BTreeMap<String, Tries>,
    /// Whether the lesson has earned its tick, which it keeps even if it gains questions.
    #[serde(default)]
    pub finished: bool,
}

/// One answer given in a drill.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Review {
    /// When it was given.
    pub at: Timestamp,
    /// The id of the written question or generator that asked.
    pub card: String,
    /// The topic it counts towards.
    pub topic: String,
    /// How it went.
    pub recall: Recall,
}

/// How well a drill question went.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Recall {
    /// Wrong, or revealed.
    Missed,
    /// Right after a hint or a wrong try, or only partly right.
    Shaky,
    /// Right, unaided.
    Solid,
}

impl Progress {
    /// The change that records a score in a puzzle. Only the lowest is kept.
    pub fn puzzle_score(id: impl Into<String>, over_par: u32) -> Self {
        Self {
            puzzles: [(id.into(), over_par)].into(),
            ..Self::default()
        }
    }

    /// The change that records a choice of language for listings.
    pub fn language_choice(language: Language, now: Timestamp) -> Self {
        Self {
            language: Some((now, language)),
            ..Self::default()
        }
    }

    /// The language last chosen for listings.
    pub fn language(&self) -> Option<Language> {
        self.language.map(|(_, language)| language)
    }

    /// Adds `other`'s work to this. The order of merging makes no difference.
    pub fn merge(&mut self, other: Self) {
        for (key, record) in other.lessons {
            self.lessons.entry(key).or_default().merge(record);
        }
        self.reviews.extend(other.reviews);
        for (id, score) in other.puzzles {
            let best = self.puzzles.entry(id).or_insert(score);
            *best = score.min(*best);
        }
        self.language = self.language.max(other.language);
    }

    /// Adds what has just happened. It counts as the latest, even if the clock was put back.
    pub fn record(&mut self, change: Self) {
        self.merge(change.dated_after(self));
    }

    fn dated_after(mut self, earlier: &Self) -> Self {
        let latest = earlier.lessons.values().map(|record| record.at).max();
        let next = latest.unwrap_or(0).saturating_add(1);
        for record in self.lessons.values_mut() {
            record.at = record.at.max(next);
            for tries in record.tries.values_mut() {
                tries.at = tries.at.max(next);
            }
        }
        if let (Some((at, _)), Some((before, _))) = (&mut self.language, earlier.language) {
            *at = before.saturating_add(1).max(*at);
        }
        self
    }
}

impl From<Review> for Progress {
    fn from(review: Review) -> Self {
        Self {
            reviews: [review].into(),
            ..Self::default()
        }
    }
}

impl LessonRecord {
    /// Adds `other`'s work to this.
    pub fn merge(&mut self, other: Self) {
        if (other.at, &other.step) > (self.at, &self.step) {
            (self.at, self.step) = (other.at, other.step);
        }
        self.seen.extend(other.seen);
        for (id, standing) in other.questions {
            let best = self.questions.entry(id).or_insert(standing);
            *best = standing.max(*best);
        }
        for (id, tries) in other.tries {
            let known = self.tries.entry(id).or_insert_with(|| tries.clone());
            known.merge(tries);
        }
        self.finished |= other.finished;
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::{btree_map, btree_set};
    use proptest::option;
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn any_progress() -> impl Strategy<Value = Progress> {
        let standing = prop_oneof![Just(Standing::Solved), Just(Standing::Revealed)];
        let first = select(&[FirstTry::Unknown, FirstTry::Wrong, FirstTry::Right]);
        let tries = (0..4i64, first, any::<bool>(), btree_set("[a-c]", 0..3)).prop_map(
            |(at, first, unaided, wrong)| Tries {
                at,
                first,
                unaided,
                wrong,
            },
        );
        let record = (
            0..4i64,
            "[a-c]",
            btree_set("[a-c]", 0..3),
            btree_map("[a-c]", standing, 0..3),
            btree_map("[a-c]", tries, 0..3),
            any::<bool>(),
        )
            .prop_map(
                |(at, step, seen, questions, tries, finished)| LessonRecord {
                    at,
                    step,
                    seen,
                    questions,
                    tries,
                    finished,
                },
            );
        let language = option::of((0..4i64, select(&[Language::Java, Language::Rust])));
        (
            btree_map("[a-b]", record, 0..3),
            btree_map("[a-b]", 0..4u32, 0..3),
            language,
        )
            .prop_map(|(lessons, puzzles, language)| Progress {
                lessons,
                puzzles,
                language,
                ..Progress::default()
            })
    }

    #[test]
    fn the_lowest_score_is_kept() {
        let mut progress = Progress::default();
        for score in [3, 1, 2] {
            progress.record(Progress::puzzle_score("detective", score));
        }
        assert_eq!(progress.puzzles["detective"], 1);
    }

    fn merged(mut left: Progress, right: &Progress) -> Progress {
        left.merge(right.clone());
        left
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn merging_ignores_order_and_repeats(a in any_progress(), b in any_progress()) {
            let both = merged(a.clone(), &b);
            prop_assert_eq!(&both, &merged(b.clone(), &a));
            prop_assert_eq!(&both, &merged(both.clone(), &b));
        }

        #[test]
        fn what_is_written_reads_back(progress in any_progress()) {
            prop_assert_eq!(Progress::from_json(&progress.to_json()).unwrap(), progress);
        }
    }
}
