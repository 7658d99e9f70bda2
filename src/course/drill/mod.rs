//! Interview practice: written questions, generated problems, and what to ask next.
//!
//! A card is a written question or a [`Generator`]. A [`DrillPlan`] deals cards as [`Problem`]s, a
//! [`Drill`] takes one learner through them, and [`strengths`] reads the history that it leaves.
//! A mock interview follows a scenario instead, whose questions each count towards a card.

mod card;
mod deck;
mod generators;
mod interview;
mod memory;
mod problem;
mod report;
mod rng;
mod scenario;
mod session;
mod situation;
mod tomorrow;
mod topic;
mod written;

pub use card::written_problems;
pub use deck::{DrillPlan, Focus};
pub use generators::{GENERATORS, Generator, generate};
pub use memory::{Strength, strengths};
pub use problem::{Essay, Link, Problem, Task};
pub use report::{ProblemResult, Revision, clock, revisions};
pub(super) use rng::SeededRng;
pub use session::{Drill, Phase};
pub use situation::{Situation, Stage};
pub use tomorrow::{Activity, interview_tomorrow};
pub use topic::{Round, Topic, UnknownTopic};
