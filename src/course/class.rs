//! What a class's progress says about some lessons: who finished, and what was hard.

use std::sync::Arc;

use serde::Serialize;

use super::lesson::{Lesson, Page};
use super::progress::{FirstTry, LessonRecord, Progress};
use super::question::{Mistake, Question};
use crate::text::prose;

/// A class's results.
#[derive(Debug, Clone, Serialize)]
pub struct ClassReport {
    /// Each student's, in the order given.
    pub students: Vec<StudentResult>,
    /// Each question's, in the order of the lessons.
    pub questions: Vec<QuestionResult>,
}

/// Some answers, counted.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct Tally {
    /// Those that were solved, revealed or got wrong.
    pub answered: usize,
    /// Those that were right at the first try; `None` if that is unknown for them all.
    pub first_try: Option<usize>,
    /// Those that were given before first tries were recorded.
    pub first_try_unknown: usize,
}

/// One student's results.
#[derive(Debug, Clone, Serialize)]
pub struct StudentResult {
    /// Who they are.
    pub name: String,
    /// Their answers in all the lessons.
    #[serde(flatten)]
    pub tally: Tally,
    /// Their results in each lesson.
    pub lessons: Vec<LessonResult>,
}

/// One student's results in one lesson.
#[derive(Debug, Clone, Serialize)]
pub struct LessonResult {
    /// The lesson's id.
    pub id: String,
    /// Whether they earned its tick.
    pub finished: bool,
    /// Their answers in it.
    #[serde(flatten)]
    pub tally: Tally,
}

/// The class's results on one question. Its texts are plain.
#[derive(Debug, Clone, Serialize)]
pub struct QuestionResult {
    /// The id of its lesson.
    pub lesson: String,
    /// Its own id.
    pub id: String,
    /// The id of its step.
    pub step: String,
    /// What it asks.
    pub prompt: String,
    /// The class's answers.
    #[serde(flatten)]
    pub tally: Tally,
    /// The listed wrong answer that most students gave.
    pub commonest_wrong: Option<String>,
    /// How many gave it.
    pub commonest_wrong_count: usize,
    /// What the lesson says to those who give it.
    pub commonest_wrong_why: Option<String>,
}

impl Tally {
    fn of(first_tries: impl Iterator<Item = FirstTry>) -> Self {
        first_tries
            .map(|first| Self {
                answered: 1,
                first_try: Some(usize::from(first == FirstTry::Right)),
                first_try_unknown: usize::from(first == FirstTry::Unknown),
            })
            .sum()
    }

    /// How many of the answers have a known first try.
    pub fn known(self) -> usize {
        self.answered - self.first_try_unknown
    }

    /// The share of those that were right.
    pub fn share(self) -> Option<f64> {
        let right = self.first_try.filter(|_| self.known() > 0)?;
        Some(right as f64 / self.known() as f64)
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        let (mut sum, mut right) = (Self::default(), 0);
        for tally in tallies {
            sum.answered += tally.answered;
            sum.first_try_unknown += tally.first_try_unknown;
            right += tally.first_try.unwrap_or(0);
        }
        sum.first_try = (sum.known() > 0 || sum.answered == 0).then_some(right);
        sum
    }
}

/// How the first try at a question went, unless the student has at most read its hint.
fn first_try(record: &LessonRecord, id: &str) -> Option<FirstTry> {
    let first = record.tries.get(id).map(|tries| tries.first);
    match record.questions.contains_key(id) {
        true => first.or(Some(FirstTry::Unknown)),
        false => first.filter(|first| *first == FirstTry::Wrong),
    }
}

impl ClassReport {
    /// Reports on `lessons`, each with its pages, for students with these names and this progress.
    pub fn new(lessons: &[(Arc<Lesson>, Vec<Page>)], students: &[(String, Progress)]) -> Self {
        let student = |(name, progress): &(String, Progress)| {
            let results = lessons
                .iter()
                .map(|(lesson, _)| LessonResult::new(lesson, progress));
            let lessons: Vec<_> = results.collect();
            StudentResult {
                name: name.clone(),
                tally: lessons.iter().map(|lesson| lesson.tally).sum(),
                lessons,
            }
        };
        let mut questions = Vec::new();
        for (lesson, pages) in lessons {
            let key = lesson.key();
            let records = students
                .iter()
                .filter_map(|(_, progress)| progress.lessons.get(&key));
            let records: Vec<_> = records.collect();
            for (step, page) in lesson.steps.iter().zip(pages) {
                let result = |question| QuestionResult::new(lesson, &step.id, question, &records);
                questions.extend(page.question.as_ref().map(result));
            }
        }
        Self {
            students: students.iter().map(student).collect(),
            questions,
        }
    }

    /// The questions that somebody missed, with those that most students missed first.
    pub fn hardest(&self) -> Vec<&QuestionResult> {
        let missed = |question: &QuestionResult| {
            question.tally.known() - question.tally.first_try.unwrap_or(0)
        };
        let mut hard = Vec::from_iter(self.questions.iter().filter(|it| missed(it) > 0));
        hard.sort_by_key(|question| (std::cmp::Reverse(missed(question)), question.tally.known()));
        hard
    }
}

impl LessonResult {
    fn new(lesson: &Lesson, progress: &Progress) -> Self {
        let record = progress.lessons.get(&lesson.key());
        let ids = lesson.steps.iter().filter_map(|step| step.question_id());
        Self {
            id: lesson.id.clone(),
            finished: lesson.status(progress).finished,
            tally: Tally::of(ids.filter_map(|id| first_try(record?, id))),
        }
    }
}

impl QuestionResult {
    fn new(lesson: &Lesson, step: &str, question: &Question, records: &[&LessonRecord]) -> Self {
        let id = &question.id;
        // Only the lesson's own words are counted, whatever else a file may hold.
        let counted = |Mistake { answer, why }: Mistake<String>| {
            let answer = prose::plain(&answer);
            let tries = records.iter().filter_map(|record| record.tries.get(id));
            let count = tries.filter(|tries| tries.wrong.contains(&answer)).count();
            (count > 0).then(|| (count, (answer, prose::plain(&why))))
        };
        let given = question.mistakes().into_iter().filter_map(counted);
        let (count, mistake) = given.rev().max_by_key(|(count, _)| *count).unzip();
        let (commonest_wrong, commonest_wrong_why) = mistake.unzip();
        Self {
            lesson: lesson.id.clone(),
            id: id.clone(),
            step: step.to_owned(),
            prompt: prose::plain(&question.prompt),
            tally: Tally::of(records.iter().filter_map(|record| first_try(record, id))),
            commonest_wrong,
            commonest_wrong_count: count.unwrap_or(0),
            commonest_wrong_why,
        }
    }
}
