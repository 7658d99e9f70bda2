//! Searches the glossary, in which each line is `- **Term**: meaning`.

use super::Reference;
use crate::text::{human, prose};

/// The entries that have every word of `search`, as Markdown. Those that define it come first.
pub fn look_up(search: &str) -> String {
    let glossary = Reference::Glossary.text();
    let wanted = words(search);
    if wanted.is_empty() {
        return glossary;
    }
    let has_all = |text: &str| {
        let found = words(text);
        let has = |wanted: &String| found.iter().any(|word| word.starts_with(wanted));
        wanted.iter().all(has)
    };
    let mut entries: Vec<_> = glossary.lines().filter(|entry| has_all(entry)).collect();
    entries.sort_by_key(|entry| {
        let is_named = term(entry).split(',').any(|name| words(name) == wanted);
        (
            !is_named,
            !words(term(entry)).starts_with(&wanted),
            !has_all(term(entry)),
        )
    });
    if !entries.is_empty() {
        return entries.join("\n");
    }
    let known = words(&glossary.lines().map(term).collect::<Vec<_>>().join(" "));
    let unknown = wanted.iter().find(|word| !known.contains(word));
    let near = unknown.and_then(|word| human::closest(word, known.iter().map(String::as_str)));
    let advice = near.map_or("Try fewer or other words.".into(), |near| {
        format!("Did you mean {near}?")
    });
    let search = prose::literal(&human::quoted(search.trim()));
    format!("No entry mentions {search}. {advice}")
}

fn term(entry: &str) -> &str {
    entry.split("**").nth(1).unwrap_or_default()
}

/// In lower case and without a plural's s, so that "Probes" finds "probe".
fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace('₂', "2");
    let words = text.split(|c: char| !c.is_alphanumeric());
    let singular = |word: &str| {
        let stem = word.strip_suffix("hes").map(|stem| format!("{stem}h"));
        let plain = word.strip_suffix('s').filter(|stem| stem.len() > 2);
        stem.unwrap_or_else(|| plain.unwrap_or(word).to_owned())
    };
    words
        .filter(|word| !word.is_empty())
        .map(singular)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_definition_comes_before_the_mentions() {
        for (search, first) in [
            ("FILL", "Fill"),
            ("false positives", "False positive"),
            ("cuck", "Cuckoo filter"),
            ("m", "m"),
            ("little endian", "Little-endian"),
        ] {
            assert_eq!(term(&look_up(search)), first);
        }
        assert!(!look_up("cuckoo").contains("Mask"));
        assert_eq!(look_up(" "), Reference::Glossary.text());
    }

    #[test]
    fn a_misspelling_gets_a_suggestion() {
        let said = prose::plain(&look_up("cukoo"));
        assert_eq!(said, "No entry mentions \"cukoo\". Did you mean cuckoo?");
    }
}
