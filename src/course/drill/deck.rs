//! Chooses which cards to ask, and in what order.

use std::iter;

use super::card::Card;
use super::interview::Interviewer;
use super::memory::Memory;
use super::rng::SeededRng;
use super::{Problem, ProblemResult, Topic};

/// What a drill covers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    /// Any topic.
    Everything,
    /// One topic.
    Topic(Topic),
    /// A timed interview that follows one scenario.
    Mock,
}

/// Which problems to ask.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DrillPlan {
    /// What they cover.
    pub focus: Focus,
    /// How many.
    pub count: usize,
    /// Decides every choice.
    pub seed: u64,
    /// Whether a [`Drill`](super::Drill) starts with what the learner's history shows to be weak.
    pub adapts: bool,
}

/// How many times as often a generator comes up as a written question: it never repeats itself.
const GENERATOR_WEIGHT: usize = 2;

/// Gives the next problem, having seen how the last one went.
pub(super) type Dealer = Box<dyn FnMut(Option<&ProblemResult>) -> Option<Problem> + Send>;

impl DrillPlan {
    /// A mock interview allows this long for each question, to be spent as the candidate likes.
    pub const SECONDS_PER_QUESTION: u64 = 120;

    /// The problems in a drill, unless another count is asked for.
    pub const USUAL_COUNT: usize = 10;

    /// The time that a mock interview of this many questions allows.
    pub fn seconds(self) -> u64 {
        self.count as u64 * Self::SECONDS_PER_QUESTION
    }

    /// The problems that the seed alone gives, made as they are needed. A mock interview goes as
    /// it would for right answers.
    pub fn problems(self) -> impl Iterator<Item = Problem> + Send {
        let mut deal = self.dealer(None);
        iter::from_fn(move || deal(None))
    }

    pub(super) fn dealer(self, memory: Option<&Memory>) -> Dealer {
        let cards = match self.focus {
            Focus::Everything => Card::all().collect(),
            Focus::Topic(only) => Card::all().filter(|card| card.topic() == only).collect(),
            Focus::Mock => {
                let mut interviewer = Interviewer::new(self.count, self.seed);
                return Box::new(move |last| interviewer.ask(last));
            }
        };
        let mut rng = SeededRng::new("deck", self.seed);
        let mut cards = endless(cards, memory, &mut rng).take(self.count);
        Box::new(move |_| Some(cards.next()?.problem(rng.seed())))
    }
}

/// The cards in order of need, if there is a history, and then round and round: generators evenly
/// spread among the written questions, and none of those twice until all have been asked.
fn endless(
    mut cards: Vec<Card>,
    memory: Option<&Memory>,
    rng: &mut SeededRng,
) -> impl Iterator<Item = Card> + use<> {
    rng.shuffle(&mut cards);
    let needed = memory.map(|memory| by_need(&cards, memory, rng));
    let (generated, written): (Vec<_>, Vec<_>) =
        cards.into_iter().partition(|card| card.is_generated());
    let share = generated.len() * GENERATOR_WEIGHT;
    let total = share + written.len();
    let (mut generated, mut written) = (generated.into_iter().cycle(), written.into_iter().cycle());
    let start = rng.roll(0..=total as u64) as usize;
    let mixed = (start..).map_while(move |turn| {
        if turn * share % total < share {
            generated.next()
        } else {
            written.next()
        }
    });
    needed.into_iter().flatten().chain(mixed)
}

/// Cards that are due, weakest first; then new ones, favouring weak topics; then the rest.
fn by_need(cards: &[Card], memory: &Memory, rng: &mut SeededRng) -> Vec<Card> {
    /// A new card of a topic at no strength is this much likelier than one at full strength.
    const WEAK_TOPIC_BOOST: f64 = 6.0;

    let rank = |&card: &Card| match memory.of(card) {
        Some(retention) => (
            if retention.is_due { 0 } else { 2 },
            retention.strength,
            card,
        ),
        None => {
            let weakness = 1.0 - memory.strength(card.topic()).level.unwrap_or(0.75);
            let kind = if card.is_generated() {
                GENERATOR_WEIGHT
            } else {
                1
            };
            let weight = kind as f64 * (1.0 + (WEAK_TOPIC_BOOST - 1.0) * weakness);
            (1, rng.share() / weight, card)
        }
    };
    let mut ranked: Vec<_> = cards.iter().map(rank).collect();
    ranked.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    ranked.into_iter().map(|(.., card)| card).collect()
}
