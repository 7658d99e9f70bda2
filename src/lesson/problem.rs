//! Faults in a lesson file, and how they are shown to its author.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::{Lesson, Origin};
use crate::workbench::human;

/// One thing wrong with a lesson.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    /// What is wrong, on one printable line.
    pub message: String,
    /// The bytes of the file that are at fault.
    pub at: Range<usize>,
}

impl Problem {
    /// A problem with the bytes `at`.
    pub fn new(message: impl ToString, at: &Range<usize>) -> Self {
        Self {
            message: human::printable(&message.to_string()).into_owned(),
            at: at.clone(),
        }
    }
}

impl Lesson {
    /// The problems in file order, each with its file, line, column and underlined source.
    pub fn describe(&self, problems: &[Problem]) -> String {
        const MOST_SHOWN: usize = 100;
        let path = match &self.origin {
            Origin::Course(number) => format!("lessons/{number:02}-{}.md", self.id),
            Origin::File(path) => path.to_string_lossy().into_owned(),
        };
        let mut problems: Vec<&Problem> = problems.iter().collect();
        problems.sort_by_key(|problem| problem.at.start);
        let mut lines = Vec::new();
        for problem in problems.iter().take(MOST_SHOWN) {
            let annotation = AnnotationKind::Primary.span(self.first_line_of(&problem.at));
            let snippet = Snippet::source(&self.source)
                .path(&path)
                .annotation(annotation);
            let report = [Level::ERROR
                .primary_title(&problem.message)
                .element(snippet)];
            let rendered = Renderer::plain().render(&report);
            lines.extend(
                rendered
                    .lines()
                    .map(|line| human::printable(line).into_owned()),
            );
        }
        if problems.len() > MOST_SHOWN {
            lines.push(format!("and {} more", problems.len() - MOST_SHOWN));
        }
        lines.join("\n")
    }

    fn first_line_of(&self, at: &Range<usize>) -> Range<usize> {
        let start = self.source.floor_char_boundary(at.start);
        let end = self.source.floor_char_boundary(at.end).max(start);
        start
            ..self.source[start..end]
                .find('\n')
                .map_or(end, |length| start + length)
    }
}
