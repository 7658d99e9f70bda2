//! The mock interview's scenarios: one file each under `lessons/scenarios/`, built into the program.

use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value, json};
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::card::Card;
use super::generators::leeway;
use super::rng::SeededRng;
use super::written::{Parsed, take_key, take_questions};
use super::{Problem, Task};
use crate::course::lesson::{self, Ask};
use crate::filter::sizing;
use crate::text::expression::{self, Facts};

#[derive(rust_embed::Embed)]
#[folder = "lessons/scenarios"]
struct Embedded;

/// The file that every scenario falls back on.
const COMMON_FILE: &str = "common.toml";

static COMMON: LazyLock<Scenario> = LazyLock::new(|| Scenario::built_in(COMMON_FILE));

/// Every scenario, in the order of the files' names.
pub static SCENARIOS: LazyLock<Vec<Scenario>> = LazyLock::new(|| {
    let mut names: Vec<_> = Embedded::iter().filter(|it| it != COMMON_FILE).collect();
    names.sort();
    names.iter().map(|name| Scenario::built_in(name)).collect()
});

/// A design problem, and the questions that an interviewer may ask about it.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scenario {
    pub title: String,
    /// All that is said before the candidate has asked anything.
    pub opening: String,
    /// The answers to those questions, with placeholders.
    pub requirements: String,
    /// The values that each name may take.
    values: IndexMap<String, Vec<Value>>,
    /// For each step, the ids that it may ask, each alone or as `ID if CONDITION`.
    steps: IndexMap<String, Vec<String>>,
    #[serde(skip)]
    questions: Vec<ScenarioQuestion>,
    #[serde(skip)]
    source: String,
}

#[derive(Debug)]
struct ScenarioQuestion {
    /// The card that practises the same thing, and so takes the mark.
    card: String,
    /// Expressions for some of n, p, m and k. The question sees that filter as `then`.
    size: Option<IndexMap<String, String>>,
    ask: Ask,
}

impl Scenario {
    fn built_in(name: &str) -> Self {
        Self::read(name).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    fn read(name: &str) -> Parsed<Self> {
        let file = Embedded::get(name).ok_or("it is missing")?;
        let source = str::from_utf8(&file.data)?;
        let root = DeTable::parse(source)?;
        let mut root = toml::Spanned::new(root.span(), DeValue::Table(root.into_inner()));
        let read_question = |mut table| {
            Ok(ScenarioQuestion {
                card: take_key(&mut table, "card")?.ok_or("`card` is missing")?,
                size: take_key(&mut table, "size")?,
                ask: Ask::deserialize(ValueDeserializer::from(table))?,
            })
        };
        let questions = take_questions(&mut root)?.map(read_question);
        Ok(Self {
            questions: questions.collect::<Parsed<_>>()?,
            source: source.to_owned(),
            ..Self::deserialize(ValueDeserializer::from(root))?
        })
    }

    /// Draws a value for each name, and adds the filter for that n and p as `plan`.
    pub fn draw_facts(&self, rng: &mut SeededRng) -> Parsed<Facts> {
        let mut facts = Facts::default();
        for (name, values) in COMMON.values.iter().chain(&self.values) {
            facts.set(name, rng.pick(&Vec::from_iter(values)).clone());
        }
        let target = ["n", "p"].map(|name| (name.to_owned(), name.to_owned()));
        facts.set("plan", solve(&target.into(), &facts)?);
        Ok(facts)
    }

    /// The first of a step's questions whose condition holds, or else any that has no condition.
    pub fn choose(&self, step: &str, facts: &Facts, rng: &mut SeededRng) -> Parsed<&str> {
        let mut usual = Vec::new();
        let entries = self.steps.get(step).or_else(|| COMMON.steps.get(step));
        for entry in entries.ok_or("the step is missing")? {
            match entry.split_once(" if ") {
                Some((id, condition)) if expression::holds(condition, facts)? => return Ok(id),
                Some(_) => {}
                None => usual.push(entry.as_str()),
            }
        }
        Ok(rng.pick(&usual))
    }

    /// The question with this id: the scenario's own, a common one, or a drill's.
    pub fn problem(&self, id: &str, facts: &Facts, rng: &mut SeededRng) -> Parsed<Problem> {
        let found = [self, &COMMON].into_iter().find_map(|file| {
            let question = file.questions.iter().find(|it| it.ask.id("") == id)?;
            Some((question, &file.source))
        });
        let card_id = found.map_or(id, |(question, _)| &question.card);
        let card = Card::all().find(|card| card.id() == card_id);
        let card = card.ok_or_else(|| format!("there is no card {card_id}"))?;
        let mut problem = card.problem(rng.seed());
        if let Some((written, source)) = found {
            let mut facts = facts.clone();
            if let Some(size) = &written.size {
                facts.set("then", solve(size, &facts)?);
            }
            let question = written.ask.standalone(source, &facts);
            let mut question = question.map_err(|problems| format!("{problems:?}"))?;
            if let Some((_, tolerance)) = question.kind().value_and_tolerance() {
                question.prompt = format!("{} {}", question.prompt, leeway(tolerance));
            }
            rng.shuffle_options(&mut question);
            problem.task = Task::Marked(question);
        }
        Ok(problem)
    }
}

/// A text with its placeholders filled.
pub fn fill(text: &str, facts: &Facts) -> Parsed<String> {
    Ok(lesson::fill(text, facts).map_err(|problems| format!("{problems:?}"))?)
}

/// The figures of the filter that the engine works out from some of n, p, m and k.
fn solve(given: &IndexMap<String, String>, facts: &Facts) -> Parsed<Value> {
    let value = |name: &str| {
        let source = given.get(name);
        source.map(|it| expression::number(it, facts)).transpose()
    };
    let whole = |name| value(name).map(|value| value.map(|it| it.round() as u64));
    let k = whole("k")?.map(|k| k as u32);
    let sizing::Sizing { n, m, k, .. } = sizing::solve(whole("n")?, value("p")?, whole("m")?, k)?;
    Ok(json!({
        "m": m,
        "k": k,
        "bytes": sizing::bytes_for(m),
        "bits_per_item": m as f64 / n as f64,
        "fill": sizing::expected_fill(n, m, k),
        "rate": sizing::forecast(n, m, k),
    }))
}
