//! Lessons as one page, with the answers at the back.

use super::html::{self, escape, markdown};
use super::plan::{self, PrintedStep};
use super::question;
use super::svg::figure;
use crate::course::lesson::{Lesson, Origin, Page};
use crate::course::picture::Picture;
use crate::view;

const DEFERRED: &str =
    "<p class=\"advice\">This step’s picture is at the back, since it shows an answer.</p>\n";

/// What a handout has besides the steps themselves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Extras {
    /// The answers, on a page of their own at the end.
    pub answers: bool,
    /// The speaker's notes, under each step.
    pub notes: bool,
}

/// The handout for some lessons, each given with its pages, whose charts have been measured.
pub fn lessons(lessons: &[(&Lesson, &[Page])], extras: Extras) -> String {
    let (mut front, mut back) = (String::new(), String::new());
    for (lesson, pages) in lessons {
        let mut body = format!("<p class=\"summary\">{}</p>\n", escape(&lesson.summary));
        if front.is_empty() && pages.iter().any(|page| page.question.is_some()) {
            body += html::NAME_AND_DATE;
        }
        let mut answers = String::new();
        for ((number, step), printed) in (1..)
            .zip(&lesson.steps)
            .zip(plan::steps(pages, extras.answers))
        {
            if printed.page.question.is_some() && !printed.is_asking && !extras.answers {
                continue;
            }
            body += &html::section(number, &step.title, &self::step(&printed, extras.notes));
            if printed.ends_page {
                body += "<p class=\"advice turn\">Answer this before you turn the page.</p>\n";
            }
            if let Some(answer) = answer(&printed, extras) {
                answers += &html::section(number, &step.title, &answer);
            }
        }
        front += &html::heading(&kicker(lesson), &lesson.title);
        front += &body;
        if !answers.is_empty() && lessons.len() > 1 {
            back += &format!("<h3>{}</h3>\n", escape(&lesson.heading()));
        }
        back += &answers;
    }
    let title = match lessons {
        [(lesson, _)] => &lesson.title,
        _ => "Bloom filters",
    };
    let mut parts = format!("<article>\n{front}</article>\n");
    if !back.is_empty() {
        let name = if extras.answers {
            "Answers"
        } else {
            "Pictures"
        };
        parts += &html::part(
            title,
            name,
            &format!("<div class=\"answers\">\n{back}</div>\n"),
        );
    }
    html::document(title, &parts)
}

fn kicker(lesson: &Lesson) -> String {
    match lesson.origin {
        Origin::Course(number) => format!("Bloom filters · Lesson {number}"),
        Origin::File(_) => "Bloom filters".into(),
    }
}

/// A step's picture, text and question.
pub fn step(step: &PrintedStep, has_notes: bool) -> String {
    let page = step.page;
    let mut html = match step.is_picture_deferred {
        true => DEFERRED.to_owned(),
        false => figure(&step.picture),
    };
    html += &markdown(&page.text);
    match &page.question {
        Some(question) if step.is_asking => html += &question::blank(question),
        Some(question) => html += &question::worked(question),
        None => {}
    }
    if has_notes && !page.notes.trim().is_empty() {
        html += &format!("<aside>\n{}</aside>\n", markdown(&page.notes));
    }
    html
}

/// What a step has at the back.
fn answer(step: &PrintedStep, extras: Extras) -> Option<String> {
    if step.is_picture_deferred {
        return Some(figure(&step.picture));
    }
    let page = step.page;
    let mut html = question::solution(step.asked().filter(|_| extras.answers)?);
    // No answer changes a chart, so it is not printed twice.
    if let Some(after) = &page.answered
        && !matches!(page.picture, Picture::Chart(..))
    {
        html += &figure(&view::printed(&page.picture, &after.scene, false));
    }
    Some(html)
}
