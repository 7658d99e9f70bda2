//! The one module that touches the real terminal: its modes, its input, and its signals.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::sync::mpsc::Sender;
use std::{panic, process, thread};

use crossterm::cursor::Show;
use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event, MouseEventKind,
};
use crossterm::execute;
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

/// Something for the event loop to act on.
#[derive(Debug)]
pub enum Input {
    Event(Event),
    /// Background work has news.
    Wake,
    /// The process was stopped and is running again; the screen may hold anything.
    #[cfg(unix)]
    Continued,
    /// A signal, or the closing of the terminal, ends the app with this status.
    End(u8),
}

/// The status of a process ended by SIGHUP.
const HUNG_UP: u8 = 129;

/// The terminal in full-screen mode, until this is dropped.
pub struct Terminal {
    // ratatui's own drop reports errors with `eprintln!`, which panics once the terminal is gone.
    screen: ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
}

impl Terminal {
    /// Takes over the terminal, and sends whatever happens to it to `inputs`.
    pub fn open(inputs: &Sender<Input>) -> io::Result<Self> {
        #[cfg(unix)]
        unix::watch(inputs)?;
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            // A panic on any thread must end them all: the screen is already gone.
            process::exit(101);
        }));
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        let mut terminal = Self {
            screen: ManuallyDrop::new(ratatui::Terminal::new(backend)?),
        };
        terminal.repaint()?;
        let inputs = inputs.clone();
        thread::spawn(move || read_events(&inputs));
        Ok(terminal)
    }

    /// Draws a frame; `paint` returns where the cursor belongs.
    pub fn draw(&mut self, paint: impl FnOnce(&mut Buffer) -> Option<Position>) -> io::Result<()> {
        let frame = self.screen.draw(|frame| {
            if let Some(cursor) = paint(frame.buffer_mut()) {
                frame.set_cursor_position(cursor);
            }
        });
        frame.map(drop)
    }

    /// Sets the terminal's modes afresh, and makes the next frame redraw every cell.
    pub fn repaint(&mut self) -> io::Result<()> {
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // The old Windows console has no bracketed paste, and works without it.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        let area = self.screen.size()?.into();
        self.screen.resize(area)
    }

    /// Hands the terminal back to the shell until the job is resumed.
    pub fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        {
            restore();
            rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        }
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
    let _ = execute!(io::stdout(), DisableBracketedPaste);
    let _ = execute!(
        io::stdout(),
        DisableMouseCapture,
        LeaveAlternateScreen,
        Show
    );
    let _ = terminal::disable_raw_mode();
}

fn read_events(inputs: &Sender<Input>) {
    while let Ok(event) = event::read() {
        let is_mere_motion =
            matches!(event, Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved);
        if !is_mere_motion && inputs.send(Input::Event(event)).is_err() {
            return;
        }
    }
    let _ = inputs.send(Input::End(HUNG_UP));
}

#[cfg(unix)]
mod unix {
    use std::sync::mpsc::Sender;
    use std::{io, thread};

    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;

    use super::{HUNG_UP, Input};

    pub fn watch(inputs: &Sender<Input>) -> io::Result<()> {
        let mut signals = Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGCONT])?;
        let on_signal = inputs.clone();
        thread::spawn(move || {
            signals.forever().try_for_each(|signal| {
                on_signal.send(if signal == SIGCONT {
                    Input::Continued
                } else {
                    Input::End(128 + signal as u8)
                })
            })
        });
        let on_hang_up = inputs.clone();
        thread::spawn(move || hangs_up().then(|| on_hang_up.send(Input::End(HUNG_UP))));
        Ok(())
    }

    /// Waits for the terminal to close. SIGHUP may never come, and crossterm retries for ever.
    fn hangs_up() -> bool {
        let stdin = io::stdin();
        let mut watched = [PollFd::new(&stdin, PollFlags::empty())];
        rustix::io::retry_on_intr(|| poll(&mut watched, None)).is_ok()
            && watched[0].revents().contains(PollFlags::HUP)
    }
}
