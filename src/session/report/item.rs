//! Reports on one item: which to give, the phrases they share, and the one for `hash`.

use super::Report;
use super::answer::{blame, describe};
use super::figures::state;
use crate::filter::{Encoding, Kind, Scheme, Trace};
use crate::session::{Event, Probe, Summary, Verdict};
use crate::text::human::hex;
use crate::text::human::{commas, list, plural, quoted};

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

/// The subject of a report.
pub struct About<'a> {
    pub probe: &'a Probe,
    pub filter: &'a Summary,
    /// The item, quoted.
    pub name: String,
}

impl About<'_> {
    /// `bits 6 and 5`.
    pub fn cells(&self, positions: &[u64]) -> String {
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
    pub fn place(&self) -> String {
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
pub fn names(items: &[impl AsRef<str>], count: u64) -> String {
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
