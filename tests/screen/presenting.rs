//! The projector.

use bloomtutor::app::Key;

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
