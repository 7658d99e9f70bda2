//! `undo` and `redo`.

use serde::Serialize;

use super::{Action, CommandHelp, Context, Cost, Event};
use crate::filter::CellChange;
use crate::session::{Error, Report, Session, Summary};

pub struct Undo;
pub struct Redo;

/// The command that was taken back or done again, shortened for display.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Rewind {
    Undone(String),
    Redone(String),
}

impl Action for Undo {
    type Argument = ();
    const HELP: CommandHelp = CommandHelp::new("undo", "undo", "Take back the last change")
        .details(
            "Takes back new, assign, add, remove, fill, add-file, use, union, intersect, open and \
         import-guava.",
        );

    fn cost(session: &Session, (): &()) -> Cost {
        cost(session, true)
    }

    async fn run(context: Context<'_>, (): &()) -> Result<Event, Error> {
        Ok(Event::Undo(Rewind::Undone(context.session.undo()?)))
    }
}

impl Action for Redo {
    type Argument = ();
    const HELP: CommandHelp = CommandHelp::new("redo", "redo", "Do again what undo took back")
        .details("Any other change forgets what there was to redo.");

    fn cost(session: &Session, (): &()) -> Cost {
        cost(session, false)
    }

    async fn run(context: Context<'_>, (): &()) -> Result<Event, Error> {
        Ok(Event::Undo(Rewind::Redone(context.session.redo()?)))
    }
}

fn cost(session: &Session, is_undo: bool) -> Cost {
    let cells = session.history.noted_bytes(is_undo) / size_of::<CellChange>() as u64;
    Cost::new(cells, session.tracked().shared_bytes())
}

impl Rewind {
    pub(super) fn report(&self, filter: &Summary) -> Report {
        let headline = match self {
            Self::Undone(command) => format!("Undid: {command}"),
            Self::Redone(command) => format!("Redid: {command}"),
        };
        Report::new(headline).with_state(filter)
    }
}
