//! The puzzle menu and the game.

use std::time::Duration;

use bloomtutor::app::puzzle::{PuzzleMenu, PuzzleScreen};
use bloomtutor::app::{Key, Offscreen};
use bloomtutor::course::puzzle::{Puzzle, PuzzleId, PuzzleKind};

use crate::{App, Looking, styled};

fn playing(id: PuzzleId) -> (App, Puzzle) {
    (App::on(PuzzleScreen::new(id, 1)), Puzzle::deal(id, 1))
}

/// Clicks a film's title, or a bit's number.
fn click(app: &mut Offscreen, puzzle: &Puzzle, choice: usize) {
    let name = puzzle.name_of(choice);
    if !puzzle.id.kind.chooses_bits() {
        app.click_on(&format!("□ {name} "));
        return;
    }
    let text = app.text();
    let is_numbers = |(_, line): &(u16, &str)| {
        line.split_whitespace()
            .collect::<String>()
            .contains("9876543210")
    };
    let (row, line) = (0..).zip(text.lines()).find(is_numbers).unwrap();
    let before = &line[..line.find(&format!(" {name} ")).unwrap()];
    app.click((before.chars().count() + name.len()) as u16, row);
}

#[test]
fn each_kind_after_one_move() {
    for kind in PuzzleKind::ALL {
        let (mut app, puzzle) = playing(PuzzleId { kind, level: 2 });
        click(&mut app, &puzzle, puzzle.solution[0]);
        insta::assert_snapshot!(kind.to_string(), styled(app.press(Key::Down)));
    }
}

#[test]
fn every_puzzle_is_won_by_mouse_and_fits_every_window() {
    for id in PuzzleId::all() {
        let (mut app, puzzle) = playing(id);
        let goals = puzzle.goals.iter().map(|goal| &goal.film);
        let films: Vec<_> = goals.chain(&puzzle.films).collect();
        for (columns, rows) in [(60, 18), (61, 40), (79, 23), (240, 18), (240, 80), (80, 24)] {
            app.resize(columns, rows);
            films.iter().for_each(|film| _ = app.shows(film.title));
        }
        let ending = |text: &str| text.rsplit(' ').next().unwrap().to_owned();
        let wording = id.kind.wording();
        app.shows(&ending(&puzzle.prompt()));
        app.type_text("h").shows(&ending(wording.strategy));
        (puzzle.solution.iter()).for_each(|choice| click(&mut app, &puzzle, *choice));
        app.shows("★★★  Par!").shows(&ending(wording.moral));
        assert_eq!(id.best(app.progress()), Some(0));
    }
}

#[test]
fn a_solution_over_par_can_be_improved_and_the_best_score_is_kept() {
    let mut app = App::on(PuzzleMenu::new(Some(1)));
    app.shows("★ 0 of 45")
        .press(Key::Enter)
        .shows("Impostor 1, seed 1");
    app.type_text(" j j jj ")
        .shows("★★☆  Solved, with 4 films added. Can you do it with 3?");
    app.type_text("kk ").shows("★★★  Par!");
    app.type_text("u").shows("★★☆  Solved").shows("best ★★★");
    app.type_text("u").press(Key::Enter).shows("Impostor 1");
    app.type_text("n")
        .shows("Impostor 1, seed 2")
        .shows("0 films added");
    app.press(Key::Tab).shows("Impostor 2, seed 2");
    app.press(Key::Esc).shows("★ 3 of 45");
    insta::assert_snapshot!(styled(&app));
    app.restarted()
        .type_text("z")
        .shows("★ 3 of 45")
        .shows("[2 ☆☆☆]");
}

#[test]
fn a_win_is_animated_and_then_the_app_sleeps() {
    let id = "impostor".parse().unwrap();
    let screen = Box::new(PuzzleScreen::new(id, 1));
    let mut app = App::with(Some(screen), |settings| settings.motion = true);
    app.type_text(" j jjj ")
        .wait(Duration::from_millis(50))
        .shows("▲")
        .hides("Par!");
    app.wait(Duration::from_millis(700)).hides("▲").shows("▐★▌");
    assert!(!app.is_idle());
    app.wait(Duration::from_secs(1)).hides("▐★▌");
    assert!(app.is_idle());
    app.press(Key::Enter).shows("Impostor 2");
}
