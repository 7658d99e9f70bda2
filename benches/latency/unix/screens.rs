//! Start to first frame, and key to frame.

use std::time::{Duration, Instant};

use rustix::process::Signal;

use super::pty::Pty;
use super::table::{heading, median, medians, ms, ratio, row, timed};
use super::user::{BINARY, BUSY, User};

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const PAGE_UP: &str = "\x1b[5~";
const PAGE_DOWN: &str = "\x1b[6~";
const BACKSPACE: &str = "\x7f";

pub fn start() {
    let user = User::new();
    user.write("small.txt", &"A line of a small file.\n".repeat(20));
    let first_step = user.json_lines(&["check", "1"])[0]["title"].take();
    let first_step = first_step.as_str().unwrap();
    let starts: [(&str, &[&str], &str); 7] = [
        ("vim", &["--clean", "-n", "small.txt"], "A line of a small"),
        (BINARY, &[], "Playground"),
        (BINARY, &["learn", "1"], first_step),
        (BINARY, &["play"], "m=8"),
        (BINARY, &["lab"], "lower bound"),
        (BINARY, &["drill"], "Mock"),
        (BINARY, &["present", "1"], "Space"),
    ];
    let times = medians(31, starts.len(), |index| {
        let (program, arguments, text) = starts[index];
        let command = user.command(program, arguments);
        let start = Instant::now();
        let mut pty = Pty::spawn(command);
        pty.wait_for(text);
        start.elapsed()
    });
    heading("Start to first full frame", &["Program", "ms", "Of vim's"]);
    for ((program, arguments, _), &time) in starts.iter().zip(&times) {
        let name = [&[program.rsplit('/').next().unwrap()], *arguments].concat();
        let name = format!("`{}`", name.join(" "));
        row(&name, [ms(time), ratio(time, times[0])]);
    }
}

pub fn keys() {
    let sizes = [(80, 24), (240, 80)];
    let screens: [(&str, &[&str], &str, [&str; 2]); 8] = [
        ("Home: move", &[], "Playground", [DOWN, UP]),
        (
            "Lesson: step",
            &["learn", "1"],
            "step",
            [PAGE_DOWN, PAGE_UP],
        ),
        (
            "Glossary: open, close",
            &[],
            "Playground",
            ["\x1bOP", "\x1b"],
        ),
        ("Playground: type", &["play"], "m=8", ["a", BACKSPACE]),
        ("Lab: change a value", &["lab"], "lower bound", [UP, DOWN]),
        ("Drill menu: move", &["drill"], "Mock", [DOWN, UP]),
        (
            "Drill: answer",
            &["drill", "--seed=1"],
            "1/10",
            ["1", BACKSPACE],
        ),
        (
            "Present: step",
            &["present", "1"],
            "Space",
            [PAGE_DOWN, PAGE_UP],
        ),
    ];
    heading("Key to frame, ms", &["Screen", "80 × 24", "240 × 80"]);
    for (name, arguments, text, keys) in screens {
        let users = sizes.map(|size| (User::new(), size));
        let mut ptys = (users.each_ref()).map(|(user, size)| user.settled(arguments, text, *size));
        let times = medians(21, ptys.len(), |index| {
            keys.map(|key| ptys[index].time_key(key))
                .iter()
                .sum::<Duration>()
                / 2
        });
        row(name, times.into_iter().map(ms));
    }
}

pub fn stopping() {
    heading("Stopping a long job", &["By", "ms"]);
    let user = User::new();
    let times = medians(5, 3, |index| {
        let mut pty = user.settled(&["play"], "m=8", (80, 24));
        pty.enter("measure 1e10").wait_for(BUSY);
        match index {
            0 => timed(|| pty.send("\x03").wait_for("cancelled")),
            1 => timed(|| pty.signal(Signal::TERM).exit()),
            _ => timed(|| pty.close().exit()),
        }
    });
    for (name, time) in ["Ctrl-C", "SIGTERM", "Closing the terminal"]
        .iter()
        .zip(times)
    {
        row(name, [ms(time)]);
    }
}

pub fn stepping_back() {
    let columns = ["Lesson", "Resume near the end", "Step back", "Slowest step"];
    heading("Lessons, ms", &columns);
    let user = User::new();
    for lesson in user.json_lines(&["list"]) {
        let (id, steps) = (lesson["id"].as_str().unwrap(), &lesson["steps"]);
        let steps = steps.as_u64().unwrap() as usize;
        let has_page = |pty: &Pty| {
            let is_waiting = pty.text().contains(BUSY);
            !is_waiting
                && pty
                    .screen()
                    .rows(0, 80)
                    .take(23)
                    .skip(1)
                    .any(|row| !row.trim().is_empty())
        };
        let last = format!("step {steps}/");
        let mut pty = user.settled(&["learn", id], "step 1/", (80, 24));
        let to_the_end = |pty: &mut Pty| {
            pty.send(&PAGE_DOWN.repeat(steps)).wait_for(&last);
            pty.wait_until("the page", has_page).settle();
        };
        // One contender a step: each round walks back from the last to the first.
        let backs = medians(3, steps - 1, |index| {
            if index == 0 {
                to_the_end(&mut pty);
            }
            pty.time_key(PAGE_UP)
        });
        to_the_end(&mut pty);
        // A lesson that was left on its last step opens at its first.
        pty.send(PAGE_UP).send("\x03").exit();
        let left_at = format!("step {}/", steps - 1);
        let resume = medians(3, 1, |_| {
            let start = Instant::now();
            let mut pty = Pty::spawn(user.command(BINARY, &["learn", id]));
            pty.wait_for(&left_at).wait_until("the page", has_page);
            start.elapsed()
        });
        let slowest = *backs.iter().max().unwrap();
        row(id, [resume[0], median(backs), slowest].map(ms));
    }
}
