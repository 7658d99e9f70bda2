//! A scratch state folder, and the ways of running bloomtutor in it.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use portable_pty::CommandBuilder;
use serde_json::Value;
use tempfile::TempDir;

use super::pty::Pty;
use super::table::timed;

pub const BINARY: &str = env!("CARGO_BIN_EXE_bloomtutor");
/// Shown for as long as slow work runs.
pub const BUSY: &str = "Ctrl-C cancels";

pub struct User(TempDir);

impl User {
    pub fn new() -> Self {
        // Not the system's temporary folder, which may be memory: saving is part of the wait.
        Self(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    pub fn command(&self, program: &str, arguments: &[&str]) -> CommandBuilder {
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.cwd(self.0.path());
        command.env("BLOOMTUTOR_HOME", self.0.path());
        command
    }

    /// Opens a screen without animation, and waits until it shows `text` and has stopped changing.
    pub fn open(&self, arguments: &[&str], text: &str, (columns, rows): (u16, u16)) -> Pty {
        let command = self.command(BINARY, &[arguments, &["--no-motion"]].concat());
        let mut pty = Pty::sized(command, columns, rows);
        pty.wait_for(text).settle();
        pty
    }

    pub fn piped(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(arguments)
            .current_dir(self.0.path())
            .env("BLOOMTUTOR_HOME", self.0.path())
            .stdin(Stdio::null());
        command
    }

    /// The standard output of a run that must succeed.
    pub fn output(&self, arguments: &[&str]) -> String {
        let output = self.piped(arguments).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{arguments:?}: {errors}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn json_lines(&self, arguments: &[&str]) -> Vec<Value> {
        let output = self.output(&[arguments, &["--json"]].concat());
        let lines = output.lines().map(serde_json::from_str);
        lines.map(Result::unwrap).collect()
    }

    /// Gives a script to `play --plain`, which keeps the playground that results.
    pub fn play(&self, script: &str) {
        self.write("script", script);
        let script = fs::File::open(self.0.path().join("script")).unwrap();
        let mut command = self.piped(&["play", "--plain"]);
        let status = command.stdin(script).stdout(Stdio::null()).status();
        assert!(status.unwrap().success());
    }
}

impl Pty {
    /// Reads until nothing has come for a while.
    pub fn settle(&mut self) {
        while self.read(Duration::from_millis(150)) {}
    }

    /// The time from a key to the end of the first frame that differs.
    pub fn time_key(&mut self, key: &str) -> Duration {
        while self.read(Duration::ZERO) {}
        let before = self.wait_until("a whole frame", |_| true).text();
        timed(|| {
            self.send(key)
                .wait_until("a change", |pty| pty.text() != before)
        })
    }

    /// In a playground, the time from Enter to the frame that shows the command's result.
    pub fn time_command(&mut self, line: &str) -> Duration {
        self.paste(line)
            .wait_until(line, |pty| pty.left_of_cursor().ends_with(line));
        let is_done =
            |pty: &Self| !pty.left_of_cursor().ends_with(line) && !pty.text().contains(BUSY);
        timed(|| self.send("\r").wait_until(line, is_done))
    }
}
