//! How much room a step's text needs, whatever the learner does.

use ratatui::layout::Rect;

use super::{Entry, view};
use crate::app::chrome;
use crate::course::lesson::Page;
use crate::course::question::Attempt;

/// How many rows too tall the step is at 80 × 24, at its worst.
pub fn overflow(title: &str, page: &Page) -> usize {
    let [_, body, _] = chrome::regions(Rect::new(0, 0, 80, 24));
    let [_, area] = view::regions(&page.picture, body);
    tallest(title, page, area).saturating_sub(area.height.into())
}

/// The rows that the text takes in `area` at most: as asked, hinted or revealed, or after any
/// wrong answer that the question lists.
pub fn tallest(title: &str, page: &Page, area: Rect) -> usize {
    let Some(question) = &page.question else {
        return view::sheet(title, page, None, &Entry::Nothing, area).height();
    };
    let entry = Entry::new(question, &page.opening);
    let height_after = |act: &dyn Fn(&mut Attempt)| {
        let mut attempt = Attempt::new(question.clone());
        act(&mut attempt);
        view::sheet(title, page, Some(&attempt), &entry, area).height()
    };
    let mistakes = question.mistakes();
    let mistaken =
        (mistakes.iter()).map(|mistake| height_after(&|attempt| attempt.submit(&mistake.answer)));
    // Any other wrong answer gets one line.
    let unlisted = height_after(&|_| {}) + 1;
    mistaken
        .chain([height_after(&Attempt::help), height_after(&Attempt::reveal)])
        .fold(unlisted, usize::max)
}
