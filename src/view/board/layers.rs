//! A scalable filter as its stack of layers, each larger and stricter than the last.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::frame::Mark;
use super::{BoardFrame, Stage};
use crate::filter::Layer;
use crate::session::Event;
use crate::text::human;
use crate::view::{Surface, theme};

/// The columns taken by the figures on either side of a bar.
const FIGURES: u16 = 34;

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame) {
    let layers = &frame.totals.filter.layers;
    let room = usize::from(area.height).saturating_sub(1);
    let hidden = layers.len().saturating_sub(room);
    let largest = layers.last().map_or(1, |layer| layer.capacity);
    let longest = f64::from(area.width.saturating_sub(FIGURES));
    let note = if hidden > 0 {
        format!("({hidden} older not shown)")
    } else {
        String::new()
    };
    surface.line(
        Line::styled(
            format!("layer       items       rate  {note}"),
            theme::QUIET,
        ),
        area,
        0,
    );
    let pitch = (room / layers.len().max(1)).clamp(1, 4) as u16;
    let rows = (0..).map(|index| 1 + index * pitch + u16::from(pitch > 2));
    for (row, (index, layer)) in rows.zip(layers.iter().enumerate().skip(hidden)) {
        let held = format!(
            "{}/{}",
            human::compact(layer.items as f64),
            human::compact(layer.capacity as f64)
        );
        let rate = format!("≤{}%", human::significant(layer.target * 100.0, 3));
        let mut line = Line::from(format!("{:>3} ", index + 1));
        line.push_span(mark(frame, layer).map_or(Span::raw(" "), Mark::span));
        line.push_span(format!(" {held:>11} {rate:>10}  "));
        let width = (longest * layer.capacity as f64 / largest as f64).ceil() as usize;
        let gauge = theme::gauge(layer.items as f64 / layer.capacity as f64, width);
        for below in 0..(pitch - 1).max(1) {
            surface.text(gauge.clone(), area, line.width() as u16, row + below);
        }
        surface.line(line, area, row);
    }
}

/// What the command came to in one layer.
fn mark(frame: &BoardFrame, layer: &Layer) -> Option<Mark> {
    let within = frame
        .positions()
        .iter()
        .filter(|at| (layer.offset..layer.offset + layer.m).contains(at));
    let marks: Vec<Mark> = within.filter_map(|at| frame.mark(*at)).collect();
    match frame.outcome()?.event {
        _ if frame.stage < Stage::Done => None,
        Event::Add { .. } => marks.contains(&Mark::New).then_some(Mark::New),
        _ if marks.contains(&Mark::Miss) => Some(Mark::Miss),
        _ => marks.first().copied(),
    }
}
