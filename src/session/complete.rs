//! What a half-typed line could become.

use std::path::is_separator;

use indexmap::IndexSet;

use super::arguments::{choices, spell_item, split_word};
use super::commands::{films, find};
use super::ledger::Addition;
use super::{COMMANDS, Host, Session};
use crate::text::human;

const MAX_COMPLETIONS: usize = 50;
/// How many of the newest items are matched in any letter case. Older ones must match exactly.
const RECENT_ITEMS: usize = 256;

impl Session {
    /// Whole lines that `line` is the start of, the likeliest first and at most 50: commands,
    /// options, added items, film titles, filter names and paths.
    pub fn completions(&self, line: &str, host: &dyn Host) -> Vec<String> {
        let line = line.trim_start();
        let (word, rest) = split_word(line);
        let head = &line[..line.len() - rest.len()];
        let names = || COMMANDS.iter().map(|command| command.name);
        let lines = match find(word) {
            _ if word == line => {
                let takes_more = |name| find(name).is_ok_and(|found| found.usage != name);
                let spaced = |name| {
                    if takes_more(name) {
                        format!("{name} ")
                    } else {
                        name.to_owned()
                    }
                };
                matching(word, names()).map(spaced).collect()
            }
            Ok(topic) => {
                let endings: Vec<String> = match (topic.name, topic.usage.rsplit(' ').next()) {
                    (_, Some("OPTIONS" | "[OPTIONS]")) => options(rest, topic.options),
                    (_, Some("[COMMAND]")) => matching(rest, names()).map(String::from).collect(),
                    (name, Some("ITEM")) => self.items(name, rest),
                    (_, Some("NAME")) => matching(rest, self.names()).map(String::from).collect(),
                    (_, Some("PATH")) if self.budget.is_none() => paths(rest, host),
                    _ => Vec::new(),
                };
                endings
                    .into_iter()
                    .map(|ending| format!("{head}{ending}"))
                    .collect()
            }
            Err(_) => Vec::new(),
        };
        let safe = |line: &String| human::printable(line) == line.as_str();
        lines
            .into_iter()
            .filter(safe)
            .take(MAX_COMPLETIONS)
            .collect()
    }

    fn items(&self, command: &str, start: &str) -> Vec<String> {
        let ledger = &self.tracked().ledger;
        let recent = ledger
            .rows()
            .rev()
            .take(RECENT_ITEMS)
            .filter_map(|row| match row {
                Addition::Typed(item) => Some(item),
                Addition::Bulk { .. } => None,
            });
        let older = ledger.named_from(start).take(MAX_COMPLETIONS);
        let added: IndexSet<&str> = matching(start, recent).chain(older).collect();
        let has_titles = !self.filter().encoding().is_integer() && command != "remove";
        let titles = films().map(|title| -> &str { title });
        let titles = matching(start, titles).filter(|title| has_titles && !added.contains(title));
        let items: Vec<&str> = match command {
            "add" => titles.chain(added.iter().copied()).collect(),
            _ => added.iter().copied().chain(titles).collect(),
        };
        items
            .into_iter()
            .take(MAX_COMPLETIONS)
            .map(spell_item)
            .collect()
    }
}

/// The candidates that begin with `start`, in any letter case.
fn matching<'a>(
    start: &str,
    candidates: impl Iterator<Item = &'a str>,
) -> impl Iterator<Item = &'a str> {
    candidates.filter(move |candidate| {
        let mut letters = candidate.chars().flat_map(char::to_lowercase);
        start
            .chars()
            .flat_map(char::to_lowercase)
            .all(|letter| letters.next() == Some(letter))
    })
}

fn options(rest: &str, allowed: &[&str]) -> Vec<String> {
    let last = rest.rsplit(char::is_whitespace).next().unwrap_or(rest);
    let earlier = &rest[..rest.len() - last.len()];
    let candidates: Vec<String> = match last.split_once('=') {
        Some((option, _)) => {
            let option = option.to_lowercase();
            let choices = choices(&option).into_iter();
            choices
                .filter(|_| allowed.contains(&option.as_str()))
                .map(|value| format!("{option}={value}"))
                .collect()
        }
        None => {
            let unused = |option: &String| {
                matching(option, earlier.split_whitespace())
                    .next()
                    .is_none()
            };
            allowed
                .iter()
                .map(|option| format!("{option}="))
                .filter(unused)
                .collect()
        }
    };
    matching(last, candidates.iter().map(String::as_str))
        .map(|word| format!("{earlier}{word}"))
        .collect()
}

fn paths(rest: &str, host: &dyn Host) -> Vec<String> {
    let (folder, start) = rest.split_at(rest.rfind(is_separator).map_or(0, |at| at + 1));
    let mut names = host.list(if folder.is_empty() { "." } else { folder }, start);
    names.retain(|name| !(name.starts_with('.') && start.is_empty()));
    names.sort();
    names.iter().map(|name| format!("{folder}{name}")).collect()
}
