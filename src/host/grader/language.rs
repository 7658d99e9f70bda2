//! The languages whose files can be graded, and the starter and solution in each.

use std::path::Path;

/// The comment in each solution that parts the filter from the line loop.
const LINE_LOOP: &str = "The line loop:";

/// A language that has a starter and a solution.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Language {
    /// Python 3.9 or later
    #[value(alias = "py")]
    Python,
    /// Node.js 18 or later
    #[value(name = "javascript", alias = "js")]
    JavaScript,
    /// Java 17 or later
    Java,
    /// Rust 1.79 or later
    #[value(alias = "rs")]
    Rust,
    /// C++17 or later
    #[value(alias = "c++")]
    Cpp,
    /// Go 1.19 or later
    Go,
}

impl Language {
    /// The language of a file, by its extension.
    pub fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_lowercase().as_str() {
            "py" => Self::Python,
            "js" | "cjs" | "mjs" => Self::JavaScript,
            "java" => Self::Java,
            "rs" => Self::Rust,
            "cpp" | "cc" | "cxx" => Self::Cpp,
            "go" => Self::Go,
            _ => return None,
        })
    }

    /// The unwritten filter, and the solution.
    fn sources(self) -> (&'static str, &'static str) {
        macro_rules! sources {
            ($folder:literal, $extension:literal) => {
                (
                    include_str!(concat!(
                        "../../../lessons/starters/",
                        $folder,
                        "/skeleton.",
                        $extension
                    )),
                    include_str!(concat!(
                        "../../../lessons/starters/",
                        $folder,
                        "/solution.",
                        $extension
                    )),
                )
            };
        }
        match self {
            Self::Python => sources!("python", "py"),
            Self::JavaScript => sources!("javascript", "js"),
            Self::Java => sources!("java", "java"),
            Self::Rust => sources!("rust", "rs"),
            Self::Cpp => sources!("cpp", "cpp"),
            Self::Go => sources!("go", "go"),
        }
    }

    /// One file with a finished filter and the line loop.
    pub fn solution(self) -> &'static str {
        self.sources().1
    }

    /// One file with an unwritten filter, followed by the solution's own line loop.
    pub fn starter(self) -> String {
        let (skeleton, solution) = self.sources();
        let lines = solution.split_inclusive('\n');
        let line_loop = lines.skip_while(|line| !line.contains(LINE_LOOP));
        std::iter::once(skeleton).chain(line_loop).collect()
    }
}
