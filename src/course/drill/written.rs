//! The written questions: one file a topic under `questions/`, built into the program.

use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::Deserialize;

use super::rng::SeededRng;
use super::{Essay, Link, Problem, Task, Topic};
use crate::course::question::{Choice, Expects, Question};

#[derive(rust_embed::Embed)]
#[folder = "lessons/questions"]
struct Embedded;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    question: Vec<Written>,
}

/// A question as its file has it.
#[derive(Debug, Deserialize)]
pub struct Written {
    pub id: String,
    teaches: String,
    prompt: String,
    #[serde(flatten)]
    marking: Marking,
}

#[derive(Debug, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
enum Marking {
    Choice {
        hint: String,
        right: String,
        explanation: String,
        /// Each wrong option, and why it is wrong.
        wrong: IndexMap<String, String>,
    },
    Explain {
        points: Vec<String>,
    },
}

/// Every written question with its topic.
pub static WRITTEN: LazyLock<Vec<(Topic, Written)>> = LazyLock::new(|| {
    let read = |&topic: &Topic| {
        let file = Embedded::get(&format!("{topic}.toml")).expect("every topic has a file");
        let file: File = toml::from_slice(&file.data)
            .unwrap_or_else(|error| panic!("questions/{topic}.toml: {error}"));
        file.question
            .into_iter()
            .map(move |written| (topic, written))
    };
    Topic::ALL.iter().flat_map(read).collect()
});

impl Written {
    /// The question, with its options in an order that depends on `seed`.
    pub fn problem(&'static self, topic: Topic, seed: u64) -> Problem {
        let task = match &self.marking {
            Marking::Explain { points } => Task::Explain(Essay {
                prompt: &self.prompt,
                points,
            }),
            Marking::Choice {
                hint,
                right,
                explanation,
                wrong,
            } => {
                let wrong = wrong.iter().map(|(text, why)| Choice {
                    text: text.clone(),
                    why: why.clone(),
                });
                let choices =
                    SeededRng::new(&self.id, seed).choices(right.clone(), wrong.collect());
                Task::Marked(Question {
                    id: self.id.clone(),
                    prompt: self.prompt.clone(),
                    hint: Some(hint.clone()),
                    explanation: explanation.clone(),
                    expects: Expects::Choice(choices),
                })
            }
        };
        Problem {
            card: &self.id,
            topic,
            teaches: Link::new(&self.teaches),
            task,
        }
    }
}
