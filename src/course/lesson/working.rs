//! The working behind the `hashing` picture: an item's way from text to positions.

use num_bigint::BigUint;

use crate::filter::{Encoding, Scheme, Trace};
use crate::session::{Outcome, Probe, Summary};
use crate::text::human;

/// The stages of an item's way into a filter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// It has been encoded.
    Bytes,
    /// It has been hashed.
    Digest,
    /// The hashes have been turned into positions.
    Positions,
    /// The cells have been read or changed.
    Done,
}

/// One line of the working.
#[derive(Debug, Clone)]
pub struct WorkingRow {
    /// The stage it belongs to.
    pub stage: Stage,
    /// What it shows.
    pub label: String,
    /// One value, or one for each hash.
    pub values: Vec<String>,
}

fn row<const N: usize>(stage: Stage, label: impl Into<String>, values: [String; N]) -> WorkingRow {
    WorkingRow {
        stage,
        label: label.into(),
        values: values.into(),
    }
}

/// The working for the outcome's item; empty if it has none.
pub fn working(outcome: &Outcome) -> Vec<WorkingRow> {
    let (Some(probe), filter) = (outcome.probe(), &outcome.filter) else {
        return Vec::new();
    };
    let item = match filter.item {
        Encoding::Text | Encoding::Utf16 => row(Stage::Bytes, "text", [human::quoted(&probe.item)]),
        Encoding::Long | Encoding::Int => row(Stage::Bytes, "number", [probe.item.clone()]),
    };
    let mut rows = vec![
        item,
        row(
            Stage::Bytes,
            "bytes",
            [bytes(&probe.bytes, probe.length, 16)],
        ),
    ];
    rows.extend(match probe.trace {
        Trace::Digests { sha256, md5 } => digests([&sha256, &md5], probe, filter),
        Trace::Murmur { h1, h2 } => murmur(h1, h2, probe, filter),
        Trace::Blocked { hash, .. } | Trace::Cuckoo { hash, .. } => vec![
            row(Stage::Digest, "XXH3", [format!("{hash:016x}")]),
            row(
                Stage::Positions,
                "positions",
                [human::list(&probe.positions, "and")],
            ),
        ],
    });
    rows
}

fn bytes(bytes: &[u8], length: usize, most: usize) -> String {
    let more = if length > most { " …" } else { "" };
    let count = human::plural(length as u64, "byte");
    format!(
        "{}{more}  ({count})",
        human::hex(&bytes[..bytes.len().min(most)], " ")
    )
}

fn digests(digests: [&[u8]; 2], probe: &Probe, filter: &Summary) -> Vec<WorkingRow> {
    let integer = |digest: &[u8]| {
        let digits = BigUint::from_bytes_le(digest).to_string();
        format!(
            "{}…{}  ({} digits)",
            &digits[..7],
            &digits[digits.len() - 7..],
            digits.len()
        )
    };
    let positions = [0, 1].map(|index| probe.positions[index]);
    let mut rows = vec![
        row(Stage::Digest, "hash", ["SHA-256".into(), "MD5".into()]),
        row(
            Stage::Digest,
            "digest",
            digests.map(|digest| bytes(digest, digest.len(), 5)),
        ),
        row(Stage::Positions, "integer", digests.map(integer)),
        row(
            Stage::Positions,
            format!("mod {}", human::commas(filter.m)),
            positions.map(|at| at.to_string()),
        ),
    ];
    if let Some(mask) = probe.mask.clone().filter(|_| filter.m <= 16) {
        let alone = |at: u64| format!("{:0width$b}", 1 << at, width = mask.len());
        rows.push(row(Stage::Done, "one bit", positions.map(alone)));
        rows.push(row(Stage::Done, "mask", [mask]));
    }
    rows
}

fn murmur(h1: u64, h2: u64, probe: &Probe, filter: &Summary) -> Vec<WorkingRow> {
    let mut rows = vec![row(
        Stage::Digest,
        "Murmur3",
        [format!("h1 = {h1:016x}    h2 = {h2:016x}")],
    )];
    rows.extend(probe.positions.iter().enumerate().map(|(index, position)| {
        let source = match filter.hash {
            Scheme::Double => format!("(h1 + {index}·h2) mod m"),
            _ => format!("mix(h1 + {index}·h2)"),
        };
        let place = format!(
            "word {}, bit {}",
            human::commas(position / 64),
            position % 64
        );
        row(
            Stage::Positions,
            format!("probe {index}"),
            [format!("{source}  →  {}", human::commas(*position)), place],
        )
    }));
    rows
}
