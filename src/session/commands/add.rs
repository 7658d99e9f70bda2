//! `add`.

use serde::Serialize;

use super::{Action, CommandHelp, Context, Cost, Event, ItemText};
use crate::filter::{CellType, Eviction};
use crate::session::items::Item;
use crate::session::tracked::Transaction;
use crate::session::{Error, Probe, Report, Session, Summary};
use crate::text::human::{plural, quoted};

pub struct Add;

#[derive(Clone, Debug, Serialize)]
pub struct Addition {
    #[serde(flatten)]
    pub probe: Probe,
    /// Whether any cell changed.
    changed: bool,
    already_added: Option<bool>,
    /// The cells that were zero and no longer are.
    newly_set: Vec<u64>,
    /// Fingerprints that a cuckoo filter moved to make room.
    pub evictions: Vec<Eviction>,
    /// Whether a scalable filter began a new layer.
    grew: bool,
}

impl Action for Add {
    type Argument = ItemText;
    const HELP: CommandHelp = CommandHelp::new("add", "add ITEM", "Set the item's bits")
        .example("add The Godfather")
        .details(
            "The item is the rest of the line, and letter case matters.\n\
             Double quotes keep spaces at its ends; add \"\" adds the empty string.",
        );

    fn cost(session: &Session, _: &ItemText) -> Cost {
        let tracked = session.tracked();
        Cost::new(tracked.ledger.lookup_cost(), tracked.shared_bytes())
    }

    async fn run(mut context: Context<'_>, typed: &ItemText) -> Result<Event, Error> {
        let item = Item::new(context.session.filter(), &typed.0)?;
        let counts_copies = context.session.filter().kind().counts_copies();
        let work = async |transaction: &mut Transaction| add(transaction, &item);
        let (addition, step) = context.session.edit(Some(1), work).await?;
        let is_news = counts_copies || addition.already_added != Some(true);
        context.commit(step, addition.changed || is_news)?;
        Ok(Event::Add(addition))
    }
}

fn add(transaction: &mut Transaction, item: &Item) -> Result<Addition, Error> {
    let change = transaction.change(|filter| filter.add(&item.bytes))?;
    let probe = Probe::after(&change, transaction.filter, item);
    Ok(Addition {
        changed: change.changed(),
        already_added: transaction.ledger.add(&item.text).added(),
        newly_set: probe.positions_where(|before, after| before == 0 && after != 0),
        evictions: change.evictions,
        grew: change.grew,
        probe,
    })
}

impl Addition {
    pub(super) fn report(&self, filter: &Summary) -> Report {
        let (probe, already, layers) = (&self.probe, self.already_added, filter.layers.len());
        let name = quoted(&probe.item);
        let again = if already == Some(true) { " again" } else { "" };
        let effect = match filter.kind.cell_type() {
            CellType::Fingerprint => "stored its fingerprint".to_owned(),
            CellType::Counter => {
                let raised = probe.positions_where(|before, after| after > before);
                format!("raised {}", plural(raised.len() as u64, "counter"))
            }
            CellType::Bit if !self.changed => "no bit changed".to_owned(),
            CellType::Bit => format!("set {}", plural(self.newly_set.len() as u64, "new bit")),
        };
        let stuck = probe.positions_where(|_, after| filter.is_stuck(after));
        let mut report = Report::new(format!("Added {name}{again}: {effect}"));
        report.push(format!("{name} → {}.", filter.place_in_words(probe)));
        report.details.extend(probe.formulas_in_words(filter));
        if !self.changed && !filter.kind.counts_copies() && already == Some(false) {
            report.push("It is new, but the filter already answered maybe for it.");
        }
        if self.changed && layers > 1 {
            let cells = filter.cells_in_words(&self.newly_set);
            report.push(format!("Only the newest layer is written to: {cells}."));
        }
        report.details.extend(filter.stuck_in_words(&stuck));
        if !self.evictions.is_empty() {
            let moved = plural(self.evictions.len() as u64, "fingerprint");
            report.push(format!(
                "Both buckets were full, so {moved} moved to make room."
            ));
        }
        if self.grew {
            report.push(format!(
                "The last layer was full, so layer {layers} was opened."
            ));
        }
        report.with_state(filter)
    }
}
