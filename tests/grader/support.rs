//! Building programs, and grading them.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use serde_json::Value;

/// The filter whose quirk is named by its argument.
pub static PLANTED: LazyLock<PathBuf> = LazyLock::new(|| {
    compile(
        "planted",
        include_str!("fixtures/planted.rs"),
        &["--edition=2024"],
    )
});

/// Compiles `source` with the `rustc` that built the tests.
pub fn compile(name: &str, source: &str, flags: &[&str]) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("grader_{name}.rs"));
    let program = path.with_extension(std::env::consts::EXE_EXTENSION);
    std::fs::write(&path, source).unwrap();
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    let built = rustc
        .args(["-O", "-Dwarnings"])
        .args(flags)
        .arg(path)
        .arg("-o")
        .arg(&program);
    let built = built.output().unwrap();
    assert!(built.status.success(), "{}", text(&built.stderr));
    program
}

pub fn grade(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bloomtutor"));
    command.arg("grade").args(arguments);
    command
}

/// Grades the filter that has `quirk`.
pub fn planted(quirk: &str, options: &[&str]) -> Command {
    let mut command = grade(options);
    command
        .arg("--")
        .arg(&*PLANTED)
        .arg(quirk)
        .env_remove("RUST_BACKTRACE");
    command
}

pub fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap()
}

/// The objects that `--json` printed, once the exit status is known to agree with them.
pub fn grades(command: &mut Command) -> Vec<Value> {
    let Output {
        status,
        stdout,
        stderr,
    } = command.output().unwrap();
    assert_eq!(text(&stderr), "");
    let lines = text(&stdout).lines();
    let grades: Vec<Value> = lines
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let failed = grades.iter().any(|grade| grade["passed"] == false);
    assert_eq!(status.code(), Some(failed.into()));
    grades
}

#[track_caller]
pub fn assert_all_pass(grades: &[Value], count: usize) {
    assert_eq!(grades.len(), count);
    for grade in grades {
        assert_eq!(grade["passed"], true, "{grade:#}");
    }
}

/// Asserts that the grade is a failure, and that its detail has each phrase.
#[track_caller]
pub fn assert_fails(grade: &Value, phrases: &[&str]) {
    let detail = grade["detail"].as_str().unwrap();
    assert_eq!(grade["passed"], false, "{detail}");
    for phrase in phrases {
        assert!(detail.contains(phrase), "no {phrase:?} in:\n{detail}");
    }
}

/// The one cause that the failed checks give, or `pass`.
pub fn cause(grades: &[Value]) -> &str {
    assert!(!grades.is_empty());
    let mut causes = grades.iter().filter_map(|grade| grade["cause_id"].as_str());
    let first = causes.next().unwrap_or("pass");
    assert!(causes.all(|other| other == first));
    first
}

/// What `--starter` or `--solution` prints.
pub fn source(option: &str, language: &str) -> String {
    let printed = grade(&[option, language]).output().unwrap();
    assert!(printed.status.success());
    text(&printed.stdout).to_owned()
}

/// A filter, followed by the line loop of the language's starter.
pub fn with_line_loop(filter: &str, language: &str) -> String {
    let starter = source("--starter", language);
    filter.to_owned() + &starter[starter.find("// The line loop").unwrap()..]
}

/// A new folder that holds these files.
pub fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    folder
}

/// Grades a source file in an ASCII locale, where a careless program garbles the items.
pub fn grade_file(name: &str, content: &str, options: &[&str]) -> Vec<Value> {
    let folder = folder_with(&[(name, content)]);
    let mut command = grade(&["--json"]);
    command.args(options).arg(name).current_dir(&folder);
    let grades = grades(command.envs([
        ("LC_ALL", "C"),
        ("PYTHONUTF8", "0"),
        ("PYTHONCOERCECLOCALE", "0"),
    ]));
    assert_eq!(
        folder.path().read_dir().unwrap().count(),
        1,
        "it left files behind"
    );
    grades
}

/// The lines of the input that a failure shows.
pub fn input(grade: &Value) -> Vec<&str> {
    let rows = grade["input"].as_array().unwrap().iter();
    rows.map(|row| row["sent"].as_str().unwrap()).collect()
}
