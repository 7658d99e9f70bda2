//! Defaults, limits, and what is said to a request that cannot be met.

use bloomtutor::filter::{Error, Filter, MAX_BYTES, MAX_K, Scheme};

use crate::{new, spec};

#[test]
fn defaults() {
    use Scheme::{Digests, Double, Mixed, Xxh3};
    let cases = [
        ("", Digests, 8, 2),
        ("m=64", Digests, 64, 2),
        ("m=8 kind=counting", Digests, 8, 2),
        ("m=64 k=3", Mixed, 64, 3),
        ("m=1000 p=0.01", Mixed, 1000, 7),
        ("m=64 hash=double", Double, 64, 2),
        ("n=1000 p=0.01", Mixed, 9586, 7),
        ("n=1000 p=0.01 hash=digests", Digests, 18_983, 2),
        ("n=1 m=1000000", Mixed, 1_000_000, MAX_K),
        ("kind=guava n=1000", Double, 7360, 5),
        ("kind=guava m=100 k=3", Double, 128, 3),
        ("kind=blocked m=1024", Xxh3, 1024, 8),
        ("kind=blocked m=1", Xxh3, 512, 8),
        ("kind=cuckoo m=16", Xxh3, 16, 2),
    ];
    for (options, scheme, m, k) in cases {
        let filter = new(options);
        let made = (filter.scheme(), filter.m(), filter.k());
        assert_eq!(made, (scheme, m, k), "{options}");
        assert_eq!(spec(options).bytes_needed().unwrap(), filter.bytes());
    }
}

#[test]
fn a_bad_request_is_told_why() {
    let cases = [
        ("n=0 p=0.01", "n=0 is out of range: n must be at least 1"),
        ("m=0", "m=0 is out of range: m must be at least 1"),
        ("m=8 k=0", "k=0 is out of range: k must be from 1 to 255"),
        ("m=8 k=256", "k=256 is out of range"),
        (
            "n=9 p=0",
            "p=0 is out of range: p must be above 0 and below 1",
        ),
        ("n=9 p=2", "p=2 is out of range"),
        ("n=9 p=NaN", "p=NaN is out of range"),
        ("n=9 p=1e-300", "limit of k=255"),
        ("n=9", "give n and p"),
        ("p=0.01", "give n and p"),
        ("n=1000 p=0.01 m=100", "m=100 is too small for n=1000"),
        ("k=3 hash=digests", "exactly 2 hashes"),
        ("hash=xxh3", "xxh3 hashing does not fit a standard filter"),
        ("m=34359738369", "4 GiB limit"),
        ("m=8589934593 kind=counting", "4 GiB limit"),
        ("m=18446744073709551615 kind=blocked", "4 GiB limit"),
        ("n=18446744073709551615 p=0.01", "4 GiB limit"),
        ("kind=guava hash=mixed", "always uses double hashing"),
        ("kind=blocked k=3", "k=3 does not fit a blocked filter"),
        ("kind=blocked n=9 p=1e-12", "p=1e-12 is out of reach"),
        ("kind=cuckoo n=1000 p=1e-12", "p=1e-12 is out of reach"),
        ("kind=cuckoo n=100 m=16", "m=16 is too small for n=100"),
        ("kind=scalable m=64", "m=64 does not fit a scalable filter"),
    ];
    for (options, reason) in cases {
        let error = Filter::new(&spec(options)).unwrap_err().to_string();
        assert!(error.contains(reason), "{options}: {error}");
        assert!(
            !["kind=", "hash=", "`"]
                .iter()
                .any(|word| error.contains(word)),
            "{error}"
        );
        assert_eq!(spec(options).bytes_needed().unwrap_err().to_string(), error);
    }
    assert_eq!(spec("m=34359738368").bytes_needed().unwrap(), MAX_BYTES);
}

#[test]
fn no_mix_of_extreme_options_panics() {
    let counts = ["1", "1000", "9223372036854775807", "18446744073709551615"];
    let options = |name: &str, values: &[&str]| -> Vec<String> {
        let given = values.iter().map(|value| format!("{name}={value}"));
        given.chain([String::new()]).collect()
    };
    let choices = [
        options(
            "kind",
            &["counting", "blocked", "scalable", "cuckoo", "guava"],
        ),
        options("n", &counts),
        options(
            "p",
            &["5e-324", "1e-76", "1e-9", "0.5", "0.9999999999999999"],
        ),
        options("m", &counts),
        options("k", &["1", "255"]),
    ];
    let requests = choices.iter().fold(vec![String::new()], |so_far, next| {
        let extend = |start| next.iter().map(move |option| format!("{start} {option}"));
        so_far.iter().flat_map(extend).collect()
    });
    for request in requests {
        if let Ok(size) = spec(&request).size() {
            assert!((0.0..=1.0).contains(&size.forecast), "{request}");
        }
        let Ok(mut filter) = Filter::new(&spec(&request)) else {
            continue;
        };
        assert!(
            filter.missed_target().is_none_or(|rate| rate <= 1.0),
            "{request}"
        );
        filter.add(b"Titanic").unwrap();
        assert!(filter.might_contain(b"Titanic"), "{request}");
        assert!((0.0..=1.0).contains(&filter.estimated_fpp()), "{request}");
        assert!(
            (0.0..=1.0).contains(&filter.forecast(u64::MAX)),
            "{request}"
        );
    }
}

#[test]
fn unlike_filters_are_not_combined() {
    let cases = [
        ("m=64 k=3", "m=65 k=3", "m (64 and 65)"),
        ("m=64 k=3", "m=64 k=4", "k (3 and 4)"),
        ("m=64 k=2", "m=64", "hash (mixed and digests)"),
        ("", "item=long", "item (text and long)"),
        ("", "kind=counting", "kind (standard and counting)"),
        ("kind=guava item=long", "m=64 hash=double item=long", "kind"),
        ("kind=cuckoo", "kind=cuckoo", "cuckoo filters cannot"),
        ("", "kind=scalable", "scalable filters cannot"),
    ];
    for (ours, theirs, reason) in cases {
        let (mut ours, theirs) = (new(ours), new(theirs));
        let errors = [
            ours.union(&theirs).unwrap_err(),
            ours.intersect(&theirs).unwrap_err(),
            ours.estimated_overlap(&theirs).unwrap_err(),
        ];
        for error in errors {
            assert!(error.to_string().contains(reason), "{error}");
        }
    }
    new("kind=guava").union(&new("m=64 hash=double")).unwrap();
}

#[test]
fn only_the_latest_change_is_taken_back() {
    for options in [
        "m=64 k=3",
        "kind=counting",
        "kind=cuckoo",
        "kind=scalable n=1",
    ] {
        let mut filter = new(options);
        let [first, second] = [b"Rocky", b"Alien"].map(|item| filter.add(item).unwrap());
        assert!(matches!(filter.revert(&first), Err(Error::StaleChange)));
        filter.revert(&second).unwrap();
        assert!(matches!(filter.revert(&second), Err(Error::StaleChange)));
        assert!(filter.might_contain(b"Rocky"), "{options}");
    }
}
