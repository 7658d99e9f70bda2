//! Draws the projector's screen.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Span;

use super::PresentScreen;
use crate::course::lesson::Page;
use crate::course::picture::Picture;
use crate::course::question::Attempt;
use crate::session::Summary;
use crate::text::prose::{self, Block};
use crate::view::board::{BoardFrame, poster};
use crate::view::picture;
use crate::view::question;
use crate::view::sheet::Sheet;
use crate::view::{Surface, theme};

/// Rows kept for the words even when there are few, so that the bits hold their size and place.
const CAPTION_ROWS: u16 = 5;
/// A screen this tall has room for the text, the verdict and the picture at once.
const ROOMY_ROWS: u16 = 48;

pub fn draw(screen: &PresentScreen, surface: &mut Surface, area: Rect) {
    let session = &screen.playback.session;
    let Some((page, scripted)) = screen.playback.shown() else {
        return screen.playback.draw_without_page(surface, area, None);
    };
    let area = area.inner(Margin::new(2, 0));
    let mut words = Sheet::new(area.width.min(100));
    let (frame, picture) = match &screen.overlay {
        Some(console) => {
            words.line("");
            console.write(&mut words);
            screen.error.iter().for_each(|error| words.error(error));
            let frame = console.frame();
            (frame, picture_for(&page.picture, &frame.scene.filter))
        }
        None => {
            let is_hidden = session.is_answered() && gives_way(page, area);
            if is_hidden == screen.is_text_toggled {
                words.prose(&page.text, theme::PLAIN);
            }
            if let Some(attempt) = session.attempt() {
                write_question(&mut words, attempt);
            }
            (scripted, &page.picture)
        }
    };
    let is_asking = session.is_asking();
    let frame = BoardFrame { is_asking, ..frame };
    let height = words.height().min(area.height.into()) as u16;
    let rows = [
        Constraint::Fill(1),
        Constraint::Length(height.max(CAPTION_ROWS)),
    ];
    let [above, mut below] = Layout::vertical(rows)
        .spacing(u16::from(area.height > height + 12))
        .areas(area);
    match picture {
        Picture::Nothing => below = area.centered_vertically(Constraint::Length(height)),
        Picture::Board | Picture::Masks | Picture::Bits => {
            poster::draw(surface, above, &frame, picture)
        }
        _ => picture::draw(surface, above.outer(Margin::new(2, 0)), &frame, picture),
    }
    let below = below.centered_horizontally(Constraint::Length(words.width()));
    words.draw(surface, below, Some(0));
}

/// Whether the step's text makes room for the verdict once its question is answered. A table or a
/// listing never does, since the answer may point at it.
fn gives_way(page: &Page, area: Rect) -> bool {
    let is_exhibit = |block: &Block| matches!(block, Block::Table(_) | Block::Code(_));
    area.height < ROOMY_ROWS
        && !matches!(page.picture, Picture::Nothing)
        && !prose::blocks(&page.text).iter().any(is_exhibit)
}

/// The step's own picture, if it can show whatever the room suggests.
fn picture_for<'a>(scripted: &'a Picture, filter: &Summary) -> &'a Picture {
    match scripted {
        Picture::Bits | Picture::Masks | Picture::Sharing => scripted,
        Picture::Pairs if Picture::pairs_suit(filter) => scripted,
        _ => &Picture::Board,
    }
}

fn write_question(words: &mut Sheet, attempt: &Attempt) {
    words.gap();
    question::write_prompt(words, attempt.question());
    if attempt.is_open() {
        for (letter, text) in attempt.question().describe().options() {
            words.prose_after(
                Span::styled(format!("  {letter}  "), theme::ACCENT.bold()),
                text,
                theme::PLAIN,
            );
        }
    }
    question::write_feedback(words, attempt);
}
