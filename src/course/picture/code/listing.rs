//! The functions in `lessons/code` that a step can show.

use crate::course::Language;

macro_rules! files {
    ($($path:literal),*) => {
        concat!($(include_str!(concat!("../../../../lessons/code/", $path))),*)
    };
}

/// One function, written in every language. A comment `listing: NAME` stands above each.
///
/// Leaving out closing braces, the languages agree line for line, so one run serves them all.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Listing {
    /// Sets an item's bits in a list.
    Add,
    /// Answers no at the first 0.
    Query,
    /// Broken: answers maybe at the first 1.
    QueryAny,
    /// Clears an item's bits, whoever else needs them.
    Remove,
    /// Builds an item's mask.
    Mask,
    /// ORs the mask into an integer.
    MaskAdd,
    /// Compares the AND with the mask.
    MaskQuery,
    /// Broken: compares the AND with 0.
    MaskQueryAny,
    /// Double hashing.
    Positions,
    /// Broken: multiplies h2 by k where i was meant.
    PositionsSame,
    /// Sets an item's bits in an array of words.
    WordsAdd,
    /// Broken: has `=` where `|=` was meant.
    WordsAddOverwrite,
    /// Reads an item's bits from an array of words.
    WordsQuery,
}

/// How a listing keeps its bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BitStore {
    /// One element for each bit.
    List,
    /// All in one integer.
    Integer,
    /// An array of 64-bit words.
    Words,
}

/// A line of a listing.
#[derive(Debug, Clone, Copy)]
pub struct SourceLine {
    /// The code, indented from the start of its function.
    pub text: &'static str,
    /// Its number, which is the same in every language; a closing brace has none.
    pub number: Option<usize>,
}

impl Listing {
    /// How it keeps its bits.
    pub fn store(self) -> BitStore {
        match self {
            Self::Add | Self::Query | Self::QueryAny | Self::Remove => BitStore::List,
            Self::Mask | Self::MaskAdd | Self::MaskQuery | Self::MaskQueryAny => BitStore::Integer,
            Self::Positions
            | Self::PositionsSame
            | Self::WordsAdd
            | Self::WordsAddOverwrite
            | Self::WordsQuery => BitStore::Words,
        }
    }

    /// Whether it has a bug for the learner to find.
    pub fn is_broken(self) -> bool {
        matches!(
            self,
            Self::QueryAny | Self::MaskQueryAny | Self::PositionsSame | Self::WordsAddOverwrite
        )
    }

    /// The function as its file has it, but for Rust's `pub`.
    pub fn lines(self, language: Language) -> Vec<SourceLine> {
        let source = match language {
            Language::Python => files!("python/small.py", "python/mask.py", "python/words.py"),
            Language::Java => files!(
                "java/SmallFilter.java",
                "java/MaskFilter.java",
                "java/WordFilter.java"
            ),
            Language::Rust => files!("rust/small.rs", "rust/mask.rs", "rust/words.rs"),
        };
        let label = format!("listing: {self}");
        let mut lines = source.lines().skip_while(|line| !line.ends_with(&label));
        let comment = lines.next().unwrap_or_default();
        let indent = &comment[..comment.len() - comment.trim_start().len()];
        let mut numbers = 0..;
        (lines.map_while(|line| line.strip_prefix(indent)))
            .map(|text| SourceLine {
                text: text.trim_start_matches("pub "),
                number: (text.trim() != "}").then(|| numbers.next()).flatten(),
            })
            .collect()
    }
}
