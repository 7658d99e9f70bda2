//! Whole processes, from a file of lines to a saved filter and back: `bloomtutor run` and DCSO's
//! `bloom`.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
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
            // To rayon, 0 means a thread for each core.
            for (name, threads) in [("run, one thread", "1"), ("run, all cores", "0")] {
                let (time, maybes) = ours(work, file, n, threads, folder)?;
                scores.record(name, work, time, n, maybes);
            }
            let (time, maybes) = dcso(work, file, n, folder)
                .context("cannot run bloom: install golang-github-dcso-bloom-cli")?;
            scores.record("DCSO bloom", work, time, n, maybes);
        }
    }
    Ok(scores)
}

fn ours(
    work: Work,
    file: &Path,
    n: usize,
    threads: &str,
    folder: &Path,
) -> Result<(Duration, usize)> {
    let file = file.display();
    let script = match work {
        Work::Add => format!("new n={n} p={RATE}\nadd-file {file}\nsave! ours"),
        Work::Hit | Work::Miss => format!("open ours\nquery-file {file}"),
    };
    let mut command = Command::new(env!("CARGO_BIN_EXE_bloomtutor"));
    command
        .env("RAYON_NUM_THREADS", threads)
        .args(["run", "--json"]);
    command.args(script.lines().flat_map(|line| ["-c", line]));
    let (time, output) = timed(&mut command, folder)?;
    let outcome: serde_json::Value =
        serde_json::from_str(output.lines().last().unwrap_or_default())?;
    Ok((time, outcome["maybe"].as_u64().unwrap_or(0) as usize))
}

fn dcso(work: Work, file: &Path, n: usize, folder: &Path) -> Result<(Duration, usize)> {
    let mut command = Command::new("bloom");
    match work {
        Work::Add => command.args(["create", "-n", &n.to_string(), "-p", &RATE.to_string()]),
        // It always prints each match, which would cost far more than finding it.
        Work::Hit => command.arg("check").stdout(Stdio::null()),
        Work::Miss => command
            .arg("check")
            .stdout(File::create(folder.join("matches"))?),
    };
    let (time, _) = timed(command.arg("theirs").stdin(File::open(file)?), folder)?;
    let maybes = match work {
        Work::Add | Work::Hit => n,
        Work::Miss => fs::read_to_string(folder.join("matches"))?.lines().count(),
    };
    Ok((time, maybes))
}

fn timed(command: &mut Command, folder: &Path) -> Result<(Duration, String)> {
    let start = Instant::now();
    let output = command.current_dir(folder).output()?;
    let time = start.elapsed();
    ensure!(
        output.status.success(),
        "{command:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok((time, String::from_utf8(output.stdout)?))
}
