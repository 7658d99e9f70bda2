//! Natural first attempts, each named `CAUSE--DESCRIPTION`, or `pass--DESCRIPTION` if it is sound.
//! A model wrote and labelled them. They are sloppy on purpose, and are not linted.

use std::fs;
use std::path::Path;

use crate::support::{cause, grade_file, with_line_loop};

/// Attempts that get the right verdict but another cause, which `docs/grader.md` explains.
const KNOWN_MISSES: [(&str, &str); 2] = [
    ("weak-hash--halves-of-hash-code.java", "unclear"),
    ("word-width--sixteen-bit-words.js", "negative-index"),
];

#[test]
#[ignore = "needs all six languages"]
fn each_attempt_gets_its_verdict_and_cause() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/grader/attempts");
    let (mut tried, mut wrong) = (0, Vec::new());
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        let mut content = fs::read_to_string(&path).unwrap();
        if let language @ ("rs" | "cpp" | "go") = path.extension().unwrap().to_str().unwrap() {
            content = with_line_loop(&content, language);
        }
        let label = name.split("--").next().unwrap();
        let miss = KNOWN_MISSES.iter().find(|(miss, _)| *miss == name);
        let grades = grade_file(name, &content, &[]);
        if cause(&grades) != miss.map_or(label, |miss| miss.1) {
            wrong.push(format!("{name}: {}", cause(&grades)));
        }
        tried += 1;
    }
    assert!(tried >= 30 && wrong.is_empty(), "{wrong:#?}");
}
