//! The lab's experiments: their known figures and their claims.

use bloomtutor::course::lab::{ChartStatus, EXPERIMENTS, Measurement, Setup, export};
use bloomtutor::host::Native;
use bloomtutor::host::plain;
use bloomtutor::session::Job;
use pollster::FutureExt;

fn setup(line: &str) -> Setup {
    line.parse().unwrap()
}

fn theory(line: &str) -> Vec<export::Record> {
    export::records(&setup(line), &setup(line).chart())
}

fn measured(line: &str) -> Vec<export::Record> {
    let chart = setup(line).measured_chart(&Native::job()).block_on();
    assert_eq!(chart.status, ChartStatus::Done);
    export::records(&setup(line), &chart)
}

fn number(row: &export::Record, key: &str) -> f64 {
    row[key].as_f64().unwrap()
}

fn covers(row: &export::Record, column: &str, truth: f64) -> bool {
    let end = |end| number(row, &format!("{column}_{end}"));
    (end("low")..=end("high")).contains(&truth)
}

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not {expected}"
    );
}

#[test]
fn a_million_items_at_one_percent_take_9_585_059_bits() {
    let lines = plain::chart::lines(&setup("calculator").chart());
    assert_eq!(
        lines[..7],
        [
            "1M items at 1%: 9,585,059 bits and 7 hashes",
            "m = −n ln p / (ln 2)² = −1M × ln 0.01 / (ln 2)² ≈ 9,585,059 bits",
            "k = m/n × ln 2 = 9,585,059 / 1M × ln 2 ≈ 6.64, so 7 hashes",
            "p ≈ (1 − e^(−kn/m))^k = (1 − e^(−7 × 1M / 9,585,059))^7 ≈ 1.004%",
            "lower bound: bits per item 6.64; memory 811 KiB",
            "Bloom filter: bits per item 9.59; memory 1.14 MiB",
            "hash set: bits per item 155; memory 18.5 MiB",
        ]
    );
}

#[test]
fn the_calculator_counts_whole_words_as_size_does() {
    let filter = &theory("calculator n=10 m=100")[1];
    assert_eq!(filter["name"], "Bloom filter");
    assert_eq!(filter["bytes"], 16);
}

#[test]
fn csv_quotes_what_would_break_a_row() {
    let record = export::Record::from_iter([("name".into(), "a\n\"b\"".into())]);
    let mut csv = Vec::new();
    export::write_csv(&[record], &mut csv).unwrap();
    assert_eq!(csv, b"name\n\"a\n\"\"b\"\"\"\n");
}

#[test]
fn the_calculator_solves_for_whatever_is_missing() {
    let solved = |given| {
        let row = &theory(&format!("calculator {given}"))[0];
        ["n", "m", "k"].map(|key| row[key].as_u64().unwrap())
    };
    assert_eq!(
        solved("n=1e12 p=1%"),
        [1_000_000_000_000, 9_585_058_377_368, 7]
    );
    assert_eq!(solved("n=1e12"), solved("n=1e12 p=1%"));
    assert_eq!(solved("m=9,585,059 p=1%"), [1_000_000, 9_585_059, 7]);
    assert_eq!(solved("n=1000 m=1 KiB"), [1000, 8192, 6]);
    assert_eq!(solved("n=1000 p=1% k=1"), [1000, 99_500, 1]);
    assert_eq!(solved("m=1000 k=7"), [99, 1000, 7]);
}

#[test]
fn the_working_shows_where_a_limit_or_one_hash_takes_over() {
    let first = |given: &str| {
        plain::chart::lines(&setup(&format!("calculator {given}")).chart())[1].clone()
    };
    assert!(first("n=1 p=1%").ends_with("≈ 9.59, but the least is 64 bits"));
    assert!(first("n=1 m=1000").ends_with("≈ 693, but the most is 255 hashes"));
    assert!(first("n=1000 p=99%").ends_with("−1 × 1,000 / ln(1 − 0.99^(1/1)) ≈ 218 bits"));
}

#[test]
fn the_calculator_prices_a_real_hash_set_at_its_fullest() {
    let set = hashbrown::HashSet::<u128>::with_capacity(114_688);
    let priced = number(&theory("calculator n=114,688")[2], "bytes");
    assert_near(priced, set.allocation_size() as f64, 64.0);
}

#[test]
fn three_times_the_planned_items_turn_one_percent_into_43_6() {
    let line = "saturation n=100k p=1%";
    assert!(setup(line).chart().notice.ends_with("1% into 43.6%."));
    let rows = measured(line);
    assert_eq!(rows[12]["items"], 300_000);
    assert_near(number(&rows[12], "forecast"), 0.436, 0.0005);
    assert_near(number(&rows[12], "estimated_fpp"), 0.436, 0.005);
    assert_near(number(&rows[12], "measured"), 0.436, 0.01);
}

#[test]
fn one_filters_intervals_cover_its_own_rate_rather_than_the_forecast() {
    let rows = measured("saturation n=20 p=5%");
    let covering = |truth| {
        let covered = |row: &&_| covers(row, "measured", number(row, truth));
        rows.iter().filter(covered).count()
    };
    assert!(covering("estimated_fpp") >= 15 && covering("forecast") <= 8);
    assert_eq!(
        (&rows[0]["measured_hits"], &rows[0]["measured_filters"]),
        (&0.into(), &1.into())
    );
    assert_near(number(&rows[0], "measured_high"), 1.5e-6, 1e-8);
}

#[test]
fn at_ten_bits_an_item_seven_hashes_are_best() {
    let rows = measured("hashes bits=10");
    for (k, rate, tolerance) in [
        (1, 9.5, 0.05),
        (7, 0.82, 0.005),
        (15, 2.3, 0.05),
        (30, 21.6, 0.05),
    ] {
        assert_near(100.0 * number(&rows[k - 1], "forecast"), rate, tolerance);
        assert_near(100.0 * number(&rows[k - 1], "measured"), rate, rate * 0.15);
    }
    assert_eq!(rows[0]["best_k"], 7);
    let covered = |row: &&_| covers(row, "measured", number(row, "forecast"));
    assert!(rows.iter().filter(covered).count() >= 26);
}

#[test]
fn the_best_k_is_the_lowest_forecast_and_next_to_half_full_at_every_density() {
    for bits in 2..=20 {
        let rows = theory(&format!("hashes bits={bits}"));
        let forecast = |row: &&_| number(row, "forecast");
        let lowest = rows
            .iter()
            .min_by(|a, b| forecast(a).total_cmp(&forecast(b)))
            .unwrap();
        assert_eq!(lowest["k"], lowest["best_k"]);
        assert_near(number(lowest, "k"), number(lowest, "half_full_k"), 0.6);
    }
}

#[test]
fn memory_is_44_percent_over_the_bound_and_buys_the_rate_asked_for() {
    for p in ["10%", "1%", "1e-9"] {
        let notice = setup(&format!("memory p={p}")).chart().notice;
        assert!(
            notice.contains("4.8 bits") && notice.contains("44%"),
            "{notice}"
        );
    }
    let rows = measured("memory");
    assert_near(number(&rows[1], "bits_per_item"), 9.59, 0.005);
    assert_near(number(&rows[1], "lower_bound"), 6.64, 0.005);
    let covered = |row: &&_| covers(row, "measured", number(row, "target"));
    assert!(rows.iter().filter(covered).count() >= rows.len() - 1);
}

#[test]
fn double_hashing_misses_a_strict_target_that_mixed_probes_meet() {
    let rows = measured("floor vary=p n=100 p=1e-6");
    let (loosest, strictest) = (&rows[0], rows.last().unwrap());
    assert_near(number(loosest, "double"), 0.1, 0.01);
    assert_eq!(strictest["target"], 1e-6);
    assert_near(number(strictest, "double"), 8.4e-5, 3e-5);
    assert!(covers(strictest, "mixed", 1e-6));
}

#[test]
fn at_one_member_in_a_thousand_queries_nine_percent_of_maybes_are_true() {
    let notice = setup("base-rate").chart().notice;
    assert!(notice.contains("1 query in 1,000, 9.1% of maybes are true and 98.9% of lookups"));
    let rows = measured("base-rate p=1%");
    let row = rows.iter().find(|row| row["members"] == 0.001).unwrap();
    assert_near(number(row, "true_forecast"), 0.091, 0.0005);
    assert_near(number(row, "true"), 0.091, 0.015);
    assert_near(number(row, "saved"), 0.989, 0.002);
}

#[test]
fn the_race_bears_out_its_sentence_and_repeats_all_but_its_times() {
    let untimed = |line| {
        let mut rows = measured(line);
        for row in &mut rows {
            assert!(row.remove("add_ns").unwrap().as_f64() > Some(0.0));
            assert!(row.remove("query_ns").unwrap().as_f64() > Some(0.0));
        }
        rows
    };
    // 14,336 items fill a hash set exactly, which is when it is at its smallest.
    let (loose, strict) = ("race n=14,336 p=10%", "race n=14,336 p=0.01%");
    for line in [loose, strict] {
        let rows = untimed(line);
        let (set, filters) = rows.split_last().unwrap();
        let bits = |row| number(row, "bits_per_item");
        assert_eq!(
            (&set["name"], &set["measured"]),
            (&"hash set".into(), &0.0.into())
        );
        for filter in filters {
            assert!(
                bits(filter) < bits(set) && number(filter, "measured") > 0.0,
                "{filter:?}"
            );
            assert!(
                number(filter, "measured_low") < 1.05 * number(filter, "p"),
                "{filter:?}"
            );
        }
        assert_near(bits(&rows[1]) / bits(&rows[0]), 4.0, 0.01);
    }
    assert_eq!(untimed(loose), untimed(loose));
}

#[test]
fn cancelling_stops_the_stream() {
    for experiment in &EXPERIMENTS[1..] {
        let (job, mut news) = (Job::default(), Vec::new());
        Setup::new(experiment)
            .measure(&job, |measurement| {
                job.cancel();
                news.push(measurement);
            })
            .block_on();
        assert!((1..=2).contains(&news.len()), "{}", experiment.id);
        assert!(
            news.iter()
                .all(|each| matches!(each, Measurement::Cell { .. }))
        );
    }
}
