//! Gathers shapes into a few SVG paths for each colour, which keeps a picture small and seamless.

use std::collections::BTreeMap;
use std::fmt;

use super::glyph::{Rectangle, Shape};
use super::palette::Rgb;

/// Shapes by colour. Displays as SVG elements.
#[derive(Default)]
pub struct Canvas(BTreeMap<Rgb, Layer>);

#[derive(Default)]
struct Layer {
    slabs: Vec<Rectangle>,
    solids: String,
    outlines: String,
    dots: String,
}

impl Canvas {
    /// Draws a shape in the cell whose corner is at (`x`, `y`).
    pub fn draw(&mut self, shape: Shape, (x, y): (i32, i32), ink: Rgb, ground: Rgb) {
        let ink = match shape {
            Shape::Rectangle(_, percent) => ink.over(ground, percent),
            _ => ink,
        };
        let layer = self.0.entry(ink).or_default();
        match shape {
            Shape::Rectangle(slab, _) => layer.slabs.push(Rectangle {
                x: x * Rectangle::GRAIN + slab.x,
                y: y * Rectangle::GRAIN + slab.y,
                ..slab
            }),
            Shape::Dot(dx, dy) => layer.dots += &format!("M{}.5 {}.5h0", x + dx, y + dy),
            Shape::Solid(path) => layer.solids += &format!("M{x} {y}{path}"),
            Shape::Outline(path) => layer.outlines += &format!("M{x} {y}{path}"),
        }
    }
}

impl fmt::Display for Canvas {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (ink, layer) in &self.0 {
            // Joining twice, with a turn after each, joins both ways and ends upright.
            let slabs = join_and_turn(join_and_turn(layer.slabs.clone()));
            let solids = slabs.iter().map(outline).collect::<String>() + &layer.solids;
            let paths = [
                (&solids, format!(r#"fill="{ink}""#)),
                (&layer.outlines, format!(r#"fill="none" stroke="{ink}""#)),
                (
                    &layer.dots,
                    format!(r#"stroke="{ink}" stroke-width="3" stroke-linecap="round""#),
                ),
            ];
            for (path, paint) in paths.iter().filter(|(path, _)| !path.is_empty()) {
                writeln!(f, r#"<path {paint} d="{path}"/>"#)?;
            }
        }
        Ok(())
    }
}

/// Joins the slabs that touch side by side, then swaps the axes.
fn join_and_turn(mut slabs: Vec<Rectangle>) -> Vec<Rectangle> {
    slabs.sort_by_key(|slab| (slab.y, slab.height, slab.x));
    slabs.dedup_by(|next, kept| {
        let joins = (next.y, next.height) == (kept.y, kept.height) && next.x <= kept.x + kept.width;
        if joins {
            kept.width = kept.width.max(next.x + next.width - kept.x);
        }
        joins
    });
    let turn = |slab: Rectangle| Rectangle {
        x: slab.y,
        y: slab.x,
        width: slab.height,
        height: slab.width,
    };
    slabs.into_iter().map(turn).collect()
}

fn outline(slab: &Rectangle) -> String {
    let [x, y, width, height] = [slab.x, slab.y, slab.width, slab.height]
        .map(|measure| f64::from(measure) / f64::from(Rectangle::GRAIN));
    format!("M{x} {y}h{width}v{height}h-{width}z")
}
