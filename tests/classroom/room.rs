//! An empty folder to run the program in, with its own state folder inside.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use bloomtutor::course::progress::Progress;
use tempfile::TempDir;

pub const STORED: &str = "state/progress.json";
pub const GOLDEN: &str = include_str!("../fixtures/progress-format-1.json");

pub struct Destination(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Destination {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The program with the words of `line` as its arguments, and pipes for its streams.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bloomtutor"));
        command
            .args(line.split(' '))
            .current_dir(self.0.path())
            .env("BLOOMTUTOR_HOME", self.path("state"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn run(&self, line: &str, typed: &str) -> Ran {
        let mut child = self.command(line).spawn().unwrap();
        // The program may end without reading.
        let _ = child.stdin.take().unwrap().write_all(typed.as_bytes());
        let output = child.wait_with_output().unwrap();
        Ran {
            code: output.status.code(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// What a command that must succeed prints.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let ran = self.run(line, "");
        assert_eq!((ran.code, &*ran.err), (Some(0), ""), "{line}");
        ran.out
    }

    /// Runs a command that must end with this status and give this reason.
    #[track_caller]
    pub fn refuses(&self, line: &str, code: i32, reason: &str) {
        let ran = self.run(line, "");
        assert_eq!(ran.code, Some(code), "{line}: {ran:?}");
        assert!(ran.err.contains(reason), "{line}: {ran:?}");
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in a folder, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub fn stored(&self) -> Progress {
        Progress::from_json(&self.read(STORED)).unwrap()
    }
}
