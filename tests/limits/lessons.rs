//! Lessons written to cost as much as the rules allow.

use crate::{Capped, MIB, SMALL, assert_ends};

const FRONT: &str = "+++\nid = \"mine\"\ntitle = \"Mine\"\n+++\n";

fn block(name: &str, lines: &str) -> String {
    format!("```{name}\n{lines}\n```\n")
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(|number| line(number) + "\n").collect()
}

/// Checks a lesson with as many of these steps as fit.
#[track_caller]
fn check(step: impl Fn(usize) -> String) -> (i32, String) {
    let mut lesson = FRONT.to_owned();
    for number in 1..=200 {
        let step = format!("\n## Step {number}\n\n{}\n", step(number));
        if lesson.len() + step.len() <= MIB {
            lesson += &step;
        }
    }
    Capped::at(SMALL).program("check --json ./input", lesson)
}

#[test]
fn a_lesson_file_may_take_1_mib_and_no_more() {
    let lesson = format!("{FRONT}## One\nText.\n");
    let padded = |bytes: usize| "\n".repeat(bytes - lesson.len()) + &lesson;
    let capped = Capped::at(SMALL);
    assert_ends(capped.program("check ./input", padded(MIB)), 0, "1 step");
    assert_ends(
        capped.program("check ./input", padded(MIB + 1)),
        1,
        "limit of 1 MiB",
    );
}

#[test]
fn names_cannot_pile_up() {
    let start = block("run", "new m=4096 kind=counting");
    for value in ["1", "outcomes"] {
        let names = |step| numbered(700, |name| format!("n{step}_{name}='{value}'"));
        let report = check(|step| start.clone() + &block("let", &names(step)));
        assert_ends(report, 1, "`let` can keep at most 16 KiB");
    }
}

#[test]
fn placeholders_cannot_multiply_the_text() {
    let notes = block("notes", &"{{bitstring}}".repeat(2)).repeat(350);
    assert_ends(
        check(|_| block("run", "new m=4096") + &notes),
        1,
        "far too long",
    );
}

#[test]
fn padding_cannot_multiply_a_table() {
    let table = format!("|{}|\n|-|\n{}", "h".repeat(8000), "|b\n".repeat(2600));
    assert_ends(check(|_| block("notes", &table)), 1, "far too large");
}

#[test]
fn wrong_answers_are_few() {
    let ask = |count| {
        let wrong = numbered(count, |answer| format!("{answer} = 'No.'"));
        block(
            "ask",
            &format!("prompt = 'None?'\nanswer = 0\n[wrong]\n{wrong}"),
        )
    };
    assert_ends(check(|_| ask(12)), 0, "None?");
    assert_ends(check(|_| ask(13)), 1, "at most 12 wrong answers");
}

#[test]
fn the_search_for_faults_ends_at_a_hundred() {
    let report = check(|_| "{{zz}} ".repeat(2000));
    assert_eq!(report.1.matches("error: ").count(), 100);
    assert_ends(report, 1, "these are the first 100 faults");
}

#[test]
fn faults_are_placed_quickly_among_a_million_lines() {
    let report = check(|_| "\n".repeat(15_000) + "{{zz}} {{zz}}");
    assert_ends(report, 1, "input:15008:8");
}

#[test]
fn searching_long_items_is_paid_for() {
    let whys = |step| format!("add {step}{}\n{}", "é".repeat(7000), "why a\n".repeat(49));
    assert_ends(check(|step| block("run", &whys(step))), 1, "steps of work");
}

#[test]
fn kept_outcomes_are_paid_for() {
    let commands = format!("new m=4096 kind=counting\n{}", "stats\n".repeat(49));
    assert_ends(check(|_| block("run", &commands)), 1, "256 MiB of memory");
}
