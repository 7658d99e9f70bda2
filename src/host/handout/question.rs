//! A question with room to answer it in pencil, and its answer.

use super::html::{escape, markdown};
use crate::course::question::{Expects, Input, Question, Standing};
use crate::filter::BitOrder;
use crate::text::prose;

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
        Input::Cells(cells, bit0) => boxes(cells.len(), bit0),
        Input::Line | Input::Commands => match &question.expects {
            Expects::Counters(counters) => boxes(counters.value.len(), counters.bit0),
            _ => "<p class=\"blanks working\"><span>Answer</span></p>".into(),
        },
    };
    let prompt = markdown(description.prompt);
    format!("<div class=\"question\">\n{prompt}{space}\n</div>\n")
}

/// A numbered box for each bit or counter.
fn boxes(count: usize, bit0: BitOrder) -> String {
    let positions = bit0.left_to_right(0..count as u64);
    let boxes: String = positions.map(|at| format!("<span>{at}</span>")).collect();
    format!("<p class=\"bits\">{boxes}</p>")
}

/// The question with its answer straight after it.
pub fn worked(question: &Question) -> String {
    let (prompt, solution) = (
        markdown(&question.describe().markdown()),
        solution(question),
    );
    format!("<div class=\"question worked\">\n{prompt}{solution}</div>\n")
}

/// The answer and the reasons.
pub fn solution(question: &Question) -> String {
    markdown(&question.conclusion(Standing::Revealed))
}

/// Just enough to mark by: an option's letter, or else the answer.
pub fn short_answer(question: &Question) -> String {
    let answer = question.answer();
    if let Some((letter, _)) = question
        .describe()
        .options()
        .find(|(_, text)| *text == answer)
    {
        return letter.to_string();
    }
    match &question.expects {
        Expects::Counters(counters) if counters.value.iter().all(|count| *count < 10) => {
            answer.replace(' ', "")
        }
        _ => escape(&prose::unescaped(&answer)),
    }
}

/// How far off an answer may be, such as `±5%`; empty if it must be exact.
pub fn tolerance(question: &Question) -> String {
    match &question.expects {
        Expects::Number(number) if number.tolerance > 0.0 => {
            format!("±{}%", (number.tolerance * 1000.0).round() / 10.0)
        }
        _ => String::new(),
    }
}
