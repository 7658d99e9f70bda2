//! Puzzles, line by line.

use std::io;

use super::Dialogue;
use crate::course::progress::{Progress, ProgressStore};
use crate::course::puzzle::{self, Bits, Film, Game, MAX_STARS, Puzzle, PuzzleId, PuzzleKind};
use crate::text::human;

const COMMANDS: &str = "You can also type: undo, hint, show, restart, new, next or quit.";

/// Plays `id`, or the puzzle that the learner picks, and any that they go on to.
pub fn play(
    dialogue: &mut Dialogue,
    id: Option<PuzzleId>,
    seed: u64,
    store: &mut ProgressStore,
) -> io::Result<()> {
    let id = match id {
        None => choose(dialogue, store.progress())?,
        id => id,
    };
    let Some(id) = id else { return Ok(()) };
    let mut game = start(dialogue, id, seed)?;
    while let Some(line) = dialogue.ask("Move")? {
        let &Puzzle { id, seed, .. } = game.puzzle();
        match line.to_lowercase().as_str() {
            "new" => game = start(dialogue, id, seed.wrapping_add(1))?,
            "next" => match id.next() {
                Some(next) => game = start(dialogue, next, seed)?,
                None => return dialogue.say("That was the last puzzle."),
            },
            "show" => show(dialogue, &game)?,
            "" | "help" | "?" => guide(dialogue, id.kind)?,
            "hint" => {
                game.hint();
                (game.report().iter()).try_for_each(|report| dialogue.report(report))?;
            }
            "undo" => act(dialogue, &mut game, Game::undo, store)?,
            "restart" => act(dialogue, &mut game, Game::restart, store)?,
            typed => match moves(game.puzzle(), typed) {
                Ok(moves) => moves.into_iter().try_for_each(|choice| {
                    act(dialogue, &mut game, |game| game.toggle(choice), store)
                })?,
                Err(problem) => dialogue.say(format!("{problem} {COMMANDS}"))?,
            },
        }
    }
    Ok(())
}

fn choose(dialogue: &mut Dialogue, progress: &Progress) -> io::Result<Option<PuzzleId>> {
    for kind in PuzzleKind::ALL {
        let best = |id: PuzzleId| id.best(progress).map_or(0, puzzle::stars);
        let stars = human::list(kind.levels().map(best), "and");
        let summary = kind.wording().summary;
        dialogue.say(format!("{kind}: {summary}. Stars by level: {stars}."))?;
    }
    let current = PuzzleId::current(progress);
    dialogue.say(format!(
        "Press Enter for {current}, or type another puzzle's name and level."
    ))?;
    while let Some(line) = dialogue.ask("Puzzle")? {
        match line.parse() {
            _ if line.is_empty() => return Ok(Some(current)),
            Ok(id) => return Ok(Some(id)),
            Err(error) => dialogue.warn(Some(error))?,
        }
    }
    Ok(None)
}

fn start(dialogue: &mut Dialogue, id: PuzzleId, seed: u64) -> io::Result<Game> {
    let game = Game::new(Puzzle::deal(id, seed));
    dialogue.say(format!(
        "Puzzle {id}, seed {seed}. Par is {}.",
        game.puzzle().par
    ))?;
    dialogue.say(game.puzzle().prompt())?;
    show(dialogue, &game)?;
    guide(dialogue, id.kind)?;
    Ok(game)
}

fn guide(dialogue: &mut Dialogue, kind: PuzzleKind) -> io::Result<()> {
    let name = if kind.chooses_bits() {
        "a bit's number"
    } else {
        "a title"
    };
    let verb = kind.wording().verb;
    dialogue.say(format!(
        "Type {name} to {verb} it, and again to take it back. {COMMANDS}"
    ))
}

/// The moves on one line, or why they cannot be read. The start of a title is enough.
fn moves(puzzle: &Puzzle, typed: &str) -> Result<Vec<usize>, String> {
    let (kind, last) = (puzzle.id.kind, puzzle.choices() - 1);
    let name = |choice: &usize| puzzle.name_of(*choice).to_lowercase();
    let find = |part: &str| {
        let starts = (0..=last).filter(|choice| name(choice).starts_with(part));
        let exact = (0..=last).find(|choice| name(choice) == part);
        let part = human::quoted(part);
        match (exact, &starts.collect::<Vec<_>>()[..]) {
            (Some(choice), _) => Ok(choice),
            _ if kind.chooses_bits() => Err(format!("{part} is not a bit from 0 to {last}.")),
            (_, &[choice]) => Ok(choice),
            (_, []) => Err(format!(
                "{part} is not a film that you can {}.",
                kind.wording().verb
            )),
            (_, several) => {
                let titles = several.iter().map(|choice| puzzle.name_of(*choice));
                Err(format!("{part} could be {}.", human::list(titles, "or")))
            }
        }
    };
    let typed = typed
        .strip_prefix(&format!("{} ", kind.wording().verb))
        .unwrap_or(typed);
    let parts = typed.split(|c| c == ',' || c == ' ' && kind.chooses_bits());
    let parts = parts.map(|part| part.trim().trim_matches('"'));
    parts
        .filter(|part| !matches!(*part, "" | "bit"))
        .map(find)
        .collect()
}

/// Changes the game, says what came of it, and keeps the score if it is now solved.
fn act(
    dialogue: &mut Dialogue,
    game: &mut Game,
    change: impl FnOnce(&mut Game),
    store: &mut ProgressStore,
) -> io::Result<()> {
    let before = *game.board();
    change(game);
    (game.report().iter()).try_for_each(|report| dialogue.report(report))?;
    let (puzzle, board) = (game.puzzle(), game.board());
    if *board != before {
        dialogue.say(format!("  {}", cells(game)))?;
    }
    let spared = puzzle
        .films
        .iter()
        .filter(|_| puzzle.id.kind.chooses_bits());
    for &film in puzzle.goals.iter().map(|goal| &goal.film).chain(spared) {
        if board.might_contain(film) != before.might_contain(film) {
            dialogue.say(format!(
                "  {} now answers {}.",
                film.title,
                answer(game, film)
            ))?;
        }
    }
    if let Some((score, progress)) = game.score().zip(game.progress()) {
        store.record(progress);
        dialogue.warn(store.take_notice())?;

        let stars = puzzle::stars(score);
        dialogue.say(format!(
            "{stars} of {MAX_STARS} stars. Type next for the next puzzle, or new for a new deal."
        ))?;
    }
    Ok(())
}

fn show(dialogue: &mut Dialogue, game: &Game) -> io::Result<()> {
    let (puzzle, wording) = (game.puzzle(), game.puzzle().id.kind.wording());
    if let Some(original) = puzzle.original {
        dialogue.say(format!("{}. {}", wording.original, bits(puzzle, original)))?;
    }
    dialogue.say(format!("Your filter. {}", cells(game)))?;
    let goals: Vec<Film> = puzzle.goals.iter().map(|goal| goal.film).collect();
    for (heading, films) in [(wording.goals, &goals), (wording.films, &puzzle.films)] {
        if !films.is_empty() {
            dialogue.say(format!("{heading}, with their positions and answers:"))?;
        }
        for &film in films {
            let (positions, answer) = (human::list(film.bits.iter(), "and"), answer(game, film));
            let role = if puzzle.alarm() == Some(film) {
                " (must answer no)"
            } else {
                ""
            };
            dialogue.say(format!("  {}{role}: {positions}; {answer}", film.title))?;
        }
    }
    if game.moves().is_empty() {
        return Ok(());
    }
    let names = game.moves().iter().map(|choice| puzzle.name_of(*choice));
    let (names, cost) = (human::list(names, "and"), puzzle.cost_in_words(game.cost()));
    dialogue.say(format!("You have {} {names}: {cost}.", wording.done))
}

fn answer(game: &Game, film: Film) -> &'static str {
    if game.board().might_contain(film) {
        "maybe"
    } else {
        "no"
    }
}

fn cells(game: &Game) -> String {
    let (puzzle, board) = (game.puzzle(), game.board());
    if puzzle.id.kind != PuzzleKind::Sabotage {
        return bits(puzzle, board.ones());
    }
    let counters = (0..puzzle.m).map(|at| format!("{at} is {}", board.cell(at)));
    format!("Counter {}.", human::list(counters, "and"))
}

fn bits(puzzle: &Puzzle, ones: Bits) -> String {
    let list = |bits: Bits| match bits.is_empty() {
        true => "none".to_owned(),
        false => human::list(bits.iter(), "and"),
    };
    let zeros = Bits::from_iter(0..puzzle.m) - ones;
    format!("Bits at 1: {}. Bits at 0: {}.", list(ones), list(zeros))
}
