//! Someone with a state folder of their own, and the things that they do in most tests.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use portable_pty::CommandBuilder;
use serde_json::Value;
use tempfile::TempDir;

use super::pty::Pty;

pub const BINARY: &str = env!("CARGO_BIN_EXE_bloomtutor");
/// The tests' own lesson, whose wording does not follow the course's. It is saved as `sample.md`.
pub const LESSON: &str = include_str!("lesson.md");

pub const CTRL_C: &str = "\x03";
pub const RIGHT: &str = "\x1b[C";
/// Shown for as long as a slow command runs.
pub const BUSY: &str = "Ctrl-C cancels";

/// A folder that is both the working and the state folder.
pub struct User(TempDir);

impl User {
    pub fn new() -> Self {
        // Not the system's temporary folder, which may be memory: the benchmark times saving.
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        fs::write(folder.path().join("sample.md"), LESSON).unwrap();
        Self(folder)
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, program: impl AsRef<OsStr>, arguments: &[&str]) -> CommandBuilder {
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.cwd(self.0.path());
        command.env("BLOOMTUTOR_HOME", self.0.path());
        command.env_remove("NO_COLOR");
        command.env("LC_ALL", "C.UTF-8");
        command
    }

    /// Starts bloomtutor on a terminal, and waits for its first frame.
    pub fn open(&self, arguments: &[&str]) -> Pty {
        let mut pty = Pty::spawn(self.command(BINARY, arguments));
        pty.wait_for_frame();
        pty
    }

    /// The playground, ready for a command.
    pub fn play(&self) -> Pty {
        let mut pty = self.open(&["play", "--no-motion"]);
        pty.wait_for("m=");
        pty
    }

    /// bloomtutor without a terminal.
    pub fn piped(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(arguments)
            .current_dir(self.0.path())
            .env("BLOOMTUTOR_HOME", self.0.path());
        command
    }

    pub fn json_lines(&self, arguments: &[&str]) -> Vec<Value> {
        let output = self.piped(arguments).arg("--json").output().unwrap();
        assert!(output.status.success(), "{output:?}");
        let lines = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        lines.map(Result::unwrap).collect()
    }
}

impl Pty {
    /// In a playground, starts a command that would take many minutes.
    pub fn start_long_job(&mut self) -> &mut Self {
        self.enter("measure 1e10").wait_for(BUSY)
    }

    /// Waits for the program to end, and checks that a shell could use the terminal.
    #[track_caller]
    pub fn assert_ends_cleanly(&mut self, status: u32) {
        assert_eq!(self.exit().exit_code(), status, "{}", self.text());
        assert_eq!(self.modes(), [""; 0]);
    }

    /// The column and row at which `text` starts. What is left of it must be one cell a character.
    #[track_caller]
    pub fn place_of(&self, text: &str) -> (u16, u16) {
        let screen = self.text();
        let place = screen
            .lines()
            .zip(0..)
            .find_map(|(line, row)| Some((line[..line.find(text)?].chars().count() as u16, row)));
        place.unwrap_or_else(|| panic!("no {text:?} in:\n{screen}"))
    }

    pub fn click(&mut self, (column, row): (u16, u16)) -> &mut Self {
        let (x, y) = (column + 1, row + 1);
        self.send(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"))
    }
}
