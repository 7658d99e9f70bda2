//! The end of a lesson: the score, what was learned, the questions to retry, and what comes next.

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Table};
use tui_big_text::{BigText, PixelSize};

use super::LessonScreen;
use super::closing::ClosingScreen;
use crate::app::animation::Timeline;
use crate::app::chrome::{self, panel};
use crate::app::key::Keys;
use crate::app::{Context, Effect, Hint, Key, Message, Screen, list};
use crate::course::lesson::{Ending, Lesson, StepStanding};
use crate::view::sheet::Sheet;
use crate::view::{Surface, Target, theme};

/// How long the marks take to appear, one by one, as the score counts up.
const COUNT_TIME: Duration = Duration::from_millis(900);
const SCORE_HEIGHT: u16 = 4;
const MAX_WIDTH: u16 = 100;

/// It covers the lesson's screen, so that ← finds the last step as it was left.
pub struct EndingScreen {
    lesson: Arc<Lesson>,
    takeaways: String,
    selected: usize,
    scroll: usize,
    timeline: Timeline,
}

/// A row of the menu.
enum MenuItem {
    Retry(usize, StepStanding, &'static str),
    Lesson(Arc<Lesson>),
    Closing,
    Home,
}

impl EndingScreen {
    pub fn new(lesson: Arc<Lesson>, takeaways: String) -> Self {
        Self {
            lesson,
            takeaways,
            selected: 0,
            scroll: 0,
            timeline: Timeline::default(),
        }
    }

    fn menu(&self, context: &Context) -> Vec<MenuItem> {
        let ending = self.lesson.ending(context.progress);
        let retry = |(index, standing, why)| MenuItem::Retry(index, standing, why);
        let mut items: Vec<_> = ending.to_retry().map(retry).collect();
        items.extend(
            context
                .course
                .after(&self.lesson)
                .cloned()
                .map(MenuItem::Lesson),
        );
        let closes = context.course.closes_after(&self.lesson, context.progress);
        items.extend(closes.then_some(MenuItem::Closing));
        items.extend((!self.lesson.is_in_course()).then_some(MenuItem::Home));
        items
    }

    /// Skips the missed questions at the top, so that Enter opens an unanswered one or goes on.
    fn first_selection(&self, context: &Context) -> usize {
        let is_missed =
            |item: &MenuItem| matches!(item, MenuItem::Retry(_, StepStanding::Missed, _));
        let items = self.menu(context);
        items.iter().take_while(|item| is_missed(item)).count()
    }

    fn choose(&self, item: &MenuItem) -> Vec<Effect> {
        let onward = match item {
            MenuItem::Retry(index, ..) => {
                return vec![Effect::open(LessonScreen::retry(&self.lesson, *index))];
            }
            MenuItem::Lesson(next) => Some(Effect::open(LessonScreen::new(Arc::clone(next), None))),
            MenuItem::Closing => Some(Effect::open(ClosingScreen::default())),
            MenuItem::Home => None,
        };
        [Effect::Close, Effect::Close]
            .into_iter()
            .chain(onward)
            .collect()
    }

    fn draw_score(&self, surface: &mut Surface, area: Rect, ending: &Ending) {
        let shown = (self.timeline.progress() * ending.questions.len() as f64) as usize;
        let marks = || ending.questions.iter().take(shown).map(|(_, mark)| *mark);
        let status = ending.status;
        let colour = if status.finished {
            theme::GOOD
        } else {
            theme::CAUTION
        };
        let (headline, score) = (ending.headline(), ending.score().unwrap_or_default());
        let words_width = headline.len().max(score.len()).max(2 * status.questions) as u16;
        let figure_width = match status.first_try {
            0 => 0,
            right => 8 * format!("{right}/{}", status.questions).len() as u16 + 2,
        };
        let figure_width = if figure_width + words_width <= area.width {
            figure_width
        } else {
            0
        };
        let [figure, words] = Layout::horizontal([Length(figure_width), Length(words_width)])
            .flex(Flex::Center)
            .areas(area);
        let counted = marks()
            .filter(|mark| *mark == StepStanding::FirstTry)
            .count();
        let fraction = Line::from(vec![
            Span::styled(counted.to_string(), colour),
            Span::styled(format!("/{}", status.questions), theme::QUIET),
        ]);
        let big = BigText::builder()
            .pixel_size(PixelSize::HalfHeight)
            .lines(vec![fraction])
            .build();
        surface.draw(big, figure);
        let spaced = marks().flat_map(|mark| [chrome::step_dot(mark), Span::raw(" ")]);
        surface.line(Line::styled(headline, colour.bold()), words, 0);
        surface.line(score, words, 1);
        surface.line(Line::from_iter(spaced), words, 3);
    }

    fn draw_menu(&self, surface: &mut Surface, area: Rect, items: &[MenuItem]) {
        let rows = items.iter().enumerate().map(|(row, item)| {
            let onward = Span::styled("→", theme::ACCENT);
            let (mark, name, note) = match item {
                MenuItem::Retry(index, standing, why) => {
                    let verb = if *standing == StepStanding::Missed {
                        "Retry"
                    } else {
                        "Answer"
                    };
                    let name = format!("{verb}: {}", self.lesson.steps[*index].title);
                    (chrome::step_dot(*standing), name, (*why).to_owned())
                }
                MenuItem::Lesson(next) => (
                    onward,
                    format!("Lesson {}", next.heading()),
                    format!("{} min", next.minutes),
                ),
                MenuItem::Closing => (onward, "The end of the course".into(), String::new()),
                MenuItem::Home => (onward, "Back to the menu".into(), String::new()),
            };
            Row::new([
                Line::from(mark),
                Line::from(list::name(name, row == self.selected)),
                Line::styled(note, theme::QUIET).right_aligned(),
            ])
        });
        let table = Table::new(rows, [Length(1), Fill(1), Length(16)]);
        let inner = panel(surface, area, "What next");
        let targets = (0..items.len()).map(Target::Item);
        list::draw(surface, inner, table, Some(self.selected), targets);
    }
}

impl Screen for EndingScreen {
    fn update(&mut self, message: Message, context: &Context) -> Vec<Effect> {
        self.timeline.update(&message, context);
        let items = self.menu(context);
        self.selected = self.selected.min(items.len() - 1);
        match message {
            Message::Opened => {
                self.selected = self.first_selection(context);
                self.timeline.start(COUNT_TIME, context);
            }
            Message::Key(Key::Enter) => return self.choose(&items[self.selected]),
            Message::Click(Target::Item(row)) if row < items.len() => {
                self.selected = row;
                return self.choose(&items[row]);
            }
            Message::Key(Key::Esc) => return self.choose(&MenuItem::Home),
            Message::Key(Key::Left | Key::PageUp) => return vec![Effect::Close],
            Message::Scroll(_) => {
                self.scroll = message.scrolled(context.viewport, self.scroll).unwrap_or(0)
            }
            _ => {
                let moved = list::moved(&message, self.selected, items.len());
                self.selected = moved.unwrap_or(self.selected);
            }
        }
        Vec::new()
    }

    fn view(&self, surface: &mut Surface, area: Rect, context: &Context) {
        let area = area.centered_horizontally(Max(MAX_WIDTH));
        let items = self.menu(context);
        let mut learned = Sheet::new(area.width - 4);
        learned.prose(&self.takeaways, theme::PLAIN);
        let learned_height = match learned.height() as u16 {
            0 => 0,
            rows => rows + 2,
        };
        let menu_height = (items.len() as u16 + 2).min(area.height / 2);
        let needed = SCORE_HEIGHT + learned_height + menu_height;
        let [score, middle, bottom] = Layout::vertical([
            Length(SCORE_HEIGHT),
            Max(learned_height),
            Length(menu_height),
        ])
        .spacing(u16::from(needed + 2 <= area.height))
        .flex(Flex::Center)
        .areas(area);
        self.draw_score(surface, score, &self.lesson.ending(context.progress));
        let inner = panel(surface, middle, "What you learned");
        learned.draw(surface, inner, Some(self.scroll));
        self.draw_menu(surface, bottom, &items);
    }

    fn title(&self) -> String {
        self.lesson.heading()
    }

    fn status(&self, context: &Context) -> Line<'static> {
        chrome::course_gauge(context)
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            Keys::UpDown.hint("choose"),
            Key::Enter.hint("open"),
            Key::Left.hint("back"),
            Key::Esc.hint("menu"),
        ]
    }

    fn accepts(&self, c: char) -> bool {
        list::accepts(c)
    }

    fn next_tick(&self, _context: &Context) -> Option<Duration> {
        self.timeline.next_tick()
    }
}
