//! Pieces of a lesson file that remember where they came from.

use std::ops::Range;

use toml::Spanned;

use crate::session::is_command;

/// Text from the lesson file, and where to point if it turns out to be wrong.
#[derive(Debug, Clone, Default)]
pub struct Located {
    pub text: String,
    pub at: Range<usize>,
}

impl Located {
    pub fn of(source: &str, at: Range<usize>) -> Self {
        Self {
            text: source[at.clone()].to_owned(),
            at,
        }
    }

    /// A TOML value from the block that starts at `offset`.
    pub fn within(value: &Spanned<impl ToString>, offset: usize) -> Self {
        Self {
            text: value.get_ref().to_string(),
            at: shifted(value.span(), offset),
        }
    }

    /// Each line that is neither blank nor a comment.
    pub fn commands(&self) -> Vec<Self> {
        // A TOML string's quotes and escapes put its text out of step with the file.
        let is_verbatim = self.text.len() == self.at.len();
        let mut next = self.at.start;
        let lines = self.text.split_inclusive('\n').map(|line| {
            let start = next;
            next += line.len();
            let at = if is_verbatim {
                start..next
            } else {
                self.at.clone()
            };
            Self {
                text: line.trim().to_owned(),
                at,
            }
        });
        lines.filter(|line| is_command(&line.text)).collect()
    }
}

pub fn shifted(range: Range<usize>, offset: usize) -> Range<usize> {
    range.start + offset..range.end + offset
}
