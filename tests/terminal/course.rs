//! A learner's way through a lesson, and what is remembered of it.

use std::fs;

use serde_json::Value;

use crate::pty::Pty;
use crate::user::{CTRL_C, RIGHT, User};

/// Reads one step of `check --json`, answers its question, and goes on.
fn take_step(pty: &mut Pty, steps: &[Value], index: usize) {
    let (step, question) = (&steps[index], &steps[index]["question"]);
    pty.wait_for(&format!("step {}/{}", index + 1, steps.len()));
    pty.wait_for(step["title"].as_str().unwrap());
    if let Some(answer) = question["answer"].as_str() {
        let choices = question["choices"].as_array().unwrap();
        match ('a'..).zip(choices).find(|(_, choice)| *choice == answer) {
            Some((letter, _)) => pty.enter(&letter.to_string()),
            None => pty.enter(&answer.replace(", then ", "\r")),
        };
        pty.wait_for("✓");
    }
    pty.enter("");
}

#[test]
fn a_lesson_is_taken_to_its_end_across_a_restart() {
    let user = User::new();
    let steps = user.json_lines(&["check", "1"]);
    let half = steps.len() / 2;

    let mut pty = user.open(&[]);
    pty.enter("");
    (0..half).for_each(|index| take_step(&mut pty, &steps, index));
    pty.wait_for(steps[half]["title"].as_str().unwrap());
    pty.send(CTRL_C).assert_ends_cleanly(0);

    let mut pty = user.open(&["learn"]);
    (half..steps.len()).for_each(|index| take_step(&mut pty, &steps, index));
    pty.wait_for("flawless").enter("");
    // Until the step is on show, Ctrl-C would cancel the lesson's commands rather than quit.
    let opening = &user.json_lines(&["check", "2"])[0];
    let next = pty.wait_for(opening["title"].as_str().unwrap()).text();
    pty.send(CTRL_C).assert_ends_cleanly(0);

    let lessons = user.json_lines(&["list"]);
    let questions = steps.iter().filter(|step| step["question"].is_object());
    assert_eq!(lessons[0]["solved"], questions.count());
    assert_eq!(lessons[0]["finished"], true);
    assert!(next.contains(lessons[1]["title"].as_str().unwrap()));
}

#[test]
fn damaged_progress_is_set_aside_with_a_notice() {
    let user = User::new();
    let half_written = r#"{"version": 1, "less"#;
    fs::write(user.path("progress.json"), half_written).unwrap();
    let mut pty = user.open(&["learn", "sample.md"]);
    pty.wait_for("progress.damaged-1.json");
    pty.send(RIGHT).wait_for("Toggling");
    pty.send(CTRL_C).assert_ends_cleanly(0);
    let aside = fs::read_to_string(user.path("progress.damaged-1.json"));
    assert_eq!(aside.unwrap(), half_written);
    user.open(&["learn", "sample.md"]).wait_for("step 2/3");
}
