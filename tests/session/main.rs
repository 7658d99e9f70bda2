//! The session through its library interface.

mod commands;
mod files;
mod model;
mod numbers;
mod store;
mod tables;
mod textbook;
mod truth;
mod views;

use bloomtutor::host::Native;
use bloomtutor::session::{Error, Outcome, Session};
use pollster::FutureExt;
use serde_json::Value;

/// Applies commands separated by `;`, and returns the outcome of the last.
fn try_run(session: &mut Session, script: &str) -> Result<Outcome, Error> {
    let mut outcome = None;
    for line in script.split(';') {
        outcome = Some(session.apply(&line.parse()?, &Native::job()).block_on()?);
    }
    Ok(outcome.unwrap())
}

#[track_caller]
fn run(session: &mut Session, script: &str) -> Value {
    serde_json::to_value(try_run(session, script).unwrap()).unwrap()
}

/// The last outcome of a script on a new session.
#[track_caller]
fn last(script: &str) -> Value {
    run(&mut Session::default(), script)
}

/// The last report of a script on a new session, a line a line.
#[track_caller]
fn words(script: &str) -> String {
    let report = try_run(&mut Session::default(), script).unwrap().report();
    format!("{}\n{}", report.headline, report.details.join("\n"))
}

#[track_caller]
fn assert_mentions(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

/// All that can be seen of a session's current filter and its ledger.
fn state(session: &Session) -> (bloomtutor::filter::Filter, String) {
    (
        session.filter().clone(),
        format!("{:?}", session.scene(None)),
    )
}

/// A file with these contents, and its path.
fn file(contents: impl AsRef<[u8]>) -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my items.txt");
    std::fs::write(&path, contents).unwrap();
    (folder, path.display().to_string())
}

/// Why a script on a new session fails.
#[track_caller]
fn refusal(script: &str) -> String {
    let outcome = try_run(&mut Session::default(), script);
    outcome.unwrap_err().to_string()
}

/// The first items that are read from a file with this name and contents, or else why not.
fn items_in(name: &str, contents: impl AsRef<[u8]>, options: &str) -> Result<Value, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, contents).unwrap();
    // A full filter answers maybe for everything.
    let script = format!(
        "new m=1; add x; query-file {} --list {options}",
        path.display()
    );
    let outcome = try_run(&mut Session::default(), &script).map_err(|error| error.to_string())?;
    Ok(serde_json::to_value(outcome).unwrap()["first_lines"].take())
}
