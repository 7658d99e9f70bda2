//! Homework problems: hash functions that are worked out by hand, with index 0 on the left.

use super::Generated;
use crate::course::drill::rng::SeededRng;
use crate::course::question::{Bits, Counters, Expects, ItemSet, Mistake};
use crate::filter::{BitOrder, Filter, Kind, Scheme, Spec};
use crate::text::expression::Formula;
use crate::text::human::list;

/// `x mod m` and `(ax + b) mod m`, and three items to add.
struct Homework {
    m: u64,
    formulas: [String; 2],
    items: [i64; 3],
}

impl Homework {
    /// Each item has two positions of its own, except that the first two items share one.
    fn draw(rng: &mut SeededRng) -> Self {
        loop {
            let m = rng.pick(&[11, 13]);
            let (a, b) = (rng.roll(2..=5), rng.roll(1..=7));
            let drawn = Self {
                m,
                formulas: [format!("x mod {m}"), format!("({a}x + {b}) mod {m}")],
                items: [(); 3].map(|()| rng.roll(m + 1..=40) as i64),
            };
            let ones = |items| drawn.filter(Kind::Standard, items).ones();
            let bits = drawn.bits(&drawn.items);
            if [ones(&drawn.items[..2]), ones(&drawn.items)] == [3, 5]
                && drawn
                    .items
                    .iter()
                    .all(|&x| drawn.hashes(x)[0] != drawn.hashes(x)[1])
                && !bits.chars().eq(bits.chars().rev())
            {
                return drawn;
            }
        }
    }

    fn formulas(&self) -> [Formula<'_>; 2] {
        self.formulas
            .each_ref()
            .map(|text| Formula { text, m: self.m })
    }

    fn hashes(&self, x: i64) -> [u64; 2] {
        self.formulas()
            .map(|formula| formula.hash(x).expect("the numbers are small"))
    }

    fn bytes(&self, filter: &Filter, x: i64) -> Vec<u8> {
        filter.encode_hashes(&self.hashes(x)).expect("k is 2")
    }

    fn filter(&self, kind: Kind, items: &[i64]) -> Filter {
        let spec = Spec {
            kind,
            scheme: Some(Scheme::Formulas),
            m: Some(self.m),
            bit0: BitOrder::Left,
            ..Spec::default()
        };
        let mut filter = Filter::new(&spec).expect("the filter is tiny");
        for &x in items {
            filter
                .add(&self.bytes(&filter, x))
                .expect("these kinds take every item");
        }
        filter
    }

    fn bits(&self, items: &[i64]) -> String {
        self.filter(Kind::Standard, items)
            .bitstring()
            .expect("the filter is tiny")
    }

    fn setting(&self, filter: &str, cells: &str) -> String {
        let ([h1, h2], m) = (&self.formulas, self.m);
        format!(
            "An empty {filter} has {m} {cells}, with `h1(x) = {h1}` and `h2(x) = {h2}`. We add {}.",
            list(self.items, "and")
        )
    }

    /// `14 → 3, 9; 25 → 3, 9`.
    fn positions(&self, items: &[i64]) -> String {
        let row = |&x: &i64| format!("{x} → {}, {}", self.hashes(x)[0], self.hashes(x)[1]);
        Vec::from_iter(items.iter().map(row)).join("; ")
    }

    /// The position that the first two items share.
    fn shared(&self) -> u64 {
        let [first, second] = [0, 1].map(|index| self.hashes(self.items[index]));
        first[usize::from(!second.contains(&first[0]))]
    }
}

fn mistakes<const N: usize>(slips: [(String, &str); N]) -> Vec<Mistake<String>> {
    slips
        .map(|(answer, why)| Mistake {
            answer,
            why: why.to_owned(),
        })
        .into()
}

pub fn bits(rng: &mut SeededRng) -> Generated {
    let work = Homework::draw(rng);
    let (value, shared) = (work.bits(&work.items), work.shared() as usize);
    let mut toggled = value.clone();
    toggled.replace_range(shared..=shared, "0");
    let working = work
        .formulas()
        .map(|it| it.working(work.items[0]).unwrap_or_default());
    Generated {
        prompt: format!(
            "{} Write the bits, with bit 0 on the left.",
            work.setting("filter", "bits")
        ),
        hint: "Work out both hashes of each item, and set those bits.",
        solution: format!(
            "For the first item, {}. The positions are {}. Bit {shared} is set twice, and stays 1.",
            list(working, "and"),
            work.positions(&work.items)
        ),
        expects: Expects::Bits(Bits {
            bit0: BitOrder::Left,
            mistakes: mistakes([
                (
                    value.chars().rev().collect(),
                    "That is the mirror image: here bit 0 is on the left.",
                ),
                (toggled, "A bit that is set twice stays 1."),
            ]),
            ..Bits::new(value)
        }),
    }
}

pub fn false_positives(rng: &mut SeededRng) -> Generated {
    loop {
        let work = Homework::draw(rng);
        let filter = work.filter(Kind::Standard, &work.items);
        let first = work.items[2] - rng.roll(0..=5) as i64;
        let others = || (first..first + 6).filter(|x| !work.items.contains(x));
        let is_maybe = |x: &i64| filter.might_contain(&work.bytes(&filter, *x));
        let wrong: Vec<_> = others().filter(is_maybe).collect();
        let maybes = (first..first + 6).filter(is_maybe);
        let any_bit = |x: &i64| work.hashes(*x).iter().any(|&at| filter.cell(at) != 0);
        let half_set: Vec<_> = others().filter(any_bit).collect();
        if wrong.is_empty() || half_set == wrong {
            continue;
        }
        let set = (0..work.m).filter(|&at| filter.cell(at) != 0);
        return Generated {
            prompt: format!(
                "{} List every false positive from {first} to {}.",
                work.setting("filter", "bits"),
                first + 5
            ),
            hint: "Find the bits that are set. A false positive has both of its bits among them.",
            solution: format!(
                "The items set bits {}. Never added, yet with both bits set: {}.",
                list(set, "and"),
                work.positions(&wrong)
            ),
            expects: Expects::Set(ItemSet {
                mistakes: mistakes([
                    (
                        list(maybes, "and"),
                        "An item that was really added is a true positive.",
                    ),
                    (
                        list(half_set, "and"),
                        "One bit that is set is not enough: a maybe needs both.",
                    ),
                ]),
                ..ItemSet::new(wrong)
            }),
        };
    }
}

pub fn counters(rng: &mut SeededRng) -> Generated {
    let work = Homework::draw(rng);
    let gone = work.items[2];
    let by_position = |filter: &Filter| Vec::from_iter((0..work.m).map(|at| filter.cell(at)));
    let mut filter = work.filter(Kind::Counting, &work.items);
    let before = by_position(&filter).iter().map(u64::to_string).collect();
    let removal = filter.remove_risking_false_negatives(&work.bytes(&filter, gone));
    removal.expect("a counting filter can remove");
    Generated {
        prompt: format!(
            "{} Then we remove {gone}. Write all the counters, with counter 0 on the left.",
            work.setting("counting filter", "counters")
        ),
        hint: "An add raises each of its counters by one, and a removal lowers them by one.",
        solution: format!(
            "The positions are {}. Two items share counter {}, so it is 2. The removal takes \
             counters {} back to 0.",
            work.positions(&work.items),
            work.shared(),
            list(work.hashes(gone), "and")
        ),
        expects: Expects::Counters(Counters {
            mistakes: mistakes([
                (before, "Those are the counters before the removal."),
                (
                    work.bits(&work.items[..2]),
                    "Two items share a counter, so it goes on to 2.",
                ),
            ]),
            ..Counters::new(&by_position(&filter), BitOrder::Left)
        }),
    }
}
