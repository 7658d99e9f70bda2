//! The speaker's window. It follows the presentation through the cues that it leaves.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use crate::app::Cue;
use crate::app::key::Keys;
use crate::app::playback::Playback;
use crate::app::{Context, Effect, Hint, Message, Request, Screen};
use crate::course::drill::clock;
use crate::course::lesson::{Lesson, Page};
use crate::course::progress::Timestamp;
use crate::course::question::Standing;
use crate::view::question;
use crate::view::sheet::Sheet;
use crate::view::{Surface, theme};

/// The notes, the answer, the next step and the time, for the step on the projector.
pub struct NotesScreen {
    playback: Playback,
    cues: Option<mpsc::Receiver<(Cue, Option<Lesson>)>>,
    cue: Option<Cue>,
    opened: Timestamp,
    scroll: usize,
}

impl NotesScreen {
    /// Opens on the first step, and waits for the presentation.
    pub fn new(lesson: Arc<Lesson>) -> Self {
        Self {
            playback: Playback::new(lesson, 0),
            cues: None,
            cue: None,
            opened: 0,
            scroll: 0,
        }
    }

    /// Goes to the cue's step, in another lesson if the teacher has moved on.
    fn follow(&mut self, cue: Cue, file: Option<Lesson>, context: &Context) -> Option<Effect> {
        // A presentation that ended before this window opened is not the one it waits for.
        if !cue.is_live(context.now) || cue.has_ended && self.cue.is_none() && cue.at < self.opened
        {
            return None;
        }
        let mut replay = None;
        if cue.lesson != self.playback.session.lesson().key() {
            // A cue left earlier by another lesson must not replace the one that was asked for.
            if cue.at < self.opened {
                return None;
            }
            let built_in = || context.course.by_id(&cue.lesson).cloned();
            self.playback = Playback::new(file.map(Arc::new).or_else(built_in)?, 0);
            replay = Some(self.playback.start(context));
        }
        let session = &mut self.playback.session;
        session.go_to(session.lesson().step_index(&cue.step).unwrap_or(0));
        (self.cue, self.scroll) = (Some(cue), 0);
        replay
    }

    fn elapsed(&self, now: Timestamp) -> Option<Timestamp> {
        self.cue
            .as_ref()
            .filter(|cue| !cue.has_ended)
            .map(|cue| now.saturating_sub(cue.started).max(0))
    }

    fn write(&self, sheet: &mut Sheet, page: &Page) {
        let session = &self.playback.session;
        let heading = |sheet: &mut Sheet, text: &str| {
            sheet.gap();
            sheet.text_after(Span::raw(""), text, theme::ACCENT.bold());
        };
        let (number, steps) = (session.index() + 1, &session.lesson().steps);
        heading(
            sheet,
            &format!(
                "Step {number} of {}: {}",
                steps.len(),
                steps[number - 1].title
            ),
        );
        sheet.prose(&page.notes, theme::PLAIN);
        if let Some(question) = &page.question {
            let is_shown = self.cue.as_ref().is_some_and(|cue| !cue.is_asking);
            heading(
                sheet,
                if is_shown {
                    "The room can see the answer"
                } else {
                    "The room cannot see the answer yet"
                },
            );
            question::write_prompt(sheet, question);
            sheet.marked("✓", theme::GOOD, &question.conclusion(Standing::Revealed));
        }
        heading(
            sheet,
            &steps
                .get(number)
                .map_or("This is the last step".into(), |next| {
                    format!("Next: {}", next.title)
                }),
        );
        sheet.gap();
        sheet.prose(&page.text, theme::QUIET);
    }
}

impl Screen for NotesScreen {
    fn update(&mut self, message: Message, context: &Context) -> Vec<Effect> {
        match message {
            Message::Opened => {
                let (sender, cues) = mpsc::channel();
                (self.cues, self.opened) = (Some(cues), context.now);
                return vec![
                    self.playback.start(context),
                    Effect::Request(Request::WatchCue(sender)),
                ];
            }
            Message::Wake => {
                self.playback.receive(context);
                let cue = self.cues.iter().flat_map(|cues| cues.try_iter()).last();
                let replay = cue.and_then(|(cue, file)| self.follow(cue, file, context));
                return replay.into_iter().collect();
            }
            _ => {
                self.scroll = message
                    .scrolled(context.viewport, self.scroll)
                    .unwrap_or(self.scroll)
            }
        }
        Vec::new()
    }

    fn view(&self, surface: &mut Surface, area: Rect, _context: &Context) {
        let Some(page) = self.playback.session.page() else {
            return self
                .playback
                .draw_without_page(surface, area, Some(self.scroll));
        };
        let area = area.inner(Margin::new(2, 1));
        let mut sheet = Sheet::new(area.width.min(100));
        self.write(&mut sheet, page);
        sheet.draw(surface, area, Some(self.scroll));
    }

    fn title(&self) -> String {
        format!("Notes: {}", self.playback.session.lesson().title)
    }

    fn status(&self, context: &Context) -> Line<'static> {
        let planned = self.playback.session.lesson().minutes;
        match self.elapsed(context.now) {
            None if self.cue.is_some() => {
                Line::styled("the presentation has ended", theme::CAUTION.bold())
            }
            None => Line::styled("waiting for the presentation", theme::QUIET),
            Some(used) if planned == 0 => Line::styled(clock(used as u64 / 1000), theme::STRONG),
            Some(used) => {
                let style = if used > Timestamp::from(planned) * 60_000 {
                    theme::BAD.bold()
                } else {
                    theme::STRONG
                };
                Line::styled(
                    format!("{} of {planned} min", clock(used as u64 / 1000)),
                    style,
                )
            }
        }
    }

    fn hints(&self) -> Vec<Hint> {
        vec![Keys::UpDown.hint("scroll")]
    }

    fn accepts(&self, c: char) -> bool {
        c == ' '
    }

    fn next_tick(&self, context: &Context) -> Option<Duration> {
        let next_second = self
            .elapsed(context.now)
            .map(|used| Duration::from_millis(1000 - used as u64 % 1000));
        self.playback.next_tick().or(next_second)
    }
}
