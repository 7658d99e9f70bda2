//! Lettered options, and the ways in which a learner may name one.

use crate::text::prose;

/// One option.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Choice {
    /// What it says.
    pub text: String,
    /// Why it is wrong; unused for the right one.
    pub why: String,
}

/// Lettered options, exactly one of them right.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Choices {
    pub(super) options: Vec<Choice>,
    pub(super) right: usize,
}

impl Choices {
    /// The options' labels, which also limit how many there can be.
    pub const LETTERS: [char; 6] = ['a', 'b', 'c', 'd', 'e', 'f'];

    /// Returns `None` unless there are two to six options and `right` indexes one.
    pub fn new(options: Vec<Choice>, right: usize) -> Option<Self> {
        let sound = (2..=Self::LETTERS.len()).contains(&options.len()) && right < options.len();
        sound.then_some(Self { options, right })
    }

    /// Each option with its letter.
    pub fn lettered(&self) -> impl ExactSizeIterator<Item = (char, &Choice)> {
        Self::LETTERS.into_iter().zip(&self.options)
    }

    /// The right option.
    pub fn right(&self) -> &Choice {
        &self.options[self.right]
    }

    /// The right option's letter.
    pub fn right_letter(&self) -> char {
        Self::LETTERS[self.right]
    }

    /// The index of the option meant by its words, its letter, its number, or a first word
    /// that only it has. Words come first, so an option that reads "2" is not taken for the second.
    pub fn find(&self, typed: &str) -> Option<usize> {
        let typed = bare(typed);
        let texts: Vec<String> = self
            .options
            .iter()
            .map(|choice| bare(&choice.text))
            .collect();
        let labelled = |&index: &usize| {
            typed == Self::LETTERS[index].to_string() || typed == (index + 1).to_string()
        };
        let mut opening = (0..texts.len())
            .filter(|&index| texts[index].split([' ', ',', ':', '.']).next() == Some(&typed));
        texts
            .iter()
            .position(|text| *text == typed)
            .or_else(|| (0..texts.len()).find(labelled))
            .or_else(|| opening.next().filter(|_| opening.next().is_none()))
    }
}

/// Drops the letter case, markup and punctuation that nobody should have to type.
fn bare(text: &str) -> String {
    let text = prose::unescaped(text)
        .to_lowercase()
        .replace(['`', '*', '"'], "");
    text.trim_matches([' ', '.', '(', ')']).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choices(texts: &[&str]) -> Choices {
        let choice = |text: &&str| Choice {
            text: (*text).into(),
            why: String::new(),
        };
        Choices::new(texts.iter().map(choice).collect(), 0).unwrap()
    }

    #[test]
    fn an_option_is_found_however_it_is_named() {
        let choices = choices(&["No, certainly not.", "`Maybe`"]);
        for typed in ["a", "A)", "(a)", "1", "no", "NO, certainly not"] {
            assert_eq!(choices.find(typed), Some(0), "{typed}");
        }
        assert_eq!(choices.find("maybe"), Some(1));
        assert_eq!(choices.find("c"), None);
        assert_eq!(choices.find(""), None);
    }

    #[test]
    fn words_win_over_positions_and_a_shared_first_word_is_no_answer() {
        assert_eq!(choices(&["2", "1"]).find("1"), Some(1));
        assert_eq!(choices(&["Bit 0", "Bit 7"]).find("bit"), None);
    }
}
