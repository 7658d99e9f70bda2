//! Draws the playground: the board, the exchanges so far, and the command line.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::Playground;
use crate::course::picture::Picture;
use crate::text::human;
use crate::view::sheet::Sheet;
use crate::view::{Surface, board, picture, step, theme};

const WELCOME: &str = "Type `add` and any word of your own, and watch where it lands. Then try \
    `query`, `why`, `collide` and `remove`, or go large with `new n=1M p=1%`, `fill 1M` and \
    `measure 1M`. `help` lists every command.";
const FORK_WELCOME: &str = "This is a copy of the lesson's filter, so do your worst: `add`, \
    `query`, `why` or `remove` any word. `help` lists every command. Esc goes back to the lesson \
    as you left it.";

impl Playground {
    pub(super) fn draw(&self, surface: &mut Surface, area: Rect) {
        let Some(console) = &self.console else { return };
        let [picture, below] = step::split(&Picture::Board, area);
        picture::draw(surface, picture, &console.frame(), &Picture::Board);
        let mut prompt = Sheet::new(below.width);
        let mut rule = self.completion_line(console.text());
        rule.push_span(Span::styled("─".repeat(below.width.into()), theme::QUIET));
        prompt.line(rule);
        console.write(&mut prompt);
        let rows = [
            Constraint::Fill(1),
            Constraint::Length(prompt.height() as u16),
        ];
        let [exchanges, typing] = Layout::vertical(rows).areas(below);
        self.draw_exchanges(surface, exchanges);
        prompt.draw(surface, typing, None);
    }

    fn draw_exchanges(&self, surface: &mut Surface, area: Rect) {
        let mut sheet = Sheet::new(area.width);
        sheet.prose(
            if self.is_fork { FORK_WELCOME } else { WELCOME },
            theme::PLAIN,
        );
        let mut latest = 0;
        for (line, result) in &self.exchanges {
            if latest == 0 || area.height > 12 {
                sheet.gap();
            }
            latest = sheet.height();
            let shown = board::cut(
                &human::printable(&line[..line.floor_char_boundary(800)]),
                area.width - 2,
            );
            sheet.line(vec![
                Span::styled("› ", theme::QUIET),
                Span::styled(shown, theme::PROBE),
            ]);
            match result {
                Ok(report) => sheet.report(report),
                Err(error) => sheet.error(error),
            }
        }
        // An answer taller than the area is read from its start.
        sheet.draw(surface, area, Some(self.scroll.unwrap_or(latest)));
    }

    /// The word that each completion would add, with the one that Tab has chosen picked out.
    fn completion_line(&self, typed: &str) -> Line<'static> {
        let first = self.completions.first().map_or("", String::as_str);
        let shared = |end: &usize| {
            self.completions
                .iter()
                .all(|line| line.starts_with(&first[..*end]))
        };
        let word_starts = first.match_indices(' ').map(|(index, _)| index + 1);
        let start = word_starts
            .filter(|start| *start <= typed.len() && *start < first.len())
            .rfind(shared);
        let from = self.completed.map_or(0, |index| index.saturating_sub(2));
        let word = |(index, line): (usize, &String)| {
            let style = if self.completed == Some(index) {
                theme::PROBE.reversed()
            } else {
                theme::QUIET
            };
            [
                Span::styled("─", theme::QUIET),
                Span::styled(
                    format!(
                        " {} ",
                        human::shortened(line[start.unwrap_or(0)..].trim_end())
                    ),
                    style,
                ),
            ]
        };
        self.completions
            .iter()
            .enumerate()
            .skip(from)
            .flat_map(word)
            .collect()
    }
}
