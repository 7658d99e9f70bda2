//! `size`.

use serde::Serialize;

use super::{Action, CommandHelp, Context, Event};
use crate::filter::{Kind, Layout, Spec, sizing};
use crate::session::report::shape;
use crate::session::{Error, Report, Summary};
use crate::text::human::{bytes, percent, plural, significant};

pub struct Size;

#[derive(Clone, Debug, Serialize)]
pub struct Sizing {
    kind: Kind,
    n: u64,
    p: f64,
    m: u64,
    k: u32,
    cell_bits: u32,
    bytes: u64,
    bits_per_item: f64,
    /// log₂(1/p), the fewest bits per item that any filter needs.
    lower_bound: f64,
    forecast: f64,
    /// (1 − (1 − 1/m)^kn)^k, for the kinds whose forecast is the limit of that.
    exact: Option<f64>,
}

impl Action for Size {
    type Argument = Spec;
    const HELP: CommandHelp = CommandHelp::new(
        "size",
        "size OPTIONS",
        "Work out the rest from some of n, p, m and k",
    )
    .options(&["n", "p", "m", "k", "kind"])
    .example("size n=1M p=1%")
    .details(
        "n is items, p the false positive rate, m bits and k hash functions.\n\
         kind= is as for new. It builds nothing, so any size will do.",
    );

    async fn run(_: Context<'_>, spec: &Spec) -> Result<Event, Error> {
        let size = spec.size()?;
        Ok(Event::Size(Sizing {
            kind: spec.kind,
            n: size.n,
            p: size.p,
            m: size.m,
            k: size.k,
            cell_bits: size.cell_bits,
            bytes: size.bytes,
            bits_per_item: size.m as f64 * f64::from(size.cell_bits) / size.n as f64,
            lower_bound: sizing::lower_bound_bits(size.p),
            forecast: size.forecast,
            exact: (spec.kind.follows_fill_formula())
                .then(|| sizing::exact_forecast(size.n, size.m, size.k)),
        }))
    }
}

impl Sizing {
    pub(super) fn report(&self, _: &Summary) -> Report {
        let (cells, hashes) = shape(self.kind, self.m, self.k, self.cell_bits);
        let (items, rate) = (plural(self.n, "item"), percent(self.p));
        let [each, least] = [self.bits_per_item, self.lower_bound].map(|it| significant(it, 3));
        let formula = match self.kind.layout() {
            Layout::Flat => "(1 − e^(−kn/m))^k = ",
            Layout::Slices => "(1 − (1 − k/m)^n)^k = ",
            Layout::Blocks | Layout::Layers | Layout::Buckets => "",
        };
        let digits = |rate: f64| significant(100.0 * rate, 4);
        let usual = digits(self.forecast);
        // In a large filter the two agree in every digit that is shown.
        let is_apart = |exact: &f64| *exact >= 1e-6 && digits(*exact) != usual;
        let exact = self.exact.filter(is_apart).map(|exact| {
            format!(
                "Exact form: (1 − (1 − 1/m)^kn)^k = {}%, against {usual}%.",
                digits(exact)
            )
        });
        Report::new(format!("{cells} ({}) and {hashes}", bytes(self.bytes)))
            .line(format!("For {items} at {rate}: {each} bits per item."))
            .line_if(self.kind.grows(), "That is the first layer.")
            .line(format!("Forecast: {formula}{}.", percent(self.forecast)))
            .lines(exact)
            .line_if(
                self.lower_bound.is_normal(),
                format!("No filter of any kind can do it in under {least} bits per item."),
            )
    }
}
