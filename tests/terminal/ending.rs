//! However the app ends, it ends promptly, gives the terminal back and keeps the user's work.

use std::fs::File;
use std::process::Command;
use std::time::Duration;
use std::{env, thread};

use bloomtutor::app::{Context, Effect, Hint, Key, Message, Playground, Screen, Settings};
use bloomtutor::view::Surface;
use ratatui::layout::Rect;
use rustix::process::Signal;

use crate::pty::Pty;
use crate::user::{BINARY, BUSY, CTRL_C, RIGHT, User};

/// Goes on to a lesson's second step, and then ends the app: once idle, once in a long job.
fn interrupt_lesson(launch: impl Fn(&User) -> Pty, end: impl Fn(&mut Pty)) {
    for is_busy in [false, true] {
        let user = User::new();
        let mut pty = launch(&user);
        pty.wait_for("Opening").send(RIGHT).wait_for("Toggling");
        if is_busy {
            pty.send("\t").wait_for("Playground").start_long_job();
        }
        end(&mut pty);
        lesson(&user).wait_for("step 2/3");
    }
}

fn lesson(user: &User) -> Pty {
    user.open(&["learn", "sample.md"])
}

#[test]
fn quitting_turns_off_every_mode_that_was_on() {
    let user = User::new();
    let mut pty = user.open(&[]);
    let modes = ["raw", "alternate screen", "paste", "mouse", "hidden cursor"];
    assert_eq!(pty.modes(), modes);
    pty.enter("q").assert_ends_cleanly(0);
    assert_eq!(pty.text().trim(), "");
}

#[test]
fn a_signal_restores_the_terminal_and_keeps_progress() {
    for signal in [Signal::TERM, Signal::HUP, Signal::INT, Signal::QUIT] {
        let status = 128 + signal.as_raw() as u32;
        interrupt_lesson(lesson, |pty| pty.signal(signal).assert_ends_cleanly(status));
    }
}

#[test]
fn closing_the_terminal_ends_the_app() {
    interrupt_lesson(lesson, assert_hangs_up);
}

#[test]
fn closing_the_terminal_ends_the_app_when_no_sighup_comes() {
    // Only a controlling terminal sends the signal.
    let detached = |user: &User| {
        let mut command = user.command(BINARY, &["learn", "sample.md"]);
        command.set_controlling_tty(false);
        Pty::spawn(command)
    };
    interrupt_lesson(detached, assert_hangs_up);
}

fn assert_hangs_up(pty: &mut Pty) {
    // It is 1 if a frame fails to be written before the hang-up is noticed.
    let status = pty.close().exit();
    assert!([129, 1].contains(&status.exit_code()), "{status}");
    assert_eq!(status.signal(), None);
}

/// A lesson that has moved to its second step while another process holds the returned lock.
fn locked_out(user: &User) -> (Pty, File) {
    let lock = File::create(user.path("progress.lock")).unwrap();
    lock.lock().unwrap();
    let mut pty = lesson(user);
    pty.wait_for("Opening").send(RIGHT).wait_for("Toggling");
    (pty, lock)
}

#[test]
fn a_held_progress_lock_stops_neither_the_screen_nor_the_ending() {
    let user = User::new();
    let (mut pty, _lock) = locked_out(&user);
    pty.send(CTRL_C).assert_ends_cleanly(0);
    lesson(&user).wait_for("step 2/3");

    let user = User::new();
    let (mut pty, _lock) = locked_out(&user);
    pty.signal(Signal::TERM).assert_ends_cleanly(143);
}

#[test]
fn a_read_from_a_silent_pipe_does_not_prevent_quitting() {
    let user = User::new();
    assert!(
        Command::new("mkfifo")
            .arg(user.path("pipe"))
            .status()
            .unwrap()
            .success()
    );
    let mut pty = user.play();
    pty.enter("add-file pipe").wait_for(BUSY);
    pty.send(CTRL_C).send(CTRL_C).assert_ends_cleanly(0);
}

#[test]
fn ctrl_c_in_the_plain_playground_cancels_and_carries_on() {
    let user = User::new();
    let mut pty = Pty::spawn(user.command(BINARY, &["play", "--plain"]));
    pty.enter("add Titanic")
        .wait_for("Added")
        .enter("measure 1e10");
    // Plain lines give no sign that a command has begun.
    while pty.read(Duration::from_secs(1)) {}
    pty.send(CTRL_C).wait_for("cancelled");
    pty.enter("query Titanic").wait_for("true positive");
    pty.enter("quit").assert_ends_cleanly(0);
}

#[test]
fn sigterm_ends_the_app_when_the_terminal_has_stopped_reading() {
    let user = User::new();
    let mut pty = user.play();
    // Each Ctrl-L repaints the screen; together they are more than the terminal holds unread.
    pty.send(&"\x0c".repeat(1000));
    while rustix::io::ioctl_fionread(pty.file()).unwrap() < 1000 {
        thread::yield_now();
    }
    assert_eq!(pty.signal(Signal::TERM).exit_unread().exit_code(), 143);
    assert!(pty.has_first_settings());
}

#[test]
fn ctrl_c_cancels_long_work_first_and_quits_second() {
    let user = User::new();
    let mut pty = user.play();
    pty.start_long_job().send(CTRL_C).wait_for("cancelled");
    assert!(!pty.text().contains(BUSY));
    pty.enter("add Titanic").wait_for("01100000");
    pty.send(CTRL_C).assert_ends_cleanly(0);
}

#[test]
fn a_panic_restores_the_terminal_and_keeps_the_playground() {
    const ROLE: &str = "BLOOMTUTOR_TEST_IS_THE_APP";
    if env::var_os(ROLE).is_some() {
        let screen = Box::new(Fragile::default());
        bloomtutor::host::terminal::run(Settings::still(), Some(screen), || 0).unwrap();
        return;
    }
    let test = thread::current().name().unwrap().to_owned();
    for (key, message) in [("!", "in update"), ("@", "in view"), ("&", "on a worker")] {
        let user = User::new();
        let arguments = ["--exact", &test, "--nocapture"];
        let mut command = user.command(env::current_exe().unwrap(), &arguments);
        command.env(ROLE, "1");
        command.env("RUST_BACKTRACE", "0");
        let mut pty = Pty::spawn(command);
        pty.wait_for("m=8")
            .enter("add Titanic")
            .wait_for("Added")
            .start_long_job();
        pty.send(key).assert_ends_cleanly(101);
        let text = pty.text();
        assert!(text.contains(message) && !text.contains(BUSY), "{text}");
        user.play().wait_for("01100000");
    }
}

/// The playground, with three keys that make it panic.
#[derive(Default)]
struct Fragile {
    playground: Playground,
    is_view_broken: bool,
}

impl Screen for Fragile {
    fn update(&mut self, message: Message, context: &Context) -> Vec<Effect> {
        match message {
            Message::Key(Key::Char('!')) => panic!("in update"),
            Message::Key(Key::Char('@')) => self.is_view_broken = true,
            Message::Key(Key::Char('&')) => drop(thread::spawn(|| panic!("on a worker"))),
            message => return self.playground.update(message, context),
        }
        Vec::new()
    }

    fn view(&self, surface: &mut Surface, area: Rect, context: &Context) {
        assert!(!self.is_view_broken, "in view");
        self.playground.view(surface, area, context);
    }

    fn title(&self) -> String {
        self.playground.title()
    }

    fn hints(&self) -> Vec<Hint> {
        self.playground.hints()
    }

    fn accepts(&self, _: char) -> bool {
        true
    }

    /// Frames without pause, so that a worker's panic comes in the middle of one.
    fn next_tick(&self, _context: &Context) -> Option<Duration> {
        Some(Duration::ZERO)
    }
}
