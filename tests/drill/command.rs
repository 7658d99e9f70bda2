//! `bloomtutor drill` through pipes.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::tempdir;

fn drill(home: &Path, options: &str, input: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bloomtutor"));
    command
        .arg("drill")
        .args(options.split_whitespace())
        .env("BLOOMTUTOR_HOME", home);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    child.wait_with_output().unwrap()
}

fn printed(home: &Path, options: &str, input: &str) -> String {
    let output = drill(home, options, input);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn problems(home: &Path, options: &str) -> Vec<Value> {
    printed(home, &format!("{options} --json"), "")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// The lines that answer every problem rightly in a practice drill.
fn answers(problems: &[Value], ending: &str) -> String {
    let lines = |problem: &Value| {
        let points = if problem["kind"] == "explain" {
            format!("all{ending}")
        } else {
            String::new()
        };
        format!("{}{ending}{points}", problem["answer"].as_str().unwrap())
    };
    problems.iter().map(lines).collect()
}

#[test]
fn json_has_the_fixed_keys_and_touches_no_state() {
    let folder = tempdir().unwrap();
    let home = folder.path().join("state");
    let all = problems(&home, "--count 1k");
    assert_eq!(all.len(), 1000);
    for key in ["topic", "prompt", "answer", "solution"] {
        assert!(
            all.iter()
                .all(|problem| problem[key].as_str().is_some_and(|text| !text.is_empty())),
            "{key}"
        );
    }
    assert!(
        problems(&home, "--topic Sizing")
            .iter()
            .all(|problem| problem["topic"] == "sizing")
    );
    assert_eq!(problems(&home, "--seed 7"), problems(&home, "--seed 7"));
    assert_ne!(problems(&home, "--seed 7"), problems(&home, "--seed 8"));
    assert!(!home.exists());
}

#[test]
fn the_printed_answers_are_marked_right_however_the_lines_end() {
    let home = tempdir().unwrap();
    for (count, mark, ending) in [(110, "", "\n"), (10, "\u{feff}", " \r\n\r\n")] {
        let options = format!("--seed 5 --count {count}");
        let input = format!(
            "{mark}{}",
            answers(&problems(home.path(), &options), ending)
        );
        assert!(
            printed(home.path(), &options, &input)
                .contains(&format!("\n{count} of {count} right."))
        );
    }
}

#[test]
fn a_miss_comes_back_first_in_the_next_drill() {
    let home = tempdir().unwrap();
    let title = problems(home.path(), "--seed 2")[0]["id"]
        .as_str()
        .unwrap()
        .replace('-', " ");
    for options in ["--seed 2", "--count 1"] {
        assert!(printed(home.path(), options, "reveal\n").contains(&format!("{title}: missed")));
    }
}

#[test]
fn a_mock_interview_gives_its_solutions_only_after_the_score() {
    let home = tempdir().unwrap();
    let output = printed(
        home.path(),
        "--mock --seed 1 --count 4",
        &"hint\npass\n".repeat(4),
    );
    let (during, after) = output.split_once("0 of 4 right, 4 missed.").unwrap();
    assert!(during.contains("1 of 4: clarify, 8:00 left") && during.contains("4 of 4: debug"));
    assert!(
        !during.contains("Answer:") && !during.contains("Hint:"),
        "{during}"
    );
    assert!(
        after.contains("Answer:") && after.contains("Lessons to study"),
        "{after}"
    );
}

#[test]
fn a_mock_interview_repeats_its_facts_and_takes_the_printed_answers() {
    let home = tempdir().unwrap();
    let problems = problems(home.path(), "--mock --seed 4");
    let lines = problems.iter().map(|it| it["answer"].as_str().unwrap());
    let input = lines.chain(["all", "all"]).collect::<Vec<_>>().join("\n");
    let output = printed(home.path(), "--mock --seed 4", &input);
    assert!(output.contains("10 of 10 right.") && !output.contains("Lessons to study"));
    let title = format!("\n{}. ", problems[0]["scenario"].as_str().unwrap());
    assert_eq!(output.matches(&title).count(), 10, "{output}");
}

#[test]
fn the_path_for_tomorrow_gives_a_command_for_each_part() {
    let output = printed(tempdir().unwrap().path(), "--tomorrow", "");
    for command in [
        "learn sizing",
        "drill --topic sizing",
        "grade FILE",
        "drill --mock",
    ] {
        assert!(
            output.contains(&format!("\nbloomtutor {command}")),
            "{output}"
        );
    }
}

#[test]
fn wrong_usage_exits_with_2_and_says_what_to_type() {
    let home = tempdir().unwrap();
    let cases = [
        ("--topic sizign", "did you mean sizing?"),
        ("--topic knitting", "basics, rates, sizing"),
        ("--count 0", "from 1 to 1,000,000"),
        ("--count 2M", "from 1 to 1,000,000"),
        ("--mock --topic design", "cannot be used with"),
    ];
    for (options, advice) in cases {
        let output = drill(home.path(), options, "");
        assert_eq!(output.status.code(), Some(2), "{options}");
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(advice),
            "{output:?}"
        );
    }
}
