//! The choice between the full screen and plain lines, and the way into each.

use std::env;
use std::io::{self, BufWriter, IsTerminal};
use std::process::ExitCode;

use anyhow::Context;

use crate::app::{Screen, Settings};
use crate::course::progress::Timestamp;
use crate::host::plain::Dialogue;
use crate::host::terminal;

/// The options that every interactive command takes.
#[derive(Debug, Clone, Copy, clap::Args)]
#[command(next_help_heading = "Display")]
pub struct DisplayOptions {
    /// Plain lines, for screen readers and pipes; the default without a terminal
    #[arg(long, global = true)]
    plain: bool,
    /// Draw with ASCII characters only
    #[arg(long, global = true)]
    ascii: bool,
    /// Turn animation off
    #[arg(long, global = true)]
    no_motion: bool,
}

impl DisplayOptions {
    /// Whether to use plain lines rather than the full screen.
    pub fn is_plain(self) -> bool {
        let is_dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
        self.plain || is_dumb || !io::stdin().is_terminal() || !io::stdout().is_terminal()
    }

    /// Runs the full-screen app, with `screen` on top of Home.
    pub fn open(self, screen: impl Screen + 'static) -> anyhow::Result<ExitCode> {
        self.run(Some(Box::new(screen)))
    }

    /// Runs the full-screen app.
    pub fn run(self, first: Option<Box<dyn Screen>>) -> anyhow::Result<ExitCode> {
        let settings = Settings {
            seed: fastrand::u64(..),
            motion: !self.no_motion,
            colour: env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
            ascii: self.ascii || !terminal::is_utf8(),
        };
        terminal::run(settings, first, now).context("the terminal cannot be used; try --plain")
    }
}

/// A plain dialogue on the standard streams.
pub fn dialogue() -> Dialogue<'static> {
    Dialogue::new(
        io::stdin(),
        BufWriter::new(io::stdout()),
        io::stderr(),
        !io::stdin().is_terminal(),
    )
}

/// The real clock.
pub fn now() -> Timestamp {
    chrono::Utc::now().timestamp_millis()
}
