//! `new` and `stats`, which describe a filter as a whole.

use serde::Serialize;

use super::{Action, CommandHelp, Context, Cost, Event, Recipe};
use crate::filter::{BlockedFilter, CuckooFilter, Encoding, Kind, Layout, Scheme};
use crate::session::cost::formula_steps;
use crate::session::items::assign_example;
use crate::session::ledger::Ledger;
use crate::session::report::UNKNOWN_TRUTH;
use crate::session::tracked::TrackedFilter;
use crate::session::{Error, Report, Session, Summary};
use crate::text::human::{bytes, commas, percent, plural, significant};

pub struct New;

#[derive(Clone, Debug, Serialize)]
pub struct Creation {
    /// Roughly the rate at capacity, if the hashing will leave it far over the target.
    #[serde(skip_serializing_if = "Option::is_none")]
    likely_rate: Option<f64>,
}

impl Action for New {
    type Argument = Recipe;
    const HELP: CommandHelp =
        CommandHelp::new("new", "new [OPTIONS]", "Start again with an empty filter")
            .options(&[
                "n", "p", "m", "k", "kind", "hash", "item", "bit0", "bits", "h1", "h2", "h3", "h4",
                "h5", "h6", "h7", "h8",
            ])
            .example("new n=1M p=1%")
            .details(
                "Alone, it makes the 8-bit filter with SHA-256 and MD5.\n\
                 m=BITS and k=HASHES give a size; n=ITEMS and p=RATE work one out.\n\
                 kind=standard, counting, blocked, scalable, cuckoo, guava or partitioned\n\
                 hash=digests, double or mixed, or table for positions that you assign\n\
                 h1=\"x mod 5\" h2=\"(2x + 3) mod 5\" and so on give hash functions as formulas.\n\
                 bit0=left puts index 0 on the left, and bits=0110 starts from those bits.\n\
                 item=text or utf16, or long or int for 64-bit or 32-bit integers",
            );

    fn cost(_: &Session, recipe: &Recipe) -> Cost {
        let bytes = recipe
            .full_spec()
            .ok()
            .and_then(|spec| spec.bytes_needed().ok());
        // Checking a formula works it out for a few hundred items.
        Cost::new(200 * formula_steps(&recipe.formulas), bytes.unwrap_or(0))
    }

    async fn run(mut context: Context<'_>, recipe: &Recipe) -> Result<Event, Error> {
        let filter = recipe.build()?;
        let mut ledger = Ledger::new(&filter);
        if filter.ones() > 0 {
            ledger.add_unknown("starting bits".into(), None);
        }
        let (old, new) = (
            context.session.tracked(),
            TrackedFilter::new(filter, ledger),
        );
        let is_same = old.is_unused()
            && new.is_unused()
            && old.filter.spec() == new.filter.spec()
            && old.filter.formulas() == new.filter.formulas()
            && old.filter.table().is_empty();
        let likely_rate = new.filter.missed_target();
        let step = context.session.replace(new);
        context.commit(step, !is_same)?;
        Ok(Event::New(Creation { likely_rate }))
    }
}

impl Creation {
    pub(super) fn report(&self, filter: &Summary) -> Report {
        let noun = match filter.kind == Kind::default() {
            true => "filter".to_owned(),
            false => format!("{} filter", filter.kind),
        };
        let warning = self.likely_rate.map(|rate| {
            format!(
                "It will miss that target, at roughly {}%: double hashing repeats positions in a \
                 filter this small or strict. A standard filter with hash=mixed would meet it.",
                significant(100.0 * rate, 1)
            )
        });
        Report::new(format!("New {noun}: {}", filter.shape_in_words()))
            .line(hashing(filter))
            .lines(filter.conventions_in_words())
            .lines(plan(filter))
            .lines(warning)
            .lines((filter.ones > 0).then(|| filter.fill_in_words()))
            .line_if(
                filter.hash == Scheme::Table,
                format!(
                    "Give each item its positions first: {}",
                    assign_example("cat", filter.k, filter.hash_range())
                ),
            )
    }
}

pub struct Stats;

#[derive(Clone, Debug, Serialize)]
pub struct Statistics;

impl Action for Stats {
    type Argument = ();
    const HELP: CommandHelp = CommandHelp::new(
        "stats",
        "stats",
        "Show the filter's size, fill and false positive rate",
    )
    .details(
        "The estimate comes from the bits as they are; the forecast, from the number of items \
         alone.",
    );

    async fn run(_: Context<'_>, (): &()) -> Result<Event, Error> {
        Ok(Event::Stats(Statistics))
    }
}

impl Statistics {
    pub(super) fn report(&self, filter: &Summary) -> Report {
        let guess = match filter.estimated_items {
            Some(items) => format!("about {}", commas(items.round() as u64)),
            None => "unknown, since the filter is full".to_owned(),
        };
        let real = filter.items.map_or(String::new(), |items| {
            format!(" Really in the set: {}.", commas(items))
        });
        let items = filter.items.filter(|&items| items > 0);
        let forecast = items.zip(filter.forecast).map(|(items, rate)| {
            let (items, rate) = (plural(items, "item"), percent(rate));
            format!("Forecast from its size and {items} alone: {rate}.")
        });
        let layers = filter.layers.iter().zip(1..).map(|(layer, number)| {
            let (items, capacity) = (commas(layer.items), plural(layer.capacity, "item"));
            let (bits, k, target) = (plural(layer.m, "bit"), layer.k, percent(layer.target));
            format!("Layer {number}: {items} of {capacity}, {bits}, k={k}, under {target}.")
        });
        let (name, kind, shape) = (&filter.name, filter.kind, filter.shape_in_words());
        Report::new(format!("Filter {name}, {kind}: {shape}"))
            .line(hashing(filter))
            .lines(filter.conventions_in_words())
            .lines(plan(filter))
            .with_state(filter)
            .line(format!("Items, judged by the fill: {guess}.{real}"))
            .lines(forecast)
            .lines(layers)
            .line_if(!filter.truth_known, UNKNOWN_TRUTH)
    }
}

fn hashing(filter: &Summary) -> String {
    let (block, slots) = (BlockedFilter::BLOCK_BITS, CuckooFilter::BUCKET_SLOTS);
    let layout = match filter.kind.layout() {
        Layout::Blocks => format!("; an item's bits share one {block}-bit block"),
        Layout::Buckets => format!("; an item has 2 buckets of {slots} slots"),
        Layout::Flat | Layout::Slices | Layout::Layers => String::new(),
    };
    let items = match filter.item {
        Encoding::Text => String::new(),
        _ if filter.hash == Scheme::Formulas => " Items are integers.".to_owned(),
        other => format!(" Items are {}.", other.description()),
    };
    format!("Hashed by {}{layout}.{items}", filter.hash.description())
}

fn plan(filter: &Summary) -> Option<String> {
    let (capacity, target) = filter.capacity.zip(filter.target)?;
    let (items, target) = (plural(capacity, "item"), percent(target));
    let each = filter.m as f64 * f64::from(filter.cell_bits) / capacity as f64;
    let (each, size) = (significant(each, 3), bytes(filter.bytes));
    Some(match filter.kind.grows() {
        true => format!("The first layer takes {items}; more layers keep the rate under {target}."),
        false => format!("Sized for {items} at {target}: {size} in all, {each} bits per item."),
    })
}
