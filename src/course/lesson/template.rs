//! Fills `{{ expression | format }}` placeholders from what the engine reported.

use std::ops::Range;

use serde_json::Value;

use super::problem::MAX_PROBLEMS;
use super::{LessonProblem, Located};
use crate::text::expression::{self, Facts};
use crate::text::human;
use crate::text::prose;

const FORMATS: [&str; 9] = [
    "percent", "bytes", "compact", "whole", "1dp", "2dp", "digits", "power", "binary",
];

/// What one step's placeholders and tables may add up to. It is far more than a screen holds,
/// and stops long values and wide cells from being multiplied.
pub const MAX_FILLED_BYTES: usize = 8 << 10;

/// Evaluates the parts of a lesson against one set of facts, and collects what goes wrong.
pub struct Filler<'a> {
    pub source: &'a str,
    pub facts: &'a Facts,
    pub problems: &'a mut Vec<LessonProblem>,
    /// What is left of the step's [`MAX_FILLED_BYTES`].
    pub bytes_left: &'a mut usize,
}

/// A text that is in no lesson, with its placeholders filled.
pub fn fill(text: &str, facts: &Facts) -> Result<String, Vec<LessonProblem>> {
    let whole = Located::of(text, 0..text.len());
    Filler::once(text, facts, |filler| Some(filler.fill(&whole)))
}

impl Filler<'_> {
    /// What `make` builds with a filler of its own, unless anything goes wrong.
    pub fn once<T>(
        source: &str,
        facts: &Facts,
        make: impl FnOnce(&mut Filler) -> Option<T>,
    ) -> Result<T, Vec<LessonProblem>> {
        let (mut problems, mut bytes_left) = (Vec::new(), MAX_FILLED_BYTES);
        let made = make(&mut Filler {
            source,
            facts,
            problems: &mut problems,
            bytes_left: &mut bytes_left,
        });
        made.filter(|_| problems.is_empty()).ok_or(problems)
    }

    /// The text with its placeholders filled. A faulty one is reported and left as it is.
    pub fn fill(&mut self, template: &Located) -> String {
        self.fill_all(std::slice::from_ref(template))
    }

    /// Several stretches of text, as paragraphs of one.
    pub fn fill_all(&mut self, templates: &[Located]) -> String {
        let filled: Vec<_> = templates.iter().map(|text| self.substitute(text)).collect();
        let text = filled.join("\n\n");
        if self.has_given_up() {
            return String::new();
        }
        let Some(bytes_left) = self.bytes_left.checked_sub(prose::table_area(&text)) else {
            self.complain(
                "a table here is far too large to show; split it",
                &templates[0].at,
            );
            return String::new();
        };
        *self.bytes_left = bytes_left;
        text
    }

    fn substitute(&mut self, template: &Located) -> String {
        let mut filled = String::new();
        let mut rest = template.text.as_str();
        let mut unsearched = template.at.clone();
        while let Some(open) = rest.find("{{")
            && !self.has_given_up()
        {
            filled.push_str(&rest[..open]);
            let length = rest[open..].find("}}").map_or(2, |close| close + 2);
            let placeholder = &rest[open..open + length];
            let at = self.locate(placeholder, &mut unsearched);
            match self.placeholder(placeholder) {
                Ok(text) if text.len() <= *self.bytes_left => {
                    *self.bytes_left -= text.len();
                    filled.push_str(&text);
                }
                Ok(_) => self.complain("this placeholder makes the text far too long to show", &at),
                Err(why) => {
                    self.complain(format!("in this placeholder, {why}"), &at);
                    filled.push_str(placeholder);
                }
            }
            rest = &rest[open + length..];
        }
        (filled + rest).trim().to_owned()
    }

    /// Evaluates a bare expression with one of [`expression`]'s functions.
    pub fn evaluate<T>(
        &mut self,
        source: &Located,
        evaluate: fn(&str, &Facts) -> Result<T, String>,
    ) -> Option<T> {
        if self.has_given_up() {
            return None;
        }
        let result = evaluate(&source.text, self.facts);
        result
            .map_err(|why| self.complain(format!("in this expression, {why}"), &source.at))
            .ok()
    }

    pub fn complain(&mut self, message: impl ToString, at: &Range<usize>) {
        self.problems.push(LessonProblem::new(message, at));
    }

    fn has_given_up(&self) -> bool {
        self.problems.len() > MAX_PROBLEMS
    }

    fn locate(&self, placeholder: &str, unsearched: &mut Range<usize>) -> Range<usize> {
        let Some(offset) = self.source[unsearched.clone()].find(placeholder) else {
            return unsearched.clone();
        };
        let start = unsearched.start + offset;
        unsearched.start = start + placeholder.len();
        start..unsearched.start
    }

    fn placeholder(&self, placeholder: &str) -> Result<String, String> {
        let inside = placeholder[2..]
            .strip_suffix("}}")
            .ok_or("the closing `}}` is missing")?;
        let (source, format) = inside.split_once('|').unwrap_or((inside, ""));
        show(&expression::evaluate(source, self.facts)?, format.trim())
    }
}

fn show(value: &Value, format: &str) -> Result<String, String> {
    match value {
        Value::Number(number) if let Some(whole) = number.as_u64() => match format {
            "" | "whole" => Ok(human::commas(whole)),
            "digits" => Ok(whole.to_string()),
            "binary" => Ok(format!("{whole:b}")),
            _ => show_number(whole as f64, format),
        },
        Value::Number(number) => show_number(number.as_f64().unwrap_or_default(), format),
        _ if !format.is_empty() => Err(format!("`{format}` needs one number")),
        Value::Array(list) if list.is_empty() => Ok("nothing".into()),
        Value::Array(list) => {
            let shown: Result<Vec<_>, _> = list.iter().map(|entry| show(entry, format)).collect();
            Ok(human::list(shown?, "and"))
        }
        Value::String(text) => Ok(prose::literal(text)),
        Value::Bool(truth) => Ok(if *truth { "yes" } else { "no" }.into()),
        Value::Null => Ok("unknown".into()),
        Value::Object(fields) => Err(format!(
            "one value is needed: add a dot and {}",
            human::list(fields.keys(), "or")
        )),
    }
}

fn show_number(number: f64, format: &str) -> Result<String, String> {
    Ok(match format {
        "" => expression::show_number(number),
        "percent" => human::percent(number),
        "bytes" => human::bytes(number.ceil() as u64),
        "compact" => human::compact(number),
        "whole" => expression::show_number(number.round()),
        "1dp" => format!("{number:.1}"),
        "2dp" => format!("{number:.2}"),
        "digits" => format!("{number:.0}"),
        "power" => human::superscript(number as u32),
        "binary" => format!("{:b}", number as u64),
        _ => {
            return Err(format!(
                "`{format}` is not a format; use {}",
                human::list(FORMATS, "or")
            ));
        }
    })
}
