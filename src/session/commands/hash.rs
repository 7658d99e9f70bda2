//! `hash`.

use serde::Serialize;

use super::{Action, Command, CommandHelp, Context, Event, ItemText, Outcome};
use crate::filter::Filter;
use crate::session::items::Item;
use crate::session::{Error, Probe, Report, Session, Summary, WorkingRow};
use crate::text::human::quoted;

/// The bytes of the longest digest.
const WHOLE_DIGEST: usize = 32;

pub struct Hash;

#[derive(Clone, Debug, Serialize)]
pub struct Hashing {
    #[serde(flatten)]
    pub probe: Probe,
}

impl Action for Hash {
    type Argument = ItemText;
    const HELP: CommandHelp = CommandHelp::new(
        "hash",
        "hash ITEM",
        "Show the item's bytes, hashes and positions",
    )
    .example("hash Titanic")
    .details("Nothing is added.");

    async fn run(context: Context<'_>, item: &ItemText) -> Result<Event, Error> {
        hash(context.session.filter(), &item.0)
    }
}

impl Session {
    /// The `hash` outcome for the item of a half-typed `add Tit`, `query Tit` and so on.
    pub fn preview(&self, line: &str) -> Option<Outcome> {
        let event = hash(self.filter(), line.parse::<Command>().ok()?.item()?).ok()?;
        let outcome = self.outcome(Hash::HELP.name, event);
        Some(outcome.with_windows(self.filter()))
    }
}

fn hash(filter: &Filter, typed: &str) -> Result<Event, Error> {
    let probe = Probe::new(filter, &Item::new(filter, typed)?);
    Ok(Event::Hash(Hashing { probe }))
}

impl Hashing {
    pub(super) fn report(&self, filter: &Summary) -> Report {
        let (name, place) = (quoted(&self.probe.item), filter.place_in_words(&self.probe));
        let working = self.probe.working(filter, WHOLE_DIGEST);
        Report::new(format!("{name} → {place}")).lines(WorkingRow::in_words(working))
    }
}
