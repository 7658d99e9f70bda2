//! Calls the Rust listings for main.rs.

#[path = "../../lessons/code/rust/mask.rs"]
mod mask;
#[path = "../../lessons/code/rust/small.rs"]
mod small;
#[path = "../../lessons/code/rust/words.rs"]
mod words;

use bloomtutor::course::picture::{BitStore, Listing};

use crate::Case;

pub fn call(case: &Case) -> String {
    let (listing, item) = (case.code.listing, &*case.code.item);
    let bits = &case.code.moments[0].bits;
    let word = |bits: &[bool]| {
        bits.iter()
            .rfold(0, |high, bit| high << 1 | u64::from(*bit))
    };
    let mut small = small::SmallFilter {
        bits: bits.iter().map(|bit| u8::from(*bit)).collect(),
    };
    let mut mask = mask::MaskFilter {
        m: bits.len(),
        bits: word(&bits[..bits.len().min(64)]),
    };
    let mut words = words::WordFilter {
        m: bits.len() as u64,
        k: case.opening.filter.k.into(),
        words: bits.chunks(64).map(word).collect(),
    };
    let mut result = String::new();
    match listing {
        Listing::Add => small.add(item),
        Listing::Query => result = small.might_contain(item).to_string(),
        Listing::QueryAny => result = small::AnyBit::might_contain(&small, item).to_string(),
        Listing::Remove => small.remove(item),
        Listing::Mask => result = mask.mask(item).to_string(),
        Listing::MaskAdd => mask.add(item),
        Listing::MaskQuery => result = mask.might_contain(item).to_string(),
        Listing::MaskQueryAny => result = mask::AnyOverlap::might_contain(&mask, item).to_string(),
        Listing::Positions => result = format!("{:?}", words.positions(item)),
        Listing::PositionsSame => {
            result = format!("{:?}", words::SameStep::positions(&words, item))
        }
        Listing::WordsAdd => words.add(item),
        Listing::WordsAddOverwrite => words::Overwrite::add(&mut words, item),
        Listing::WordsQuery => result = words.might_contain(item).to_string(),
    }
    let digit = |at: usize| match listing.store() {
        BitStore::List => small.bits[at].to_string(),
        BitStore::Integer => (mask.bits >> at & 1).to_string(),
        BitStore::Words => (words.words[at / 64] >> (at % 64) & 1).to_string(),
    };
    let after: String = (0..bits.len()).rev().map(digit).collect();
    format!("{after} {result}")
}
