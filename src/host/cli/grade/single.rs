//! Grading one file or command.

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::Ordering;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use crossterm::cursor::MoveTo;
use crossterm::terminal::{Clear, ClearType};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::report::{self, ReportStyle};
use super::signals::SignalGuard;
use crate::host::grader::{self, Error, Event, Language, Options, Program};
use crate::host::watch::{self, next_save};
use crate::text::human;

/// A bar on standard error, if that is a terminal, which is cleared when dropped.
pub fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("  … {msg:13}{bar:30} {percent:>3}%");
    let bar = ProgressBar::new(1).with_style(style.expect("a valid template"));
    bar.with_finish(ProgressFinish::AndClear)
}

/// Prints each result as it arrives, and says whether none was a failure.
pub fn grade(mut program: Program, options: &Options, style: ReportStyle) -> anyhow::Result<bool> {
    report::print(&style.heading(&program.label))?;
    let (bar, printed) = (progress_bar(), RefCell::new(Ok(())));
    let grade = grader::grade(&mut program, options, &|event| match event {
        Event::Checking(check) => bar.set_message(check.to_string()),
        Event::Diagnosing => bar.set_message("diagnosis"),
        Event::Answered(answered, lines) => {
            bar.set_length(lines as u64);
            bar.set_position(answered as u64);
        }
        Event::Checked(result) => {
            bar.set_position(0);
            *printed.borrow_mut() = bar.suspend(|| report::print(&style.check(result)));
        }
    })?;
    drop(bar);
    printed.into_inner()?;
    report::print(&style.conclusion(&grade))?;
    Ok(grade.diagnosis.is_none())
}

/// Grades the file now and after each save, until a signal comes. A save cuts short the grading
/// of the version before it.
pub fn watch(
    path: &Path,
    language: Language,
    options: &Options,
    style: ReportStyle,
    signals: &SignalGuard,
) -> anyhow::Result<bool> {
    let name = human::path(path);
    let (sender, changes) = mpsc::channel();
    let _watcher = watch::watch(path, sender).with_context(|| format!("cannot watch {name}"))?;
    let interrupted = Arc::clone(&signals.interrupted);
    thread::spawn(move || {
        while next_save(&changes) {
            interrupted.store(true, Ordering::SeqCst);
        }
    });
    while !signals.was_signalled() {
        if let ReportStyle::Terminal { .. } = style {
            report::print(&format!("{}{}", Clear(ClearType::All), MoveTo(0, 0)))?;
        }
        let program = Program::from_file(path, language).map_err(anyhow::Error::from);
        match program.and_then(|program| grade(program, options, style)) {
            Err(error) if matches!(error.downcast_ref(), Some(Error::Interrupted)) => {}
            graded => {
                if let Err(error) = graded {
                    writeln!(io::stderr(), "error: {error:#}")?;
                }
                writeln!(
                    io::stderr(),
                    "\nWaiting for {name} to be saved. Ctrl-C stops."
                )?;
            }
        }
        // A signal handler can only set a flag, so the flag has to be looked at.
        while !signals.interrupted.swap(false, Ordering::SeqCst) {
            thread::sleep(Duration::from_millis(50));
        }
    }
    Ok(false)
}
