//! The projector.

use bloomtutor::app::{Key, PresentScreen};
use bloomtutor::course::lesson::Course;

use crate::{App, Looking};

#[test]
fn a_question_shows_first_and_its_answer_on_the_next_press() {
    let mut app = App::presenting("false-positives");
    let asked = app
        .press(Key::PageDown)
        .shows("What will the filter answer?")
        .hides("false positive")
        .text();
    app.press(Key::PageDown)
        .shows("a false positive")
        .shows("2/7");
    assert_eq!(app.press(Key::PageUp).text(), asked);
}

#[test]
fn a_film_from_the_room_is_queried_and_one_key_returns() {
    let mut app = App::presenting("false-positives");
    let scripted = app.text();
    app.enter("New Jack City")
        .shows("query \"New Jack City\"")
        .enter("add Jaws")
        .shows("Added \"Jaws\"");
    assert_eq!(app.press(Key::Esc).text(), scripted);
}

#[test]
fn a_title_may_begin_with_q_and_q_alone_quits() {
    let mut app = App::presenting("first-filter");
    assert!(app.enter("queen").shows("query \"queen\"").is_running());
    assert!(!app.enter("q").is_running());
}

#[test]
fn a_question_keeps_the_text_that_it_depends_on() {
    App::presenting("combining")
        .type_text("     ")
        .shows("We AND the two")
        .shows("only Avatar");
}

#[test]
fn presenting_leaves_a_cue_for_the_notes_and_no_progress() {
    let mut app = App::presenting("deletion");
    app.type_text("   ");
    let cue = app.cue().unwrap();
    assert_eq!((cue.step.as_str(), cue.is_asking), ("shared-bit", true));
    assert_eq!(*app.progress(), Default::default());
}

fn class(ids: &[&str], step: usize) -> App {
    let lessons = ids.iter().map(|id| Course::built_in().find(id).unwrap());
    App::on(PresentScreen::class(lessons.collect(), (0, step)))
}

fn place(app: &App) -> String {
    let cue = app.cue().unwrap();
    format!("{}/{}", cue.lesson, cue.step)
}

#[test]
fn a_recap_leads_into_the_next_lesson_and_back() {
    let mut app = class(&["false-positives", "deletion"], 6);
    app.shows("next lesson").press(Key::PageDown);
    assert_eq!(place(&app), "deletion/obvious-idea");
    app.press(Key::PageUp);
    assert_eq!(place(&app), "false-positives/recap");
    let mut last = class(&["false-positives"], 6);
    last.hides("next lesson").press(Key::PageDown);
    assert_eq!(place(&last), "false-positives/recap");
}

#[test]
fn esc_lists_every_step_to_jump_to() {
    let mut app = class(&["false-positives", "deletion"], 0);
    let opening = app.text();
    assert_eq!(
        app.press(Key::Esc).shows("Twins").press(Key::Esc).text(),
        opening
    );
    app.press(Key::Esc)
        .press(Key::Right)
        .press(Key::Down)
        .press(Key::Enter);
    assert_eq!(place(&app), "deletion/clear-its-bits");
    app.press(Key::Esc).click_on("Twins");
    assert_eq!(place(&app), "deletion/twins");
}

#[test]
fn a_full_stop_blanks_the_screen_and_the_next_key_only_brings_it_back() {
    let mut app = App::presenting("deletion");
    let shown = app.text();
    assert_eq!(app.type_text(".").text().trim(), "");
    assert_eq!(app.press(Key::PageDown).text(), shown);
}
