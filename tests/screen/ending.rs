//! The end of a lesson and of the course, and looking things up.

use std::time::Duration;

use bloomtutor::app::{Key, LessonScreen};
use bloomtutor::course::lesson::{Course, Lesson, Origin};

use crate::{App, Looking, lesson_screen, styled};

const QUIZ: &str = r#"+++
id = "quiz"
title = "A quiz"
+++
## One
```ask
prompt = "What is one?"
answer = 1
```
## Two
```ask
prompt = "What is two?"
answer = 2
```
## Three
```ask
prompt = "What is three?"
answer = 3
```
## Recap
- Numbers **count**.
- There are three.

Not this.
"#;

fn quiz() -> LessonScreen {
    let lesson = Lesson::parse(QUIZ.into(), Origin::File("quiz.md".into()));
    LessonScreen::new(lesson.into(), None)
}

fn answer<'a>(app: &'a mut App, lines: &[&str]) -> &'a mut App {
    for line in lines {
        app.enter(line);
    }
    app
}

#[test]
fn a_missed_question_is_retried_and_the_first_try_score_stands() {
    let mut app = App::on(quiz());
    answer(&mut app, &["1", "", "7", "2", "", "3", "", ""])
        .shows("2 of 3 right at the first try")
        .shows("★ ◐ ★")
        .shows("Numbers count")
        .hides("Not this");
    insta::assert_snapshot!(styled(&app));
    app.click_on("Retry: Two")
        .shows("What is two?")
        .hides("Right");
    answer(&mut app, &["2", ""])
        .shows("with every question solved")
        .shows("2 of 3 right")
        .shows("★ ● ★")
        .hides("Retry");
    app.press(Key::Enter).shows("The course");
    assert_eq!(app.progress().lessons["file:quiz"].step, "recap");
}

#[test]
fn paging_to_the_end_leads_back_to_the_open_questions() {
    let mut app = App::on(quiz());
    app.press(Key::PageDown)
        .press(Key::PageDown)
        .press(Key::PageDown)
        .press(Key::Enter)
        .shows("3 questions to go");
    for typed in ["1", "2", "3"] {
        answer(&mut app, &["", typed, ""]);
    }
    app.shows("flawless").press(Key::Left).shows("Not this");
}

#[test]
fn the_score_counts_up_and_then_the_app_sleeps() {
    let mut app = App::with(Some(Box::new(quiz())), |settings| settings.motion = true);
    answer(&mut app, &["1", "", "2", "", "3", "", ""]).hides("★");
    assert!(app.wait(Duration::from_secs(1)).shows("★ ★ ★").is_idle());
}

#[test]
fn an_ending_leads_into_the_next_lesson() {
    let mut app = App::on(lesson_screen("deletion", "recap"));
    app.press(Key::Enter).click_on("Lesson 6").shows("step 1/");
    app.press(Key::Esc).shows("The course");
}

#[test]
fn the_last_lesson_leads_to_the_drills_the_puzzles_and_grade() {
    let last = Course::built_in().lessons().last().unwrap().clone();
    let mut app = App::on(lesson_screen(&last.id, "recap"));
    app.press(Key::Enter).click_on("The end of the course");
    app.shows("finished 0 of the")
        .shows("bloomtutor puzzle")
        .shows("bloomtutor grade");
    app.press(Key::Enter).shows("Interview drills");
}

#[test]
fn home_mentions_grade() {
    App::home()
        .click_on("Grade your own")
        .shows("bloomtutor grade");
}

#[test]
fn the_glossary_is_searched_by_typing() {
    let mut app = App::home();
    app.press(Key::F(1))
        .enter("cuckoo filter")
        .shows("Bucket")
        .hides("Base rate");
    app.press(Key::Ctrl('u'))
        .shows("Base rate")
        .press(Key::Esc)
        .shows("The course");
}
