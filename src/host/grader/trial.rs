//! One script put to the program, and the first thing that went wrong.

use std::time::Duration;

use super::error::Error;
use super::process::{Ending, Program};
use super::reply::{Replies, Reply};
use super::rules::{self, Violation};
use super::script::{Batch, Request, Script, Verb};

/// Something that is wrong for certain, as against a rate that is out of range.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    Hang,
    Flood,
    Crash,
    /// A line that is not a reply.
    Stray,
    /// A clean exit with lines unanswered.
    Silence,
    Violation(Violation),
}

/// A script and what came of it.
pub struct Trial {
    pub script: Script,
    pub replies: Replies,
    pub ending: Ending,
    /// The end of the program's standard error.
    pub errors: String,
    pub fault: Option<Fault>,
    /// The index of the line at fault. A crash or a hang has none, since it may have
    /// swallowed buffered replies.
    pub line: Option<usize>,
}

impl Trial {
    pub fn run(
        program: &Program,
        script: Script,
        time_limit: Duration,
        judge_adds: bool,
    ) -> Result<Self, Error> {
        let run = program.run(&script, time_limit)?;
        let replies = Replies::read(&script, &run.output);
        let answered = replies.words.len();
        let (fault, line) = match run.ending {
            Ending::TimedOut(_) => (Some(Fault::Hang), None),
            Ending::Flooded { .. } => (Some(Fault::Flood), None),
            Ending::Exited(status) if !status.success() => (Some(Fault::Crash), None),
            _ if replies.stray.is_some() => (Some(Fault::Stray), Some(answered)),
            _ if answered < script.lines() => (Some(Fault::Silence), None),
            _ => rules::first_violation(&script, &replies.words, judge_adds)
                .map(|(line, violation)| (Fault::Violation(violation), line))
                .unzip(),
        };
        Ok(Self {
            script,
            replies,
            ending: run.ending,
            errors: String::from_utf8_lossy(&run.errors).into_owned(),
            fault,
            line,
        })
    }

    /// The line at fault, where that is known.
    pub fn culprit(&self) -> Option<Request> {
        self.script.requests().nth(self.line?)
    }

    /// Each batch of the script, with the replies to it that arrived.
    pub fn batches(&self) -> impl Iterator<Item = (&Batch, &[Reply])> {
        let mut rest = self.replies.words.as_slice();
        self.script.batches().iter().map(move |batch| {
            let (replies, later) = rest.split_at(batch.items.len().min(rest.len()));
            rest = later;
            (batch, replies)
        })
    }

    /// The answers to each batch of queries, in order.
    pub fn samples(&self) -> Vec<Sample> {
        let queries = self
            .batches()
            .filter(|(batch, _)| batch.verb == Verb::Query);
        let sample = |replies: &[Reply]| Sample {
            maybes: replies
                .iter()
                .filter(|&&reply| reply == Reply::Maybe)
                .count() as u64,
            queries: replies.len() as u64,
        };
        queries.map(|(_, replies)| sample(replies)).collect()
    }
}

/// How a batch of queries was answered.
#[derive(Debug, Clone, Copy)]
pub struct Sample {
    pub maybes: u64,
    pub queries: u64,
}

impl Sample {
    pub fn rate(self) -> f64 {
        self.maybes as f64 / self.queries as f64
    }
}
