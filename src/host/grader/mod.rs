//! Tests a learner's own Bloom filter, written in any language.
//!
//! A source file or a command becomes a [`Program`] that speaks the line protocol. Each [`Check`]
//! starts it afresh and sends it scripts. The replies are held first to the rules that every
//! Bloom filter obeys, then to the rates that its size promises. After the last check, the
//! diagnosis weighs the failures, runs experiments of its own, and names one cause.

mod cause;
mod check;
mod diagnosis;
mod error;
mod excerpt;
mod finding;
mod grade;
mod item;
mod judge;
mod language;
mod process;
mod program;
mod rates;
mod reply;
mod rules;
mod score;
mod script;
mod shape;
mod shrink;
mod similarity;
mod stats;
mod transcript;
mod trial;

pub use check::Check;
pub use error::Error;
pub use finding::Status;
pub use grade::{CheckResult, Event, Grade, Options, grade};
pub use language::Language;
pub use program::Program;
pub use score::score;
pub use similarity::copies_solution;
pub use transcript::Transcript;
