//! `bloomtutor lab` without a screen.

use std::process::{Command, Output};

use serde_json::{Map, Value};

fn lab(arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bloomtutor"));
    command.arg("lab").args(arguments.split_whitespace());
    command.output().unwrap()
}

fn printed(arguments: &str) -> String {
    let output = lab(arguments);
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn json_and_csv_hold_the_same_data_on_every_run() {
    for setup in [
        "calculator n=1e12",
        "hashes bits=4 n=100",
        "base-rate p=10%",
    ] {
        let (json, csv) = (
            printed(&format!("{setup} --json")),
            printed(&format!("--csv {setup}")),
        );
        let mut table = csv.lines().map(|line| line.split(',').collect::<Vec<_>>());
        let header = table.next().unwrap();
        assert_eq!(csv.lines().count(), json.lines().count() + 1);
        for (line, fields) in json.lines().zip(table) {
            let object: Map<String, Value> = serde_json::from_str(line).unwrap();
            let value = |field: &&str| field.parse().unwrap_or_else(|_| Value::from(*field));
            assert!(object.keys().eq(&header));
            assert!(
                object.values().cloned().eq(fields.iter().map(value)),
                "{line}"
            );
        }
    }
}

#[test]
fn without_a_terminal_a_chart_is_lines_of_text() {
    insta::assert_snapshot!(printed("saturation n=1000 p=1%"));
}

#[test]
fn without_an_experiment_they_are_listed() {
    let ids = [
        "calculator",
        "saturation",
        "hashes",
        "memory",
        "floor",
        "base-rate",
        "race",
    ];
    let id = |line| serde_json::from_str::<Value>(line).unwrap()["experiment"].clone();
    assert_eq!(printed("--json").lines().map(id).collect::<Vec<_>>(), ids);
    assert!(printed("").contains("saturation n=1,000 p=1% axis=linear"));
    assert!(printed("--csv").contains("hashes,\"The rate against k, with"));
}

#[test]
fn wrong_usage_exits_with_2_and_prints_no_data() {
    for arguments in ["saturation n=1e9 --json", "nothing", "memory --json --csv"] {
        let output = lab(arguments);
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert!(output.stdout.is_empty() && output.stderr.starts_with(b"error: "));
    }
}
