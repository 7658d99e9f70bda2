//! What a lesson's pictures show, in words.

use super::chart;
use crate::lesson::{Picture, State, working};
use crate::workbench::{Event, LedgerRow, RowState, Scene, human};

const MOST_ROWS: usize = 8;

/// The commands behind a picture, then the picture. While `is_asking`, it holds back what the
/// screen does.
pub fn lines(picture: &Picture, state: &State, is_asking: bool) -> Vec<String> {
    let scene = &state.scene;
    let shown = match picture {
        Picture::Nothing => return Vec::new(),
        Picture::Chart(_, drawn) => return chart::lines(drawn),
        Picture::Board | Picture::Masks | Picture::Bits => board(scene, picture.shows_rate()),
        Picture::Hashing => (scene.outcome.iter().flat_map(working))
            .map(|row| format!("{}: {}", row.label, row.values.join("; ")))
            .collect(),
        Picture::Pairs => {
            let m = scene.filter.m;
            let set = (0..m).rev().filter(|at| {
                scene
                    .cells
                    .as_ref()
                    .is_some_and(|cells| cells[*at as usize] > 0)
            });
            let set = human::list(set, "and");
            let grid = format!(
                "The grid has {m} rows and {m} columns. It is lit where rows {set} cross columns {set}."
            );
            [board(scene, !is_asking), vec![grid]].concat()
        }
    };
    [commands(state), shown].concat()
}

/// What the commands that follow an answer did.
pub fn changes(state: &State) -> Vec<String> {
    [commands(state), board(&state.scene, false)].concat()
}

fn commands(state: &State) -> Vec<String> {
    let news = state
        .transcript
        .iter()
        .filter(|(_, outcome)| !matches!(outcome.event, Event::Stats));
    let mut lines: Vec<String> = news
        .map(|(line, outcome)| format!("{}: {}", human::printable(line), outcome.report().headline))
        .collect();
    let probe = state
        .scene
        .outcome
        .as_ref()
        .and_then(|outcome| outcome.probe());
    lines.extend(
        probe
            .and_then(|probe| probe.mask.as_ref())
            .filter(|mask| mask.len() <= 16)
            .map(|mask| format!("Mask {mask}.")),
    );
    lines
}

/// The filter, what was really added and, if wanted, the rate.
pub fn board(scene: &Scene, with_rate: bool) -> Vec<String> {
    let filter = &scene.filter;
    let mut lines = vec![format!(
        "m={}, k={}. {}",
        human::commas(filter.m),
        filter.k,
        filter.fill_in_words()
    )];
    let rows = &scene.ledger[scene.ledger.len().saturating_sub(MOST_ROWS)..];
    if !rows.is_empty() {
        lines.push(format!(
            "Really added: {}.",
            rows.iter().map(row).collect::<Vec<_>>().join("; ")
        ));
    }
    lines.extend(with_rate.then(|| filter.estimate_in_words()));
    lines
}

fn row(row: &LedgerRow) -> String {
    let place = match row.positions.len() {
        1..=3 => format!(" at {}", human::list(&row.positions, "and")),
        _ => String::new(),
    };
    let state = match row.state {
        RowState::Present => "",
        RowState::Lost => ", now lost",
        RowState::Removed => ", since removed",
    };
    format!("{}{place}{state}", row.label)
}
