//! One script put to the program, and the first thing that went wrong.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::error::Error;
use super::process::{Ending, ProcessGroup};
use super::program::Program;
use super::reply::{Replies, Reply};
use super::rules::{self, Violation};
use super::script::{Batch, Request, Script, Verb};

/// The time that a run may take by default: this much to start...
pub const START_ALLOWANCE: Duration = Duration::from_secs(15);
/// ...and this much for each line, some thirty times what plain Python needs.
const LINE_ALLOWANCE: Duration = Duration::from_micros(100);
/// The exit status of an adapter that found no filter.
const NO_CLASS: i32 = 3;

/// Something that is wrong for certain, as against a rate that is out of range.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    Hang,
    Flood,
    Crash,
    /// Lines are unanswered, and something else was printed.
    Stray,
    /// A clean exit with lines unanswered.
    Silence,
    Violation(Violation),
}

/// Runs scripts on one program.
pub struct Runner<'a> {
    pub program: &'a Program,
    /// Replaces the default limit on each run, which grows with its length.
    pub time_limit: Option<Duration>,
    pub interrupted: &'a AtomicBool,
    /// Is told how many lines have been answered, and how many there are.
    pub progress: &'a dyn Fn(usize, usize),
    /// Checks and the diagnosis share scripts, and each is run only once.
    pub trials: RefCell<Vec<Rc<Trial>>>,
}

impl Runner<'_> {
    pub fn run(&self, script: Script) -> Result<Rc<Trial>, Error> {
        if let Some(known) = self
            .trials
            .borrow()
            .iter()
            .find(|trial| trial.script == script)
        {
            return Ok(Rc::clone(known));
        }
        let trial = Rc::new(self.run_afresh(script, START_ALLOWANCE)?);
        self.trials.borrow_mut().push(Rc::clone(&trial));
        Ok(trial)
    }

    /// Starts a new process, and allows it `start` more than its lines should take.
    pub fn run_afresh(&self, script: Script, start: Duration) -> Result<Trial, Error> {
        let (program, lines, started) = (self.program, script.lines(), Instant::now());
        let limit = self
            .time_limit
            .unwrap_or(start + LINE_ALLOWANCE * lines as u32);
        let command = program.command();
        let name = command.get_program().to_owned();
        let group =
            ProcessGroup::spawn(command).map_err(|cause| program.cannot_start(&name, &cause))?;
        let progress = |answered: usize| (self.progress)(answered.min(lines), lines);
        let run = group.run(&script, limit, self.interrupted, &progress)?;

        let errors = without_adapter_frames(&String::from_utf8_lossy(&run.errors));
        let replies = Replies::read(&script, &run.output);
        let answered = replies.words.len();
        let (fault, line) = match run.ending {
            Ending::Exited(status) if program.is_class && status.code() == Some(NO_CLASS) => {
                return Err(program.no_class(&errors));
            }
            Ending::TooSlow(_) => (None, None),
            Ending::TimedOut(_) => (Some(Fault::Hang), None),
            Ending::Flooded { .. } => (Some(Fault::Flood), None),
            Ending::Exited(status) if !status.success() => (Some(Fault::Crash), None),
            _ if answered == lines => rules::first_violation(&script, &replies.words)
                .map(|(line, violation)| (Fault::Violation(violation), line))
                .unzip(),
            _ if replies.stray.is_some() => (Some(Fault::Stray), Some(answered)),
            _ => (Some(Fault::Silence), None),
        };
        Ok(Trial {
            script,
            replies,
            ending: run.ending,
            errors,
            fault,
            line,
            elapsed: started.elapsed(),
            peak_bytes: run.peak_bytes,
        })
    }
}

/// Leaves out of a stack trace the frames that are not the learner's, and the code under them.
fn without_adapter_frames(errors: &str) -> String {
    const OURS: [&str; 4] = [
        "adapter.py\"",
        "adapter.cjs:",
        "at GraderAdapter.",
        ".reflect.",
    ];
    let mut dropped_at = usize::MAX;
    let keep = |line: &&str| {
        let indent = line.len() - line.trim_start().len();
        if indent > dropped_at {
            return false;
        }
        let ours = indent > 0 && OURS.iter().any(|sign| line.contains(sign));
        dropped_at = if ours { indent } else { usize::MAX };
        !ours
    };
    errors.split_inclusive('\n').filter(keep).collect()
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
    pub elapsed: Duration,
    pub peak_bytes: Option<u64>,
}

impl Trial {
    /// Whether every line got a reply, right or wrong.
    pub fn is_complete(&self) -> bool {
        self.replies.words.len() == self.script.lines()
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

    /// The replies to every line with this verb, in order.
    pub fn replies_to(&self, verb: Verb) -> Vec<Reply> {
        let batches = self.batches().filter(|(batch, _)| batch.verb == verb);
        batches.flat_map(|(_, replies)| replies).copied().collect()
    }

    /// The answers to each batch of queries for items not yet added. It assumes that items are
    /// added in the order of their numbers.
    pub fn samples(&self) -> Vec<Sample> {
        let (mut samples, mut added, mut first_absent) = (Vec::new(), 0, 0);
        for (batch, replies) in self.batches() {
            if batch.verb == Verb::Add {
                added += u64::from(batch.items.end - batch.items.start.max(first_absent));
                first_absent = batch.items.end;
            } else if batch.verb == Verb::Query && added > 0 && batch.items.start >= first_absent {
                let maybes = replies
                    .iter()
                    .filter(|&&reply| reply == Reply::Maybe)
                    .count() as u64;
                samples.push(Sample {
                    added,
                    maybes,
                    queries: replies.len() as u64,
                });
            }
        }
        samples
    }
}

/// A measurement of the false positive rate.
#[derive(Debug, Clone, Copy)]
pub struct Sample {
    /// The distinct items in the filter.
    pub added: u64,
    pub maybes: u64,
    pub queries: u64,
}

impl Sample {
    pub fn rate(self) -> f64 {
        self.maybes as f64 / self.queries as f64
    }
}
