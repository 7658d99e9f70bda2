//! A puzzle being played, for every front end: moves, undo, hints and the score.

use super::solver::solve;
use super::{Board, Puzzle};
use crate::course::progress::Progress;
use crate::session::{Report, Tone};
use crate::text::human;

/// The stars for par with no help.
pub const MAX_STARS: usize = 3;

/// The stars for a score. Any solution earns one.
pub fn stars(score: u32) -> usize {
    MAX_STARS - (score as usize).min(MAX_STARS - 1)
}

/// A puzzle, and how far the player has come.
#[derive(Debug, Clone)]
pub struct Game {
    puzzle: Puzzle,
    moves: Vec<usize>,
    /// The engine's cells after `moves`.
    board: Board,
    /// The moves as they stood before each change.
    history: Vec<Vec<usize>>,
    has_strategy: bool,
    /// The moves that hints have pointed at. Each is paid for once.
    hinted: Vec<usize>,
    report: Option<Report>,
}

impl Game {
    /// A game with no moves made.
    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            board: Board::of(&puzzle.filter(&[])),
            puzzle,
            moves: Vec::new(),
            history: Vec::new(),
            has_strategy: false,
            hinted: Vec::new(),
            report: None,
        }
    }

    /// What is being played.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The films or bits that are chosen, oldest first.
    pub fn moves(&self) -> &[usize] {
        &self.moves
    }

    /// The filter as it is now.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The response to the player's last action: one line, and perhaps a paragraph of advice.
    pub fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }

    /// What is compared with par.
    pub fn cost(&self) -> usize {
        self.puzzle.cost(&self.board, self.moves.len())
    }

    /// Once it is solved, the points over par, with one more for each move that a hint gave away.
    pub fn score(&self) -> Option<u32> {
        let is_solved = self.puzzle.is_solved(&self.board);
        is_solved.then(|| (self.cost() - self.puzzle.par + self.hinted.len()) as u32)
    }

    /// Whether it is solved at par, so that nothing is left to improve.
    pub fn is_at_par(&self) -> bool {
        self.score().is_some() && self.cost() == self.puzzle.par
    }

    /// The score as a change to the learner's progress.
    pub fn progress(&self) -> Option<Progress> {
        let id = self.puzzle.id.to_string();
        Some(Progress::puzzle_score(id, self.score()?))
    }

    /// Makes a move, or takes it back if it has been made.
    pub fn toggle(&mut self, choice: usize) {
        let (mut moves, name) = (self.moves.clone(), self.puzzle.phrase(choice));
        moves.retain(|made| *made != choice);
        if moves.len() < self.moves.len() {
            self.change(moves, format!("You took back {name}."));
        } else if self.puzzle.after(&self.board, choice).is_some() {
            moves.push(choice);
            let done = self.puzzle.id.kind.wording().done;
            self.change(moves, format!("You {done} {name}."));
        } else {
            self.say(Tone::No, self.puzzle.refusal(&self.board, choice), None);
        }
    }

    /// Takes back every move. Hints stay paid for.
    pub fn restart(&mut self) {
        self.change(Vec::new(), "You are back at the start.".into());
    }

    /// Takes back the last change.
    pub fn undo(&mut self) {
        match self.history.pop() {
            Some(moves) => self.show(moves, "Undone.".into()),
            None => self.say(Tone::No, "There is nothing to undo.".into(), None),
        }
    }

    /// Gives the strategy, and after that a step towards par, whose move it returns.
    pub fn hint(&mut self) -> Option<usize> {
        let (puzzle, wording) = (&self.puzzle, self.puzzle.id.kind.wording());
        if self.is_at_par() {
            return None;
        }
        if !std::mem::replace(&mut self.has_strategy, true) {
            let price = "That was free. Further hints show a move, and cost a star.";
            self.say(Tone::No, price.into(), Some(wording.strategy));
            return None;
        }
        let (choice, verb) = match solve(puzzle, &self.board, &self.moves, puzzle.par) {
            Some(solution) => (solution.moves[self.moves.len()], wording.verb),
            None => (self.mistake()?, "take back"),
        };
        if !self.hinted.contains(&choice) {
            self.hinted.push(choice);
        }
        let hint = format!("Hint: {verb} {}.", puzzle.phrase(choice));
        self.say(Tone::No, hint, None);
        Some(choice)
    }

    /// The first move after which par was out of reach.
    fn mistake(&self) -> Option<usize> {
        let is_lost = |count: &usize| {
            let made = &self.moves[..*count];
            let board = Board::of(&self.puzzle.filter(made));
            solve(&self.puzzle, &board, made, self.puzzle.par).is_none()
        };
        let count = (1..=self.moves.len()).find(is_lost)?;
        Some(self.moves[count - 1])
    }

    fn change(&mut self, moves: Vec<usize>, headline: String) {
        if moves != self.moves {
            self.history.push(self.moves.clone());
        }
        self.show(moves, headline);
    }

    fn show(&mut self, moves: Vec<usize>, headline: String) {
        self.board = Board::of(&self.puzzle.filter(&moves));
        self.moves = moves;
        let (puzzle, board) = (&self.puzzle, &self.board);
        if self.score().is_some() {
            return self.announce_win();
        }
        let standing = puzzle.standing(board);
        if !puzzle.harmful(board).is_empty() {
            self.say(Tone::Wrong, standing, None);
        } else if puzzle.is_stuck(board, &self.moves) {
            let stuck = "A target is now out of reach. Take a move back.";
            self.say(Tone::Wrong, stuck.into(), None);
        } else {
            self.say(Tone::Neutral, format!("{headline} {standing}"), None);
        }
    }

    fn announce_win(&mut self) {
        let (cost, par) = (self.puzzle.cost_in_words(self.cost()), self.puzzle.par);
        let headline = match self.hinted.len() as u64 {
            _ if !self.is_at_par() => format!("Solved, with {cost}. Can you do it with {par}?"),
            0 => format!("Par! {cost}, and nobody can do better."),
            hints => format!("Par, with {cost} and {}.", human::plural(hints, "hint")),
        };
        let moral = self.puzzle.id.kind.wording().moral;
        self.say(Tone::Yes, headline, self.is_at_par().then_some(moral));
    }

    fn say(&mut self, tone: Tone, headline: String, advice: Option<&str>) {
        self.report = Some(Report {
            tone,
            headline,
            details: Vec::from_iter(advice.map(str::to_owned)),
        });
    }
}
