//! The playground's command language, the truth about what was added, and undo.
//!
//! A line parses to a [`Command`]. [`Workbench::apply`] carries it out and returns an
//! [`Outcome`], the one value behind the screen, plain text, JSON and lesson placeholders.
//!
//! ```
//! use bloomtutor::workbench::{Job, Workbench};
//!
//! let mut workbench = Workbench::default();
//! workbench.apply(&"add Titanic".parse()?, &Job::default())?;
//! let outcome = workbench.apply(&"query Ratatouille".parse()?, &Job::default())?;
//! assert_eq!(outcome.report().headline, "MAYBE, but never added: a false positive");
//! # Ok::<(), bloomtutor::workbench::Error>(())
//! ```

mod apply;
mod bench;
mod command;
mod complete;
mod cost;
mod error;
pub mod files;
mod history;
pub mod human;
mod item_file;
mod items;
mod job;
mod keys;
mod ledger;
mod lines;
pub mod number;
mod outcome;
mod probe;
mod report;
mod scene;
mod state;
mod store;
mod summary;

pub(crate) use command::name_value_pairs;
pub use command::{COMMANDS, Command, CommandHelp, Format};
pub use error::Error;
pub use job::Job;
pub use lines::{Line, Script, is_command};
pub use outcome::{Cause, Event, Explanation, Outcome, Tally, Verdict};
pub use probe::{Probe, Window};
pub use report::{Report, Tone};
pub use scene::{LedgerRow, RowState, Scene};
pub use state::Workbench;
pub use store::Store;
pub use summary::Summary;
