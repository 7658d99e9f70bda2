//! The sections. Each but `frames` runs the real binary, on a pseudo-terminal or on pipes.

mod commands;
mod driving;
mod frames;
mod growth;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../../tests/terminal/pty.rs"]
mod pty;
mod screens;
mod table;
mod tools;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../../tests/terminal/user.rs"]
mod user;

const SECTIONS: [(&str, fn()); 9] = [
    ("start", screens::start),
    ("keys", screens::keys),
    ("frames", frames::run),
    ("stop", screens::stopping),
    ("back", screens::stepping_back),
    ("growth", growth::run),
    ("commands", commands::run),
    ("lab", tools::lab),
    ("tools", tools::tools),
];

pub fn main() {
    let mut wanted: Vec<_> = std::env::args().skip(1).collect();
    wanted.retain(|word| !word.starts_with('-'));
    for (name, section) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            section();
        }
    }
}
