//! The lab screen, driven by keys.

use bloomtutor::app::lab::LabScreen;
use bloomtutor::app::{Key, Message, Offscreen, Settings};
use bloomtutor::course::lab::EXPERIMENTS;

fn open_with(line: &str, ascii: bool) -> Offscreen {
    let settings = Settings {
        ascii,
        ..Settings::still()
    };
    let screen = LabScreen::new(line.parse().unwrap());
    Offscreen::new(settings, Some(Box::new(screen)))
}

fn open(line: &str) -> Offscreen {
    open_with(line, false)
}

#[track_caller]
fn assert_shows(app: &Offscreen, text: &str) {
    assert!(app.text().contains(text), "no {text:?} in\n{}", app.text());
}

#[test]
fn a_finished_experiment_fits_80_by_24_and_the_app_sleeps() {
    let mut app = open("saturation");
    assert_shows(&app, "43.6%");
    assert!(app.is_idle());
    let chart = app.text();
    insta::assert_snapshot!(format!("{chart}\n{}", app.press(Key::Char('t')).text()));
}

#[test]
fn keys_answer_before_measuring_does_and_old_results_are_dropped() {
    let mut app = open("calculator");
    app.hold_work(true).press(Key::Tab).press(Key::Up);
    app.press(Key::Right).press(Key::Up).press(Key::Up);
    assert_shows(&app, "2,000 items at 5%");
    assert_shows(&app, "measuring…");
    assert_eq!(app.hold_work(false).text(), {
        let mut direct = open("saturation n=2000 p=5%");
        direct.press(Key::Right).text()
    });
}

#[test]
fn a_refused_value_stays_to_be_corrected() {
    let mut app = open("saturation");
    app.enter("5M");
    assert_shows(&app, "n cannot be \"5M\": here it takes 10 to 1M");
    assert_shows(&app, "n › 5M");
    app.press(Key::Backspace).enter("0");
    assert_shows(&app, "[n=50]");
    assert!(app.type_text("1q").press(Key::Esc).is_running());
    assert_shows(&app, "[n=50]");
    assert!(!app.enter("q").is_running());
}

#[test]
fn pairs_can_be_typed_or_pasted() {
    let mut app = open("calculator");
    app.enter("n=1e12, p=1 in 100");
    assert_shows(&app, "9,585,058,377,368 bits");
    app.send(Message::Paste("m=2 TiB\r\n".into()));
    assert_shows(&app, "9,585,058,377,368 bits");
    app.press(Key::Enter);
    assert_shows(&app, "17,592,186,044,416 bits and 12 hashes");
}

#[test]
fn delete_solves_for_the_chosen_number() {
    let mut app = open("calculator");
    app.press(Key::Delete);
    assert_shows(&app, "[(n=1M)]");
    app.press(Key::Right).enter("0.1%");
    assert_shows(&app, "666,666 items at 0.1%");
}

#[test]
fn experiments_are_clicked_and_keep_their_parameters() {
    let mut app = open("calculator n=5");
    app.click(18, 1);
    assert_shows(&app, "[saturation]");
    app.press(Key::BackTab);
    assert_shows(&app, "[n=5]");
}

#[test]
fn the_table_scrolls_to_its_last_row() {
    let mut app = open("hashes n=100 bits=4");
    app.press(Key::Char('t'));
    assert!(!app.text().contains("│ 30 "));
    app.press(Key::PageDown).press(Key::PageDown);
    assert_shows(&app, "│ 30 ");
}

#[test]
fn every_experiment_draws_at_any_size_and_in_ascii() {
    let mut app = open_with("race n=10k", true);
    assert_shows(app.resize(60, 18), "hash set  223");
    app.hold_work(true);
    for _ in 0..2 * EXPERIMENTS.len() {
        for (columns, rows) in [
            (0, 0),
            (1, 1),
            (59, 17),
            (60, 18),
            (61, 99),
            (250, 18),
            (80, 24),
        ] {
            assert!(
                app.resize(columns, rows).text().is_ascii(),
                "{}",
                app.text()
            );
        }
        app.press(Key::Tab).press(Key::Char('t'));
    }
}
