//! Running a program once, within limits, and leaving nothing of it behind.

use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::error::Error;
use super::script::Script;

/// The most standard error that one run may write.
const MAX_ERROR_BYTES: usize = 256 << 20;
/// How much of the end of standard error is kept.
const ERROR_BYTES_KEPT: usize = 16 << 10;
/// How long to wait for the pipes to close once the program is gone. Only a process that
/// left the program's group can hold them open.
const GRACE: Duration = Duration::from_secs(2);
/// How long replies must have been arriving before their pace is trusted.
const PACE_WINDOW: Duration = Duration::from_secs(3);

/// How a run ended.
#[derive(Debug, Clone, Copy)]
pub enum Ending {
    Exited(ExitStatus),
    /// Stopped at this limit, with no sign of progress.
    TimedOut(Duration),
    /// Stopped early, since at this many lines a second it could not have finished in time.
    TooSlow(f64),
    Flooded {
        stream: &'static str,
        limit: usize,
    },
}

/// What one run left.
pub struct Run {
    pub ending: Ending,
    pub output: Vec<u8>,
    /// The end of standard error.
    pub errors: Vec<u8>,
    /// The most memory that the process was seen to hold, where the system says.
    pub peak_bytes: Option<u64>,
}

/// The program and all that it starts. Dropping this ends them.
pub struct ProcessGroup(Box<dyn ChildWrapper>);

impl ProcessGroup {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Self)
    }

    /// Feeds `script` to the program, and tells `progress` how many lines have come back. Each
    /// pipe has its own thread, so a full one never blocks the others.
    pub fn run(
        mut self,
        script: &Script,
        time_limit: Duration,
        interrupted: &AtomicBool,
        progress: &dyn Fn(usize),
    ) -> Result<Run, Error> {
        let started = Instant::now();
        let (mut stdin, input) = (self.0.stdin().take().expect("piped"), script.clone());
        // A failed write means that the program stopped reading, which its replies will show.
        thread::spawn(move || input.write_to(&mut stdin));
        // This leaves room for a debug print beside every reply.
        let max_output = (1 << 20) + 128 * script.lines();
        let (stdout, stderr) = (self.0.stdout().take(), self.0.stderr().take());
        let output = PipeReader::start(stdout.expect("piped"), max_output, usize::MAX);
        let errors = PipeReader::start(stderr.expect("piped"), MAX_ERROR_BYTES, ERROR_BYTES_KEPT);

        let (mut pace, mut peak_bytes) = (Pace::default(), None);
        let ending = loop {
            if interrupted.load(Ordering::SeqCst) {
                return Err(Error::Interrupted);
            }
            if let Some(status) = self.0.try_wait()? {
                break Ending::Exited(status);
            }
            let (now, answered) = (started.elapsed(), lock(&output.captured).lines);
            progress(answered);
            pace.record(now, answered);
            peak_bytes = peak_bytes.max(self.peak_bytes());
            if let Some(pace) = pace.too_slow(script.lines(), time_limit) {
                break Ending::TooSlow(pace);
            }
            if now > time_limit || output.overflowed() || errors.overflowed() {
                break Ending::TimedOut(time_limit);
            }
            // Short runs are noticed promptly, and long ones cost little to watch.
            thread::sleep((now / 20).clamp(Duration::from_micros(200), Duration::from_millis(20)));
        };
        drop(self);

        let gone = Instant::now();
        while !(output.reader.is_finished() && errors.reader.is_finished())
            && gone.elapsed() < GRACE
        {
            thread::sleep(Duration::from_micros(200));
        }
        // A flood outranks the rest, even if the program exited before it was noticed.
        let flood = output.flood("output").or_else(|| errors.flood("error"));
        Ok(Run {
            ending: flood.unwrap_or(ending),
            output: std::mem::take(&mut lock(&output.captured).bytes),
            errors: std::mem::take(&mut lock(&errors.captured).bytes),
            peak_bytes,
        })
    }

    /// Only Linux has this file.
    fn peak_bytes(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id())).ok()?;
        let kibibytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
        Some(kibibytes.parse::<u64>().ok()? << 10)
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // This fails only when there is nothing left to end.
        let _ = self.0.kill();
    }
}

/// The time and the number of lines answered, at the first and the latest burst of replies.
#[derive(Default)]
struct Pace {
    first: Option<(Duration, usize)>,
    latest: (Duration, usize),
}

impl Pace {
    fn record(&mut self, now: Duration, answered: usize) {
        if answered > self.latest.1 {
            self.latest = (now, answered);
            // The wait after `new` is a slow start, which says nothing of the pace.
            self.first = self.first.or((answered > 2).then_some(self.latest));
        }
    }

    /// The lines a second, if they are too few to answer `lines` within `limit`.
    fn too_slow(&self, lines: usize, limit: Duration) -> Option<f64> {
        let ((start, early), (now, answered)) = (self.first?, self.latest);
        let pace = (answered - early) as f64 / (now - start).as_secs_f64();
        let finish = now.as_secs_f64() + lines.saturating_sub(answered) as f64 / pace;
        let steady = now - start >= PACE_WINDOW;
        (steady && answered < lines && finish > limit.as_secs_f64()).then_some(pace)
    }
}

#[derive(Default)]
struct Captured {
    bytes: Vec<u8>,
    total: usize,
    lines: usize,
}

fn lock(captured: &Mutex<Captured>) -> MutexGuard<'_, Captured> {
    captured.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A thread that empties one of the program's pipes.
struct PipeReader<R> {
    captured: Arc<Mutex<Captured>>,
    limit: usize,
    /// Hands the pipe back still open, so that a flooding program blames no broken pipe.
    reader: JoinHandle<R>,
}

impl<R: Read + Send + 'static> PipeReader<R> {
    /// Reads until the end or until past `limit`, and holds the last `kept` bytes.
    fn start(pipe: R, limit: usize, kept: usize) -> Self {
        let captured = Arc::<Mutex<Captured>>::default();
        let shared = Arc::clone(&captured);
        let reader = thread::spawn(move || {
            let mut pipe = pipe.take(limit as u64 + 1);
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = pipe.read(&mut buffer) {
                let mut captured = lock(&shared);
                captured.total += length;
                captured.lines += memchr::memchr_iter(b'\n', &buffer[..length]).count();
                captured.bytes.extend_from_slice(&buffer[..length]);
                if captured.bytes.len() / 2 > kept {
                    let excess = captured.bytes.len() - kept;
                    captured.bytes.drain(..excess);
                }
            }
            pipe.into_inner()
        });
        Self {
            captured,
            limit,
            reader,
        }
    }

    fn overflowed(&self) -> bool {
        lock(&self.captured).total > self.limit
    }

    fn flood(&self, stream: &'static str) -> Option<Ending> {
        let limit = self.limit;
        self.overflowed()
            .then_some(Ending::Flooded { stream, limit })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pace_after(bursts: &[(u64, usize)]) -> Option<f64> {
        let mut pace = Pace::default();
        for &(seconds, answered) in bursts {
            pace.record(Duration::from_secs(seconds), answered);
        }
        pace.too_slow(1_000_000, Duration::from_secs(100))
    }

    #[test]
    fn only_steady_but_sparse_replies_are_too_slow() {
        assert_eq!(
            pace_after(&[(1, 2_000), (3, 4_000), (5, 6_000)]),
            Some(1_000.0)
        );
        assert_eq!(
            pace_after(&[(1, 20_000), (5, 100_000)]),
            None,
            "it will finish"
        );
        assert_eq!(pace_after(&[(1, 2_000), (50, 2_000)]), None, "a hang");
        assert_eq!(
            pace_after(&[(0, 1), (9, 500), (10, 90_000)]),
            None,
            "a slow start"
        );
    }
}
