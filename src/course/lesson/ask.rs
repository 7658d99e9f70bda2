//! Turns an `ask` block into a [`Question`] whose answer comes from the engine.

use std::ops::Range;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;
use toml::Spanned;

use super::template::Filler;
use super::{LessonProblem, Located};
use crate::course::picture::Dials;
use crate::course::question::{
    Bits, Choice, Choices, Counters, DialGoal, Expects, Goal, ItemSet, Mistake, Number, Question,
    Unit,
};
use crate::filter::BitOrder;
use crate::session::Command;
use crate::text::expression::{self, Facts};
use crate::text::{human, number};

type Text = Spanned<String>;

/// `check` lays the step out once for each.
const MAX_WRONG: usize = 12;

/// An `ask` block as written. Its keys decide the kind of question, unless it has a `kind`.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ask {
    id: Option<Text>,
    /// Needed only where the other keys leave it open.
    kind: Option<Text>,
    prompt: Text,
    hint: Option<Text>,
    explain: Option<Text>,
    /// Commands that run once the learner has committed to an answer.
    run: Option<Text>,

    choices: Option<Spanned<Vec<AskedChoice>>>,

    answer: Option<Spanned<Expression>>,
    #[serde(default)]
    wrong: IndexMap<String, Text>,
    #[serde(default)]
    unit: Unit,
    tolerance: Option<Spanned<Expression>>,
    start: Option<Text>,

    until: Option<Text>,
    solution: Option<Text>,

    /// Where the block starts in the file; TOML's spans count from there.
    #[serde(skip)]
    offset: usize,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a choice such as { text = \"No\", why = \"…\" }"
)]
struct AskedChoice {
    text: Text,
    right: Option<Spanned<Expression>>,
    why: Option<Text>,
}

/// An expression in quotes, or a bare TOML value that stands for itself.
#[derive(Debug, Clone, Deserialize, strum::Display)]
#[serde(
    untagged,
    expecting = "expected an expression in quotes, a number, a list, or true"
)]
enum Expression {
    #[strum(to_string = "{0}")]
    Quoted(String),
    #[strum(to_string = "{0}")]
    Number(f64),
    #[strum(to_string = "{0}")]
    Truth(bool),
    #[strum(to_string = "a list")]
    List(Vec<Value>),
}

/// What the learner reads before answering; it must not see the state after.
pub struct BeforeAnswer {
    prompt: String,
    options: Vec<String>,
    start: Option<String>,
}

impl Ask {
    pub fn placed_at(self, offset: usize) -> Self {
        Self { offset, ..self }
    }

    pub fn id<'a>(&'a self, step_id: &'a str) -> &'a str {
        self.id.as_ref().map_or(step_id, |id| id.get_ref())
    }

    pub fn own_id(&self) -> Option<Located> {
        self.id.as_ref().map(|id| self.place(id))
    }

    pub fn is_goal(&self) -> bool {
        self.until.is_some() && self.dial_solution().is_none()
    }

    /// Its `solution`, if that is a setting such as `k=7`, which no command looks like.
    pub fn dial_solution(&self) -> Option<Located> {
        let solution = self.place(self.solution.as_ref()?);
        let (first, _) = solution.text.split_once('=')?;
        (first.trim().len() == 1).then_some(solution)
    }

    /// The commands that give the answer: `run`, or a goal's `solution`.
    pub fn commands(&self) -> Vec<Located> {
        let lines = if self.is_goal() {
            &self.solution
        } else {
            &self.run
        };
        lines
            .iter()
            .flat_map(|lines| self.place(lines).commands())
            .collect()
    }

    /// Where to point when the question as a whole is unsound.
    pub fn at(&self) -> Range<usize> {
        let answer = self.answer.as_ref().map(|answer| self.place(answer));
        let until = self.until.as_ref().map(|until| self.place(until));
        answer
            .or(until)
            .unwrap_or_else(|| self.place(&self.prompt))
            .at
    }

    /// Fills in what is read before answering.
    pub fn begin(&self, before: &mut Filler) -> BeforeAnswer {
        BeforeAnswer {
            prompt: before.fill(&self.place(&self.prompt)),
            options: self
                .options()
                .map(|choice| before.fill(&self.place(&choice.text)))
                .collect(),
            start: self.start.as_ref().and_then(|start| {
                let value = before.evaluate(&self.place(start), expression::evaluate)?;
                Some(value.as_str().unwrap_or_default().to_owned())
            }),
        }
    }

    /// Works out the answer from the state after [`commands`](Self::commands).
    pub fn finish(
        &self,
        step_id: &str,
        before: BeforeAnswer,
        dials: Option<&Dials>,
        after: &mut Filler,
    ) -> Option<Question> {
        let hint = self.hint.as_ref().map(|hint| after.fill(&self.place(hint)));
        let explanation = self
            .explain
            .as_ref()
            .map(|text| after.fill(&self.place(text)));
        let expects = match (&self.choices, &self.answer, &self.until) {
            (Some(_), None, None) => self.choices(before.options, after),
            (None, Some(answer), None) => self.valued(&self.place(answer), before.start, after),
            (None, None, Some(until)) if !self.is_goal() => {
                self.dial_goal(&self.place(until), dials, after)
            }
            (None, None, Some(until)) => self.goal(&self.place(until), after),
            _ => {
                let message = "a question has exactly one of `answer`, `choices` and `until`";
                after.complain(message, &self.at());
                None
            }
        }?;
        let found = <&str>::from(&expects);
        if let Some(kind) = self.kind.as_ref().filter(|kind| kind.get_ref() != found) {
            let message =
                format!("these keys make a question of kind `{found}`; change `kind`, or them");
            after.complain(message, &self.place(kind).at);
        }
        let id = self.id(step_id).to_owned();
        let explanation = explanation.unwrap_or_default();
        Some(Question {
            id,
            prompt: before.prompt,
            hint,
            explanation,
            expects,
        })
    }

    /// The question of an `ask` that is in no lesson, and so sees only `facts`.
    pub fn standalone(&self, source: &str, facts: &Facts) -> Result<Question, Vec<LessonProblem>> {
        Filler::once(source, facts, |filler| {
            self.finish("", self.begin(filler), None, filler)
        })
    }

    fn place(&self, value: &Spanned<impl ToString>) -> Located {
        Located::within(value, self.offset)
    }

    /// Whether `answer` is a bitstring written out. Zeros and ones could also be a number, so
    /// this complains, and gives `None`, where nothing shows which is meant.
    fn is_written_bits(&self, answer: &Located, after: &mut Filler) -> Option<bool> {
        let digits = answer.text.as_str();
        let is_padded =
            |text: &str| text.len() > 1 && text.starts_with('0') && Bits::is_bitstring(text);
        let written = self.answer.as_ref().map(Spanned::get_ref);
        let is_quoted = matches!(written, Some(Expression::Quoted(_)));
        match &self.kind {
            _ if !Bits::is_bitstring(digits) => return Some(false),
            Some(kind) => return Some(kind.get_ref() == "bits"),
            None if is_padded(digits) || self.start.is_some() => return Some(true),
            None if self.wrong.keys().any(|wrong| is_padded(wrong)) => return Some(true),
            None if !is_quoted || self.unit != Unit::Plain || self.tolerance.is_some() => {
                return Some(false);
            }
            None => {}
        }
        let length = digits.len();
        let fills_filter = expression::number("m", after.facts) == Ok(length as f64);
        let is_power_of_ten = digits.trim_end_matches('0') == "1";
        let like_bits = fills_filter || length == 8 || length > 4 && !digits.ends_with("000");
        let like_number = length < 4 || is_power_of_ten && length != 8;
        if like_bits == like_number {
            let message = format!(
                "{digits} could be bits or a number; add kind = \"bits\" or kind = \"number\""
            );
            after.complain(message, &answer.at);
            return None;
        }
        Some(like_bits)
    }

    fn options(&self) -> impl Iterator<Item = &AskedChoice> {
        self.choices.iter().flat_map(Spanned::get_ref)
    }

    fn choices(&self, texts: Vec<String>, after: &mut Filler) -> Option<Expects> {
        let mut options = Vec::new();
        let mut right = Vec::new();
        for (index, (asked, text)) in self.options().zip(texts).enumerate() {
            if let Some(condition) = &asked.right
                && after.evaluate(&self.place(condition), expression::holds)?
            {
                right.push(index);
            }
            let why = asked.why.as_ref().map(|why| after.fill(&self.place(why)));
            options.push(Choice {
                text,
                why: why.unwrap_or_else(|| "Not that one.".into()),
            });
        }
        let [right] = right[..] else {
            after.complain(
                format!("one choice must be right, but {} are", right.len()),
                &self.at(),
            );
            return None;
        };
        let choices = Choices::new(options, right);
        if choices.is_none() {
            after.complain("a question has two to six choices", &self.at());
        }
        choices.map(Expects::Choice)
    }

    fn valued(
        &self,
        answer: &Located,
        start: Option<String>,
        after: &mut Filler,
    ) -> Option<Expects> {
        let fits = |bits: &str| Bits::is_bitstring(bits) && bits.len() <= Bits::MAX_LENGTH;
        let value = if let Some(list) = self.written_list() {
            list.into()
        } else if self.is_written_bits(answer, after)? {
            answer.text.as_str().into()
        } else {
            after.evaluate(answer, expression::evaluate)?
        };
        match value {
            Value::Number(value) => self.number(value.as_f64()?, after).map(Expects::Number),
            Value::String(value) if fits(&value) => {
                let mut bits = Bits {
                    bit0: bit0(after),
                    ..Bits::new(value)
                };
                match start {
                    Some(start) if fits(&start) && start.len() == bits.value.len() => {
                        bits.start = start
                    }
                    Some(_) => after.complain(
                        "`start` must be a bitstring as long as the answer",
                        &answer.at,
                    ),
                    None => {}
                }
                bits.mistakes = self.mistakes(after, |wrong, _| Some(wrong.text.clone()));
                Some(Expects::Bits(bits))
            }
            Value::Array(list) => self.listed(&list, answer, after),
            Value::Null => {
                let message =
                    "this has no value here: the truth is unknown, or the filter has no such thing";
                after.complain(message, &answer.at);
                None
            }
            other => {
                let longest = Bits::MAX_LENGTH;
                let message = format!(
                    "an answer is a number, a list or up to {longest} bits, not {other:.40}"
                );
                after.complain(message, &answer.at);
                None
            }
        }
    }

    fn written_list(&self) -> Option<&[Value]> {
        match self.answer.as_ref()?.get_ref() {
            Expression::List(list) => Some(list),
            _ => None,
        }
    }

    /// A list is a set of items, unless it is the filter's counters or is said to be counters.
    fn listed(&self, list: &[Value], answer: &Located, after: &mut Filler) -> Option<Expects> {
        let are_counters = match &self.kind {
            Some(kind) => kind.get_ref() == "counters",
            None => answer.text.rsplit('.').next().map(str::trim) == Some("counters"),
        };
        let mistakes = self.mistakes(after, |wrong, _| Some(wrong.text.clone()));
        let (expects, limit) = if are_counters {
            let counts: Option<Vec<u64>> = list.iter().map(Value::as_u64).collect();
            let counts = counts.filter(|it| (1..=Counters::MAX_LENGTH).contains(&it.len()));
            let bit0 = bit0(after);
            // The engine lists counters by position, and an author writes them as they are shown.
            let counters = counts.map(|value| match self.written_list() {
                Some(_) => Counters {
                    value,
                    bit0,
                    mistakes,
                },
                None => Counters {
                    mistakes,
                    ..Counters::new(&value, bit0)
                },
            });
            (
                counters.map(Expects::Counters),
                format!("1 to {} counters", Counters::MAX_LENGTH),
            )
        } else {
            let item = |value: &Value| match value {
                Value::String(text) => Some(human::printable(text).to_string()),
                other => other.as_i64().map(|integer| integer.to_string()),
            };
            let items: Option<Vec<_>> = list.iter().map(item).collect();
            let items = items.filter(|it| it.len() <= ItemSet::MAX_ITEMS);
            let set = items.map(|items| ItemSet {
                mistakes,
                ..ItemSet::new(items)
            });
            (
                set.map(Expects::Set),
                format!("up to {} words or integers", ItemSet::MAX_ITEMS),
            )
        };
        if expects.is_none() {
            after.complain(format!("this list must be {limit}"), &answer.at);
        }
        expects
    }

    fn number(&self, value: f64, after: &mut Filler) -> Option<Number> {
        let mut number = Number {
            unit: self.unit,
            ..Number::new(value)
        };
        if let Some(tolerance) = self
            .tolerance
            .as_ref()
            .map(|tolerance| self.place(tolerance))
        {
            let read = number::real(&tolerance.text);
            number.tolerance = read
                .map_err(|error| after.complain(error, &tolerance.at))
                .ok()?;
        }
        number.mistakes = self.mistakes(after, |wrong, after| {
            after.evaluate(wrong, expression::number)
        });
        Some(number)
    }

    fn mistakes<T>(
        &self,
        after: &mut Filler,
        read: impl Fn(&Located, &mut Filler) -> Option<T>,
    ) -> Vec<Mistake<T>> {
        if self.wrong.len() > MAX_WRONG {
            after.complain(
                format!("a question can list at most {MAX_WRONG} wrong answers"),
                &self.at(),
            );
            return Vec::new();
        }
        let mistake = |(answer, why): (&String, &Text)| {
            let why = self.place(why);
            let answer = read(
                &Located {
                    text: answer.clone(),
                    at: why.at.clone(),
                },
                after,
            )?;
            Some(Mistake {
                answer,
                why: after.fill(&why),
            })
        };
        self.wrong.iter().filter_map(mistake).collect()
    }

    fn dial_goal(
        &self,
        until: &Located,
        dials: Option<&Dials>,
        after: &mut Filler,
    ) -> Option<Expects> {
        let Some(dials) = dials else {
            after.complain("this `solution` needs the step to show `dials`", &until.at);
            return None;
        };
        let figures = Facts::of(&dials.figures(&dials.setting(false, 1.0)));
        let checked = |condition: &Located, after: &mut Filler| {
            let holds = expression::holds(&condition.text, &figures);
            holds
                .map_err(|why| after.complain(why, &condition.at))
                .ok()?;
            Some(condition.text.clone())
        };
        Some(Expects::Dials(DialGoal {
            dials: Box::new(dials.clone()),
            until: checked(until, after)?,
            mistakes: self.mistakes(after, checked),
        }))
    }

    fn goal(&self, until: &Located, after: &mut Filler) -> Option<Expects> {
        let lines = self.commands();
        let solution: Vec<Command> = lines
            .iter()
            .filter_map(|line| line.text.parse().ok())
            .collect();
        if lines.is_empty() || self.run.is_some() {
            after.complain(
                "a goal has a `solution`, the commands that reach it, and no `run`",
                &until.at,
            );
            return None;
        }
        let mistakes = self.mistakes(after, |wrong, after| {
            after
                .evaluate(wrong, expression::holds)
                .map(|_| wrong.text.clone())
        });
        Some(Expects::Goal(Goal {
            until: until.text.clone(),
            solution,
            mistakes,
        }))
    }
}

/// The end at which the lesson's filter has position 0.
fn bit0(filler: &Filler) -> BitOrder {
    let stated = expression::evaluate("bit0", filler.facts).ok();
    (stated.and_then(|it| it.as_str()?.parse().ok())).unwrap_or_default()
}
