//! Blocked, scalable and cuckoo filters meet their targets.

use bloomtutor::filter::{Filter, encode};

use crate::{fill, maybes, new};

const KINDS: [&str; 3] = ["blocked", "scalable", "cuckoo"];
const TARGETS: [f64; 6] = [0.1, 0.01, 1e-3, 1e-4, 1e-5, 1e-6];

/// The count must be within sampling error of the filter's own estimate, and not above the target.
fn assert_meets(filter: &Filter, items: u64, p: f64, queries: u64) {
    let case = format!("{} with {items} items at {p}", filter.kind());
    assert_eq!(maybes(filter, "member", items), items, "{case}");
    assert!(filter.estimated_fpp() <= p, "{case}");
    let measured = maybes(filter, "other", queries) as f64;
    let [estimated, allowed] = [filter.estimated_fpp(), p].map(|rate| rate * queries as f64);
    let noise = 4.0 * estimated.sqrt() + 2.0;
    assert!(measured <= allowed + noise, "{case}: {measured}");
    let error = (measured - estimated).abs();
    assert!(error <= noise + estimated / 10.0, "{case}: {measured}");
}

fn check_grid(sizes: &[u64], targets: &[f64], queries: impl Fn(f64) -> u64) {
    for &p in targets {
        let mut growing = new(&format!("kind=scalable n=10 p={p}"));
        for &n in sizes {
            for kind in KINDS {
                let mut filter = new(&format!("kind={kind} n={n} p={p}"));
                fill(&mut filter, 0..n);
                assert_meets(&filter, n, p, queries(p));
            }
            fill(&mut growing, 0..n);
            assert_meets(&growing, n, p, queries(p));
        }
    }
}

#[test]
fn targets_are_met() {
    check_grid(&[10, 1_000, 20_000], &[0.1, 1e-3, 1e-6], |_| 30_000);
}

#[test]
#[ignore = "takes minutes; run with --release"]
fn targets_are_met_over_the_whole_range() {
    let sizes = [10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000];
    check_grid(&sizes, &TARGETS, |p| ((30.0 / p) as u64).max(1_000_000));
}

/// One small filter's rate depends on its luck, so many are tried.
#[test]
fn small_filters_have_room_for_bad_luck() {
    const TRIALS: i64 = 100;
    for kind in KINDS {
        let mut over = 0;
        for p in TARGETS {
            for n in [10, 30, 100, 300] {
                let empty = new(&format!("kind={kind} n={n} p={p}"));
                for trial in 0..TRIALS {
                    let mut filter = empty.clone();
                    let items: Vec<_> = (0..n).map(|i| encode::long(trial * n + i)).collect();
                    let items: Vec<&[u8]> = items.iter().map(|item| &item[..]).collect();
                    filter.add_all(&items).unwrap();
                    over += u32::from(filter.estimated_fpp() > p);
                }
            }
        }
        let allowed = if kind == "blocked" { 12 } else { 0 };
        assert!(over <= allowed, "{kind}: {over} of 2,400 missed");
    }
}

#[test]
fn the_margins_cost_little_at_size() {
    for (kind, most) in [("blocked", 10.2), ("cuckoo", 10.7), ("scalable", 11.1)] {
        let filter = new(&format!("kind={kind} n=1000000 p=0.01"));
        let bits_per_item = filter.bytes() as f64 * 8.0 / 1e6;
        assert!(bits_per_item < most, "{kind}: {bits_per_item}");
        assert!(filter.forecast(1_000_000) <= 0.01);
    }
}
