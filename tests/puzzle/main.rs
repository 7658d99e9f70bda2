//! Puzzles: their pars, the game, and the command. The screens are in `tests/screen`.

mod command;
mod game;
mod par;

use bloomtutor::course::puzzle::Puzzle;

fn deal(id: &str, seed: u64) -> Puzzle {
    Puzzle::deal(id.parse().unwrap(), seed)
}
