//! Puzzles: a small real filter, some films, and a par that a solver has found.
//!
//! Every kind is played in the same way, by choosing a set of films or a set of bits. A move is
//! the index of a film in [`Puzzle::films`], or the position of a bit.

mod board;
mod deal;
mod game;
mod id;
mod rules;
mod solver;
mod wording;

pub use board::{Bits, Board, Film};
pub use game::{Game, MAX_STARS, stars};
pub use id::{LEVELS, PuzzleId, PuzzleKind, UnknownPuzzle};
pub use wording::Wording;

use crate::filter::{Filter, Kind, Spec};

/// The hash functions of every puzzle's filter.
pub const K: u32 = 3;
/// The largest seed that the app picks, so that a seed is easy to pass on.
pub const MAX_RANDOM_SEED: u64 = 99_999;

/// One deal of a puzzle.
#[derive(Debug, Clone)]
pub struct Puzzle {
    /// Its kind and level.
    pub id: PuzzleId,
    /// What it was dealt from.
    pub seed: u64,
    /// The filter's bits or counters.
    pub m: usize,
    /// The films that are in the filter before the first move.
    pub members: Vec<Film>,
    /// The films that must end with a given answer.
    pub goals: Vec<Goal>,
    /// The films to choose from or, where bits are chosen, the members to spare.
    pub films: Vec<Film>,
    /// The set bits of a second filter: the one to match, or the one to shrink.
    pub original: Option<Bits>,
    /// The lowest cost there is.
    pub par: usize,
    /// Moves that reach par.
    pub solution: Vec<usize>,
}

/// A film, and what the filter must say of it.
#[derive(Debug, Clone, Copy)]
pub struct Goal {
    /// The film.
    pub film: Film,
    /// Whether it must answer maybe, or else no.
    pub wants_maybe: bool,
}

impl Goal {
    /// Whether it has the answer that it should.
    pub fn is_met(self, board: &Board) -> bool {
        board.might_contain(self.film) == self.wants_maybe
    }
}

impl Puzzle {
    /// The real filter, after these moves.
    pub fn filter(&self, moves: &[usize]) -> Filter {
        const SMALL: &str = "a small filter takes any film";
        let mut filter = empty_filter(self.id.kind, self.m);
        for film in &self.members {
            filter.add(film.title.as_bytes()).expect(SMALL);
        }
        let title = |index: usize| self.films[index].title.as_bytes();
        match self.id.kind {
            PuzzleKind::Impostor | PuzzleKind::Detective => {
                for &index in moves {
                    filter.add(title(index)).expect(SMALL);
                }
            }
            PuzzleKind::Sabotage => {
                for &index in moves {
                    (filter.remove_risking_false_negatives(title(index))).expect(SMALL);
                }
            }
            PuzzleKind::Eraser => moves
                .iter()
                .for_each(|&at| filter.set_bit(at as u64, false)),
            PuzzleKind::Squeeze => {
                let dropped = (0..self.m).filter(|at| !moves.contains(at));
                dropped.for_each(|at| filter.set_bit(at as u64, true));
            }
        }
        filter
    }

    /// How many films or bits there are to choose from.
    pub fn choices(&self) -> usize {
        match self.id.kind.chooses_bits() {
            true => self.m,
            false => self.films.len(),
        }
    }

    /// The bits that a move touches.
    pub fn bits_of(&self, choice: usize) -> Bits {
        match self.id.kind.chooses_bits() {
            true => Bits::only(choice),
            false => self.films[choice].bits,
        }
    }

    /// A move as it is typed: a film's title, or a bit's position.
    pub fn name_of(&self, choice: usize) -> String {
        match self.id.kind.chooses_bits() {
            true => choice.to_string(),
            false => self.films[choice].title.to_owned(),
        }
    }
}

fn empty_filter(kind: PuzzleKind, m: usize) -> Filter {
    let spec = Spec {
        kind: match kind {
            PuzzleKind::Sabotage => Kind::Counting,
            _ => Kind::Standard,
        },
        m: Some(m as u64),
        k: Some(K),
        ..Spec::default()
    };
    Filter::new(&spec).expect("every level has a valid size")
}
