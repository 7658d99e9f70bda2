//! The app's host in a terminal. Its event loop sleeps until something happens, and draws only then.

mod keys;
mod saver;
mod tty;
mod watch;

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::Instant;
use std::{io, thread};

use crossterm::event::{Event, MouseButton, MouseEventKind};
use pollster::FutureExt;
use ratatui::layout::Position;
use saver::Saver;
use tty::Terminal;
pub use tty::is_utf8;
use watch::Watchers;

use super::Native;
use crate::app::{App, Key, Message, Request, Screen, Settings};
use crate::course::progress::{Progress, ProgressStore, Timestamp};
use crate::session::Host;

/// Inputs that have piled up are handled this many to a frame, so that typing never lags.
const MAX_INPUTS_PER_FRAME: usize = 256;

/// Something for the event loop to act on.
#[derive(Debug)]
enum Input {
    Event(Event),
    /// Background work has news.
    Wake,
    /// The stored progress, after a save.
    Saved(Progress),
    /// Something that the user should be told.
    Notice(String),
    /// Another process has asked this one to stop for now.
    #[cfg(unix)]
    Suspend,
    /// The process was stopped and is running again; the screen may hold anything.
    #[cfg(unix)]
    Continued,
    /// A signal, or the closing of the terminal, ends the app with this status.
    End(u8),
}

/// Runs the app, from `first` or from Home, until the user leaves.
pub fn run(
    settings: Settings,
    first: Option<Box<dyn Screen>>,
    clock: fn() -> Timestamp,
) -> io::Result<ExitCode> {
    let (sender, inputs) = mpsc::channel();
    let mut store = ProgressStore::open(Native.storage());
    let mut app = App::new(settings, store.progress().clone(), first, clock());
    if let Some(notice) = store.take_notice() {
        app.notify(notice);
    }
    // Dropped after the terminal, so that the shell has its screen back while the last save ends.
    let mut services = Services {
        saver: Saver::start(store, sender.clone()),
        watchers: Watchers::new(sender.clone()),
        inputs: sender.clone(),
    };
    let mut terminal = Terminal::open(&sender)?;
    let mut tick_due: Option<Instant> = None;
    services.carry_out(app.take_requests());
    while app.is_running() {
        if !app.is_about_to_change() {
            terminal.draw(|buffer| app.draw(buffer))?;
        }
        let wanted = app.next_tick().map(|delay| Instant::now() + delay);
        // Other messages must not keep putting the tick off.
        tick_due = wanted.map(|wanted| tick_due.map_or(wanted, |due| due.min(wanted)));
        let first = match tick_due {
            Some(due) => inputs
                .recv_timeout(due.saturating_duration_since(Instant::now()))
                .ok(),
            None => inputs.recv().ok(),
        };
        if tick_due.take_if(|due| *due <= Instant::now()).is_some() {
            app.update(Message::Tick, clock());
            services.carry_out(app.take_requests());
        }
        for input in first
            .into_iter()
            .chain(inputs.try_iter())
            .take(MAX_INPUTS_PER_FRAME)
        {
            match input {
                Input::End(status) => return Ok(ExitCode::from(status)),
                #[cfg(unix)]
                Input::Suspend => terminal.suspend()?,
                #[cfg(unix)]
                Input::Continued => terminal.repaint()?,
                Input::Wake => app.update(Message::Wake, clock()),
                Input::Saved(progress) => app.merge_progress(progress),
                Input::Notice(notice) => app.notify(notice),
                Input::Event(event) => match message(event, &app) {
                    Some(Message::Key(Key::Ctrl('z'))) => terminal.suspend()?,
                    Some(Message::Key(Key::Ctrl('l'))) => terminal.repaint()?,
                    Some(message) => app.update(message, clock()),
                    None => {}
                },
            }
            services.carry_out(app.take_requests());
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// What carries out the app's requests. Anything that can block does so on another thread.
struct Services {
    saver: Saver,
    watchers: Watchers,
    inputs: Sender<Input>,
}

impl Services {
    fn carry_out(&mut self, requests: Vec<Request>) {
        for request in requests {
            match request {
                Request::Start(work) => {
                    let inputs = self.inputs.clone();
                    let wake = move || drop(inputs.send(Input::Wake));
                    thread::spawn(move || work.run(Arc::new(Native), &wake).block_on());
                }
                Request::SaveProgress(change) => self.saver.save_progress(change),
                Request::SaveCue(cue) => self.saver.save_cue(cue),
                Request::WatchCue(cues) => self.watchers.watch_cue(cues),
                Request::WatchLesson(path, lessons) => self.watchers.watch_lesson(&path, lessons),
            }
        }
    }
}

fn message(event: Event, app: &App) -> Option<Message> {
    match event {
        Event::Key(key) => keys::translate(key).map(Message::Key),
        Event::Paste(text) => Some(Message::Paste(text)),
        Event::Mouse(mouse) => match (mouse.kind, Position::new(mouse.column, mouse.row)) {
            (MouseEventKind::ScrollUp, at) => Some(app.wheeled(at, -1)),
            (MouseEventKind::ScrollDown, at) => Some(app.wheeled(at, 1)),
            (MouseEventKind::Down(MouseButton::Left), at) => app.clicked(at),
            (MouseEventKind::Drag(MouseButton::Left), at) => app.dragged(at),
            _ => None,
        },
        Event::Resize(..) | Event::FocusGained | Event::FocusLost => None,
    }
}
