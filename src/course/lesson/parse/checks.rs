//! The limits on a lesson's size, and the rules for its ids.

use std::collections::HashSet;
use std::ops::Range;

use super::Reader;
use crate::course::lesson::{LessonProblem, Step};
use crate::text::human;

const MAX_STEPS: usize = 200;
const MAX_COMMANDS_IN_A_STEP: usize = 50;
const MAX_STEP_BYTES: usize = 16 << 10;

impl Reader<'_> {
    pub fn check_sizes(&mut self) {
        let end = self.source.len();
        if self.steps.is_empty() {
            self.complain(
                "a lesson needs at least one step: a `## Heading` and text",
                &(end..end),
            );
        }
        if let Some(extra) = self.steps.get(MAX_STEPS).map(|step| step.at.clone()) {
            self.complain(
                format!("a lesson can have at most {MAX_STEPS} steps"),
                &extra,
            );
            self.steps.clear();
        }
        let ends: Vec<usize> = self
            .steps
            .iter()
            .skip(1)
            .map(|step| step.at.start)
            .chain([end])
            .collect();
        for (step, end) in self.steps.iter_mut().zip(ends) {
            let commands = step.run.len()
                + step.peek.len()
                + step.ask.as_ref().map_or(0, |ask| ask.commands().len());
            if end - step.at.start > MAX_STEP_BYTES || commands > MAX_COMMANDS_IN_A_STEP {
                let size = human::bytes(MAX_STEP_BYTES as u64);
                let message = format!(
                    "a step can hold at most {size} and {MAX_COMMANDS_IN_A_STEP} commands; split it"
                );
                self.problems.push(LessonProblem::new(message, &step.at));
                *step = Step {
                    id: step.id.clone(),
                    at: step.at.clone(),
                    ..Step::default()
                };
            }
        }
    }

    pub fn check_id(&mut self, id: &str, at: &Range<usize>) {
        if id.is_empty()
            || !id
                .chars()
                .all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'))
        {
            self.complain(
                "an id is made of letters, digits and hyphens, such as `my-step`",
                at,
            );
        }
    }

    pub fn check_ids(&mut self) {
        let steps = self
            .steps
            .iter()
            .map(|step| ("step", step.id.clone(), step.at.clone()));
        let questions = self.steps.iter().filter_map(|step| {
            let id = step.ask.as_ref()?.own_id();
            let at = id.map_or(step.at.clone(), |id| id.at);
            Some(("question", step.question_id()?.to_owned(), at))
        });
        let mut taken = HashSet::new();
        for (what, id, at) in steps.chain(questions).collect::<Vec<_>>() {
            self.check_id(&id, &at);
            if !taken.insert((what, id.clone())) {
                let cure = if what == "step" {
                    "end the heading with {#another-id}"
                } else {
                    "give it another"
                };
                self.complain(format!("duplicate {what} id `{id}`; {cure}"), &at);
            }
        }
    }
}
