//! The puzzle screens: a menu, and one game for every kind.

mod game;
mod menu;

pub use game::PuzzleScreen;
pub use menu::PuzzleMenu;
