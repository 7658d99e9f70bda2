//! An `ask` with `choices`.

use serde::Deserialize;
use toml::Spanned;

use super::{Ask, Expression, Text};
use crate::course::lesson::template::Filler;
use crate::course::question::{Choice, Choices, Expects};
use crate::text::expression;

#[derive(Debug, Clone, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a choice such as { text = \"No\", why = \"…\" }"
)]
pub struct AskedChoice {
    pub text: Text,
    right: Option<Spanned<Expression>>,
    why: Option<Text>,
}

impl Ask {
    pub(super) fn options(&self) -> impl Iterator<Item = &AskedChoice> {
        self.choices.iter().flat_map(Spanned::get_ref)
    }

    pub(super) fn choices(&self, texts: Vec<String>, after: &mut Filler) -> Option<Expects> {
        let mut options = Vec::new();
        let mut right = Vec::new();
        for (index, (asked, text)) in self.options().zip(texts).enumerate() {
            if let Some(condition) = &asked.right
                && after.evaluate(&self.locate(condition), expression::holds)?
            {
                right.push(index);
            }
            let why = asked.why.as_ref().map(|why| after.fill(&self.locate(why)));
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
}
