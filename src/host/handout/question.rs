//! A question with room to answer it in pencil, and its answer.

use super::html::markdown;
use crate::course::question::{Expects, Question, Standing};

/// The prompt, then the options to tick or the space to write in.
pub fn blank(question: &Question) -> String {
    let room = match &question.expects {
        Expects::Choice(_) => String::new(),
        Expects::Number(_) => "<p class=\"blanks working\"><span>Answer</span></p>\n".to_owned(),
        Expects::Bits(bits) => {
            let cell = |bit| format!("<span>{bit}</span>");
            let cells: String = (0..bits.value.len()).rev().map(cell).collect();
            format!("<p class=\"bits\">{cells}</p>\n")
        }
        Expects::Goal(_) => {
            "<p class=\"blanks commands\"><span>Commands</span><span></span></p>\n".to_owned()
        }
    };
    format!(
        "<div class=\"question\">\n{}{room}</div>\n",
        asked(question)
    )
}

/// The question again in small type, then its answer and the reasons.
pub fn answered(question: &Question) -> String {
    format!(
        "<div class=\"asked\">\n{}</div>\n{}",
        markdown(&question.prompt),
        markdown(&question.conclusion(Standing::Revealed))
    )
}

fn asked(question: &Question) -> String {
    let prompt = markdown(&question.prompt);
    let Expects::Choice(choices) = &question.expects else {
        return prompt;
    };
    let options = choices.lettered().map(|(letter, choice)| {
        let text = markdown(&choice.text);
        format!("<li><span>{letter}</span><div>{text}</div></li>\n")
    });
    let options: String = options.collect();
    format!("{prompt}<ul class=\"choices\">\n{options}</ul>\n")
}
