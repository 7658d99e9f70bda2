//! What each kind of puzzle says.

use super::{Board, Puzzle, PuzzleKind};
use crate::text::human;

/// The fixed words of one kind. The longer ones fit two lines of an 80-column window.
#[derive(Debug)]
pub struct Wording {
    /// Its title.
    pub name: &'static str,
    /// Its line in the menu.
    pub summary: &'static str,
    /// Its rules.
    pub prompt: &'static str,
    /// How to think about it, which is the first hint.
    pub strategy: &'static str,
    /// What it shows about real filters, once it is solved.
    pub moral: &'static str,
    /// The heading of the board, and so of [`Puzzle::goals`].
    pub goals: &'static str,
    /// The heading of [`Puzzle::films`].
    pub films: &'static str,
    /// The label of [`Puzzle::original`].
    pub original: &'static str,
    /// What a move does.
    pub verb: &'static str,
    /// What a move has done.
    pub done: &'static str,
    /// The noun and the participle that say what is counted against par.
    cost: (&'static str, &'static str),
}

impl PuzzleKind {
    /// Its fixed words.
    pub fn wording(self) -> &'static Wording {
        match self {
            Self::Impostor => &Wording {
                name: "Impostor",
                summary: "Force false positives in the fewest adds",
                prompt: "Make every target answer maybe, though none was ever added. \
                    Add as few of the other films as you can.",
                strategy: "The film that sets the most bits may leave awkward ones behind. \
                    Start from the bit that the fewest films can set.",
                moral: "Nobody added the targets: each borrowed its bits from other films. \
                    Anyone who knows the hash functions can do this to a real filter.",
                goals: "Targets",
                films: "Films to add",
                original: "",
                verb: "add",
                done: "added",
                cost: ("film", "added"),
            },
            Self::Detective => &Wording {
                name: "Detective",
                summary: "Work out what was added from the bits alone",
                prompt: "Someone added a few of these films, and left only the bits as evidence. \
                    Find the fewest films that set exactly the same bits.",
                strategy: "A film with a bit at 0 in the evidence is innocent. Among the rest, \
                    look for a bit that only one or two films can explain.",
                moral: "A filter stores no titles, yet its bits gave these away. \
                    With a short list of suspects, a Bloom filter keeps few secrets.",
                goals: "Which films were added?",
                films: "Suspects",
                original: "The evidence",
                verb: "add",
                done: "added",
                cost: ("film", "added"),
            },
            Self::Squeeze => &Wording {
                name: "Squeeze",
                summary: "Keep strangers out with the smallest filter",
                prompt: "Shrink the filter. A bit that you do not keep reads as 1, so no member \
                    is lost. Keep the fewest bits that make every stranger answer no.",
                strategy: "The busiest bit is often a trap. Find strangers that share no 0 bit: \
                    each needs a bit of its own, so make those bits stop the rest.",
                moral: "Only a 0 can turn a stranger away, and one is enough. \
                    That is why a filter is worth less and less as it fills with 1s.",
                goals: "Strangers",
                films: "",
                original: "Full filter",
                verb: "keep",
                done: "kept",
                cost: ("bit", "kept"),
            },
            Self::Eraser => &Wording {
                name: "Eraser",
                summary: "Remove films and lose the fewest others",
                prompt: "All of these films were added. Clear bits until every target answers \
                    no, and lose as few of the other films as you can.",
                strategy: "Bits are free, and a film can be lost only once. \
                    Look for bits that all cost you the same few films.",
                moral: "Even the best choice made false negatives, because films share bits. \
                    That is why a standard Bloom filter has no remove.",
                goals: "Targets",
                films: "Films to spare",
                original: "",
                verb: "clear",
                done: "cleared",
                cost: ("film", "lost"),
            },
            Self::Sabotage => &Wording {
                name: "Sabotage",
                summary: "Make a counting filter forget its members",
                prompt: "The targets are in this counting filter, and the strangers are false \
                    positives. Remove the fewest strangers that make every target answer no.",
                strategy: "Each target needs just one counter at 0, and not always its lowest. \
                    A counter at 0 also blocks every stranger that uses it.",
                moral: "You never removed a target, yet all are gone. A counting filter is safe \
                    only while you remove nothing but what was really added.",
                goals: "Targets",
                films: "Strangers",
                original: "",
                verb: "remove",
                done: "removed",
                cost: ("film", "removed"),
            },
        }
    }
}

impl Puzzle {
    /// The rules of this deal.
    pub fn prompt(&self) -> String {
        let prompt = self.id.kind.wording().prompt;
        match self.alarm() {
            Some(alarm) => format!("{prompt} {} must still answer no.", alarm.title),
            None => prompt.to_owned(),
        }
    }

    /// `3 films added`, `1 bit kept`.
    pub fn cost_in_words(&self, cost: usize) -> String {
        let (noun, done) = self.id.kind.wording().cost;
        format!("{} {done}", human::plural(cost as u64, noun))
    }

    /// A move as it is named in a sentence: `Jaws`, or `bit 5`.
    pub(super) fn phrase(&self, choice: usize) -> String {
        let noun = if self.id.kind.chooses_bits() {
            "bit "
        } else {
            ""
        };
        format!("{noun}{}", self.name_of(choice))
    }

    /// Why [`after`](Self::after) allows no such move.
    pub(super) fn refusal(&self, board: &Board, choice: usize) -> String {
        let name = self.name_of(choice);
        match self.id.kind {
            PuzzleKind::Squeeze => format!("Bit {name} is 1, and a 1 turns nobody away."),
            PuzzleKind::Eraser => format!("Bit {name} is 0 already."),
            _ => {
                let zero = (self.bits_of(choice) - board.ones()).iter().next();
                let zero = zero.unwrap_or_default();
                format!("{name} cannot be removed: counter {zero} is 0.")
            }
        }
    }

    /// What has gone wrong, or else what is left to do.
    pub(super) fn standing(&self, board: &Board) -> String {
        let (harmful, left) = (self.harmful(board), self.needs(board).len() as u64);
        match self.id.kind {
            PuzzleKind::Detective if let Some(at) = harmful.iter().next() => {
                format!("Bit {at} is 0 in the evidence. Take back what set it.")
            }
            PuzzleKind::Impostor
                if let Some(alarm) = self.alarm()
                    && !harmful.is_empty() =>
            {
                format!("{} must not answer maybe. Take a film back.", alarm.title)
            }
            PuzzleKind::Impostor | PuzzleKind::Detective => {
                format!("{} still to set.", human::plural(left, "bit"))
            }
            PuzzleKind::Squeeze => format!("{} still to stop.", human::plural(left, "stranger")),
            _ => format!("{} still to go.", human::plural(left, "target")),
        }
    }
}
