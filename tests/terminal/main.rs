//! The real binary in a pseudo-terminal, watched through a terminal emulator.
#![cfg(unix)]

mod classroom;
mod course;
mod display;
mod ending;
mod input;
mod job_control;
mod pipes;
mod pty;
mod user;
