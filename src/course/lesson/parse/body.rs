//! Splits a lesson's Markdown into steps and their blocks.

use std::ops::Range;

use indexmap::IndexMap;
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use toml::Spanned;
use unicode_normalization::UnicodeNormalization;

use super::Reader;
use crate::course::lesson::Step;
use crate::course::lesson::ask::Ask;
use crate::course::lesson::located::{Located, shifted};
use crate::text::human;

pub const BLOCKS: [&str; 6] = ["run", "peek", "let", "show", "ask", "notes"];

impl Reader<'_> {
    pub fn body(&mut self, start: usize) {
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
                    self.check_closed(&name, &at);
                    self.text(read_to..at.start);
                    let first = inside.first().map_or(at.end, |(_, at)| at.start);
                    self.block(
                        &name,
                        first..inside.last().map_or(first, |(_, at)| at.end),
                        &at,
                    );
                }
                Tag::Paragraph => {
                    self.check_for_failed_heading(&at);
                    continue;
                }
                _ => continue,
            }
            read_to = at.end;
        }
        self.text(read_to..source.len());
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
        let text = Located::of(self.source, at);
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
        let text = Located::of(self.source, content.clone());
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
}

fn slug(title: &str) -> String {
    let lowered = title.nfc().collect::<String>().to_lowercase();
    let words = lowered
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}
