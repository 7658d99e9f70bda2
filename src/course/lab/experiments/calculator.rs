//! Any sufficient subset of n, p, m and k gives the rest. Nothing is built, so any size will do.

use std::f64::consts::LN_2;

use super::{BITS_PER_ITEM, Experiment, HASH_SET, count, items, rate};
use crate::course::lab::parameter::Domain;
use crate::course::lab::values::Values;
use crate::course::lab::{Chart, ChartStatus, Column, Figure, Parameter, Table, Unit, Working};
use crate::filter::MAX_K;
use crate::filter::sizing::{Sizing, bits_per_item, bytes_for, forecast, lower_bound_bits};
use crate::text::human;

pub const EXPERIMENT: Experiment = Experiment {
    id: "calculator",
    shows: "The rest of n, p, m and k from any two, and the cost of a hash set",
    parameters: &[
        Parameter::solvable("n", "items", Domain::Count(1.0, 1e14)),
        Parameter::solvable("p", "false positive rate", Domain::Rate(1e-12, 0.99)),
        Parameter::solvable("m", "bits", Domain::Bits(1.0, 1e15)),
        Parameter::solvable("k", "hashes", Domain::Small(1.0, MAX_K as f64)),
        Parameter::new("item", "bytes in an item", Domain::Count(1.0, 1e3), 16.0),
    ],
    chart,
    measure: |_, _| Box::pin(async { Ok(()) }),
};

const BYTES: Column = Column::new("bytes", "memory", Unit::Bytes);

fn chart(values: &Values) -> Chart {
    let Sizing { n, p, m, k } = values.sizing();
    let (expected, item) = (forecast(n, m, k), values.value("item"));
    let n = n as f64;
    // Rust's keeps a control byte for each slot, and grows once seven slots in eight are taken.
    let set_bits = 8.0 * (item + 1.0) * 8.0 / 7.0;
    let filter_bytes = bytes_for(m);
    let cost = |bits_each: f64| [bits_each, (n * bits_each / 8.0).ceil()];
    let mut rows = vec![
        ("Bloom filter", [m as f64 / n, filter_bytes as f64]),
        (HASH_SET, cost(set_bits)),
    ];
    // A forecast can be too small for floating point to hold.
    if p > 0.0 {
        rows.insert(0, ("lower bound", cost(lower_bound_bits(p).abs())));
    }
    Chart {
        title: format!(
            "{} at {}: {} and {}",
            items(n),
            chance(p, rate),
            human::plural(m, "bit"),
            human::plural(k.into(), "hash")
        ),
        notice: format!(
            "A Bloom filter's size does not depend on how long the items are: {} here, where a \
             hash set of {item}-byte items takes {} or more.",
            human::bytes(filter_bytes),
            BYTES.unit.write(cost(set_bits)[1])
        ),
        method: "the hash set is Rust's, at its fullest".into(),
        working: working(values),
        constants: vec![
            ("n", Unit::Count, n),
            ("p", Unit::Rate, p),
            ("m", Unit::Count, m as f64),
            ("k", Unit::Count, k.into()),
            ("forecast", Unit::Rate, expected),
            ("item", Unit::Count, item),
        ],
        table: Table::new(&[BITS_PER_ITEM, BYTES], rows.iter().map(|row| row.1))
            .named(rows.iter().map(|row| row.0)),
        figure: Figure::Bars(vec![BITS_PER_ITEM]),
        has_intervals: true,
        status: ChartStatus::Done,
    }
}

/// The formula for each number that was not given, and then the forecast.
fn working(values: &Values) -> Vec<Working> {
    let size = values.sizing();
    let given = |name| values.given(name).is_some();
    let (items, bits, hashes) = (size.n as f64, size.m as f64, f64::from(size.k));
    let (n, m, k) = (count(items), count(bits), size.k);
    let p = human::decimal(size.p);
    // Above a half the best k would be under one, so the size is worked out for k = 1.
    let fixed_k = given("k") || size.p > 0.5;
    let fixed = if given("k") { hashes } else { 1.0 };
    let bits_each = if fixed_k {
        -fixed / (-size.p.powf(fixed.recip())).ln_1p()
    } else {
        bits_per_item(size.p)
    };
    let line = |formula, filled, result| Working {
        formula,
        filled,
        result,
    };
    let mut lines = Vec::new();
    if !given("m") {
        let result = whole(items * bits_each, size.m, "bit");
        lines.push(if fixed_k {
            let filled = format!("−{fixed} × {n} / ln(1 − {p}^(1/{fixed}))");
            line("m = −kn / ln(1 − p^(1/k))", filled, result)
        } else {
            let filled = format!("−{n} × ln {p} / (ln 2)²");
            line("m = −n ln p / (ln 2)²", filled, result)
        });
    } else if !given("n") && !given("p") {
        let result = whole(bits / hashes * LN_2, size.n, "item");
        lines.push(line("n = m/k × ln 2", format!("{m} / {k} × ln 2"), result));
    } else if !given("n") {
        let result = whole(bits / bits_each, size.n, "item");
        lines.push(if fixed_k {
            let filled = format!("−{m} / {fixed} × ln(1 − {p}^(1/{fixed}))");
            line("n = −m/k × ln(1 − p^(1/k))", filled, result)
        } else {
            let filled = format!("−{m} × (ln 2)² / ln {p}");
            line("n = −m (ln 2)² / ln p", filled, result)
        });
    }
    if !given("k") {
        let result = whole(bits / items * LN_2, k.into(), "hash");
        lines.push(line("k = m/n × ln 2", format!("{m} / {n} × ln 2"), result));
    }
    lines.push(line(
        "p ≈ (1 − e^(−kn/m))^k",
        format!("(1 − e^(−{k} × {n} / {m}))^{k}"),
        chance(forecast(size.n, size.m, k), precise),
    ));
    lines
}

/// `9,585,059 bits`, or `6.64, so 7 hashes` where rounding or a limit shows.
fn whole(exact: f64, used: u64, noun: &str) -> String {
    let counted = human::plural(used, noun);
    let (shown, change) = (human::compact(exact), used as f64 - exact);
    if change.abs() > 1.0 {
        let limit = if change > 0.0 { "least" } else { "most" };
        format!("{shown}, but the {limit} is {counted}")
    } else if exact >= 100.0 || shown == used.to_string() {
        counted
    } else {
        format!("{shown}, so {counted}")
    }
}

/// A fourth digit shows what rounding k costs: 1.004% for 1%.
fn precise(value: f64) -> String {
    if value >= 1e-4 {
        human::percent(value)
    } else {
        rate(value)
    }
}

/// No filter that holds an item has a rate of zero or, by the forecast, of one.
fn chance(value: f64, write: fn(f64) -> String) -> String {
    match value {
        0.0 => "almost 0".into(),
        1.0 => "almost 100%".into(),
        _ => write(value),
    }
}
