//! Bars that grow as each run lands on its count.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use crate::course::picture::Histogram;
use crate::text::human;
use crate::view::board::BoardFrame;
use crate::view::{Surface, Target, theme};

const SIDE_WIDTH: u16 = 19;
const MAX_PITCH: u16 = 14;

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame, histogram: &Histogram) {
    let all = histogram.results.len();
    let panel = theme::panel(format!("{all} runs, each with {}", histogram.run));
    let inner = panel.inner(area);
    let caption = Line::styled(
        format!(" {} in a run ", histogram.counted),
        theme::PLAIN.not_dim(),
    );
    surface.draw(panel.title_bottom(caption.centered()), area);
    if frame.is_asking {
        return draw_first_run(surface, inner, histogram);
    }
    let runs = super::accelerating(frame.progress, all);
    let latest = histogram.results[..runs]
        .last()
        .filter(|_| frame.progress < 1.0);
    let columns = [Constraint::Fill(1), Constraint::Length(SIDE_WIDTH)];
    let [plot, side] = Layout::horizontal(columns).spacing(2).areas(inner);
    draw_bars(
        surface,
        plot,
        histogram,
        runs,
        latest.map(|count| histogram.bar(*count)),
    );

    let (lowest, mean, highest) = histogram.spread(runs);
    let figure = |name: &str, value: String| {
        Line::from_iter([
            Span::raw(format!("{name:9}")),
            Span::styled(value, theme::STRONG),
        ])
    };
    let mut lines = vec![
        figure("runs", runs.to_string()),
        figure("lowest", human::commas(lowest)),
        figure("average", format!("{mean:.1}")),
        figure("highest", human::commas(highest)),
    ];
    if let Some((limit, failures)) = histogram.failures(runs) {
        let style = if failures == 0 {
            theme::GOOD
        } else {
            theme::BAD
        };
        lines.extend([
            Line::styled(format!("limit  ◀ {limit} ▶"), theme::PROBE.bold()),
            Line::styled(format!("over it  {failures}"), style.bold()),
        ]);
    }
    let side = side.centered_vertically(Constraint::Length(lines.len() as u16));
    for (row, line) in (0..).zip(lines) {
        surface.line(line, side, row);
    }
}

/// One run beside the expected count. Its axis is its own, since the bars' would give the spread away.
fn draw_first_run(surface: &mut Surface, area: Rect, histogram: &Histogram) {
    let (expected, first) = (histogram.expected, histogram.results[0]);
    let area = area.centered_horizontally(Constraint::Percentage(80));
    let step = (expected.max(first as f64 * 0.6) / 2.0 + 0.25)
        .round()
        .max(1.0);
    let column =
        |count: f64| (count / (4.0 * step) * f64::from(area.width.saturating_sub(1))) as u16;
    let mut put = |text: String, style, count: f64, row| {
        let width = text.chars().count() as u16;
        let start = column(count).saturating_sub(width / 2);
        let start = start.min(area.width.saturating_sub(width));
        surface.text(Span::styled(text, style), area, start, row);
    };
    let axis = area.height.saturating_sub(2);
    put("─".repeat(area.width.into()), theme::QUIET, 0.0, axis);
    for count in (0..=4).map(|tick| f64::from(tick) * step) {
        put("┬".into(), theme::QUIET, count, axis);
        put(human::commas(count as u64), theme::PLAIN, count, axis + 1);
    }
    put(
        format!("expected: about {expected:.0}"),
        theme::STRONG,
        expected,
        0,
    );
    (1..axis).for_each(|row| put("┆".into(), theme::PLAIN, expected, row));
    let others = histogram.results.len() - 1;
    let question = format!(" Where will the other {others} runs land? ");
    put(question, theme::PLAIN, 2.0 * step, axis / 3);
    let run = [format!(" run 1: {first} "), "▼".into(), "███".into()];
    for (row, text) in (axis.saturating_sub(3)..).zip(run) {
        put(text, theme::ACCENT.bold(), first as f64, row);
    }
}

fn draw_bars(
    surface: &mut Surface,
    area: Rect,
    histogram: &Histogram,
    runs: usize,
    latest: Option<usize>,
) {
    let bars = histogram.bars as u16;
    let pitch = (area.width / bars).clamp(1, MAX_PITCH);
    let area = area.centered_horizontally(Constraint::Length(pitch * bars));
    // One row is kept above the bars, and one below for their labels.
    let rows = area.height.saturating_sub(2);
    let tallest = histogram.heights(histogram.results.len()).into_iter().max();
    let width = usize::from(pitch - u16::from(pitch > 2));
    let label_width = histogram.start(histogram.bars).to_string().len() as u64 + 1;
    let mut label_steps = [1, 2, 5, 10].into_iter();
    let label_step = label_steps.find(|step| step * u64::from(pitch) >= label_width);
    for (bar, height) in histogram.heights(runs).into_iter().enumerate() {
        let x = bar as u16 * pitch;
        let is_over = histogram.last_passing.is_some_and(|last| bar > last);
        let style = match is_over {
            _ if latest == Some(bar) => theme::PROBE,
            true => theme::BAD,
            false => theme::ACCENT,
        };
        let eighths = (height * usize::from(rows) * 8).div_ceil(tallest.unwrap_or(1));
        let filled = eighths.div_ceil(8) as u16;
        for row in 0..filled {
            let block = theme::upright_bar(eighths, row);
            surface.text(
                Span::styled(block.repeat(width), style),
                area,
                x,
                rows - row,
            );
        }
        let above = match latest == Some(bar) {
            true => "▼".into(),
            false if width > 3 && height > 0 => height.to_string(),
            false => String::new(),
        };
        surface.text(
            Span::styled(format!("{above:^width$}"), style),
            area,
            x,
            rows - filled,
        );
        let start = histogram.start(bar);
        if label_step.is_some_and(|step| (start / histogram.bar_width).is_multiple_of(step)) {
            surface.text(format!("{start:^width$}"), area, x, rows + 1);
        }
        if histogram.last_passing.is_some() {
            let target = Target::notch(0, bar);
            surface.clickable(Rect::new(area.x + x, area.y, pitch, area.height), target);
        }
    }
    if let Some(last) = histogram.last_passing {
        // Between narrow bars there is no gap, so the line stops where it meets one.
        let x = area.x + (last as u16 + 1) * pitch - u16::from(pitch > 2);
        for y in area.y..area.y + rows + 1 {
            if let Some(cell) = surface
                .buffer
                .cell_mut((x, y))
                .filter(|cell| cell.symbol() == " ")
            {
                cell.set_char('┆').set_style(theme::PROBE.bold());
            }
        }
    }
}
