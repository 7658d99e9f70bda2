//! The workbench through its library interface.

mod commands;
mod files;
mod model;
mod numbers;
mod store;
mod truth;
mod views;

use bloomtutor::workbench::{Error, Job, Outcome, Workbench};
use serde_json::Value;

/// Applies commands separated by `;`, and returns the outcome of the last.
fn try_run(workbench: &mut Workbench, script: &str) -> Result<Outcome, Error> {
    let mut outcome = None;
    for line in script.split(';') {
        outcome = Some(workbench.apply(&line.parse()?, &Job::default())?);
    }
    Ok(outcome.unwrap())
}

#[track_caller]
fn run(workbench: &mut Workbench, script: &str) -> Value {
    serde_json::to_value(try_run(workbench, script).unwrap()).unwrap()
}

/// The last outcome of a script on a new workbench.
#[track_caller]
fn last(script: &str) -> Value {
    run(&mut Workbench::default(), script)
}

/// The last report of a script on a new workbench, a line a line.
#[track_caller]
fn words(script: &str) -> String {
    let report = try_run(&mut Workbench::default(), script).unwrap().report();
    format!("{}\n{}", report.headline, report.details.join("\n"))
}

#[track_caller]
fn assert_mentions(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

/// All that can be seen of a workbench's current filter and its ledger.
fn state(workbench: &Workbench) -> (bloomtutor::filter::Filter, String) {
    (
        workbench.filter().clone(),
        format!("{:?}", workbench.scene(None)),
    )
}

/// A file with these contents, and its path.
fn file(contents: impl AsRef<[u8]>) -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my items.txt");
    std::fs::write(&path, contents).unwrap();
    (folder, path.display().to_string())
}
