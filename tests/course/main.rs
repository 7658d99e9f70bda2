//! The lessons: what the engine does in each step, what `check` catches, and `--plain`.

mod authoring;
mod dials;
mod plain;
mod steps;
mod story;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::sync::{Arc, LazyLock};

use bloomtutor::course::lesson::{Course, Lesson, Page, Replay};
use bloomtutor::host::Native;
use pollster::FutureExt;

/// Every built-in lesson with its pages, replayed once for all the tests.
static COURSE: LazyLock<Vec<(Arc<Lesson>, Vec<Page>)>> = LazyLock::new(|| {
    let replay = |lesson: &Arc<Lesson>| {
        let pages = Replay::new(lesson.clone(), Native::job())
            .pages()
            .block_on()
            .unwrap_or_else(|problems| panic!("{problems}"));
        (Arc::clone(lesson), pages)
    };
    Course::built_in().lessons().iter().map(replay).collect()
});

/// Runs the program in `folder`, which is also its state folder.
fn bloomtutor(folder: &Path, args: &[&str], input: &str) -> Output {
    let mut child = Command::new(env!("CARGO_BIN_EXE_bloomtutor"))
        .args(args)
        .current_dir(folder)
        .env("BLOOMTUTOR_HOME", folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A refusal may come before the input is read.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    child.wait_with_output().unwrap()
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}
