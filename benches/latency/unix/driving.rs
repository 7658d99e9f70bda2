//! What the benchmark adds to the terminal tests' user and terminal.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use super::pty::Pty;
use super::table::timed;
use super::user::{BINARY, BUSY, User};

impl User {
    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// Opens a screen without animation, and waits until it shows `text` and has stopped changing.
    pub fn settled(&self, arguments: &[&str], text: &str, (columns, rows): (u16, u16)) -> Pty {
        let command = self.command(BINARY, &[arguments, &["--no-motion"]].concat());
        let mut pty = Pty::sized(command, columns, rows);
        pty.wait_for(text).settle();
        pty
    }

    /// The standard output of a run that must succeed.
    pub fn output(&self, arguments: &[&str]) -> String {
        let output = self.piped(arguments).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{arguments:?}: {errors}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Gives a script to `play --plain`, which keeps the playground that results.
    pub fn keep(&self, script: &str) {
        self.write("script", script);
        let script = fs::File::open(self.path("script")).unwrap();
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
