//! A textbook's filter on the board.

use bloomtutor::app::Key;

use crate::{App, Looking};

const FORMULAS: &str = r#"new m=5 h1="x mod 5" h2="(2x + 3) mod 5" bit0=left"#;

#[test]
fn the_board_shows_the_formulas_and_then_the_working() {
    let mut app = App::playground(&[FORMULAS]);
    app.shows("h1(x) = x mod 5    h2(x) = (2x + 3) mod 5");
    app.enter("add 9")
        .shows("9 mod 5 = 4    (2·9 + 3) mod 5 = 1")
        .shows("→ 4 1");
    insta::assert_snapshot!(app.enter("add 11").enter("query 16").text());
}

#[test]
fn bit_zero_is_at_the_top_left_of_a_larger_filter() {
    for (m, rows) in [(100, ["0 ■", " 99"]), (5000, ["⠁", "5,000"])] {
        let mut app = App::playground(&[&format!("new m={m} h1=x bit0=left"), "add 0", "stats"]);
        rows.iter().for_each(|text| _ = app.shows(text));
    }
}

#[test]
fn a_table_is_kept_with_the_playground() {
    let lines = [
        "new m=6 hash=table kind=partitioned bit0=left",
        "assign cat = 2 0",
        "add cat",
    ];
    let mut app = App::playground(&lines).restarted();
    app.press(Key::Char('p')).shows("cat → 2 0").shows("┃");
    app.enter("query cat").shows("MAYBE");
}
