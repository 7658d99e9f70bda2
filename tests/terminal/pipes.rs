//! A reader that has gone, as `head` does, ends output quietly.

use std::io;
use std::process::Stdio;

use crate::user::User;

const PRINTING: &[&[&str]] = &[
    &[],
    &["--help"],
    &["--version"],
    &["check", "sample.md"],
    &["check", "sample.md", "--json"],
    &["completions", "bash"],
    &["drill"],
    &["drill", "--json"],
    &["grade", "--input", "rate"],
    &["grade", "--solution", "rust"],
    &["grade", "--starter", "python"],
    &["handout", "sample.md", "-o", "page.html"],
    &["lab"],
    &["lab", "calculator"],
    &["lab", "calculator", "--csv"],
    &["lab", "calculator", "--json"],
    &["learn", "sample.md"],
    &["list"],
    &["list", "--json"],
    &["new-lesson", "new.md"],
    &["play"],
    &["progress"],
    &["progress", "export", "mine.json"],
    &["progress", "import", "mine.json"],
    &["progress", "show", "mine.json"],
    &["run", "-c", "help"],
    &["run", "-c", "query-file sample.md --list", "--json"],
    &["worksheet", "--students", "2", "-o", "sheets"],
];

#[test]
fn every_command_that_prints_is_quiet_on_a_closed_pipe() {
    let user = User::new();
    for arguments in PRINTING {
        let (_, closed) = io::pipe().unwrap();
        let mut command = user.piped(arguments);
        let output = command
            .stdin(Stdio::null())
            .stdout(closed)
            .output()
            .unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        let ending = (output.status.code(), &*errors);
        assert_eq!(ending, (Some(0), ""), "{arguments:?}");
    }
}
