//! The engine, tested through its public interface.

mod formats;
mod kinds;
mod known_answers;
mod library;
mod properties;
mod rates;
mod refusals;
mod sized;
mod sizing;

use std::ops::Range;

use bloomtutor::filter::{Filter, Spec};

/// Reads options as `new` does, but with plain numbers only: `kind=cuckoo n=1000 p=0.01`.
fn spec(options: &str) -> Spec {
    let mut spec = Spec::default();
    for option in options.split_whitespace() {
        match option.split_once('=').unwrap() {
            ("kind", kind) => spec.kind = kind.parse().unwrap(),
            ("hash", scheme) => spec.scheme = Some(scheme.parse().unwrap()),
            ("item", encoding) => spec.encoding = encoding.parse().unwrap(),
            ("n", n) => spec.n = Some(n.parse().unwrap()),
            ("p", p) => spec.p = Some(p.parse().unwrap()),
            ("m", m) => spec.m = Some(m.parse().unwrap()),
            ("k", k) => spec.k = Some(k.parse().unwrap()),
            _ => panic!("unknown option {option}"),
        }
    }
    spec
}

fn new(options: &str) -> Filter {
    Filter::new(&spec(options)).unwrap_or_else(|error| panic!("{options}: {error}"))
}

fn holding(options: &str, items: &[&str]) -> Filter {
    let mut filter = new(options);
    for item in items {
        filter.add(item.as_bytes()).unwrap();
    }
    filter
}

/// Passes `prefix-0`, `prefix-1`, ... to `work` a batch at a time.
fn in_batches(prefix: &str, numbers: Range<u64>, mut work: impl FnMut(&[&[u8]])) {
    const BATCH: u64 = 4096;
    for start in numbers.clone().step_by(BATCH as usize) {
        let batch = start..numbers.end.min(start + BATCH);
        let keys: Vec<String> = batch.map(|i| format!("{prefix}-{i}")).collect();
        work(&keys.iter().map(String::as_bytes).collect::<Vec<_>>());
    }
}

fn fill(filter: &mut Filter, numbers: Range<u64>) {
    in_batches("member", numbers, |items| filter.add_all(items).unwrap());
}

fn maybes(filter: &Filter, prefix: &str, count: u64) -> u64 {
    let mut total = 0;
    in_batches(prefix, 0..count, |items| {
        let mut answers = vec![false; items.len()];
        filter.might_contain_all(items, &mut answers);
        total += answers.iter().filter(|&&maybe| maybe).count() as u64;
    });
    total
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
