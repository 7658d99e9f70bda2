//! Par is checked by asking the engine about titles, with none of the solver's rules.

use bloomtutor::course::puzzle::{Board, Film, K, Puzzle, PuzzleId, PuzzleKind};
use bloomtutor::filter::{BloomFilter, Scheme};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// What the moves cost, if the engine says that they solve the puzzle.
fn judge(puzzle: &Puzzle, moves: &[usize]) -> Option<usize> {
    let filter = puzzle.filter(moves);
    let maybe = |film: &Film| filter.might_contain(film.title.as_bytes());
    let are_goals_met = (puzzle.goals.iter()).all(|goal| maybe(&goal.film) == goal.wants_maybe);
    let matches = |at| puzzle.original.unwrap().has(at) == (filter.cell(at as u64) == 1);
    let lost = puzzle.films.iter().filter(|film| !maybe(film));
    match puzzle.id.kind {
        PuzzleKind::Detective => (0..puzzle.m).all(matches).then_some(moves.len()),
        PuzzleKind::Eraser => are_goals_met.then(|| lost.count()),
        _ => are_goals_met.then_some(moves.len()),
    }
}

fn deals(seeds: u64) -> impl Iterator<Item = Puzzle> {
    PuzzleId::all().flat_map(move |id| (0..seeds).map(move |seed| Puzzle::deal(id, seed)))
}

#[test]
fn the_solution_reaches_par_on_the_engine() {
    for puzzle in deals(4) {
        assert_eq!(judge(&puzzle, &[]), None, "{puzzle:?}");
        assert_eq!(
            judge(&puzzle, &puzzle.solution),
            Some(puzzle.par),
            "{puzzle:?}"
        );
    }
}

#[test]
fn brute_force_finds_nothing_better() {
    for puzzle in deals(2).filter(|puzzle| puzzle.choices() <= 14) {
        let subset =
            |mask: u32| Vec::from_iter((0..puzzle.choices()).filter(|at| mask >> at & 1 == 1));
        let costs: Vec<usize> = (0..1 << puzzle.choices())
            .filter_map(|mask| judge(&puzzle, &subset(mask)))
            .collect();
        assert_eq!(costs.iter().min(), Some(&puzzle.par), "{puzzle:?}");
        if puzzle.id.kind == PuzzleKind::Detective {
            assert_eq!(costs.iter().filter(|cost| **cost == puzzle.par).count(), 1);
        }
    }
}

#[test]
fn films_are_where_the_engine_puts_them_and_are_what_the_rules_say() {
    for puzzle in deals(1) {
        let engine = BloomFilter::new(Scheme::Mixed, puzzle.m as u64, K).unwrap();
        let goals = puzzle.goals.iter().map(|goal| goal.film);
        for film in goals.chain(puzzle.films.iter().copied()) {
            let positions = engine.positions(film.title).map(|at| at as usize);
            assert_eq!(film.bits, positions.collect(), "{}", film.title);
        }
        let is_member = |film: &Film| puzzle.members.contains(film);
        let (start, end) = (puzzle.filter(&[]), puzzle.filter(&puzzle.solution));
        match puzzle.id.kind {
            PuzzleKind::Squeeze => {
                assert!(
                    (puzzle.members.iter()).all(|film| end.might_contain(film.title.as_bytes()))
                )
            }
            PuzzleKind::Sabotage => {
                assert!(puzzle.goals.iter().all(|goal| is_member(&goal.film)));
                assert!(!puzzle.films.iter().any(is_member));
                assert!(
                    (puzzle.films.iter()).all(|film| start.might_contain(film.title.as_bytes()))
                );
            }
            PuzzleKind::Eraser => assert!(puzzle.films.iter().all(is_member)),
            PuzzleKind::Impostor | PuzzleKind::Detective => assert_eq!(start.ones(), 0),
        }
    }
}

#[test]
fn keeping_the_busiest_bit_first_seldom_reaches_par() {
    let reaches_par = |puzzle: &Puzzle| {
        let stopped = |moves: &[usize]| {
            let filter = puzzle.filter(moves);
            let answers = puzzle.goals.iter().map(|goal| goal.film.title.as_bytes());
            answers.filter(|title| !filter.might_contain(title)).count()
        };
        let moves = (0..puzzle.par).fold(Vec::new(), |moves, _| {
            let options = (0..puzzle.m).map(|at| [&moves[..], &[at]].concat());
            options.max_by_key(|moves| stopped(moves)).unwrap()
        });
        judge(puzzle, &moves).is_some()
    };
    let puzzles = (0..20).map(|seed| crate::deal("squeeze-2", seed));
    assert!(puzzles.filter(reaches_par).count() <= 3);
}

#[test]
fn a_seed_always_gives_the_same_deal() {
    let line = |puzzle: Puzzle| {
        let names = puzzle.solution.iter().map(|choice| puzzle.name_of(*choice));
        format!("{}: {}\n", puzzle.id, Vec::from_iter(names).join(", "))
    };
    insta::assert_snapshot!(String::from_iter(deals(1).map(line)));
    assert_ne!(
        crate::deal("eraser", 0).films,
        crate::deal("eraser", 1).films
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_solver_looks_ahead_as_the_engine_plays(
        kind in 0..PuzzleKind::ALL.len(),
        seed: u64,
        picks in proptest::collection::vec(0..16usize, 1..10),
    ) {
        let puzzle = Puzzle::deal(PuzzleId { kind: PuzzleKind::ALL[kind], level: 1 }, seed);
        let (mut board, mut moves) = (Board::of(&puzzle.filter(&[])), Vec::new());
        for choice in picks.into_iter().map(|pick| pick % puzzle.choices()) {
            if let Some(next) = puzzle.after(&board, choice).filter(|_| !moves.contains(&choice)) {
                board = next;
                moves.push(choice);
            }
            prop_assert_eq!(board, Board::of(&puzzle.filter(&moves)));
            let cost = puzzle.is_solved(&board).then(|| puzzle.cost(&board, moves.len()));
            prop_assert_eq!(cost, judge(&puzzle, &moves));
        }
    }
}
