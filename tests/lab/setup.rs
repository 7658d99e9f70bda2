//! How the lab's parameters are typed, turned and refused.

use bloomtutor::course::lab::{Direction, EXPERIMENTS, Figure, Setup, export};
use bloomtutor::host::plain;
use proptest::prelude::*;
use serde_json::Value;

fn setup(line: &str) -> Setup {
    line.parse().unwrap()
}

#[test]
fn setups_are_read_as_people_type_them() {
    for line in [
        "saturation n=10k p=0.1%",
        "  SATURATION  N = 10,000 ,  P = 1 in 1000\r\n",
        "\u{feff}saturation\tp=1e-3; n=10 thousand axis=Linear",
    ] {
        assert_eq!(
            setup(line).to_string(),
            "saturation n=10k p=0.1% axis=linear"
        );
    }
    assert_eq!(setup("base_rate"), setup("base-rate members=1/1000"));
}

#[test]
fn a_bad_setup_names_the_cause_and_the_next_step() {
    let lines = [
        "",
        "saturaton",
        "\u{1b}[2J",
        "saturation 1000",
        "saturation k=3",
        "saturation n",
        "saturation n= p=1%",
        "saturation n=1e9",
        "saturation n=100 n=200",
        "saturation p=1",
        "saturation p=0,01",
        "saturation axis=up",
        "race p=1e-9",
        "calculator n=0",
        "calculator n=1M p=1% m=8",
        "calculator m=8 p=1e-9",
    ];
    let refusal = |line: &str| format!("{line:?}: {}", line.parse::<Setup>().unwrap_err());
    insta::assert_snapshot!(lines.map(refusal).join("\n"));
}

#[test]
fn changing_one_of_three_sizes_lets_another_go() {
    let start = setup("calculator");
    let [n, p, m, k, _] = start.experiment().parameters else {
        panic!("the calculator has five parameters");
    };
    let by_size = start.stepped(m, Direction::Up).unwrap();
    assert_eq!(by_size, setup("calculator n=1M m=10M"));
    assert_eq!(by_size.typed(p, "2%"), Ok(setup("calculator n=1M p=2%")));
    assert_eq!(
        start.solving_for(n),
        Ok(setup("calculator p=1% m=9,585,059"))
    );
    let fewer = start.stepped(k, Direction::Down).unwrap();
    assert_eq!(fewer, setup("calculator k=6"));
    assert_eq!(fewer.solving_for(k), Ok(start));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_setup_within_reach_of_the_keys_has_a_finite_chart_and_reads_back(
        experiment in 0..EXPERIMENTS.len(),
        turns in prop::collection::vec((0..5usize, -50..50i32), 0..5),
    ) {
        let mut setup = Setup::new(&EXPERIMENTS[experiment]);
        let parameters = setup.experiment().parameters;
        for (index, presses) in turns {
            let parameter = &parameters[index % parameters.len()];
            let step = if presses > 0 { Direction::Up } else { Direction::Down };
            for _ in 0..presses.abs() {
                setup = setup.stepped(parameter, step).unwrap_or(setup);
            }
            if presses % 5 == 0 {
                setup = setup.solving_for(parameter).unwrap_or(setup);
            }
        }
        prop_assert_eq!(setup.to_string().parse(), Ok(setup.clone()));
        let chart = setup.chart();
        let text = plain::chart::lines(&chart).join("\n");
        prop_assert!(!text.contains("NaN") && !text.contains("inf"), "{}", text);
        if let Figure::Plot(plot) = &chart.figure {
            prop_assert!(plot.x.min < plot.x.max && plot.y.min < plot.y.max);
        }
        let rows = export::records(&setup, &chart);
        prop_assert_eq!(&rows[0]["experiment"], &Value::from(setup.experiment().id));
    }

    #[test]
    fn no_text_panics_the_reader(
        line in "(calculator|floor|race)( (n|p|m|k|vary|\\PC) ?=? ?[-0-9.,e%^/kMé =]{0,6}){0,4}",
    ) {
        match line.parse::<Setup>() {
            Ok(setup) => prop_assert!(!setup.chart().title.is_empty()),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
