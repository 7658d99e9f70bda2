//! Spaced repetition. Only answers are stored; the schedule is replayed from them with FSRS.

use std::collections::HashMap;

use chrono::DateTime;
use rs_fsrs::{FSRS, Parameters, Rating};

use super::Topic;
use super::deck::Card;
use crate::course::progress::{Progress, Recall, Timestamp};

/// In days. Without a floor, a long run of misses takes stability to zero, and FSRS divides by it.
const LEAST_STABILITY: f64 = 0.1;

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
pub(super) struct Held {
    pub strength: f64,
    pub is_due: bool,
}

/// How well each card that was ever answered is known, at one moment.
pub(super) struct Memory<'a>(HashMap<&'a str, Held>);

impl<'a> Memory<'a> {
    pub fn replay(progress: &'a Progress, now: Timestamp) -> Self {
        // Steps of minutes are for cramming: they would make every card due by the end of a drill.
        let fsrs = FSRS::new(Parameters {
            enable_short_term: false,
            ..Parameters::default()
        });
        // An imported file may come from a computer whose clock was wrong.
        let date =
            |at: Timestamp| DateTime::from_timestamp_millis(at.min(now).max(0)).unwrap_or_default();
        let mut schedules: HashMap<&str, (rs_fsrs::Card, Recall)> = HashMap::new();
        for review in &progress.reviews {
            let (before, _) = schedules.remove(review.card.as_str()).unzip();
            let rating = match review.recall {
                Recall::Missed => Rating::Again,
                Recall::Shaky => Rating::Hard,
                Recall::Solid => Rating::Good,
            };
            let mut after = fsrs
                .next(before.unwrap_or_default(), date(review.at), rating)
                .card;
            after.stability = after.stability.max(LEAST_STABILITY);
            schedules.insert(&review.card, (after, review.recall));
        }
        let held = schedules.into_iter().map(|(id, (schedule, last))| {
            let strength = credit(last) * schedule.get_retrievability(date(now));
            (
                id,
                Held {
                    strength,
                    is_due: last == Recall::Missed || schedule.due <= date(now),
                },
            )
        });
        Self(held.collect())
    }

    pub fn of(&self, card: Card) -> Option<Held> {
        self.0.get(card.id()).copied()
    }

    pub fn strength(&self, topic: Topic) -> Strength {
        let cards = || Card::all().filter(|card| card.topic() == topic);
        let tried: Vec<Held> = cards().filter_map(|card| self.of(card)).collect();
        let total: f64 = tried.iter().map(|held| held.strength).sum();
        Strength {
            topic,
            level: (!tried.is_empty()).then(|| total / tried.len() as f64),
            cards: cards().count(),
            tried: tried.len(),
            due: tried.iter().filter(|held| held.is_due).count(),
        }
    }
}

fn credit(recall: Recall) -> f64 {
    match recall {
        Recall::Missed => 0.0,
        Recall::Shaky => 0.5,
        Recall::Solid => 1.0,
    }
}
