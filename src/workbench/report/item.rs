//! Reports on one item: `add`, `query`, `remove`, `hash`, `why` and `collide`.

use super::figures::state;
use super::{Report, Tone, UNKNOWN_TRUTH};
use crate::filter::{CountingFilter, Encoding, Kind, Scheme, Trace};
use crate::workbench::human::{commas, list, plural, quoted};
use crate::workbench::probe::hex;
use crate::workbench::{Cause, Event, Explanation, Probe, Summary, Verdict};

/// The most positions, and the most items, that one line spells out.
const MAX_POSITIONS: usize = 10;
const MAX_NAMES: usize = 5;

pub fn report(event: &Event, probe: &Probe, filter: &Summary) -> Report {
    let about = About {
        probe,
        filter,
        name: quoted(&probe.item),
    };
    match event {
        Event::Add {
            changed,
            already_added,
            newly_set,
            evictions,
            grew,
            ..
        } => {
            let moved = plural(evictions.len() as u64, "fingerprint");
            about
                .added(*changed, *already_added, newly_set)
                .line_if(
                    !evictions.is_empty(),
                    format!("Both buckets were full, so {moved} moved to make room."),
                )
                .line_if(
                    *grew,
                    format!(
                        "The last layer was full, so layer {} was opened.",
                        filter.layers.len()
                    ),
                )
                .lines(state(filter))
        }
        Event::Remove { .. } => about.removed(event),
        Event::Query {
            verdict,
            explanation,
            ..
        } => about
            .answer(*verdict, explanation)
            .lines(blame(explanation, filter)),
        Event::Collide {
            tried,
            verdict: Some(verdict),
            explanation,
            ..
        } => {
            let report = about
                .answer(*verdict, explanation)
                .lines(blame(explanation, filter));
            let headline = match verdict {
                Verdict::FalsePositive => format!("{} is a false positive", about.name),
                _ => format!("{} answers maybe, truth unknown", about.name),
            };
            Report { headline, ..report }.line(format!("Found after {}.", plural(*tried, "try")))
        }
        Event::Why {
            verdict,
            explanation,
            ..
        } => {
            let causes = explanation
                .causes
                .iter()
                .map(|cause| describe(cause, filter));
            about.answer(*verdict, explanation).lines(causes)
        }
        _ => about.hashed(),
    }
}

struct About<'a> {
    probe: &'a Probe,
    filter: &'a Summary,
    /// The item, quoted.
    name: String,
}

impl About<'_> {
    /// `bits 6 and 5`.
    fn cells(&self, positions: &[u64]) -> String {
        let noun = self.filter.cell_noun();
        let mut numbers: Vec<_> = positions
            .iter()
            .take(MAX_POSITIONS)
            .map(u64::to_string)
            .collect();
        if positions.len() > MAX_POSITIONS {
            numbers.push(format!("{} more", positions.len() - MAX_POSITIONS));
        }
        format!(
            "{noun}{} {}",
            if positions.len() == 1 { "" } else { "s" },
            list(numbers, "and")
        )
    }

    /// Where the item belongs: `bits 6 and 5`, or `fingerprint 91, buckets 0 and 3`.
    fn place(&self) -> String {
        match self.probe.trace {
            Trace::Cuckoo {
                fingerprint,
                buckets,
                ..
            } => {
                format!(
                    "fingerprint {fingerprint}, buckets {}",
                    list(buckets, "and")
                )
            }
            _ if self.filter.layers.len() > 1 => {
                format!("bits in each of {} layers", self.filter.layers.len())
            }
            _ => self.cells(&self.probe.positions_where(|_, _| true)),
        }
    }

    fn added(&self, changed: bool, already: Option<bool>, newly_set: &[u64]) -> Report {
        let Self { name, filter, .. } = self;
        let again = if already == Some(true) { " again" } else { "" };
        let effect = match filter.kind {
            Kind::Cuckoo => "stored its fingerprint".to_owned(),
            Kind::Counting => {
                let raised = self.probe.positions_where(|before, after| after > before);
                format!("raised {}", plural(raised.len() as u64, "counter"))
            }
            _ if changed => format!("set {}", plural(newly_set.len() as u64, "new bit")),
            _ => "no bit changed".to_owned(),
        };
        let counting = filter.kind == Kind::Counting;
        let stuck = self
            .probe
            .positions_where(|_, after| counting && after == CountingFilter::STUCK);
        Report::new(format!("Added {name}{again}: {effect}"))
            .line(format!("{name} → {}.", self.place()))
            .line_if(
                !changed && !counting && already == Some(false),
                "It is new, but the filter already answered maybe for it.",
            )
            .line_if(
                changed && filter.layers.len() > 1,
                format!(
                    "Only the newest layer is written to: {}.",
                    self.cells(newly_set)
                ),
            )
            .lines(self.stuck(&stuck))
    }

    fn stuck(&self, stuck: &[u64]) -> Option<String> {
        let top = CountingFilter::STUCK;
        (!stuck.is_empty()).then(|| {
            format!(
                "Stuck at {top}, never to go down again: {}.",
                self.cells(stuck)
            )
        })
    }

    fn removed(&self, event: &Event) -> Report {
        let Event::Remove {
            was_added,
            copies,
            was_maybe,
            maybe,
            cleared,
            stuck,
            lost,
            lost_count,
            ..
        } = event
        else {
            unreachable!("only `remove` is reported here")
        };
        let Self { name, filter, .. } = self;
        if !was_maybe {
            return Report::new(format!("Nothing to remove: {name} answers no")).line(
                match was_added {
                    Some(true) => {
                        "An earlier removal had already lost it. The filter is unchanged."
                    }
                    _ => "The filter is unchanged.",
                },
            );
        }
        let report = match (lost_count, &lost[..]) {
            (0, _) if !filter.truth_known => Report::new(format!("Removed {name}")),
            (0, _) if *was_added == Some(false) => {
                Report::new(format!("Removed {name}; nothing is lost yet"))
            }
            (0, _) => Report::new(format!("Removed {name}; nothing was lost")),
            (1, [only]) => {
                Report::new(format!("Removed {name}, and lost {}", quoted(only))).toned(Tone::Wrong)
            }
            _ => Report::new(format!(
                "Removed {name}, and lost {}",
                plural(*lost_count, "item")
            ))
            .toned(Tone::Wrong),
        };
        let lowered = self.probe.positions_where(|before, after| after < before);
        let effect = match filter.kind {
            Kind::Cuckoo => format!("Emptied {}.", self.cells(cleared)),
            Kind::Counting => format!("Lowered {}.", self.cells(&lowered)),
            _ => format!("Cleared {}.", self.cells(cleared)),
        };
        let losses = names(lost, *lost_count);
        report
            .line_if(*was_added == Some(false), format!("{name} was not in the set: it was a false positive, so what it took out was another's."))
            .line_if(!lowered.is_empty(), effect)
            .lines(self.stuck(stuck))
            .line_if(*lost_count > 0, format!("Added, but now answering no: {losses}."))
            .line_if(*copies > 0, format!("It was added more than once: {} left.", plural(*copies, "copy")))
            .line_if(*copies == 0 && *maybe, "It still answers maybe.")
            .line_if(!filter.truth_known, "What was really added is not all known, so there may be losses that cannot be named.")
            .lines(state(filter))
    }

    fn answer(&self, verdict: Verdict, explanation: &Explanation) -> Report {
        let (tone, headline) = match (verdict, explanation.removed) {
            (Verdict::TruePositive, _) => (Tone::Yes, "MAYBE, and really added: a true positive"),
            (Verdict::FalsePositive, false) => {
                (Tone::Wrong, "MAYBE, but never added: a false positive")
            }
            (Verdict::FalsePositive, true) => (
                Tone::Wrong,
                "MAYBE, but no longer in the set: a false positive",
            ),
            (Verdict::TrueNegative, false) => (Tone::No, "NO, and never added: a true negative"),
            (Verdict::TrueNegative, true) => {
                (Tone::No, "NO, and no longer in the set: a true negative")
            }
            (Verdict::FalseNegative, _) => (Tone::Wrong, "NO, but really added: a false negative"),
            (Verdict::UnknownMaybe, _) => (Tone::Yes, "MAYBE, and the truth is unknown"),
            (Verdict::UnknownNo, _) => (Tone::No, "NO, and the truth is unknown"),
        };
        let maybe = matches!(
            verdict,
            Verdict::TruePositive | Verdict::FalsePositive | Verdict::UnknownMaybe
        );
        let zero = self
            .probe
            .stopped_at
            .map(|index| self.cells(&[self.probe.positions[index]]));
        let single = self
            .probe
            .positions
            .windows(2)
            .all(|pair| pair[0] == pair[1]);
        let finding = match (self.filter.kind, maybe) {
            (Kind::Cuckoo, true) => "the fingerprint is there".to_owned(),
            (Kind::Cuckoo, false) => "the fingerprint is in neither".to_owned(),
            (Kind::Scalable, true) => "one layer has all of its bits".to_owned(),
            (Kind::Scalable, false) => "every layer has a 0".to_owned(),
            (_, true) if single => "it is set".to_owned(),
            (_, false) if single => "it is 0".to_owned(),
            (_, true) => "all are set".to_owned(),
            (_, false) => format!("{} is 0", zero.unwrap_or_default()),
        };
        let lookalike = explanation.lookalike.as_ref().map(|other| {
            let same_letters = other.to_lowercase() == self.probe.item.to_lowercase();
            let how = if same_letters {
                "letter case"
            } else {
                "how its accents are encoded, and perhaps in letter case"
            };
            format!(
                "You added {}, which differs only in {how}: other bytes, so another item.",
                quoted(other)
            )
        });
        Report::new(headline)
            .toned(tone)
            .line(format!("{} → {}: {finding}.", self.name, self.place()))
            .line_if(verdict == Verdict::UnknownMaybe, UNKNOWN_TRUTH)
            .lines(lookalike)
    }

    fn hashed(&self) -> Report {
        let Self {
            probe,
            filter,
            name,
        } = self;
        let (m, positions) = (commas(filter.m), &probe.positions);
        let form = if filter.item == Encoding::Text {
            "UTF-8"
        } else {
            "a 64-bit integer"
        };
        let more = if probe.length > probe.bytes.len() {
            " …"
        } else {
            ""
        };
        let bytes = format!(
            "{} of {form}: {}{more}",
            plural(probe.length as u64, "byte"),
            hex(&probe.bytes, " ")
        );
        let working = match probe.trace {
            Trace::Digests { sha256, md5 } => vec![
                format!("sha256 {}", hex(&sha256, "")),
                format!("md5    {}", hex(&md5, "")),
                format!(
                    "As little-endian integers, mod {m}: {}.",
                    list(positions, "and")
                ),
            ],
            Trace::Murmur { h1, h2 } => vec![
                format!("MurmurHash3: h1 = {h1:016x}, h2 = {h2:016x}"),
                match (filter.hash, filter.kind) {
                    (Scheme::Double, _) => {
                        format!("Probe i is h1 + i·h2 without its sign bit, mod {m}.")
                    }
                    (_, Kind::Scalable) => {
                        "Probe i is h1 + i·(h2 | 1), mixed, then scaled to each layer.".to_owned()
                    }
                    _ => format!("Probe i is h1 + i·(h2 | 1), mixed, then scaled to {m}."),
                },
            ],
            Trace::Blocked { hash, block } => {
                vec![format!(
                    "XXH3 {hash:016x} picks block {block}, and one bit in each of its 8 words."
                )]
            }
            Trace::Cuckoo { hash, .. } => {
                vec![format!(
                    "XXH3 {hash:016x} gives the fingerprint and one bucket; those two give the other."
                )]
            }
        };
        let mask = probe
            .mask
            .as_ref()
            .filter(|mask| mask.len() <= 64 && filter.kind != Kind::Cuckoo);
        Report::new(format!("{name} → {}", self.place()))
            .line(bytes.trim_end_matches([':', ' ']))
            .lines(working)
            .lines(mask.map(|mask| format!("Mask {mask}")))
    }
}

/// `"a", "b" and 3 more`, for the first of `count` items.
fn names(items: &[impl AsRef<str>], count: u64) -> String {
    let mut names: Vec<_> = items
        .iter()
        .take(MAX_NAMES)
        .map(|item| quoted(item.as_ref()))
        .collect();
    if count > names.len() as u64 {
        names.push(format!("{} more", commas(count - names.len() as u64)));
    }
    list(names, "and")
}

/// Who is behind a wrong answer, in one line.
fn blame(explanation: &Explanation, filter: &Summary) -> Option<String> {
    fn distinct<'a>(items: impl Iterator<Item = &'a String>) -> Vec<&'a String> {
        items
            .collect::<indexmap::IndexSet<_>>()
            .into_iter()
            .collect()
    }
    let (noun, causes) = (filter.cell_noun(), &explanation.causes);
    let removals = distinct(causes.iter().filter_map(|cause| cause.cleared_by.as_ref()));
    if !removals.is_empty() {
        return Some(format!(
            "It was lost by removing {}.",
            names(&removals, removals.len() as u64)
        ));
    }
    let setters = distinct(causes.iter().flat_map(|cause| &cause.set_by));
    let explains = !setters.is_empty() && causes.iter().all(|cause| cause.value != 0);
    let who = match causes.iter().any(|cause| cause.more) {
        true => format!("{}, among others", names(&setters, 0)),
        false => names(&setters, setters.len() as u64),
    };
    explains.then(|| match filter.kind {
        Kind::Cuckoo => format!("It has the same fingerprint and buckets as {who}."),
        _ => format!("Its {noun}s were set by {who}."),
    })
}

fn describe(cause: &Cause, filter: &Summary) -> String {
    let cell = format!("{} {}", filter.cell_noun(), cause.position);
    let story = if let Some(item) = &cause.cleared_by {
        format!("cleared by removing {}", quoted(item))
    } else if let Some(other) = &cause.intersected_with {
        format!("not set on both sides of the intersection with {other}")
    } else if cause.value == 0 {
        if filter.truth_known {
            "nothing has set it"
        } else {
            "nothing known has set it"
        }
        .to_owned()
    } else if cause.set_by.is_empty() {
        "set by an item that is not known".to_owned()
    } else {
        let who = list(
            cause
                .set_by
                .iter()
                .map(|item| quoted(item))
                .chain(cause.more.then(|| "others".into())),
            "and",
        );
        format!(
            "set by {who}{}",
            if cause.former {
                " (no longer in the set)"
            } else {
                ""
            }
        )
    };
    format!("{cell} is {}: {story}", cause.value)
}
