//! The written questions: one file a topic under `lessons/questions/`, built into the program.

use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::rng::SeededRng;
use super::{Essay, Link, Problem, Task, Topic};
use crate::course::lesson::Ask;
use crate::course::question::Question;
use crate::text::expression::Facts;

#[derive(rust_embed::Embed)]
#[folder = "lessons/questions"]
struct Embedded;

/// One written question.
#[derive(Debug)]
pub struct Written {
    pub id: String,
    pub topic: Topic,
    teaches: String,
    content: Content,
}

#[derive(Debug)]
enum Content {
    Marked(Question),
    Explain(WrittenEssay),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenEssay {
    id: String,
    prompt: String,
    points: Vec<String>,
}

/// Every written question, by topic.
pub static WRITTEN: LazyLock<Vec<Written>> = LazyLock::new(|| {
    let read =
        |&topic: &Topic| read_file(topic).unwrap_or_else(|error| panic!("{topic}.toml: {error}"));
    Topic::ALL.iter().flat_map(read).collect()
});

pub type Parsed<T> = Result<T, Box<dyn std::error::Error>>;

fn read_file(topic: Topic) -> Parsed<Vec<Written>> {
    let file = Embedded::get(&format!("{topic}.toml")).ok_or("it is missing")?;
    let source = str::from_utf8(&file.data)?;
    let root = DeTable::parse(source)?;
    let mut root = Spanned::new(root.span(), DeValue::Table(root.into_inner()));
    let read = |table| Written::read(topic, table, source);
    take_questions(&mut root)?.map(read).collect()
}

fn remove<'a>(table: &mut Spanned<DeValue<'a>>, key: &str) -> Option<Spanned<DeValue<'a>>> {
    match table.get_mut() {
        DeValue::Table(keys) => keys.remove(key),
        _ => None,
    }
}

/// Takes the `[[question]]` tables out of a file.
pub fn take_questions<'a>(
    root: &mut Spanned<DeValue<'a>>,
) -> Parsed<impl Iterator<Item = Spanned<DeValue<'a>>> + use<'a>> {
    match remove(root, "question").map(Spanned::into_inner) {
        Some(DeValue::Array(tables)) => Ok(tables.into_iter()),
        _ => Err("it has no [[question]]".into()),
    }
}

/// Takes out a key that an `ask` block would refuse.
pub fn take_key<T: DeserializeOwned>(table: &mut Spanned<DeValue>, key: &str) -> Parsed<Option<T>> {
    let value = remove(table, key).map(ValueDeserializer::from);
    Ok(value.map(T::deserialize).transpose()?)
}

impl Written {
    /// Reads a lesson's `ask` block or an essay, with a `teaches` key added to either.
    fn read(topic: Topic, mut table: Spanned<DeValue>, source: &str) -> Parsed<Self> {
        let teaches = take_key(&mut table, "teaches")?.ok_or("`teaches` is missing")?;
        let (id, content) = if table.get_ref().get("points").is_some() {
            let essay = WrittenEssay::deserialize(ValueDeserializer::from(table))?;
            (essay.id.clone(), Content::Explain(essay))
        } else {
            let question = Ask::deserialize(ValueDeserializer::from(table))?
                .standalone(source, &Facts::default());
            let question = question.map_err(|problems| format!("{problems:?}"))?;
            (question.id.clone(), Content::Marked(question))
        };
        Ok(Self {
            id,
            topic,
            teaches,
            content,
        })
    }

    /// The question, with any options in an order that depends on `seed`.
    pub fn problem(&'static self, seed: u64) -> Problem {
        let task = match &self.content {
            Content::Explain(WrittenEssay { prompt, points, .. }) => {
                Task::Explain(Essay { prompt, points })
            }
            Content::Marked(written) => {
                let mut question = written.clone();
                SeededRng::new(&self.id, seed).shuffle_options(&mut question);
                Task::Marked(question)
            }
        };
        Problem {
            card: &self.id,
            topic: self.topic,
            teaches: Link::new(&self.teaches),
            task,
            situation: None,
        }
    }
}
