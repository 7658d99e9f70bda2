//! The written questions: one file a topic under `lessons/questions/`, built into the program.

use std::sync::LazyLock;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::rng::SeededRng;
use super::{Essay, Link, Problem, Task, Topic};
use crate::course::lesson::Ask;
use crate::course::question::{Choice, Expects, Question};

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

type Parsed<T> = Result<T, Box<dyn std::error::Error>>;

fn read_file(topic: Topic) -> Parsed<Vec<Written>> {
    let file = Embedded::get(&format!("{topic}.toml")).ok_or("it is missing")?;
    let source = str::from_utf8(&file.data)?;
    let tables = DeTable::parse(source)?.into_inner().remove("question");
    let Some(DeValue::Array(tables)) = tables.map(Spanned::into_inner) else {
        return Err("it has no [[question]]".into());
    };
    let read = |table| Written::read(topic, table, source);
    tables.into_iter().map(read).collect()
}

impl Written {
    /// Reads a lesson's `ask` block or an essay, with a `teaches` key added to either.
    fn read(topic: Topic, mut table: Spanned<DeValue>, source: &str) -> Parsed<Self> {
        let DeValue::Table(keys) = table.get_mut() else {
            return Err("a question is a table".into());
        };
        let teaches = keys.remove("teaches").ok_or("`teaches` is missing")?;
        let teaches = String::deserialize(ValueDeserializer::from(teaches))?;
        let (id, content) = if keys.contains_key("points") {
            let essay = WrittenEssay::deserialize(ValueDeserializer::from(table))?;
            (essay.id.clone(), Content::Explain(essay))
        } else {
            let question = Ask::deserialize(ValueDeserializer::from(table))?.standalone(source);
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
                if let Expects::Choice(choices) = &mut question.expects {
                    let wrong = written.mistakes().into_iter();
                    let wrong = wrong.map(|wrong| Choice {
                        text: wrong.answer,
                        why: wrong.why,
                    });
                    *choices =
                        SeededRng::new(&self.id, seed).choices(written.answer(), wrong.collect());
                }
                Task::Marked(question)
            }
        };
        Problem {
            card: &self.id,
            topic: self.topic,
            teaches: Link::new(&self.teaches),
            task,
        }
    }
}
