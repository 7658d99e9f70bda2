//! The playground.

use std::sync::Arc;
use std::time::Duration;

use bloomtutor::app::{Key, Message, Offscreen, Playground, Settings};
use bloomtutor::session::Host;

use crate::{App, Looking};

/// Long enough for a command to show its progress.
const A_WHILE: Duration = Duration::from_secs(1);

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
        .wait(A_WHILE)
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

#[test]
fn a_command_that_ignores_ctrl_c_cannot_keep_the_app_open() {
    let mut app = App::playground(&[]);
    app.hold_work(true).enter("add Titanic").wait(A_WHILE);
    app.press(Key::Ctrl('c')).shows("Ctrl-C again quits");
    assert!(!app.press(Key::Ctrl('c')).is_running());
}

#[test]
fn keys_typed_just_after_enter_wait_for_the_command() {
    let mut app = App::playground(&[]);
    app.hold_work(true)
        .enter("add Titanic")
        .type_text("query Tit")
        .press(Key::Tab);
    app.hold_work(false).shows("Added").shows("› query Titanic");
}

/// A host with one thread, whose next frame is always due.
#[derive(Debug)]
struct Sliced;

impl Host for Sliced {
    fn is_slice_over(&self) -> bool {
        true
    }
}

/// A playground on one thread, where work advances only when told to.
fn sliced_playground() -> Offscreen {
    let first = Box::new(Playground::stored());
    let settings = Settings::still();
    let mut app = Offscreen::on(Arc::new(Sliced), settings, Some(first));
    app.enter("new n=50M p=1%").hold_work(true);
    app
}

#[test]
fn on_one_thread_a_long_command_runs_in_slices_and_can_be_cancelled() {
    let mut app = sliced_playground();
    app.enter("fill 50M").wait(A_WHILE).shows("░ 0%");
    let slices = (1..1000).find(|_| !app.run_slice().text().contains("░ 0%"));
    assert!(slices.is_some_and(|slices| slices > 1));
    app.shows("Ctrl-C cancels")
        .type_text("query member-1")
        .shows("› query member-1");
    app.press(Key::Ctrl('c')).run_slice().shows("cancelled");
    app.press(Key::Enter)
        .hold_work(false)
        .shows("a true negative");
}

#[test]
fn a_huge_paste_runs_between_frames_and_can_be_cancelled() {
    let mut app = sliced_playground();
    let script: String = (0..100_000).map(|n| format!("add item-{n}\n")).collect();
    app.send(Message::Paste(script))
        .press(Key::Enter)
        .wait(A_WHILE);
    app.shows("99,744 lines to go");
    assert!((0..100).any(|_| app.run_slice().text().contains("Added \"item-3\"")));
    app.press(Key::Ctrl('c'))
        .hold_work(false)
        .shows("cancelled");
    app.enter("query item-99").shows("a true negative");
}
