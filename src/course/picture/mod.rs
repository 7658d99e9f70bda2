//! What a lesson's step shows above its text. `view::picture` draws it.

mod avalanche;
mod base_rate;
mod cache_lines;
mod code;
mod dials;
mod dots;
mod histogram;
mod live;
mod options;
mod race;
mod rain;
mod rotation;
mod stack;
mod verdicts;

pub use avalanche::Avalanche;
pub use base_rate::BaseRate;
pub use cache_lines::{CacheLine, CacheLines};
pub use code::{BitStore, Code, Listing, Moment, SourceLine, Touch};
pub use dials::{Dial, Dials, Quantity, Reading, Recipe, Variable};
pub use dots::DotField;
pub use histogram::Histogram;
pub use live::{Control, Live};
use options::Options;
pub use race::{Lookup, Race};
pub use rain::Rain;
pub use rotation::{Rotation, RotationMoment};
pub use stack::{Combined, Operator, Stack};
pub use verdicts::Verdicts;

use crate::course::lab::{Chart, Setup};
use crate::filter::BitOrder;
use crate::session::{Job, Scene, Session, Stage, Summary};
use crate::text::human;

/// The first word of every picture that a `show` block can name.
const NAMES: &[&str] = &[
    "board",
    "masks",
    "bits",
    "hashing",
    "digests",
    "positions",
    "pairs",
    "sharing",
    "avalanche",
    "stack",
    "rotation",
    "cache-lines",
    "code",
    "dials",
    "race",
    "rain",
    "histogram",
    "dots",
    "verdicts",
    "lab",
    "nothing",
];

/// What a step draws above its text.
#[derive(Debug, Clone, Default)]
pub enum Picture {
    /// The filter, what was really added, and the false positive rate.
    #[default]
    Board,
    /// The board without the rate, for learners who have not met it yet.
    Masks,
    /// The board without masks either.
    Bits,
    /// An item's way from text to bytes, digests and positions, as far as this stage.
    Hashing(Stage),
    /// The m × m grid of all pairs of positions, for k = 2.
    Pairs,
    /// Each item, wired to the cells that it relies on.
    Sharing,
    /// The hashes of two items that differ in one letter.
    Avalanche(Avalanche),
    /// Several filters, and their OR or AND.
    Stack(Stack),
    /// Two filters that take turns to be emptied.
    Rotation(Rotation),
    /// The pieces of memory that an item's bits lie in.
    CacheLines(CacheLines),
    /// A listing that runs line by line, beside the bits.
    Code(Code),
    /// A filter that is built afresh as the learner turns k, m, n or p.
    Dials(Box<Dials>),
    /// Lookups against a slow disk, with and without the filter.
    Race(Race),
    /// Queries landing on the grid of pairs.
    Rain(Rain),
    /// How the result of a repeated experiment is spread.
    Histogram(Histogram),
    /// A field of queries, and how many of their maybes are true.
    Dots(DotField),
    /// Films sorted by the filter's answer and by the truth.
    Verdicts(Verdicts),
    /// A lab experiment: its theory, and whatever has been measured so far.
    Chart(Setup, Box<Chart>),
    /// Nothing: the text has the whole screen.
    Nothing,
}

impl Picture {
    /// Works out the picture that a `show` block asks for, on the engine as its step opens.
    pub async fn build(
        show: &str,
        session: &Session,
        scene: &Scene,
        job: &Job,
    ) -> Result<Self, String> {
        let show = show.trim();
        let (name, rest) = show.split_once(char::is_whitespace).unwrap_or((show, ""));
        let name = name.to_lowercase();
        if name == "lab" {
            let rest = rest.to_lowercase();
            let mut parts = rest.splitn(2, " only=");
            let setup = parts.next().unwrap_or_default().parse::<Setup>();
            let setup = setup.map_err(|error| error.to_string())?;
            let chart = Box::new(setup.chart().excerpt(parts.next())?);
            return Ok(Self::Chart(setup, chart));
        }
        let probe = (scene.probe())
            .ok_or_else(|| format!("`{name}` needs this step's last command to take an item"));
        let options = Options::new(&name, rest);
        let picture = match name.as_str() {
            _ if let Some(why) = why_unsuitable(&name, &scene.filter) => return Err(why),
            "board" => Self::Board,
            "masks" => Self::Masks,
            "bits" => Self::Bits,
            "digests" => probe.map(|_| Self::Hashing(Stage::Digest))?,
            "positions" => probe.map(|_| Self::Hashing(Stage::Positions))?,
            "hashing" => probe.map(|_| Self::Hashing(Stage::Done))?,
            "pairs" if Self::pairs_suit(&scene.filter) => Self::Pairs,
            "rain" if Self::pairs_suit(&scene.filter) => Self::Rain(Rain::new(&options, session)?),
            "pairs" | "rain" => return Err(format!("`{name}` needs a filter with m=8 and k=2")),
            "sharing" if Self::sharing_suits(&scene.filter) => Self::Sharing,
            "sharing" => return Err("`sharing` needs a filter of up to 12 bits or counters".into()),
            "race" => Self::Race(Race::new(&options, session)?),
            "histogram" => Self::Histogram(Histogram::new(&options, session, job).await?),
            "dots" => Self::Dots(DotField::new(&options, session)?),
            "verdicts" => Self::Verdicts(Verdicts::new(&options, session)?),
            "stack" => Self::Stack(Stack::new(&options, scene)?),
            "rotation" => Self::Rotation(Rotation::new(session)?),
            "cache-lines" => Self::CacheLines(CacheLines::new(probe?, session)?),
            "avalanche" => Self::Avalanche(Avalanche::new(probe?, session)?),
            "code" => Self::Code(Code::new(probe?, scene, &options)?),
            "dials" => Self::Dials(Box::new(Dials::new(&options, &scene.filter)?)),
            "nothing" => Self::Nothing,
            _ => {
                let names = NAMES.iter().map(|name| format!("`{name}`"));
                return Err(format!("a step can show {}", human::list(names, "or")));
            }
        };
        options.finish().map(|()| picture)
    }

    /// The picture's own model, unless it only shows the step's filter or a chart.
    pub fn live(&self) -> Option<&dyn Live> {
        match self {
            Self::Avalanche(live) => Some(live),
            Self::Stack(live) => Some(live),
            Self::Rotation(live) => Some(live),
            Self::CacheLines(live) => Some(live),
            Self::Race(live) => Some(live),
            Self::Rain(live) => Some(live),
            Self::Histogram(live) => Some(live),
            Self::Dots(live) => Some(live),
            Self::Verdicts(live) => Some(live),
            Self::Code(live) => Some(live),
            Self::Dials(live) => Some(live.as_ref()),
            _ => None,
        }
    }

    /// As [`live`](Self::live), to work its controls.
    pub fn live_mut(&mut self) -> Option<&mut dyn Live> {
        match self {
            Self::Avalanche(live) => Some(live),
            Self::Stack(live) => Some(live),
            Self::Rotation(live) => Some(live),
            Self::CacheLines(live) => Some(live),
            Self::Race(live) => Some(live),
            Self::Rain(live) => Some(live),
            Self::Histogram(live) => Some(live),
            Self::Dots(live) => Some(live),
            Self::Verdicts(live) => Some(live),
            Self::Code(live) => Some(live),
            Self::Dials(live) => Some(live.as_mut()),
            _ => None,
        }
    }

    /// Its dials, if it has any.
    pub fn dials(&self) -> Option<&Dials> {
        match self {
            Self::Dials(dials) => Some(dials),
            _ => None,
        }
    }

    /// Whether [`Picture::Pairs`] can show this filter.
    pub fn pairs_suit(filter: &Summary) -> bool {
        (filter.m, filter.k) == (8, 2)
    }

    /// Whether it is the step's filter itself, with more or less beside it.
    pub fn is_board(&self) -> bool {
        matches!(self, Self::Board | Self::Masks | Self::Bits)
    }

    /// Whether [`Picture::Sharing`] can show this filter.
    pub fn sharing_suits(filter: &Summary) -> bool {
        filter.m <= 12 && filter.kind.has_fixed_positions()
    }

    /// Whether an item's mask and its AND are worked beside the bits.
    pub fn shows_masks(&self) -> bool {
        !matches!(self, Self::Bits | Self::Sharing)
    }

    /// Whether the false positive rate is shown.
    pub fn shows_rate(&self) -> bool {
        !matches!(self, Self::Bits | Self::Masks | Self::Sharing)
    }
}

/// Why a picture would show a textbook's filter wrongly, if it would.
fn why_unsuitable(name: &str, filter: &Summary) -> Option<String> {
    let by_hand = filter.hash.is_by_hand().then_some("formulas or a table");
    let left = (filter.bit0 == BitOrder::Left).then_some("bit0=left");
    let sliced = (filter.hash_range() < filter.m).then_some("slices");
    let cause = match name {
        // These make up keys of their own, or show a real hash.
        "race" | "histogram" | "dots" | "verdicts" | "avalanche" => by_hand,
        "rotation" | "cache-lines" => by_hand.or(left),
        "pairs" => sliced,
        "rain" => by_hand.or(sliced),
        "code" => by_hand.or(left).or(sliced),
        _ => None,
    }?;
    Some(format!(
        "`{name}` cannot show a filter with {cause}; use `board` or `bits`"
    ))
}
