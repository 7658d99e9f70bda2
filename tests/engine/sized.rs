//! What any standard filter must do at real size.

use bloomtutor::filter::{Added, BloomFilter, Scheme, encode};

use crate::{fill, holding, maybes, new};

const MILLION: u64 = 1_000_000;

#[test]
fn a_million_items_at_one_percent() {
    let mut filter = new("n=1000000 p=0.01");
    assert_eq!(filter.scheme(), Scheme::Mixed);
    fill(&mut filter, 0..MILLION);
    assert_eq!(maybes(&filter, "member", MILLION), MILLION);
    assert!((9_000..=11_000).contains(&maybes(&filter, "other", MILLION)));
    assert!((filter.estimated_fpp() - 0.01).abs() < 0.0002);
    assert!((filter.estimated_items().unwrap() - 1e6).abs() < 2_000.0);

    let before = filter.clone();
    fill(&mut filter, 0..MILLION / 10);
    assert_eq!(filter, before, "duplicates change no bits");
}

#[test]
fn three_times_capacity_turns_one_percent_into_43_point_6() {
    let mut filter = new("n=50000 p=0.01");
    fill(&mut filter, 0..150_000);
    let rate = maybes(&filter, "other", 100_000) as f64 / 1e5;
    assert!((rate - 0.436).abs() < 0.01, "{rate}");
}

#[test]
fn add_says_whether_anything_changed() {
    let mut filter = BloomFilter::for_items(100, 0.01).unwrap();
    for item in [i64::MIN, -1, 0, i64::MAX].map(encode::long) {
        assert_eq!(filter.add(item), Added::DefinitelyNew);
        assert_eq!(filter.add(item), Added::ProbablySeen);
    }
}

#[test]
fn items_are_encoded_the_same_on_every_platform() {
    assert_eq!(encode::text("é"), [0xc3, 0xa9]);
    assert_eq!(new("").encode_long(258), [0, 0, 0, 0, 0, 0, 1, 2]);
    assert_eq!(new("kind=guava").encode_long(258), [2, 1, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn a_filter_past_two_to_the_31_uses_its_upper_bits() {
    for scheme in ["double", "mixed"] {
        let mut filter = new(&format!("n=300000000 p=0.01 hash={scheme}"));
        assert_eq!(filter.m(), 2_875_517_514);
        let mut set = Vec::new();
        for item in (0..300).map(encode::long) {
            set.extend(filter.add(&item).unwrap().cells.iter().map(|c| c.position));
            assert!(filter.might_contain(&item));
        }
        assert!(set.iter().all(|&position| filter.cell(position) == 1));
        assert!(*set.iter().max().unwrap() > filter.m() / 100 * 99);
        let upper = set.iter().filter(|&&position| position >= 1 << 31).count();
        assert!((450..620).contains(&upper), "a quarter of 2,100: {upper}");
    }
}

#[test]
fn extreme_targets_are_met() {
    for (n, p) in [(3, 0.99), (10_000, 0.99), (10_000, 0.7), (1, 1e-7)] {
        let mut filter = new(&format!("n={n} p={p}"));
        fill(&mut filter, 0..n);
        assert_eq!(maybes(&filter, "member", n), n);
        let rate = maybes(&filter, "other", 100_000) as f64 / 1e5;
        assert!(rate <= p * 1.02, "n={n} p={p}: {rate}");
        assert!(filter.estimated_fpp() <= p * 1.02);
    }
}

#[test]
fn a_full_filter_cannot_tell_its_count() {
    let mut filter = new("");
    assert_eq!(filter.estimated_items().unwrap().to_string(), "0");
    fill(&mut filter, 0..100);
    assert_eq!(filter.estimated_items(), None);
    assert_eq!(filter.estimated_fpp(), 1.0);
}

#[test]
fn union_and_intersection() {
    for kind in ["standard", "counting", "blocked", "guava"] {
        let with = |numbers| {
            let mut filter = new(&format!("kind={kind} n=10000 p=0.01"));
            fill(&mut filter, numbers);
            filter
        };
        let (left, right) = (with(0..6_000), with(4_000..10_000));
        let overlap = left.estimated_overlap(&right).unwrap().unwrap();
        assert!((overlap - 2_000.0).abs() < 100.0, "{kind}: {overlap}");

        let (mut union, mut both_added) = (left.clone(), left.clone());
        union.union(&right).unwrap();
        fill(&mut both_added, 4_000..10_000);
        assert_eq!(union, both_added);
        assert!((union.estimated_items().unwrap() - 1e4).abs() < 150.0);

        let (mut common, exact) = (left.clone(), with(4_000..6_000));
        common.intersect(&right).unwrap();
        assert!((0..common.m()).all(|at| common.cell(at) >= exact.cell(at)));
        assert!((exact.ones()..left.ones()).contains(&common.ones()));
    }
}

#[test]
fn density_shows_where_the_ones_are() {
    let films = holding("", &["Titanic", "Avatar"]);
    assert_eq!(films.density(4), [0.0, 0.5, 0.5, 0.5]);
    assert_eq!(films.density(16)[4..7], [1.0, 1.0, 0.0]);
    for kind in ["standard", "counting", "blocked", "scalable", "cuckoo"] {
        let mut filter = new(&format!("kind={kind} n=20000 p=0.01"));
        fill(
            &mut filter,
            0..30_000 - 10_000 * u64::from(kind == "cuckoo"),
        );
        let mean = f64::from(filter.density(100).iter().sum::<f32>()) / 100.0;
        assert!((mean - filter.ones() as f64 / filter.m() as f64).abs() < 0.03);
    }
}
