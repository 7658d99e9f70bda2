//! Questions answered by picking one of a few options.

use super::{Choice, Choices, Input, Kind, Mark, Mistake, Standing};
use crate::text::prose;

impl Kind for Choices {
    fn input(&self) -> Input<'_> {
        Input::Options(self)
    }

    fn answer(&self) -> String {
        self.right().text.clone()
    }

    fn mistakes(&self) -> Vec<Mistake<String>> {
        let mut wrong = self.options.clone();
        wrong.remove(self.right);
        let mistake = |Choice { text, why }| Mistake { answer: text, why };
        wrong.into_iter().map(mistake).collect()
    }

    /// Options need not have reasons of their own to tell them apart.
    fn listed_mistake(&self, typed: &str) -> Option<String> {
        let index = self.find(typed).filter(|index| *index != self.right)?;
        Some(self.options[index].text.clone())
    }

    fn verdict(&self, standing: Standing) -> String {
        let answer = self.right().text.trim_end_matches('.');
        match standing {
            Standing::Solved => format!("**Right. {answer}.**"),
            Standing::Revealed => format!("**Answer {}. {answer}.**", self.right_letter()),
        }
    }

    fn restate(&self, typed: &str) -> String {
        let option = self.find(typed).map(|index| &self.options[index]);
        option.map_or_else(String::new, |option| prose::plain(&option.text))
    }

    /// A second try is a guess from fewer options.
    fn fair_retries(&self) -> u32 {
        0
    }

    fn mark(&self, typed: &str) -> Mark {
        match self.find(typed) {
            Some(index) if index == self.right => Mark::Right,
            Some(index) => Mark::Wrong(self.options[index].why.clone()),
            None => {
                let last = Self::LETTERS[self.options.len() - 1];
                Mark::Unreadable(format!("Type a letter from a to {last}."))
            }
        }
    }
}
