//! The starter and the solution in each language.

/// The comment in each solution that parts the filter from the line loop.
const LINE_LOOP: &str = "The line loop:";

/// A language that has a starter and a solution. Programs in any language can be graded.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    /// Python 3.9 or later
    Python,
    /// Java 17 or later
    Java,
    /// Rust 1.79 or later
    Rust,
}

impl Language {
    /// One file with a finished filter and the line loop.
    pub fn solution(self) -> &'static str {
        match self {
            Self::Python => include_str!("../../../lessons/starters/python/solution.py"),
            Self::Java => include_str!("../../../lessons/starters/java/solution.java"),
            Self::Rust => include_str!("../../../lessons/starters/rust/solution.rs"),
        }
    }

    /// One file with an unwritten filter, followed by the solution's own line loop.
    pub fn starter(self) -> String {
        let skeleton = match self {
            Self::Python => include_str!("../../../lessons/starters/python/skeleton.py"),
            Self::Java => include_str!("../../../lessons/starters/java/skeleton.java"),
            Self::Rust => include_str!("../../../lessons/starters/rust/skeleton.rs"),
        };
        let lines = self.solution().split_inclusive('\n');
        let line_loop = lines.skip_while(|line| !line.contains(LINE_LOOP));
        std::iter::once(skeleton).chain(line_loop).collect()
    }
}
