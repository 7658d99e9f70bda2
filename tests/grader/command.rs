//! Arguments, the report and the exit status.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{folder_with, grade, planted, source, text};

#[test]
fn a_failure_is_reported_plainly_in_a_pipe() {
    let output = planted("Overwrite", &["--only=protocol,members,rate"])
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    let (_program, report) = text(&output.stdout).split_once("\n\n").unwrap();
    insta::assert_snapshot!(report);
}

#[test]
fn no_escape_sequence_from_the_program_gets_through() {
    for (quirk, shown) in [("Crash", "]0;boom"), ("DebugPrint", "[31mTitanic")] {
        let output = planted(quirk, &[]).output().unwrap();
        let report = text(&output.stdout);
        assert!(report.contains(shown), "{report}");
        assert!(!report.contains(['\x1b', '\x07']));
    }
}

#[test]
fn a_closed_pipe_is_quiet_and_leaves_the_exit_status_true() {
    for (quirk, status) in [("FloorK", 0), ("Overwrite", 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = planted(quirk, &["--only=members"])
            .stdout(writer)
            .output()
            .unwrap();
        assert_eq!(
            (output.status.code(), text(&output.stderr)),
            (Some(status), "")
        );
    }
}

#[test]
fn a_program_that_cannot_start_gets_advice() {
    for (program, advice) in [
        ("no-such-filter", "no such program. Check the spelling"),
        ("python3 my_filter.py", "separate words"),
        ("Cargo.toml", "Name its interpreter"),
    ] {
        let output = grade(&["--", program]).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        let errors = text(&output.stderr);
        assert!(
            errors.contains(program) && errors.contains(advice),
            "{errors}"
        );
    }
}

#[test]
fn wrong_usage_has_status_2() {
    for arguments in [
        "",
        "--json",
        "--starter cobol",
        "--solution",
        "--starter rust -- true",
        "--input rate --starter rust",
        "--only speed -- true",
        "--quick --huge -- true",
        "--watch -- true",
        "--csv filter.py",
        "a.py b.py",
        "--input sizes --run 9",
        "--timeout 0 -- true",
        "--timeout 1e300 -- true",
    ] {
        let words: Vec<&str> = arguments.split_whitespace().collect();
        let output = grade(&words).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert!(output.stdout.is_empty() && !output.stderr.is_empty());
    }
}

#[test]
fn the_solution_can_be_asked_for_in_two_ways() {
    for arguments in [
        &["--solution", "Java"][..],
        &["--starter", "java", "--solution"],
    ] {
        let output = grade(arguments).output().unwrap();
        assert_eq!(
            text(&output.stdout),
            include_str!("../../lessons/starters/java/solution.java")
        );
    }
}

#[test]
fn the_input_of_a_check_can_be_printed() {
    let output = grade(&["--input", "protocol"]).output().unwrap();
    assert_eq!(
        text(&output.stdout),
        "new 1000 0.01\nadd Titanic\nquery Titanic\n"
    );
}

#[test]
fn a_file_that_is_missing_or_does_not_compile_is_refused_with_the_cause() {
    let folder = folder_with(&[("plain.rs", "struct BloomFilter;")]);
    for (name, advice) in [("absent.py", "absent.py"), ("plain.rs", "--starter rust")] {
        let output = grade(&[name]).current_dir(&folder).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(
            text(&output.stderr).contains(advice),
            "{}",
            text(&output.stderr)
        );
    }
}

#[test]
fn watch_grades_again_after_a_save() {
    let folder = folder_with(&[("mine.rs", &source("--starter", "rust"))]);
    let mut command = grade(&["mine.rs", "--watch", "--only=protocol"]);
    command
        .current_dir(&folder)
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    // A killed grader cannot tidy up, so its scratch folder goes inside this one.
    let mut grader = command.env("TMPDIR", folder.path()).spawn().unwrap();
    let lines = BufReader::new(grader.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let mut tallies = lines.filter(|line| line.starts_with("1 "));
    let before = tallies.next();
    std::fs::write(folder.path().join("mine.rs"), source("--solution", "rust")).unwrap();
    let after = tallies.next();
    grader.kill().unwrap();
    grader.wait().unwrap();
    assert_eq!(
        (before.unwrap(), after.unwrap()),
        ("1 failed".into(), "1 passed".into())
    );
}
