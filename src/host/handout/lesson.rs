//! A lesson as one page.

use super::html::{self, escape, markdown};
use super::{Palette, question, svg};
use crate::course::lesson::{Lesson, Origin, Page, State};
use crate::course::picture::Picture;
use crate::text::human;
use crate::view;

const ADVICE: &str = "Answer each question before you read on: the next step may show the result.";

/// What a handout has besides the steps themselves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Extras {
    /// The answers, on a page of their own at the end.
    pub answers: bool,
    /// The speaker's notes, under each step.
    pub notes: bool,
}

/// The handout for a lesson, given its pages with their charts measured.
pub fn lesson(lesson: &Lesson, pages: &[Page], extras: Extras) -> String {
    let steps = || (1..).zip(&lesson.steps).zip(pages);
    let mut body = format!("<p class=\"summary\">{}</p>\n", escape(&lesson.summary));
    if pages.iter().any(|page| page.question.is_some()) {
        body += &format!("{}<p class=\"advice\">{ADVICE}</p>\n", html::NAME_AND_DATE);
    }
    for ((number, step), page) in steps() {
        body += &html::section(number, &step.title, &self::step(page, extras));
    }
    let mut parts = html::part(&kicker(lesson), &lesson.title, &body);
    let answers: String = steps()
        .filter(|_| extras.answers)
        .filter_map(|((number, step), page)| {
            Some(html::section(number, &step.title, &answer(page)?))
        })
        .collect();
    if !answers.is_empty() {
        let answers = format!("<div class=\"answers\">\n{answers}</div>\n");
        parts += &html::part(&lesson.title, "Answers", &answers);
    }
    html::document(&lesson.title, &parts)
}

fn kicker(lesson: &Lesson) -> String {
    let number = match lesson.origin {
        Origin::Course(number) => Some(format!("Lesson {number}")),
        Origin::File(_) => None,
    };
    let time = (lesson.minutes > 0).then(|| human::plural(lesson.minutes.into(), "minute"));
    let parts = [Some("Bloom filters".to_owned()), number, time];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn step(page: &Page, extras: Extras) -> String {
    let mut html = figure(&page.picture, &page.opening, page.question.is_some());
    html += &markdown(&page.text);
    html.extend(page.question.as_ref().map(question::blank));
    if extras.notes && !page.notes.trim().is_empty() {
        html += &format!("<aside>\n{}</aside>\n", markdown(&page.notes));
    }
    html
}

fn answer(page: &Page) -> Option<String> {
    let mut html = question::answered(page.question.as_ref()?);
    // No answer changes a chart, so it is not printed twice.
    if let Some(after) = &page.answered
        && !matches!(page.picture, Picture::Chart(..))
    {
        html += &figure(&page.picture, after, false);
    }
    Some(html)
}

fn figure(picture: &Picture, state: &State, is_asking: bool) -> String {
    let buffer = view::printed(picture, &state.scene, is_asking);
    if buffer.area.is_empty() {
        return String::new();
    }
    format!("<figure>{}</figure>\n", svg(&buffer, Palette::PAPER))
}
