//! A scene at one stage of its animation, and what the latest command did to each cell.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::filter::{CellType, Scheme};
use crate::session::{Event, Outcome, Probe, Scene, Stage};
use crate::view::theme;

/// What the board draws.
#[derive(Debug, Clone, Copy)]
pub struct BoardFrame<'a> {
    pub scene: &'a Scene,
    pub stage: Stage,
    /// The scene for the side panels, which must not run ahead of the bits.
    pub totals: &'a Scene,
    /// Whether a question is open, so that the picture must not do the learner's counting.
    pub is_asking: bool,
    /// How far a live picture's animation has come, from 0 to 1.
    pub progress: f64,
}

/// What happened to a cell. Each has a glyph of its own, so none depends on colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Target,
    New,
    Raised,
    AlreadySet,
    Hit,
    Miss,
    Unread,
    Cleared,
    Lowered,
    Stuck,
}

impl Mark {
    fn appearance(self) -> (&'static str, &'static str, Style) {
        match self {
            Self::Target => ("▼", "hashes here", theme::PROBE),
            Self::New => ("+", "new", theme::GOOD),
            Self::Raised => ("↑", "up one", theme::GOOD),
            Self::AlreadySet => ("=", "already set", theme::CAUTION),
            Self::Hit => ("✓", "set", theme::PROBE),
            Self::Miss => ("✗", "zero", theme::BAD),
            Self::Unread => ("○", "not read", theme::PLAIN),
            Self::Cleared => ("~", "cleared", theme::BAD),
            Self::Lowered => ("↓", "down one", theme::CAUTION),
            Self::Stuck => ("!", "stuck", theme::CAUTION),
        }
    }

    pub fn style(self) -> Style {
        self.appearance().2.bold()
    }

    /// The meaning of each of these marks, once.
    pub fn legend(marks: impl Iterator<Item = Self>) -> Line<'static> {
        let mut marks = Vec::from_iter(marks);
        marks.sort();
        marks.dedup();
        let entry = |mark: Self| {
            [
                Span::raw(" "),
                mark.span().patch_style(Style::new().not_dim()),
                Span::raw(format!(" {} ", mark.appearance().1)),
            ]
        };
        marks.into_iter().flat_map(entry).collect()
    }

    pub fn span(self) -> Span<'static> {
        Span::styled(self.appearance().0, self.style())
    }
}

impl<'a> BoardFrame<'a> {
    /// The scene with nothing left to animate.
    pub fn still(scene: &'a Scene) -> Self {
        Self {
            scene,
            stage: Stage::Done,
            totals: scene,
            is_asking: false,
            progress: 1.0,
        }
    }

    /// `progress`, but 0 while the question is open, for an animation that shows the answer.
    pub fn revealed(&self) -> f64 {
        if self.is_asking { 0.0 } else { self.progress }
    }

    pub fn outcome(&self) -> Option<&'a Outcome> {
        self.scene.outcome.as_ref()
    }

    pub fn probe(&self) -> Option<&'a Probe> {
        self.scene.probe()
    }

    /// The item's positions, once they have been worked out.
    pub fn positions(&self) -> &'a [u64] {
        let probe = self.probe().filter(|_| self.stage >= Stage::Positions);
        probe.map_or(&[], |probe| &probe.positions)
    }

    /// What a cell held before the command, given what it holds after.
    pub fn before(&self, position: u64, after: u64) -> u64 {
        let probed = |probe: &Probe| {
            Some(probe.before[probe.positions.iter().position(|at| *at == position)?])
        };
        self.probe().and_then(probed).unwrap_or(after)
    }

    /// What a cell shows at this stage, given what it holds after the command.
    pub fn value(&self, position: u64, after: u64) -> u64 {
        if self.stage == Stage::Done {
            after
        } else {
            self.before(position, after)
        }
    }

    /// What a cell on show holds at this stage.
    pub fn cell(&self, position: u64) -> u64 {
        let listed = self
            .scene
            .cells
            .as_ref()
            .and_then(|cells| cells.get(position as usize));
        let after = listed
            .copied()
            .or_else(|| self.scene.stretch.cell(position));
        self.value(position, after.unwrap_or(0))
    }

    pub fn mark(&self, position: u64) -> Option<Mark> {
        let index = self.positions().iter().position(|at| *at == position)?;
        let (probe, filter) = (self.probe()?, &self.scene.filter);
        let (before, after) = (probe.before[index], probe.after[index]);
        // The digests scheme tests its whole mask at once, and each layer stops on its own.
        let stops_early = filter.hash != Scheme::Digests && filter.kind.has_fixed_positions();
        let is_unread = stops_early && probe.stopped_at.is_some_and(|stop| index > stop);
        Some(match &self.outcome()?.event {
            _ if self.stage < Stage::Done => Mark::Target,
            Event::Hash { .. } | Event::Assign(_) => Mark::Target,
            Event::Add { .. } if before == 0 && after > 0 => Mark::New,
            Event::Add { .. } if after > before => Mark::Raised,
            Event::Add { .. } if filter.kind.cell_type() == CellType::Counter => Mark::Stuck,
            Event::Add { .. } if after > 0 => Mark::AlreadySet,
            Event::Add { .. } => return None,
            Event::Remove { .. } if before > 0 && after == 0 => Mark::Cleared,
            Event::Remove { .. } if after < before => Mark::Lowered,
            Event::Remove(removal) if removal.stuck.contains(&position) => Mark::Stuck,
            Event::Query(answer) if is_unread && !answer.is_detailed => Mark::Unread,
            _ if after > 0 => Mark::Hit,
            _ => Mark::Miss,
        })
    }

    /// The meaning of each mark on show.
    pub fn legend(&self) -> Line<'static> {
        if !self.scene.filter.kind.has_fixed_positions() || self.stage < Stage::Done {
            return Line::default();
        }
        Mark::legend(self.positions().iter().filter_map(|at| self.mark(*at)))
    }
}
