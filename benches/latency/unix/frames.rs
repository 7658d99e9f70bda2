//! The time to make each frame of every animation in the course, on a large projector.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use bloomtutor::app::{Key, Offscreen, PresentScreen, Settings};
use bloomtutor::course::lesson::{Course, Replay};
use bloomtutor::host::Native;
use pollster::FutureExt;
use ratatui::backend::{Backend, CrosstermBackend};

use super::table::{heading, median, ms, row, timed};

const FRAME: Duration = Duration::from_millis(33);

pub fn run() {
    let mut times: BTreeMap<String, Vec<Duration>> = BTreeMap::new();
    for lesson in Course::built_in().lessons() {
        let replay = Replay::new(Arc::clone(lesson), Native::job());
        let pages = replay.pages().block_on().unwrap();
        let settings = Settings {
            motion: true,
            ..Settings::still()
        };
        let screen = Box::new(PresentScreen::new(Arc::clone(lesson)));
        let mut app = Offscreen::new(settings, Some(screen));
        app.resize(240, 80);
        for page in pages {
            let picture = format!("{:?}", page.picture);
            let name = String::from_iter(picture.chars().take_while(char::is_ascii_alphabetic));
            // A step plays as it opens, and again when its answer is revealed.
            for _ in 0..=usize::from(page.question.is_some()) {
                while !app.is_idle() {
                    times.entry(name.clone()).or_default().push(frame(&mut app));
                }
                app.press(Key::Char(' '));
            }
        }
    }
    let columns = ["Picture", "Frames", "Median", "Slowest"];
    heading("A frame of each animation at 240 × 80, ms", &columns);
    for (name, times) in times {
        let (count, slowest) = (times.len(), *times.iter().max().unwrap());
        row(&name, [count.to_string(), ms(median(times)), ms(slowest)]);
    }
}

/// Draws the next frame, and turns what has changed into a terminal's codes.
fn frame(app: &mut Offscreen) -> Duration {
    let before = app.buffer().clone();
    timed(|| {
        let changes = before.diff(app.wait(FRAME).buffer());
        CrosstermBackend::new(Vec::new())
            .draw(changes.into_iter())
            .unwrap();
    })
}
