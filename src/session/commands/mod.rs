//! The playground's commands. Each has its help, cost, work, JSON and wording in one file of this
//! folder, and a row in the tables below.

mod action;
mod add;
mod add_file;
mod assign;
mod causes;
mod collide;
mod combine;
mod fill;
mod hash;
mod help;
mod measure;
mod new;
mod open;
mod query;
mod query_file;
mod query_range;
mod remove;
mod save;
mod size;
mod undo;

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

pub use action::Streams;
use action::{Action, Context};
pub(crate) use collide::films;
pub(super) use help::find;
pub use query::Verdict;

use super::arguments::{
    Argument, CommandHelp, Count, FileArgument, FilterName, ItemText, Recipe, split_word,
};
use super::cost::Cost;
use super::{Error, Probe, Report, Session, Summary, Window};
use crate::filter::{Filter, Spec};

/// Makes [`Command`] and [`COMMANDS`] from rows of `Action(its argument) in its_file`.
macro_rules! commands {
    ($($name:ident $(($argument:ident: $type:ty))? in $file:ident,)*) => {
        /// One playground command. It parses from a line, and displays as one that parses to it.
        #[derive(Clone, Debug, PartialEq)]
        #[expect(missing_docs, reason = "each has its help")]
        pub enum Command {
            $($name $(($type))?,)*
        }

        /// Every command, in the order a learner meets them.
        pub const COMMANDS: &[CommandHelp] = &[$($file::$name::HELP,)*];

        impl Command {
            fn parse(help: &CommandHelp, word: &str, rest: &str) -> Result<Self, Error> {
                $(if help.name == $file::$name::HELP.name {
                    let _argument = <$file::$name as Action>::Argument::parse(help, word, rest)?;
                    return Ok(Self::$name $(({ let $argument = _argument; $argument }))?);
                })*
                unreachable!("all help is some command's")
            }

            fn parts(&self) -> (&'static CommandHelp, &dyn Argument) {
                match self {
                    $(Self::$name $(($argument))? => (&$file::$name::HELP, or_unit!($($argument)?)),)*
                }
            }

            pub(super) fn cost(&self, session: &Session) -> Cost {
                match self {
                    $(Self::$name $(($argument))? => $file::$name::cost(session, or_unit!($($argument)?)),)*
                }
            }

            async fn run(&self, context: Context<'_>) -> Result<Event, Error> {
                match self {
                    $(Self::$name $(($argument))? => $file::$name::run(context, or_unit!($($argument)?)).await,)*
                }
            }
        }
    };
}

macro_rules! or_unit {
    () => {
        &()
    };
    ($argument:ident) => {
        $argument
    };
}

commands! {
    Add(item: ItemText) in add,
    Query(item: ItemText) in query,
    Remove(item: ItemText) in remove,
    Hash(item: ItemText) in hash,
    Why(item: ItemText) in query,
    Collide in collide,
    New(recipe: Recipe) in new,
    Assign(row: assign::TableRow) in assign,
    QueryRange(range: query_range::Integers) in query_range,
    Fill(count: Count) in fill,
    Measure(count: Count) in measure,
    Verify in measure,
    Reload in save,
    Size(spec: Spec) in size,
    Stats in new,
    Undo in undo,
    Redo in undo,
    Use(name: FilterName) in combine,
    Union(name: FilterName) in combine,
    Intersect(name: FilterName) in combine,
    AddFile(file: FileArgument) in add_file,
    QueryFile(file: FileArgument) in query_file,
    Save(file: FileArgument) in save,
    Open(file: FileArgument) in open,
    ExportGuava(file: FileArgument) in save,
    ImportGuava(file: FileArgument) in open,
    Help(topic: help::Topic) in help,
}

/// Makes [`Event`] from rows of `Name(a type with JSON keys for fields and a report method)`.
macro_rules! events {
    ($($name:ident($type:ty),)*) => {
        /// The part of an [`Outcome`] that is particular to its command.
        #[derive(Clone, Debug, Serialize)]
        #[serde(untagged)]
        #[expect(missing_docs, reason = "each is named for its command")]
        pub enum Event {
            $($name($type),)*
        }

        impl Outcome {
            /// The outcome in words.
            pub fn report(&self) -> Report {
                match &self.event {
                    $(Event::$name(event) => event.report(&self.filter),)*
                }
            }
        }
    };
}

events! {
    Add(add::Addition),
    Query(query::Answer),
    Remove(remove::Removal),
    Hash(hash::Hashing),
    Collide(collide::Collision),
    New(new::Creation),
    Assign(assign::Assigned),
    QueryRange(query_range::RangeAnswers),
    Fill(fill::Filling),
    Measure(measure::Measurement),
    Verify(measure::Verification),
    Reload(save::RoundTrip),
    Size(size::Sizing),
    Stats(new::Statistics),
    Undo(undo::Rewind),
    Use(combine::Switch),
    Combine(combine::Merge),
    AddFile(add_file::FileAddition),
    QueryFile(query_file::FileAnswers),
    Save(save::SavedFile),
    Open(open::OpenedFile),
    Help(help::Manual),
}

/// What a command did, and the filter after it. Serialises as one flat object.
#[derive(Clone, Debug, Serialize)]
pub struct Outcome {
    /// The command word.
    pub command: &'static str,
    /// What is particular to the command.
    #[serde(flatten)]
    pub event: Event,
    /// The current filter, after the command.
    pub filter: Summary,
    /// The cells round the item's positions after the command, for drawing a large filter.
    #[serde(skip)]
    pub windows: Vec<Window>,
}

impl Outcome {
    /// The item that the command was about, with its cells.
    pub fn probe(&self) -> Option<&Probe> {
        match &self.event {
            Event::Add(addition) => Some(&addition.probe),
            Event::Query(answer) => Some(&answer.probe),
            Event::Remove(removal) => Some(&removal.probe),
            Event::Hash(hashing) => Some(&hashing.probe),
            Event::Assign(assigned) => Some(&assigned.probe),
            Event::Collide(collision) => collision.probe.as_ref(),
            _ => None,
        }
    }

    fn with_windows(self, filter: &Filter) -> Self {
        let windows = self
            .probe()
            .map_or(Vec::new(), |probe| probe.windows(filter));
        Self { windows, ..self }
    }
}

impl Command {
    /// The command word, without any `!`.
    pub fn word(&self) -> &'static str {
        self.parts().0.name
    }

    /// The item that the command names.
    pub fn item(&self) -> Option<&str> {
        self.parts().1.item()
    }

    /// The file that the command reads or writes.
    pub fn path(&self) -> Option<&str> {
        self.parts().1.path()
    }
}

impl FromStr for Command {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self, Error> {
        let line = line.trim();
        if line.contains(['\n', '\r']) {
            return Err(Error::new("a command is one line; give them one at a time"));
        }
        let (word, rest) = split_word(line);
        Self::parse(find(word)?, word, rest)
    }
}

impl fmt::Display for Command {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.word())?;
        self.parts().1.write(out)
    }
}
