//! Saying what a fault is, and what most likely caused it.

use super::check::Check;
use super::finding::Finding;
use super::item::Quirk;
use super::process::Ending;
use super::reply;
use super::rules::Violation;
use super::script::Verb;
use super::trial::{Fault, Trial};
use crate::text::human::{self, commas, plural, quoted};

pub const SEEDED_BY_PROCESS: &str = "A second run had different false positives, so the hash is \
    seeded anew in each process, as Python's hash() is. Unless the seed is saved with the bits, \
    another process will read the saved filter wrongly.";

const NEGATIVE_INDEX: &str = "A negative index. In Java and C, % keeps the sign of a negative \
    hash, and Math.abs leaves the lowest integer negative. Mask the sign bit before taking % m.";

const NARROW_INDEX: &str = "A 32-bit index or size has overflowed. Keep m and each position in 64 \
    bits, and divide by 64 before narrowing to a word index.";

const OUT_OF_MEMORY: &str =
    "It ran out of memory. Pack the bits, 8 to a byte, and keep nothing for each item.";

/// Words in a crashed program's standard error, in lower case, and what they point to.
const CRASH_SIGNS: [(&[&str], &str); 6] = [
    (
        &["notimplemented", "not implemented", "not yet implemented"],
        "Part of the filter is not written yet. The error output says which.",
    ),
    (
        &[
            "outofmemory",
            "memoryerror",
            "memory allocation",
            "bad_alloc",
        ],
        OUT_OF_MEMORY,
    ),
    (
        &["eoferror", "nosuchelement"],
        "It reads past the end of its input. When standard input closes, exit with status 0.",
    ),
    (&["index -"], NEGATIVE_INDEX),
    (
        &["out of bounds", "outofbounds", "out of range"],
        "An index is outside the array. Look for a negative index (mask the hash's sign bit; \
         Math.abs is not enough), a missing % m, or a word count rounded down.",
    ),
    (
        &["with overflow"],
        "Arithmetic overflowed. A hash is meant to wrap: use wrapping_add and wrapping_mul.",
    ),
];

/// Explains the fault in a trial that has been cut down.
pub fn explain(check: Check, fault: Fault, trial: &Trial) -> Finding {
    let (answered, asked) = (trial.replies.words.len(), trial.script.lines());
    let summary = match (fault, trial.ending) {
        (_, Ending::TimedOut(limit)) => {
            let seconds = human::significant(limit.as_secs_f64(), 3);
            format!("Timed out: stopped at the limit of {seconds} s")
        }
        (_, Ending::Flooded { stream, limit }) => {
            let limit = human::bytes(limit as u64);
            format!("Endless output: stopped at the limit of {limit} on standard {stream}")
        }
        (Fault::Crash, Ending::Exited(status)) => format!("Crashed ({status})"),
        (Fault::Violation(violation), _) => violation_summary(violation, trial),
        (Fault::Stray, _) => stray_summary(trial),
        _ => format!(
            "Ended after answering {} of {}",
            commas(answered as u64),
            plural(asked as u64, "line")
        ),
    };
    let cause = match fault {
        Fault::Hang if answered == asked => {
            "It answered every line but did not exit. Leave the loop when standard input closes."
        }
        Fault::Hang => {
            "A hang: a loop that never ends, or a wait for more input after standard input has \
             closed. If the program is only slow, raise the limit with --timeout SECONDS."
        }
        Fault::Flood => {
            "A loop that prints and never ends. Does it stop when standard input closes?"
        }
        Fault::Crash => crash_cause(check, trial),
        Fault::Stray => stray_cause(trial),
        Fault::Silence => quirk_cause(trial).unwrap_or(
            "Every line needs one line in reply. Look for a command with no reply, a loop that \
             ends early, or buffered output that is never flushed before the exit.",
        ),
        Fault::Violation(violation) => violation_cause(check, violation, trial),
    };
    Finding::fail(summary, cause).at(trial.line)
}

fn stray_summary(trial: &Trial) -> String {
    let stray = quoted(trial.replies.stray.as_deref().unwrap_or_default());
    match trial.culprit() {
        Some(request) => {
            let (verb, expected) = (request.verb, reply::expected(request.verb));
            format!("Printed {stray}, but the reply to {verb} is {expected}")
        }
        None => format!("Printed {stray} after the last reply"),
    }
}

fn stray_cause(trial: &Trial) -> &'static str {
    match trial.culprit() {
        Some(request) if request.verb == Verb::Stats => {
            "stats needs two finite numbers with a decimal point, not a comma, such as 0.0098 \
             1003; or skip until it is written. If this is a debug print, send it to standard \
             error."
        }
        _ => quirk_cause(trial).unwrap_or(
            "A debug print, a prompt or a misspelt reply. Standard output is for replies alone, \
             one a line; send anything else to standard error.",
        ),
    }
}

fn crash_cause(check: Check, trial: &Trial) -> &'static str {
    let errors = trial.errors.to_lowercase();
    let sign = CRASH_SIGNS
        .iter()
        .find(|(words, _)| words.iter().any(|word| errors.contains(word)))
        .map(|&(_, cause)| cause);
    if check == Check::Huge && sign != Some(OUT_OF_MEMORY) {
        return NARROW_INDEX;
    }
    let otherwise = if errors.trim().is_empty() {
        "It wrote nothing to standard error. Feed it the input above to see where it stops; it \
         must end with status 0."
    } else {
        "The program's own error output says where it stopped."
    };
    quirk_cause(trial).or(sign).unwrap_or(otherwise)
}

/// What the awkward item points to, if the fault needed one.
fn quirk_cause(trial: &Trial) -> Option<&'static str> {
    let requests = || trial.script.requests().filter(|line| line.has_item());
    let first = requests().next()?;
    let only_item = requests()
        .all(|line| line.item == first.item)
        .then_some(first);
    let suspect = trial.culprit().or(only_item)?;
    Some(match suspect.item.quirk() {
        Quirk::None => return None,
        Quirk::Empty => {
            "The empty item is mishandled. Its line is the command and one space, so trimming \
             the line before splitting it leaves no item. Remove only the line ending."
        }
        Quirk::Spaces => {
            "The item is cut at a space. It is the whole rest of the line, so split only once."
        }
        Quirk::Capitals => "Letter case is lost. Hash the item exactly as it arrives.",
        Quirk::NonAscii => {
            "Non-ASCII text is garbled. Read standard input as UTF-8 whatever the locale, and \
             hash every byte, taken as unsigned."
        }
        Quirk::Long => {
            "A long item is cut short: a fixed line buffer, or a hash that reads only the start."
        }
        Quirk::LowestHash => NEGATIVE_INDEX,
    })
}

fn violation_summary(violation: Violation, trial: &Trial) -> String {
    let label = trial.culprit().map(|request| request.item.label());
    let item = quoted(&label.unwrap_or_default());
    match violation {
        Violation::FalseNegative => format!("A false negative: {item} was added, but is not found"),
        Violation::LostInReload => format!("A false negative: {item} is lost in a reload"),
        Violation::MaybeWhenEmpty => "An empty filter said maybe".into(),
        Violation::Confused => format!("An all but empty filter said maybe to {item}"),
        Violation::Fickle => format!("Changed its answer for {item}"),
        Violation::RepeatCalledNew => "add said new, though all the item's bits were set".into(),
        Violation::NewCalledSeen => "add said seen, just after query said no".into(),
    }
}

fn violation_cause(check: Check, violation: Violation, trial: &Trial) -> &'static str {
    let sent = |verb| {
        trial
            .script
            .requests()
            .filter(|line| line.verb == verb)
            .count()
    };
    let reloaded = sent(Verb::Reload) > 0;
    match violation {
        Violation::FalseNegative if check == Check::Huge => NARROW_INDEX,
        Violation::FalseNegative | Violation::LostInReload | Violation::Fickle if reloaded => {
            "The filter read back is not the one written. Save and restore m, k and any hash \
             seed along with the bits: a seed drawn anew, or an m worked out from the number of \
             words, moves every position."
        }
        Violation::FalseNegative | Violation::LostInReload if sent(Verb::Add) > 1 => {
            "A later add cleared a bit: an overwritten word. Set a bit with |=, not with =, ^= or \
             +=."
        }
        Violation::FalseNegative | Violation::LostInReload => quirk_cause(trial).unwrap_or(
            "add and query disagree about the item's bits. Work out the positions in one \
             function for both, shift a 64-bit 1, and test a bit with != 0, not == 1. An \
             overwritten word (= for |=) does this too.",
        ),
        Violation::MaybeWhenEmpty => {
            "query tests no bit at all (is k zero?), tests it the wrong way round, or sets it; \
             or the bits do not start at 0."
        }
        Violation::Confused => quirk_cause(trial)
            .unwrap_or("Different items get the same positions. Hash every byte of the item."),
        Violation::Fickle => "A query changes the bits, or the hash is not the same on every call.",
        Violation::RepeatCalledNew => {
            "add must say new only if a bit went from 0 to 1. Test each bit before setting it. \
             A false positive changes no bit, so it is seen, even the first time."
        }
        Violation::NewCalledSeen => {
            "add must say new if any one bit went from 0 to 1. Test each bit before setting it, \
             and gather the results with |=, so that the last bit does not decide alone."
        }
    }
}
