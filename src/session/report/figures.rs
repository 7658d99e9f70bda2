//! Reports on a filter as a whole: its shape, fill and rates.

use super::{Report, Tone, UNKNOWN_TRUTH};
use crate::filter::{CuckooFilter, Encoding, Kind, Scheme};
use crate::session::{Event, Summary};
use crate::text::human::{self, commas, decimal, percent, plural, significant, superscript};

/// The widest bitstring that a report spells out.
const MAX_SPELT_BITS: u64 = 64;

/// `8 bits, 2 hashes`.
pub fn shape(filter: &Summary) -> String {
    let cells = plural(filter.m, filter.cell_noun());
    match filter.kind {
        Kind::Cuckoo => format!("{cells} for {}-bit fingerprints", filter.cell_bits),
        Kind::Scalable => format!("{cells} in {}", plural(filter.layers.len() as u64, "layer")),
        _ => format!("{cells}, {}", plural(filter.k.into(), "hash")),
    }
}

/// The fill, and the rate that follows from it.
pub fn state(filter: &Summary) -> Vec<String> {
    let overload = filter
        .capacity
        .zip(filter.items)
        .filter(|(capacity, items)| items > capacity && filter.kind != Kind::Scalable);
    let overload = overload.map(|(capacity, items)| {
        format!(
            "It holds {}, but was sized for {}.",
            plural(items, "item"),
            commas(capacity)
        )
    });
    [fill(filter), estimate(filter)]
        .into_iter()
        .chain(overload)
        .collect()
}

/// The cells if they are few, and how many are in use.
pub fn fill(filter: &Summary) -> String {
    let verb = match filter.kind {
        Kind::Counting => "above 0",
        Kind::Cuckoo => "used",
        _ => "set",
    };
    let fill = format!(
        "{} of {} {verb}",
        commas(filter.ones),
        plural(filter.m, filter.cell_noun())
    );
    match (&filter.counters, &filter.bitstring) {
        (Some(counters), _) if filter.m <= MAX_SPELT_BITS / 4 => {
            let counters: Vec<_> = counters.iter().rev().map(u64::to_string).collect();
            format!("Counters {}: {fill}.", counters.join(" "))
        }
        (_, Some(bits)) if filter.m <= MAX_SPELT_BITS && filter.cell_bits == 1 => {
            format!("Filter {bits}: {fill}.")
        }
        _ => format!("{fill} ({}).", percent(filter.fill)),
    }
}

/// The estimated rate, worked out where one formula gives it.
pub fn estimate(filter: &Summary) -> String {
    let rate = filter.estimated_fpp;
    let working = if filter.follows_fill_formula() {
        format!(
            "({}/{}){} = ",
            commas(filter.ones),
            commas(filter.m),
            superscript(filter.k)
        )
    } else {
        String::new()
    };
    let also = if (1e-6..1.0).contains(&rate) {
        format!(", or {}", percent(rate))
    } else {
        String::new()
    };
    format!(
        "Chance of a false positive: {working}{}{also}.",
        decimal(rate)
    )
}

fn hashing(filter: &Summary) -> String {
    let scheme = match filter.hash {
        Scheme::Digests => "SHA-256 and MD5",
        Scheme::Double => "MurmurHash3 with double hashing",
        Scheme::Mixed => "MurmurHash3 with mixed probes",
        Scheme::Xxh3 => "XXH3",
    };
    let idea = match filter.kind {
        Kind::Blocked => "; an item's bits share one 512-bit block".to_owned(),
        Kind::Cuckoo => format!(
            "; an item has 2 buckets of {} slots",
            CuckooFilter::BUCKET_SLOTS
        ),
        _ => String::new(),
    };
    let items = if filter.item == Encoding::Long {
        " Items are 64-bit integers."
    } else {
        ""
    };
    format!("Hashed by {scheme}{idea}.{items}")
}

fn plan(filter: &Summary) -> Option<String> {
    let (capacity, target) = filter.capacity.zip(filter.target)?;
    let (items, target) = (plural(capacity, "item"), percent(target));
    Some(match filter.kind {
        Kind::Scalable => {
            format!("The first layer takes {items}; more layers keep the rate under {target}.")
        }
        _ => {
            let each = filter.m as f64 * f64::from(filter.cell_bits) / capacity as f64;
            format!(
                "Sized for {items} at {target}: {} in all, {} bits an item.",
                human::bytes(filter.bytes),
                significant(each, 3)
            )
        }
    })
}

pub fn new(filter: &Summary) -> Report {
    let kind = if filter.kind == Kind::Standard {
        String::new()
    } else {
        format!("{} ", filter.kind)
    };
    Report::new(format!("New {kind}filter: {}", shape(filter)))
        .line(hashing(filter))
        .lines(plan(filter))
}

pub fn stats(filter: &Summary) -> Report {
    let guess = filter.estimated_items.map_or_else(
        || "unknown, since the filter is full".to_owned(),
        |items| format!("about {}", commas(items.round() as u64)),
    );
    let real = filter.items.map_or(String::new(), |items| {
        format!(" Really in the set: {}.", commas(items))
    });
    let forecast = filter
        .items
        .zip(filter.forecast)
        .filter(|(items, _)| *items > 0)
        .map(|(items, forecast)| {
            format!(
                "Forecast from its size and {} alone: {}.",
                plural(items, "item"),
                percent(forecast)
            )
        });
    let layers = filter.layers.iter().zip(1..).map(|(layer, number)| {
        let (items, capacity) = (commas(layer.items), plural(layer.capacity, "item"));
        let (bits, target) = (plural(layer.m, "bit"), percent(layer.target));
        format!(
            "Layer {number}: {items} of {capacity}, {bits}, k={}, under {target}.",
            layer.k
        )
    });
    Report::new(format!(
        "Filter {}, {}: {}",
        filter.name,
        filter.kind,
        shape(filter)
    ))
    .line(hashing(filter))
    .lines(plan(filter))
    .lines(state(filter))
    .line(format!("Items, judged by the fill: {guess}.{real}"))
    .lines(forecast)
    .lines(layers)
    .line_if(!filter.truth_known, UNKNOWN_TRUTH)
}

pub fn size(event: &Event) -> Report {
    let &Event::Size {
        n,
        p,
        m,
        k,
        bytes,
        bits_per_item,
        lower_bound,
        forecast,
    } = event
    else {
        unreachable!("only `size` is reported here")
    };
    Report::new(format!(
        "{} ({}) and {}",
        plural(m, "bit"),
        human::bytes(bytes),
        plural(k.into(), "hash")
    ))
    .line(format!(
        "For {} at {}: {} bits an item.",
        plural(n, "item"),
        percent(p),
        significant(bits_per_item, 3)
    ))
    .line(format!(
        "Forecast: (1 − e^(−kn/m))^k = {}.",
        percent(forecast)
    ))
    .line_if(
        lower_bound.is_normal(),
        format!(
            "No filter of any kind can do it in under {} bits an item.",
            significant(lower_bound, 3)
        ),
    )
}

pub fn measure(
    filter: &Summary,
    queries: u64,
    members: u64,
    false_positives: u64,
    rate: f64,
) -> Report {
    let asked = queries - members;
    let noun = if filter.truth_known {
        "false positive"
    } else {
        "maybe"
    };
    let expected = filter.estimated_fpp * asked as f64;
    // Two standard deviations of a binomial count.
    let spread = 2.0 * (expected * (1.0 - filter.estimated_fpp)).sqrt();
    let expectation = match spread {
        ..2.0 => format!(
            "That predicts about {} of them.",
            significant(expected, if expected < 10.0 { 2 } else { 12 })
        ),
        _ => format!(
            "That predicts about {} of them, give or take {}.",
            commas(expected.round() as u64),
            commas(spread.round() as u64)
        ),
    };
    Report::new(format!("{} in {}: {}", plural(false_positives, noun), commas(asked), percent(rate)))
        .line(estimate(filter))
        .line(expectation)
.line_if(filter.hash == Scheme::Double && false_positives as f64 > expected + 2.0 * spread + 3.0, "Double hashing can repeat positions, so small or strict filters do worse than that.")
        .line_if(members > 0, format!("Left out, because you added them: {}.", plural(members, "key")))
        .line_if(!filter.truth_known, "What was really added is not all known: these are false positives unless those keys were added.")
}

pub fn verify(filter: &Summary, queries: u64, false_negatives: u64) -> Report {
    let headline = format!(
        "{} among {}",
        plural(false_negatives, "false negative"),
        plural(queries, "member")
    );
    Report::new(headline)
        .toned(if false_negatives == 0 {
            Tone::Yes
        } else {
            Tone::Wrong
        })
        .line_if(
            !filter.truth_known,
            "What was really added is not all known, so only some members were queried.",
        )
}

pub fn reload(bytes: u64, identical: bool) -> Report {
    let (result, tone) = if identical {
        ("identical", Tone::Yes)
    } else {
        ("DIFFERENT", Tone::Wrong)
    };
    Report::new(format!(
        "Wrote {} and read it back: {result}",
        human::bytes(bytes)
    ))
    .toned(tone)
}
