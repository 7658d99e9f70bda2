//! Which puzzles there are, and their names on the command line and in progress.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::course::progress::Progress;
use crate::text::human;

/// The levels of each kind, easiest first.
pub const LEVELS: RangeInclusive<u8> = 1..=3;

/// A set of rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PuzzleKind {
    /// Force false positives with the fewest adds.
    Impostor,
    /// Work out which films were added from the bits alone.
    Detective,
    /// Keep strangers out with the fewest bits.
    Squeeze,
    /// Remove films while losing the fewest others.
    Eraser,
    /// Force false negatives in a counting filter with the fewest removals.
    Sabotage,
}

impl PuzzleKind {
    /// In the order of the menu.
    pub const ALL: [Self; 5] = [
        Self::Impostor,
        Self::Detective,
        Self::Squeeze,
        Self::Eraser,
        Self::Sabotage,
    ];

    /// Whether its moves are bits, rather than films.
    pub fn chooses_bits(self) -> bool {
        matches!(self, Self::Squeeze | Self::Eraser)
    }

    /// Its puzzles, easiest first.
    pub fn levels(self) -> impl Iterator<Item = PuzzleId> {
        LEVELS.map(move |level| PuzzleId { kind: self, level })
    }
}

impl Display for PuzzleKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.wording().name.to_lowercase())
    }
}

/// A kind at one level, written as `detective-2`. A kind's name alone reads as its first level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PuzzleId {
    /// Its rules.
    pub kind: PuzzleKind,
    /// One of [`LEVELS`].
    pub level: u8,
}

impl PuzzleId {
    /// Every puzzle, in the order of play.
    pub fn all() -> impl Iterator<Item = Self> {
        PuzzleKind::ALL.into_iter().flat_map(PuzzleKind::levels)
    }

    /// The first puzzle that has not been solved, or else the first of all.
    pub fn current(progress: &Progress) -> Self {
        let unsolved = Self::all().filter(|id| id.best(progress).is_none());
        (unsolved.chain(Self::all()).next()).expect("there are puzzles")
    }

    /// The one after this in the order of play.
    pub fn next(self) -> Option<Self> {
        Self::all().skip_while(|id| *id != self).nth(1)
    }

    /// The learner's best score, if they have solved it.
    pub fn best(self, progress: &Progress) -> Option<u32> {
        progress.puzzles.get(&self.to_string()).copied()
    }
}

impl Display for PuzzleId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{}-{}", self.kind, self.level))
    }
}

/// A name that is no puzzle's.
#[derive(Debug, thiserror::Error)]
#[error(
    "there is no puzzle {}; choose {}, with a level from {} to {}, as in detective-2",
    human::quoted(.0),
    human::list(PuzzleKind::ALL, "or"),
    LEVELS.start(),
    LEVELS.end()
)]
pub struct UnknownPuzzle(String);

impl FromStr for PuzzleId {
    type Err = UnknownPuzzle;

    fn from_str(text: &str) -> Result<Self, UnknownPuzzle> {
        let typed = text.to_lowercase().replace([' ', '-'], "");
        let is_named = |id: &Self| {
            let level = typed.strip_prefix(&id.kind.to_string());
            level.is_some_and(|level| level.is_empty() || level == id.level.to_string())
        };
        (Self::all().find(is_named)).ok_or_else(|| UnknownPuzzle(text.to_owned()))
    }
}
