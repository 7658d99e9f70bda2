//! Values worked out apart from this crate, in `tests/fixtures/filters/known-answers.json`.

use bloomtutor::filter::{BloomFilter, Scheme, sizing};
use serde_json::{Value, json};

use crate::{fill, hex, holding, maybes, new};

fn cases(name: &str) -> Vec<Value> {
    let all: Value =
        serde_json::from_str(include_str!("../fixtures/filters/known-answers.json")).unwrap();
    let cases = all[name].as_array().unwrap().clone();
    assert!(!cases.is_empty());
    cases
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[test]
fn digest_positions_and_masks() {
    for case in cases("digests") {
        let item = text(&case["item"]);
        for m in [8, 100, 1_000_003] {
            for kind in ["standard", "counting"] {
                let positions = new(&format!("m={m} kind={kind}")).positions(item.as_bytes());
                assert_eq!(json!(positions), case[format!("m{m}")], "{item}, m={m}");
            }
        }
        let filter = BloomFilter::new(Scheme::Digests, 8, 2).unwrap();
        assert_eq!(json!(filter.mask(item)), case["mask8"], "{item}");
    }
}

#[test]
fn the_walkthrough() {
    let mut filter = new("");
    assert_eq!(filter.bitstring().unwrap(), "00000000");
    for step in cases("walkthrough") {
        match text(&step["command"]).split_once(' ').unwrap() {
            ("add", item) => {
                filter.add(item.as_bytes()).unwrap();
                assert_eq!(json!(filter.estimated_fpp()), step["estimated_fpp"]);
            }
            (_, item) => {
                filter
                    .remove_risking_false_negatives(item.as_bytes())
                    .unwrap();
                let mut lost = vec!["Titanic", "Avatar"];
                lost.retain(|film| !filter.might_contain(film.as_bytes()));
                assert_eq!(json!(lost), step["lost"]);
            }
        }
        assert_eq!(json!(filter.bitstring()), step["bitstring"]);
    }
}

#[test]
fn murmur_hashes_and_positions() {
    for case in cases("murmur3_m1000_k3") {
        let item = text(&case["item"]).as_bytes();
        for scheme in ["double", "mixed"] {
            let filter = new(&format!("m=1000 k=3 hash={scheme}"));
            assert_eq!(json!(filter.positions(item)), case[scheme]);
            let hashes = json!({ "h1": case["h1"], "h2": case["h2"] });
            assert_eq!(json!(filter.trace(item)), hashes);
        }
    }
}

#[test]
fn sizes() {
    for case in cases("sizing") {
        let size = sizing::solve(case["n"].as_u64(), case["p"].as_f64(), None, None).unwrap();
        assert_eq!(json!(size), case);
    }
}

#[test]
fn fills_and_false_positives() {
    for case in cases("fill_then_measure") {
        let (n, p, hash) = (&case["n"], &case["p"], text(&case["hash"]));
        let mut filter = new(&format!("n={n} p={p} hash={hash}"));
        fill(&mut filter, 0..case["fill"].as_u64().unwrap());
        assert_eq!(filter.ones(), case["ones"], "{case}");
        let measured = maybes(&filter, "other", case["measure"].as_u64().unwrap());
        assert_eq!(measured, case["false_positives"], "{case}");
    }
}

#[test]
fn guava_bytes() {
    for case in cases("guava") {
        let items: Vec<&str> = case["items"].as_array().unwrap().iter().map(text).collect();
        let options = format!("kind=guava n={} p={}", case["n"], case["p"]);
        let mut bytes = Vec::new();
        holding(&options, &items).write_guava(&mut bytes).unwrap();
        assert_eq!(hex(&bytes), case["file_hex"]);
    }
}

#[test]
fn formulas() {
    let rounded = |value: f64, digits: usize| format!("{value:.digits$}");
    assert_eq!(rounded(sizing::forecast(2, 8, 2), 4), "0.1548");
    assert_eq!(rounded(sizing::bits_per_item(0.01), 2), "9.59");
    assert_eq!(sizing::lower_bound_bits(0.125), 3.0);
    let percents = [1, 7, 15, 30].map(|k| rounded(100.0 * sizing::forecast(100, 1000, k), 1));
    assert_eq!(percents, ["9.5", "0.8", "2.3", "21.6"]);
}

#[test]
fn any_sufficient_subset_gives_the_rest() {
    let (n, p, m, k) = (Some(1_000_000), Some(0.01), Some(9_585_059), Some(7));
    let subsets = [
        (n, None, m, None),
        (None, p, m, None),
        (n, p, m, None),
        (n, p, None, k),
        (n, None, m, k),
        (None, p, m, k),
        (n, p, m, k),
    ];
    for (n, p, m, k) in subsets {
        let size = sizing::solve(n, p, m, k).unwrap();
        assert_eq!(size.k, 7);
        for ratio in [
            size.n as f64 / 1e6,
            size.p / 0.01,
            size.m as f64 / 9_585_059.0,
        ] {
            assert!((ratio - 1.0).abs() < 0.005, "{size:?}");
        }
    }
    let trillion = sizing::solve(Some(1_000_000_000_000), p, None, None).unwrap();
    assert_eq!((trillion.m, trillion.k), (9_585_058_377_368, 7));
}
