//! Keys, pastes and the mouse, as a terminal sends them.

use std::thread;
use std::time::Duration;

use memchr::memmem;

use crate::pty::Pty;
use crate::user::{BINARY, CTRL_C, RIGHT, User};

const WHEEL_UP: &str = "\x1b[<64;10;10M";
const WHEEL_DOWN: &str = "\x1b[<65;10;10M";

#[test]
fn a_release_is_not_a_press_and_alt_gr_is_not_ctrl() {
    let user = User::new();
    let mut pty = user.play();
    // In the kitty protocol: x pressed, x released, then c with Ctrl and Alt, as Windows has AltGr.
    pty.send("add \x1b[120;1:1u\x1b[120;1:3u\x1b[99;7u.");
    pty.wait_for("› add xc.");
}

#[test]
fn the_cursor_follows_wide_characters() {
    let user = User::new();
    let mut pty = user.play();
    pty.send("add 千と🎬e\u{301}")
        .wait_for("› add 千と🎬e\u{301}");
    let (start, row) = pty.place_of("› add");
    assert!(!pty.screen().hide_cursor());
    assert_eq!(pty.screen().cursor_position(), (row, start + 13));

    pty.send("\x1b[H").send(&RIGHT.repeat(5)).send("x");
    pty.wait_for("› add 千xと");
    assert_eq!(pty.screen().cursor_position(), (row, start + 9));

    let border = |pty: &Pty, row| pty.screen().cell(row, 79).unwrap().contents().to_owned();
    let before = border(&pty, 2);
    pty.enter("").wait_for("Added");
    assert_eq!(border(&pty, 2), before);
}

#[test]
fn a_paste_of_ten_thousand_characters_is_one_whole_item() {
    let user = User::new();
    let command = format!("add {}END", "é123456789".repeat(1000));
    let expected = &user.json_lines(&["run", "-c", &command])[0]["filter"]["bitstring"];
    let mut pty = user.play();
    pty.paste(&command).wait_for("789END");
    assert!(pty.left_of_cursor().ends_with("789END"));
    pty.enter("").wait_for("Added");
    pty.wait_for(expected.as_str().unwrap());
    let journal = std::fs::read_to_string(user.path("playground/journal")).unwrap();
    assert!(journal.contains(&command));
}

#[test]
fn a_paste_of_several_lines_waits_for_enter() {
    let user = User::new();
    let mut pty = user.play();
    pty.paste("add Titanic\radd Avatar\r");
    pty.wait_for("add Titanic ↵ add Avatar");
    assert!(!pty.text().contains("Added"));
    pty.enter("").wait_for("01100100");
}

#[test]
fn a_paste_presses_no_keys() {
    let user = User::new();
    let mut pty = user.open(&["learn", "sample.md"]);
    pty.wait_for("Opening").paste("\r\rq\x03");
    pty.send(RIGHT).wait_for("step 2/3");
}

#[test]
fn an_escape_sequence_in_an_item_stays_text() {
    let user = User::new();
    let mut pty = user.play();
    pty.paste("add \x1b]0;owned\x07\u{9b}5m");
    pty.wait_for(r"\u{1b}]0;owned").enter("").wait_for("Added");
    pty.send(CTRL_C).assert_ends_cleanly(0);
    let mut again = user.play();
    again.send("\x1b[A").wait_for(r"add \u{1b}]0;owned");
    for output in [pty.output(), again.output()] {
        for sequence in ["\x1b]", "\x07", "\u{9b}"] {
            assert_eq!(memmem::find(output, sequence.as_bytes()), None);
        }
    }
}

#[test]
fn a_click_opens_a_menu_entry() {
    let user = User::new();
    let mut pty = user.open(&[]);
    let entry = pty.place_of("Playground");
    pty.click(entry).wait_for("m=8");
}

#[test]
fn a_click_on_the_board_says_who_uses_the_bit() {
    let user = User::new();
    let mut pty = user.play();
    pty.enter("add Titanic").wait_for("01100000");
    let (border, row) = pty.place_of("│ 1 │ 1 │");
    pty.click((border + 2, row)).wait_for("6 is 1");
    pty.wait_for("Used by Titanic");
}

#[test]
fn clicks_flip_the_bits_of_an_answer() {
    let user = User::new();
    let mut pty = user.open(&["learn", "sample.md"]);
    pty.send(RIGHT).wait_for("What does the filter read");
    let (cursor_row, bit_7) = pty.screen().cursor_position();
    for bit in [6, 5, 2] {
        pty.click((bit_7 + (7 - bit) * 4, cursor_row));
    }
    pty.enter("").wait_for("✓");
}

#[test]
fn the_wheel_reaches_the_last_wrapped_line_at_any_size() {
    let user = User::new();
    let words = "Many words that wrap. ".repeat(150);
    let lesson = format!("+++\nid = 'long'\ntitle = 'Long'\n+++\n## Top\n{words}Bottom.");
    std::fs::write(user.path("long.md"), lesson).unwrap();
    let mut pty = user.open(&["learn", "long.md"]);
    pty.wait_for("Top");
    assert!(!pty.text().contains("Bottom."));
    pty.send(&WHEEL_DOWN.repeat(70)).wait_for("Bottom.");
    pty.resize(100, 70).wait_for("Top").wait_for("Bottom.");
    pty.resize(60, 18).wait_for_frame();
    pty.send(&WHEEL_DOWN.repeat(70)).wait_for("Bottom.");
    pty.send(&WHEEL_UP.repeat(70)).wait_for("Top");
}

#[test]
fn a_burst_of_keys_is_read_to_its_end() {
    let user = User::new();
    let mut pty = user.play();
    // What a paste looks like from a terminal that does not bracket it.
    pty.send(&format!("add {}END", "x".repeat(3000)));
    pty.wait_for("xxxEND");
}

#[test]
fn an_arrow_is_never_taken_for_esc() {
    let user = User::new();
    let mut pty = user.play();
    pty.enter("add Titanic").wait_for("Added");
    pty.send("\x1b\x1b[A")
        .wait_until("the last line again", |pty| {
            pty.left_of_cursor().ends_with("› add Titanic")
        });
    for byte in ["\x1b", "[", "D"] {
        pty.send(byte);
        thread::sleep(Duration::from_millis(20));
    }
    pty.send("-").wait_for("› add Titani-c");
    pty.send("\x1b").wait_for("The course");
}

#[test]
fn the_keypad_is_put_back_to_typing_digits() {
    let user = User::new();
    let script = r#"printf '\033='; exec "$0" play"#;
    let mut pty = Pty::spawn(user.command("sh", &["-c", script, BINARY]));
    assert!(!pty.wait_for("m=8").screen().application_keypad());
}

#[test]
fn a_terminal_without_utf_8_gets_only_ascii() {
    let user = User::new();
    let mut command = user.command(BINARY, &["play"]);
    command.env("LC_ALL", "C");
    command.env("TERM", "vt100");
    let mut pty = Pty::spawn(command);
    pty.wait_for("m=8")
        .enter("add Amélie千")
        .wait_for("Added \"Amelie?");
    assert!(pty.output().is_ascii());
}
