//! A class's exercise sheets and their answer key, as pages.

use super::{Class, html, question};
use crate::course::drill::{Problem, Task};
use crate::course::question::Question;

/// Every file for a class, as its name and its HTML: a sheet for each student, all the sheets
/// together for the printer, and the key. Only the key shows the seed, which gives the answers.
pub fn worksheets(class: &Class) -> Vec<(String, String)> {
    let digits = class.sheets.len().to_string().len().max(2);
    let (mut files, mut all, mut key) = (Vec::new(), String::new(), String::new());
    for (number, problems) in (1..).zip(&class.sheets) {
        let title = format!("Sheet {number}");
        let blanks = html::NAME_AND_DATE.to_owned() + &sections(problems, question::blank);
        // A second page that comes loose can still be matched to its key.
        let end = format!("<p class=\"end\">End of sheet {number}</p>");
        let blanks = format!("<div class=\"exercises\">\n{blanks}{end}\n</div>\n");
        let sheet = html::part("Bloom filters · Exercises", &title, &blanks);
        let name = format!("sheet-{number:0digits$}.html");
        files.push((name, html::document(&title, &sheet)));
        all += &sheet;
        let solutions = sections(problems, question::answered);
        key += &html::part(
            &format!("Answer key · Seed {}", class.seed),
            &title,
            &format!("<div class=\"answers key\">\n{solutions}</div>\n"),
        );
    }
    files.push(("all-sheets.html".into(), html::document("Exercises", &all)));
    files.push(("answer-key.html".into(), html::document("Answer key", &key)));
    files
}

fn sections(problems: &[Problem], show: fn(&Question) -> String) -> String {
    let section = |(number, problem): (usize, &Problem)| match &problem.task {
        Task::Marked(question) => html::section(number, problem.topic.name(), &show(question)),
        Task::Explain(_) => unreachable!("generators make marked problems"),
    };
    (1..).zip(problems).map(section).collect()
}
