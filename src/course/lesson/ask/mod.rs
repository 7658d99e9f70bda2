//! Turns an `ask` block into a [`Question`] whose answer comes from the engine.

mod answer;
mod choice;
mod goal;

use std::ops::Range;

use choice::AskedChoice;
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;
use toml::Spanned;

use super::template::Filler;
use super::{LessonProblem, Located};
use crate::course::picture::Dials;
use crate::course::question::{Mistake, Question, Unit};
use crate::text::expression::{self, Facts};

type Text = Spanned<String>;

/// Bounds the work of `check`, which lays the step out once for each wrong answer.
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
        self.id.as_ref().map(|id| self.locate(id))
    }

    pub fn is_goal(&self) -> bool {
        self.until.is_some() && self.dial_solution().is_none()
    }

    /// Its `solution`, if that is a setting such as `k=7`, which no command looks like.
    pub fn dial_solution(&self) -> Option<Located> {
        let solution = self.locate(self.solution.as_ref()?);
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
            .flat_map(|lines| self.locate(lines).commands())
            .collect()
    }

    /// Where to point when the question as a whole is unsound.
    pub fn at(&self) -> Range<usize> {
        let answer = self.answer.as_ref().map(|answer| self.locate(answer));
        let until = self.until.as_ref().map(|until| self.locate(until));
        answer
            .or(until)
            .unwrap_or_else(|| self.locate(&self.prompt))
            .at
    }

    /// Fills in what is read before answering.
    pub fn begin(&self, before: &mut Filler) -> BeforeAnswer {
        BeforeAnswer {
            prompt: before.fill(&self.locate(&self.prompt)),
            options: self
                .options()
                .map(|choice| before.fill(&self.locate(&choice.text)))
                .collect(),
            start: self.start.as_ref().and_then(|start| {
                let value = before.evaluate(&self.locate(start), expression::evaluate)?;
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
        let hint = self
            .hint
            .as_ref()
            .map(|hint| after.fill(&self.locate(hint)));
        let explanation = self
            .explain
            .as_ref()
            .map(|text| after.fill(&self.locate(text)));
        let expects = match (&self.choices, &self.answer, &self.until) {
            (Some(_), None, None) => self.choices(before.options, after),
            (None, Some(answer), None) => self.answer(&self.locate(answer), before.start, after),
            (None, None, Some(until)) if !self.is_goal() => {
                self.dial_goal(&self.locate(until), dials, after)
            }
            (None, None, Some(until)) => self.goal(&self.locate(until), after),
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
            after.complain(message, &self.locate(kind).at);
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

    fn locate(&self, value: &Spanned<impl ToString>) -> Located {
        Located::within(value, self.offset)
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
            let why = self.locate(why);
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
}
