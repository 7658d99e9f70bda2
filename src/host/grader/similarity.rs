//! Noticing a copy of our own solution, even with other names, comments and layout.

use std::collections::HashSet;

use super::language::Language;

/// How many tokens in a row must be the same to count as shared.
const RUN: usize = 10;
/// A file with fewer runs of its own is too short to judge.
const MIN_RUNS: usize = 60;
/// A copy shares at least this much of the shorter of the two files.
const MIN_SHARE: f64 = 0.7;

pub fn copies_solution(source: &str, language: Language) -> bool {
    // What the starter provides is in everyone's file.
    let given = runs(&language.starter(), language);
    let [theirs, ours] = [source, language.solution()].map(|text| &runs(text, language) - &given);
    let shorter = theirs.len().min(ours.len());
    shorter >= MIN_RUNS && (&theirs & &ours).len() as f64 >= MIN_SHARE * shorter as f64
}

/// Every run of tokens, with each name or keyword reduced to `a` and each number to `0`.
fn runs(source: &str, language: Language) -> HashSet<Vec<char>> {
    let (line_comment, open, close) = match language {
        Language::Python => ("#", "\"\"\"", "\"\"\""),
        _ => ("//", "/*", "*/"),
    };
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut tokens, mut rest) = (Vec::new(), source.trim_start());
    while let Some(first) = rest.chars().next() {
        let skip = |text, end| str::split_once(text, end).map_or("", |(_, after)| after);
        rest = if rest.starts_with(line_comment) {
            skip(rest, "\n")
        } else if let Some(comment) = rest.strip_prefix(open) {
            skip(comment, close)
        } else if in_word(first) {
            tokens.push(if first.is_numeric() { '0' } else { 'a' });
            rest.trim_start_matches(in_word)
        } else {
            tokens.push(first);
            &rest[first.len_utf8()..]
        };
        rest = rest.trim_start();
    }
    tokens.windows(RUN).map(Vec::from).collect()
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;

    #[test]
    fn a_renamed_solution_is_a_copy_and_a_starter_is_not() {
        for &language in Language::value_variants() {
            let renamed = language
                .solution()
                .replace("position", "slot")
                .replace("item", "key");
            let respaced = renamed.replace(" = ", "=").replace("half the bits", "50%");
            assert!(copies_solution(&respaced, language), "{language}");
            assert!(
                !copies_solution(&language.starter(), language),
                "{language}"
            );
        }
    }
}
