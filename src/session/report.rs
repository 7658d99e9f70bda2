//! What a command did, in words: the one wording for the screen, `--plain` and `run`.

use super::{Probe, Summary};
use crate::filter::{Assignment, BitOrder, CellType, CountingFilter, Kind, Layout, Trace};
use crate::text::human::{commas, decimal, list, percent, plural, quoted, superscript};

pub const UNKNOWN_TRUTH: &str =
    "What was really added is not all known, so a true positive cannot be told from a false one.";
/// The most bits, positions and items that one line spells out.
const MAX_SPELT_BITS: u64 = 64;
const MAX_POSITIONS: usize = 10;
const MAX_NAMES: usize = 5;
const MAX_TABLE_ROWS: usize = 20;

/// An outcome in words. All of it is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// How to colour it.
    pub tone: Tone,
    /// The result, in one short line.
    pub headline: String,
    /// The working, a point a line.
    pub details: Vec<String>,
}

/// What kind of news a [`Report`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// Something was done or shown.
    Neutral,
    /// The filter answered maybe, and was not caught out.
    Yes,
    /// The filter answered no, and was not caught out.
    No,
    /// A false positive, a false negative or a loss.
    Wrong,
}

impl Report {
    pub(super) fn new(headline: impl Into<String>) -> Self {
        Self {
            tone: Tone::Neutral,
            headline: headline.into(),
            details: Vec::new(),
        }
    }

    pub(super) fn toned(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    pub(super) fn line(self, line: impl Into<String>) -> Self {
        self.lines([line])
    }

    pub(super) fn line_if(self, condition: bool, line: impl Into<String>) -> Self {
        self.lines(condition.then_some(line))
    }

    pub(super) fn lines(mut self, lines: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.details.extend(lines.into_iter().map(Into::into));
        self
    }

    pub(super) fn push(&mut self, line: impl Into<String>) {
        self.details.push(line.into());
    }

    /// Adds the filter's fill, the rate that follows from it, and any overload.
    pub(super) fn with_state(self, filter: &Summary) -> Self {
        let load = filter.items.zip(filter.capacity);
        let overload = load.filter(|(items, capacity)| items > capacity && !filter.kind.grows());
        self.line(filter.fill_in_words())
            .line(filter.estimate_in_words())
            .lines(overload.map(|(items, capacity)| {
                let (items, capacity) = (plural(items, "item"), commas(capacity));
                format!("It holds {items}, but was sized for {capacity}.")
            }))
    }
}

impl Tone {
    pub(super) fn of_check(has_passed: bool) -> Self {
        if has_passed { Self::Yes } else { Self::Wrong }
    }
}

impl Summary {
    /// A sentence with the cells if they are few, and how many are in use.
    pub fn fill_in_words(&self) -> String {
        let (ones, cells) = (commas(self.ones), plural(self.m, self.cell_noun()));
        let fill = format!("{ones} of {cells} {}", self.kind.cell_type().occupied());
        match (&self.counters, &self.bitstring) {
            (Some(counters), _) if self.m <= MAX_SPELT_BITS / 4 => {
                let counters: Vec<_> = (self.bit0.left_to_right(0..self.m))
                    .map(|at| counters[at as usize].to_string())
                    .collect();
                format!("Counters {}: {fill}.", counters.join(" "))
            }
            (_, Some(bits)) if self.m <= MAX_SPELT_BITS && self.cell_bits == 1 => {
                format!("Filter {bits}: {fill}.")
            }
            _ => format!("{fill} ({}).", percent(self.fill)),
        }
    }

    /// A sentence with the estimated false positive rate, worked out where one formula gives it.
    pub fn estimate_in_words(&self) -> String {
        let (rate, mut text) = (self.estimated_fpp, String::new());
        if self.kind.follows_fill_formula() {
            let (ones, m) = (commas(self.ones), commas(self.m));
            text = format!("({ones}/{m}){} = ", superscript(self.k));
        } else if (1..=MAX_POSITIONS).contains(&self.slices.len()) {
            let fill = |&ones: &u64| format!("{}/{}", commas(ones), commas(self.hash_range()));
            text = Vec::from_iter(self.slices.iter().map(fill)).join(" × ") + " = ";
        }
        text += &decimal(rate);
        if (1e-6..1.0).contains(&rate) {
            text += &format!(", or {}", percent(rate));
        }
        format!("Chance of a false positive: {text}.")
    }

    /// What a reader must be told in order to work a textbook's filter by hand, a sentence each.
    pub fn conventions_in_words(&self) -> Vec<String> {
        let newest = &self.table[self.table.len().saturating_sub(MAX_TABLE_ROWS)..];
        let row =
            |row: &Assignment| format!("{} → {}", quoted(&row.item), list(&*row.hashes, "and"));
        let hashes: Vec<_> = self
            .named_formulas()
            .chain(newest.iter().map(row))
            .collect();
        let slices = format!(
            "Each hash has a slice of {}.",
            plural(self.hash_range(), "bit")
        );
        let sentences = [
            (!hashes.is_empty()).then(|| format!("Hashes: {}.", hashes.join("; "))),
            (self.hash_range() < self.m).then_some(slices),
            (self.bit0 == BitOrder::Left).then(|| "Index 0 is on the left.".into()),
        ];
        sentences.into_iter().flatten().collect()
    }

    /// `8 bits, 2 hashes`.
    pub(super) fn shape_in_words(&self) -> String {
        let (cells, hashes) = shape(self.kind, self.m, self.k, self.cell_bits);
        match self.kind.layout() {
            Layout::Flat | Layout::Slices | Layout::Blocks => format!("{cells}, {hashes}"),
            Layout::Buckets => format!("{cells} for {hashes}"),
            Layout::Layers => format!("{cells} in {}", plural(self.layers.len() as u64, "layer")),
        }
    }

    /// `bits 6 and 5`.
    pub(super) fn cells_in_words(&self, positions: &[u64]) -> String {
        let numbers = positions.iter().take(MAX_POSITIONS).map(u64::to_string);
        let more = positions.len().saturating_sub(MAX_POSITIONS);
        let numbers = numbers.chain((more > 0).then(|| format!("{more} more")));
        let ending = if positions.len() == 1 { "" } else { "s" };
        format!("{}{ending} {}", self.cell_noun(), list(numbers, "and"))
    }

    /// Where an item belongs: `bits 6 and 5`, or `fingerprint 91, buckets 0 and 3`.
    pub(super) fn place_in_words(&self, probe: &Probe) -> String {
        match probe.trace {
            Trace::Cuckoo {
                fingerprint,
                buckets,
                ..
            } => format!(
                "fingerprint {fingerprint}, buckets {}",
                list(buckets, "and")
            ),
            _ if self.layers.len() > 1 => format!("bits in each of {} layers", self.layers.len()),
            _ => self.cells_in_words(&probe.positions_where(|_, _| true)),
        }
    }

    /// Whether a cell with this value is a counter that can no longer change.
    pub(super) fn is_stuck(&self, value: u64) -> bool {
        self.kind.cell_type() == CellType::Counter && value == CountingFilter::STUCK
    }

    pub(super) fn stuck_in_words(&self, stuck: &[u64]) -> Option<String> {
        let (top, cells) = (CountingFilter::STUCK, || self.cells_in_words(stuck));
        (!stuck.is_empty()).then(|| format!("Stuck at {top}, never to go down again: {}.", cells()))
    }
}

/// `8 bits` and `2 hashes`, or `16 slots` and `8-bit fingerprints`.
pub fn shape(kind: Kind, m: u64, k: u32, cell_bits: u32) -> (String, String) {
    let hashes = match kind.cell_type() {
        CellType::Bit | CellType::Counter => plural(k.into(), "hash"),
        CellType::Fingerprint => format!("{cell_bits}-bit fingerprints"),
    };
    (plural(m, kind.cell_type().noun()), hashes)
}

/// `"a", "b" and 3 more`, for the first of `count` items.
pub fn names(items: impl IntoIterator<Item: AsRef<str>>, count: u64) -> String {
    let items = items.into_iter().take(MAX_NAMES);
    let mut names: Vec<_> = items.map(|item| quoted(item.as_ref())).collect();
    if count > names.len() as u64 {
        names.push(format!("{} more", commas(count - names.len() as u64)));
    }
    list(names, "and")
}
