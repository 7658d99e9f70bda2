//! Everything that touches the machine: arguments, the terminal, files, threads and the clock.

pub mod cli;
pub mod files;
mod grader;
pub mod handout;
mod lessons;
mod native;
pub mod plain;
pub mod storage;
pub mod terminal;
mod watch;

pub use native::Native;
