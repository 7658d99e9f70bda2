//! The one module that touches the real terminal: its modes, its input, and its signals.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::sync::mpsc::Sender;
use std::time::Duration;
use std::{env, panic, process, thread};

use crossterm::cursor::Show;
use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event, MouseEventKind,
};
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use unicode_normalization::UnicodeNormalization;

use super::{Input, keys};

/// The status of a process ended by SIGHUP.
const HUNG_UP: u8 = 129;
/// How long each gentler way of ending the app is given to work.
const GRACE: Duration = Duration::from_millis(500);

/// The terminal in full-screen mode, until this is dropped.
pub struct Terminal {
    // ratatui's own drop reports errors with `eprintln!`, which panics once the terminal is gone.
    screen: ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    is_utf8: bool,
}

impl Terminal {
    /// Takes over the terminal, and sends whatever happens to it to `inputs`.
    pub fn open(inputs: &Sender<Input>) -> io::Result<Self> {
        #[cfg(unix)]
        unix::watch(inputs)?;
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            // Held to the end, so that no other thread draws over the report.
            let _screen = io::stdout().lock();
            restore();
            report(panic);
            // A panic on any thread must end them all: the screen is already gone.
            process::exit(101);
        }));
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        let mut terminal = Self {
            screen: ManuallyDrop::new(ratatui::Terminal::new(backend)?),
            is_utf8: is_utf8(),
        };
        terminal.repaint()?;
        let inputs = inputs.clone();
        thread::spawn(move || read_events(&inputs));
        Ok(terminal)
    }

    /// Draws a frame; `paint` returns where the cursor belongs.
    pub fn draw(&mut self, paint: impl FnOnce(&mut Buffer) -> Option<Position>) -> io::Result<()> {
        // A terminal that knows these marks never shows half a frame.
        queue!(self.screen.backend_mut(), BeginSynchronizedUpdate)?;
        self.screen.draw(|frame| {
            if let Some(cursor) = paint(frame.buffer_mut()) {
                frame.set_cursor_position(cursor);
            }
            if !self.is_utf8 {
                replace_letters_beyond_ascii(frame.buffer_mut());
            }
        })?;
        execute!(self.screen.backend_mut(), EndSynchronizedUpdate)
    }

    /// Sets the terminal's modes afresh, and makes the next frame redraw every cell.
    pub fn repaint(&mut self) -> io::Result<()> {
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // A keypad left in application mode sends codes that crossterm drops.
        #[cfg(unix)]
        execute!(io::stdout(), crossterm::style::Print(unix::NUMERIC_KEYPAD))?;
        // The old Windows console has no bracketed paste, and works without it.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        let area = self.screen.size()?.into();
        self.screen.resize(area)
    }

    /// Hands the terminal back to the shell until the job is resumed.
    pub fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        unix::suspend()?;
        self.repaint()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Errors are ignored: each step is worth trying, and there is nowhere left to report them.
fn restore() {
    // First, since the writes may block.
    let _ = terminal::disable_raw_mode();
    let _ = execute!(io::stdout(), DisableBracketedPaste);
    let _ = execute!(
        io::stdout(),
        EndSynchronizedUpdate,
        DisableMouseCapture,
        LeaveAlternateScreen,
        Show
    );
    // On Windows, releasing the mouse goes back to the mode it was captured in, which was raw.
    let _ = terminal::disable_raw_mode();
}

/// Whether the terminal takes UTF-8. With no locale set, all but the old hardware ones do.
pub fn is_utf8() -> bool {
    let set = |name: &str| env::var(name).ok().filter(|value| !value.is_empty());
    match ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set) {
        Some(locale) => locale.to_lowercase().replace('-', "").contains("utf8"),
        None => !set("TERM").is_some_and(|name| name.starts_with("vt")),
    }
}

/// Drops accents, and shows `?` for any letter that is still not ASCII.
fn replace_letters_beyond_ascii(buffer: &mut Buffer) {
    for cell in buffer
        .content
        .iter_mut()
        .filter(|cell| !cell.symbol().is_ascii())
    {
        let base = cell.symbol().nfd().next().filter(char::is_ascii_graphic);
        cell.set_char(base.unwrap_or('?'));
    }
}

fn read_events(inputs: &Sender<Input>) {
    while let Ok(event) = event::read() {
        let is_mere_motion =
            matches!(event, Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved);
        if is_mere_motion {
            continue;
        }
        for event in keys::rejoin(event) {
            if inputs.send(Input::Event(event)).is_err() {
                return;
            }
        }
    }
    end(inputs, HUNG_UP)
}

/// Asks the event loop to end the app, and ends it anyway if the loop is stuck: on a slow disk,
/// say, or on a terminal that has stopped reading.
fn end(inputs: &Sender<Input>, status: u8) -> ! {
    let _ = inputs.send(Input::End(status));
    thread::sleep(GRACE);
    thread::spawn(move || {
        let _screen = io::stdout().lock();
        restore();
        process::exit(status.into())
    });
    thread::sleep(GRACE);
    let _ = terminal::disable_raw_mode();
    process::exit(status.into())
}

#[cfg(unix)]
mod unix {
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
    use std::sync::mpsc::Sender;
    use std::sync::{Arc, LazyLock};
    use std::{io, thread};

    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::process::{Signal, getpgrp, kill_current_process_group};
    use rustix::termios::{tcgetattr, tcgetpgrp};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::flag::register_conditional_default;
    use signal_hook::iterator::Signals;

    use super::{GRACE, HUNG_UP, Input, end, restore};

    pub const NUMERIC_KEYPAD: &str = "\x1b>";
    const ENDING: [i32; 4] = [SIGTERM, SIGHUP, SIGINT, SIGQUIT];

    /// While the shell has the terminal there is nothing to restore, so a signal simply kills.
    static IS_SUSPENDED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

    pub fn watch(inputs: &Sender<Input>) -> io::Result<()> {
        for signal in ENDING {
            register_conditional_default(signal, Arc::clone(&IS_SUSPENDED))?;
        }
        let mut signals = Signals::new(ENDING.into_iter().chain([SIGCONT, SIGTSTP]))?;
        let on_signal = inputs.clone();
        thread::spawn(move || {
            for signal in signals.forever() {
                match signal {
                    SIGCONT => drop(on_signal.send(Input::Continued)),
                    SIGTSTP => drop(on_signal.send(Input::Suspend)),
                    _ => end(&on_signal, 128 + signal as u8),
                }
            }
        });
        let on_hang_up = inputs.clone();
        thread::spawn(move || {
            wait_for_hang_up();
            end(&on_hang_up, HUNG_UP)
        });
        Ok(())
    }

    /// Stops the job, and returns once it is in the foreground again.
    pub fn suspend() -> io::Result<()> {
        restore();
        IS_SUSPENDED.store(true, SeqCst);
        loop {
            // TSTP is caught here. TTIN stops a job in the same way and, unlike STOP, is ignored
            // when there is no shell to resume it.
            kill_current_process_group(Signal::TTIN)?;
            // `kill %1` continues the job in the background; stopping at once would outrun it.
            if is_in_background() {
                thread::sleep(GRACE);
            }
            if !is_in_background() {
                IS_SUSPENDED.store(false, SeqCst);
                return Ok(());
            }
        }
    }

    fn is_in_background() -> bool {
        tcgetpgrp(io::stdin()).is_ok_and(|foreground| foreground != getpgrp())
    }

    /// Waits for the terminal to close. SIGHUP may never come, and crossterm retries for ever.
    fn wait_for_hang_up() {
        let stdin = io::stdin();
        loop {
            // Linux reports a hang-up unasked, but macOS watches nothing unless it is named.
            let mut watched = [PollFd::new(&stdin, PollFlags::HUP)];
            let _ = poll(&mut watched, None);
            // macOS cannot poll every terminal; one that has closed has no settings to read.
            if watched[0].revents().contains(PollFlags::HUP) || tcgetattr(&stdin).is_err() {
                return;
            }
            thread::sleep(GRACE);
        }
    }
}
