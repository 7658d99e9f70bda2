//! Slips that are valid Markdown, but would silently show the wrong thing.

use std::ops::Range;

use super::Reader;
use super::body::BLOCKS;

impl Reader<'_> {
    /// A misnamed `ask` would be shown as code, answer and all.
    pub fn check_for_slip(&mut self, name: &str, at: &Range<usize>) {
        let is_slip = |block: &&str| {
            name.len() > 2 && name != "asm" && strsim::damerau_levenshtein(name, block) == 1
        };
        let is_question = name != "toml"
            && self.source[at.clone()]
                .lines()
                .any(|line| line.starts_with("prompt ="));
        if let Some(block) = BLOCKS
            .into_iter()
            .find(is_slip)
            .or(is_question.then_some("ask"))
        {
            self.complain(
                format!("unknown block `{name}`; did you mean `{block}`?"),
                at,
            );
        }
    }

    /// A block that is never closed would swallow the steps after it.
    pub fn check_closed(&mut self, name: &str, at: &Range<usize>) {
        let block = self.source[at.clone()].trim();
        let fence = &block[..block.len() - block.trim_start_matches(['`', '~']).len()];
        let inside = block.split_once('\n').map_or("", |(_, inside)| inside);
        let mut lines = inside.lines().map(str::trim);
        let ends_in_fence = lines.next_back().is_some_and(|last| {
            last.starts_with(fence) && last.trim_matches(['`', '~']).is_empty()
        });
        if !ends_in_fence || lines.any(|line| line.starts_with(fence)) {
            self.complain(
                format!("this `{name}` block is not closed; end it with {fence}"),
                at,
            );
        }
    }

    /// Without an ordinary space after it, `##` would run two steps together.
    pub fn check_for_failed_heading(&mut self, paragraph: &Range<usize>) {
        let mut start = paragraph.start;
        for line in self.source[paragraph.clone()].split_inclusive('\n') {
            if let Some(rest) = line
                .strip_prefix("##")
                .filter(|rest| !rest.starts_with('#'))
            {
                let found = if rest.starts_with('\u{a0}') {
                    "a no-break space"
                } else {
                    "no space"
                };
                self.complain(
                    format!("{found} follows this `##`; type an ordinary space to start a step"),
                    &(start..start + 2),
                );
            }
            start += line.len();
        }
    }
}
