//! Each solution passes, and each starter fails. `.ci/starters` runs the ignored tests.

use serde_json::Value;

use crate::support::{assert_all_pass, assert_fails, compile, grade, grades, text};

fn source(option: &str, language: &str) -> String {
    let printed = grade(&[option, language]).output().unwrap();
    assert!(printed.status.success());
    text(&printed.stdout).to_owned()
}

fn grade_rust(option: &str) -> Vec<Value> {
    let name = option.trim_start_matches('-');
    let program = compile(name, &source(option, "rust"), &[]);
    grades(grade(&["--json", "--huge", "--"]).arg(program))
}

/// Grades a source file in an ASCII locale, where a careless program garbles the items.
fn grade_file(interpreter: &str, name: &str, source: &str) -> Vec<Value> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), source).unwrap();
    let mut command = grade(&["--json", "--huge", "--", interpreter, name]);
    command.envs([
        ("LC_ALL", "C"),
        ("PYTHONUTF8", "0"),
        ("PYTHONCOERCECLOCALE", "0"),
    ]);
    grades(command.current_dir(&folder))
}

fn assert_unwritten(grades: &[Value]) {
    assert_fails(&grades[0], &["not written yet", "choose m and k"]);
    assert!(grades[1..].iter().all(|grade| grade["status"] == "not_run"));
}

#[test]
fn the_rust_solution_passes() {
    assert_all_pass(&grade_rust("--solution"), 11);
}

#[test]
fn the_rust_starter_fails() {
    assert_unwritten(&grade_rust("--starter"));
}

#[test]
#[ignore = "needs Python"]
fn the_python_solution_passes_and_its_starter_fails() {
    let run = |option| grade_file("python3", "my_filter.py", &source(option, "python"));
    assert_all_pass(&run("--solution"), 11);
    assert_unwritten(&run("--starter"));
}

#[test]
#[ignore = "needs Java"]
fn the_java_solution_passes_and_its_starter_fails() {
    let run = |option| grade_file("java", "BloomFilter.java", &source(option, "java"));
    assert_all_pass(&run("--solution"), 11);
    assert_unwritten(&run("--starter"));
}
