//! What is particular to counting, blocked, scalable and cuckoo filters.

use bloomtutor::filter::{Error, Filter, Trace, encode};

use crate::{fill, holding, maybes, new};

fn cells(filter: &Filter) -> Vec<u64> {
    (0..filter.m()).map(|at| filter.cell(at)).collect()
}

fn remove(filter: &mut Filter, item: &str) -> bool {
    let change = filter.remove_risking_false_negatives(item.as_bytes());
    change.unwrap().changed()
}

#[test]
fn counters_make_removing_an_added_item_safe() {
    let mut filter = holding("kind=counting", &["Titanic", "Avatar", "The Godfather"]);
    assert_eq!(cells(&filter), [1, 0, 2, 0, 0, 1, 1, 0]);
    assert!(remove(&mut filter, "The Godfather"));
    assert!(filter.might_contain(b"Avatar"));
    assert!(!remove(&mut filter, "Pulp Fiction"), "it answers no");
    assert!(remove(&mut filter, "Ratatouille"), "a false positive");
    assert!(!filter.might_contain(b"Titanic"));
}

#[test]
fn a_counter_sticks_at_15() {
    let mut filter = holding("kind=counting", &["Avatar"; 20]);
    assert!(!remove(&mut filter, "Avatar"));
    assert_eq!(cells(&filter), [0, 0, 15, 0, 0, 0, 0, 0]);
    assert_eq!(
        new("m=1024 kind=counting").bytes(),
        4 * new("m=1024").bytes()
    );
}

#[test]
fn a_blocked_item_has_one_bit_in_each_word_of_its_block() {
    let mut filter = new("kind=blocked m=4096");
    for item in (0..100).map(encode::long) {
        let Trace::Blocked { block, .. } = filter.trace(&item) else {
            panic!("not a blocked trace");
        };
        let positions = filter.positions(&item);
        assert!(
            positions
                .iter()
                .map(|at| at / 64)
                .eq(block * 8..block * 8 + 8)
        );
        filter.add(&item).unwrap();
        assert!(positions.iter().all(|&at| filter.cell(at) == 1));
    }
}

#[test]
fn each_layer_is_twice_as_large_and_twice_as_strict() {
    let mut filter = new("kind=scalable n=4 p=0.1");
    let grew = |item: [u8; 8]| filter.add(&item).unwrap().grew;
    let growth: Vec<bool> = (0..5).map(encode::long).map(grew).collect();
    assert_eq!(growth, [false, false, false, false, true]);
    fill(&mut filter, 0..10);
    let layers = filter.layers();
    let plans: Vec<_> = layers.iter().map(|l| (l.capacity, l.target)).collect();
    assert_eq!(plans, [(4, 0.05), (8, 0.025), (16, 0.0125)]);
    assert_eq!(layers[2].offset + layers[2].m, filter.m());
    let refusal = filter.remove_risking_false_negatives(b"member-0");
    assert!(matches!(refusal, Err(Error::CannotRemove)));
}

#[test]
fn a_full_cuckoo_table_refuses_and_loses_nothing() {
    for slots in [8, 16, 200, 20_000] {
        let mut filter = new(&format!("kind=cuckoo m={slots}"));
        let (mut held, mut refused, mut evictions) = (Vec::new(), 0, 0);
        for item in (0..).map(encode::long) {
            let before = (filter.ones() * 100 >= slots * 96).then(|| filter.clone());
            match filter.add(&item) {
                Ok(change) => {
                    evictions += change.evictions.len();
                    held.push(item);
                }
                Err(error) => {
                    assert!(error.to_string().contains("table is full"));
                    assert!(before.is_none_or(|before| before == filter));
                    refused += 1;
                }
            }
            if refused == 10 {
                break;
            }
        }
        assert!(held.len() as u64 * 100 >= slots * 96, "{}", held.len());
        assert!(slots <= 16 || evictions > 0);
        assert_eq!(filter.ones(), held.len() as u64);
        for item in &held {
            assert!(
                filter
                    .remove_risking_false_negatives(item)
                    .unwrap()
                    .changed()
            );
        }
        assert_eq!(filter.ones(), 0);
    }
}

#[test]
fn a_cuckoo_item_is_stored_once_for_each_add() {
    let mut filter = holding("kind=cuckoo n=1000 p=0.01", &["Titanic"; 8]);
    assert!(matches!(filter.add(b"Titanic"), Err(Error::TooManyCopies)));
    fill(&mut filter, 0..900);
    assert!((0..8).all(|_| remove(&mut filter, "Titanic")));
    assert!(!filter.might_contain(b"Titanic"));
    assert_eq!(maybes(&filter, "member", 900), 900);
}
