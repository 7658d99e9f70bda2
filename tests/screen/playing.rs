//! The playground.

use bloomtutor::app::{Key, Message};

use crate::{App, Looking};

#[test]
fn the_board_previews_an_item_without_adding_it() {
    App::playground(&[])
        .type_text("add Titanic")
        .shows("sha256 → 6  md5 → 5")
        .shows("│ 00000000");
}

#[test]
fn history_and_completion_fill_the_line() {
    let mut app = App::playground(&["add Titanic", "stats"]);
    app.type_text("que")
        .press(Key::Tab)
        .type_text("Tit")
        .press(Key::Tab)
        .press(Key::Enter)
        .shows("a true positive");
    app.type_text("draft")
        .press(Key::Up)
        .press(Key::Up)
        .shows("─\n  › stats");
    app.press(Key::Down).press(Key::Down).shows("› draft");
}

#[test]
fn a_pasted_script_waits_for_enter_and_stops_at_its_first_mistake() {
    let mut app = App::playground(&[]);
    app.send(Message::Paste(
        "add Titanic\r\n# note\r\nad Avatar\r\nadd Jaws\r\n".into(),
    ))
    .shows("│ 00000000");
    app.press(Key::Enter)
        .shows("│ 01100000")
        .shows("did you mean add?")
        .hides("Jaws");
}

#[test]
fn ctrl_c_cancels_long_work_first_and_quits_second() {
    let mut app = App::playground(&["add Titanic"]);
    app.hold_work(true)
        .enter("fill 1B")
        .shows("Ctrl-C cancels")
        .press(Key::Ctrl('c'));
    app.hold_work(false).shows("cancelled").shows("│ 01100000");
    assert!(app.is_idle());
    assert!(!app.press(Key::Ctrl('c')).is_running());
}

#[test]
fn lines_typed_during_long_work_run_after_it() {
    let mut app = App::playground(&["new n=1M p=1%"]);
    app.hold_work(true)
        .enter("fill 1M")
        .enter("query member-9")
        .hold_work(false)
        .shows("a true positive");
}

#[test]
fn the_work_is_still_there_after_leaving_and_after_a_restart() {
    let mut app = App::playground(&["add Titanic"]);
    app.press(Key::Esc).type_text("p").shows("│ 01100000");
    app.restarted()
        .type_text("p")
        .shows("│ 01100000")
        .press(Key::Up)
        .shows("› add Titanic");
}

#[test]
fn a_long_answer_is_shown_from_its_start_and_scrolls_to_its_end() {
    let mut app = App::playground(&["help"]);
    app.shows("› help")
        .hides("help [COMMAND]")
        .send(Message::Scroll(100))
        .shows("help [COMMAND]");
}

#[test]
fn clicking_a_bit_says_who_uses_it() {
    let mut app = App::playground(&["add Titanic", "add Ratatouille"]);
    app.click_on("1 │ 1 │")
        .shows("bit 6 is 1")
        .shows("Used by Titanic and Ratatouille.");
}
