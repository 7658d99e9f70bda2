//! Seeded properties that hold for every kind.

use bloomtutor::filter::{Encoding, Filter};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::new;

fn any_filter() -> impl Strategy<Value = Filter> {
    let by_hand = |kind: &'static str| {
        (1..3000_u64, 1..12_u32, select(&["double", "mixed"][..]))
            .prop_map(move |(m, k, hash)| format!("kind={kind} m={m} k={k} hash={hash}"))
    };
    let kinds = &[
        "standard",
        "counting",
        "blocked",
        "scalable",
        "cuckoo",
        "guava",
        "partitioned",
    ];
    let sized = (select(&kinds[..]), 1..700_u64, 1..25)
        .prop_map(|(kind, n, bits)| format!("kind={kind} n={n} p={}", 0.5_f64.powi(bits)));
    let tiny = &[
        "",
        "kind=counting",
        "kind=cuckoo m=16",
        "kind=scalable n=1 p=0.1",
    ];
    let tiny = select(&tiny[..]).prop_map(String::from);
    prop_oneof![1 => by_hand("standard"), 1 => by_hand("counting"), 1 => by_hand("partitioned"), 4 => sized, 2 => tiny]
        .prop_map(|options| new(&options))
}

/// Short items from a small alphabet, so that some repeat, and longer ones.
fn any_item() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![vec(0..4_u8, 0..5), vec(any::<u8>(), 0..40)]
}

fn slices(items: &[Vec<u8>]) -> Vec<&[u8]> {
    items.iter().map(Vec::as_slice).collect()
}

fn filled() -> impl Strategy<Value = Filter> {
    (any_filter(), vec(any_item(), 0..40)).prop_map(|(mut filter, items)| {
        let _full = filter.add_all(&slices(&items));
        filter
    })
}

/// Uses a filter that came from damaged bytes, which must not panic.
fn exercise(mut filter: Filter) {
    let _ = (
        filter.estimated_fpp(),
        filter.estimated_items(),
        filter.density(7),
    );
    for item in 0..20 {
        if filter.add(&[item]).is_ok() {
            assert!(filter.might_contain(&[item]));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_batch_equals_one_at_a_time(
        empty in any_filter(),
        items in vec(any_item(), 0..600),
        added in any::<Index>(),
    ) {
        let items = slices(&items);
        let members = &items[..added.index(items.len() + 1)];
        let (mut batch, mut single) = (empty.clone(), empty);
        let stored = members.iter().take_while(|item| single.add(item).is_ok()).count();
        prop_assert_eq!(batch.add_all(members).is_ok(), stored == members.len());
        prop_assert_eq!(&batch, &single);

        let mut answers = vec![true; items.len()];
        batch.might_contain_all(&items, &mut answers);
        prop_assert!(answers[..stored].iter().all(|&maybe| maybe));
        prop_assert!(items.iter().map(|item| single.might_contain(item)).eq(answers));
    }

    #[test]
    fn revert_and_reapply_are_exact(
        mut filter in any_filter(),
        steps in vec((any_item(), prop::bool::weighted(0.8)), 0..60),
    ) {
        let mut history = Vec::new();
        for (item, add) in steps {
            let before = filter.try_clone().unwrap();
            let result = match add {
                true => filter.add(&item),
                false => filter.remove_risking_false_negatives(&item),
            };
            prop_assert_eq!(result.as_ref().is_ok_and(|c| c.changed()), filter != before);
            prop_assert!(add || before.might_contain(&item) || filter == before);
            history.extend(result.map(|change| (change, before)));
        }
        let counted = (0..filter.m()).filter(|&at| filter.cell(at) != 0).count();
        prop_assert_eq!(filter.ones(), counted as u64);

        let last = filter.clone();
        for (change, before) in history.iter().rev() {
            filter.revert(change).unwrap();
            prop_assert_eq!(&filter, before);
        }
        history.iter().try_for_each(|(change, _)| filter.reapply(change)).unwrap();
        prop_assert_eq!(filter, last);
    }

    #[test]
    fn a_stale_change_is_harmless(
        mut filters in [any_filter(), any_filter()],
        items in vec(any_item(), 1..30),
        steps in vec(any::<(Index, bool, bool)>(), 0..40),
    ) {
        let changes: Vec<_> = items.iter().flat_map(|item| filters[0].add(item)).collect();
        for (change, back, other) in steps {
            let (filter, change) = (&mut filters[usize::from(other)], change.get(&changes));
            let before = filter.clone();
            let result = if back { filter.revert(change) } else { filter.reapply(change) };
            prop_assert!(result.is_ok() || *filter == before);
        }
        filters.into_iter().for_each(exercise);
    }

    #[test]
    fn a_saved_filter_reopens_the_same(filter in filled()) {
        let bytes = filter.to_bytes();
        prop_assert_eq!(Filter::from_bytes(&bytes).unwrap(), filter);
    }

    #[test]
    fn any_damage_is_noticed(filter in filled(), at in any::<Index>(), flip in 1..=255_u8) {
        let mut bytes = filter.to_bytes();
        let at = at.index(bytes.len());
        prop_assert!(Filter::from_bytes(&bytes[..at]).is_err());
        bytes[at] ^= flip;
        prop_assert!(Filter::from_bytes(&bytes).is_err());
    }

    #[test]
    fn a_wrong_header_with_a_right_checksum_does_not_panic(filter in filled(), value: u8) {
        let mut bytes = filter.to_bytes();
        bytes.truncate(bytes.len() - 8);
        for at in 8..50 {
            for value in [value, value % 8] {
                let mut bytes = bytes.clone();
                bytes[at] = value;
                bytes.extend(xxhash_rust::xxh3::xxh3_64(&bytes).to_le_bytes());
                Filter::from_bytes(&bytes).into_iter().for_each(exercise);
            }
        }
    }

    #[test]
    fn guava_bytes_are_refused_or_written_back_unchanged(
        strategy in 0..3_u8,
        k: u8,
        words in vec(any::<[u8; 8]>(), 0..4),
        extra in vec(any::<u8>(), 0..2),
    ) {
        let bytes = [&[strategy, k, 0, 0, 0, words.len() as u8], words.as_flattened(), &extra].concat();
        let read = Filter::read_guava(&bytes[..], bytes.len() as u64, Encoding::Text);
        prop_assert_eq!(read.is_ok(), strategy == 1 && k > 0 && !words.is_empty());
        if let Ok(filter) = read {
            let mut written = Vec::new();
            filter.write_guava(&mut written).unwrap();
            prop_assert_eq!([written, extra].concat(), bytes);
            exercise(filter);
        }
    }
}
