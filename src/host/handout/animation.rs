//! Frames of the app as one SVG picture that plays them in a loop, by CSS alone.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use ratatui::buffer::{Buffer, Cell};

use super::{Palette, svg};

/// Plays `frames`, which are all of one size, each for its own time. Where motion is unwanted or
/// unsupported, the picture is the frame at index `still`.
///
/// A cell is drawn once for as long as it stays the same, so the file grows only with what changes.
pub fn animated_svg(frames: &[(Buffer, Duration)], still: usize, palette: Palette) -> String {
    let (poster, mut starts) = (&frames[still].0, vec![0]);
    for (index, (_, time)) in frames.iter().enumerate() {
        starts.push(starts[index] + time.as_millis());
    }
    let total = starts[frames.len()];
    // The cells that appear at one frame and are gone by another.
    let mut layers = BTreeMap::new();
    for index in 0..poster.content.len() {
        let mut first = 0;
        for run in frames.chunk_by(|a, b| a.0.content[index] == b.0.content[index]) {
            let (cell, end) = (&run[0].0.content[index], first + run.len());
            if *cell != Cell::EMPTY {
                let layer = layers.entry((first, end));
                layer.or_insert_with(|| Buffer::empty(poster.area)).content[index] = cell.clone();
            }
            first = end;
        }
    }
    let (mut lengths, mut groups) = (BTreeSet::new(), String::new());
    for ((first, end), layer) in layers {
        let (shapes, length) = (
            svg::shapes_and_text(&layer, palette),
            starts[end] - starts[first],
        );
        if shapes.is_empty() {
            continue;
        }
        let class = if (first..end).contains(&still) {
            "still"
        } else {
            "moving"
        };
        let delay = starts[first];
        groups += &format!(
            "<g class=\"{class}\" style=\"animation-name:t{length};animation-delay:{delay}ms\">\n{shapes}</g>\n"
        );
        lengths.insert(length);
    }
    let keyframes = lengths.into_iter().map(|length| {
        let share = 100.0 * length as f64 / total as f64;
        format!("@keyframes t{length}{{0%{{opacity:1}}{share:.5}%,to{{opacity:0}}}}\n")
    });
    let style = format!(
        "<style>\n.moving{{opacity:0}}\n@media (prefers-reduced-motion:no-preference){{\
         .moving,.still{{opacity:0;animation:{total}ms step-end infinite}}}}\n{}</style>\n",
        String::from_iter(keyframes)
    );
    svg::document(poster, &(style + &groups), palette)
}
