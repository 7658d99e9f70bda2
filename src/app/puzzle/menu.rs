//! Where puzzles start: every kind at every level, with the stars that have been earned.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::{Line, Span};

use super::PuzzleScreen;
use crate::app::key::Keys;
use crate::app::{Context, Effect, Hint, Key, Message, Screen, list};
use crate::course::puzzle::{self, LEVELS, MAX_RANDOM_SEED, MAX_STARS, PuzzleId, PuzzleKind};
use crate::view::puzzle::{Tile, stars};
use crate::view::{Surface, Target, theme};

const LEVEL_COUNT: usize = *LEVELS.end() as usize;
const LEVEL_WIDTH: u16 = 9;

/// The choice of a puzzle.
#[derive(Debug, Default)]
pub struct PuzzleMenu {
    /// The seed of every deal, if one was asked for.
    seed: Option<u64>,
    /// An index into [`PuzzleId::all`].
    selected: usize,
}

impl PuzzleMenu {
    /// A menu that deals from `seed`, or at random.
    pub fn new(seed: Option<u64>) -> Self {
        Self { seed, selected: 0 }
    }

    fn open(&self, context: &Context) -> Vec<Effect> {
        let random = context.seed.wrapping_add_signed(context.now) % (MAX_RANDOM_SEED + 1);
        let screen = |id| Effect::open(PuzzleScreen::new(id, self.seed.unwrap_or(random)));
        Vec::from_iter(PuzzleId::all().nth(self.selected).map(screen))
    }

    fn draw_kind(&self, surface: &mut Surface, area: Rect, row: usize, context: &Context) {
        let (kind, first) = (PuzzleKind::ALL[row], row * LEVEL_COUNT);
        let is_selected = self.selected / LEVEL_COUNT == row;
        let pointer = Span::styled(if is_selected { "▸ " } else { "  " }, theme::PROBE.bold());
        let name = list::name(kind.wording().name, is_selected);
        surface.line(
            Line::from(vec![pointer, name]).style(theme::STRONG),
            area,
            0,
        );
        let summary = format!("  {}", kind.wording().summary);
        surface.line(Span::styled(summary, theme::QUIET), area, 1);
        surface.clickable(area, Target::Item(first + self.selected % LEVEL_COUNT));

        let [top, _] = Layout::vertical([Length(1), Fill(1)]).areas(area);
        let places = Layout::horizontal([Length(LEVEL_WIDTH); LEVEL_COUNT]).flex(Flex::End);
        for ((index, id), place) in (first..).zip(kind.levels()).zip(&*places.split(top)) {
            let (left, right, style) = match index == self.selected {
                true => ("[", "]", theme::PROBE.bold()),
                false => (" ", " ", theme::PLAIN),
            };
            let mut line = Line::from(Span::styled(format!("{left}{} ", id.level), style));
            line.extend(stars(id.best(context.progress)));
            line.push_span(Span::styled(right, style));
            surface.draw(line, *place);
            surface.clickable(*place, Target::Item(index));
        }
    }
}

fn draw_banner(surface: &mut Surface, area: Rect) {
    let faces = "01PUZZLES10";
    let places = Layout::horizontal(faces.chars().map(|_| Length(5))).flex(Flex::Center);
    for (face, place) in faces.chars().zip(&*places.split(area)) {
        let style = match face {
            '0' => theme::QUIET,
            '1' => theme::ACCENT,
            _ => theme::PROBE,
        };
        let is_solid = face != '0';
        Tile {
            face,
            is_solid,
            style,
        }
        .draw(surface, *place);
    }
}

impl Screen for PuzzleMenu {
    fn update(&mut self, message: Message, context: &Context) -> Vec<Effect> {
        let count = PuzzleId::all().count();
        let step = match message {
            Message::Opened => {
                let current = PuzzleId::current(context.progress);
                PuzzleId::all().take_while(|id| *id != current).count()
            }
            Message::Key(Key::Esc) => return vec![Effect::Close],
            Message::Key(Key::Enter | Key::Char(' ')) => return self.open(context),
            Message::Click(Target::Item(index)) if index < count => {
                self.selected = index;
                return self.open(context);
            }
            Message::Key(Key::Right) => 1,
            Message::Key(Key::Left) => count - 1,
            Message::Key(Key::Down | Key::Char('j' | 'J')) | Message::Scroll(1..) => LEVEL_COUNT,
            Message::Key(Key::Up | Key::Char('k' | 'K')) | Message::Scroll(_) => {
                count - LEVEL_COUNT
            }
            _ => 0,
        };
        self.selected = (self.selected + step) % count;
        Vec::new()
    }

    fn view(&self, surface: &mut Surface, area: Rect, context: &Context) {
        let banner = if area.height >= 21 { 3 } else { 0 };
        let [banner, kinds, scoring] = Layout::vertical([banner, 14, 1].map(Length))
            .spacing(if area.height >= 30 { 2 } else { banner.min(1) })
            .flex(Flex::Center)
            .areas(area.centered_horizontally(Max(62)));
        if !banner.is_empty() {
            draw_banner(surface, banner);
        }
        let rows = Layout::vertical(PuzzleKind::ALL.map(|_| Length(2))).spacing(1);
        for (row, area) in rows.split(kinds).iter().enumerate() {
            self.draw_kind(surface, *area, row, context);
        }
        let mut line = Line::from("  ");
        line.extend(stars(Some(0)));
        line.push_span(" is par: the best solution there is, found by a solver.");
        surface.draw(line, scoring);
    }

    fn title(&self) -> String {
        "Puzzles".to_owned()
    }

    fn status(&self, context: &Context) -> Line<'static> {
        let scores = PuzzleId::all().filter_map(|id| id.best(context.progress));
        let earned: usize = scores.map(puzzle::stars).sum();
        let most = PuzzleId::all().count() * MAX_STARS;
        Line::from(vec![
            Span::styled("★ ", theme::CAUTION.bold()),
            Span::raw(format!("{earned} of {most}")),
        ])
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            Keys::UpDown.hint("choose"),
            Keys::LeftRight.hint("level"),
            Key::Enter.hint("play"),
            Key::Esc.hint("back"),
        ]
    }

    fn accepts(&self, c: char) -> bool {
        c == ' ' || list::accepts(c)
    }
}
