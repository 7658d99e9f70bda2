//! No size of window and no sequence of keys makes a screen panic or lose its state.

use std::time::Duration;

use bloomtutor::app::{Key, LessonScreen, Message, Offscreen};
use bloomtutor::course::lesson::Course;
use ratatui::style::Color;

use crate::{App, Looking};

const SIZES: [(u16, u16); 12] = [
    (0, 0),
    (1, 1),
    (300, 0),
    (59, 17),
    (60, 18),
    (60, 100),
    (75, 24),
    (81, 23),
    (100, 34),
    (300, 18),
    (300, 100),
    (80, 24),
];

#[rustfmt::skip]
const COMMANDS: [&str; 30] = [
    "add Titanic", "add 千と千尋の神隠し 👨‍👩‍👧", "add \"\"", "query Ratatouille", "remove Titanic", "why Titanic",
    "hash é\u{301}\u{1b}[2J", "collide", "fill 40", "measure 100", "verify", "stats", "help", "undo", "redo",
    "use b", "union a", "new", "new m=1", "new m=13", "new m=300 k=255", "new m=5000", "new m=2^30 k=40",
    "new n=1 p=1e-7 kind=counting", "new m=12 kind=counting", "new kind=cuckoo", "new n=30 p=1e-6 kind=cuckoo",
    "new kind=blocked", "new n=1 kind=scalable", "new n=50 kind=guava item=long",
];

fn survives_every_size(screen: &mut Offscreen) {
    let before = screen.text();
    for (columns, rows) in SIZES {
        screen.resize(columns, rows);
    }
    assert_eq!(screen.text(), before);
}

#[test]
fn every_step_draws_at_every_size_and_in_ascii() {
    for lesson in Course::built_in().lessons() {
        let screen = Box::new(LessonScreen::new(lesson.clone(), None));
        let mut app = App::with(Some(screen), |settings| {
            (settings.ascii, settings.colour) = (true, false)
        });
        for step in &lesson.steps {
            for help in ["", "??"] {
                survives_every_size(app.type_text(help));
                // Lessons spell some words with an accent, and those stay as they are.
                assert!(
                    app.text().replace('é', "").is_ascii(),
                    "{}/{}\n{}",
                    lesson.id,
                    step.id,
                    app.text()
                );
                assert!(
                    app.buffer()
                        .content
                        .iter()
                        .all(|cell| cell.fg == Color::Reset)
                );
            }
            app.press(Key::PageDown);
        }
    }
}

#[test]
fn the_projector_draws_every_kind_of_picture_at_every_size() {
    for lesson in ["error-rate", "bitstring", "counting", "variants"] {
        let mut app = App::presenting(lesson);
        for _ in 0..17 {
            survives_every_size(app.type_text(" "));
        }
    }
}

#[test]
fn a_tiny_window_asks_for_room() {
    App::playground(&["add Titanic"])
        .resize(40, 10)
        .shows("Make the window larger")
        .resize(80, 24)
        .shows("01100000");
}

#[test]
fn random_commands_draw_at_random_sizes() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut app = App::playground(&[]);
    for _ in 0..1500 {
        app.send(Message::Paste(rng.choice(COMMANDS).unwrap().into()))
            .press(Key::Enter);
        app.resize(rng.u16(50..170), rng.u16(14..50));
        assert!(!app.text().contains(|c: char| c.is_control() && c != '\n'));
    }
}

#[test]
fn random_keys_never_panic_on_any_screen() {
    #[rustfmt::skip]
    let keys = [
        Key::Enter, Key::Enter, Key::Enter, Key::Tab, Key::BackTab, Key::Up, Key::Down, Key::Left, Key::Right,
        Key::PageUp, Key::PageDown, Key::Home, Key::End, Key::F(1), Key::Esc, Key::Ctrl('d'),
        Key::Backspace, Key::Ctrl('w'),
    ];
    for seed in 0..12 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut app = App::with(None, |settings| settings.motion = true);
        // Slow experiments and lessons are left waiting on most seeds, which is a state to test too.
        match seed % 6 {
            0 => app = App::presenting("deletion"),
            1 => drop(app.type_text("p")),
            2 => drop(app.type_text("d")),
            3 => drop(app.hold_work(true).type_text("l")),
            _ => drop(app.enter(&(seed / 2).to_string())),
        }
        for _ in 0..400 {
            match rng.u8(..12) {
                0..6 => app.press(rng.choice(keys).unwrap()),
                6 | 7 => app.press(Key::Char(
                    rng.choice("01 ?ab3é千/(".chars().collect::<Vec<_>>())
                        .unwrap(),
                )),
                8 => app.send(Message::Paste(rng.choice(COMMANDS).unwrap().into())),
                9 => app.click(rng.u16(..80), rng.u16(..23)),
                10 => app
                    .send(Message::Scroll(rng.isize(-3..4)))
                    .wait(Duration::from_millis(300)),
                _ => app.resize(rng.u16(40..130), rng.u16(24..45)),
            };
            if app.text().contains("The course") {
                app.hold_work(true);
            }
            assert!(app.is_running(), "seed {seed}");
        }
    }
}
