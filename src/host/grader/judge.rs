//! Running one check, and judging the replies.

use std::rc::Rc;

use super::cause::Cause;
use super::check::{self, Check};
use super::error::Error;
use super::finding::{Finding, Status};
use super::language::Language;
use super::process::Ending;
use super::reply::{self, Reply};
use super::rules::Violation;
use super::script::{Script, Verb};
use super::shape::ideal_m;
use super::trial::{Fault, Runner, Trial};
use super::{rates, stats};
use crate::text::human::{self, commas, plural, quoted, significant};

/// A filter draws a remark when it takes more than this many times the memory of its bits.
/// Booleans take 8 times, and rounding m up to a power of two at most 2.
const MAX_MEMORY_RATIO: f64 = 6.0;
/// A weak hash fails at some sizes and not at others, so `keys` goes on to its later runs if the
/// rates in this many are erratic.
const USUAL_KEY_RUNS: usize = 3;

pub fn judge(check: Check, runner: &Runner) -> Result<Finding, Error> {
    let mut scripts = check.scripts();
    if check == Check::Sizes && runner.program.is_class {
        let largest = scripts.pop().map(Script::memory);
        scripts.extend(largest);
    }
    let mut trials = Vec::new();
    for script in scripts {
        if check == Check::Keys && trials.len() == USUAL_KEY_RUNS {
            let random = runner.run(Check::NonMembers.scripts().remove(0))?;
            if !rates::is_erratic(&trials, &random) {
                break;
            }
        }
        let trial = runner.run(script)?;
        if check == Check::Duplicates && add_says_nothing(&trial, runner) {
            let summary = "Optional: have add return true if a bit changed";
            return Ok(Finding::new(Status::NotDone, summary));
        }
        if let Some(finding) = cut_short(&trial, runner) {
            return Ok(finding);
        }
        trials.push(trial);
    }
    let trial = &trials[trials.len() - 1];
    let found_all = |how| {
        let items = plural(trial.script.capacity.into(), "item");
        Finding::pass(format!("Added {items}, and found {how}"))
    };
    Ok(match check {
        Check::Protocol => {
            let stray = trial.replies.stray.as_ref().map(|(_, line)| {
                format!(
                    "It prints {} among its replies. Send that to standard error.",
                    quoted(line)
                )
            });
            Finding::pass("Answers new, add and query").remark(stray)
        }
        Check::Members => found_all("them all".into()),
        Check::NonMembers => rates::non_members(trial),
        Check::Saturation => rates::saturation(trial),
        Check::Sizes => {
            rates::sizes(&trials).remark(memory_remark(trial.replies.bytes, trial, runner))
        }
        Check::Items => Finding::pass("Handles empty, long, padded and non-ASCII items"),
        Check::Keys => rates::realistic_keys(&trials),
        Check::Reload => reload(trial, runner)?,
        Check::Duplicates => Finding::pass("add says new exactly when a bit changes"),
        Check::Stats if trial.replies_to(Verb::Stats).contains(&Reply::Skip) => {
            Finding::new(Status::NotDone, "Optional: estimate the rate and the count")
        }
        Check::Stats => stats::judge(trial),
        Check::Million => {
            let checked = trial
                .script
                .batches()
                .last()
                .map_or(0, |batch| batch.items.len());
            found_all(format!("the first {}", commas(checked as u64))).remark(memory_remark(
                growth(trial, runner)?,
                trial,
                runner,
            ))
        }
        Check::Rate => rates::at_a_million(trial),
        Check::Huge => rates::huge(trial),
    })
}

/// The finding for a trial that broke a rule or did not finish.
fn cut_short(trial: &Rc<Trial>, runner: &Runner) -> Option<Finding> {
    let Ending::TooSlow(pace) = trial.ending else {
        return fault_summary(trial).map(|summary| Finding::fail(summary, trial));
    };
    let summary = format!(
        "Slow: {} lines a second at n = {}, so this would take about {} s",
        commas(pace as u64),
        commas(trial.script.capacity.into()),
        significant(trial.script.lines() as f64 / pace, 2)
    );
    let advice = Cause::Slow.advice(runner.program.language);
    Some(Finding::new(Status::TooSlow, summary).remark(Some(advice)))
}

/// What the trial's fault is, if it has one.
pub fn fault_summary(trial: &Trial) -> Option<String> {
    Some(match (trial.fault?, trial.ending) {
        (_, Ending::TimedOut(limit)) => {
            let seconds = significant(limit.as_secs_f64(), 3);
            format!("Timed out: stopped at the limit of {seconds} s")
        }
        (_, Ending::Flooded { stream, limit }) => {
            let limit = human::bytes(limit as u64);
            format!("Endless output: stopped at the limit of {limit} on standard {stream}")
        }
        (Fault::Crash, Ending::Exited(status)) => format!("Crashed ({status})"),
        (Fault::Stray, _) => {
            let (stray, verb) = (
                quoted(&trial.replies.stray.as_ref()?.1),
                trial.culprit()?.verb,
            );
            format!(
                "Printed {stray}, but the reply to {verb} is {}",
                reply::expected(verb)
            )
        }
        (Fault::Violation(violation), _) => {
            let item = quoted(&trial.culprit()?.item.label(trial.script.style));
            match violation {
                Violation::FalseNegative => {
                    format!("A false negative: {item} was added, but is not found")
                }
                Violation::LostInReload => format!("A false negative: {item} is lost in a reload"),
                Violation::MaybeWhenEmpty => "An empty filter said maybe".into(),
                Violation::Confused => format!("An all but empty filter said maybe to {item}"),
                Violation::Fickle => format!("Changed its answer for {item}"),
                Violation::RepeatCalledNew => {
                    "add said new, though all the item's bits were set".into()
                }
                Violation::NewCalledSeen => "add said seen, just after query said no".into(),
            }
        }
        _ => format!(
            "Ended after answering {} of {}",
            commas(trial.replies.words.len() as u64),
            plural(trial.script.lines() as u64, "line")
        ),
    })
}

/// A line loop prints `seen` for an `add` that returns nothing. A class was never told what to
/// return, so it may also always return true, or return whether the item was there.
fn add_says_nothing(trial: &Trial, runner: &Runner) -> bool {
    let said = trial.replies_to(Verb::Add);
    let constant = said.iter().all(|&reply| reply == said[0]);
    let begins_seen = said.first() == Some(&Reply::Seen);
    let odd = if runner.program.is_class {
        constant || begins_seen
    } else {
        constant && begins_seen
    };
    trial.is_complete() && (odd || said.contains(&Reply::Skip))
}

/// Follows a trial of `reload` within one process with one across two.
fn reload(trial: &Trial, runner: &Runner) -> Result<Finding, Error> {
    let can_save = !trial.replies_to(Verb::Reload).contains(&Reply::Skip);
    let script = check::saved_filter();
    let again = runner.run(script.clone())?;
    let per_process = again.is_complete() && !trial.replies.words.starts_with(&again.replies.words);

    // A program that does not know `save` may do anything with it, so only a file counts.
    let file = runner.program.scratch_file("saved-filter");
    if can_save && runner.run(script.clone().save(&file))?.fault.is_none() && file.exists() {
        let members = script.batches()[1].items.clone();
        let blank = Script::new(script.capacity, script.target);
        let loaded = runner.run(blank.load(&file, members.clone()).query(members))?;
        match cut_short(&loaded, runner) {
            Some(finding) if per_process && loaded.is_complete() => {
                return Ok(finding.caused_by(Cause::PerProcessHash));
            }
            Some(finding) => return Ok(finding),
            None if loaded.replies_to(Verb::Load) == [Reply::Ok] => {
                return Ok(Finding::pass(
                    "Keeps its items when saved, and loaded by another process",
                ));
            }
            None => {}
        }
    }
    let finding = if can_save {
        Finding::pass("Gives the same answers after a reload")
    } else {
        Finding::new(
            Status::NotDone,
            "Optional: save the filter and load it again",
        )
    };
    let advice = Cause::PerProcessHash.advice(runner.program.language);
    let remark = format!("A second run had different false positives. {advice}");
    Ok(finding.remark(per_process.then_some(remark)))
}

/// How much more memory the process held in `trial` than in a short run. An adapter measures
/// the filter itself instead, and the heaps of Java and Node.js are mostly garbage.
fn growth(trial: &Trial, runner: &Runner) -> Result<Option<u64>, Error> {
    let program = runner.program;
    if program.is_class
        || matches!(
            program.language,
            Some(Language::Java | Language::JavaScript)
        )
    {
        return Ok(None);
    }
    let short = runner.run(Check::NonMembers.scripts().remove(0))?;
    Ok(trial
        .peak_bytes
        .zip(short.peak_bytes)
        .map(|(long, short)| long.saturating_sub(short)))
}

fn memory_remark(bytes: Option<u64>, trial: &Trial, runner: &Runner) -> Option<String> {
    let (bytes, packed) = (bytes?, ideal_m(&trial.script) / 8.0);
    let times = bytes as f64 / packed;
    (times > MAX_MEMORY_RATIO).then(|| {
        format!(
            "It takes {} of memory for {}, about {} times the {} that the bits need. {}",
            human::bytes(bytes),
            plural(trial.script.capacity.into(), "item"),
            significant(times, 2),
            human::bytes(packed as u64),
            Cause::Memory.advice(runner.program.language)
        )
    })
}
