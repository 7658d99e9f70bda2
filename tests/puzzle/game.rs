//! Moves, undo, hints and scores.

use bloomtutor::course::puzzle::{Game, Puzzle, PuzzleId, PuzzleKind, stars};

use crate::deal;

fn play_solution(game: &mut Game) {
    for choice in game.puzzle().solution.clone() {
        game.toggle(choice);
    }
}

#[test]
fn hints_lead_to_par_from_any_mess() {
    for id in PuzzleId::all() {
        let mut game = Game::new(Puzzle::deal(id, 3));
        (0..game.puzzle().choices()).for_each(|choice| game.toggle(choice));
        assert_eq!(game.hint(), None, "the strategy comes first");
        for _ in 0..2 * game.puzzle().choices() {
            game.hint()
                .into_iter()
                .for_each(|choice| game.toggle(choice));
        }
        assert!(game.is_at_par(), "{id}");
    }
}

#[test]
fn the_strategy_is_free_and_each_move_given_away_is_paid_for_once() {
    let mut game = Game::new(deal("impostor", 1));
    game.hint();
    play_solution(&mut game);
    assert_eq!(game.score(), Some(0));
    game.restart();
    assert_eq!(game.hint(), game.hint());
    game.restart();
    play_solution(&mut game);
    assert_eq!(game.score(), Some(1));
    assert_eq!([0, 1, 2, 9].map(stars), [3, 2, 1, 1]);
}

#[test]
fn undo_takes_back_moves_and_restarts() {
    for kind in PuzzleKind::ALL {
        let mut game = Game::new(Puzzle::deal(PuzzleId { kind, level: 1 }, 1));
        let start = *game.board();
        play_solution(&mut game);
        game.restart();
        assert_eq!((*game.board(), game.score()), (start, None));
        game.undo();
        assert_eq!(game.score(), Some(0));
        (0..=game.moves().len()).for_each(|_| game.undo());
        assert_eq!(*game.board(), start);
        assert_eq!(game.report().unwrap().headline, "There is nothing to undo.");
    }
}

#[test]
fn a_useless_move_is_refused_with_its_reason() {
    let mut game = Game::new(deal("squeeze", 1));
    game.toggle(game.puzzle().original.unwrap().iter().next().unwrap());
    assert!(game.moves().is_empty());
    assert!(
        game.report()
            .unwrap()
            .headline
            .contains("a 1 turns nobody away")
    );
}
