//! A copy of a small filter's cells, cheap enough for the solver to make thousands.

use std::ops::{BitAnd, BitOr, Sub};

use crate::filter::Filter;

const MAX_CELLS: usize = u16::BITS as usize;

/// A set of positions in the filter.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Bits(u16);

impl Bits {
    /// The set of one position.
    pub fn only(position: usize) -> Self {
        Self(1 << position)
    }

    /// Whether it holds the position.
    pub fn has(self, position: usize) -> bool {
        self.0 >> position & 1 == 1
    }

    /// How many positions it holds.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it holds none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The positions, lowest first.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let lowest = rest.trailing_zeros() as usize;
            rest &= rest.checked_sub(1)?;
            Some(lowest)
        })
    }
}

impl FromIterator<usize> for Bits {
    fn from_iter<I: IntoIterator<Item = usize>>(positions: I) -> Self {
        let bits = positions.into_iter().map(Self::only);
        bits.fold(Self::default(), Self::bitor)
    }
}

impl BitAnd for Bits {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Bits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Bits {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// A real title, and where the engine puts it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Film {
    /// The item.
    pub title: &'static str,
    /// Its positions, which are all different.
    pub bits: Bits,
}

/// Every position that any of the films has.
pub(super) fn union(films: impl IntoIterator<Item = Film>) -> Bits {
    let bits = films.into_iter().map(|film| film.bits);
    bits.fold(Bits::default(), Bits::bitor)
}

/// The value of each bit or counter.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Board {
    cells: [u8; MAX_CELLS],
    ones: Bits,
}

impl Board {
    /// Reads the filter's cells.
    pub fn of(filter: &Filter) -> Self {
        let mut board = Self::default();
        for position in 0..filter.m() {
            board.set(position as usize, filter.cell(position) as u8);
        }
        board
    }

    /// The bit or counter at a position.
    pub fn cell(&self, position: usize) -> u8 {
        self.cells[position]
    }

    /// The cells that are not zero.
    pub fn ones(&self) -> Bits {
        self.ones
    }

    /// The filter's answer for a film.
    pub fn might_contain(&self, film: Film) -> bool {
        (film.bits - self.ones).is_empty()
    }

    pub(super) fn set(&mut self, position: usize, value: u8) {
        self.cells[position] = value;
        self.ones = match value {
            0 => self.ones - Bits::only(position),
            _ => self.ones | Bits::only(position),
        };
    }
}
