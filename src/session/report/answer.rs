//! Reports on an answer and its causes: `query`, `why` and `collide`.

use super::item::{About, names};
use super::{Report, Tone, UNKNOWN_TRUTH};
use crate::filter::Kind;
use crate::session::{Cause, Explanation, Summary, Verdict};
use crate::text::human::{list, quoted};

impl About<'_> {
    pub fn answer(&self, verdict: Verdict, explanation: &Explanation) -> Report {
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
}

/// Who is behind a wrong answer, in one line.
pub fn blame(explanation: &Explanation, filter: &Summary) -> Option<String> {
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

pub fn describe(cause: &Cause, filter: &Summary) -> String {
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
