//! The playground's command language, the truth about what was added, and undo.
//!
//! A line parses to a [`Command`]. [`Session::apply`] carries it out and returns an
//! [`Outcome`], the one value behind the screen, plain text, JSON and lesson placeholders.

mod arguments;
mod commands;
mod complete;
mod cost;
mod error;
pub mod files;
mod history;
mod host;
mod item_file;
mod items;
mod job;
mod keys;
mod ledger;
mod lines;
mod playground;
mod probe;
mod report;
mod sample;
mod scene;
mod state;
pub mod storage;
mod store;
mod stretch;
mod summary;
mod table;
mod tracked;
mod working;

pub(crate) use arguments::name_value_pairs;
pub use arguments::{CommandHelp, Recipe};
pub(crate) use commands::films;
pub use commands::{COMMANDS, Command, Event, Outcome, Streams, Verdict};
pub use error::Error;
pub use host::{Host, Input, Isolated};
pub use job::Job;
pub(crate) use keys::Keys;
pub use lines::{Line, Script, is_command};
pub use playground::PlaygroundSession;
pub use probe::{Probe, Window};
pub use report::{Report, Tone};
pub use scene::{FilterBits, LedgerRow, RowState, Scene};
pub use state::Session;
pub use storage::{MemoryStorage, Storage};
pub use stretch::{Stretch, Zoom};
pub use summary::Summary;
pub use working::{Stage, WorkingRow};
