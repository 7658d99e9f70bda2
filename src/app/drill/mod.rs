//! The drill screens: a menu, the questions, and the summary that follows them.

mod essay;
mod menu;
mod parts;
mod questions;
mod summary;

pub use menu::DrillMenu;
pub use questions::DrillScreen;
