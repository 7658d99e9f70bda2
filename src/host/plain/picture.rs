//! What a lesson's pictures show, in words.

use super::chart;
use crate::course::lesson::State;
use crate::course::picture::{Live, Picture};
use crate::session::{Event, LedgerRow, Probe, RowState, Scene, WorkingRow};
use crate::text::human;

const MAX_COMMANDS: usize = 3;
const MAX_ROWS: usize = 8;

/// The commands behind a picture, then the picture. While `is_asking`, it holds back what the
/// screen does.
pub fn lines(picture: &Picture, state: &State, is_asking: bool) -> Vec<String> {
    let scene = &state.scene;
    let shown = match picture {
        Picture::Dials(live) => return live.describe(is_asking),
        Picture::Nothing => return Vec::new(),
        Picture::Chart(_, drawn) => return chart::lines(drawn),
        Picture::Board | Picture::Masks | Picture::Bits | Picture::Sharing => {
            let mask = scene.probe().and_then(|probe| probe.mask.as_ref());
            let mask = mask.filter(|mask| picture.shows_masks() && mask.len() <= 16);
            let mask = mask.map(|mask| format!("Mask {mask}."));
            mask.into_iter()
                .chain(board(scene, picture.shows_rate(), is_asking))
                .collect()
        }
        Picture::Hashing(last) => {
            let working = |probe: &Probe| probe.working(&scene.filter, Probe::SHORT_DIGEST);
            let rows = scene.probe().into_iter().flat_map(working);
            WorkingRow::in_words(rows.filter(|row| row.stage <= *last))
        }
        Picture::Pairs => {
            let m = scene.filter.m;
            let set = scene.filter.bit0.left_to_right(0..m).filter(|at| {
                scene
                    .cells
                    .as_ref()
                    .is_some_and(|cells| cells[*at as usize] > 0)
            });
            let set = human::list(set, "and");
            let grid = format!(
                "The grid has {m} rows and {m} columns. It is lit where rows {set} cross columns {set}."
            );
            [board(scene, !is_asking, is_asking), vec![grid]].concat()
        }
        _ => (picture.live()).map_or_else(Vec::new, |live| live.describe(is_asking)),
    };
    [commands(state), shown].concat()
}

/// What the commands that follow an answer did.
pub fn changes(state: &State) -> Vec<String> {
    [commands(state), board(&state.scene, false, false)].concat()
}

/// The last few commands; the board says what the earlier ones came to.
fn commands(state: &State) -> Vec<String> {
    let recent = &state.transcript[state.transcript.len().saturating_sub(MAX_COMMANDS)..];
    let news = recent
        .iter()
        .filter(|(_, outcome)| !matches!(outcome.event, Event::Stats(_)));
    news.map(|(line, outcome)| format!("{}: {}", human::printable(line), outcome.report().headline))
        .collect()
}

/// The filter, what was really added and, if wanted, the rate.
pub fn board(scene: &Scene, with_rate: bool, is_asking: bool) -> Vec<String> {
    let filter = &scene.filter;
    let mut lines = vec![format!(
        "m={}, k={}. {}",
        human::commas(filter.m),
        filter.k,
        filter.fill_in_words()
    )];
    lines.extend(filter.conventions_in_words());
    let rows = &scene.ledger[scene.ledger.len().saturating_sub(MAX_ROWS)..];
    if !rows.is_empty() {
        lines.push(format!(
            "Really added: {}.",
            rows.iter()
                .map(|entry| row(entry, is_asking))
                .collect::<Vec<_>>()
                .join("; ")
        ));
    }
    lines.extend(with_rate.then(|| filter.estimate_in_words()));
    lines
}

fn row(row: &LedgerRow, is_asking: bool) -> String {
    let place = match row.positions.len() {
        1..=3 => format!(" at {}", human::list(&row.positions, "and")),
        _ => String::new(),
    };
    let state = match if is_asking {
        row.state.without_answer()
    } else {
        row.state
    } {
        RowState::Present => "",
        RowState::Lost => ", now lost",
        RowState::Removed => ", since removed",
    };
    format!("{}{place}{state}", row.label)
}
