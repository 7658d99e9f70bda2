//! The event loop. It sleeps until something happens, and draws only then.

mod tty;

use pollster::FutureExt;
use std::process::ExitCode;
use std::sync::{Arc, mpsc};
use std::time::Instant;
use std::{io, thread};

use crossterm::event::{Event, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use super::Native;
use crate::app::{App, Key, Message, Screen, Settings};
use crate::course::progress::Timestamp;
use tty::{Input, Terminal};

/// Runs the app, from `first` or from Home, until the user leaves.
pub fn run(
    settings: Settings,
    first: Option<Box<dyn Screen>>,
    clock: fn() -> Timestamp,
) -> io::Result<ExitCode> {
    let (sender, inputs) = mpsc::channel();
    let mut terminal = Terminal::open(&sender)?;
    let mut app = App::new(settings, first, clock());
    let mut tick_due: Option<Instant> = None;
    while app.is_running() {
        for work in app.take_work() {
            let sender = sender.clone();
            thread::spawn(move || {
                work.run(Arc::new(Native), &|| drop(sender.send(Input::Wake)))
                    .block_on()
            });
        }
        terminal.draw(|buffer| app.draw(buffer))?;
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
        }
        // Whatever has piled up is handled before the next frame, so typing never lags.
        for input in first.into_iter().chain(inputs.try_iter().take(256)) {
            match input {
                Input::End(status) => return Ok(ExitCode::from(status)),
                #[cfg(unix)]
                Input::Continued => terminal.repaint()?,
                Input::Wake => app.update(Message::Wake, clock()),
                Input::Event(event) => match message(event, &app) {
                    Some(Message::Key(Key::Ctrl('z'))) => terminal.suspend()?,
                    Some(Message::Key(Key::Ctrl('l'))) => terminal.repaint()?,
                    Some(message) => app.update(message, clock()),
                    None => {}
                },
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn message(event: Event, app: &App) -> Option<Message> {
    match event {
        Event::Key(key) => Key::of(key).map(Message::Key),
        Event::Paste(text) => Some(Message::Paste(text)),
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::ScrollUp => Some(Message::Scroll(-1)),
            MouseEventKind::ScrollDown => Some(Message::Scroll(1)),
            MouseEventKind::Down(MouseButton::Left) => {
                app.clicked(Position::new(mouse.column, mouse.row))
            }
            _ => None,
        },
        Event::Resize(..) | Event::FocusGained | Event::FocusLost => None,
    }
}
