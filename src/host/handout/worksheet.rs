//! A class's exercise sheets, the grid to mark them by, and their worked solutions.

use super::html::{self, markdown};
use super::plan::PrintedStep;
use super::{Class, lesson, question};
use crate::course::drill::{Problem, Task};
use crate::course::lesson::{Lesson, Page};
use crate::course::question::Question;

/// As many answers as fit across a page.
const MAX_GRID_COLUMNS: usize = 10;

/// Questions from a teacher's own lessons, which are the same on every sheet.
#[derive(Default)]
pub struct OwnQuestions {
    questions: Vec<OwnQuestion>,
    /// What the teacher should know about the way that they print.
    pub warnings: Vec<String>,
}

struct OwnQuestion {
    title: String,
    /// The step's picture, text and question, as HTML.
    blank: String,
    question: Question,
}

impl OwnQuestions {
    /// Takes each step of a lesson whose question can be answered in pencil, and counts them.
    pub fn add(&mut self, lesson: &Lesson, pages: &[Page]) -> usize {
        let (before, mut last) = (self.questions.len(), None::<(&str, PrintedStep)>);
        for (step, page) in lesson.steps.iter().zip(pages) {
            let (title, printed) = (step.title.as_str(), PrintedStep::new(page));
            let Some(question) = printed.asked() else {
                self.warnings.extend(page.question.as_ref().map(|_| {
                    format!("{title:?} is left out, since it is answered with commands or dials.")
                }));
                continue;
            };
            if let Some((earlier, _)) = last.filter(|(_, last)| last.is_answered_by(&printed)) {
                self.warnings.push(format!(
                    "The picture of {title:?} shows the answer to {earlier:?}; start it with `new`, \
                     or show `nothing`."
                ));
            }
            self.questions.push(OwnQuestion {
                title: title.to_owned(),
                blank: lesson::step(&printed, false),
                question: question.clone(),
            });
            last = Some((title, printed));
        }
        self.questions.len() - before
    }

    /// Their sections, numbered from `first`.
    fn sections(&self, first: usize, show: impl Fn(&OwnQuestion) -> String) -> String {
        let section =
            |(number, own): (usize, &OwnQuestion)| html::section(number, &own.title, &show(own));
        (first..).zip(&self.questions).map(section).collect()
    }
}

/// Every file for a class, as its name and its HTML: a sheet for each student, all the sheets
/// together for the printer, the key and the solutions. No sheet shows the seed, which gives the
/// answers.
pub fn worksheets(class: &Class, own: &OwnQuestions) -> Vec<(String, String)> {
    let digits = class.sheets.len().to_string().len().max(2);
    let dealt = class.sheets.first().map_or(0, Vec::len);
    let own_blanks = own.sections(dealt + 1, |own| own.blank.clone());
    let (mut files, mut all, mut solutions) = (Vec::new(), String::new(), String::new());
    for (number, problems) in (1..).zip(&class.sheets) {
        let title = format!("Sheet {number}");
        let blanks = html::NAME_AND_DATE.to_owned() + &sections(problems, question::blank);
        // A second page that comes loose can still be matched to its key.
        let end = format!("<p class=\"end\">End of sheet {number}</p>");
        let blanks = format!("<div class=\"exercises\">\n{blanks}{own_blanks}{end}\n</div>\n");
        let sheet = html::part("Bloom filters · Exercises", &title, &blanks);
        let name = format!("sheet-{number:0digits$}.html");
        files.push((name, html::document(&title, &sheet)));
        all += &sheet;
        let worked = sections(problems, asked_and_solved)
            + &own.sections(dealt + 1, |own| asked_and_solved(&own.question));
        let worked = format!("<div class=\"answers\">\n{worked}</div>\n");
        solutions += &html::part("Solutions", &title, &worked);
    }
    let mut key = String::from_iter(
        (0..dealt)
            .step_by(MAX_GRID_COLUMNS)
            .map(|first| grid(class, first)),
    );
    let own_answers = own.sections(dealt + 1, |own| question::solution(&own.question));
    if !own_answers.is_empty() {
        key += &format!("<h3>On every sheet</h3>\n<div class=\"answers\">\n{own_answers}</div>\n");
    }
    let key = html::part(&format!("Seed {}", class.seed), "Answer key", &key);
    let mut add = |name: &str, title, body| files.push((name.into(), html::document(title, body)));
    add("all-sheets.html", "Exercises", &all);
    add("answer-key.html", "Answer key", &key);
    add("solutions.html", "Solutions", &solutions);
    files
}

/// A row for each sheet, and a column for each problem from index `first` on, as far as they fit.
fn grid(class: &Class, first: usize) -> String {
    let shown = |sheet: &[Problem], cell: &dyn Fn(usize, &Problem) -> String| -> String {
        let problems = (1..).zip(sheet).skip(first).take(MAX_GRID_COLUMNS);
        problems
            .map(|(number, problem)| cell(number, problem))
            .collect()
    };
    // A tolerance that a whole column shares is given once, in its heading.
    let is_shared = |number: usize| {
        let tolerance = |sheet: &Vec<Problem>| question::tolerance(marked(&sheet[number - 1]));
        let first = tolerance(&class.sheets[0]);
        class.sheets.iter().all(|sheet| tolerance(sheet) == first)
    };
    let shared = Vec::from_iter((1..=class.sheets[0].len()).map(is_shared));
    let tolerance = |number: usize, problem: &Problem, in_heading: bool| match shared[number - 1]
        == in_heading
    {
        true => question::tolerance(marked(problem)),
        false => String::new(),
    };
    let headings = shown(&class.sheets[0], &|number, problem| {
        let (topic, tolerance) = (problem.topic.name(), tolerance(number, problem, true));
        format!("<th>{number}<span>{topic}</span><span>{tolerance}</span></th>")
    });
    let row = |(number, sheet): (usize, &Vec<Problem>)| {
        let cells = shown(sheet, &|number, problem| {
            let answer = question::short_answer(marked(problem));
            let cell = format!("{answer} {}", tolerance(number, problem, false));
            format!("<td>{}</td>", cell.trim_end())
        });
        format!("<tr><th>{number}</th>{cells}</tr>\n")
    };
    let rows: String = (1..).zip(&class.sheets).map(row).collect();
    format!(
        "<table class=\"grid\">\n<thead><tr><th>Sheet</th>{headings}</tr></thead>\n{rows}</table>\n"
    )
}

fn asked_and_solved(question: &Question) -> String {
    let prompt = markdown(&question.prompt);
    format!(
        "<div class=\"asked\">\n{prompt}</div>\n{}",
        question::solution(question)
    )
}

fn marked(problem: &Problem) -> &Question {
    match &problem.task {
        Task::Marked(question) => question,
        Task::Explain(_) => unreachable!("generators make marked problems"),
    }
}

fn sections(problems: &[Problem], show: fn(&Question) -> String) -> String {
    let section = |(number, problem): (usize, &Problem)| {
        let (initial, rest) = problem.topic.name().split_at(1);
        html::section(
            number,
            &(initial.to_uppercase() + rest),
            &show(marked(problem)),
        )
    };
    (1..).zip(problems).map(section).collect()
}
