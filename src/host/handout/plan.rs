//! Decides how each step goes on paper, where nothing can be typed, turned or hidden until later.

use ratatui::buffer::Buffer;

use super::svg;
use crate::course::lesson::Page;
use crate::course::picture::Picture;
use crate::course::question::{Expects, Mark, Question};
use crate::view;

/// A shorter number may be in any picture by chance, as a position or a count.
const MIN_TELLING_LENGTH: usize = 3;

/// A step as it is printed.
pub struct PrintedStep<'a> {
    pub page: &'a Page,
    pub picture: Buffer,
    /// Whether its question is left for the reader. If not, it is a worked example.
    pub is_asking: bool,
    /// Whether its picture goes at the back, since it answers an earlier question.
    pub is_picture_deferred: bool,
    /// Whether the next step goes on a new page, since its picture answers this one.
    pub ends_page: bool,
}

impl<'a> PrintedStep<'a> {
    /// The step by itself.
    pub fn new(page: &'a Page) -> Self {
        let (scene, question) = (&page.opening.scene, page.question.as_ref());
        let picture = match question.map(|question| &question.expects) {
            Some(Expects::Dials(goal)) => {
                view::printed(&Picture::Dials(goal.dials.clone()), scene, false)
            }
            _ => view::printed(&page.picture, scene, question.is_some()),
        };
        Self {
            page,
            picture,
            is_asking: question.is_some_and(suits_pencil),
            is_picture_deferred: false,
            ends_page: false,
        }
    }

    /// Its question, if that is left for the reader.
    pub fn asked(&self) -> Option<&'a Question> {
        self.page.question.as_ref().filter(|_| self.is_asking)
    }

    /// Whether the picture of `later` shows the filter or the number that this step asks for.
    pub fn is_answered_by(&self, later: &Self) -> bool {
        let Some(question) = self.asked() else {
            return false;
        };
        let (after, shown) = (&self.page.resolved().scene, &later.page.opening.scene);
        let shows_result = after.cells != self.page.opening.scene.cells
            && (&after.cells, after.ledger_rows) == (&shown.cells, shown.ledger_rows)
            && shows_cells(&later.page.picture);
        let ending = |page: &Page| page.picture.live().map(|live| live.describe(false));
        let is_same_revealed = later.page.question.is_none()
            && ending(self.page).is_some_and(|own| Some(own) == ending(later.page));
        shows_result
            || is_same_revealed
            || (states(&later.picture, question) && !states(&self.picture, question))
    }
}

/// A lesson's steps, in which no question is answered by the next picture. Such a picture goes to
/// the back, unless another question needs it, in which case the first becomes a worked example,
/// or ends its page if no answers may be printed.
pub fn steps(pages: &[Page], has_answers: bool) -> Vec<PrintedStep<'_>> {
    let mut steps: Vec<_> = pages.iter().map(PrintedStep::new).collect();
    // From the end, since a step that has become a worked example can spare its picture.
    for index in (0..steps.len()).rev() {
        let (step, later) = steps[index..].split_first_mut().expect("it is in range");
        let telling: Vec<_> = (later.iter_mut())
            .filter(|next| !next.picture.area.is_empty() && !next.is_picture_deferred)
            .take_while(|next| step.is_answered_by(next))
            .collect();
        if telling.iter().any(|next| next.is_asking) {
            (step.is_asking, step.ends_page) = (!has_answers, !has_answers);
        } else {
            for next in telling {
                next.is_picture_deferred = true;
            }
        }
    }
    steps
}

fn suits_pencil(question: &Question) -> bool {
    !matches!(question.expects, Expects::Goal(_) | Expects::Dials(_))
}

fn shows_cells(picture: &Picture) -> bool {
    use Picture::{Code, Pairs, Rain, Sharing, Stack};
    picture.is_board() || matches!(picture, Pairs | Sharing | Code(_) | Rain(_) | Stack(_))
}

/// Whether a picture has a number in it that would be marked right.
fn states(picture: &Buffer, question: &Question) -> bool {
    let words = svg::words(picture);
    let words = words.split([' ', ';', '(', ')']);
    words
        .filter(|word| word.len() >= MIN_TELLING_LENGTH && word.starts_with(char::is_numeric))
        .any(|word| question.mark(word) == Mark::Right)
}
