//! The concrete types, as a program that depends on the crate uses them.

use std::hash::{BuildHasherDefault, Hasher, RandomState};

use bloomtutor::filter::{
    Added, BlockedFilter, BloomFilter, CountingFilter, CuckooFilter, Error, Filter, HashedFilter,
    ScalableFilter, Scheme,
};
use foldhash::fast::FixedState;

use crate::{fill, new};

fn members(numbers: std::ops::Range<u64>) -> Vec<String> {
    numbers.map(|i| format!("member-{i}")).collect()
}

#[test]
fn every_type_is_saved_loaded_converted_and_cleared() {
    macro_rules! check {
        ($($type:ty),*) => {$(
            let empty = <$type>::for_items(300, 0.01).unwrap();
            let mut any = Filter::from(empty.clone());
            let count = if any.kind().grows() { 3_000 } else { 300 };
            fill(&mut any, 0..count);
            let mut filter = <$type>::try_from(any.clone()).unwrap();
            assert!(members(0..count).iter().all(|item| filter.might_contain(item)));

            assert_eq!(filter.to_bytes(), any.to_bytes());
            assert_eq!(<$type>::from_bytes(&filter.to_bytes()).unwrap(), filter);
            let json = serde_json::to_string(&filter).unwrap();
            assert_eq!(serde_json::from_str::<$type>(&json).unwrap(), filter);
            assert_eq!(serde_json::from_str::<Filter>(&json).unwrap(), any);
            assert!(serde_json::from_str::<$type>("[1, 2, 3]").is_err());

            filter.clear();
            any.clear();
            assert_eq!(filter, empty);
            assert_eq!(any, empty.into());
        )*};
    }
    check!(
        BloomFilter,
        CountingFilter,
        BlockedFilter,
        ScalableFilter,
        CuckooFilter
    );
}

#[test]
fn a_file_of_another_kind_is_named() {
    let error = BloomFilter::from_bytes(&new("kind=cuckoo").to_bytes()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "this is a cuckoo filter, not a standard one"
    );
    BloomFilter::from_bytes(&new("kind=guava").to_bytes()).unwrap();
}

#[test]
fn a_union_is_the_filter_of_both_sides_adds() {
    macro_rules! check {
        ($($type:ty),*) => {$(
            let with = |numbers| {
                let mut filter = <$type>::for_items(3_000, 0.01).unwrap();
                filter.extend(members(numbers));
                filter
            };
            let mut filter = with(0..1_500);
            filter.union(&with(1_500..3_000)).unwrap();
            assert_eq!(filter, with(0..3_000));
            filter.intersect(&with(0..100)).unwrap();
            assert_eq!(filter, with(0..100));
            let smaller = <$type>::for_items(10, 0.01).unwrap();
            assert!(matches!(filter.union(&smaller), Err(Error::Mismatch(_))));
        )*};
    }
    check!(BloomFilter, CountingFilter, BlockedFilter);
    let with = |scheme| BloomFilter::new(scheme, 64, 2).unwrap();
    assert!(with(Scheme::Mixed).union(&with(Scheme::Double)).is_err());
}

#[test]
fn extend_is_one_add_after_another() {
    let mut single = ScalableFilter::for_items(10, 0.01).unwrap();
    let mut extended = single.clone();
    for item in members(0..2_500) {
        single.add(item).unwrap();
    }
    extended.extend(&members(0..2_500));
    assert_eq!(extended, single);
}

#[test]
fn any_hash_type_is_an_item() {
    #[derive(Hash)]
    struct Film(&'static str, u16);
    let mut films = HashedFilter::with_hasher(100, 1e-6, FixedState::with_seed(1)).unwrap();
    assert_eq!(films.add(&Film("Heat", 1995)), Added::DefinitelyNew);
    assert_eq!(films.add(&Film("Heat", 1995)), Added::ProbablySeen);
    assert!(!films.might_contain(&Film("Heat", 1986)));
    films.extend(members(0..10));
    assert!(films.might_contain("member-9"));
    films.clear();
    assert!(!films.might_contain("member-9"));
}

/// The weakest hasher that keeps integers apart.
#[derive(Default)]
struct Identity(u64);

impl Hasher for Identity {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = u64::from_ne_bytes(bytes.try_into().unwrap());
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[test]
fn a_hashed_filter_meets_its_target_when_small_or_strict() {
    fn check(hasher: impl std::hash::BuildHasher + Clone) {
        const FILTERS: u64 = 20;
        for (n, p) in [(20_000, 0.01), (1_000, 0.3), (100, 1e-3), (100, 1e-4)] {
            let queries = (10.0 / p) as u64 + 2_000;
            let mut maybes = 0;
            for first in (0..FILTERS).map(|index| index * 1_000_000) {
                let mut filter = HashedFilter::with_hasher(n, p, hasher.clone()).unwrap();
                filter.extend(first..first + n);
                assert!((first..first + n).all(|item| filter.might_contain(&item)));
                let others = first + n..first + n + queries;
                maybes += others.filter(|item| filter.might_contain(item)).count();
            }
            let rate = maybes as f64 / (FILTERS * queries) as f64;
            assert!(rate < p * 1.3, "n={n} p={p}: {rate}");
        }
    }
    check(FixedState::with_seed(1));
    check(BuildHasherDefault::<Identity>::default());
}

#[test]
fn a_hashed_filter_is_merged_and_loaded_only_with_its_own_hasher() {
    let with = |seed, numbers: std::ops::Range<u32>| {
        let mut filter = HashedFilter::with_hasher(100, 0.01, FixedState::with_seed(seed)).unwrap();
        filter.extend(numbers);
        filter
    };
    let mut filter = with(1, 0..50);
    filter.union(&with(1, 50..100)).unwrap();
    let bytes = filter.to_bytes();
    assert_eq!(bytes, with(1, 0..100).to_bytes());
    assert!(matches!(
        filter.intersect(&with(2, 0..9)),
        Err(Error::WrongHasher)
    ));

    let load = |bytes: &[u8]| HashedFilter::from_bytes(bytes, FixedState::with_seed(1));
    assert_eq!(load(&bytes).unwrap().to_bytes(), bytes);
    let other = HashedFilter::from_bytes(&bytes, RandomState::new());
    assert!(matches!(other, Err(Error::WrongHasher)));
    assert!(matches!(Filter::from_bytes(&bytes), Err(Error::NotSaved)));
    for at in 0..bytes.len() {
        let mut altered = bytes.clone();
        altered[at] ^= 0x10;
        assert!(load(&altered).is_err() && load(&bytes[..at]).is_err());
    }
}

#[test]
fn a_hashed_filter_with_a_fixed_hasher_passes_through_serde() {
    type Fixed = BuildHasherDefault<std::hash::DefaultHasher>;
    let mut filter = HashedFilter::with_hasher(10, 0.01, Fixed::default()).unwrap();
    filter.add(&7);
    let json = serde_json::to_string(&filter).unwrap();
    assert!(
        serde_json::from_str::<HashedFilter<Fixed>>(&json)
            .unwrap()
            .might_contain(&7)
    );
    assert!(serde_json::from_str::<HashedFilter>(&json).is_err());
}
