//! A large filter shows its real bits, and can be zoomed down to one word.

use bloomtutor::app::Key;
use bloomtutor::host::Native;
use bloomtutor::session::{Session, Zoom};
use pollster::FutureExt;

use crate::pictures::showing;
use crate::{App, Looking, styled};

const LARGE: [&str; 3] = ["new m=100000 k=3", "fill 20000", "query member-7"];

fn dots(app: &App) -> u32 {
    let text = app.text();
    let braille = text.chars().filter(|c| ('⠀'..='⣿').contains(c));
    braille.map(|c| (c as u32 - 0x2800).count_ones()).sum()
}

#[test]
fn there_is_a_dot_for_each_set_bit_when_all_fit() {
    let mut app = App::playground(&["new m=2000 k=1", "fill 1", "stats"]);
    app.shows("all 2,000 bits").hides("sample");
    assert_eq!(dots(&app), 1);
    app.enter("fill 100k");
    assert_eq!(dots(&app), 2000);
}

#[test]
fn keys_zoom_down_to_a_probed_word_and_back() {
    let mut app = App::playground(&LARGE);
    app.shows("a sample of 2,000 from all 100,000 bits");
    insta::assert_snapshot!("whole", styled(&app));
    app.type_text("+++++").shows("✓").hides("sample");
    insta::assert_snapshot!("word", styled(&app));
    let first = app.text();
    assert_ne!(app.type_text(">").shows("✓").text(), first);
    assert_eq!(app.type_text("<").text(), first);
    app.type_text("----").shows("from all 100,000 bits");
    app.type_text("add a+b").shows("add a+b").shows("from all");
}

#[test]
fn the_wheel_and_a_click_zoom_where_they_point() {
    let mut app = App::playground(&LARGE[..2]);
    app.wheel(50, 7, -1).shows("bits 0 to 32,767");
    app.wheel(50, 7, 1).shows("from all");
    app.click(2, 2).shows("bits 65,536 to 98,303");
    app.wheel(10, 18, 1).shows("bits 65,536 to 98,303");
}

#[test]
fn a_lesson_zooms_only_while_it_shows_the_board() {
    let commands = LARGE.join("\n");
    let mut app = showing("board", &commands);
    app.shows("+ zoom").press(Key::Char('+')).hides("from all");
    showing("hashing", &commands).hides("+ zoom");
}

#[test]
fn every_stretch_holds_the_filters_own_cells() {
    for m in [65, 130, 4097, 33_000, 1_000_003] {
        let mut session = Session::default();
        for line in [
            format!("new m={m} k=1"),
            format!("fill {}", m.min(9000) / 2),
        ] {
            let (command, job) = (line.parse().unwrap(), Native::job());
            session.apply(&command, &job).block_on().unwrap();
        }
        let mut scene = session.scene(None);
        let zooms = [Zoom::At(m - 1), Zoom::Move(1), Zoom::In];
        for zoom in zooms.into_iter().cycle().take(18) {
            session.zoom(&mut scene, zoom);
            let count = scene.stretch.sample_count().min(500);
            for (position, value) in (0..count).map(|index| scene.stretch.sample(index, count)) {
                assert_eq!(value, session.filter().cell(position));
            }
        }
        assert!(scene.stretch.cell_count() <= 64);
        (0..6).for_each(|_| session.zoom(&mut scene, Zoom::Out));
        assert_eq!(scene.stretch.range, 0..m);
    }
}
