//! Splits a lesson file into front matter, steps and their blocks. Runs nothing.

use std::collections::HashSet;
use std::ops::Range;

use indexmap::IndexMap;
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::ask::Ask;
use super::{Lesson, Located, Origin, Problem, Step};
use crate::workbench::human;

/// The version of the lesson format; a file that names none is version 1.
const FORMAT: u32 = 1;
const MOST_STEPS: usize = 200;
const MOST_COMMANDS_IN_A_STEP: usize = 50;
const LONGEST_STEP: usize = 16 << 10;
const BLOCKS: [&str; 6] = ["run", "peek", "let", "show", "ask", "notes"];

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
    problems: Vec<Problem>,
}

impl Reader<'_> {
    fn complain(&mut self, message: impl ToString, at: &Range<usize>) {
        self.problems.push(Problem::new(message, at));
    }

    fn located(&self, at: Range<usize>) -> Located {
        Located {
            text: self.source[at.clone()].to_owned(),
            at,
        }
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

    fn toml<T: DeserializeOwned>(&mut self, at: Range<usize>) -> Option<T> {
        let parsed = toml::from_str(&self.source[at.clone()]).map_err(|error| {
            let span = error
                .span()
                .map_or(at.clone(), |span| shifted(span, at.start));
            self.complain(error.message().replace("field", "key"), &span);
        });
        parsed.ok()
    }

    fn body(&mut self, start: usize) {
        let source = self.source;
        let parser = Parser::new_ext(&source[start..], Options::ENABLE_HEADING_ATTRIBUTES);
        let mut events = parser
            .into_offset_iter()
            .map(|(event, at)| (event, shifted(at, start)));
        let mut read_to = start;
        while let Some((event, at)) = events.next() {
            let Event::Start(tag) = event else { continue };
            let end: TagEnd = tag.to_end();
            let mut depth = 1;
            // Taking in each top-level block whole leaves a heading in a quote as mere text.
            let inside: Vec<_> = (events.by_ref())
                .take_while(|(event, _)| {
                    depth += i32::from(matches!(event, Event::Start(tag) if tag.to_end() == end));
                    depth -= i32::from(*event == Event::End(end));
                    depth > 0
                })
                .collect();
            match tag {
                Tag::Heading {
                    level: HeadingLevel::H1,
                    ..
                } if self.steps.is_empty() => {}
                Tag::Heading {
                    level: HeadingLevel::H2,
                    id,
                    ..
                } => {
                    self.text(read_to..at.start);
                    self.heading(id.as_deref(), &inside, &at);
                }
                Tag::CodeBlock(CodeBlockKind::Fenced(info)) => {
                    let name = info.trim().to_lowercase();
                    if !BLOCKS.contains(&name.as_str()) {
                        self.check_for_slip(&name, &at);
                        continue;
                    }
                    self.text(read_to..at.start);
                    let first = inside.first().map_or(at.end, |(_, at)| at.start);
                    self.block(
                        &name,
                        first..inside.last().map_or(first, |(_, at)| at.end),
                        &at,
                    );
                }
                _ => continue,
            }
            read_to = at.end;
        }
        self.text(read_to..source.len());
        self.check_sizes();
    }

    fn heading(&mut self, id: Option<&str>, inside: &[(Event, Range<usize>)], at: &Range<usize>) {
        let title: String = (inside.iter())
            .filter_map(|(event, _)| match event {
                Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => {
                    Some(text.as_ref())
                }
                _ => None,
            })
            .collect();
        let id = human::printable(&id.map_or_else(|| slug(&title), str::to_owned)).into_owned();
        let title = human::printable(&title).into_owned();
        self.steps.push(Step {
            id,
            title,
            at: at.clone(),
            ..Step::default()
        });
    }

    fn text(&mut self, at: Range<usize>) {
        let text = self.located(at);
        let indent = text.text.len() - text.text.trim_start().len();
        if indent < text.text.len() {
            self.in_step(&(text.at.start + indent..text.at.end), |step| {
                step.text.push(text)
            });
        }
    }

    fn in_step(&mut self, at: &Range<usize>, change: impl FnOnce(&mut Step)) {
        match self.steps.last_mut() {
            Some(step) => change(step),
            None => self.complain("this is outside any step; put a `## Heading` above it", at),
        }
    }

    fn block(&mut self, name: &str, content: Range<usize>, at: &Range<usize>) {
        let text = self.located(content.clone());
        let step = self.steps.last();
        let repeated = step.is_some_and(|step| match name {
            "ask" => step.ask.is_some(),
            "show" => step.show.is_some(),
            _ => false,
        });
        match name {
            _ if repeated => self.complain(format!("a step can have only one `{name}` block"), at),
            "run" => self.in_step(at, |step| step.run.extend(text.commands())),
            "peek" => self.in_step(at, |step| step.peek.extend(text.commands())),
            "notes" => self.in_step(at, |step| step.notes.push(text)),
            "show" => self.in_step(at, |step| step.show = Some(text)),
            "ask" => {
                let ask = self
                    .toml::<Ask>(content.clone())
                    .map(|ask| ask.placed_at(content.start));
                self.in_step(at, |step| step.ask = ask);
            }
            _ => {
                let names: IndexMap<String, Spanned<String>> =
                    self.toml(content.clone()).unwrap_or_default();
                let place = |(name, value)| (name, Located::within(&value, content.start));
                self.in_step(at, |step| step.names.extend(names.into_iter().map(place)));
            }
        }
    }

    /// A misspelt `ask` would otherwise be shown as code, answer and all.
    fn check_for_slip(&mut self, name: &str, at: &Range<usize>) {
        let is_slip =
            |block: &&str| name.len() > 2 && strsim::damerau_levenshtein(name, block) == 1;
        if let Some(block) = BLOCKS.into_iter().find(is_slip).filter(|_| name != "asm") {
            self.complain(
                format!("unknown block `{name}`; did you mean `{block}`?"),
                at,
            );
        }
    }

    fn check_sizes(&mut self) {
        let end = self.source.len();
        if self.steps.is_empty() {
            self.complain(
                "a lesson needs at least one step: a `## Heading` and text",
                &(end..end),
            );
        }
        if let Some(extra) = self.steps.get(MOST_STEPS).map(|step| step.at.clone()) {
            self.complain(
                format!("a lesson can have at most {MOST_STEPS} steps"),
                &extra,
            );
            self.steps.clear();
        }
        let ends: Vec<usize> = self
            .steps
            .iter()
            .skip(1)
            .map(|step| step.at.start)
            .chain([end])
            .collect();
        for (step, end) in self.steps.iter_mut().zip(ends) {
            let commands =
                step.run.len() + step.peek.len() + step.ask.as_ref().map_or(0, Ask::command_count);
            if end - step.at.start > LONGEST_STEP || commands > MOST_COMMANDS_IN_A_STEP {
                let size = human::bytes(LONGEST_STEP as u64);
                let message = format!(
                    "a step can hold at most {size} and {MOST_COMMANDS_IN_A_STEP} commands; split it"
                );
                self.problems.push(Problem::new(message, &step.at));
                *step = Step {
                    id: step.id.clone(),
                    at: step.at.clone(),
                    ..Step::default()
                };
            }
        }
    }

    fn check_id(&mut self, id: &str, at: &Range<usize>) {
        if id.is_empty()
            || !id
                .chars()
                .all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'))
        {
            self.complain(
                "an id is made of letters, digits and hyphens, such as `my-step`",
                at,
            );
        }
    }

    fn check_ids(&mut self) {
        let steps = self
            .steps
            .iter()
            .map(|step| ("step", step.id.clone(), step.at.clone()));
        let questions = self.steps.iter().filter_map(|step| {
            let id = step.ask.as_ref()?.own_id();
            let at = id.map_or(step.at.clone(), |id| id.at);
            Some(("question", step.question_id()?.to_owned(), at))
        });
        let mut taken = HashSet::new();
        for (what, id, at) in steps.chain(questions).collect::<Vec<_>>() {
            self.check_id(&id, &at);
            if !taken.insert((what, id.clone())) {
                let cure = if what == "step" {
                    "end the heading with {#another-id}"
                } else {
                    "give it another"
                };
                self.complain(format!("duplicate {what} id `{id}`; {cure}"), &at);
            }
        }
    }
}

impl Located {
    /// A TOML value from the block that starts at `offset`.
    pub(super) fn within(value: &Spanned<impl ToString>, offset: usize) -> Self {
        Self {
            text: value.get_ref().to_string(),
            at: shifted(value.span(), offset),
        }
    }

    /// Each line that is neither blank nor a comment.
    pub(super) fn commands(&self) -> Vec<Self> {
        // A TOML string's quotes and escapes put its text out of step with the file.
        let is_verbatim = self.text.len() == self.at.len();
        let mut next = self.at.start;
        let lines = self.text.split_inclusive('\n').map(|line| {
            let start = next;
            next += line.len();
            let at = if is_verbatim {
                start..next
            } else {
                self.at.clone()
            };
            Self {
                text: line.trim().to_owned(),
                at,
            }
        });
        lines
            .filter(|line| !line.text.is_empty() && !line.text.starts_with('#'))
            .collect()
    }
}

fn shifted(range: Range<usize>, offset: usize) -> Range<usize> {
    range.start + offset..range.end + offset
}

fn slug(title: &str) -> String {
    let lowered = title.to_lowercase();
    let words = lowered
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}
