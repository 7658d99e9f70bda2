//! A snapshot of each view.

use bloomtutor::app::Key;
use insta::assert_snapshot;

use crate::{App, lesson_screen};

#[test]
fn home_and_reference() {
    let mut app = App::home();
    assert_snapshot!("home", app.text());
    assert_snapshot!("formulas", app.press(Key::F(2)).text());
    assert_snapshot!("glossary", app.press(Key::Tab).text());
}

#[test]
fn each_kind_of_question() {
    assert_snapshot!(
        "choice",
        App::lesson("false-positives", "ratatouille")
            .enter("a")
            .text()
    );
    assert_snapshot!(
        "bits",
        App::lesson("first-filter", "add-godfather")
            .type_text("?011")
            .text()
    );
    assert_snapshot!(
        "number_and_pairs",
        App::lesson("error-rate", "every-pair").enter("9/64").text()
    );
    let mut goal = App::lesson("deletion", "break-it");
    assert_snapshot!(
        "goal",
        goal.enter("remove Frozen").type_text("query Ro").text()
    );
}

#[test]
fn each_picture() {
    assert_snapshot!("hashing", App::lesson("bitstring", "digest").text());
    assert_snapshot!(
        "chart",
        crate::pictures::showing("lab hashes bits=10", "stats").text()
    );
    assert_snapshot!(
        "large_window",
        App::lesson("false-positives", "two-films")
            .resize(140, 40)
            .text()
    );
}

#[test]
fn each_form_of_the_board() {
    let boards: [(&str, &[&str]); 7] = [
        (
            "counters",
            &[
                "new kind=counting",
                "add Avatar",
                "add The Godfather",
                "remove Avatar",
            ],
        ),
        ("grid", &["new m=64 k=3", "fill 8", "add Titanic"]),
        ("map", &["new n=1000 p=1%", "fill 1000", "query Titanic"]),
        (
            "blocked",
            &["new n=1000 p=1% kind=blocked", "fill 999", "add Titanic"],
        ),
        (
            "layers",
            &["new n=10 p=1% kind=scalable", "fill 50", "query member-20"],
        ),
        ("cuckoo", &["new m=16 kind=cuckoo", "fill 9", "add Titanic"]),
        (
            "large_cuckoo",
            &["new n=1000 p=1% kind=cuckoo", "fill 900", "query member-7"],
        ),
    ];
    for (name, lines) in boards {
        assert_snapshot!(name, App::playground(lines).text());
    }
}

#[test]
fn the_projector() {
    let mut app = App::presenting("false-positives");
    assert_snapshot!("present", app.type_text("  ").text());
}

#[test]
fn ascii_keeps_the_marks_and_the_power() {
    let screen = lesson_screen("false-positives", "ratatouille");
    let mut app = App::with(Some(Box::new(screen)), |settings| settings.ascii = true);
    assert_snapshot!("ascii", app.enter("b").text());
}
