//! Deals a class its problems: the same kinds in the same order, with each student's own numbers.

use std::collections::{BTreeSet, HashSet};

use fastrand::Rng;

use crate::course::drill::{Generator, Problem, Topic, generate};

/// How often to draw for a problem that nobody has yet, before settling for one that somebody has.
const DRAWS_FOR_A_NEW_PROBLEM: usize = 10;
/// How often to draw for what must be new, before concluding that there is nothing new left.
const MAX_DRAWS: usize = 200;

/// What a class is to be set.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ClassPlan {
    /// How many sheets.
    pub students: usize,
    /// How many problems on each.
    pub problems: usize,
    /// The topics, which take turns.
    pub topics: Vec<Topic>,
    /// Decides every choice.
    pub seed: u64,
}

/// A sheet of problems for each student. No two are the same, and none asks anything twice.
#[derive(Debug, Clone, PartialEq)]
pub struct Class {
    /// The seed that gives these sheets again.
    pub seed: u64,
    /// The sheets. Dealing for more students leaves the earlier sheets as they were.
    pub sheets: Vec<Vec<Problem>>,
}

/// The topics ran out of variations after this many sheets.
#[derive(Debug, thiserror::Error)]
#[error("these topics gave only {0} different sheets; raise --count, or add a --topic")]
pub struct TooFewProblems(usize);

impl ClassPlan {
    /// Deals the sheets.
    pub fn deal(&self) -> Result<Class, TooFewProblems> {
        let mut dealer = Dealer {
            rng: Rng::with_seed(self.seed),
            dealt: HashSet::new(),
        };
        let generators = self.generators(&mut dealer.rng);
        let mut seen: HashSet<BTreeSet<String>> = HashSet::new();
        let sheet = |done| {
            (0..MAX_DRAWS)
                .map_while(|_| dealer.sheet(&generators))
                .find(|sheet| {
                    sheet.is_empty() || seen.insert(sheet.iter().map(Problem::prompt).collect())
                })
                .ok_or(TooFewProblems(done))
        };
        Ok(Class {
            seed: self.seed,
            sheets: (0..self.students).map(sheet).collect::<Result<_, _>>()?,
        })
    }

    /// The generator for each place on a sheet. Each topic goes round its own, from a random one.
    fn generators(&self, rng: &mut Rng) -> Vec<&'static Generator> {
        let share = |(index, topic): (usize, &Topic)| {
            let all: Vec<_> = topic.generators().collect();
            let first = rng.u64(..all.len() as u64) as usize;
            let turns = (index..self.problems).step_by(self.topics.len()).count();
            all.into_iter().cycle().skip(first).take(turns)
        };
        self.topics.iter().enumerate().flat_map(share).collect()
    }
}

struct Dealer {
    rng: Rng,
    /// The prompts on every sheet so far.
    dealt: HashSet<String>,
}

impl Dealer {
    fn sheet(&mut self, generators: &[&Generator]) -> Option<Vec<Problem>> {
        let mut on_sheet = HashSet::new();
        let problem = |generator: &&Generator| {
            (0..MAX_DRAWS).find_map(|draw| {
                let problem = generate(generator, self.rng.u64(..));
                let is_new = self.dealt.insert(problem.prompt());
                let will_do = is_new || draw >= DRAWS_FOR_A_NEW_PROBLEM;
                (will_do && on_sheet.insert(problem.prompt())).then_some(problem)
            })
        };
        generators.iter().map(problem).collect()
    }
}
