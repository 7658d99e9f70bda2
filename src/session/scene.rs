//! All that a board needs to draw, bounded in size.

use serde::Serialize;

use super::items::Item;
use super::ledger::Addition;
use super::tracked::TrackedFilter;
use super::{Outcome, Probe, Report, Session, Stretch, Summary, Tone, Zoom, summary};
use crate::filter::Layout;
use crate::text::human;

const MAX_ROWS: usize = 64;

/// All that a board needs to draw. Its size depends on neither the filter's nor the ledger's.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The current filter.
    pub filter: Summary,
    /// Every cell by position; `None` above 4,096.
    pub cells: Option<Vec<u64>>,
    /// The cells on show: all of them, until the board is zoomed.
    pub stretch: Stretch,
    /// The newest 64 rows of what was really added, oldest first.
    pub ledger: Vec<LedgerRow>,
    /// How many rows there are in all.
    pub ledger_rows: u64,
    /// The names of all the filters.
    pub names: Vec<String>,
    /// When there are several, those among the first that are small enough to draw together.
    pub filters: Vec<FilterBits>,
    /// The command to show, if any.
    pub outcome: Option<Outcome>,
}

/// A small filter, to be drawn beside others.
#[derive(Clone, Debug)]
pub struct FilterBits {
    /// The name that `use` knows it by.
    pub name: String,
    /// By position.
    pub bits: Vec<bool>,
    /// The first of what was really added and not removed.
    pub members: Vec<LedgerRow>,
    /// Whether those are all its members, each with its positions.
    pub has_all_members: bool,
    /// How many items its bits suggest; `None` when it is full.
    pub estimated_items: Option<f64>,
}

impl FilterBits {
    /// How many of a session's filters are looked at.
    pub const MAX_FILTERS: usize = 8;
    /// A larger filter is left out.
    pub const MAX_BITS: u64 = 512;
    const MAX_MEMBERS: usize = 16;

    fn of(name: &str, tracked: &TrackedFilter) -> Option<Self> {
        let (filter, ledger) = (&tracked.filter, &tracked.ledger);
        if filter.m() > Self::MAX_BITS || filter.cell_bits() != 1 {
            return None;
        }
        let rows = ledger.rows().take(Self::MAX_MEMBERS);
        let mut members: Vec<_> = rows.map(|row| describe(tracked, row)).collect();
        members.retain(|row| row.state != RowState::Removed);
        Some(Self {
            name: name.to_owned(),
            bits: (0..filter.m()).map(|at| filter.cell(at) > 0).collect(),
            has_all_members: ledger.is_complete()
                && ledger.rows().len() <= Self::MAX_MEMBERS
                && members.iter().all(|row| !row.positions.is_empty()),
            members,
            estimated_items: filter.estimated_items(),
        })
    }
}

/// One thing that was really added.
#[derive(Clone, Debug, Serialize)]
pub struct LedgerRow {
    /// An item, `member-0 … member-999`, or a file's name; printable and short.
    pub label: String,
    /// Copies of the item, or members in the range or file; zero when unknown or removed.
    pub count: u64,
    /// A typed item's positions; empty for other rows.
    pub positions: Vec<u64>,
    /// What has become of it. A range or a file is present while any of its items may be.
    pub state: RowState,
}

/// What has become of an added item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum RowState {
    /// A member, and the filter answers maybe.
    Present,
    /// A member, but the filter answers no.
    Lost,
    /// No longer a member.
    Removed,
}

impl RowState {
    /// The state as far as the truth goes, without giving away what the filter answers.
    pub fn without_answer(self) -> Self {
        if self == Self::Lost {
            Self::Present
        } else {
            self
        }
    }
}

impl Scene {
    /// The item that the command on show was about, with its cells.
    pub fn probe(&self) -> Option<&Probe> {
        self.outcome.as_ref()?.probe()
    }

    /// Whether the filter is one array of more than a word.
    pub fn can_zoom(&self) -> bool {
        self.filter.m > 64 && !matches!(self.filter.kind.layout(), Layout::Buckets | Layout::Layers)
    }

    /// Whether only a part of the filter is on show.
    pub fn is_zoomed(&self) -> bool {
        self.stretch.cell_count() < self.filter.m
    }

    /// What one cell holds, and which of the listed items hash to it; `None` if it is not on show.
    pub fn cell_report(&self, position: u64) -> Option<Report> {
        let value = self.stretch.cell(position)?;
        let rows = self
            .ledger
            .iter()
            .filter(|row| row.state != RowState::Removed);
        let items: Vec<_> = rows
            .filter(|row| row.positions.contains(&position))
            .map(|row| &row.label)
            .collect();
        Some(Report {
            tone: Tone::Neutral,
            headline: format!("{} {position} is {value}", self.filter.cell_noun()),
            details: (!items.is_empty())
                .then(|| format!("Used by {}.", human::list(items, "and")))
                .into_iter()
                .collect(),
        })
    }
}

impl Session {
    /// The current filter and ledger as a board shows them, with `outcome` to be drawn on top.
    pub fn scene(&self, outcome: Option<Outcome>) -> Scene {
        let tracked = self.tracked();
        let cells = summary::cells(&tracked.filter);
        let rows = tracked.ledger.rows();
        let ledger_rows = rows.len() as u64;
        let mut ledger: Vec<_> = rows
            .rev()
            .take(MAX_ROWS)
            .map(|row| describe(tracked, row))
            .collect();
        ledger.reverse();
        let named = &self.named.filters;
        let probe = outcome.as_ref().and_then(Outcome::probe);
        let focus = probe.and_then(|probe| probe.positions.get(probe.stopped_at.unwrap_or(0)));
        Scene {
            filter: self.summary(),
            stretch: Stretch::whole(&tracked.filter, focus.copied().unwrap_or(0)),
            cells,
            ledger,
            ledger_rows,
            names: self.names().map(str::to_owned).collect(),
            filters: (named.iter().take(FilterBits::MAX_FILTERS))
                .filter(|_| named.len() > 1)
                .filter_map(|(name, tracked)| FilterBits::of(name, tracked))
                .collect(),
            outcome,
        }
    }

    /// Changes the stretch on show in a scene that was made from this session as it now is.
    pub fn zoom(&self, scene: &mut Scene, zoom: Zoom) {
        let probes = scene.probe().map_or(&[][..], |probe| &probe.positions);
        scene.stretch = scene.stretch.zoomed(self.filter(), zoom, probes);
    }
}

fn describe(tracked: &TrackedFilter, row: Addition) -> LedgerRow {
    match row {
        Addition::Bulk {
            label,
            count,
            is_gone,
        } => LedgerRow {
            label,
            count,
            positions: Vec::new(),
            state: if is_gone {
                RowState::Removed
            } else {
                RowState::Present
            },
        },
        Addition::Typed(text) => {
            let bytes = Item::bytes_of(&tracked.filter, text);
            let count = tracked.ledger.truth(text).at_least;
            let state = match count {
                0 => RowState::Removed,
                _ if tracked.filter.might_contain(&bytes) => RowState::Present,
                _ => RowState::Lost,
            };
            let label = if text.is_empty() {
                human::quoted(text)
            } else {
                human::shortened(text)
            };
            LedgerRow {
                label,
                count,
                positions: tracked.filter.positions(&bytes),
                state,
            }
        }
    }
}
