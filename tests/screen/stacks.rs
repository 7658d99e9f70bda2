//! The pictures of several filters, and of cache lines, agree with the engine.

use std::sync::Arc;

use bloomtutor::app::{Key, PresentScreen};
use bloomtutor::course::lesson::{Lesson, Origin};
use insta::assert_snapshot;

use crate::pictures::showing;
use crate::{App, Looking, styled};

const TWO: &str = "add Titanic\nadd Avatar\nuse b\nadd Avatar\nadd Casablanca";

/// The digits in the row that works out `operator`.
fn result(app: &App, operator: &str) -> String {
    let text = app.text();
    let start = format!("│ {operator} ");
    let rows = text.lines().skip_while(|line| !line.starts_with(&start));
    let digits = |line: &str| line.chars().skip(22).filter(char::is_ascii_digit).collect();
    let mut rows = rows.map(digits);
    rows.find(|digits: &String| !digits.is_empty()).unwrap()
}

#[test]
fn a_stack_works_out_what_union_and_intersect_do() {
    let union = showing("stack filters=a,b op=or", TWO);
    let by_engine = format!("{TWO}\nunion a");
    showing("bits", &by_engine)
        .resize(140, 24)
        .shows(&result(&union, "OR"));
    let mut both = showing("stack filters=a,b op=and", TWO);
    both.shows("1 stray bit");
    assert_eq!(
        result(&both, "AND"),
        "0000100",
        "bit 5 is marked as a stray"
    );
    assert_snapshot!(styled(&both));
}

#[test]
fn the_result_waits_for_the_answer() {
    let mut app = App::lesson("combining", "intersection");
    app.shows("?")
        .hides("stray")
        .enter("2")
        .shows("1 stray bit");
}

#[test]
fn a_stack_says_what_is_wrong_with_its_names() {
    showing("stack filters=a,c", TWO).shows("needs two or three names");
    showing("stack filters=a,b op=xor", TWO).shows("op is `or` or `and`");
}

#[test]
fn emptying_the_wrong_filter_gets_advice_that_leads_to_the_goal() {
    let mut app = App::lesson("combining", "rotate");
    app.enter("new")
        .shows("Bring them back")
        .hides("Rocky, Alien");
    app.enter("undo").shows("Rocky, Alien");
    app.enter("use one").enter("new m=16").shows("empty");
    app.enter("add Rocky").shows("has expired");
}

#[test]
fn rotation_remembers_for_one_to_two_hours() {
    let mut app = showing("rotation", "new m=48 k=3");
    app.shows("110 min").shows("70 min");
    assert_snapshot!(styled(&app));
    for _ in 0..6 {
        app.press(Key::Left);
    }
    app.shows("at 1:50").hides(" min");
}

#[test]
fn a_blocked_filter_touches_one_cache_line() {
    let commands = |kind| format!("new n=10k p=1% kind={kind}\nfill 10k\nquery member-1");
    showing("cache-lines", &commands("standard")).shows("7 trips");
    let mut blocked = showing("cache-lines", &commands("blocked"));
    assert_eq!(blocked.shows("1 trip ").text().matches('✓').count(), 8);
    assert_snapshot!(styled(&blocked));
}

#[test]
fn the_avalanche() {
    assert_snapshot!(styled(&showing("avalanche", "hash Titanic")));
}

#[test]
fn the_projector_keeps_a_table_after_the_answer() {
    let source = "+++\nid = 'x'\ntitle = 'X'\n+++\n## Step\n| Kind | Bits |\n| --- | --- |\n\
        | blocked | 10 |\n\n```ask\nprompt = 'How many?'\nanswer = '5 + 5'\n```";
    let lesson = Lesson::parse(source.to_owned(), Origin::File("x.md".into()));
    let mut app = App::on(PresentScreen::new(Arc::new(lesson)));
    app.press(Key::Char(' ')).shows("Answer").shows("blocked");
}
