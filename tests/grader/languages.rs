//! Each solution passes and meets its target, and each starter fails. `.ci/starters` runs the
//! ignored tests.

use std::fmt::Write;
use std::fs::File;
use std::process::Command;

use crate::support::{assert_all_pass, assert_fails, folder_with, grade_file, source, text};

/// `run` is a shell command that runs the file's own line loop.
fn try_language(language: &str, name: &str, run: &str) {
    let solution = source("--solution", language);
    let grades = grade_file(name, &solution, &["--huge"]);
    assert_all_pass(&grades, 13);
    assert!(
        grades.iter().all(|grade| grade["remarks"][0].is_null()),
        "{grades:#?}"
    );
    assert!(grades[7]["summary"].to_string().contains("another process"));

    let grades = grade_file(name, &source("--starter", language), &[]);
    assert_fails(&grades[0], &["not written yet", "choose m and k"]);
    assert!(grades[1..].iter().all(|grade| grade["status"] == "not_run"));

    if cfg!(unix) {
        assert_meets_hard_targets(name, &solution, run);
    }
}

/// Plain double hashing gives 25% for the first, and over 80 in a million for the second.
fn assert_meets_hard_targets(name: &str, solution: &str, run: &str) {
    // n, p, the queries, and the most false positives that chance explains.
    let cases = [
        (1, 1e-7, 10_000, 0),
        (100, 1e-6, 300_000, 4),
        (1_000, 0.9, 10_000, 9_000),
    ];
    let mut input = String::new();
    for (n, p, queries, _) in cases {
        writeln!(input, "new {n} {p}").unwrap();
        (0..n).for_each(|at| writeln!(input, "add {at}").unwrap());
        (n..n + queries).for_each(|at| writeln!(input, "query {at}").unwrap());
    }
    let folder = folder_with(&[(name, solution), ("input", &input)]);
    let input = File::open(folder.path().join("input")).unwrap();
    let output = Command::new("sh")
        .args(["-c", run])
        .current_dir(&folder)
        .stdin(input)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", text(&output.stderr));
    let runs: Vec<_> = text(&output.stdout).split("ok\n").skip(1).collect();
    assert_eq!(runs.len(), cases.len());
    for (replies, (n, p, queries, most)) in runs.into_iter().zip(cases) {
        assert_eq!(replies.lines().count(), n + queries);
        let maybes = replies.matches("maybe").count();
        assert!(
            maybes <= most,
            "{maybes} false positives at n = {n} and p = {p}"
        );
    }
}

#[test]
fn rust() {
    try_language("rust", "filter.rs", "rustc -O filter.rs && ./filter");
}

#[test]
#[ignore = "needs Python"]
fn python() {
    try_language("python", "filter.py", "python3 filter.py");
    try_own_loop("python", "python3", "filter.py");
}

#[test]
#[ignore = "needs Node.js"]
fn javascript() {
    try_language("javascript", "filter.js", "node filter.js");
    try_own_loop("javascript", "node", "filter.js");
}

#[test]
#[ignore = "needs Java"]
fn java() {
    try_language("java", "BloomFilter.java", "java BloomFilter.java");
    try_own_loop("java", "java", "BloomFilter.java");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp() {
    try_language(
        "cpp",
        "filter.cpp",
        "c++ -O2 -std=c++17 filter.cpp && ./a.out",
    );
}

#[test]
#[ignore = "needs Go"]
fn go() {
    try_language("go", "filter.go", "go run filter.go");
}

/// Grades by `-- PROGRAM` a solution whose line loop an adapter would replace.
fn try_own_loop(language: &str, interpreter: &str, name: &str) {
    let options = ["--only=items,reload,duplicates,stats", "--", interpreter];
    assert_all_pass(
        &grade_file(name, &source("--solution", language), &options),
        4,
    );
}
