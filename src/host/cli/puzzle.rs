//! `bloomtutor puzzle`.

use std::io::{self, Write};
use std::process::ExitCode;

use serde::Serialize;

use super::display::{self, DisplayOptions};
use super::open_store;
use crate::app::puzzle::{PuzzleMenu, PuzzleScreen};
use crate::course::puzzle::{Bits, Board, Film, K, MAX_RANDOM_SEED, Puzzle, PuzzleId, PuzzleKind};
use crate::host::plain;
use crate::text::{human, number};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  bloomtutor puzzle                        Choose from a menu
  bloomtutor puzzle detective-2 --seed 7   The same deal for everyone
  bloomtutor puzzle --json --seed 7        Every puzzle and its solution, as data")]
pub struct Args {
    #[arg(help = format!(
        "One of {}, with a level as in detective-2",
        human::list(PuzzleKind::ALL, "or")
    ))]
    id: Option<PuzzleId>,
    /// Deal the same films every time
    #[arg(long, value_name = "N", value_parser = number::count)]
    seed: Option<u64>,
    /// Print one JSON object a line, with the solution, and ask nothing
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, display: DisplayOptions) -> anyhow::Result<ExitCode> {
    let seed = args
        .seed
        .unwrap_or_else(|| fastrand::u64(..=MAX_RANDOM_SEED));
    if args.json {
        let mut out = io::stdout().lock();
        for id in PuzzleId::all().filter(|id| args.id.is_none_or(|wanted| wanted == *id)) {
            let line = serde_json::to_string(&PuzzleJson::new(&Puzzle::deal(id, seed)))?;
            writeln!(out, "{line}")?;
        }
    } else if display.is_plain() {
        plain::puzzle::play(&mut display::dialogue(), args.id, seed, &mut open_store()?)?;
    } else if let Some(id) = args.id {
        return display.open(PuzzleScreen::new(id, seed));
    } else {
        return display.open(PuzzleMenu::new(args.seed));
    }
    Ok(ExitCode::SUCCESS)
}

#[derive(Serialize)]
struct PuzzleJson {
    id: String,
    prompt: String,
    par: usize,
    solution: Vec<String>,
    seed: u64,
    m: usize,
    k: u32,
    cells: Vec<u8>,
    original: Option<Vec<usize>>,
    goals: Vec<FilmJson>,
    films: Vec<FilmJson>,
}

#[derive(Serialize)]
struct FilmJson {
    title: &'static str,
    positions: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wants_maybe: Option<bool>,
}

impl PuzzleJson {
    fn new(puzzle: &Puzzle) -> Self {
        let positions = |bits: Bits| bits.iter().collect();
        let film = |film: Film, wants_maybe| FilmJson {
            title: film.title,
            positions: positions(film.bits),
            wants_maybe,
        };
        let start = Board::of(&puzzle.filter(&[]));
        Self {
            id: puzzle.id.to_string(),
            prompt: puzzle.prompt(),
            par: puzzle.par,
            solution: (puzzle.solution.iter().map(|choice| puzzle.name_of(*choice))).collect(),
            seed: puzzle.seed,
            m: puzzle.m,
            k: K,
            cells: (0..puzzle.m).map(|at| start.cell(at)).collect(),
            original: puzzle.original.map(positions),
            goals: (puzzle
                .goals
                .iter()
                .map(|goal| film(goal.film, Some(goal.wants_maybe))))
            .collect(),
            films: puzzle.films.iter().map(|each| film(*each, None)).collect(),
        }
    }
}
