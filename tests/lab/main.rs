//! The lab: its experiments, charts, screen and command.

mod chart;
mod command;
mod experiments;
mod screen;
mod setup;
