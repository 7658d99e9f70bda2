//! What a question is about, and where that falls in an interview.

use std::str::FromStr;

use strum::VariantArray;

use crate::text::human;

/// A subject to practise. Its name, in lower case, is stored in progress and names its file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Topic {
    /// Adds and queries.
    Basics,
    /// The false positive rate.
    Rates,
    /// Choosing m and k.
    Sizing,
    /// Removal, and counting filters.
    Deletion,
    /// From an item to its bits.
    Hashing,
    /// Union and intersection.
    Combining,
    /// The Bloom filter's relatives.
    Variants,
    /// Filters inside systems.
    Design,
    /// Finding faults.
    Debugging,
}

/// The kind of interview round that a topic comes up in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Round {
    /// How it works.
    Concept,
    /// Working the numbers.
    Sizing,
    /// Putting it to use.
    Design,
    /// Finding faults.
    Debugging,
}

/// A name that is not a topic's.
#[derive(Debug, thiserror::Error)]
#[error("{} The topics are {}.", self.guess(), human::list(Topic::ALL, "and"))]
pub struct UnknownTopic(String);

impl UnknownTopic {
    fn guess(&self) -> String {
        human::closest(&self.0, Topic::ALL.iter().map(|topic| topic.name()))
            .map(|near| format!("did you mean {near}?"))
            .unwrap_or_else(|| "there is no such topic.".to_owned())
    }
}

impl Topic {
    /// Every topic, easiest first.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The name that `--topic` takes.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What it covers, in a few words.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Basics => "Adds, queries, no and maybe",
            Self::Rates => "Fill, overload, base rates",
            Self::Sizing => "m, k and memory",
            Self::Deletion => "Shared bits and counters",
            Self::Hashing => "Probes, words and bits",
            Self::Combining => "Union and intersection",
            Self::Variants => "Blocked, scalable, cuckoo",
            Self::Design => "Filters inside systems",
            Self::Debugging => "Spot the bug",
        }
    }

    /// The kind of interview round that asks about it.
    pub fn round(self) -> Round {
        match self {
            Self::Sizing => Round::Sizing,
            Self::Design | Self::Variants => Round::Design,
            Self::Debugging => Round::Debugging,
            _ => Round::Concept,
        }
    }
}

impl FromStr for Topic {
    type Err = UnknownTopic;

    fn from_str(name: &str) -> Result<Self, UnknownTopic> {
        let name = name.trim();
        let known = Self::ALL
            .iter()
            .find(|topic| topic.name().eq_ignore_ascii_case(name));
        known.copied().ok_or_else(|| UnknownTopic(name.to_owned()))
    }
}
