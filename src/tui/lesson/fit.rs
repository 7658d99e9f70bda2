//! Proves that a step fits the smallest usual window, whatever the learner does.

use ratatui::layout::Rect;

use super::{Entry, view};
use crate::lesson::Page;
use crate::question::Attempt;
use crate::tui::chrome;

/// How many rows too tall the step is at 80 × 24, at its worst: as asked, hinted, revealed, or
/// after any wrong answer that it lists.
pub fn overflow(title: &str, page: &Page) -> usize {
    let [_, body, _] = chrome::regions(Rect::new(0, 0, 80, 24));
    let [_, area] = view::regions(&page.picture, body);
    let Some(question) = &page.question else {
        return view::sheet(title, page, None, &Entry::Nothing, area)
            .height()
            .saturating_sub(area.height.into());
    };
    let entry = Entry::new(question, &page.opening);
    let height_after = |act: &dyn Fn(&mut Attempt)| {
        let mut attempt = Attempt::new(question.clone());
        act(&mut attempt);
        view::sheet(title, page, Some(&attempt), &entry, area).height()
    };
    let mistakes = question.mistakes();
    let mistaken = mistakes
        .iter()
        .map(|mistake| height_after(&|attempt| attempt.submit(&mistake.answer)));
    let others = [
        height_after(&|_| {}) + 1,
        height_after(&Attempt::help),
        height_after(&Attempt::reveal),
    ];
    mistaken
        .chain(others)
        .max()
        .unwrap_or(0)
        .saturating_sub(area.height.into())
}
