//! Whole processes, from a file of lines to a saved filter and back: `bloomtutor run` and DCSO's
//! `bloom`.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::RATE;
use crate::keys::Keys;
use crate::score::{Scores, Work};

const ROUNDS: usize = 2;

pub fn race(keys: Keys, n: usize) -> Result<Scores> {
    let scratch = TempDir::new()?;
    let folder = scratch.path();
    let [members, others] = keys.files(n, folder)?;
    let mut scores = Scores::default();
    for _ in 0..ROUNDS {
        for (work, file) in [
            (Work::Add, &members),
            (Work::Hit, &members),
            (Work::Miss, &others),
        ] {
            let (time, maybes) = ours(work, file, n, folder)?;
            scores.record("bloomtutor run", work, time, n, maybes);
            let (time, maybes) = dcso(work, file, n, folder)
                .context("cannot run bloom: install golang-github-dcso-bloom-cli")?;
            scores.record("DCSO bloom", work, time, n, maybes);
        }
    }
    Ok(scores)
}

fn ours(work: Work, file: &Path, n: usize, folder: &Path) -> Result<(Duration, usize)> {
    let file = file.display();
    let script = match work {
        Work::Add => format!("new n={n} p={RATE}\nadd-file {file}\nsave! ours"),
        Work::Hit | Work::Miss => format!("open ours\nquery-file {file}"),
    };
    let mut command = Command::new(env!("CARGO_BIN_EXE_bloomtutor"));
    command.args(["run", "--json"]);
    command.args(script.lines().flat_map(|line| ["-c", line]));
    let (time, output) = timed(command.env("RAYON_NUM_THREADS", "1"), folder)?;
    let last = output.trim_ascii_end().rsplit(|&byte| byte == b'\n').next();
    let outcome: serde_json::Value = serde_json::from_slice(last.unwrap_or_default())?;
    Ok((time, outcome["maybe"].as_u64().unwrap_or(0) as usize))
}

fn dcso(work: Work, file: &Path, n: usize, folder: &Path) -> Result<(Duration, usize)> {
    let mut command = Command::new("bloom");
    if let Work::Add = work {
        command.args(["create", "-n", &n.to_string(), "-p", &RATE.to_string()]);
    } else {
        command.arg("check");
    }
    let (time, output) = timed(command.arg("theirs").stdin(File::open(file)?), folder)?;
    Ok((time, memchr::memchr_iter(b'\n', &output).count()))
}

fn timed(command: &mut Command, folder: &Path) -> Result<(Duration, Vec<u8>)> {
    let output = folder.join("output");
    command.current_dir(folder).stdout(File::create(&output)?);
    let start = Instant::now();
    let status = command.status()?;
    let time = start.elapsed();
    ensure!(status.success(), "{command:?}: {status}");
    Ok((time, fs::read(output)?))
}
