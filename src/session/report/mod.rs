//! An [`Outcome`] in words: the one wording for the screen, `--plain` and `run`.

mod answer;
mod change;
mod figures;
mod item;

use super::ledger::MAX_FILE_BYTES;
use super::{CommandHelp, Event, Format, Outcome, Summary, Tally};
use crate::filter::Encoding;
use crate::text::human::{self, commas, plural};

const UNKNOWN_TRUTH: &str =
    "What was really added is not all known, so a true positive cannot be told from a false one.";

/// An [`Outcome`] in words. All of it is safe to print.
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
    fn new(headline: impl Into<String>) -> Self {
        Self {
            tone: Tone::Neutral,
            headline: headline.into(),
            details: Vec::new(),
        }
    }

    fn toned(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    fn line(self, line: impl Into<String>) -> Self {
        self.lines([line])
    }

    fn line_if(self, condition: bool, line: impl Into<String>) -> Self {
        self.lines(condition.then_some(line))
    }

    fn lines(mut self, lines: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.details.extend(lines.into_iter().map(Into::into));
        self
    }
}

impl Summary {
    /// A sentence with the cells if they are few, and how many are in use.
    pub fn fill_in_words(&self) -> String {
        figures::fill(self)
    }

    /// A sentence with the estimated false-positive rate, and its working.
    pub fn estimate_in_words(&self) -> String {
        figures::estimate(self)
    }
}

impl Outcome {
    /// The outcome in words.
    pub fn report(&self) -> Report {
        let filter = &self.filter;
        let changed = |headline: String| Report::new(headline).lines(figures::state(filter));
        match &self.event {
            Event::New => figures::new(filter),
            Event::Verify { queries, false_negatives } => figures::verify(filter, *queries, *false_negatives),
            Event::Reload { bytes, identical } => figures::reload(*bytes, *identical),
            Event::Stats => figures::stats(filter),
            Event::Size { .. } => figures::size(&self.event),
            Event::Measure { queries, members, false_positives, rate } => {
                figures::measure(filter, *queries, *members, *false_positives, *rate)
            }
            Event::Add { probe, .. }
            | Event::Remove { probe, .. }
            | Event::Query { probe, .. }
            | Event::Why { probe, .. }
            | Event::Hash { probe }
            | Event::Collide { probe: Some(probe), .. } => item::report(&self.event, probe, filter),
            Event::Collide { probe: None, tried, .. } => no_collision(filter, *tried),
            Event::Fill { items: 1, first, .. } => changed(format!("Added {first}")),
            Event::Fill { items, first, last } => {
                changed(format!("Added {}: {first} … {last}", plural(*items, "key")))
            }
            Event::AddFile { path, items, remembered } => {
                changed(format!("Added {} from {}", plural(*items, "line"), human::shortened(path)))
                    .line_if(!remembered, format!("That is too much to remember: the limit is {} a file, and four times that a filter.", human::bytes(MAX_FILE_BYTES)))
                    .line_if(!remembered, UNKNOWN_TRUTH)
            }
            Event::QueryFile { queries, maybe, truth, first_lines, .. } => {
                query_file(*queries, *maybe, *truth, first_lines)
            }
            Event::Undo { undone } => changed(format!("Undid: {undone}")),
            Event::Redo { redone } => changed(format!("Redid: {redone}")),
            Event::Use { created: true } => Report::new(format!("Using {}, a new empty filter", filter.name))
                .line(format!("Like the last one, it has {}.", figures::shape(filter))),
            Event::Use { created: false } => changed(format!("Using {}: {}", filter.name, figures::shape(filter))),
            Event::Combine { other, overlap, .. } => {
                let side = if self.command == "union" { "either" } else { "both" };
                let join = if self.command == "union" { "or" } else { "and" };
                changed(format!("{0} now holds what was in {side} {0} {join} {other}", filter.name)).line(
                    overlap.map_or_else(
                        || "Their overlap is unknown: together they fill the filter.".to_owned(),
                        |overlap| format!("Estimated overlap: about {}.", plural(overlap.round() as u64, "item")),
                    ),
                )
            }
            Event::Save { path, format, bytes } => {
                let verb = if *format == Format::Guava { "Exported" } else { "Saved" };
                Report::new(format!("{verb} {} to {}", human::bytes(*bytes), human::shortened(path)))
            }
            Event::Open { path, format } => open(filter, path, *format),
            Event::Help { commands } => help(commands),
        }
    }
}

fn no_collision(filter: &Summary, tried: u64) -> Report {
    if filter.ones == 0 {
        return Report::new("No false positive: the filter is empty")
            .line("An empty filter answers no to everything. Add something first.");
    }
    Report::new(format!("No false positive in {}", plural(tried, "try")))
        .line(figures::estimate(filter))
        .line("Add more items, or make a smaller filter, and one will turn up.")
}

fn query_file(queries: u64, maybe: u64, truth: Option<Tally>, listed: &[String]) -> Report {
    let report = Report::new(format!(
        "{} of {} answered maybe",
        commas(maybe),
        plural(queries, "line")
    ));
    let report = match truth {
        None => report.line(UNKNOWN_TRUTH),
        Some(Tally {
            false_positives,
            false_negatives,
        }) => report
            .line_if(
                maybe > 0,
                format!(
                    "Of those, {} really added and {}.",
                    commas(maybe - false_positives),
                    plural(false_positives, "false positive")
                ),
            )
            .line_if(
                false_negatives > 0,
                format!(
                    "{}: added, yet answered no.",
                    plural(false_negatives, "false negative")
                ),
            ),
    };
    let unlisted = maybe - listed.len() as u64;
    report
        .lines(listed.iter().map(|line| human::quoted(line)))
        .line_if(
            !listed.is_empty() && unlisted > 0,
            format!(
                "… and {} more; bloomtutor run lists them all.",
                commas(unlisted)
            ),
        )
}

fn open(filter: &Summary, path: &str, format: Format) -> Report {
    let (read_as, otherwise) = match filter.item {
        Encoding::Text | Encoding::Utf16 => ("text", Encoding::Long),
        Encoding::Long | Encoding::Int => ("64-bit integers", Encoding::Text),
    };
    Report::new(format!(
        "Opened {}: {}",
        human::shortened(path),
        figures::shape(filter)
    ))
    .lines(figures::state(filter))
    .line_if(
        format == Format::Guava,
        format!(
            "Items are read as {read_as}. If that is wrong, import it again with item={otherwise}."
        ),
    )
    .line_if(
        !filter.truth_known,
        "A saved filter holds no items, so a true positive cannot be told from a false one.",
    )
}

fn help(commands: &[CommandHelp]) -> Report {
    if let [command] = commands {
        return Report::new(format!("{}: {}", command.usage, command.summary))
            .lines(command.details.lines())
            .line(format!("Try: {}", command.example));
    }
    let width = commands
        .iter()
        .map(|command| command.usage.len())
        .max()
        .unwrap_or(0);
    Report::new("Commands; help COMMAND says more").lines(
        commands
            .iter()
            .map(|command| format!("{:width$}  {}", command.usage, command.summary)),
    )
}
