//! `assign`: one row of a table of positions.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::{Action, Argument, CommandHelp, Context, Cost, Event, ItemText};
use crate::session::items::{self, Item};
use crate::session::tracked::{Revision, TrackedFilter};
use crate::session::{Error, Probe, Report, Session, Summary};
use crate::text::human::quoted;

pub struct Assign;

/// An item and its positions, as in `cat = 8 1 2`.
#[derive(Clone, Debug, PartialEq)]
pub struct TableRow {
    item: ItemText,
    positions: Vec<u64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Assigned {
    #[serde(flatten)]
    pub probe: Probe,
}

impl Argument for TableRow {
    fn parse(help: &CommandHelp, word: &str, rest: &str) -> Result<Self, Error> {
        let (item, list) = rest.rsplit_once('=').unwrap_or_default();
        let position = |text: &str| {
            text.parse().map_err(|_| {
                Error::new(format!(
                    "{} is not a position; write whole numbers from 0",
                    quoted(text)
                ))
            })
        };
        let words = help
            .require(list)?
            .split(|c: char| c.is_whitespace() || ",;{}[]()".contains(c));
        Ok(Self {
            item: ItemText::parse(help, word, item.trim_end())?,
            positions: words
                .filter(|word| !word.is_empty())
                .map(position)
                .collect::<Result<_, _>>()?,
        })
    }

    fn write(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.item.write(out)?;
        out.write_str(" =")?;
        self.positions
            .iter()
            .try_for_each(|at| write!(out, " {at}"))
    }
}

impl Action for Assign {
    type Argument = TableRow;
    const HELP: CommandHelp = CommandHelp::new(
        "assign",
        "assign ITEM = BITS",
        "Give an item its positions, with hash=table",
    )
    .example("assign cat = 8 1 2")
    .details(
        "Start with new m=10 k=3 hash=table, and give one position for each hash function.\n\
         Nothing is added. In a partitioned filter, each position counts from its own slice.",
    );

    fn cost(session: &Session, _: &TableRow) -> Cost {
        let (tracked, table) = (session.tracked(), session.filter().table());
        Cost::new(
            tracked.ledger.lookup_cost(),
            tracked.filter.bytes() + size_of_val(table) as u64,
        )
    }

    async fn run(mut context: Context<'_>, row: &TableRow) -> Result<Event, Error> {
        let tracked = context.session.tracked();
        let text = items::spell(&row.item.0, &tracked.filter)?;
        let mut filter = tracked.filter.try_clone()?;
        filter.assign(&text, &row.positions)?;
        let has_changed = filter.assigned(&text) != tracked.filter.assigned(&text);
        if has_changed && tracked.ledger.truth(&text).added_at.is_some() {
            return Err(Error::new(format!(
                "{} has been added at its old positions; undo that before giving it others",
                quoted(&text)
            )));
        }
        let probe = Probe::new(&filter, &Item::new(&filter, &text)?);
        let changed = TrackedFilter {
            filter: Arc::new(filter),
            ledger: Arc::clone(&tracked.ledger),
            revision: Revision::fresh(),
        };
        let step = context.session.replace(changed);
        context.commit(step, has_changed)?;
        Ok(Event::Assign(Assigned { probe }))
    }
}

impl Assigned {
    pub(super) fn report(&self, filter: &Summary) -> Report {
        let (name, place) = (quoted(&self.probe.item), filter.place_in_words(&self.probe));
        Report::new(format!("{name} now hashes to {place}"))
    }
}
