//! Whether the kept playground slows down as it grows.

use std::time::Instant;

use super::pty::Pty;
use super::table::{heading, medians, ms, ratio, row};
use super::user::{BINARY, User};

pub fn run() {
    compare(
        ["2¹⁶ bits", "2³² bits"],
        [1u64 << 16, 1 << 32].map(|m| format!("new m={m} k=7\n")),
    );
    let typed = |count| (0..count).map(|number| format!("add film {number}\n"));
    compare(
        ["10 typed items", "100,000"],
        [10, 100_000]
            .map(|count| "new n=200k p=1%\n".to_owned() + &typed(count).collect::<String>()),
    );
}

/// Times the same actions in the two playgrounds that these scripts leave.
fn compare(names: [&str; 2], scripts: [String; 2]) {
    let title = format!("The playground with {} and {}, ms", names[0], names[1]);
    heading(&title, &["Action", names[0], names[1], "Ratio"]);
    let users = scripts.map(|script| {
        let user = User::new();
        user.keep(&script);
        user
    });
    let report = |name: &str, times: Vec<_>| {
        row(
            name,
            [ms(times[0]), ms(times[1]), ratio(times[1], times[0])],
        );
    };
    let reopen = |index: usize| {
        let start = Instant::now();
        let mut pty = Pty::spawn(users[index].command(BINARY, &["play"]));
        pty.wait_for("m=");
        start.elapsed()
    };
    report("Reopen", medians(5, 2, reopen));
    let mut ptys = (users.each_ref()).map(|user| user.settled(&["play"], "m=", (80, 24)));
    for word in ["add", "query", "why", "remove"] {
        let mut counts = [0; 2];
        let times = medians(31, 2, |index| {
            counts[index] += 1;
            ptys[index].time_command(&format!("{word} title {}", counts[index]))
        });
        report(&format!("`{word}`"), times);
    }
    report(
        "`undo`",
        medians(31, 2, |index| ptys[index].time_command("undo")),
    );
    for pty in &mut ptys {
        pty.paste("query film ").settle();
    }
    let type_a_letter =
        |index: usize| (ptys[index].time_key("7") + ptys[index].time_key("\x7f")) / 2;
    report("Type a letter of an item", medians(31, 2, type_a_letter));
}
