//! Probing for many items at once.
//!
//! A large filter spends its time waiting for memory. So a group of items is hashed first, then
//! probed in rounds, with each round's words requested well before they are used.

use super::hashing::{Prober, Seed};
use super::prefetch::prefetch;

/// Items worked on together: enough to hide the wait, and few enough to stay in the first cache.
pub(super) const GROUP: usize = 256;

/// The word that holds a bit, and the bit's mask within it.
#[inline(always)]
pub(super) fn word_and_mask(position: u64) -> (usize, u64) {
    ((position / 64) as usize, 1 << (position % 64))
}

/// Sets a bit, and returns 1 if it was clear.
#[inline(always)]
pub(super) fn set_bit(words: &mut [u64], position: u64) -> u64 {
    let (index, mask) = word_and_mask(position);
    let was_clear = words[index] & mask == 0;
    words[index] |= mask;
    was_clear.into()
}

#[inline(always)]
pub(super) fn bit(words: &[u64], position: u64) -> bool {
    let (index, mask) = word_and_mask(position);
    words[index] & mask != 0
}

/// Sets every item's bits, and returns how many were clear.
pub(super) fn set_all(prober: Prober, words: &mut [u64], items: &[impl AsRef<[u8]>]) -> u64 {
    let mut raised = 0;
    let mut seeds = [(0, 0); GROUP];
    let mut positions = [0; GROUP];
    for group in items.chunks(GROUP) {
        let seeds = hash_group(prober, group, &mut seeds);
        for i in 0..prober.k() {
            for (position, &seed) in positions.iter_mut().zip(seeds) {
                *position = prober.position(seed, i);
                prefetch(words, (*position / 64) as usize);
            }
            for &position in &positions[..group.len()] {
                raised += set_bit(words, position);
            }
        }
    }
    raised
}

/// Answers for every item. Each round drops the items that met a zero, without a branch.
pub(super) fn test_all<const WIDTH: u64>(
    prober: Prober,
    words: &[u64],
    items: &[impl AsRef<[u8]>],
    answers: &mut [bool],
) {
    assert_eq!(items.len(), answers.len(), "one answer for each item");
    let mut seeds = [(0, 0); GROUP];
    let mut bits = [0; GROUP];
    for (group, answers) in items.chunks(GROUP).zip(answers.chunks_mut(GROUP)) {
        hash_group(prober, group, &mut seeds);
        let mut survivors: [u8; GROUP] = std::array::from_fn(|index| index as u8);
        let mut alive = group.len();
        for i in 0..prober.k() {
            for (bit, &index) in bits.iter_mut().zip(&survivors[..alive]) {
                *bit = prober.position(seeds[usize::from(index)], i) * WIDTH;
                prefetch(words, (*bit / 64) as usize);
            }
            let mut kept = 0;
            for (at, &bit) in bits[..alive].iter().enumerate() {
                let cell = words[(bit / 64) as usize] >> (bit % 64) & ((1 << WIDTH) - 1);
                survivors[kept % GROUP] = survivors[at];
                kept += usize::from(cell != 0);
            }
            alive = kept;
        }
        answers.fill(false);
        for &index in &survivors[..alive] {
            answers[usize::from(index)] = true;
        }
    }
}

pub(super) fn hash_group<'a>(
    prober: Prober,
    group: &[impl AsRef<[u8]>],
    seeds: &'a mut [Seed; GROUP],
) -> &'a [Seed] {
    for (seed, item) in seeds.iter_mut().zip(group) {
        *seed = prober.seed(item.as_ref());
    }
    &seeds[..group.len()]
}
