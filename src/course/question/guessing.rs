//! Whether a set of choice questions can be beaten without reading them.

use std::fmt::{self, Display};

use super::{Choices, Input, Question};
use crate::text::prose;

/// A way to pick an option without reading any.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum Strategy {
    /// The one with the fewest characters.
    #[strum(to_string = "the shortest option")]
    Shortest,
    /// The one with the most.
    #[strum(to_string = "the longest option")]
    Longest,
    /// Any but those two.
    #[strum(to_string = "an option of middle length")]
    Middle,
    /// The one with this letter.
    #[strum(to_string = "option {0}")]
    Letter(char),
}

/// A strategy that beats chance.
#[derive(Debug, Clone, PartialEq)]
pub struct Giveaway {
    /// What to pick.
    pub strategy: Strategy,
    /// How many questions offer such an option.
    questions: usize,
    /// How many of them it gets right. Options of equal length share a question.
    score: f64,
    /// How many a random pick gets right, on average.
    chance: f64,
}

/// The strategies that beat chance on `questions` by a whole question, and by a standard deviation.
pub fn giveaways<'a>(questions: impl IntoIterator<Item = &'a Question>) -> Vec<Giveaway> {
    let choices = |question: &'a Question| match question.describe().input {
        Input::Options(choices) => Some(choices),
        _ => None,
    };
    let choices: Vec<_> = questions.into_iter().filter_map(choices).collect();
    [Strategy::Shortest, Strategy::Longest, Strategy::Middle]
        .into_iter()
        .chain(Choices::LETTERS.map(Strategy::Letter))
        .filter_map(|strategy| strategy.giveaway(&choices))
        .collect()
}

impl Strategy {
    fn giveaway(self, all: &[&Choices]) -> Option<Giveaway> {
        const FLOAT_NOISE: f64 = 1e-9;
        let (mut questions, mut score, mut chance, mut variance) = (0, 0.0, 0.0, 0.0_f64);
        for choices in all {
            let picks = self.picks(choices);
            if picks.is_empty() {
                continue;
            }
            let odds = 1.0 / choices.options.len() as f64;
            questions += 1;
            score += f64::from(picks.contains(&choices.right_letter())) / picks.len() as f64;
            chance += odds;
            variance += odds * (1.0 - odds);
        }
        (score - chance + FLOAT_NOISE >= variance.sqrt().max(1.0)).then_some(Giveaway {
            strategy: self,
            questions,
            score,
            chance,
        })
    }

    /// The letters of the options that it cannot choose between.
    fn picks(self, choices: &Choices) -> Vec<char> {
        let lengths: Vec<_> = (choices.lettered())
            .map(|(letter, choice)| (letter, prose::plain(&choice.text).chars().count()))
            .collect();
        let all = || lengths.iter().map(|&(_, length)| length);
        let is_picked = |&&(letter, length): &&(char, usize)| match self {
            Self::Shortest => Some(length) == all().min(),
            Self::Longest => Some(length) == all().max(),
            Self::Middle => Some(length) != all().min() && Some(length) != all().max(),
            Self::Letter(wanted) => letter == wanted,
        };
        let picked = lengths.iter().filter(is_picked);
        picked.map(|&(letter, _)| letter).collect()
    }
}

impl Display for Giveaway {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tenths = |value: f64| (value * 10.0).round() / 10.0;
        let remedy = match self.strategy {
            Strategy::Letter(_) => "move a right option",
            _ => "reword an option",
        };
        write!(
            f,
            "{} is right in {} of {} choices, where chance gets {}; {remedy}",
            self.strategy,
            tenths(self.score),
            self.questions,
            tenths(self.chance)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::question::{Choice, Expects};

    /// The right option is the one in capitals.
    fn found(lesson: &[&str]) -> Vec<String> {
        let question = |options: &&str| {
            let texts = options.split(' ');
            let right = texts.clone().position(|text| text.starts_with('X'));
            let options = texts.map(|text| Choice {
                text: text.into(),
                why: String::new(),
            });
            Question {
                id: String::new(),
                prompt: String::new(),
                hint: None,
                explanation: String::new(),
                expects: Expects::Choice(Choices::new(options.collect(), right.unwrap()).unwrap()),
            }
        };
        let questions: Vec<_> = lesson.iter().map(question).collect();
        let found = giveaways(&questions);
        found.iter().map(ToString::to_string).collect()
    }

    #[test]
    fn length_and_position_are_each_reported() {
        assert_eq!(
            found(&["X xx xxx", "xx X xxx", "x xxx XX"]),
            [
                "the shortest option is right in 2 of 3 choices, where chance gets 1; reword an option"
            ]
        );
        assert_eq!(
            found(&["x XX xxx", "x XXX xx"]),
            ["option b is right in 2 of 2 choices, where chance gets 0.7; move a right option"]
        );
        assert!(found(&["XXX x xx", "x xx XXX"])[0].starts_with("the longest"));
        assert!(found(&["XX x xxx", "x xxx XX"])[0].contains("middle length"));
    }

    #[test]
    fn what_no_author_could_avoid_is_not_reported() {
        assert!(found(&[]).is_empty());
        assert!(found(&["X xx xxx"]).is_empty());
        assert!(found(&["X xx", "x XX", "X xx"]).is_empty());
        assert!(found(&["X x x", "x X x", "x x X"]).is_empty());
    }
}
