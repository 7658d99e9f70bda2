//! Arguments, the report and the exit status.

use crate::support::{grade, planted, text};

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
