//! The programming languages that the course speaks.

use serde::{Deserialize, Serialize};

/// A language in which a learner can read the listings.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(ascii_case_insensitive)]
pub enum Language {
    /// Python 3.9 or later
    #[default]
    Python,
    /// Java 17 or later
    Java,
    /// Rust 1.79 or later
    Rust,
}
