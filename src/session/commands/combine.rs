//! `use`, `union` and `intersect`: more than one filter.

use serde::Serialize;

use super::{Action, CommandHelp, Context, Cost, Event, FilterName, causes};
use crate::session::ledger::Combination;
use crate::session::tracked::Transaction;
use crate::session::{Error, Report, Session, Summary};
use crate::text::human::plural;

pub struct Use;

#[derive(Clone, Debug, Serialize)]
pub struct Switch {
    /// Whether the name was new.
    created: bool,
}

impl Action for Use {
    type Argument = FilterName;
    const HELP: CommandHelp = CommandHelp::new(
        "use",
        "use NAME",
        "Switch to another filter; the first is a",
    )
    .example("use b")
    .details(
        "A new name gets an empty filter shaped like the current one, so that the two can be \
         combined.",
    );

    fn cost(session: &Session, name: &FilterName) -> Cost {
        let is_new = session.named.position(&name.0).is_none();
        Cost::new(0, u64::from(is_new) * session.filter().bytes())
    }

    async fn run(mut context: Context<'_>, name: &FilterName) -> Result<Event, Error> {
        let position = context.session.named.position(&name.0);
        let is_current = position == Some(context.session.named.current);
        let step = context.session.switch(&name.0)?;
        context.commit(step, !is_current)?;
        let created = position.is_none();
        Ok(Event::Use(Switch { created }))
    }
}

impl Switch {
    pub(super) fn report(&self, filter: &Summary) -> Report {
        let (name, shape) = (&filter.name, filter.shape_in_words());
        match self.created {
            true => Report::new(format!("Using {name}, a new empty filter"))
                .line(format!("Like the last one, it has {shape}.")),
            false => Report::new(format!("Using {name}: {shape}")).with_state(filter),
        }
    }
}

pub struct Union;
pub struct Intersect;

#[derive(Clone, Debug, Serialize)]
pub struct Merge {
    other: String,
    /// The estimated number of items that the two had in common; `None` when unknown.
    overlap: Option<f64>,
    ones_before: u64,
    #[serde(skip)]
    is_union: bool,
}

impl Action for Union {
    type Argument = FilterName;
    const HELP: CommandHelp = CommandHelp::new(
        "union",
        "union NAME",
        "Fold in another filter: the items of either",
    )
    .example("union a")
    .details("The two must agree in kind, m, k, hash and item type.");

    fn cost(session: &Session, name: &FilterName) -> Cost {
        let own = session.tracked();
        let other = &session.named(&name.0).unwrap_or(own).ledger;
        let copies = own.filter.bytes() + own.ledger.copy_bytes() + other.copy_bytes();
        Cost::new(causes::quick_steps(own) + other.lookup_cost(), copies)
    }

    async fn run(context: Context<'_>, name: &FilterName) -> Result<Event, Error> {
        combine(context, Combination::Union, &name.0).await
    }
}

impl Action for Intersect {
    type Argument = FilterName;
    const HELP: CommandHelp = CommandHelp::new(
        "intersect",
        "intersect NAME",
        "Fold in another filter: the items of both",
    )
    .example("intersect a")
    .details(
        "The two must agree in kind, m, k, hash and item type.\n\
         More bits may stay set than the common items alone would set.",
    );

    fn cost(session: &Session, name: &FilterName) -> Cost {
        Union::cost(session, name)
    }

    async fn run(context: Context<'_>, name: &FilterName) -> Result<Event, Error> {
        combine(context, Combination::Intersection, &name.0).await
    }
}

async fn combine(mut context: Context<'_>, how: Combination, name: &str) -> Result<Event, Error> {
    let (own, other) = (
        context.session.tracked(),
        context.session.named(name)?.clone(),
    );
    let merge = Merge {
        other: name.to_owned(),
        // This also refuses a mismatch before anything is copied.
        overlap: own.filter.estimated_overlap(&other.filter)?,
        ones_before: own.filter.ones(),
        is_union: matches!(how, Combination::Union),
    };
    let is_itself = context.session.named.position(name) == Some(context.session.named.current);
    let is_same = match how {
        Combination::Union => other.is_unused() || is_itself && !own.filter.kind().counts_copies(),
        Combination::Intersection => own.is_unused() || is_itself,
    };
    let members = own.ledger.members();
    let work = async |transaction: &mut Transaction| {
        match how {
            Combination::Union => transaction.filter.union(&other.filter)?,
            Combination::Intersection => transaction.filter.intersect(&other.filter)?,
        }
        transaction.ledger.combine(how, name, &other.ledger);
        Ok(())
    };
    let ((), step) = context.session.edit(None, work).await?;
    // Bits and members both move one way only, so equal counts mean equal sets.
    let now = context.session.tracked();
    let is_equal = !now.filter.kind().counts_copies()
        && now.filter.ones() == merge.ones_before
        && members.is_some()
        && now.ledger.members() == members;
    context.commit(step, !is_same && !is_equal)?;
    Ok(Event::Combine(merge))
}

impl Merge {
    pub(super) fn report(&self, filter: &Summary) -> Report {
        let (name, other, noun) = (&filter.name, &self.other, filter.cell_noun());
        let report = match self.is_union {
            true => Report::new(format!(
                "{name} now holds what was in either {name} or {other}"
            )),
            false => Report::new(format!(
                "{name} keeps the {noun}s set in both {name} and {other}"
            ))
            .line(format!(
                "Every common item still answers maybe. Extra {noun}s can remain, where a \
                     different item set them on each side."
            )),
        };
        report.with_state(filter).line(match self.overlap {
            Some(overlap) => {
                let items = plural(overlap.round() as u64, "item");
                format!("Estimated overlap: about {items}.")
            }
            None => "Their overlap is unknown: together they fill the filter.".to_owned(),
        })
    }
}
