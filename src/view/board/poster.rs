//! The board for the back row: the bits and the verdict in big type, and little else.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use tui_big_text::{BigText, PixelSize};

use super::{BoardFrame, Stage, cut, draw_cells, heading, headline, is_small, ledger, rate};
use crate::course::picture::Picture;
use crate::session::{Event, LedgerRow, RowState, Verdict};
use crate::text::human;
use crate::view::{Surface, theme};

/// The rows that the smallest big numerals need, with their boxes and labels.
const CELL_ROWS: u16 = 8;
/// From this height on, the big word can be full size and still smaller than the bits.
const TALL: u16 = 36;
/// Each size of big type, with the columns and rows that a letter takes; largest first.
const TYPE: [(PixelSize, u16, u16); 3] = [
    (PixelSize::Full, 8, 8),
    (PixelSize::HalfHeight, 8, 4),
    (PixelSize::Quadrant, 4, 4),
];

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame, picture: &Picture) {
    let with_working = picture.shows_masks();
    // A few boxes keep their place whether or not there is a word. More bits need the room.
    let word_rows = match (is_small(&frame.scene.filter), big_word(frame).is_some()) {
        (true, _) if area.height >= TALL => 8,
        (true, _) if area.height >= CELL_ROWS + 7 => 4,
        (false, true) if area.height >= 2 * CELL_ROWS + 7 => 4,
        _ => 0,
    };
    let item_rows = 1 + u16::from(frame.scene.filter.hash.is_by_hand());
    let rows = [
        Constraint::Length(1),
        Constraint::Length(item_rows),
        Constraint::Fill(1),
        Constraint::Length(word_rows),
        Constraint::Length(1),
    ];
    let [truth, item, cells, word, verdict] = Layout::vertical(rows).areas(area);
    draw_truth(
        surface,
        truth,
        frame,
        picture.shows_rate() && !frame.is_asking,
    );
    for (row, line) in (0..).zip(heading::lines(frame, item.width, item_rows, with_working)) {
        surface.line(line.centered(), item, row);
    }
    // The last row stays clear of the big word, and the margin takes the note beside the AND.
    let cells = Rect {
        height: cells.height - u16::from(cells.height > CELL_ROWS),
        ..cells.outer(Margin::new(1, 0))
    };
    draw_cells(
        surface,
        Rect {
            width: cells.width + 1,
            ..cells
        },
        frame,
        with_working,
    );
    if let Some((text, style)) = big_word(frame) {
        let fits = |(_, columns, rows): &(_, u16, u16)| {
            *rows <= word.height && text.len() <= usize::from(word.width / columns)
        };
        // The big font has only ASCII.
        if let Some((size, _, rows)) = TYPE.into_iter().find(fits).filter(|_| text.is_ascii()) {
            let big = BigText::builder()
                .pixel_size(size)
                .centered()
                .style(style)
                .lines(vec![text.into()])
                .build();
            surface.draw(big, word.centered_vertically(Constraint::Length(rows)));
        }
    }
    surface.line(headline(frame, verdict.width).centered(), verdict, 0);
}

fn draw_truth(surface: &mut Surface, area: Rect, frame: &BoardFrame, with_rate: bool) {
    let rate = if with_rate {
        rate::estimate(&frame.totals.filter, area.width / 2)
    } else {
        Line::default()
    };
    let label = Span::styled("Really added: ", theme::QUIET);
    let room = area
        .width
        .saturating_sub((label.width() + rate.width()) as u16 + 2);
    let members = || {
        frame
            .totals
            .ledger
            .iter()
            .filter(|row| row.state != RowState::Removed)
    };
    let with_bits = |row: &LedgerRow| {
        let start = format!("{}{}", row.label, ledger::arrow(row));
        row.positions
            .iter()
            .fold(start, |text, at| format!("{text} {at}"))
    };
    let mut added = members().map(with_bits).collect::<Vec<_>>().join(", ");
    if added.chars().count() > room.into() || !frame.totals.filter.kind.is_plain_array() {
        added = members()
            .map(|row| row.label.as_str())
            .collect::<Vec<_>>()
            .join(", ");
    }
    let added = if added.is_empty() {
        "nothing".into()
    } else {
        cut(&added, room)
    };
    surface.line(vec![label, Span::raw(added)], area, 0);
    surface.line(rate.right_aligned(), area, 0);
}

/// The verdict if there is one yet, or else the current item.
fn big_word(frame: &BoardFrame) -> Option<(String, Style)> {
    let outcome = frame.outcome()?;
    let word = match &outcome.event {
        _ if frame.stage < Stage::Done => None,
        Event::Query(answer) if answer.maybe => Some("MAYBE".to_owned()),
        Event::Query(answer) => answer.maybe_as.is_empty().then(|| "NO".to_owned()),
        Event::Collide(found) if found.verdict == Some(Verdict::FalsePositive) => {
            Some("MAYBE".to_owned())
        }
        Event::Remove(removal) if removal.lost_count > 0 => Some(format!(
            "{} LOST",
            human::compact(removal.lost_count as f64)
        )),
        Event::Measure(measurement) => Some(human::percent(measurement.rate)),
        _ => None,
    };
    let verdict = word.map(|word| (word, theme::tone(outcome.report().tone)));
    verdict.or_else(|| Some((human::shortened(&outcome.probe()?.item), theme::PROBE)))
}
