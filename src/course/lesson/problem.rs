//! Faults in a lesson file, and how they are shown to its author.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::{Lesson, Origin};
use crate::text::human;

/// Past this many, faults are no longer looked for.
pub const MAX_PROBLEMS: usize = 100;

/// One thing wrong with a lesson.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LessonProblem {
    /// What is wrong, on one printable line.
    pub message: String,
    /// The bytes of the file that are at fault.
    pub at: Range<usize>,
}

impl LessonProblem {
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
    pub fn describe(&self, problems: &[LessonProblem]) -> String {
        let path = match &self.origin {
            Origin::Course(number) => format!("lessons/{number:02}-{}.md", self.id),
            Origin::File(path) => path.to_string_lossy().into_owned(),
        };
        let mut problems: Vec<&LessonProblem> = problems.iter().collect();
        problems.sort_by_key(|problem| problem.at.start);
        let mut lines = Vec::new();
        for problem in problems.iter().take(MAX_PROBLEMS) {
            // The renderer indexes all that it is given, so it gets one line.
            let (number, line, span) = self.line_at(&problem.at);
            let annotation = AnnotationKind::Primary.span(span);
            let snippet = Snippet::source(line)
                .line_start(number)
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
        if problems.len() > MAX_PROBLEMS {
            lines.push(format!(
                "these are the first {MAX_PROBLEMS} faults; mend them to see the rest"
            ));
        }
        lines.join("\n")
    }

    /// The number and text of the line where `at` starts, and the part of it that `at` covers.
    fn line_at(&self, at: &Range<usize>) -> (usize, &str, Range<usize>) {
        let start = self.source.floor_char_boundary(at.start);
        let end = self.source.floor_char_boundary(at.end).max(start);
        let before = &self.source[..start];
        let first = before.rfind('\n').map_or(0, |feed| feed + 1);
        let line = self.source[first..].lines().next().unwrap_or_default();
        let number = 1 + memchr::memchr_iter(b'\n', before.as_bytes()).count();
        let within = |offset: usize| line.len().min(offset - first);
        (number, line, within(start)..within(end))
    }
}
