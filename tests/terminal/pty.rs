//! A program on a pseudo-terminal, and the screen that it draws there.

use std::fs::File;
use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::os::fd::BorrowedFd;
use std::thread;
use std::time::{Duration, Instant};

use memchr::memmem;
use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process};
use vt100::{MouseProtocolMode, Screen};

/// Only a failure waits this long.
const PATIENCE: Duration = Duration::from_secs(20);
/// The marks of a synchronised update, which bloomtutor puts around each frame.
const FRAME_START: &[u8] = b"\x1b[?2026h";
const FRAME_END: &[u8] = b"\x1b[?2026l";

pub struct Pty {
    /// `None` once the terminal is closed.
    master: Option<(Box<dyn MasterPty + Send>, File)>,
    child: Box<dyn Child + Send + Sync>,
    emulator: vt100::Parser,
    output: Vec<u8>,
    first_settings: String,
}

impl Pty {
    /// Starts `command` in a window of 80 × 24.
    pub fn spawn(command: CommandBuilder) -> Self {
        Self::sized(command, 80, 24)
    }

    pub fn sized(mut command: CommandBuilder, columns: u16, rows: u16) -> Self {
        let pair = native_pty_system().openpty(size(columns, rows)).unwrap();
        // portable-pty's own reader cannot time out, and its writer types Enter when dropped.
        #[expect(unsafe_code, reason = "the master is open, and outlives the borrow")]
        let descriptor = unsafe { BorrowedFd::borrow_raw(pair.master.as_raw_fd().unwrap()) };
        let file = File::from(descriptor.try_clone_to_owned().unwrap());
        command.env("TERM", "xterm-256color");
        Self {
            first_settings: settings(&file),
            child: pair.slave.spawn_command(command).unwrap(),
            master: Some((pair.master, file)),
            emulator: vt100::Parser::new(at_least_one(rows), at_least_one(columns), 0),
            output: Vec::new(),
        }
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.file().write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Types a line and presses Enter.
    pub fn enter(&mut self, line: &str) -> &mut Self {
        self.send(&format!("{line}\r"))
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().bracketed_paste());
        self.send(&format!("\x1b[200~{text}\x1b[201~"))
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.emulator
            .set_size(at_least_one(rows), at_least_one(columns));
        let (master, _) = self.master.as_ref().unwrap();
        master.resize(size(columns, rows)).unwrap();
        self
    }

    pub fn pid(&self) -> Pid {
        Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap()
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(self.pid(), signal).unwrap();
        self
    }

    /// Closes the window.
    pub fn close(&mut self) -> &mut Self {
        self.master = None;
        self
    }

    pub fn screen(&self) -> &Screen {
        self.emulator.screen()
    }

    /// The screen's rows. Unlike [`Screen::contents`], it keeps full rows apart.
    pub fn text(&self) -> String {
        let rows: Vec<_> = self.screen().rows(0, u16::MAX).collect();
        rows.join("\n")
    }

    pub fn left_of_cursor(&self) -> String {
        let (row, column) = self.screen().cursor_position();
        self.screen().contents_between(row, 0, row, column)
    }

    /// Every byte that has been read.
    pub fn output(&self) -> &[u8] {
        &self.output
    }

    /// Reads until `is_met`, which never sees half a frame.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, is_met: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while self.is_in_frame() || !is_met(self) {
            let is_alive = self.read(deadline.saturating_duration_since(Instant::now()));
            assert!(
                is_alive && Instant::now() < deadline,
                "waited in vain for {what}:\n{}",
                self.text()
            );
        }
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(&format!("{text:?}"), |pty| pty.text().contains(text))
    }

    /// Waits for a frame that has not been read yet.
    #[track_caller]
    pub fn wait_for_frame(&mut self) -> &mut Self {
        let seen = self.output.len();
        self.wait_until("a frame", |pty| {
            memmem::find(&pty.output[seen..], FRAME_END).is_some()
        })
    }

    /// Takes in the next output, and says whether any came in time.
    pub fn read(&mut self, timeout: Duration) -> bool {
        let mut file = self.file();
        let timeout = Timespec::try_from(timeout).unwrap();
        let mut watched = [PollFd::new(&file, PollFlags::IN)];
        let mut bytes = [0; 1 << 14];
        let count = match rustix::io::retry_on_intr(|| poll(&mut watched, Some(&timeout))) {
            Ok(1) => file.read(&mut bytes).unwrap_or(0),
            _ => 0,
        };
        self.emulator.process(&bytes[..count]);
        self.output.extend(&bytes[..count]);
        count > 0
    }

    /// Reads the rest of the output, and waits for the program to end.
    #[track_caller]
    pub fn exit(&mut self) -> ExitStatus {
        let deadline = Instant::now() + PATIENCE;
        while self.master.is_some() && Instant::now() < deadline && self.read(PATIENCE) {}
        self.exit_unread()
    }

    /// Waits for the program to end, as a terminal that has stopped reading would.
    #[track_caller]
    pub fn exit_unread(&mut self) -> ExitStatus {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Some(status) = self.child.try_wait().unwrap() {
                return status;
            }
            assert!(Instant::now() < deadline, "still running:\n{}", self.text());
            thread::sleep(Duration::from_millis(2));
        }
    }

    /// Whether echo, line editing and the other termios settings are as they were at the start.
    pub fn has_first_settings(&self) -> bool {
        settings(self.file()) == self.first_settings
    }

    /// The modes that a full-screen program turns on, and a shell needs off.
    pub fn modes(&self) -> Vec<&'static str> {
        let screen = self.screen();
        let has_mouse = screen.mouse_protocol_mode() != MouseProtocolMode::None;
        let modes = [
            ("raw", !self.has_first_settings()),
            ("alternate screen", screen.alternate_screen()),
            ("paste", screen.bracketed_paste()),
            ("mouse", has_mouse),
            ("hidden cursor", screen.hide_cursor()),
            ("held frame", self.is_in_frame()),
        ];
        let on = modes.into_iter().filter(|(_, is_on)| *is_on);
        on.map(|(name, _)| name).collect()
    }

    fn is_in_frame(&self) -> bool {
        memmem::rfind(&self.output, FRAME_START) > memmem::rfind(&self.output, FRAME_END)
    }

    pub fn file(&self) -> &File {
        &self.master.as_ref().expect("an open terminal").1
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal(Signal::KILL).close();
            let _ = self.child.wait();
        }
    }
}

fn settings(terminal: &File) -> String {
    format!("{:?}", rustix::termios::tcgetattr(terminal).unwrap())
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize {
        rows,
        cols,
        ..PtySize::default()
    }
}

fn at_least_one(cells: u16) -> NonZeroU16 {
    NonZeroU16::new(cells).unwrap_or(NonZeroU16::MIN)
}
