//! What a mock interview shows above each question.

use strum::VariantArray;

/// A part of a mock interview. They come in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Stage {
    /// Asking for the requirements.
    Clarify,
    /// Whether a filter is the right tool.
    Decide,
    /// Its rate and its memory.
    Size,
    /// What happens when things change.
    FollowUp,
    /// Finding a fault in code.
    Debug,
    /// The candidate's own words.
    Explain,
}

impl Stage {
    /// Every stage, in order.
    pub const ALL: &[Self] = Self::VARIANTS;
}

/// Where a mock interview stands as a question is asked.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Situation {
    /// The scenario's name.
    pub title: &'static str,
    /// The part that the question belongs to.
    pub stage: Stage,
    /// What the candidate has been told, as Markdown.
    pub facts: String,
}
