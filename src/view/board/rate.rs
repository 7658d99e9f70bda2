//! How full the filter is, and the chance of a false positive that follows.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::session::Summary;
use crate::text::human;
use crate::view::{Surface, theme};

/// Up to this many cells, the fill reads better as a fraction.
const FRACTION_LIMIT: u64 = 99;

/// Below this, a percentage is harder to read than a power of ten.
const NEGLIGIBLE: f64 = 1e-8;

pub fn height(filter: &Summary, side: Rect) -> u16 {
    let wanted = 2 + lines(filter, 0).len() as u16;
    if side.height >= 16 { wanted } else { 4 }
}

pub fn draw(surface: &mut Surface, area: Rect, filter: &Summary) {
    let mut panel = theme::panel("False positive rate");
    if let Some(target) = filter.target {
        panel = panel.title_bottom(
            Line::from(format!(" target {} ", human::percent(target))).right_aligned(),
        );
    }
    let inner = surface.block(panel, area);
    for (row, line) in (0..).zip(lines(filter, inner.width)) {
        surface.line(line, inner, row);
    }
}

fn lines(filter: &Summary, width: u16) -> Vec<Line<'static>> {
    let is_small = filter.m <= FRACTION_LIMIT;
    let fill = if is_small {
        format!("{}/{}", filter.ones, filter.m)
    } else {
        format!("{:.1}%", filter.fill * 100.0)
    };
    let mut gauge = Line::from(Span::styled("fill ", theme::QUIET));
    gauge.extend(theme::gauge(
        filter.fill,
        usize::from(width).saturating_sub(6 + fill.len()),
    ));
    gauge.push_span(format!(" {fill}"));

    let mut lines = vec![gauge, estimate(filter, width)];
    if !is_small {
        let figure =
            |label, value| Line::from(vec![Span::styled(label, theme::QUIET), Span::raw(value)]);
        let items = filter
            .estimated_items
            .map(|items| format!("about {}", human::commas(items.round() as u64)));
        lines.push(figure(
            "items ",
            items.unwrap_or_else(|| "unknown: it is full".into()),
        ));
        lines.extend(
            filter
                .capacity
                .map(|capacity| figure("sized for ", human::commas(capacity))),
        );
    }
    lines
}

/// The rate, after its working if that fits.
pub fn estimate(filter: &Summary, width: u16) -> Line<'static> {
    let (power, rate) = (human::superscript(filter.k), filter.estimated_fpp);
    let (working, rate) = match (
        filter.kind.follows_fill_formula(),
        filter.m <= FRACTION_LIMIT,
    ) {
        (true, true) => (
            format!("({}/{}){power} = ", filter.ones, filter.m),
            human::decimal(rate),
        ),
        (false, true) if !filter.slices.is_empty() => {
            let fill = |ones| format!("{ones}/{}", filter.hash_range());
            let product = Vec::from_iter(filter.slices.iter().map(fill)).join("×");
            (product + " = ", human::decimal(rate))
        }
        _ if rate > 0.0 && rate < NEGLIGIBLE => ("about ".into(), human::significant(rate, 2)),
        (true, false) => (
            format!("{}{power} ≈ ", human::significant(filter.fill, 3)),
            human::percent(rate),
        ),
        (false, _) => ("about ".into(), human::percent(rate)),
    };
    let fits = working.chars().count() + rate.len() <= usize::from(width);
    let is_over_target = filter
        .target
        .is_some_and(|target| filter.estimated_fpp > 1.5 * target);
    let style = if is_over_target {
        theme::BAD.bold()
    } else {
        theme::STRONG
    };
    Line::from(vec![
        Span::raw(if fits { working } else { String::new() }),
        Span::styled(rate, style),
    ])
}
