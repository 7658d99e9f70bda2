//! What a move does, what is left to do, and what it has cost, for each kind.

use super::board::union;
use super::{Bits, Board, Film, K, Puzzle, PuzzleKind};

impl Puzzle {
    /// The board after a move, or `None` if the move would change nothing that it is meant to.
    /// The solver looks ahead with this, and a test holds it to what the engine does.
    pub fn after(&self, board: &Board, choice: usize) -> Option<Board> {
        let mut next = *board;
        for at in self.bits_of(choice).iter() {
            let value = match self.id.kind {
                PuzzleKind::Impostor | PuzzleKind::Detective => 1,
                PuzzleKind::Squeeze if self.original?.has(at) => return None,
                PuzzleKind::Squeeze | PuzzleKind::Eraser | PuzzleKind::Sabotage => {
                    board.cell(at).checked_sub(1)?
                }
            };
            next.set(at, value);
        }
        Some(next)
    }

    /// What is compared with par: the moves made, or the members lost.
    pub fn cost(&self, board: &Board, moves: usize) -> usize {
        let lost = (self.films.iter()).filter(|film| !board.might_contain(**film));
        match self.id.kind {
            PuzzleKind::Eraser => lost.count(),
            _ => moves,
        }
    }

    /// The least that it can cost to meet this many [`needs`](Self::needs).
    pub(super) fn least_cost(&self, needs: usize) -> usize {
        match self.id.kind {
            PuzzleKind::Impostor | PuzzleKind::Detective => needs.div_ceil(K as usize),
            PuzzleKind::Squeeze | PuzzleKind::Sabotage => needs.min(1),
            PuzzleKind::Eraser => 0,
        }
    }

    /// Whether every goal is met.
    pub fn is_solved(&self, board: &Board) -> bool {
        self.needs(board).is_empty() && self.harmful(board).is_empty()
    }

    /// The set bits that rule out a solution until some move is taken back.
    pub fn harmful(&self, board: &Board) -> Bits {
        match self.id.kind {
            PuzzleKind::Detective => board.ones() - self.wanted(),
            _ => union(self.alarm().filter(|alarm| board.might_contain(*alarm))) - self.wanted(),
        }
    }

    /// The film that answers no at the start, and must go on doing so.
    pub fn alarm(&self) -> Option<Film> {
        let goal = self.goals.last()?;
        (self.id.kind == PuzzleKind::Impostor && !goal.wants_maybe).then_some(goal.film)
    }

    /// The bits that a solution must leave set.
    pub fn wanted(&self) -> Bits {
        let targets = self.goals.iter().filter(|goal| goal.wants_maybe);
        match self.id.kind {
            PuzzleKind::Detective => self.original.unwrap_or_default(),
            _ => union(targets.map(|goal| goal.film)),
        }
    }

    /// The bits at which a move can bring the goal nearer.
    pub fn useful(&self) -> Bits {
        let goals = union(self.goals.iter().map(|goal| goal.film));
        match self.id.kind {
            PuzzleKind::Impostor | PuzzleKind::Detective => self.wanted(),
            _ => goals - self.original.unwrap_or_default(),
        }
    }

    /// Whether something is left to do that no further move can touch.
    pub(super) fn is_stuck(&self, board: &Board, made: &[usize]) -> bool {
        let open = (0..self.choices())
            .filter(|choice| !made.contains(choice) && self.after(board, *choice).is_some());
        let in_reach = Bits::from_iter(open.flat_map(|choice| self.bits_of(choice).iter()));
        (self.needs(board).iter()).any(|need| (*need & in_reach).is_empty())
    }

    /// What is left to do, as sets of bits. Some further move must touch each set.
    pub(super) fn needs(&self, board: &Board) -> Vec<Bits> {
        let unmet = self.goals.iter().filter(|goal| !goal.is_met(board));
        match self.id.kind {
            PuzzleKind::Impostor | PuzzleKind::Detective => {
                let missing = self.wanted() - board.ones();
                missing.iter().map(Bits::only).collect()
            }
            _ => unmet.map(|goal| goal.film.bits).collect(),
        }
    }
}
