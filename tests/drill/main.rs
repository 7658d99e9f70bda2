//! The drills: their problems, flow, screens and command.

mod command;
mod flow;
mod mock;
mod problems;
mod screen;
