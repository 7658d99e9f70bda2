//! Draws whichever picture a step shows.

mod avalanche;
mod base_rate;
mod cache_lines;
mod code;
mod dials;
mod dots;
mod histogram;
mod race;
mod rain;
mod rotation;
mod sharing;
mod stack;
mod tiles;
mod verdicts;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::board::{self, BoardFrame, hashing, pairs};
use super::{Surface, chart};
use crate::course::picture::Picture;
use crate::session::Scene;

/// The rows that a picture takes out of a screen's area.
pub fn height(picture: &Picture, area: Rect) -> u16 {
    let is_roomy = area.height >= 32;
    match picture {
        Picture::Nothing => 0,
        Picture::Code(live) => code::least_height(live),
        Picture::Chart(..) => area
            .height
            .saturating_sub(10)
            .clamp(8, 24)
            .min(area.height * 3 / 5),
        Picture::Pairs | Picture::Rain(_) | Picture::Race(_) if is_roomy => 19,
        _ if is_roomy => 18,
        Picture::CacheLines(live) => cache_lines::least_height(live),
        Picture::Avalanche(_) => 11,
        Picture::Pairs | Picture::Dials(_) | Picture::Rain(_) | Picture::Verdicts(_) => 11,
        Picture::Dots(_) => 12,
        Picture::Race(_) => 13,
        _ => 10,
    }
}

pub fn draw(surface: &mut Surface, area: Rect, frame: &BoardFrame, picture: &Picture) {
    match picture {
        Picture::Nothing => {}
        Picture::Code(live) => code::draw(surface, area, frame, live),
        Picture::Chart(_, drawn) => chart::draw(drawn, area, surface.buffer),
        Picture::Hashing(last) => hashing::draw(surface, area, frame, *last),
        Picture::Dials(live) => dials::draw(surface, area, frame, live),
        Picture::Avalanche(live) => avalanche::draw(surface, area, frame, live),
        Picture::Stack(live) => stack::draw(surface, area, frame, live),
        Picture::Rotation(live) => rotation::draw(surface, area, frame, live),
        Picture::CacheLines(live) => cache_lines::draw(surface, area, frame, live),
        Picture::Race(live) => race::draw(surface, area, frame, live),
        Picture::Rain(live) => rain::draw(surface, area, frame, live),
        Picture::Histogram(live) => histogram::draw(surface, area, frame, live),
        Picture::Dots(live) => dots::draw(surface, area, frame, live),
        Picture::Verdicts(live) => verdicts::draw(surface, area, frame, live),
        Picture::Pairs => {
            let main = board::draw_side(surface, area, frame, !frame.is_asking);
            pairs::draw(surface, main, frame);
        }
        // A goal's commands can make a filter that does not suit it.
        Picture::Sharing if Picture::sharing_suits(&frame.scene.filter) => {
            sharing::draw(surface, area, frame)
        }
        Picture::Board | Picture::Masks | Picture::Bits | Picture::Sharing => {
            let main = board::draw_side(surface, area, frame, picture.shows_rate());
            board::draw_filter(surface, main, frame, picture.shows_masks());
        }
    }
}

/// How many of `count` events have happened: at first one by one, so that each can be followed,
/// and then ever faster.
fn accelerating(progress: f64, count: usize) -> usize {
    (count as f64 * (0.02 * progress + 0.98 * progress.powi(4)))
        .ceil()
        .min(count as f64) as usize
}

/// A picture as it goes on paper: always the same size, whatever the terminal's.
pub fn printed(picture: &Picture, scene: &Scene, is_asking: bool) -> Buffer {
    let screen = Rect::new(0, 0, 80, 28);
    let mut buffer = Buffer::empty(Rect {
        height: height(picture, screen),
        ..screen
    });
    let (area, frame) = (
        buffer.area,
        BoardFrame {
            is_asking,
            ..BoardFrame::still(scene)
        },
    );
    draw(&mut Surface::new(&mut buffer), area, &frame, picture);
    buffer
}
