//! The part of a filter that a board shows, from the whole array down to one word.

use std::ops::Range;

use crate::filter::{BitOrder, Filter};

/// A longer stretch is sampled, so that a scene stays small whatever the filter's size.
const MAX_SAMPLES: u64 = 1 << 15;
/// The shortest stretch. Each step out is eight times longer, so the next is a cache line.
const WORD: u64 = 64;

/// A change to the stretch on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    /// One step closer.
    In,
    /// One step closer, to this position.
    At(u64),
    /// One step further away.
    Out,
    /// Sideways: to the item's next or previous probe, or else right or left by one stretch.
    Move(isize),
}

/// A run of neighbouring cells.
#[derive(Clone, Debug)]
pub struct Stretch {
    /// Their positions.
    pub range: Range<u64>,
    /// The position that zooming closes in on.
    focus: u64,
    /// Each cell, or 32,768 evenly spaced ones; values above 255 are cut down to it.
    samples: Vec<u8>,
}

impl Stretch {
    pub(super) fn whole(filter: &Filter, focus: u64) -> Self {
        Self::around(filter, focus, filter.m())
    }

    fn around(filter: &Filter, focus: u64, span: u64) -> Self {
        let start = focus - focus % span;
        let len = span.min(filter.m() - start);
        let count = len.min(MAX_SAMPLES);
        let sample = |index| filter.cell(start + scaled(index, len, count)).min(255) as u8;
        Self {
            range: start..start + len,
            focus,
            samples: (0..count).map(sample).collect(),
        }
    }

    /// The stretch that `zoom` leads to. `probes` are the positions of the item in hand.
    pub(super) fn zoomed(&self, filter: &Filter, zoom: Zoom, probes: &[u64]) -> Self {
        let m = filter.m();
        let steps = std::iter::successors(Some(WORD), |span| span.checked_mul(8));
        let mut spans: Vec<u64> = steps
            .take_while(|span| *span <= (m / 2).max(WORD))
            .collect();
        spans.push(m);
        // The last stretch of an array can be short, so its length does not tell its span.
        let is_current = |span: &u64| {
            let start = self.focus - self.focus % span;
            self.range == (start..m.min(start + span))
        };
        let level = spans.iter().rposition(is_current).unwrap_or(0);
        let closer = spans[..level].iter().rposition(|span| !is_current(span));
        let (focus, level) = match zoom {
            Zoom::In => (self.focus, closer.unwrap_or(level)),
            Zoom::At(position) => (position.min(m - 1), closer.unwrap_or(level)),
            Zoom::Out => (self.focus, (level + 1).min(spans.len() - 1)),
            Zoom::Move(step) if filter.bit0() == BitOrder::Left => {
                (self.moved(-step, spans[level], m, probes), level)
            }
            Zoom::Move(step) => (self.moved(step, spans[level], m, probes), level),
        };
        Self::around(filter, focus, spans[level])
    }

    fn moved(&self, step: isize, span: u64, m: u64, probes: &[u64]) -> u64 {
        let mut stops = probes.to_vec();
        stops.sort_unstable();
        // With position 0 on the right, a step to the right goes down.
        let next = match step {
            1.. => (stops.iter().rfind(|at| **at < self.range.start)).or(stops.last()),
            _ => (stops.iter().find(|at| **at >= self.range.end)).or(stops.first()),
        };
        next.copied().unwrap_or(match step {
            1.. => self.focus.saturating_sub(span),
            _ => self.focus.saturating_add(span).min(m - 1),
        })
    }

    /// How many cells it has.
    pub fn cell_count(&self) -> u64 {
        self.range.end - self.range.start
    }

    /// How many of them are known.
    pub fn sample_count(&self) -> u64 {
        self.samples.len() as u64
    }

    /// What a cell holds, if it is in the stretch and the stretch is not sampled.
    pub fn cell(&self, position: u64) -> Option<u64> {
        let index = position.checked_sub(self.range.start)?;
        let is_known = position < self.range.end && self.sample_count() == self.cell_count();
        is_known.then(|| self.samples[index as usize].into())
    }

    /// The position and value of one of `count` evenly spaced cells, where `count` is at most
    /// [`sample_count`](Self::sample_count).
    pub fn sample(&self, index: u64, count: u64) -> (u64, u64) {
        let index = scaled(index, self.sample_count(), count);
        let offset = scaled(index, self.cell_count(), self.sample_count());
        (
            self.range.start + offset,
            self.samples[index as usize].into(),
        )
    }

    /// Which of `count` equal parts of the stretch a position is in, if it is in any.
    pub fn part_of(&self, position: u64, count: u64) -> Option<u64> {
        (self.range.contains(&position))
            .then(|| scaled(position - self.range.start, count, self.cell_count()))
    }
}

fn scaled(value: u64, times: u64, over: u64) -> u64 {
    (u128::from(value) * u128::from(times) / u128::from(over)) as u64
}
