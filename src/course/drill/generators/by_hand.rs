//! Small filters to trace with pencil and paper. Positions are the engine's own.

use std::sync::LazyLock;

use super::Generated;
use crate::course::drill::rng::SeededRng;
use crate::course::question::{Bits, Choice, Counters, Expects, Mistake};
use crate::filter::{BitOrder, Filter, Kind, Spec};
use crate::text::human;

const M: usize = 12;
const K: u32 = 3;

const WORDS: &str = "ant ape bat bear bee boar carp cat clam cod cow crab crow deer dog dove duck eel \
    elk emu finch fox frog gnu goat goose gull hare hawk hen heron ibis jay kiwi koala lamb lark lion \
    llama lynx mole moose moth mouse mule newt otter owl ox panda pig pike puma quail ram rat robin \
    seal shark sheep snail squid stork swan tiger toad trout tuna wasp whale wolf wren yak zebra";

struct Item {
    name: &'static str,
    positions: Vec<u64>,
    mask: u16,
}

/// The words whose probes all differ, so that no item is less work than another.
static ITEMS: LazyLock<Vec<Item>> = LazyLock::new(|| {
    let filter = filled(Kind::Standard, &[]);
    let item = |name: &'static str| {
        let positions = filter.positions(name.as_bytes());
        let mask = positions
            .iter()
            .fold(0, |mask, position| mask | 1 << position);
        Item {
            name,
            positions,
            mask,
        }
    };
    WORDS
        .split_whitespace()
        .map(item)
        .filter(|item| item.mask.count_ones() == K)
        .collect()
});

impl Item {
    fn probes(&self) -> String {
        let positions: Vec<String> = self.positions.iter().map(u64::to_string).collect();
        format!("{} → {}", self.name, positions.join(", "))
    }
}

/// Draws different items until their masks make a problem of the right difficulty.
fn draw<const N: usize>(
    rng: &mut SeededRng,
    suits: impl Fn([u16; N]) -> bool,
) -> [&'static Item; N] {
    loop {
        let items: [&Item; N] =
            std::array::from_fn(|_| &ITEMS[rng.roll(0..=ITEMS.len() as u64 - 1) as usize]);
        let masks = items.map(|item| item.mask);
        if suits(masks) && (1..N).all(|index| !masks[..index].contains(&masks[index])) {
            return items;
        }
    }
}

fn filled(kind: Kind, items: &[&Item]) -> Filter {
    let spec = Spec {
        kind,
        m: Some(M as u64),
        k: Some(K),
        ..Spec::default()
    };
    let mut filter = Filter::new(&spec).expect("the filter is tiny");
    for item in items {
        filter
            .add(item.name.as_bytes())
            .expect("these kinds take every item");
    }
    filter
}

fn without(mut filter: Filter, item: &Item) -> Filter {
    filter
        .remove_risking_false_negatives(item.name.as_bytes())
        .expect("these kinds can remove");
    filter
}

fn bitstring(mask: u16) -> String {
    format!("{mask:0M$b}")
}

fn mirrored(mask: u16) -> u16 {
    mask.reverse_bits() >> (16 - M)
}

/// `bit 3`, `bits 3 and 7`.
fn bits_of(mask: u16) -> String {
    let noun = if mask.count_ones() == 1 {
        "bit"
    } else {
        "bits"
    };
    format!(
        "{noun} {}",
        human::list((0..M).filter(|bit| mask >> bit & 1 == 1), "and")
    )
}

/// The items and their positions, on one line of code.
fn listing(items: &[&Item]) -> String {
    let probes: Vec<String> = items.iter().map(|item| item.probes()).collect();
    let lines: Vec<String> = probes
        .chunks(3)
        .map(|row| {
            row.iter()
                .map(|cell| format!("{cell:22}"))
                .collect::<String>()
                .trim_end()
                .to_owned()
        })
        .collect();
    format!("\n\n```\n{}\n```\n\n", lines.join("\n"))
}

fn bits_answer(filter: &Filter, slips: [(u16, &str); 2]) -> Expects {
    let mistakes = slips.map(|(mask, why)| Mistake {
        answer: bitstring(mask),
        why: why.to_owned(),
    });
    let value = filter.bitstring().expect("the filter is tiny");
    Expects::Bits(Bits {
        mistakes: mistakes.into(),
        ..Bits::new(value)
    })
}

pub fn adds(rng: &mut SeededRng) -> Generated {
    let items = draw(rng, |[a, b, c]| {
        let all = a | b | c;
        all.count_ones() == 7 && a & b & c == 0 && mirrored(all) != all
    });
    let [a, b, c] = items.map(|item| item.mask);
    let (all, shared) = (a | b | c, a & b | b & c | a & c);
    Generated {
        prompt: format!(
            "An empty filter has {M} bits and k = {K}. These items are added, each at the \
             positions shown:{}Write the filter's {M} bits, with bit 0 on the right.",
            listing(&items)
        ),
        hint: "A bit is 1 if any item lands on it. The leftmost bit is number 11.",
        solution: format!(
            "Each add ORs in its bits, so {} are 1. Setting {} a second time changes nothing.",
            bits_of(all),
            bits_of(shared)
        ),
        expects: bits_answer(
            &filled(Kind::Standard, &items),
            [
                (
                    mirrored(all),
                    "That is the mirror image: bit 0 is on the right.",
                ),
                (
                    all ^ shared,
                    "A bit that is set twice stays 1. An add is OR, not XOR.",
                ),
            ],
        ),
    }
}

pub fn queries(rng: &mut SeededRng) -> Generated {
    let [a, b, c, impostor, near, other] = draw(rng, |[a, b, c, impostor, near, other]| {
        let all = a | b | c;
        all.count_ones() == 7
            && [impostor, near, other].map(|mask| (mask & !all).count_ones()) == [0, 1, 1]
    });
    let added = [a, b, c];
    let filter = filled(Kind::Standard, &added);
    let all = a.mask | b.mask | c.mask;
    let wrong = [rng.pick(&added), near, other].map(|item| Choice {
        text: item.probes(),
        why: if filter.might_contain(item.name.as_bytes()) {
            format!(
                "The {} gets a maybe, but it was really added: a true positive.",
                item.name
            )
        } else {
            format!(
                "The {} needs {}, which nobody set. It gets a no, rightly.",
                item.name,
                bits_of(item.mask & !all)
            )
        },
    });
    let setters = added.iter().filter(|item| item.mask & impostor.mask != 0);
    let setters = setters.map(|item| {
        format!(
            "the {} set {}",
            item.name,
            bits_of(item.mask & impostor.mask)
        )
    });
    Generated {
        prompt: format!(
            "A filter has {M} bits and k = {K}. Only these items were added, each at the \
             positions shown:{}Which of these queries is a false positive?",
            listing(&added)
        ),
        hint: "Look for an item that was not added, yet finds all three of its bits set.",
        solution: format!(
            "The {} was never added, yet all its bits are 1: {}.",
            impostor.name,
            setters.collect::<Vec<_>>().join("; ")
        ),
        expects: Expects::Choice(rng.choices(impostor.probes(), wrong.into())),
    }
}

pub fn removal(rng: &mut SeededRng) -> Generated {
    // Each of the four options is right as often as any other.
    let shared = u32::from(rng.roll(0..=3) > 0);
    let mut items = draw(rng, |[gone, victim, b, c]| {
        (gone & victim).count_ones() == shared && gone & (b | c) == 0
    });
    let [gone, victim, others @ ..] = items;
    rng.shuffle(&mut items);
    let filter = without(filled(Kind::Standard, &items), gone);
    let (safe, lost): (Vec<&Item>, Vec<&Item>) = [victim]
        .into_iter()
        .chain(others)
        .partition(|item| filter.might_contain(item.name.as_bytes()));
    let spared = |item: &Item| Choice {
        text: item.name.to_owned(),
        why: format!(
            "The {} needs {}, and none of those was cleared.",
            item.name,
            bits_of(item.mask)
        ),
    };
    let nobody = Choice {
        text: "none of them".to_owned(),
        why: "One of the cleared bits was shared, and a single 0 is enough for a no.".to_owned(),
    };
    let mut wrong: Vec<_> = safe.into_iter().map(spared).collect();
    let (right, outcome) = match lost.first() {
        Some(item) => {
            wrong.push(nobody);
            let outcome = format!(
                "The {} also needs {}, so it now answers no: a false negative.",
                item.name,
                bits_of(gone.mask & item.mask)
            );
            (item.name.to_owned(), outcome)
        }
        None => {
            let outcome = "No other item needs any of them, so nothing is lost. That is luck: \
                           the filter could not have known.";
            (nobody.text, outcome.to_owned())
        }
    };
    Generated {
        prompt: format!(
            "A standard filter with k = {K} holds these items, each at the positions \
             shown:{}Someone removes the {} by clearing its bits. Which other item now answers \
             no?",
            listing(&items),
            gone.name
        ),
        hint: "Cross out the cleared positions wherever they appear.",
        solution: format!("The removal clears {}. {outcome}", bits_of(gone.mask)),
        expects: Expects::Choice(rng.choices(right, wrong)),
    }
}

pub fn counters(rng: &mut SeededRng) -> Generated {
    let mut items = draw(rng, |[gone, b, c]| {
        (b & c).count_ones() == 1 && gone & b & c == 0 && (gone & (b | c)).count_ones() == 2
    });
    let [gone, b, c] = items;
    rng.shuffle(&mut items);
    let row = |filter: &Filter| {
        let by_position = Vec::from_iter((0..M as u64).map(|at| filter.cell(at)));
        Counters::new(&by_position, BitOrder::Right)
    };
    let slip = |filter: Filter, why: &str| Mistake {
        answer: Vec::from_iter(row(&filter).value.iter().map(u64::to_string)).join(" "),
        why: why.to_owned(),
    };
    Generated {
        prompt: format!(
            "A counting filter has {M} counters and k = {K}. These items are added:{}Then the {} \
             is removed. Write all {M} counters, with counter 0 on the right.",
            listing(&items),
            gone.name
        ),
        hint: "An add raises each of its counters by one, and a removal lowers them by one.",
        solution: format!(
            "The {}'s two shared counters fall from 2 to 1, and its own from 1 to 0. Counter {} \
             stays at 2, since both the {} and the {} use it.",
            gone.name,
            (b.mask & c.mask).trailing_zeros(),
            b.name,
            c.name
        ),
        expects: Expects::Counters(Counters {
            mistakes: vec![
                slip(
                    filled(Kind::Counting, &items),
                    "Those are the counters before the removal.",
                ),
                slip(
                    without(filled(Kind::Standard, &items), gone),
                    "That clears the shared counters too. They fall from 2 to 1, which is the \
                     point of counting.",
                ),
            ],
            ..row(&without(filled(Kind::Counting, &items), gone))
        }),
    }
}
