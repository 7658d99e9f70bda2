//! What each command is for.

use serde::Serialize;

use crate::session::Error;
use crate::text::human;

/// The description of one command.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct CommandHelp {
    /// The command word.
    pub name: &'static str,
    /// The word and what follows it.
    pub usage: &'static str,
    /// What it does, in a few words.
    pub summary: &'static str,
    /// A line to try.
    pub example: &'static str,
    /// What else there is to know, a point a line.
    pub details: &'static str,
}

/// Every command, in the order a learner meets them.
pub const COMMANDS: &[CommandHelp] = &[
    CommandHelp {
        name: "add",
        usage: "add ITEM",
        summary: "Set the item's bits",
        example: "add The Godfather",
        details: "The item is the rest of the line, and letter case matters.\n\
                  Double quotes keep spaces at its ends; add \"\" adds the empty string.",
    },
    CommandHelp {
        name: "query",
        usage: "query ITEM",
        summary: "Ask the filter, and see the truth beside its answer",
        example: "query Ratatouille",
        details: "The filter answers no or maybe. The playground remembers what was really \
                  added, so it can name a wrong answer.",
    },
    CommandHelp {
        name: "remove",
        usage: "remove ITEM",
        summary: "Take an item out, and see who is lost with it",
        example: "remove Avatar",
        details: "A standard filter clears the item's bits, which others may share.\n\
                  Counting and cuckoo filters remove safely, but only what was really added.",
    },
    CommandHelp {
        name: "hash",
        usage: "hash ITEM",
        summary: "Show the item's bytes, hashes and positions",
        example: "hash Titanic",
        details: "Nothing is added.",
    },
    CommandHelp {
        name: "why",
        usage: "why ITEM",
        summary: "Show who set or cleared each of the item's bits",
        example: "why Ratatouille",
        details: "It also points out an added item that differs only in letter case or accent \
                  encoding.",
    },
    CommandHelp {
        name: "collide",
        usage: "collide",
        summary: "Find a false positive",
        example: "collide",
        details: "Tries film titles first, then other-0, other-1 and so on.",
    },
    CommandHelp {
        name: "new",
        usage: "new [OPTIONS]",
        summary: "Start again with an empty filter",
        example: "new n=1M p=1%",
        details: "Alone, it makes the 8-bit filter with SHA-256 and MD5.\n\
                  m=BITS and k=HASHES give a size; n=ITEMS and p=RATE work one out.\n\
                  kind=standard, counting, blocked, scalable, cuckoo or guava\n\
                  hash=digests, double or mixed\n\
                  item=text, or long for 64-bit integers",
    },
    CommandHelp {
        name: "fill",
        usage: "fill COUNT",
        summary: "Add member-0, member-1 and so on",
        example: "fill 1M",
        details: "A second fill goes on counting. With item=long the keys are 0, 1, 2 and so on.",
    },
    CommandHelp {
        name: "measure",
        usage: "measure COUNT",
        summary: "Count false positives among keys never added",
        example: "measure 100k",
        details: "Queries other-0, other-1 and so on; with item=long, -1, -2 and so on.\n\
                  Any that you did add are left out of the rate.",
    },
    CommandHelp {
        name: "verify",
        usage: "verify",
        summary: "Count false negatives among all that was added",
        example: "verify",
        details: "Queries every item known to be in the set. Only a removal can make one fail.",
    },
    CommandHelp {
        name: "reload",
        usage: "reload",
        summary: "Test saving and opening, with no file",
        example: "reload",
        details: "Writes the filter to memory as save would, reads it back, and compares the two.",
    },
    CommandHelp {
        name: "size",
        usage: "size OPTIONS",
        summary: "Work out the rest from some of n, p, m and k",
        example: "size n=1M p=1%",
        details: "n is items, p the false-positive rate, m bits and k hashes.\n\
                  It builds nothing, so any size will do.",
    },
    CommandHelp {
        name: "stats",
        usage: "stats",
        summary: "Show the filter's size, fill and error rate",
        example: "stats",
        details: "The estimate comes from the bits as they are; the forecast, from the number of \
                  items alone.",
    },
    CommandHelp {
        name: "undo",
        usage: "undo",
        summary: "Take back the last change",
        example: "undo",
        details: "Takes back new, add, remove, fill, add-file, use, union, intersect, open and \
                  import-guava.",
    },
    CommandHelp {
        name: "redo",
        usage: "redo",
        summary: "Do again what undo took back",
        example: "redo",
        details: "Any other change forgets what there was to redo.",
    },
    CommandHelp {
        name: "use",
        usage: "use NAME",
        summary: "Switch to another filter; the first is a",
        example: "use b",
        details: "A new name gets an empty filter shaped like the current one, so that the two \
                  can be combined.",
    },
    CommandHelp {
        name: "union",
        usage: "union NAME",
        summary: "Fold in another filter: the items of either",
        example: "union a",
        details: "The two must agree in kind, m, k, hash and item type.",
    },
    CommandHelp {
        name: "intersect",
        usage: "intersect NAME",
        summary: "Fold in another filter: the items of both",
        example: "intersect a",
        details: "The two must agree in kind, m, k, hash and item type.\n\
                  More bits may stay set than the common items alone would set.",
    },
    CommandHelp {
        name: "add-file",
        usage: "add-file PATH",
        summary: "Add each line of a file",
        example: "add-file words.txt",
        details: "Lines are trimmed like typed items, and blank ones are skipped.\n\
                  The file is UTF-8, or UTF-16 with a byte-order mark.",
    },
    CommandHelp {
        name: "query-file",
        usage: "query-file PATH",
        summary: "Query each line of a file",
        example: "query-file words.txt --list",
        details: "With --list it shows the lines that answered maybe: the first few here, all of \
                  them in bloomtutor run.",
    },
    CommandHelp {
        name: "save",
        usage: "save PATH",
        summary: "Write the filter to a file",
        example: "save films.bloom",
        details: "The file holds the bits, not the items. save! may replace a file.",
    },
    CommandHelp {
        name: "open",
        usage: "open PATH",
        summary: "Read a saved filter",
        example: "open films.bloom",
        details: "It takes the current filter's place. What was really added to it is unknown.",
    },
    CommandHelp {
        name: "export-guava",
        usage: "export-guava PATH",
        summary: "Write the filter for Guava's readFrom",
        example: "export-guava films.bin",
        details: "Make the filter with new kind=guava. export-guava! may replace a file.",
    },
    CommandHelp {
        name: "import-guava",
        usage: "import-guava PATH",
        summary: "Read a filter from Guava's writeTo",
        example: "import-guava films.bin item=text",
        details: "The file does not record its item type: give item=text or item=long, or the \
                  current filter's is used.",
    },
    CommandHelp {
        name: "help",
        usage: "help [COMMAND]",
        summary: "List the commands, or explain one",
        example: "help new",
        details: "Numbers may be written 1M, 10k, 1e6 or 1,000,000, and rates 1%, 0.01 or 1/100.",
    },
];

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

/// The command that `word` names, in any letter case.
pub fn find(word: &str) -> Result<&'static CommandHelp, Error> {
    let lower = word.to_lowercase();
    let name = match lower.as_str() {
        "" => {
            return Err(Error::new(
                "type a command, such as add Titanic; help lists them",
            ));
        }
        "save!" | "export-guava!" => lower.trim_end_matches('!'),
        name => name,
    };
    COMMANDS
        .iter()
        .find(|command| command.name == name)
        .ok_or_else(|| {
            let meant = OTHER_NAMES
                .iter()
                .find_map(|(command, names)| names.contains(&name).then_some(*command))
                .or_else(|| human::closest(word, COMMANDS.iter().map(|command| command.name)));
            Error::unknown(
                "command",
                word,
                meant,
                "start with one such as add or query, or type help",
            )
        })
}
