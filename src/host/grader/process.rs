//! Running the learner's program once, within limits, and leaving nothing of it behind.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::error::Error;
use super::script::Script;
use crate::text::human;

/// The most standard error that one run may write.
const ERROR_LIMIT: usize = 256 << 20;
/// How much of the end of standard error is kept.
const ERROR_KEPT: usize = 16 << 10;
/// How long to wait for the pipes to close once the program is gone. Only a process that
/// left the program's group can hold them open.
const GRACE: Duration = Duration::from_secs(2);

/// The most standard output that `script` may draw: several times what its replies need.
fn output_limit(script: &Script) -> usize {
    (1 << 20) + 32 * script.lines()
}

/// How a run ended.
#[derive(Debug, Clone, Copy)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut(Duration),
    Flooded { stream: &'static str, limit: usize },
}

/// What one run left.
pub struct Run {
    pub ending: Ending,
    pub output: Vec<u8>,
    /// The end of standard error.
    pub errors: Vec<u8>,
}

/// A command to grade.
#[derive(Debug, Clone)]
pub struct Program {
    name: OsString,
    arguments: Vec<OsString>,
    interrupted: Arc<AtomicBool>,
}

impl Program {
    /// The program `name`, started with `arguments` and no shell.
    pub fn new(name: impl Into<OsString>, arguments: &[OsString]) -> Self {
        Self {
            name: name.into(),
            arguments: arguments.to_vec(),
            interrupted: Arc::default(),
        }
    }

    /// A flag that, once set, stops the program and ends grading with [`Error::Interrupted`].
    pub fn interrupt_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.interrupted)
    }

    /// The command, safe to print.
    pub fn label(&self) -> String {
        let words = std::iter::once(&self.name).chain(&self.arguments);
        let words: Vec<_> = words.map(|word| word.to_string_lossy()).collect();
        human::printable(&words.join(" ")).into_owned()
    }

    /// Starts the program afresh and feeds it `script`. Each pipe has its own thread, so a
    /// full one never blocks the others.
    pub(super) fn run(&self, script: &Script, time_limit: Duration) -> Result<Run, Error> {
        let started = Instant::now();
        let mut group = ProcessGroup::spawn(self).map_err(|cause| self.cannot_start(cause))?;
        let (mut stdin, lines) = (group.0.stdin().take().expect("piped"), script.clone());
        // A failed write means that the program stopped reading, which its replies will show.
        thread::spawn(move || lines.write_to(&mut stdin));
        let limit = output_limit(script);
        let output = Drain::start(group.0.stdout().take().expect("piped"), limit, usize::MAX);
        let errors = Drain::start(
            group.0.stderr().take().expect("piped"),
            ERROR_LIMIT,
            ERROR_KEPT,
        );

        let ending = loop {
            if self.interrupted.load(Ordering::SeqCst) {
                return Err(Error::Interrupted);
            }
            if let Some(status) = group.0.try_wait()? {
                break Ending::Exited(status);
            }
            if started.elapsed() > time_limit || output.overflowed() || errors.overflowed() {
                break Ending::TimedOut(time_limit);
            }
            thread::sleep(Duration::from_millis(2));
        };
        drop(group);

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
            output: std::mem::take(&mut lock(&output.caught).bytes),
            errors: std::mem::take(&mut lock(&errors.caught).bytes),
        })
    }

    fn cannot_start(&self, cause: io::Error) -> Error {
        let name = self.name.to_string_lossy();
        let advice = if Path::new(&self.name).is_file() {
            "Name its interpreter first, as in `python3 my_filter.py`, or make it executable and \
             give its path, as in `./my_filter`"
        } else if name.contains(' ') {
            "Give the program and its arguments as separate words, without quotes round them all"
        } else {
            "Check the spelling, and that it is installed or built"
        };
        Error::CannotStart {
            name: human::quoted(&name),
            reason: match cause.kind() {
                io::ErrorKind::NotFound => "no such program".into(),
                _ => cause.to_string(),
            },
            advice,
        }
    }
}

/// The program and all that it starts. Dropping this ends them.
struct ProcessGroup(Box<dyn ChildWrapper>);

impl ProcessGroup {
    fn spawn(program: &Program) -> io::Result<Self> {
        let mut command = CommandWrap::with_new(&program.name, |command| {
            command.args(&program.arguments).stdin(Stdio::piped());
            command.stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Self)
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // This fails only when there is nothing left to end.
        let _ = self.0.kill();
    }
}

#[derive(Default)]
struct Caught {
    bytes: Vec<u8>,
    total: usize,
}

fn lock(caught: &Mutex<Caught>) -> MutexGuard<'_, Caught> {
    caught.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A thread that empties one of the program's pipes.
struct Drain<R> {
    caught: Arc<Mutex<Caught>>,
    limit: usize,
    /// Hands the pipe back still open, so that a flooding program blames no broken pipe.
    reader: JoinHandle<R>,
}

impl<R: Read + Send + 'static> Drain<R> {
    /// Reads until the end or until past `limit`, and holds the last `kept` bytes.
    fn start(pipe: R, limit: usize, kept: usize) -> Self {
        let caught = Arc::<Mutex<Caught>>::default();
        let shared = Arc::clone(&caught);
        let reader = thread::spawn(move || {
            let mut pipe = pipe.take(limit as u64 + 1);
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = pipe.read(&mut buffer) {
                let mut caught = lock(&shared);
                caught.total += length;
                caught.bytes.extend_from_slice(&buffer[..length]);
                if caught.bytes.len() / 2 > kept {
                    let excess = caught.bytes.len() - kept;
                    caught.bytes.drain(..excess);
                }
            }
            pipe.into_inner()
        });
        Self {
            caught,
            limit,
            reader,
        }
    }

    fn overflowed(&self) -> bool {
        lock(&self.caught).total > self.limit
    }

    fn flood(&self, stream: &'static str) -> Option<Ending> {
        let limit = self.limit;
        self.overflowed()
            .then_some(Ending::Flooded { stream, limit })
    }
}
