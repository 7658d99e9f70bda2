//! Takes a scenario step by step, choosing each question from the answers so far.

use super::rng::SeededRng;
use super::scenario::{self, SCENARIOS, Scenario};
use super::written::Parsed;
use super::{Problem, ProblemResult, Situation, Stage};
use crate::course::progress::Recall;
use crate::text::expression::Facts;

/// A step's name in scenario files, its stage, and the fewest questions that leave room for it.
type Step = (&'static str, Stage, usize);

const STEPS: [Step; 10] = [
    ("clarify", Stage::Clarify, 4),
    ("decide", Stage::Decide, 2),
    ("target", Stage::Size, 7),
    ("memory", Stage::Size, 1),
    ("growth", Stage::FollowUp, 5),
    ("alarm", Stage::FollowUp, 10),
    ("change", Stage::FollowUp, 8),
    ("deeper", Stage::FollowUp, 9),
    ("debug", Stage::Debug, 3),
    ("explain", Stage::Explain, 6),
];

/// Added to the requirements once the candidate has had a go at sizing.
const PLAN: &str = "**The filter:** {{ p | percent }}, with {{ plan.m | compact }} bits \
    ({{ plan.bytes | bytes }}) and k = {{ plan.k }}.";

/// The bugs have figures of their own, which must not be taken for the scenario's.
const OTHER_CODE: &str = "Put that design aside, and review the code of another filter.";

/// Asks a number of questions, going on to the next scenario if one runs out.
pub(super) struct Interviewer {
    rng: SeededRng,
    /// The index of the scenario in hand.
    scenario: usize,
    questions_left: usize,
    /// The scenario's remaining steps, last first.
    steps: Vec<Step>,
    facts: Facts,
    missed: Vec<String>,
}

impl Interviewer {
    pub fn new(count: usize, seed: u64) -> Self {
        let mut rng = SeededRng::new("interview", seed);
        Self {
            scenario: rng.index(SCENARIOS.len()),
            rng,
            questions_left: count,
            steps: Vec::new(),
            facts: Facts::default(),
            missed: Vec::new(),
        }
    }

    /// The question that follows `last`. Without one, it is as if every answer were right.
    pub fn ask(&mut self, last: Option<&ProblemResult>) -> Option<Problem> {
        if self.questions_left == 0 {
            return None;
        }
        let missed = last.filter(|last| last.recall == Some(Recall::Missed));
        self.missed
            .extend(missed.map(|last| last.problem.id().to_owned()));
        let problem = self.take_step(last.and_then(ProblemResult::given_number));
        self.questions_left -= 1;
        Some(problem.unwrap_or_else(|error| panic!("{}: {error}", self.scenario().title)))
    }

    fn scenario(&self) -> &'static Scenario {
        &SCENARIOS[self.scenario]
    }

    fn start_scenario(&mut self) -> Parsed<()> {
        self.scenario = (self.scenario + 1) % SCENARIOS.len();
        self.facts = self.scenario().draw_facts(&mut self.rng)?;
        let has_room = |&(.., fewest): &Step| fewest <= self.questions_left;
        self.steps = STEPS.into_iter().rev().filter(has_room).collect();
        self.missed.clear();
        Ok(())
    }

    fn take_step(&mut self, said: Option<f64>) -> Parsed<Problem> {
        if self.steps.is_empty() {
            self.start_scenario()?;
        }
        let (step, stage, _) = self.steps.pop().ok_or("no step is left")?;
        self.facts.set("missed", self.missed.clone());
        self.facts.set("said", said.unwrap_or_default());
        // One draw a step, so that a different follow-up leaves the later steps as they were.
        let rng = &mut SeededRng::new(step, self.rng.seed());
        let scenario = self.scenario();
        let id = scenario.choose(step, &self.facts, rng)?;
        let told = match stage {
            Stage::Clarify => scenario.opening.clone(),
            Stage::Decide | Stage::Size => scenario.requirements.clone(),
            Stage::Debug => OTHER_CODE.to_owned(),
            Stage::FollowUp | Stage::Explain => format!("{}\n\n{PLAN}", scenario.requirements),
        };
        Ok(Problem {
            situation: Some(Situation {
                title: &scenario.title,
                stage,
                facts: scenario::fill(&told, &self.facts)?,
            }),
            ..scenario.problem(id, &self.facts, rng)?
        })
    }
}
