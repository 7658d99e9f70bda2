//! Guava, in a JVM that stays up between rounds so that it is timed warm.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::RATE;
use crate::keys::Keys;
use crate::score::{Scores, Work};

const JARS: &str = "/usr/share/java/guava.jar:/usr/share/java/error_prone_annotations.jar";
const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers/GuavaPeer.java");

pub struct Guava {
    java: Child,
    n: usize,
    _files: TempDir,
}

impl Guava {
    pub fn start(keys: Keys, n: usize) -> Result<Self> {
        let files = TempDir::new()?;
        let java = Command::new("java")
            .args(["-Xms1g", "-XX:+UseSerialGC", "-cp", JARS, SOURCE])
            .arg(RATE.to_string())
            .args(keys.files(n, files.path())?)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .context("cannot run java: install default-jdk-headless and libguava-java")?;
        Ok(Self {
            java,
            n,
            _files: files,
        })
    }

    /// Has Guava fill and query a new filter.
    pub fn round(&mut self, scores: &mut Scores) -> Result<()> {
        writeln!(self.java.stdin.as_mut().context("no pipe to Java")?)?;
        let replies = BufReader::new(self.java.stdout.as_mut().context("no pipe from Java")?);
        let mut replies = replies.lines();
        for work in [Work::Add, Work::Hit, Work::Miss] {
            let reply = replies.next().context("Java stopped early")??;
            let (nanos, maybes) = reply.split_once(' ').context("Java's reply")?;
            let time = Duration::from_nanos(nanos.parse()?);
            scores.record("Guava", work, time, self.n, maybes.parse()?);
        }
        Ok(())
    }
}

impl Drop for Guava {
    fn drop(&mut self) {
        // Waiting closes its input, at which it exits.
        let _ = self.java.wait();
    }
}
