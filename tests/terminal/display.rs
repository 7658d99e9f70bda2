//! What is drawn: window sizes, colours, character sets, and nothing at all while idle.

use vt100::{Cell, Color};

use crate::pty::Pty;
use crate::user::{BINARY, BUSY, CTRL_C, User};

/// Each screen's arguments, what to type there, and something that it then shows.
const SCREENS: [(&[&str], &str, &str); 7] = [
    (&[], "", "Playground"),
    (&["learn", "sample.md"], "", "01100000"),
    (&["learn", "sample.md", "--watch"], "", "01100000"),
    (&["play"], "add Titanic\r", "01100000"),
    (&["lab", "saturation"], "", "forecast"),
    (&["drill", "--seed", "1"], "", "1/10"),
    (&["present", "sample.md"], "", "Opening"),
];

fn every_screen(flags: &[&str], variables: &[(&str, &str)]) -> Vec<(Pty, User)> {
    let open = |(arguments, keys, text): (&[&str], &str, &str)| {
        let user = User::new();
        let mut command = user.command(BINARY, &[arguments, flags].concat());
        for (name, value) in variables {
            command.env(name, value);
        }
        let mut pty = Pty::spawn(command);
        pty.wait_for_frame().send(keys).wait_for(text);
        (pty, user)
    };
    SCREENS.into_iter().map(open).collect()
}

fn cells(pty: &Pty) -> impl Iterator<Item = &Cell> {
    (0..24).flat_map(move |row| (0..80).filter_map(move |column| pty.screen().cell(row, column)))
}

/// Whether the playground's frame reaches the edges of a window of this size.
fn fills(pty: &Pty, columns: u16, rows: u16) -> bool {
    let text = pty.text();
    let footer = text.lines().nth(usize::from(rows) - 1);
    let corner = pty.screen().cell(1, columns - 1).map(Cell::contents);
    corner == Some("╮") && footer.is_some_and(|footer| footer.contains("Enter run"))
}

#[test]
fn colours_are_the_terminals_own_on_its_own_background() {
    for (pty, _user) in every_screen(&["--no-motion"], &[]) {
        assert!(cells(&pty).any(|cell| cell.fgcolor() != Color::Default));
        for cell in cells(&pty) {
            assert_eq!(cell.bgcolor(), Color::Default);
            // Black and the whites vanish on one theme or the other.
            let is_safe = matches!(cell.fgcolor(), Color::Default | Color::Idx(1..=6 | 8..=14));
            assert!(is_safe, "{:?} in:\n{}", cell.fgcolor(), pty.text());
        }
    }
}

#[test]
fn no_color_leaves_emphasis_and_no_colour() {
    for (pty, _user) in every_screen(&["--no-motion"], &[("NO_COLOR", "1")]) {
        assert!(cells(&pty).any(Cell::inverse));
        for cell in cells(&pty) {
            assert_eq!([cell.fgcolor(), cell.bgcolor()], [Color::Default; 2]);
        }
    }
}

#[test]
fn ascii_writes_nothing_else() {
    for (pty, _user) in every_screen(&["--no-motion", "--ascii"], &[]) {
        assert!(pty.output().is_ascii(), "{}", pty.text());
    }
}

#[test]
fn plain_has_no_borders_and_no_escape_sequences() {
    let user = User::new();
    let mut pty = Pty::spawn(user.command(BINARY, &["play", "--plain"]));
    pty.enter("add Titanic").wait_for("01100000");
    pty.send("\x04").assert_ends_cleanly(0);
    let is_drawing = |c| matches!(c, '\x1b' | '\u{2500}'..='\u{259f}');
    assert!(!String::from_utf8_lossy(pty.output()).contains(is_drawing));
}

#[test]
fn a_window_of_no_size_loses_nothing() {
    let user = User::new();
    let mut pty = Pty::sized(user.command(BINARY, &["play"]), 0, 0);
    pty.wait_for_frame().resize(80, 24).wait_for("m=8");
    pty.send("add Tita").wait_for("add Tita");
    for (columns, rows) in [(0, 0), (1, 1), (80, 0), (0, 24)] {
        pty.resize(columns, rows).wait_for_frame();
    }
    pty.resize(40, 10).wait_for("Make the window larger");
    pty.resize(80, 24).wait_for("add Tita");
    pty.enter("nic").wait_for("01100000");
}

#[test]
fn an_animation_plays_on_through_a_resize() {
    let user = User::new();
    let mut pty = user.open(&["play"]);
    let is_in_filter = |pty: &Pty| pty.text().contains("│ 01100000");
    pty.wait_for("m=8")
        .enter("add Titanic")
        .wait_for("› add Titanic");
    pty.resize(20, 5).wait_for("Make the window");
    pty.resize(100, 24).wait_until("the bits to be set", |pty| {
        fills(pty, 100, 24) && is_in_filter(pty)
    });
}

#[test]
fn a_long_job_runs_on_through_a_resize() {
    let user = User::new();
    let mut pty = user.play();
    pty.start_long_job()
        .resize(20, 5)
        .wait_for("Make the window");
    pty.resize(140, 40).wait_for(BUSY);
    assert!(fills(&pty, 140, 40), "{}", pty.text());
    pty.send(CTRL_C).wait_for("cancelled");
}

#[cfg(target_os = "linux")]
#[test]
fn an_idle_app_neither_wakes_nor_writes() {
    use std::time::Duration;
    use std::{fs, thread};

    /// Each thread's state, and how often it has been given a processor.
    fn activity(pty: &mut Pty) -> (Vec<String>, usize) {
        while pty.read(Duration::ZERO) {}
        let threads = fs::read_dir(format!("/proc/{}/task", pty.pid().as_raw_nonzero())).unwrap();
        let status: String = threads
            .filter_map(|thread| fs::read_to_string(thread.ok()?.path().join("status")).ok())
            .collect();
        let lines = status
            .lines()
            .filter(|line| line.starts_with("State") || line.contains("ctxt_switches"));
        (lines.map(String::from).collect(), pty.output().len())
    }

    let mut screens = every_screen(&[], &[]);
    let mut sample = |pause| {
        thread::sleep(Duration::from_millis(pause));
        let all = screens.iter_mut().map(|(pty, _)| activity(pty));
        all.collect::<Vec<_>>()
    };
    // Animations and experiments end first. Stillness must then outlast a once-a-second timer.
    let is_still = (0..40).any(|_| {
        let before = sample(0);
        before == sample(300) && before == sample(900)
    });
    assert!(is_still, "{:?}", [sample(0), sample(1200)]);
    assert!(!format!("{:?}", sample(0)).contains("running"));
}
