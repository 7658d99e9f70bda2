//! Weighing the failed checks, and experimenting on the program, to name one cause.

use std::rc::Rc;

use super::cause::Cause;
use super::check::{Check, TARGET, USUAL};
use super::error::Error;
use super::item::{AWKWARD, FILM, Quirk, TWINS, keys};
use super::language::Language;
use super::process::Ending;
use super::reply::Reply;
use super::rules::Violation;
use super::script::{Script, Verb};
use super::shape::{Shape, ideal_m, profile};
use super::trial::{Fault, Runner, Trial};
use crate::text::human::{commas, percent};

/// A cause, and a sentence of evidence beyond what the checks have shown.
type Diagnosed = Result<(Cause, Option<String>), Error>;

/// The first makes k 1, unless the program rounds it down to 0, and then the second does.
const ONE_PROBE_TARGETS: [f64; 2] = [0.6, 0.4];

/// Words in a crashed program's standard error, in lower case, and what they point to.
const CRASH_SIGNS: [(Cause, &[&str]); 8] = [
    (
        Cause::NotWritten,
        &["notimplemented", "not implemented", "not yet implemented"],
    ),
    (
        Cause::DoesNotLoad,
        &[
            "syntaxerror",
            "indentationerror",
            "no module named",
            "cannot find module",
        ],
    ),
    (
        Cause::Memory,
        &[
            "outofmemory",
            "out of memory",
            "memoryerror",
            "memory allocation",
            "bad_alloc",
        ],
    ),
    (
        Cause::InvalidSize,
        &[
            "negativearraysize",
            "nbits < 0",
            "array length",
            "negative count",
            "sequence by non-int",
            "interpreted as an integer",
        ],
    ),
    (
        Cause::NegativeIndex,
        &["index -", "index < 0", "range [-", "negative shift"],
    ),
    (Cause::WordWidth, &["byte must be in range"]),
    (
        Cause::OutOfRange,
        &[
            "out of bounds",
            "outofbounds",
            "out of range",
            "out_of_range",
            "sigsegv",
        ],
    ),
    (Cause::Overflow, &["with overflow"]),
];

/// The cause of the first failure, whose trial has been cut down as far as it will go.
pub fn diagnose(check: Check, trial: &Trial, runner: &Runner) -> Diagnosed {
    let reloaded = trial.script.count(Verb::Reload) + trial.script.count(Verb::Load) > 0;
    let awkward = awkward_item(trial).filter(|_| check == Check::Items);
    let cause = match trial.fault {
        Some(Fault::Hang) if trial.is_complete() => Cause::NoExit,
        Some(Fault::Hang) => Cause::Hang,
        Some(Fault::Flood) => Cause::Flood,
        Some(Fault::Crash) => match crash_sign(trial) {
            Some(Cause::Memory) => Cause::Memory,
            _ if check == Check::Huge => Cause::NarrowIndex,
            Some(Cause::NegativeIndex) => Cause::NegativeIndex,
            sign => awkward.or(sign).unwrap_or(Cause::Crash),
        },
        Some(Fault::Stray | Fault::Silence) => awkward.unwrap_or(Cause::Protocol),
        _ if check == Check::Huge => Cause::NarrowIndex,
        Some(Fault::Violation(violation)) => match (violation, awkward) {
            (Violation::MaybeWhenEmpty, _) => Cause::AlwaysMaybe,
            (Violation::RepeatCalledNew | Violation::NewCalledSeen, _) => Cause::AddResult,
            _ if reloaded => Cause::IncompleteSave,
            (_, Some(cause)) => cause,
            (Violation::Confused, _) => return wrong_rate(check, trial, runner),
            _ => return lost_items(runner),
        },
        None => return wrong_rate(check, trial, runner),
    };
    Ok((cause, None))
}

fn crash_sign(trial: &Trial) -> Option<Cause> {
    let mut errors = trial.errors.to_lowercase();
    if let Ending::Exited(status) = trial.ending {
        errors += &status.to_string().to_lowercase();
    }
    let shown = |(_, signs): &&(Cause, &[&str])| signs.iter().any(|sign| errors.contains(sign));
    CRASH_SIGNS.iter().find(shown).map(|&(cause, _)| cause)
}

/// What the item at fault points to, if it is an awkward one.
fn awkward_item(trial: &Trial) -> Option<Cause> {
    // A crash has no line at fault, but cutting the script down may have left only one item.
    let mut requests = trial.script.requests().filter(|line| line.has_item());
    let first = requests.next()?;
    let only_item = requests
        .all(|line| line.item == first.item)
        .then_some(first);
    Some(match trial.culprit().or(only_item)?.item.quirk() {
        Quirk::None => return None,
        Quirk::Empty => Cause::EmptyItem,
        Quirk::OneCharacter | Quirk::Anagram => Cause::IgnoresCharacters,
        Quirk::Spaces => Cause::CutAtSpace,
        Quirk::Padded => Cause::TrimsItems,
        Quirk::Capitals => Cause::IgnoresCase,
        Quirk::NonAscii => Cause::NonAscii,
        Quirk::Long => Cause::LongItem,
        Quirk::LowestHash => Cause::NegativeIndex,
    })
}

/// Tells the causes of false negatives apart by when items are lost, and how many.
fn lost_items(runner: &Runner) -> Diagnosed {
    let others = keys(1_000..1_200);
    let overfull = Script::new(100, TARGET).add(keys(0..300));
    let answers = runner
        .run(overfull.query(others.clone()).query(others))?
        .replies_to(Verb::Query);
    let (first, second) = answers.split_at(answers.len() / 2);
    if answers.len() == 400 && first != second {
        let evidence = "The same queries, asked twice in a row, got different answers.";
        return Ok((Cause::UnstableHash, Some(evidence.into())));
    }

    let Some(usual) = Losses::measure(10_000, TARGET, runner)? else {
        return Ok((
            Cause::AlwaysMaybe,
            Some("An empty filter said maybe.".into()),
        ));
    };
    if usual.later > 0.0 {
        let lost = percent(usual.later);
        let evidence = format!("{lost} of items were found at first, and lost after other adds.");
        return Ok((Cause::ClearedBits, Some(evidence)));
    }

    // With k = 1, the share of items lost is the share of bits that do not work.
    let single = match Losses::measure(1_000_000, ONE_PROBE_TARGETS[0], runner)? {
        None => Losses::measure(1_000_000, ONE_PROBE_TARGETS[1], runner)?,
        losses => losses,
    };
    let dead_bits = single.map_or(f64::NAN, |losses| losses.at_once);
    // Elsewhere a negative index is an error, or counts from the end.
    let silent_index = matches!(runner.program.language, Some(Language::JavaScript) | None);
    let cause = match dead_bits {
        0.993.. => Cause::PositionsDisagree,
        // All but one bit of 8, 32 or 64.
        0.83.. => Cause::ComparedWithOne,
        // All but 8 bits of 32.
        0.68.. => Cause::WordWidth,
        0.2.. if silent_index => Cause::NegativeIndex,
        0.4.. => Cause::WordWidth,
        // One bit of 8, 32 or 64.
        0.006..0.16 => Cause::SignBit,
        // The first position is sound, and the later ones are not.
        0.0 if silent_index && usual.at_once > 0.1 => Cause::NegativeIndex,
        0.0..0.006 if silent_index && usual.at_once < 0.01 => Cause::OutOfRange,
        _ => Cause::Unclear,
    };
    let evidence = single.map(|single| {
        format!(
            "{} of items are lost as soon as they are added, and {} when p is so loose that k is 1.",
            percent(usual.at_once),
            percent(single.at_once)
        )
    });
    Ok((cause, evidence))
}

/// The shares of added items that are not found.
#[derive(Clone, Copy)]
struct Losses {
    at_once: f64,
    /// Found at once, but not after the other adds.
    later: f64,
}

impl Losses {
    /// `None` if the empty filter said maybe. The shares are NaN if the program did not finish.
    fn measure(capacity: u32, target: f64, runner: &Runner) -> Result<Option<Self>, Error> {
        const ITEMS: u32 = 2_000;
        let each = (0..ITEMS).map(|at| keys(at..at + 1));
        let empty = Script::new(capacity, target).query(FILM);
        let script = each.fold(empty, |script, item| script.add(item.clone()).query(item));
        let trial = runner.run(script.query(keys(0..ITEMS)))?;
        if !trial.is_complete() {
            return Ok(Some(Self {
                at_once: f64::NAN,
                later: f64::NAN,
            }));
        }
        let answers = trial.replies_to(Verb::Query);
        let (at_once, later) = answers[1..].split_at(ITEMS as usize);
        let share = |lost: fn(&(&Reply, &Reply)) -> bool| {
            at_once.iter().zip(later).filter(lost).count() as f64 / f64::from(ITEMS)
        };
        Ok((answers[0] == Reply::No).then(|| Self {
            at_once: share(|&(first, _)| *first == Reply::No),
            later: share(|&(first, second)| (*first, *second) == (Reply::Maybe, Reply::No)),
        }))
    }
}

/// Tells the causes of a wrong rate apart by the m and k that the filter behaves like, and by how
/// those follow n and p.
fn wrong_rate(check: Check, failed: &Trial, runner: &Runner) -> Diagnosed {
    if let Some(twin) = ignored_difference(runner)? {
        let evidence = format!("It takes \"{twin}\" for an item that differs only slightly.");
        return Ok((Cause::IgnoresCharacters, Some(evidence)));
    }
    if check == Check::Keys {
        let sound = Shape::of(&*usual_profile(runner)?).is_some_and(|shape| shape.fits);
        return Ok(if sound {
            (
                Cause::WeakHash,
                Some("Its rate is right on random keys.".into()),
            )
        } else {
            (Cause::CorrelatedProbes, None)
        });
    }

    let usual = usual_profile(runner)?;
    let barely_fills = usual.samples().iter().all(|sample| sample.rate() < 0.5);
    let scale = if barely_fills { 10 * USUAL } else { USUAL };
    let shape_at = |n, p| Ok::<_, Error>(Shape::of(&*runner.run(profile(n, p, scale))?));
    let Some(shape) = shape_at(USUAL, TARGET)? else {
        return no_shape(&usual, runner);
    };
    let ratio = shape.size_ratio();
    if shape.k == 1 && shape.fits {
        // Setting k bits fills the array k times as fast, and testing any of them k times again.
        match ratio {
            0.125..0.3 => return Ok((Cause::OneBitTested, None)),
            0.017..0.04 => return Ok((Cause::AnyBit, None)),
            _ => {}
        }
    }
    if !shape.fits {
        return Ok((Cause::CorrelatedProbes, None));
    }
    if check == Check::NonMembers
        && ratio < 0.94
        && let Some(single) =
            single_probe_shape(runner)?.filter(|single| (0.94..2.2).contains(&single.size_ratio()))
    {
        let evidence = format!(
            "When p is {}, so that k is 1, its size is right.",
            percent(single.p)
        );
        return Ok((Cause::CorrelatedProbes, Some(evidence)));
    }
    let same_m = |other: &Shape| (0.75..1.33).contains(&(other.m as f64 / shape.m as f64));
    let other_n = if ratio > 1.2 { USUAL * 4 } else { USUAL / 4 };
    if let Some(other) = shape_at(other_n, TARGET)?.filter(same_m) {
        // One byte or two of a digest, used as a position.
        let narrow = shape.has_about(256.0);
        let cause = if narrow {
            Cause::NarrowHash
        } else {
            Cause::IgnoresN
        };
        return Ok((cause, Some(other.to_string())));
    }
    if let Some(other) = shape_at(USUAL, 0.1)?.filter(same_m) {
        return Ok((Cause::IgnoresP, Some(other.to_string())));
    }

    let k_is_right = shape.k.abs_diff(shape.ideal_k) <= 2;
    let cause = match ratio {
        _ if !matches!(check, Check::NonMembers | Check::Saturation | Check::Items) => {
            return right_at_usual_size(shape, failed, runner);
        }
        0.6.. if shape.k == 1 => Cause::OneBitPerItem,
        // A k that was worked out from so small an m would be small too.
        ..0.55 if k_is_right => Cause::UnusedBits,
        ..0.94 => Cause::Undersized,
        2.2.. => Cause::Oversized,
        _ if !k_is_right => Cause::WrongK,
        _ => Cause::Unclear,
    };
    Ok((cause, None))
}

/// The shape when k is 1. Correlated probes make an array seem smaller than it is, but a single
/// probe has nothing to be correlated with.
fn single_probe_shape(runner: &Runner) -> Result<Option<Shape>, Error> {
    for target in ONE_PROBE_TARGETS {
        if let Some(shape) = Shape::of(&*runner.run(profile(2 * USUAL, target, 2 * USUAL))?) {
            return Ok((shape.k == 1).then_some(shape));
        }
    }
    Ok(None)
}

/// A near miss that an all but empty filter accepts, though it rejects nearly all other items.
fn ignored_difference(runner: &Runner) -> Result<Option<String>, Error> {
    let trial = runner.run(Check::Items.scripts().remove(0))?;
    let lines = trial.script.requests().zip(&trial.replies.words);
    let accepted =
        lines.filter(|&(line, &reply)| reply == Reply::Maybe && !AWKWARD.contains(&line.item.0));
    let (twins, others): (Vec<_>, Vec<_>) = accepted
        .map(|(line, _)| line.item)
        .partition(|item| TWINS.contains(&item.0));
    let twin = twins
        .iter()
        .find(|twin| matches!(twin.quirk(), Quirk::OneCharacter | Quirk::Anagram));
    Ok(twin
        .filter(|_| others.len() < 10)
        .map(|twin| twin.label(trial.script.style)))
}

fn usual_profile(runner: &Runner) -> Result<Rc<Trial>, Error> {
    runner.run(profile(USUAL, TARGET, USUAL))
}

/// For a filter that nearly always gives the same answer.
fn no_shape(usual: &Trial, runner: &Runner) -> Diagnosed {
    if !usual.is_complete() {
        return Ok((Cause::Unclear, None));
    }
    if usual.samples().iter().any(|sample| sample.rate() > 0.9) {
        let evidence = "It says maybe to nearly everything after only a few adds.";
        return Ok((Cause::Undersized, Some(evidence.into())));
    }
    if runner.program.is_class {
        let empty = |n| Ok::<_, Error>(runner.run(Script::new(n, TARGET).memory())?.replies.bytes);
        let least = (ideal_m(&usual.script) / 8.0) as u64 * 20;
        if let (Some(small), Some(large)) = (empty(USUAL)?, empty(4 * USUAL)?)
            && small > least
        {
            let evidence = format!(
                "When empty it takes {} bytes for n = {}, and {} for four times that n.",
                commas(small),
                commas(USUAL.into()),
                commas(large)
            );
            let cause = if large < 2 * small {
                Cause::IgnoresN
            } else {
                Cause::Oversized
            };
            return Ok((cause, Some(evidence)));
        }
    }
    Ok((Cause::ExactSet, None))
}

/// For a filter that goes wrong only at another n or p than the one that gave `usual`.
fn right_at_usual_size(usual: Shape, failed: &Trial, runner: &Runner) -> Diagnosed {
    let (n, p) = (failed.script.capacity, failed.script.target);
    let overshoot = failed
        .samples()
        .first()
        .map_or(0.0, |sample| sample.rate() / p);
    if n > 10 * USUAL {
        // Too large to profile. A hash that runs out of bits misses by far.
        let cause = match overshoot {
            _ if usual.size_ratio() < 0.97 => Cause::Undersized,
            _ if usual.k <= 4 || usual.k >= 10 => Cause::WrongK,
            1.5.. => Cause::NarrowHash,
            _ => Cause::Unclear,
        };
        return Ok((cause, None));
    }
    let Some(shape) = Shape::of(&*runner.run(profile(n, p, n))?) else {
        return Ok((Cause::Unclear, None));
    };
    let cause = match shape.size_ratio() {
        ..0.8 if n > USUAL => Cause::NarrowHash,
        _ if !shape.fits => Cause::CorrelatedProbes,
        ..0.8 => Cause::Undersized,
        2.2.. => Cause::Oversized,
        _ if shape.k.abs_diff(shape.ideal_k) > 2 => Cause::WrongK,
        _ => Cause::Unclear,
    };
    Ok((cause, Some(shape.to_string())))
}
