//! Taking a lesson.

use std::time::Duration;

use bloomtutor::app::{Key, Message};
use bloomtutor::course::lesson::Course;

use crate::{App, Looking, lesson_screen};

#[test]
fn the_bits_change_only_after_the_learner_commits() {
    let mut app = App::lesson("first-filter", "add-avatar");
    app.shows("01100000")
        .enter("4")
        .shows("Two hashes do not always")
        .shows("01100000");
    app.enter("three").shows("Right: 3").shows("01100100");
}

#[test]
fn a_typo_stays_in_the_line_to_be_mended() {
    let mut app = App::lesson("error-rate", "every-pair");
    app.hides("9 of 64")
        .hides("0.140625")
        .enter("(3/8)^(2")
        .shows("is missing");
    app.enter(")").shows("Right").shows("9 of 64");
}

#[test]
fn a_reveal_follows_a_hint_and_is_recorded_as_one() {
    let mut app = App::lesson("first-filter", "add-avatar");
    app.shows("? hint")
        .type_text("?")
        .shows("Hint")
        .shows("? reveal")
        .type_text("?")
        .shows("Answer: 3");
    let status = Course::built_in().lessons()[0].status(app.progress());
    assert_eq!((status.solved, status.revealed), (0, 1));
}

#[test]
fn a_fork_leaves_the_lesson_untouched() {
    let mut app = App::lesson("false-positives", "ratatouille");
    let before = app.press(Key::Down).text();
    app.press(Key::Tab)
        .enter("remove Titanic")
        .shows("00000100");
    assert_eq!(app.press(Key::Esc).text(), before);
}

#[test]
fn going_back_finds_the_step_as_it_was_left() {
    let mut app = App::lesson("false-positives", "ratatouille");
    let answered = app.enter("b").text();
    app.press(Key::Enter).shows("step 3/").press(Key::Left);
    assert_eq!(
        app.text().split_once('\n').unwrap().1,
        answered.split_once('\n').unwrap().1
    );
}

#[test]
fn a_goal_is_met_in_the_learners_own_way() {
    let mut app = App::lesson("false-positives", "find-one");
    app.enter("qury Heat")
        .shows("did you mean query?")
        .enter("query Ratatouille")
        .shows("That one was ours");
    app.enter("query Heat")
        .shows("Done.")
        .shows("\"Heat\"")
        .press(Key::Enter)
        .shows("Recap");
}

#[test]
fn a_goal_keeps_the_learners_own_work_when_they_step_away() {
    let mut app = App::lesson("false-positives", "find-one");
    app.enter("query Heat")
        .press(Key::Enter)
        .press(Key::Left)
        .shows("\"Heat\"");
}

#[test]
fn the_truth_does_not_give_away_an_open_question() {
    App::lesson("deletion", "shared-bit")
        .hides("lost")
        .enter("c")
        .shows("lost");
}

#[test]
fn moving_among_the_cells_never_leaves_the_step() {
    let mut app = App::lesson("first-filter", "add-godfather");
    app.type_text("1")
        .press(Key::Left)
        .press(Key::Left)
        .shows("step 5/")
        .shows("[1]");
}

#[test]
fn home_resumes_at_the_step_where_the_learner_left() {
    let mut app = App::lesson("deletion", "twins").restarted();
    app.shows("at step 4 of 7")
        .press(Key::Enter)
        .shows("Twins")
        .shows("step 4/7");
}

#[test]
fn any_step_can_be_jumped_to() {
    App::home()
        .type_text("5")
        .press(Key::Right)
        .press(Key::Up)
        .press(Key::Enter)
        .shows("step 7/7");
    App::home().click_on("Sharing a bit").shows("step 5/");
}

#[test]
fn the_mouse_picks_options_and_cells() {
    App::lesson("false-positives", "ratatouille")
        .click_on("Maybe, because")
        .click_on("Maybe, because")
        .shows("Right");
    let mut app = App::lesson("first-filter", "add-godfather");
    app.click_on("0 │ 01100100")
        .click_on("Enter answer")
        .shows("Right: 01100101");
}

#[test]
fn an_animation_shows_cause_then_effect_and_any_key_completes_it() {
    let screen = lesson_screen("first-filter", "eight-bits");
    let mut app = App::with(Some(Box::new(screen)), |settings| settings.motion = true);
    let tick = Duration::from_secs(1);
    app.press(Key::PageDown)
        .shows("54 69 74")
        .shows("│ 00000000")
        .wait(tick)
        .shows("sha256 d62ad8");
    app.wait(tick).shows("sha256 → 6").shows("│ 00000000");
    assert!(!app.is_idle());
    assert!(app.type_text("z").shows("│ 01100000").is_idle());
}

#[test]
fn keys_work_while_a_lesson_is_still_being_replayed() {
    let mut app = App::home();
    app.hold_work(true)
        .type_text("5")
        .press(Key::Enter)
        .press(Key::Right)
        .shows("step 2/7");
    app.hold_work(false).shows("Clear its bits");
}

#[test]
fn the_glossary_opens_over_anything_and_scrolls_to_its_last_line() {
    let mut app = App::lesson("first-filter", "add-avatar");
    app.type_text("1+")
        .press(Key::F(1))
        .shows("Base rate")
        .send(Message::Scroll(1000))
        .shows("cannot then change");
    app.press(Key::Esc).enter("2").shows("Right: 3");
}
