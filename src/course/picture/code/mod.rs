//! `code`: a listing that runs line by line, beside the bits that it works on.

mod listing;
mod run;

use std::time::Duration;

pub use listing::{BitStore, Listing, SourceLine};
pub use run::{Moment, Touch};
use serde_json::{Value, json};
use strum::VariantArray;

use super::{Control, Live, Options};
use crate::course::Language;
use crate::filter::{Kind, Scheme, Trace};
use crate::session::{Probe, Scene};
use crate::text::human;

const MAX_SMALL_BITS: u64 = 8;
const MAX_WORD_BITS: u64 = 256;
const MAX_HASHES: u32 = 8;
const LINE_TIME: Duration = Duration::from_millis(650);

/// One call of a listing, with every moment of it.
#[derive(Debug, Clone)]
pub struct Code {
    /// The function.
    pub listing: Listing,
    /// The language on show.
    pub language: Language,
    /// The item that it is called with.
    pub item: String,
    /// The call itself, and then each line as it runs.
    pub moments: Vec<Moment>,
    /// The moment that the learner has stepped to; at first, the last.
    cursor: usize,
    /// Whether it stays at the call while the step's question is open.
    waits: bool,
}

impl Code {
    pub(super) fn new(probe: &Probe, scene: &Scene, options: &Options) -> Result<Self, String> {
        let listing = options.text("listing").and_then(|name| name.parse().ok());
        let listing: Listing = listing.ok_or_else(|| {
            let names = human::list(Listing::VARIANTS, "or");
            format!("`code` needs listing=NAME, where NAME is {names}")
        })?;
        let waits = match options.text("wait").map(str::to_lowercase).as_deref() {
            None => !listing.is_broken(),
            Some("yes") => true,
            Some("no") => false,
            Some(_) => return Err("in `code`, wait is yes or no".into()),
        };
        let (max_bits, scheme) = match listing.store() {
            BitStore::Words => (MAX_WORD_BITS, Scheme::Double),
            BitStore::List | BitStore::Integer => (MAX_SMALL_BITS, Scheme::Digests),
        };
        let filter = &scene.filter;
        let suits = (filter.kind, filter.hash) == (Kind::Standard, scheme)
            && filter.m <= max_bits
            && filter.k <= MAX_HASHES;
        let cells = scene.cells.as_ref().filter(|_| suits).ok_or_else(|| {
            format!(
                "the listing `{listing}` needs a standard filter with hash={scheme}, \
                 m up to {max_bits} and k up to {MAX_HASHES}"
            )
        })?;
        // The listing starts from the bits as the step's last command found them.
        let mut bits: Vec<bool> = cells.iter().map(|cell| *cell > 0).collect();
        for (position, before) in probe.positions.iter().zip(&probe.before) {
            bits[*position as usize] = *before > 0;
        }
        let hashes = match probe.trace {
            Trace::Murmur { h1, h2 } => (h1, h2),
            _ => (0, 0),
        };
        let moments = run::run(listing, probe, hashes, bits);
        Ok(Self {
            listing,
            language: Language::default(),
            item: probe.item.clone(),
            cursor: moments.len() - 1,
            moments,
            waits,
        })
    }

    /// The language that a key or click asks for. The lesson sets it, on all its listings at once.
    pub fn language_after(&self, control: Control) -> Option<Language> {
        let index = match control {
            Control::Turn(_) => return None,
            Control::Select(by) => round(self.language as usize, by, Language::VARIANTS.len()),
            Control::Set { notch, .. } => notch,
        };
        Language::VARIANTS.get(index).copied()
    }

    /// The moments up to the one on show, of which there is always one.
    pub fn so_far(&self, progress: f64, is_asking: bool) -> &[Moment] {
        let reached = (progress * (self.cursor + 1) as f64) as usize;
        let last = match self.is_locked(is_asking) {
            true => 0,
            false => reached.min(self.cursor),
        };
        &self.moments[..=last]
    }
}

impl Moment {
    /// The filter, with bit 0 on the right.
    pub fn bitstring(&self) -> String {
        let digit = |bit: &bool| if *bit { '1' } else { '0' };
        self.bits.iter().rev().map(digit).collect()
    }

    /// The positions that were touched in this way, in order.
    pub fn touched(&self, how: Touch) -> Vec<u64> {
        let touches = self.touches.iter().filter(|(_, touch)| *touch == how);
        touches.map(|(position, _)| *position).collect()
    }
}

impl Live for Code {
    fn describe(&self, is_asking: bool) -> Vec<String> {
        let moments = self.so_far(1.0, is_asking);
        let state = |when: &str, moment: &Moment| match self.listing.store() {
            BitStore::Words => {
                let ones = moment.bits.iter().filter(|bit| **bit).count();
                format!("{when}, {ones} of the {} bits are 1.", moment.bits.len())
            }
            _ => format!("{when}, the bits are {}.", moment.bitstring()),
        };
        let source = self.listing.lines(self.language);
        let mut lines = vec![format!("In {}:", self.language)];
        lines.extend(source.iter().map(|line| format!("    {}", line.text)));
        lines.push(state("Before it runs", &moments[0]));
        let captions = moments.iter().map(|moment| format!("{}.", moment.caption));
        lines.push(Vec::from_iter(captions).join(" "));
        let end = moments.last().filter(|end| end.bits != moments[0].bits);
        lines.extend(end.map(|end| state("Afterwards", end)));
        lines
    }

    fn facts(&self) -> Value {
        let end = &self.moments[self.moments.len() - 1];
        json!({
            "bitstring": end.bitstring(),
            "ones": end.bits.iter().filter(|bit| **bit).count(),
            "maybe": end.answer,
            "positions": end.touched(Touch::Chosen),
            "read": end.touched(Touch::Read),
            "cleared": end.touched(Touch::Cleared),
        })
    }

    fn duration(&self, is_asking: bool) -> Duration {
        match self.so_far(1.0, is_asking).len() {
            1 => Duration::ZERO,
            count => LINE_TIME * count as u32,
        }
    }

    fn is_locked(&self, is_asking: bool) -> bool {
        self.waits && is_asking
    }

    fn controls(&self) -> Vec<&'static str> {
        vec!["line", "language"]
    }

    fn control(&mut self, control: Control) {
        // It goes round, so that → after the last line starts the call again.
        if let Control::Turn(by) = control {
            self.cursor = round(self.cursor, by, self.moments.len());
        }
    }
}

fn round(from: usize, by: isize, count: usize) -> usize {
    (from as isize + by).rem_euclid(count as isize) as usize
}
