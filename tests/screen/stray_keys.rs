//! A stray key never costs the learner anything.

use std::time::Duration;

use bloomtutor::app::drill::{DrillMenu, DrillScreen};
use bloomtutor::app::lab::LabScreen;
use bloomtutor::app::{Key, NotesScreen};
use bloomtutor::course::drill::{DrillPlan, Focus};
use bloomtutor::course::lesson::Course;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{App, Looking};

fn drill(focus: Focus, seed: u64) -> App {
    App::on(DrillScreen::new(DrillPlan {
        focus,
        count: 4,
        seed,
        adapts: false,
    }))
}

/// The header's `step 3/7` or `question 1/4`, or the projector's `3/7`.
fn place(app: &App) -> Option<String> {
    let text = app.text();
    let words = text.lines().next()?.split(' ');
    words
        .rev()
        .find(|word| word.contains('/'))
        .map(str::to_owned)
}

/// A few lines of words, as if typed at a prompt that is not there.
fn typing() -> impl Strategy<Value = Vec<String>> {
    vec(
        "(query|quit|q|Q|add|[a-zA-Z]{1,4}) [a-zA-Z0-9 ?.,q]{0,6}[a-z?]",
        1..4,
    )
}

fn type_lines(app: &mut App, lines: &[String]) {
    let before = place(app);
    for line in lines {
        assert!(app.enter(line).is_running());
        assert_eq!(place(app), before, "after {line:?}:\n{}", app.text());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3, rng_seed: RngSeed::Fixed(1), max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn typing_never_quits_or_leaves_a_step(scripts in vec(typing(), 7)) {
        let mut scripts = scripts.iter().cycle();
        // These lessons have every kind of question, and replay quickly.
        for lesson in &Course::built_in().lessons()[..6] {
            let mut app = App::lesson(&lesson.id, &lesson.steps[0].id);
            for _ in &lesson.steps {
                type_lines(&mut app, scripts.next().unwrap());
                app.press(Key::Ctrl('u')).type_text("??");
                type_lines(&mut app, scripts.next().unwrap());
                app.press(Key::PageDown);
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn typing_never_quits_or_skips_on_the_other_screens(lines in typing(), seed: u64) {
        let notes = NotesScreen::new(Course::built_in().find("deletion").unwrap());
        let mut glossary = App::home();
        glossary.press(Key::F(1));
        let mut summary = drill(Focus::Mock, seed);
        summary.type_text("?").press(Key::Esc).press(Key::Esc).shows("Lessons to study");
        for mut app in [
            App::on(notes), App::presenting("deletion"), App::on(DrillMenu::default()),
            App::on(LabScreen::default()), App::playground(&[]), drill(Focus::Everything, seed),
            glossary, summary,
        ] {
            type_lines(&mut app, &lines);
        }
        // A first letter may be one of Home's shortcuts, which lead only to another screen.
        let mut home = App::home();
        home.hold_work(true);
        prop_assert!(lines.iter().all(|line| home.enter(line).is_running()));
        prop_assert_eq!(home.progress(), &Default::default());
    }
}

#[test]
fn the_prompt_stays_open_after_a_goal() {
    let mut app = App::lesson("false-positives", "find-one");
    app.enter("query Heat").shows("Done.").shows("Enter next");
    app.enter("query Up")
        .shows("\"Up\"")
        .shows("Done.")
        .shows("step 6/");
}

#[test]
fn q_asks_before_it_quits() {
    let mut app = App::home();
    app.shows("q quit")
        .type_text("q")
        .shows("Quit?")
        .press(Key::Esc)
        .hides("Quit?");
    assert!(
        !app.type_text("Q")
            .wait(Duration::from_secs(9))
            .press(Key::Enter)
            .is_running()
    );
}

#[test]
fn the_way_to_quit_is_in_the_fullest_and_narrowest_footer() {
    App::lesson("first-filter", "add-godfather")
        .resize(60, 18)
        .shows("q quit");
    App::playground(&[]).resize(60, 18).shows("Ctrl-C quit");
}

#[test]
fn keys_work_again_after_a_stray_line_or_a_pause() {
    let mut app = App::lesson("first-filter", "add-avatar");
    app.enter("3");
    app.enter("x")
        .shows("step 4/")
        .press(Key::Enter)
        .shows("step 5/");
    app.press(Key::PageUp)
        .type_text("x")
        .wait(Duration::from_secs(3))
        .press(Key::Enter)
        .shows("step 5/");
}

#[test]
fn an_extra_enter_submits_nothing() {
    for (lesson, step, tip) in [
        ("false-positives", "ratatouille", "Choose an answer first"),
        ("first-filter", "add-godfather", "Set the bits first"),
        ("first-filter", "add-avatar", "Type an answer first"),
    ] {
        let mut app = App::lesson(lesson, step);
        let body = |app: &App| app.text().rsplit_once('\n').unwrap().0.to_owned();
        let before = body(&app);
        app.press(Key::Enter).shows(tip);
        assert_eq!(body(&app), before);
    }
}

#[test]
fn a_wrong_answer_stays_beside_its_feedback_until_it_is_replaced() {
    let mut app = App::lesson("first-filter", "add-avatar");
    app.enter("4")
        .shows("› 4")
        .shows("Two hashes do not always");
    app.press(Key::Enter).shows("Type an answer first");
    app.enter("3").shows("Right: 3");
}

#[test]
fn leaving_a_mock_interview_asks_first() {
    let mut app = drill(Focus::Mock, 1);
    app.press(Key::Esc)
        .shows("End the interview now?")
        .shows("8:00 left");
    app.press(Key::Down).press(Key::Esc).shows("8:00 left");
    app.press(Key::Ctrl('c')).shows("Leave the interview?");
    app.type_text("?")
        .press(Key::Esc)
        .press(Key::Esc)
        .shows("Lessons to study");
    assert!(
        !drill(Focus::Mock, 1)
            .press(Key::Ctrl('c'))
            .press(Key::Ctrl('c'))
            .is_running()
    );
}

#[test]
fn caps_lock_leaves_the_shortcuts_working() {
    App::home().type_text("P").shows("Playground").shows("m=8");
    App::home().type_text("JJ").shows("▸  3");
    App::lesson("false-positives", "ratatouille")
        .enter("B")
        .shows("Right");
}

#[test]
fn a_click_on_a_hint_presses_its_key() {
    App::playground(&["stats"])
        .click_on("↑ history")
        .shows("─\n  › stats");
}
