//! Spaced repetition. Only answers are stored; the schedule is replayed from them with FSRS.

use std::collections::HashMap;
use std::fmt;

use rs_fsrs::{Parameters, Rating};

use super::Topic;
use super::card::Card;
use crate::course::progress::{Progress, Recall, Timestamp};

/// A card is due once the chance of recalling it has fallen to this.
const TARGET_RECALL: f64 = 0.9;
const MILLISECONDS_PER_DAY: f64 = 86_400_000.0;
/// In days. Without a floor, a long run of misses takes stability to zero, and FSRS divides by it.
const MIN_STABILITY: f64 = 0.1;

/// How well one topic is known.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Strength {
    /// The topic.
    pub topic: Topic,
    /// From 0 to 1: the last marks on the cards tried, faded by time. `None` if none was tried.
    pub level: Option<f64>,
    /// Its written questions and generators.
    pub cards: usize,
    /// How many of them have been answered.
    pub tried: usize,
    /// How many of those should be asked again now.
    pub due: usize,
}

impl fmt::Display for Strength {
    /// `sizing: 75%, 4 of 10 tried, 1 due`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            topic,
            level,
            cards,
            tried,
            due,
        } = self;
        match level {
            Some(level) => write!(
                f,
                "{topic}: {:.0}%, {tried} of {cards} tried, {due} due",
                level * 100.0
            ),
            None => write!(f, "{topic}: not tried yet"),
        }
    }
}

/// The strength of every topic at `now`, in the order of [`Topic::ALL`].
pub fn strengths(progress: &Progress, now: Timestamp) -> Vec<Strength> {
    let memory = Memory::replay(progress, now);
    Topic::ALL
        .iter()
        .map(|&topic| memory.strength(topic))
        .collect()
}

/// How well one card is known.
#[derive(Debug, Clone, Copy)]
pub(super) struct Retention {
    pub strength: f64,
    pub is_due: bool,
}

/// How well each card that was ever answered is known, at one moment.
pub(super) struct Memory<'a>(HashMap<&'a str, Retention>);

impl<'a> Memory<'a> {
    pub fn replay(progress: &'a Progress, now: Timestamp) -> Self {
        let fsrs = Parameters::default();
        let mut cards: HashMap<&str, CardState> = HashMap::new();
        for review in &progress.reviews {
            // An imported file may come from a computer whose clock was wrong.
            let at = review.at.min(now);
            let before = cards.remove(review.card.as_str());
            cards.insert(
                &review.card,
                CardState::after(before, review.recall, at, &fsrs),
            );
        }
        let retention = |(id, card): (_, CardState)| {
            let chance = card.chance_of_recall(now);
            let is_due = card.last == Recall::Missed || chance <= TARGET_RECALL;
            (
                id,
                Retention {
                    strength: credit(card.last) * chance,
                    is_due,
                },
            )
        };
        Self(cards.into_iter().map(retention).collect())
    }

    pub fn of(&self, card: Card) -> Option<Retention> {
        self.0.get(card.id()).copied()
    }

    pub fn strength(&self, topic: Topic) -> Strength {
        let cards = || Card::all().filter(|card| card.topic() == topic);
        let tried: Vec<Retention> = cards().filter_map(|card| self.of(card)).collect();
        let total: f64 = tried.iter().map(|retention| retention.strength).sum();
        Strength {
            topic,
            level: (!tried.is_empty()).then(|| total / tried.len() as f64),
            cards: cards().count(),
            tried: tried.len(),
            due: tried.iter().filter(|retention| retention.is_due).count(),
        }
    }
}

/// What FSRS knows of a card after its latest answer.
///
/// The crate's own scheduler is not used: it counts in whole days, and never makes a right answer
/// due in fewer than three, however weak the memory.
struct CardState {
    difficulty: f64,
    stability: f64,
    last: Recall,
    at: Timestamp,
}

impl CardState {
    fn after(before: Option<Self>, last: Recall, at: Timestamp, fsrs: &Parameters) -> Self {
        let rating = match last {
            Recall::Missed => Rating::Again,
            Recall::Shaky => Rating::Hard,
            Recall::Solid => Rating::Good,
        };
        let (difficulty, stability) = match before {
            None => (fsrs.init_difficulty(rating), fsrs.init_stability(rating)),
            Some(
                card @ Self {
                    difficulty,
                    stability,
                    ..
                },
            ) => {
                let chance = card.chance_of_recall(at);
                let stability = match last {
                    Recall::Missed => fsrs
                        .next_forget_stability(difficulty, stability, chance)
                        .min(stability),
                    _ => fsrs.next_recall_stability(difficulty, stability, chance, rating),
                };
                (fsrs.next_difficulty(difficulty, rating), stability)
            }
        };
        Self {
            difficulty,
            stability: stability.max(MIN_STABILITY),
            last,
            at,
        }
    }

    fn chance_of_recall(&self, now: Timestamp) -> f64 {
        let days = now.saturating_sub(self.at) as f64 / MILLISECONDS_PER_DAY;
        Parameters::forgetting_curve(days, self.stability)
    }
}

fn credit(recall: Recall) -> f64 {
    match recall {
        Recall::Missed => 0.0,
        Recall::Shaky => 0.5,
        Recall::Solid => 1.0,
    }
}
