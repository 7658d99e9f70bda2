//! Evaluates tokens by precedence climbing.

use std::borrow::Cow;
use std::f64::consts::{E, LN_2};

use serde_json::{Map, Number, Value};

use super::Facts;
use super::tokens::Token;
use crate::text::human;

/// Facts are borrowed, since one may be a list of thousands.
type Evaluated<'a> = Result<Cow<'a, Value>, String>;

/// How tightly an operator holds its operands, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    None,
    Or,
    And,
    Compare,
    Bitwise,
    Sum,
    Product,
    Power,
}

/// How remainders and large numbers are treated.
#[derive(Clone, Copy, PartialEq)]
pub enum Rules {
    /// A remainder has the sign of what is divided, as in Java, and large numbers are rounded.
    Calculator,
    /// A remainder is never negative, and a number too large to be exact is refused.
    Modular,
}

const NUMERALS: [&str; 13] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve",
];

pub fn evaluate(tokens: &[Token], facts: &Facts, rules: Rules) -> Result<Value, String> {
    let mut parser = Parser {
        tokens,
        facts,
        rules,
    };
    let value = parser.expression(Precedence::None)?;
    match parser.tokens.first() {
        None => Ok(value.into_owned()),
        Some(Token::Symbol(symbol)) => Err(format!("`{symbol}` is out of place")),
        Some(_) => Err("an operator is missing".into()),
    }
}

struct Parser<'a> {
    tokens: &'a [Token<'a>],
    facts: &'a Facts,
    rules: Rules,
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Result<&'a Token<'a>, String> {
        self.tokens
            .split_off_first()
            .ok_or_else(|| "it ends too soon".into())
    }

    fn take(&mut self, symbol: &'static str) -> bool {
        let found = self.tokens.first() == Some(&Token::Symbol(symbol));
        self.tokens = &self.tokens[usize::from(found)..];
        found
    }

    fn enclosed(&mut self, closer: &'static str) -> Evaluated<'a> {
        let value = self.expression(Precedence::None)?;
        if self.take(closer) {
            Ok(value)
        } else {
            Err(format!("a `{closer}` is missing"))
        }
    }

    /// Evaluates for as long as the operators bind more tightly than `outer`.
    fn expression(&mut self, outer: Precedence) -> Evaluated<'a> {
        let mut left = self.operand()?;
        loop {
            let (operator, written) = match self.tokens.first() {
                // Side by side means times, as in `2 ln(3)`.
                Some(Token::Name(_) | Token::Symbol("(")) => ("*", false),
                Some(Token::Symbol(symbol)) => (*symbol, true),
                _ => return Ok(left),
            };
            let precedence = precedence(operator);
            if precedence <= outer {
                return Ok(left);
            }
            self.tokens = &self.tokens[usize::from(written)..];
            // A tower of powers is worked from the top down.
            let inner = if precedence == Precedence::Power {
                Precedence::Product
            } else {
                precedence
            };
            let right = self.expression(inner)?;
            left = match self.rules {
                Rules::Calculator => apply(operator, &left, &right)?,
                Rules::Modular => apply_modular(operator, &left, &right)?,
            };
        }
    }

    fn operand(&mut self) -> Evaluated<'a> {
        let mut value = match self.next()? {
            Token::Number(number) => made(number.clone())?,
            Token::Text(text) => made(*text)?,
            Token::Name(name) => self.named(name)?,
            Token::Symbol("(") => self.enclosed(")")?,
            Token::Symbol("+") => self.expression(Precedence::Product)?,
            Token::Symbol("-") => apply("-", &0.into(), &*self.expression(Precedence::Product)?)?,
            Token::Symbol("not") => made(!as_truth(&*self.expression(Precedence::And)?)?)?,
            Token::Symbol(symbol) => return Err(format!("`{symbol}` is out of place")),
        };
        loop {
            value = if self.take("%") {
                // Moving the decimal point is exact, where dividing by 100 is not.
                let shifted = format!("{}e-2", as_number(&value)?);
                finite(shifted.parse().unwrap_or(f64::NAN))?
            } else if self.take("[") {
                let index = as_number(&*self.enclosed("]")?)?;
                part(value, |list| {
                    let entry = list.get(index as usize).filter(|_| index >= 0.0);
                    entry.ok_or_else(|| format!("there is no entry {index}"))
                })?
            } else if self.take(".") {
                let token = self.next()?;
                part(value, |whole| match (token, whole) {
                    (Token::Name(name), Value::Object(fields)) => field(fields, name),
                    _ => Err("`.` is out of place".into()),
                })?
            } else {
                return Ok(value);
            };
        }
    }

    fn named(&mut self, name: &str) -> Evaluated<'a> {
        let is_call = self.tokens.first() == Some(&Token::Symbol("("));
        if !is_call && let Some(fact) = self.facts.values().get(name) {
            return Ok(Cow::Borrowed(fact));
        }
        let lowered = name.to_lowercase();
        let function: fn(f64) -> f64 = match lowered.as_str() {
            "ln" => f64::ln,
            "log2" | "lg" => f64::log2,
            "log10" => f64::log10,
            "exp" => f64::exp,
            "sqrt" => f64::sqrt,
            "abs" => f64::abs,
            "ceil" => f64::ceil,
            "floor" => f64::floor,
            "round" => f64::round,
            "log" => return Err("`log` could be `ln`, `log2` or `log10`".into()),
            "count" => {
                let length = self.operand()?.as_array().map(Vec::len);
                return made(length.ok_or("`count` needs a list")?);
            }
            "binary" => {
                let bits = self.operand()?;
                let number = bits
                    .as_str()
                    .and_then(|bits| u32::from_str_radix(bits, 2).ok());
                return made(number.ok_or_else(|| mismatch(&bits, "a string of up to 32 bits"))?);
            }
            "e" => return finite(E),
            "ln2" => return finite(LN_2),
            "none" => return finite(0.0),
            "half" => return finite(0.5),
            "true" | "false" => return made(lowered == "true"),
            word => {
                let numeral = NUMERALS.iter().position(|numeral| *numeral == word);
                return match numeral {
                    Some(number) => made(number),
                    None => field(self.facts.values(), name).map(Cow::Borrowed),
                };
            }
        };
        finite(function(as_number(&*self.operand()?)?))
    }
}

fn made(value: impl Into<Value>) -> Evaluated<'static> {
    Ok(Cow::Owned(value.into()))
}

fn part<'a>(
    whole: Cow<'a, Value>,
    pick: impl Fn(&Value) -> Result<&Value, String>,
) -> Evaluated<'a> {
    match whole {
        Cow::Borrowed(whole) => pick(whole).map(Cow::Borrowed),
        Cow::Owned(whole) => made(pick(&whole)?.clone()),
    }
}

fn field<'a>(fields: &'a Map<String, Value>, name: &str) -> Result<&'a Value, String> {
    fields.get(name).ok_or_else(
        || match human::closest(name, fields.keys().map(String::as_str)) {
            Some(near) => format!("`{name}` is unknown; did you mean `{near}`?"),
            None => format!("`{name}` is unknown"),
        },
    )
}

fn precedence(operator: &str) -> Precedence {
    match operator {
        "or" => Precedence::Or,
        "and" => Precedence::And,
        "==" | "!=" | "<" | "<=" | ">" | ">=" | "contains" => Precedence::Compare,
        "&" | "<<" | ">>" => Precedence::Bitwise,
        "+" | "-" => Precedence::Sum,
        "*" | "/" | "//" | "mod" => Precedence::Product,
        "^" => Precedence::Power,
        _ => Precedence::None,
    }
}

fn apply(operator: &str, left: &Value, right: &Value) -> Evaluated<'static> {
    if let Some(value) = apply_exactly(operator, left, right) {
        return made(value);
    }
    let numbers = || Ok::<_, String>((as_number(left)?, as_number(right)?));
    let compute = |work: fn(f64, f64) -> f64| numbers().and_then(|(a, b)| finite(work(a, b)));
    let compare = |test: fn(&f64, &f64) -> bool| numbers().and_then(|(a, b)| made(test(&a, &b)));
    match operator {
        "or" => made(as_truth(left)? | as_truth(right)?),
        "and" => made(as_truth(left)? & as_truth(right)?),
        "==" | "!=" | "contains" if right.is_object() || right[0].is_object() => Err(format!(
            "`{operator}` cannot compare whole outcomes; add a dot and a name"
        )),
        "==" => made(same(left, right)),
        "!=" => made(!same(left, right)),
        "contains" => {
            let list = left
                .as_array()
                .ok_or("`contains` needs a list on its left")?;
            made(list.iter().any(|entry| same(entry, right)))
        }
        "<" => compare(f64::lt),
        "<=" => compare(f64::le),
        ">" => compare(f64::gt),
        ">=" => compare(f64::ge),
        "+" => compute(|a, b| a + b),
        "-" => compute(|a, b| a - b),
        "*" => compute(|a, b| a * b),
        "/" => compute(|a, b| a / b),
        "//" => compute(|a, b| (a / b).floor()),
        ">>" => compute(|a, b| (a / b.exp2()).floor()),
        "<<" => compute(|a, b| a * b.exp2()),
        "&" => compute(|a, b| (a as i64 & b as i64) as f64),
        "^" => compute(f64::powf),
        _ => compute(|a, b| a % b),
    }
}

fn apply_modular(operator: &str, left: &Value, right: &Value) -> Evaluated<'static> {
    if matches!(operator, "/" | "//" | "mod") && right.as_f64() == Some(0.0) {
        return Err("it divides by zero".into());
    }
    let result = apply(operator, left, right)?;
    let is_rounded =
        |value: &Value| value.is_f64() && value.as_f64().is_some_and(|it| !is_exact(it));
    if [left, right, &result].into_iter().any(is_rounded) {
        return Err("a number in it is too large to be exact".into());
    }
    if operator == "mod" && as_number(&result)? < 0.0 {
        let towards_zero = if as_number(right)? < 0.0 { "-" } else { "+" };
        return apply(towards_zero, &result, right);
    }
    Ok(result)
}

/// Whether floating point holds every whole number of this size.
fn is_exact(number: f64) -> bool {
    number.abs() < 2f64.powi(f64::MANTISSA_DIGITS as i32)
}

/// Works on two integers without rounding; `None` where floating point must take over.
fn apply_exactly(operator: &str, left: &Value, right: &Value) -> Option<Value> {
    let (a, b) = (left.as_number()?.as_i128()?, right.as_number()?.as_i128()?);
    let small = u32::try_from(b).ok();
    let result = match operator {
        "==" => return Some((a == b).into()),
        "!=" => return Some((a != b).into()),
        "+" => a + b,
        "-" => a - b,
        "*" => a.checked_mul(b)?,
        "/" if a.checked_rem(b)? == 0 => a / b,
        "//" if b > 0 => a.div_euclid(b),
        "mod" => a.checked_rem(b)?,
        "^" => a.checked_pow(small?)?,
        "&" => a & b,
        ">>" => a.checked_shr(small?)?,
        "<<" => a.checked_mul(2i128.checked_pow(small?)?)?,
        _ => return None,
    };
    Number::from_i128(result).map(Value::Number)
}

/// Equality in which 3 and 3.0 are one number.
fn same(left: &Value, right: &Value) -> bool {
    left == right
        || left
            .as_f64()
            .is_some_and(|number| right.as_f64() == Some(number))
}

fn finite(number: f64) -> Evaluated<'static> {
    if number.fract() == 0.0 && is_exact(number) {
        made(number as i64)
    } else if number.is_finite() {
        made(number)
    } else {
        Err("it has no finite value".into())
    }
}

pub fn as_number(value: &Value) -> Result<f64, String> {
    value.as_f64().ok_or_else(|| mismatch(value, "a number"))
}

pub fn as_truth(value: &Value) -> Result<bool, String> {
    value
        .as_bool()
        .ok_or_else(|| mismatch(value, "true or false"))
}

fn mismatch(value: &Value, wanted: &str) -> String {
    let found = value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned);
    format!("{} is not {wanted}", human::quoted(&found))
}
