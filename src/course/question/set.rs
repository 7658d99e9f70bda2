//! Questions answered with any number of items, in any order.

use std::collections::BTreeSet;

use super::{Input, Kind, Mark, Mistake, Standing};
use crate::text::prose;

const HOW_TO_TYPE: &str = "List them in any order, with commas between, or type none.";
/// Ways to say that there are no items.
const NONE: [&str; 7] = [
    "none",
    "none of them",
    "nothing",
    "nobody",
    "no one",
    "empty",
    "∅",
];

/// Items to be listed, such as the false positives in a range.
#[derive(Debug, Clone, PartialEq)]
pub struct ItemSet {
    /// The answer, as plain text.
    pub items: Vec<String>,
    /// Likely wrong answers, as a learner could type them.
    pub mistakes: Vec<Mistake<String>>,
}

impl ItemSet {
    /// The most items a learner is asked to list.
    pub const MAX_ITEMS: usize = 32;

    /// Asks for these items, each once.
    pub fn new(items: impl IntoIterator<Item: ToString>) -> Self {
        let items: indexmap::IndexSet<_> = items.into_iter().map(|it| it.to_string()).collect();
        Self {
            items: items.into_iter().collect(),
            mistakes: Vec::new(),
        }
    }

    /// What was typed, as the words of each item. The right items are looked for first, since one
    /// may hold spaces, a comma or an `and`.
    fn read(&self, typed: &str) -> BTreeSet<Vec<String>> {
        let (known, typed) = (self.wanted(), words(typed));
        let (mut given, mut rest) = (BTreeSet::new(), &typed[..]);
        if NONE.contains(&&*typed.join(" ")) && !known.contains(&typed) {
            return given;
        }
        while let Some(first) = rest.first() {
            let starting = known
                .iter()
                .filter(|item| !item.is_empty() && rest.starts_with(item));
            let length = starting.map(Vec::len).max();
            let (item, later) = rest.split_at(length.unwrap_or(1));
            given.extend((length.is_some() || first != "and").then(|| item.to_vec()));
            rest = later;
        }
        given
    }

    fn wanted(&self) -> BTreeSet<Vec<String>> {
        self.items.iter().map(|item| words(item)).collect()
    }
}

/// The words in lower case without quotes or brackets, and with each integer in its one spelling.
fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace('−', "-");
    let words = text.split(|c: char| c.is_whitespace() || ",;{}[]()`\"“”".contains(c));
    let words = words
        .map(|word| word.trim_matches(['\'', '.']))
        .filter(|word| !word.is_empty());
    let spell = |word: &str| {
        word.parse()
            .map_or_else(|_| word.to_owned(), |it: i64| it.to_string())
    };
    words.map(spell).collect()
}

impl Kind for ItemSet {
    fn input(&self) -> Input<'_> {
        Input::Line
    }

    fn instruction(&self) -> Option<String> {
        Some(HOW_TO_TYPE.into())
    }

    fn answer(&self) -> String {
        match self.items.is_empty() {
            true => NONE[0].into(),
            false => self.items.join(", "),
        }
    }

    fn verdict(&self, standing: Standing) -> String {
        standing.verdict(&prose::literal(&self.answer()))
    }

    fn mistakes(&self) -> Vec<Mistake<String>> {
        self.mistakes.clone()
    }

    fn mark(&self, typed: &str) -> Mark {
        let (given, wanted) = (self.read(typed), self.wanted());
        let are_integers = |items: &BTreeSet<Vec<String>>| {
            items
                .iter()
                .flatten()
                .all(|word| word.parse::<i64>().is_ok())
        };
        let mut mistakes = self.mistakes.iter();
        if typed.is_empty() || !wanted.is_empty() && are_integers(&wanted) && !are_integers(&given)
        {
            Mark::Unreadable(HOW_TO_TYPE.into())
        } else if given == wanted {
            Mark::Right
        } else if let Some(mistake) = mistakes.find(|known| self.read(&known.answer) == given) {
            Mark::Wrong(mistake.why.clone())
        } else {
            let why = match (given.is_subset(&wanted), given.is_superset(&wanted)) {
                _ if given.is_empty() => "There is at least one.",
                (true, _) => "Everything that you list belongs, but there is more.",
                (_, true) => "Nothing is missing, but not everything that you list belongs.",
                _ => "Something is missing, and not everything that you list belongs.",
            };
            Mark::Wrong(why.into())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn order_case_and_punctuation_are_ignored() {
        let numbers = ItemSet::new([4, 16, -1]);
        for typed in ["4, 16, -1", "{16,4,−1}", "-1 04 and 16.", "4 4 16 -1"] {
            assert_eq!(numbers.mark(typed), Mark::Right, "{typed}");
        }
        assert!(matches!(numbers.mark("4 16"), Mark::Wrong(why) if why.contains("more")));
        assert!(matches!(numbers.mark("4 16 -1 5"), Mark::Wrong(why) if why.contains("Nothing")));
        assert!(matches!(numbers.mark("none"), Mark::Wrong(_)));
        assert!(matches!(numbers.mark("4 l6"), Mark::Unreadable(_)));

        let films = ItemSet::new(["Beauty and the Beast", "I, Robot", "Up"]);
        assert_eq!(
            films.mark("up, i robot and \"Beauty and the Beast\""),
            Mark::Right
        );
        assert!(matches!(films.mark("Up, Robot, Beauty"), Mark::Wrong(_)));
        for typed in ["None", "{}", "∅"] {
            assert_eq!(ItemSet::new([""; 0]).mark(typed), Mark::Right);
        }
    }
}
