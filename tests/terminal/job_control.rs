//! Ctrl-Z, under a real shell and without one.

use rustix::process::{Signal, kill_process};
use rustix::termios::tcgetpgrp;

use crate::pty::Pty;
use crate::user::{BINARY, CTRL_C, User};

const CTRL_Z: &str = "\x1a";

/// A shell whose playground holds Titanic and has just been suspended.
fn suspended(user: &User) -> Pty {
    suspended_by(user, |pty| {
        pty.send(CTRL_Z);
    })
}

fn suspended_by(user: &User, suspend: impl FnOnce(&mut Pty)) -> Pty {
    // Without line editing the shell sets no modes itself, and with -b it reports on jobs at once.
    let mut shell = user.command("bash", &["--norc", "--noprofile", "--noediting", "-ib"]);
    shell.env("PS1", "ready$ ");
    shell.env("HISTFILE", user.path("history"));
    shell.env("LC_ALL", "C");
    shell.env("APP", BINARY);
    let mut pty = Pty::spawn(shell);
    pty.wait_for("ready$").enter("\"$APP\" play --no-motion");
    pty.wait_for("m=8")
        .enter("add Titanic")
        .wait_for("01100000");
    suspend(&mut pty);
    pty.wait_for("Stopped");
    assert_eq!(pty.modes(), [""; 0]);
    pty
}

fn assert_resumes(pty: &mut Pty) {
    pty.enter("fg").wait_for("01100000");
    pty.paste("add Avatar").enter("").wait_for("01100100");
    pty.send(CTRL_C)
        .wait_until("a prompt", |pty| pty.text().trim_end().ends_with("ready$"));
    pty.enter("echo status $?").wait_for("status 0");
    assert_eq!(pty.modes(), [""; 0]);
}

#[test]
fn ctrl_z_returns_to_the_shell_and_fg_repaints() {
    assert_resumes(&mut suspended(&User::new()));
}

#[test]
fn in_the_background_the_app_leaves_the_terminal_alone() {
    let user = User::new();
    let mut pty = suspended(&user);
    pty.enter("bg").wait_until("a second stop", |pty| {
        pty.text().matches("Stopped").count() >= 2
    });
    assert_eq!(pty.modes(), [""; 0]);
    assert_resumes(&mut pty);
}

#[test]
fn a_suspended_app_can_be_killed() {
    let user = User::new();
    let mut pty = suspended(&user);
    pty.enter("app=$(jobs -p); kill %1; while kill -0 $app; do sleep 0.01; done");
    pty.wait_for("No such process");
    assert_eq!(pty.modes(), [""; 0]);
}

#[test]
fn ctrl_z_with_no_shell_to_return_to_carries_on() {
    let user = User::new();
    let mut pty = user.play();
    pty.send(CTRL_Z).enter("add Titanic").wait_for("01100000");
    pty.send(CTRL_C).assert_ends_cleanly(0);
}

#[test]
fn a_stop_from_another_process_gives_the_terminal_back_too() {
    let stop = |pty: &mut Pty| kill_process(tcgetpgrp(pty.file()).unwrap(), Signal::TSTP).unwrap();
    assert_resumes(&mut suspended_by(&User::new(), stop));
}
