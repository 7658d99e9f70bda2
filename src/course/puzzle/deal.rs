//! Deals films at random until they make a puzzle that greedy play would probably not solve.

use super::board::union;
use super::solver::{Solution, greedy_chance, solve};
use super::{Bits, Board, Film, Goal, K, Puzzle, PuzzleId, PuzzleKind, empty_filter};
use crate::course::drill::SeededRng;
use crate::session::films;

/// The longest title that fits beside the bits.
const MAX_TITLE: usize = 14;
/// The most that greedy play may owe to luck, at each level.
const MAX_GREEDY_CHANCE: [f64; 3] = [0.25, 0.15, 0.1];

/// The size of one level.
#[derive(Debug, Clone, Copy)]
struct Recipe {
    m: usize,
    goals: usize,
    films: usize,
    par: usize,
}

impl Recipe {
    fn of(id: PuzzleId) -> Self {
        let levels = match id.kind {
            PuzzleKind::Impostor => [(12, 3, 6, 3), (14, 3, 8, 4), (16, 4, 8, 5)],
            PuzzleKind::Detective => [(12, 0, 9, 4), (14, 0, 11, 4), (16, 0, 12, 5)],
            PuzzleKind::Squeeze => [(12, 7, 0, 3), (14, 10, 0, 4), (16, 12, 0, 5)],
            PuzzleKind::Eraser => [(10, 3, 6, 3), (13, 4, 8, 4), (16, 5, 8, 4)],
            PuzzleKind::Sabotage => [(12, 2, 6, 3), (14, 3, 8, 4), (16, 4, 9, 5)],
        };
        let (m, goals, films, par) = levels[usize::from(id.level) - 1];
        Self {
            m,
            goals,
            films,
            par,
        }
    }
}

impl Puzzle {
    /// The puzzle for this seed, which is the same on every platform.
    pub fn deal(id: PuzzleId, seed: u64) -> Self {
        let recipe = Recipe::of(id);
        let mut deck = Deck::new(id, seed, recipe.m);
        let empty = Self {
            id,
            seed,
            m: recipe.m,
            members: Vec::new(),
            goals: Vec::new(),
            films: Vec::new(),
            original: None,
            par: recipe.par,
            solution: Vec::new(),
        };
        loop {
            deck.drawn = 0;
            let mut puzzle = empty.clone();
            if puzzle.lay_out(recipe, &mut deck).is_some()
                && let Some(solution) = puzzle.solution_if_good()
            {
                return Self { solution, ..puzzle };
            }
        }
    }

    /// `None` if the deck runs out of the films that are called for.
    fn lay_out(&mut self, recipe: Recipe, deck: &mut Deck) -> Option<()> {
        let any = |_| true;
        let sharing = |others: Bits, least| move |bits: Bits| (bits & others).len() >= least;
        match self.id.kind {
            PuzzleKind::Impostor => {
                self.aim(&deck.draw(recipe.goals, any)?, true);
                let wanted = self.wanted();
                let alarms = usize::from(self.id.level > 1);
                let is_near = |bits: Bits| matches!((bits - wanted).len(), 1 | 2);
                self.aim(&deck.draw(alarms, is_near)?, false);
                self.films = deck.draw(recipe.films, sharing(wanted, 2))?;
            }
            PuzzleKind::Detective => {
                self.films = deck.draw(recipe.par, any)?;
                let set = union(self.films.iter().copied());
                (set.len() > 2 * recipe.par).then_some(())?;
                let with_alibis = deck.draw(2, |bits| (bits - set).len() == 1)?;
                self.films.extend(with_alibis);
                let innocent = recipe.films - self.films.len();
                self.films.extend(deck.draw(innocent, sharing(set, 3))?);
                self.original = Some(set);
            }
            PuzzleKind::Squeeze => {
                self.members = deck.draw(2, any)?;
                let set = union(self.members.iter().copied());
                let strangers = deck.draw(recipe.goals, |bits| (bits - set).len() >= 2)?;
                self.aim(&strangers, false);
                self.original = Some(set);
            }
            PuzzleKind::Eraser => {
                let targets = deck.draw(recipe.goals, any)?;
                self.aim(&targets, false);
                self.films = deck.draw(recipe.films, sharing(self.useful(), 2))?;
                self.members = [targets, self.films.clone()].concat();
                let shared = union(self.films.iter().copied());
                (self.useful() - shared).is_empty().then_some(())?;
            }
            PuzzleKind::Sabotage => {
                let targets = deck.draw(recipe.goals, any)?;
                self.aim(&targets, false);
                let others = deck.draw(recipe.par + 1, sharing(self.useful(), 2))?;
                self.members = [targets, others].concat();
                let (set, useful) = (union(self.members.iter().copied()), self.useful());
                let helps = |bits| sharing(set, 3)(bits) && sharing(useful, 1)(bits);
                self.films = deck.draw(recipe.films, helps)?;
            }
        }
        self.films.sort_by_key(|film| film.title);
        Some(())
    }

    fn aim(&mut self, films: &[Film], wants_maybe: bool) {
        let goals = films.iter().map(|&film| Goal { film, wants_maybe });
        self.goals.extend(goals);
    }

    fn solution_if_good(&self) -> Option<Vec<usize>> {
        let start = Board::of(&self.filter(&[]));
        let mut best = solve(self, &start, &[], self.par).filter(|best| best.cost == self.par)?;
        let is_fair = match self.id.kind {
            // The detective must be able to name the very films that were added.
            PuzzleKind::Detective => best.ways == 1,
            _ => self.alarm().is_none() || self.is_alarm_in_the_way(&start, &best),
        };
        let max_chance = MAX_GREEDY_CHANCE[usize::from(self.id.level) - 1];
        best.moves.sort_unstable();
        (is_fair && greedy_chance(self, &start, Bits::default()) <= max_chance)
            .then_some(best.moves)
    }

    /// Whether the alarm rules out some solution that would otherwise be as good as `best`.
    fn is_alarm_in_the_way(&self, start: &Board, best: &Solution) -> bool {
        let mut without = self.clone();
        without.goals.pop();
        solve(&without, start, &[], self.par)
            .is_some_and(|other| other.cost < best.cost || other.ways > best.ways)
    }
}

/// Films with their positions in a filter of one size. No two have the same positions.
struct Deck {
    films: Vec<Film>,
    /// How many at the front are in the present deal.
    drawn: usize,
    rng: SeededRng,
}

impl Deck {
    fn new(id: PuzzleId, seed: u64, m: usize) -> Self {
        let mut rng = SeededRng::new(&id.to_string(), seed);
        let is_easy_to_type = |title: &&str| title.is_ascii() && title.len() <= MAX_TITLE;
        let mut titles: Vec<_> = films().filter(is_easy_to_type).collect();
        rng.shuffle(&mut titles);
        let (filter, mut films) = (empty_filter(id.kind, m), Vec::<Film>::new());
        for title in titles {
            let positions = filter.positions(title.as_bytes());
            let bits = Bits::from_iter(positions.into_iter().map(|at| at as usize));
            if bits.len() == K as usize && films.iter().all(|film| film.bits != bits) {
                films.push(Film { title, bits });
            }
        }
        Self {
            films,
            drawn: 0,
            rng,
        }
    }

    /// The next `count` films, in a random order, whose bits are suitable.
    fn draw(&mut self, count: usize, suits: impl Fn(Bits) -> bool) -> Option<Vec<Film>> {
        let (start, last) = (self.drawn, self.films.len() - 1);
        for next in start..=last {
            if self.drawn == start + count {
                break;
            }
            let pick = self.rng.roll(next as u64..=last as u64);
            self.films.swap(next, pick as usize);
            if suits(self.films[next].bits) {
                self.films.swap(self.drawn, next);
                self.drawn += 1;
            }
        }
        (self.drawn == start + count).then(|| self.films[start..self.drawn].to_vec())
    }
}
