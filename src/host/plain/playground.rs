//! The playground, line by line.

use pollster::FutureExt;
use std::sync::{Mutex, PoisonError};
use std::{io, mem};

use super::{Dialogue, picture};
use crate::host::Native;
use crate::session::PlaygroundSession;
use crate::session::{Command, Job, is_command};

/// Runs commands until `back`, and says whether it was that rather than the end of the input.
pub fn play(dialogue: &mut Dialogue, mut playground: PlaygroundSession) -> io::Result<bool> {
    dialogue.say("Playground. Type help for the commands, or back to leave.")?;
    dialogue.say_all(picture::board(
        &playground.session().scene(None),
        true,
        false,
    ))?;
    loop {
        dialogue.warn(playground.take_notice())?;
        let Some(line) = dialogue.ask("")? else {
            return Ok(false);
        };
        if line.eq_ignore_ascii_case("back") {
            return Ok(true);
        }
        if !is_command(&line) {
            continue;
        }
        match line
            .parse::<Command>()
            .and_then(|command| cancellable(|job| playground.apply(&command, job).block_on()))
        {
            Ok(outcome) => dialogue.report(&outcome.report())?,
            Err(error) => dialogue.warn(Some(format!("error: {error}")))?,
        }
    }
}

/// The command that Ctrl-C would cancel.
static RUNNING: Mutex<Option<Job>> = Mutex::new(None);

/// Does work that Ctrl-C cancels. At the prompt, or a second time, Ctrl-C still ends the program.
fn cancellable<T>(work: impl FnOnce(&Job) -> T) -> T {
    // A piped script must not run on to its next line.
    #[cfg(unix)]
    if io::IsTerminal::is_terminal(&io::stdin()) {
        catch_ctrl_c();
    }
    let job = Native::job();
    set_running(Some(job.clone()));
    let result = work(&job);
    set_running(None);
    result
}

/// Returns the job that was running.
fn set_running(job: Option<Job>) -> Option<Job> {
    mem::replace(
        &mut RUNNING.lock().unwrap_or_else(PoisonError::into_inner),
        job,
    )
}

#[cfg(unix)]
fn catch_ctrl_c() {
    use signal_hook::consts::SIGINT;
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    static CAUGHT: std::sync::Once = std::sync::Once::new();
    CAUGHT.call_once(|| {
        let Ok(mut signals) = Signals::new([SIGINT]) else {
            return;
        };
        std::thread::spawn(move || {
            for signal in signals.forever() {
                match set_running(None) {
                    Some(job) => job.cancel(),
                    None => drop(emulate_default_handler(signal)),
                }
            }
        });
    });
}
