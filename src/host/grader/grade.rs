//! Grading one program: the checks in turn, and then the diagnosis.

use std::rc::Rc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::cause::Cause;
use super::check::Check;
use super::error::Error;
use super::finding::{Finding, Status};
use super::program::Program;
use super::shape::Shape;
use super::transcript::Transcript;
use super::trial::{Fault, Runner, START_ALLOWANCE, Trial};
use super::{diagnosis, judge, shrink};

/// What to run, and for how long.
pub struct Options<'a> {
    pub checks: Vec<Check>,
    /// Whether to run the long checks even after a short one has failed.
    pub keep_going: bool,
    /// Replaces the default limit on each run, which grows with its length.
    pub time_limit: Option<Duration>,
    /// Once set, this stops the program and ends grading with [`Error::Interrupted`].
    pub interrupted: &'a AtomicBool,
}

/// News for a front end to show while grading goes on.
pub enum Event<'a> {
    Checking(Check),
    /// How many lines of the present run have been answered, and how many it has.
    Answered(usize, usize),
    Checked(&'a CheckResult),
    Diagnosing,
}

pub struct CheckResult {
    pub check: Check,
    pub status: Status,
    pub summary: String,
    /// What an interviewer would say, though it is no failure.
    pub remarks: Vec<String>,
    /// The input that shows a failure.
    pub transcript: Option<Transcript>,
    /// Which of the check's runs failed, from 1, unless it was one that the check made up.
    pub run: Option<usize>,
    pub elapsed: Duration,
}

/// The one cause of a program's failures.
pub struct Diagnosis {
    pub cause: Cause,
    pub advice: String,
    /// What experiments showed, beyond the checks.
    pub evidence: Option<String>,
}

pub struct Grade {
    pub results: Vec<CheckResult>,
    pub shape: Option<Shape>,
    /// There is one exactly when a check failed.
    pub diagnosis: Option<Diagnosis>,
}

impl Grade {
    pub fn count(&self, status: Status) -> usize {
        self.results
            .iter()
            .filter(|result| result.status == status)
            .count()
    }

    pub fn first_failure(&self) -> Option<&CheckResult> {
        self.results
            .iter()
            .find(|result| result.status == Status::Failed)
    }

    /// Each remark once.
    pub fn remarks(&self) -> Vec<&String> {
        let all = self.results.iter().flat_map(|result| &result.remarks);
        all.collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }
}

pub fn grade(
    program: &mut Program,
    options: &Options,
    tell: &dyn Fn(Event),
) -> Result<Grade, Error> {
    match run_checks(program, options, tell) {
        Err(Error::NoClass(_)) if program.use_own_loop() => run_checks(program, options, tell),
        graded => graded,
    }
}

fn run_checks(program: &Program, options: &Options, tell: &dyn Fn(Event)) -> Result<Grade, Error> {
    let runner = Runner {
        program,
        time_limit: options.time_limit,
        interrupted: options.interrupted,
        progress: &|answered, lines| tell(Event::Answered(answered, lines)),
        trials: Default::default(),
    };
    let mut results = Vec::new();
    let mut first_failure: Option<(Check, Rc<Trial>, Option<Cause>)> = None;
    // A failure that would only repeat itself in every later check.
    let mut blocker = None;
    for &check in &options.checks {
        tell(Event::Checking(check));
        let started = Instant::now();
        let failed = first_failure.as_ref().map(|failure| failure.0);
        let spared = failed.filter(|_| check.is_long() && !options.keep_going);
        let mut finding = match blocker.or(spared.filter(|failed| !failed.is_long())) {
            Some(earlier) => {
                Finding::new(Status::NotRun, format!("Not run until {earlier} passes"))
            }
            None => judge::judge(check, &runner)?,
        };
        let elapsed = started.elapsed();
        let scripts = check.scripts();
        let run = (finding.trial.as_ref())
            .and_then(|trial| scripts.iter().position(|script| *script == trial.script));
        if let Some(trial) = finding.trial.clone() {
            if check.is_basic() || matches!(trial.fault, Some(Fault::Hang | Fault::Flood)) {
                blocker = Some(check);
            }
            if failed.is_none() {
                let smallest = smallest(trial, &runner)?;
                if let Some(summary) = judge::fault_summary(&smallest) {
                    (finding.summary, finding.line) = (summary, smallest.line);
                }
                finding.trial = Some(Rc::clone(&smallest));
                first_failure = Some((check, smallest, finding.cause));
            }
        }
        let result = CheckResult {
            check,
            status: finding.status,
            summary: finding.summary,
            remarks: finding.remarks,
            transcript: (finding.trial).map(|trial| Transcript::of(&trial, finding.line)),
            run: run.map(|index| index + 1),
            elapsed,
        };
        tell(Event::Checked(&result));
        results.push(result);
    }

    let mut diagnosis = None;
    if let Some((check, trial, known)) = first_failure {
        tell(Event::Diagnosing);
        if !check.is_optional() {
            // On a broken filter they would be symptoms of the one cause.
            results.iter_mut().for_each(|result| result.remarks.clear());
        }
        let (cause, evidence) = match known {
            Some(cause) => (cause, None),
            None => diagnosis::diagnose(check, &trial, &runner)?,
        };
        let advice = cause.advice(program.language);
        diagnosis = Some(Diagnosis {
            cause,
            advice,
            evidence,
        });
    }
    // The diagnosis may have filled the usual filter further than the checks did.
    let usual = Check::NonMembers.scripts().remove(0);
    let trials = runner.trials.borrow();
    let profiles = trials.iter().rev().filter(|trial| {
        (trial.script.capacity, trial.script.target) == (usual.capacity, usual.target)
    });
    let shape = profiles
        .filter(|trial| trial.fault.is_none())
        .find_map(|trial| Shape::of(trial));
    Ok(Grade {
        results,
        shape,
        diagnosis,
    })
}

/// Cuts a failed trial down to the lines that matter. A wrong rate needs them all.
fn smallest(failed: Rc<Trial>, runner: &Runner) -> Result<Rc<Trial>, Error> {
    let usual = runner
        .trials
        .borrow()
        .iter()
        .find(|trial| trial.fault.is_none())
        .map(|trial| trial.elapsed);
    let start = match (failed.fault, usual) {
        (None, _) | (Some(Fault::Hang), None) => return Ok(failed),
        // Every cut that still hangs is waited out, so the wait has to be short.
        (Some(Fault::Hang), Some(usual)) => 4 * usual + Duration::from_secs(1),
        _ => START_ALLOWANCE,
    };
    let (fault, ending) = (failed.fault, failed.ending);
    shrink::shrink(failed, |script| {
        let mut trial = runner.run_afresh(script, start)?;
        if fault == Some(Fault::Hang) {
            // The limit to report is the full one.
            trial.ending = ending;
        }
        Ok(Rc::new(trial))
    })
}
