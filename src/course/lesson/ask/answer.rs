//! An `ask` with an `answer`, whose value decides the kind: a number, bits, counters or a set.

use serde_json::Value;
use toml::Spanned;

use super::{Ask, Expression};
use crate::course::lesson::Located;
use crate::course::lesson::template::Filler;
use crate::course::question::{Bits, Counters, Expects, ItemSet, Number, Unit};
use crate::filter::BitOrder;
use crate::text::{expression, human, number};

impl Ask {
    pub(super) fn answer(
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
            Value::Array(list) => self.list_answer(&list, answer, after),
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

    fn written_list(&self) -> Option<&[Value]> {
        match self.answer.as_ref()?.get_ref() {
            Expression::List(list) => Some(list),
            _ => None,
        }
    }

    /// A list is a set of items, unless it is the filter's counters or is said to be counters.
    fn list_answer(&self, list: &[Value], answer: &Located, after: &mut Filler) -> Option<Expects> {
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
            .map(|tolerance| self.locate(tolerance))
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
}

/// The end at which the lesson's filter has position 0.
fn bit0(filler: &Filler) -> BitOrder {
    let stated = expression::evaluate("bit0", filler.facts).ok();
    (stated.and_then(|it| it.as_str()?.parse().ok())).unwrap_or_default()
}
