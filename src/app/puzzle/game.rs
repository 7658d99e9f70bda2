//! The keys of a puzzle.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::app::animation::Timeline;
use crate::app::key::Keys;
use crate::app::{Context, Effect, Hint, Key, Message, Screen, list};
use crate::course::puzzle::{Board, Game, Puzzle, PuzzleId};
use crate::view::puzzle::{self, PuzzleFrame};
use crate::view::{Surface, Target, theme};

/// A puzzle being played.
#[derive(Debug)]
pub struct PuzzleScreen {
    game: Game,
    cursor: usize,
    /// The cells before the move that is being animated.
    before: Board,
    timeline: Timeline,
}

impl PuzzleScreen {
    /// Deals the puzzle.
    pub fn new(id: PuzzleId, seed: u64) -> Self {
        let game = Game::new(Puzzle::deal(id, seed));
        let leftmost = game.puzzle().useful().iter().last();
        Self {
            cursor: leftmost.filter(|_| id.kind.chooses_bits()).unwrap_or(0),
            before: *game.board(),
            game,
            timeline: Timeline::default(),
        }
    }

    /// Changes the game, points at what changed, and keeps the score if it is now solved.
    fn play(&mut self, change: impl FnOnce(&mut Game), context: &Context) -> Vec<Effect> {
        let moves = self.game.moves().to_vec();
        self.before = *self.game.board();
        change(&mut self.game);
        let now = self.game.moves();
        let is_changed = |choice: &&usize| now.contains(choice) != moves.contains(choice);
        let Some(&changed) = now.iter().chain(&moves).rfind(is_changed) else {
            return Vec::new();
        };
        self.cursor = changed;
        self.timeline.start(puzzle::duration(&self.game), context);
        Vec::from_iter(self.game.progress().map(Effect::Record))
    }

    fn go_on(&mut self) -> Vec<Effect> {
        let Some(next) = self.game.puzzle().id.next() else {
            return vec![Effect::Close];
        };
        *self = Self::new(next, self.game.puzzle().seed);
        Vec::new()
    }

    /// Where an arrow or the wheel takes the cursor. Bit 0 is on the right, so Right counts down.
    fn moved(&self, message: &Message) -> Option<usize> {
        let chooses_bits = self.game.puzzle().id.kind.chooses_bits();
        let is_onward = match message {
            Message::Key(Key::Down | Key::Right | Key::Char('j' | 'J')) => true,
            Message::Key(Key::Up | Key::Left | Key::Char('k' | 'K')) => false,
            Message::Scroll(rows) => *rows > 0,
            _ => return None,
        };
        let key = if is_onward == chooses_bits {
            Key::Up
        } else {
            Key::Down
        };
        list::moved(
            &Message::Key(key),
            self.cursor,
            self.game.puzzle().choices(),
        )
    }
}

impl Screen for PuzzleScreen {
    fn update(&mut self, message: Message, context: &Context) -> Vec<Effect> {
        self.timeline.update(&message, context);
        let (&Puzzle { id, seed, .. }, cursor) = (self.game.puzzle(), self.cursor);
        match message {
            Message::Key(Key::Esc) => return vec![Effect::Close],
            Message::Key(Key::Tab) => return self.go_on(),
            Message::Key(Key::Enter) if self.game.is_at_par() => return self.go_on(),
            Message::Key(Key::Char('n' | 'N')) => *self = Self::new(id, seed.wrapping_add(1)),
            Message::Key(Key::Char('u' | 'U') | Key::Backspace) => {
                return self.play(Game::undo, context);
            }
            Message::Key(Key::Char('r' | 'R')) => return self.play(Game::restart, context),
            // A finished board has no cursor to act on.
            _ if self.game.is_at_par() => {}
            Message::Key(Key::Enter | Key::Char(' ')) => {
                return self.play(|game| game.toggle(cursor), context);
            }
            Message::Click(Target::Item(choice)) if choice < self.game.puzzle().choices() => {
                self.cursor = choice;
                return self.play(|game| game.toggle(choice), context);
            }
            Message::Key(Key::Char('h' | 'H' | '?')) => {
                self.cursor = self.game.hint().unwrap_or(cursor);
            }
            _ => self.cursor = self.moved(&message).unwrap_or(cursor),
        }
        Vec::new()
    }

    fn view(&self, surface: &mut Surface, area: Rect, _: &Context) {
        let frame = PuzzleFrame {
            game: &self.game,
            cursor: self.cursor,
            before: &self.before,
            progress: self.timeline.progress(),
        };
        puzzle::draw(surface, area, &frame);
    }

    fn title(&self) -> String {
        let Puzzle { id, seed, .. } = self.game.puzzle();
        format!("{} {}, seed {seed}", id.kind.wording().name, id.level)
    }

    fn status(&self, context: &Context) -> Line<'static> {
        let (puzzle, cost) = (self.game.puzzle(), self.game.cost());
        let style = if cost > puzzle.par {
            theme::CAUTION
        } else {
            theme::ACCENT
        };
        let mut line = Line::from(vec![
            Span::styled(puzzle.cost_in_words(cost), style.bold()),
            Span::styled(format!("  par {}", puzzle.par), theme::STRONG),
        ]);
        if let Some(best) = puzzle.id.best(context.progress) {
            line.push_span(Span::styled("  best ", theme::QUIET));
            line.extend(puzzle::stars(Some(best)));
        }
        line
    }

    fn hints(&self) -> Vec<Hint> {
        let id = self.game.puzzle().id;
        let next = id.next().map_or("finish", |_| "next puzzle");
        let arrows = if id.kind.chooses_bits() {
            Keys::LeftRight
        } else {
            Keys::UpDown
        };
        let action = match self.game.moves().contains(&self.cursor) {
            true => "take back",
            false => id.kind.wording().verb,
        };
        let key = |c, action| Key::Char(c).hint(action);
        let (new, back) = (key('n', "new deal"), Key::Esc.hint("back"));
        let (undo, hint, restart) = (key('u', "undo"), key('h', "hint"), key('r', "restart"));
        match self.game.score() {
            Some(_) if self.game.is_at_par() => vec![Key::Enter.hint(next), new, back],
            Some(_) => vec![undo, restart, hint, Key::Tab.hint(next), new, back],
            None => vec![
                arrows.hint("choose"),
                key(' ', action),
                undo,
                hint,
                new,
                back,
                restart,
            ],
        }
    }

    fn accepts(&self, c: char) -> bool {
        list::accepts(c) || " ?hnru".contains(c.to_ascii_lowercase())
    }

    fn next_tick(&self, _: &Context) -> Option<Duration> {
        self.timeline.next_tick()
    }
}
