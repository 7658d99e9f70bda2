//! `help`, and finding a command by its word.

use std::fmt;

use serde::Serialize;

use super::{Action, Argument, COMMANDS, CommandHelp, Context, Event};
use crate::session::arguments::meant;
use crate::session::{Error, Report, Summary};

/// What other tools call these commands.
const OTHER_NAMES: [(&str, &[&str]); 7] = [
    ("add", &["insert", "put"]),
    (
        "query",
        &[
            "check", "contains", "exists", "find", "get", "has", "lookup", "test",
        ],
    ),
    ("remove", &["del", "delete", "rm"]),
    ("new", &["clear", "create", "reset"]),
    ("stats", &["info", "show", "status"]),
    ("open", &["load"]),
    ("help", &["?", "man"]),
];

pub struct Help;

/// The command that `help` is asked about, if any.
#[derive(Clone, Debug, PartialEq)]
pub struct Topic(Option<&'static CommandHelp>);

#[derive(Clone, Debug, Serialize)]
pub struct Manual {
    commands: &'static [CommandHelp],
}

impl Argument for Topic {
    fn parse(_: &CommandHelp, _: &str, rest: &str) -> Result<Self, Error> {
        Ok(Self((!rest.is_empty()).then(|| find(rest)).transpose()?))
    }

    fn write(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.map_or(Ok(()), |help| write!(out, " {}", help.name))
    }
}

impl Action for Help {
    type Argument = Topic;
    const HELP: CommandHelp = CommandHelp::new(
        "help",
        "help [COMMAND]",
        "List the commands, or explain one",
    )
    .example("help new")
    .details("Numbers may be written 1M, 10k, 1e6 or 1,000,000, and rates 1%, 0.01 or 1/100.");

    async fn run(_: Context<'_>, topic: &Topic) -> Result<Event, Error> {
        let commands = topic.0.map_or(COMMANDS, std::slice::from_ref);
        Ok(Event::Help(Manual { commands }))
    }
}

impl Manual {
    pub(super) fn report(&self, _: &Summary) -> Report {
        if let [help] = self.commands {
            return Report::new(format!("{}: {}", help.usage, help.summary))
                .lines(help.details.lines())
                .line(format!("Try: {}", help.example));
        }
        let widths = self.commands.iter().map(|help| help.usage.len());
        let width = widths.max().unwrap_or(0);
        let row = |help: &CommandHelp| format!("{:width$}  {}", help.usage, help.summary);
        Report::new("Commands; help COMMAND says more").lines(self.commands.iter().map(row))
    }
}

/// The command that `word` names, in any letter case.
pub fn find(word: &str) -> Result<&'static CommandHelp, Error> {
    let is_named = |help: &&CommandHelp| {
        let bare = word
            .strip_suffix('!')
            .filter(|_| help.options.contains(&"!"));
        help.name.eq_ignore_ascii_case(bare.unwrap_or(word))
    };
    COMMANDS.iter().find(is_named).ok_or_else(|| {
        if word.is_empty() {
            return Error::new("type a command, such as add Titanic; help lists them");
        }
        let names = COMMANDS.iter().map(|help| help.name);
        let meant = meant(word, &OTHER_NAMES, names);
        let advice = "start with one such as add or query, or type help";
        Error::unknown("command", word, meant, advice)
    })
}
