//! Reports on `add` and `remove`.

use super::figures::state;
use super::item::{About, names};
use super::{Report, Tone};
use crate::filter::{CountingFilter, Kind};
use crate::session::Event;
use crate::text::human::{plural, quoted};

impl About<'_> {
    pub fn added(&self, changed: bool, already: Option<bool>, newly_set: &[u64]) -> Report {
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

    pub fn removed(&self, event: &Event) -> Report {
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
}
