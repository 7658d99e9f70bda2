//! Marking a folder of submissions.

use std::fs;

use crate::support::{folder_with, grade, source, text, with_line_loop};

/// A filled-in Rust starter.
fn submission(filter: &str) -> String {
    with_line_loop(filter, "rust")
}

#[test]
fn submissions_are_ranked_and_each_gets_feedback() {
    let sound = include_str!("attempts/pass--vec-of-bool.rs");
    let noisy = sound.replace(
        "let mut changed",
        "println!(\"adding {item}\"); let mut changed",
    );
    let exact = sound
        .replace("% self.m", "% self.bits.len()")
        .replace("false; m", "false; 500 * m");
    let folder = folder_with(&[
        (
            "work/copied.rs",
            &source("--solution", "rust").replace("words", "cells"),
        ),
        ("work/=1+1,x.rs", &submission(&noisy)),
        (
            "work/bo/filter.rs",
            &submission(&sound.replace("p.ln()", "0.01_f64.ln()")),
        ),
        (
            "work/lossy.rs",
            &submission(include_str!("attempts/cleared-bits--assigns-the-mask.rs")),
        ),
        ("work/exact.rs", &submission(&exact)),
        ("work/broken.rs", "fn main( {"),
        ("work/essay.pdf", ""),
        ("work/__MACOSX/._copied.rs", ""),
    ]);
    let mark = || {
        let mut command = grade(&["work", "--csv", "--quick", "--feedback", "notes"]);
        command.current_dir(&folder).output().unwrap()
    };
    let output = mark();
    assert_eq!(
        text(&output.stderr),
        "Skipped essay.pdf: not a source file that can be graded\n"
    );
    assert!(output.status.success());

    let mut reader = csv::Reader::from_reader(&output.stdout[..]);
    let columns = [
        "name",
        "language",
        "score",
        "verdict",
        "cause",
        "copies_solution",
        "feedback",
    ];
    assert_eq!(reader.headers().unwrap(), &columns[..]);
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    let column = |at| rows.iter().map(|row| &row[at]).collect::<Vec<&str>>();
    assert!(column(0)[1].starts_with("'=1+1,"));
    assert_eq!(column(2), ["100", "92", "60", "22", "10", "0"]);
    assert_eq!(
        column(4),
        [
            "",
            "",
            "ignores-p",
            "cleared-bits",
            "exact-set",
            "does-not-load"
        ]
    );
    assert_eq!(
        column(5),
        ["true", "false", "false", "false", "false", "false"]
    );

    let feedback = fs::read_to_string(folder.path().join("notes/bo/filter.rs.txt")).unwrap();
    assert!(feedback.contains("The size ignores p") && feedback.ends_with("Score: 60 of 100\n"));
    assert!(text(&mark().stderr).contains("already exists"));
}

#[test]
fn a_missing_compiler_is_not_the_students_fault() {
    let folder = folder_with(&[("ann.go", "package main")]);
    let output = grade(&[".", "--csv"])
        .current_dir(&folder)
        .env("PATH", "")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(text(&output.stdout).contains("ann.go,go,,not graded,"));
}

#[test]
fn a_folder_without_submissions_is_refused() {
    let folder = folder_with(&[("all.zip", "")]);
    let output = grade(&["."]).current_dir(&folder).output().unwrap();
    assert!(text(&output.stderr).contains("Unpack any archives"));
}
