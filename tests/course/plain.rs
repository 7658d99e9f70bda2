//! The course, line by line.

use bloomtutor::course::lesson::Page;
use bloomtutor::course::question::Expects;
use serde_json::Value;

use crate::{COURSE, bloomtutor, text};

/// The lines that answer a page's question, if it has one, and go on.
fn lines_through(page: &Page) -> String {
    let answer = match page
        .question
        .as_ref()
        .map(|question| (question, &question.expects))
    {
        None => return "\n".into(),
        Some((_, Expects::Goal(goal))) => goal
            .solution
            .iter()
            .map(|command| format!("{command}\n"))
            .collect(),
        Some((question, _)) => question.answer() + "\n",
    };
    answer + "\n"
}

fn listed(folder: &std::path::Path) -> Vec<Value> {
    text(&bloomtutor(folder, &["list", "--json"], "").stdout)
        .lines()
        .map(|line| line.parse().unwrap())
        .collect()
}

#[test]
fn the_whole_course_can_be_solved_from_home() {
    let folder = tempfile::tempdir().unwrap();
    let through = |(_, pages): &(_, Vec<Page>)| {
        format!("\n{}", pages.iter().map(lines_through).collect::<String>())
    };
    let output = bloomtutor(
        folder.path(),
        &[],
        &COURSE.iter().map(through).collect::<String>(),
    );
    assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""));
    let lessons = listed(folder.path());
    assert_eq!(lessons.len(), COURSE.len());
    for lesson in lessons {
        assert_eq!(
            (&lesson["finished"], &lesson["solved"]),
            (&true.into(), &lesson["questions"]),
            "{lesson}"
        );
    }
}

#[test]
fn a_sitting_with_slips_help_a_fork_and_a_step_back() {
    let folder = tempfile::tempdir().unwrap();
    let input = "go 2\nmaybe not?\nA\nhint\nplay\nremove Titanic\nback\nreveal\nback\nquit\n";
    let output = bloomtutor(
        folder.path(),
        &["learn", "false-positives", "--plain"],
        input,
    );
    insta::assert_snapshot!(text(&output.stdout));
    let lesson = &listed(folder.path())[2];
    assert_eq!(
        (&lesson["solved"], &lesson["revealed"]),
        (&0.into(), &1.into())
    );
}

#[test]
fn learn_resumes_at_the_step_where_the_learner_left() {
    let folder = tempfile::tempdir().unwrap();
    bloomtutor(folder.path(), &["learn", "5"], "go 4\n");
    let output = bloomtutor(folder.path(), &["learn"], "");
    assert!(text(&output.stdout).contains("Step 4 of 7: Twins"));
}

#[test]
fn an_unknown_lesson_is_a_usage_error_with_a_suggestion() {
    let output = bloomtutor(
        tempfile::tempdir().unwrap().path(),
        &["learn", "deleton"],
        "",
    );
    assert_eq!(output.status.code(), Some(2));
    assert!(text(&output.stderr).contains("did you mean deletion?"));
}

#[test]
fn the_playground_keeps_its_work_and_outlives_a_mistake() {
    let folder = tempfile::tempdir().unwrap();
    let first = bloomtutor(folder.path(), &["play"], "ad Avatar\nadd Titanic\n");
    assert!(text(&first.stderr).contains("did you mean add?"));
    let second = bloomtutor(folder.path(), &["play"], "query Titanic\n");
    assert!(text(&second.stdout).contains("a true positive"));
}

#[test]
fn a_listing_is_told_in_words_in_the_language_last_chosen() {
    let folder = tempfile::tempdir().unwrap();
    let args = ["learn", "first-filter", "--step", "query-in-code"];
    let first = bloomtutor(folder.path(), &args, "Java\n");
    assert!(text(&first.stdout).contains("boolean mightContain"));
    assert!(!text(&first.stdout).contains("False means no"));
    let second = bloomtutor(folder.path(), &args, "a\n");
    assert!(!text(&second.stdout).contains("def might_contain"));
    assert!(text(&second.stdout).contains("Bit 3 is 0. False means no."));
}
