//! The picture of who relies on each cell.

use crate::pictures::showing;
use crate::{App, Looking, styled};

#[test]
fn a_removal_cuts_the_wire_of_whoever_shared_the_bit() {
    let mut app = showing(
        "sharing",
        "add Titanic\nadd Avatar\nadd The Godfather\nremove The Godfather",
    );
    let text = app.text();
    let row = |start: &str| text.lines().find(|line| line.contains(start)).unwrap();
    assert!(row("Avatar").contains("lost") && !row("Titanic").contains("lost"));
    assert_eq!(
        row("The filter").replace(|c: char| !c.is_ascii_digit(), ""),
        "01100000"
    );
    insta::assert_snapshot!(styled(app.resize(80, 20)));
}

#[test]
fn a_counter_is_shown_with_its_four_bits() {
    showing(
        "sharing",
        "new kind=counting\nadd Avatar\nadd Avatar\nadd Dune",
    )
    .shows("Avatar ×2")
    .shows("0001 0011 0000 0000");
}

#[test]
fn a_goal_may_make_any_filter_at_any_size() {
    let mut app = App::lesson("deletion", "break-it");
    for line in [
        "new m=1",
        "add x",
        "new m=12 kind=counting",
        "fill 9",
        "new n=1k p=1%",
    ] {
        app.enter(line);
        for (columns, rows) in [(60, 18), (240, 80), (80, 24)] {
            app.resize(columns, rows).shows("Why");
        }
    }
    app.hides("Who relies");
}
