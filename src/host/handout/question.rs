//! A question with room to answer it in pencil, and its answer.

use super::html::markdown;
use crate::course::question::{Input, Question, Standing};

/// The prompt, then the options to tick or the space to write in.
pub fn blank(question: &Question) -> String {
    let description = question.describe();
    let space = match description.input {
        Input::Options(_) => {
            let option = |(letter, text)| {
                format!(
                    "<li><span>{letter}</span><div>{}</div></li>\n",
                    markdown(text)
                )
            };
            let options: String = description.options().map(option).collect();
            format!("<ul class=\"choices\">\n{options}</ul>")
        }
        Input::Cells(cells, bit0) => {
            let cell = |bit| format!("<span>{bit}</span>");
            let cells: String = bit0
                .left_to_right(0..cells.len() as u64)
                .map(cell)
                .collect();
            format!("<p class=\"bits\">{cells}</p>")
        }
        Input::Line => "<p class=\"blanks working\"><span>Answer</span></p>".into(),
        Input::Commands => {
            "<p class=\"blanks commands\"><span>Commands</span><span></span></p>".into()
        }
    };
    let prompt = markdown(description.prompt);
    format!("<div class=\"question\">\n{prompt}{space}\n</div>\n")
}

/// The question again in small type, then its answer and the reasons.
pub fn answered(question: &Question) -> String {
    format!(
        "<div class=\"asked\">\n{}</div>\n{}",
        markdown(&question.prompt),
        markdown(&question.conclusion(Standing::Revealed))
    )
}
