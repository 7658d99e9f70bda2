//! Splits a lesson file into front matter, steps and their blocks. Runs nothing.

mod body;
mod checks;
mod keys;
mod slips;

use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;

use super::located::{Located, shifted};
use super::{Lesson, LessonProblem, Origin, Step};
use crate::text::human;

/// The version of the lesson format; a file that names none is version 1.
const FORMAT: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FrontMatter {
    format: Option<Spanned<u32>>,
    id: Spanned<String>,
    title: String,
    #[serde(default)]
    summary: String,
    #[serde(default)]
    minutes: u32,
    show: Option<Spanned<String>>,
}

impl Lesson {
    /// Parses as much as it can, and lists the rest under [`Lesson::problems`].
    pub fn parse(source: String, origin: Origin) -> Self {
        let mut reader = Reader {
            source: &source,
            steps: Vec::new(),
            problems: Vec::new(),
        };
        let (front, body) = reader.front_matter();
        reader.body(body);
        reader.check_sizes();
        reader.check_ids();
        let Reader {
            steps, problems, ..
        } = reader;
        let shown = |text: &str| human::printable(text).into_owned();
        let start = source.find("+++").map_or(0, |fence| fence + "+++".len());
        let show = front
            .as_ref()
            .and_then(|front| Some(Located::within(front.show.as_ref()?, start)));
        let (id, title, summary, minutes) = front.map_or_else(Default::default, |front| {
            (
                shown(front.id.get_ref()),
                shown(&front.title),
                shown(&front.summary),
                front.minutes,
            )
        });
        Self {
            id,
            title,
            summary,
            minutes,
            steps,
            origin,
            problems,
            source,
            show,
        }
    }
}

struct Reader<'a> {
    source: &'a str,
    steps: Vec<Step>,
    problems: Vec<LessonProblem>,
}

impl Reader<'_> {
    fn complain(&mut self, message: impl ToString, at: &Range<usize>) {
        self.problems.push(LessonProblem::new(message, at));
    }

    /// The front matter, and the offset at which the body starts.
    fn front_matter(&mut self) -> (Option<FrontMatter>, usize) {
        let inside = self.source.trim_start().strip_prefix("+++");
        let Some((toml, body)) = inside.and_then(|inside| inside.split_once("\n+++")) else {
            let advice = "a lesson starts with its `id` and `title` between two `+++` lines";
            self.complain(advice, &(0..self.source.len()));
            return (None, 0);
        };
        let end = self.source.len() - body.len() - "\n+++".len();
        let start = end - toml.len();
        let front = self.toml::<FrontMatter>(start..end);
        if let Some(FrontMatter { format, id, .. }) = &front {
            self.check_id(id.get_ref(), &shifted(id.span(), start));
            if let Some(format) = format.as_ref().filter(|format| *format.get_ref() != FORMAT) {
                let message = format!("this bloomtutor reads lesson format {FORMAT}; upgrade it");
                self.complain(message, &shifted(format.span(), start));
            }
        }
        (front, self.source.len() - body.len())
    }
}
