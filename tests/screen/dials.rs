//! The dials picture, and questions that are answered on it.

use std::sync::Arc;

use bloomtutor::app::{Key, LessonScreen};
use bloomtutor::course::lesson::{Lesson, Origin};
use insta::assert_snapshot;

use crate::pictures::showing;
use crate::{App, Looking, styled};

/// The rate that the playground gives for these commands, as the dials write it.
fn rate_after(commands: &str) -> String {
    let source = format!(
        "+++\nid = 'x'\ntitle = 'X'\n+++\n## Step\n```run\n{commands}\n```\nRate {{{{ 100 * estimated_fpp | 2dp }}}}% here."
    );
    let lesson = Lesson::parse(source, Origin::File("x.md".into()));
    let text = App::on(LessonScreen::new(Arc::new(lesson), None)).text();
    let (before, _) = text.split_once(" here.").unwrap();
    format!("rate: {}", before.rsplit(' ').next().unwrap())
}

#[test]
fn each_notch_is_the_filter_that_the_playground_makes() {
    let mut app = showing("dials k=1..8 m=128..256 by 64", "new m=192 k=3\nfill 32");
    app.shows(&rate_after("new m=192 k=3\nfill 32"));
    app.press(Key::Right)
        .shows(&rate_after("new m=192 k=4\nfill 32"));
    app.press(Key::Down)
        .press(Key::Right)
        .shows("32 items in 256 bits")
        .shows(&rate_after("new m=256 k=4\nfill 32"));
    app.click_on("◀").shows("k = 3");
    assert_snapshot!(styled(&app));
}

#[test]
fn a_target_sizes_the_filter_by_the_published_figures() {
    showing(
        "dials p=10% 1% bars=bits play=1%",
        "new n=1000 p=10%\nfill 1000",
    )
    .shows("1,000 items in 9,586 bits")
    .shows("7 hashes")
    .shows("log₂(100) / ln 2 = 9.59");
}

#[test]
fn a_search_shows_only_the_bars_tried_and_waits_for_enter() {
    let mut app = App::lesson("error-rate", "too-many-hashes");
    app.press(Key::Right).shows("› k=2");
    assert_snapshot!(styled(&app));
    app.press(Key::Enter).shows("k=2 gives 7.48%. Most bits");
    app.press(Key::Right).press(Key::Char('?')).shows("Hint");
    app.press(Key::Right).hides("Right:");
    app.press(Key::Enter).shows("Right: k=4.");
}

#[test]
fn a_setting_can_be_typed_instead() {
    let mut app = App::lesson("error-rate", "pull-the-levers");
    app.press(Key::Right);
    app.enter("k=6").shows("write a setting like k=1 m=120");
    app.press(Key::Ctrl('u'));
    app.enter("k=6 m=170").shows("m can be 120, 144");
    app.press(Key::Ctrl('u'));
    app.enter("M = 168, k=6").shows("Right: k=6 m=168.");
}

#[test]
fn a_prediction_locks_the_dials_and_then_floods_the_filter() {
    let mut app = App::lesson("testing", "saturation");
    app.click_on("▶").shows("100 items in 959 bits");
    app.enter("c").shows("300 items in 959 bits").shows("42.3%");
    assert_snapshot!(styled(&app));
    app.press(Key::Left).shows("290 items");
}

#[test]
fn tab_opens_the_filter_that_the_dials_show() {
    let mut app = showing("dials k=1..8", "new m=192 k=3\nfill 32");
    app.press(Key::Right).press(Key::Tab);
    app.shows("m=192  k=4").shows("member-31");
}

#[test]
fn faulty_dials_say_what_to_write() {
    for (options, advice) in [
        ("", "needs a range"),
        ("k=0..4", "k is 1 to 255"),
        ("m=10..1000", "from 1 to 64 values"),
        ("k=3 1 2", "in order"),
        ("p=1%..10%", "list the values"),
        ("p=1% 2% m=64", "p decides m and k"),
        ("k=1..4 play=9", "k can be 1, 2, 3 or 4"),
        ("k=1..4 bars=speed", "rate, fill"),
        ("k=1..60 n=10000", "fewer bits, items"),
    ] {
        showing(&format!("dials {options}"), "stats").shows(advice);
    }
}

#[test]
fn dials_draw_in_any_window() {
    for options in [
        "k=1..64 m=1 9 100000 n=0 1",
        "n=0..63 m=8 bars=zeros line=50%",
    ] {
        let mut app = showing(&format!("dials {options}"), "stats");
        for (width, height) in [(60, 16), (61, 19), (80, 24), (240, 80)] {
            app.resize(width, height).press(Key::Right);
        }
        app.shows("◀");
    }
}

#[test]
fn a_chart_keeps_what_the_step_names_and_tab_opens_all_of_it() {
    let mut app = showing("lab saturation n=20 only=forecast", "stats");
    app.shows("forecast").hides("measured").hides("95%");
    app.press(Key::Tab)
        .shows("sized for 20 items")
        .shows("measured");
    showing("lab saturation only=speed", "stats").shows("only= takes forecast");
}
