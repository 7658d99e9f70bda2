//! What a question looks like, for the screen, the projector, plain text, paper and JSON alike.

use super::Choices;
use crate::filter::BitOrder;

/// A question before it is answered. Front ends draw this, and never ask which kind it is.
#[derive(Debug, Clone, PartialEq)]
pub struct Description<'a> {
    /// The name of its kind, in JSON and in an `ask` block.
    pub kind: &'static str,
    /// What is asked, as Markdown.
    pub prompt: &'a str,
    /// How the answer is given.
    pub input: Input<'a>,
    /// What to type, for a front end that cannot draw the input.
    pub instruction: Option<String>,
}

/// The ways to give an answer. Several kinds of question may share one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Input<'a> {
    /// Picking one of these.
    Options(&'a Choices),
    /// Setting a row of cells, which start as these digits and are numbered from this end.
    Cells(&'a str, BitOrder),
    /// Typing one line.
    Line,
    /// Typing playground commands.
    Commands,
}

impl<'a> Description<'a> {
    /// Each option's letter and Markdown; none unless the answer is picked.
    pub fn options(&self) -> impl Iterator<Item = (char, &'a str)> + use<'a> {
        let choices = match self.input {
            Input::Options(choices) => Some(choices),
            _ => None,
        };
        let lettered = choices.into_iter().flat_map(Choices::lettered);
        lettered.map(|(letter, choice)| (letter, choice.text.as_str()))
    }

    /// The prompt, and a list of any options, as Markdown.
    pub fn markdown(&self) -> String {
        let option = |(letter, text)| format!("\n- ({letter}) {text}");
        let options: String = self.options().map(option).collect();
        let gap = if options.is_empty() { "" } else { "\n" };
        format!("{}{gap}{options}", self.prompt)
    }
}
