//! Tests a learner's own Bloom filter, written in any language.
//!
//! Each [`Check`] starts the [`Program`] afresh and sends it a script. The replies are held
//! first to the rules that every Bloom filter obeys, then to the rates that its size
//! promises. A failing script is cut down, and given a likely cause.

mod check;
mod diagnosis;
mod error;
mod finding;
mod grade;
mod item;
mod language;
mod process;
mod rates;
mod reply;
mod rules;
mod script;
mod shrink;
mod stats;
mod transcript;
mod trial;

use std::time::{Duration, Instant};

pub use check::Check;
pub use error::Error;
pub use finding::Status;
pub use grade::Grade;
pub use language::Language;
pub use process::Program;
pub use transcript::Transcript;

use finding::Finding;
use script::Script;
use trial::{Fault, Trial};

/// The time that a run may take by default: this much to start...
const START_ALLOWANCE: Duration = Duration::from_secs(15);
/// ...and this much for each line, some thirty times what plain Python needs.
const LINE_ALLOWANCE: Duration = Duration::from_micros(100);

/// Runs checks on one program, and remembers what the earlier ones showed.
#[derive(Debug)]
pub struct Grader {
    program: Program,
    time_limit: Option<Duration>,
    /// How long the program took over the first, tiny script that it finished.
    start_time: Option<Duration>,
    /// A failure that would only repeat itself in every later check.
    blocked_by: Option<Check>,
}

impl Grader {
    /// `time_limit` replaces the default limit on each run, which grows with its length.
    pub fn new(program: Program, time_limit: Option<Duration>) -> Self {
        Self {
            program,
            time_limit,
            start_time: None,
            blocked_by: None,
        }
    }

    /// Runs one check, unless an earlier failure has to be mended first.
    pub fn grade(&mut self, check: Check) -> Result<Grade, Error> {
        if let Some(earlier) = self.blocked_by {
            let finding = Finding::new(Status::NotRun, format!("Not run until {earlier} passes"));
            return Ok(Grade::new(check, finding, None, Duration::ZERO));
        }
        let started = Instant::now();
        let mut trial = self.run(check, check.script(), START_ALLOWANCE)?;
        let elapsed = started.elapsed();
        let finding = if let Some(fault) = trial.fault {
            if check.is_basic() || matches!(fault, Fault::Hang | Fault::Flood) {
                self.blocked_by = Some(check);
            }
            trial = self.smallest(check, trial)?;
            diagnosis::explain(check, fault, &trial)
        } else {
            if check == Check::Protocol {
                self.start_time = Some(elapsed);
            }
            let mut finding = check.judge(&trial);
            if check == Check::Reload && finding.status == Status::Passed {
                // One process cannot show a hash that is seeded by the process. Two can.
                let again = self.run(check, check.script(), START_ALLOWANCE)?;
                let differs = again.fault.is_none() && again.replies.words != trial.replies.words;
                finding.note = differs.then_some(diagnosis::SEEDED_BY_PROCESS);
            }
            finding
        };
        Ok(Grade::new(check, finding, Some(&trial), elapsed))
    }

    fn run(&self, check: Check, script: Script, start: Duration) -> Result<Trial, Error> {
        let default = start + LINE_ALLOWANCE * script.lines() as u32;
        let limit = self.time_limit.unwrap_or(default);
        Trial::run(&self.program, script, limit, check == Check::Duplicates)
    }

    fn smallest(&self, check: Check, failed: Trial) -> Result<Trial, Error> {
        let start = match (failed.fault, self.start_time) {
            // Every cut that still hangs is waited out, so the wait has to be short.
            (Some(Fault::Hang), Some(usual)) => 4 * usual + Duration::from_secs(1),
            (Some(Fault::Hang), None) => return Ok(failed),
            _ => START_ALLOWANCE,
        };
        let ending = failed.ending;
        let mut smallest = shrink::shrink(failed, |script| self.run(check, script, start))?;
        if smallest.fault == Some(Fault::Hang) {
            // The limit to report is the full one.
            smallest.ending = ending;
        }
        Ok(smallest)
    }
}
