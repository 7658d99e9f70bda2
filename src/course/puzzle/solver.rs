//! The best solution of a puzzle, and the chance that greedy play finds one as good.

use super::{Bits, Board, Puzzle};

/// The cheapest way to finish a puzzle.
#[derive(Debug)]
pub struct Solution {
    pub moves: Vec<usize>,
    pub cost: usize,
    /// How many solutions the search met at this cost.
    pub ways: usize,
}

/// The cheapest solution that starts with the moves `made`, which led to `board`.
pub fn solve(puzzle: &Puzzle, board: &Board, made: &[usize], max_cost: usize) -> Option<Solution> {
    let mut search = Search {
        puzzle,
        moves: made.to_vec(),
        max_cost,
        best: None,
    };
    search.visit(board, made.iter().copied().collect());
    search.best
}

/// Branch and bound. No move lowers the cost or undoes harm, so a bad branch stays bad.
struct Search<'a> {
    puzzle: &'a Puzzle,
    moves: Vec<usize>,
    max_cost: usize,
    best: Option<Solution>,
}

impl Search<'_> {
    /// Order makes no difference, so a move that has been `tried` is left out of later branches.
    fn visit(&mut self, board: &Board, mut tried: Bits) {
        let puzzle = self.puzzle;
        let (cost, needs) = (puzzle.cost(board, self.moves.len()), puzzle.needs(board));
        if cost + puzzle.least_cost(needs.len()) > self.max_cost
            || !puzzle.harmful(board).is_empty()
        {
            return;
        }
        let Some(&need) = needs.first() else {
            let equal = self.best.take().filter(|best| best.cost == cost);
            self.max_cost = cost;
            self.best = Some(Solution {
                moves: self.moves.clone(),
                cost,
                ways: 1 + equal.map_or(0, |best| best.ways),
            });
            return;
        };
        for choice in 0..puzzle.choices() {
            if !tried.has(choice)
                && !(puzzle.bits_of(choice) & need).is_empty()
                && let Some(next) = puzzle.after(board, choice)
            {
                tried = tried | Bits::only(choice);
                self.moves.push(choice);
                self.visit(&next, tried);
                self.moves.pop();
            }
        }
    }
}

/// The chance of reaching par by always making the move that gains most for its cost, and
/// choosing at random between equals.
pub fn greedy_chance(puzzle: &Puzzle, board: &Board, made: Bits) -> f64 {
    let cost = puzzle.cost(board, made.len());
    let remaining = distance(puzzle, board);
    if cost > puzzle.par || remaining == 0 {
        return f64::from(cost <= puzzle.par);
    }
    let weigh = |choice| {
        let next = puzzle.after(board, choice)?;
        let gain = (remaining - distance(puzzle, &next)) as f64;
        let price = (puzzle.cost(&next, made.len() + 1) - cost) as f64;
        let worth = gain / price.max(0.5);
        (puzzle.harmful(&next).is_empty()).then_some((worth, choice, next))
    };
    let open = (0..puzzle.choices()).filter(|choice| !made.has(*choice));
    let mut options: Vec<_> = open.filter_map(weigh).collect();
    let most = options.iter().map(|option| option.0).fold(0.0, f64::max);
    options.retain(|option| option.0 == most);
    let chances = (options.iter())
        .map(|(_, choice, next)| greedy_chance(puzzle, next, made | Bits::only(*choice)));
    chances.sum::<f64>() / options.len().max(1) as f64
}

/// The steps left: one for each bit to set or clear, and more for a counter that stands higher.
fn distance(puzzle: &Puzzle, board: &Board) -> usize {
    let steps = |need: &Bits| need.iter().map(|at| board.cell(at).max(1)).min();
    (puzzle.needs(board).iter().filter_map(steps))
        .map(usize::from)
        .sum()
}
