//! Probing for many items at once.
//!
//! A large filter spends its time waiting for memory. A batch knows which words it will need, so
//! it requests them early and works on other items while they arrive.

use std::hint::select_unpredictable;

use multiversion::multiversion;

use super::cells::Cells;
use super::hashing::{Prober, Seed};
use super::prefetch::prefetch;

/// Items worked on together: enough to hide the wait, and few enough to stay in the first cache.
pub(super) const GROUP: usize = 256;

/// How many probes an add requests ahead of the one it makes.
const WAIT: usize = 128;
/// The items whose probes an add works out side by side.
const LANES: usize = 16;

/// An item's seed: what [`test_all`] takes for items that are not yet hashed.
#[inline(always)]
pub(super) fn hash(prober: &Prober, item: &impl AsRef<[u8]>) -> Seed {
    prober.seed(bytes(item))
}

/// An item's bytes. Items mostly lie end to end, as lines of a file, so later ones are requested.
#[inline(always)]
pub(super) fn bytes(item: &impl AsRef<[u8]>) -> &[u8] {
    prefetch(item.as_ref(), 2048);
    item.as_ref()
}

/// Sets a bit, and returns 1 if it was clear.
#[inline(always)]
pub(super) fn set_bit(words: &mut [u64], position: u64) -> u64 {
    let (index, mask) = ((position / 64) as usize, 1 << (position % 64));
    let was_clear = words[index] & mask == 0;
    words[index] |= mask;
    was_clear.into()
}

/// Whether every bit is set. In a half-full filter a branch on one bit is a coin toss, which the
/// processor guesses wrongly half the time. A miss fails four bits together 15 times in 16.
#[inline(always)]
pub(super) fn all_set(words: &[u64], mut positions: impl Iterator<Item = u64>) -> bool {
    let and = |all: u64, at: u64| all & words[(at / 64) as usize] >> (at % 64);
    let mut all = 1;
    for _ in 0..4 {
        let Some(at) = positions.next() else { break };
        all = and(all, at);
    }
    if all != 0 {
        for at in positions {
            all = and(all, at);
        }
    }
    all != 0
}

/// Sets every item's bits, and returns how many were clear.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
pub(super) fn set_all(prober: Prober, words: &mut [u64], items: &[impl AsRef<[u8]>]) -> u64 {
    let Some(first) = items.first() else {
        return 0;
    };
    // Setting a bit twice is harmless, so spare places hold an item and a bit that are due anyway.
    let mut seeds = [hash(&prober, first); LANES];
    // Positions wait here while their words arrive.
    let mut waiting = [[prober.position(seeds[0], 0); LANES]; WAIT / LANES];
    let (mut next, mut raised) = (0, 0);
    prober.specialised(
        #[inline(always)]
        |prober| {
            for group in items.chunks(LANES) {
                for (seed, item) in seeds.iter_mut().zip(group) {
                    *seed = hash(&prober, item);
                }
                for i in 0..prober.k() {
                    let mut probes = [0; LANES];
                    for (probe, &seed) in probes.iter_mut().zip(&seeds) {
                        *probe = prober.probe(seed, i);
                    }
                    for (due, &probe) in waiting[next % (WAIT / LANES)].iter_mut().zip(&probes) {
                        raised += set_bit(words, *due);
                        *due = prober.place(probe, i);
                        prefetch(words, (*due / 64) as usize);
                    }
                    next += 1;
                }
            }
        },
    );
    let rest = waiting.as_flattened().iter();
    rest.fold(raised, |raised, &due| raised + set_bit(words, due))
}

/// Answers for every item, from cells of `WIDTH` bits. Round i looks at probe i of the items that
/// have met no zero yet, and drops those that meet one without a branch.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
pub(super) fn test_all<const WIDTH: u64, T>(
    prober: Prober,
    words: &[u64],
    items: &[T],
    seed: impl Fn(&Prober, &T) -> Seed,
    answers: &mut [bool],
) {
    assert_eq!(items.len(), answers.len(), "one answer for each item");
    let mut seeds = [(0, 0); GROUP];
    // For each survivor, its index in the group and the first bit of its next cell.
    let (mut indexes, mut bits) = ([0_u8; GROUP], [0; GROUP]);
    let occupied = |bit: u64| words[(bit / 64) as usize] >> (bit % 64) & ((1 << WIDTH) - 1) != 0;
    prober.specialised(
        #[inline(always)]
        |prober| {
            for (group, answers) in items.chunks(GROUP).zip(answers.chunks_mut(GROUP)) {
                for (index, item) in group.iter().enumerate() {
                    seeds[index] = seed(&prober, item);
                    (indexes[index], bits[index]) =
                        (index as u8, prober.position(seeds[index], 0) * WIDTH);
                    prefetch(words, (bits[index] / 64) as usize);
                }
                let mut alive = group.len();
                for i in 1..prober.k() {
                    let mut kept = 0;
                    for at in 0..alive.min(GROUP) {
                        let (index, survives) = (indexes[at], occupied(bits[at]));
                        let bit = prober.position(seeds[usize::from(index)], i) * WIDTH;
                        prefetch(words, select_unpredictable(survives, bit / 64, 0) as usize);
                        (indexes[kept % GROUP], bits[kept % GROUP]) = (index, bit);
                        kept += usize::from(survives);
                    }
                    alive = kept;
                }
                answers.fill(false);
                for (&index, &bit) in indexes[..alive].iter().zip(&bits) {
                    answers[usize::from(index)] = occupied(bit);
                }
            }
        },
    );
}

pub(super) fn hash_group<'a>(
    prober: Prober,
    group: &[impl AsRef<[u8]>],
    seeds: &'a mut [Seed; GROUP],
) -> &'a [Seed] {
    for (seed, item) in seeds.iter_mut().zip(group) {
        *seed = hash(&prober, item);
    }
    &seeds[..group.len()]
}

/// Requests the cells of an item a little way down the queue, for adds that must go in order.
#[inline]
pub(super) fn request_ahead(prober: Prober, cells: &Cells, queue: &[Seed]) {
    if let Some(&seed) = queue.get(8) {
        prober.specialised(
            #[inline(always)]
            |prober| {
                for position in prober.positions(seed) {
                    prefetch(cells.words(), cells.locate(position).0);
                }
            },
        );
    }
}
