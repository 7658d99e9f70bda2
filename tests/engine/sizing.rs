//! Working out a filter's figures before it is made.

use bloomtutor::filter::{Error, Filter, Kind, sizing};

use crate::{fill, maybes, new, spec};

#[test]
fn given_room_to_spare_the_fewest_hashes_that_reach_the_target_are_used() {
    for (options, k) in [
        ("m=100 n=10 p=0.02", 3),
        ("m=100 n=10 p=0.1", 1),
        ("m=100 n=10", 7),
        // Rounding leaves this just over the target with any k, so the best is used.
        ("m=9586 n=1000 p=0.01", 7),
    ] {
        assert_eq!(spec(options).size().unwrap().k, k, "{options}");
    }
}

#[test]
fn too_small_an_m_is_told_the_m_that_is_enough() {
    for (options, expected) in [
        ("n=10 p=0.02", 82),
        ("n=1000 p=0.01", 9_586),
        ("n=1000 p=0.01 k=2", 18_983),
        ("n=1000 p=0.01 kind=guava", 9_586),
        ("n=1000 p=0.01 kind=cuckoo", 1_160),
        (
            "n=1000 p=0.01 kind=blocked",
            new("n=1000 p=0.01 kind=blocked").m(),
        ),
    ] {
        let error = spec(&format!("{options} m=40")).size().unwrap_err();
        assert!(
            matches!(error, Error::TooSmall { needed, .. } if needed == expected),
            "{error}"
        );
        new(&format!("{options} m={expected}"));
    }
}

#[test]
fn the_size_of_any_kind_is_that_of_the_filter_made() {
    for kind in Kind::ALL {
        for options in [
            "n=1000 p=0.01",
            "n=7 p=0.0001",
            "m=1000 p=0.01",
            "m=1000 n=50",
        ] {
            let spec = spec(&format!("kind={kind} {options}"));
            let Ok(filter) = Filter::new(&spec) else {
                assert!(kind.grows() && spec.size().is_err());
                continue;
            };
            let size = spec.size().unwrap();
            assert_eq!(
                (size.m, size.k, size.bytes),
                (filter.m(), filter.k(), filter.bytes())
            );
            assert_eq!(Some((size.n, size.p)), filter.plan());
            assert_eq!(size.forecast, filter.forecast(size.n));
            assert_eq!(
                Filter::new(&filter.spec()).unwrap(),
                filter,
                "{kind} {options}"
            );
        }
    }
}

#[test]
fn sizes_have_no_limit_and_come_in_whole_words() {
    assert_eq!(
        spec("n=1000000000000 p=0.01").size().unwrap().m,
        9_585_058_377_368
    );
    assert_eq!(spec("m=100 k=3").size().unwrap().n, 23);
    assert_eq!((sizing::bytes_for(100), new("m=100").bytes()), (16, 16));
    for options in ["", "m=100", "k=3", "kind=cuckoo m=64"] {
        assert!(matches!(spec(options).size(), Err(Error::Underspecified)));
    }
}

#[test]
fn a_missed_target_is_foreseen_to_a_factor_of_two() {
    const FILTERS: u64 = 30;
    for options in [
        "kind=guava n=10 p=1e-4",
        "kind=guava n=13 p=1e-4",
        "kind=guava n=100 p=1e-5",
        "kind=guava n=106 p=1e-4",
        "hash=double n=10 p=1e-4",
        "hash=double n=11 p=1e-4",
        "hash=double n=100 p=1e-6",
        "hash=double n=105 p=1e-6",
    ] {
        let empty = new(options);
        let foreseen = empty.missed_target().expect(options);
        let (n, queries) = (empty.plan().unwrap().0, (10.0 / foreseen) as u64);
        let mut total = 0;
        for index in 0..FILTERS {
            let mut filter = empty.clone();
            fill(&mut filter, index * n..(index + 1) * n);
            total += maybes(&filter, &format!("other-{index}"), queries);
        }
        let ratio = total as f64 / (FILTERS * queries) as f64 / foreseen;
        assert!((0.5..2.0).contains(&ratio), "{options}: {ratio}");
    }
    assert!(new("kind=guava n=1 p=1e-7").missed_target().is_some());
    for options in [
        "kind=guava n=1000 p=0.01",
        "kind=guava n=1000000 p=1e-6",
        "n=10 p=1e-4",
        "kind=guava",
    ] {
        assert_eq!(new(options).missed_target(), None, "{options}");
    }
}
