//! Interview practice: written questions, generated problems, and what to ask next.
//!
//! A card is a written question or a [`Generator`]. A [`DrillPlan`] deals cards as [`Problem`]s, a
//! [`Drill`] takes one learner through them, and [`strengths`] reads the history that it leaves.

mod card;
mod deck;
mod generators;
mod memory;
mod problem;
mod report;
mod rng;
mod session;
mod topic;
mod written;

pub use card::written_problems;
pub use deck::{DrillPlan, Focus};
pub use generators::{GENERATORS, Generator, generate};
pub use memory::{Strength, strengths};
pub use problem::{Essay, Link, Problem, Task};
pub use report::{ProblemResult, clock};
pub(super) use rng::SeededRng;
pub use session::{Drill, Phase};
pub use topic::{Round, Topic, UnknownTopic};
