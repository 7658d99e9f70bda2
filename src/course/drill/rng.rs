//! Seeded choices that come out the same on every platform.

use std::ops::RangeInclusive;

use crate::course::question::{Choice, Choices, Expects, Question};

/// Draws only 64-bit numbers: `fastrand`'s own `shuffle` and `choice` vary with the word size.
pub struct SeededRng(fastrand::Rng);

impl SeededRng {
    /// A generator for one `purpose`, so that two users of one seed draw different numbers.
    pub fn new(purpose: &str, seed: u64) -> Self {
        let seed = xxhash_rust::xxh3::xxh3_64_with_seed(purpose.as_bytes(), seed);
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn seed(&mut self) -> u64 {
        self.0.u64(..)
    }

    pub fn roll(&mut self, range: RangeInclusive<u64>) -> u64 {
        self.0.u64(range)
    }

    /// A number from 0 up to 1.
    pub fn share(&mut self) -> f64 {
        self.0.f64()
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.index(options.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.index(last + 1));
        }
    }

    /// The right option among the wrong ones, in any order.
    pub fn choices(&mut self, right: String, mut options: Vec<Choice>) -> Choices {
        self.shuffle(&mut options);
        let place = self.index(options.len() + 1);
        options.insert(
            place,
            Choice {
                text: right,
                why: String::new(),
            },
        );
        Choices::new(options, place).expect("a drill question has one to five wrong options")
    }

    /// Puts a question's options, if it has any, in a new order.
    pub fn shuffle_options(&mut self, question: &mut Question) {
        if let Expects::Choice(_) = question.expects {
            let wrong = question.mistakes().into_iter().map(|wrong| Choice {
                text: wrong.answer,
                why: wrong.why,
            });
            question.expects = Expects::Choice(self.choices(question.answer(), wrong.collect()));
        }
    }

    pub fn index(&mut self, length: usize) -> usize {
        self.0.u64(..length as u64) as usize
    }
}
