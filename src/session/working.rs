//! The working that takes an item from text to positions. The `hash` command, the `hashing`
//! picture and the board's heading all show these rows.

use num_bigint::BigUint;

use super::{Probe, Summary};
use crate::filter::{Scheme, Trace};
use crate::text::human;

/// The widest mask that is worked out bit by bit.
const MAX_MASK_BITS: u64 = 16;
/// More bytes than this would not fit a line with spaces between them.
const MAX_SPACED_BYTES: usize = 16;
const MAX_POSITIONS: usize = 12;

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
    /// One value, or one for each hash function.
    pub values: Vec<String>,
}

impl WorkingRow {
    fn new<const N: usize>(stage: Stage, label: impl Into<String>, values: [String; N]) -> Self {
        Self {
            stage,
            label: label.into(),
            values: values.into(),
        }
    }

    /// The rows as lines of text. The first row with several values names their columns.
    pub fn in_words(rows: impl IntoIterator<Item = Self>) -> Vec<String> {
        let (mut lines, mut names) = (Vec::new(), Vec::new());
        for Self { label, values, .. } in rows {
            match &values[..] {
                [value] => lines.push(format!("{label}: {value}")),
                _ if names.is_empty() => names = values,
                _ => {
                    let named = names.iter().zip(values);
                    lines.extend(named.map(|(name, value)| format!("{name} {label}: {value}")));
                }
            }
        }
        lines
    }
}

impl Probe {
    /// The bytes of a digest that a picture has room for.
    pub const SHORT_DIGEST: usize = 5;

    /// Each hash of the item by name, in hexadecimal, with a digest cut to `digest_bytes`.
    pub fn hashes(&self, digest_bytes: usize) -> Vec<(&'static str, String)> {
        let word = |word: u64| format!("{word:016x}");
        let digest = |bytes: &[u8]| {
            let more = if bytes.len() > digest_bytes {
                "…"
            } else {
                ""
            };
            human::hex(&bytes[..bytes.len().min(digest_bytes)], "") + more
        };
        match self.trace {
            Trace::Digests { sha256, md5 } => {
                vec![("sha256", digest(&sha256)), ("md5", digest(&md5))]
            }
            Trace::Murmur { h1, h2 } => vec![("h1", word(h1)), ("h2", word(h2))],
            Trace::Blocked { hash, .. } | Trace::Cuckoo { hash, .. } => vec![("xxh3", word(hash))],
            Trace::ByHand {} => Vec::new(),
        }
    }

    /// The formulas worked out, as a sentence; `None` if the filter has none.
    pub(super) fn formulas_in_words(&self, filter: &Summary) -> Option<String> {
        let within = if filter.hash_range() < filter.m {
            ", within each slice"
        } else {
            ""
        };
        (!self.formulas.is_empty())
            .then(|| format!("Working{within}: {}.", self.formulas.join("; ")))
    }

    /// Every step from the item to its positions, with a digest cut to `digest_bytes`.
    pub fn working(&self, filter: &Summary, digest_bytes: usize) -> Vec<WorkingRow> {
        let item = match filter.item.is_integer() {
            true => WorkingRow::new(Stage::Bytes, "number", [self.item.clone()]),
            false => WorkingRow::new(Stage::Bytes, "text", [human::quoted(&self.item)]),
        };
        let mut rows = vec![item];
        if !filter.hash.is_by_hand() {
            let bytes = bytes(&self.bytes, self.length, MAX_SPACED_BYTES);
            rows.push(WorkingRow::new(Stage::Bytes, "bytes", [bytes]));
        }
        let (range, is_sliced) = (filter.hash_range(), filter.hash_range() < filter.m);
        let hashed = |function: &str| {
            let hashes = self.hashes(digest_bytes).into_iter();
            let hashes: Vec<_> = hashes
                .map(|(name, hex)| format!("{name} = {hex}"))
                .collect();
            WorkingRow::new(Stage::Digest, function, [hashes.join("    ")])
        };
        let placed = |label: &str, text| WorkingRow::new(Stage::Positions, label, [text]);
        match self.trace {
            Trace::Digests { sha256, md5 } => {
                rows.extend(self.digest_rows([&sha256, &md5], filter, digest_bytes));
            }
            Trace::ByHand {} => {
                for (index, position) in self.positions.iter().enumerate() {
                    let looked_up = || format!("{}, from the table", position % range);
                    let text = self.formulas.get(index).cloned().unwrap_or_else(looked_up);
                    rows.push(WorkingRow::new(
                        Stage::Digest,
                        format!("h{}", index + 1),
                        [text],
                    ));
                }
                rows.push(placed("positions", positions(&self.positions)));
            }
            Trace::Murmur { .. } if filter.layers.is_empty() => rows.extend([
                hashed("MurmurHash3"),
                placed("probe i", rule(filter.hash, &human::commas(range))),
                placed("positions", positions(&self.positions)),
            ]),
            Trace::Murmur { .. } => {
                let rule = rule(filter.hash, "each layer's");
                rows.extend([hashed("MurmurHash3"), placed("probe i", rule)]);
                let mut all = self.positions.iter();
                for (number, layer) in (1..).zip(&filter.layers) {
                    let own = all.by_ref().take(layer.k as usize);
                    let own: Vec<_> = own.map(|position| position - layer.offset).collect();
                    let text = format!("of {}: {}", human::commas(layer.m), positions(&own));
                    rows.push(placed(&format!("layer {number}"), text));
                }
            }
            Trace::Blocked { block, .. } => rows.extend([
                hashed("XXH3"),
                placed(
                    "block",
                    format!("{block}, with one bit in each of its 8 words"),
                ),
                placed("positions", positions(&self.positions)),
            ]),
            Trace::Cuckoo {
                fingerprint,
                buckets: [first, second],
                ..
            } => rows.extend([
                hashed("XXH3"),
                placed("fingerprint", format!("{fingerprint}, from the hash")),
                placed("one bucket", format!("{first}, from the hash")),
                placed("the other", format!("{second}, from those two")),
            ]),
        }
        if is_sliced {
            let sum = |at: &u64| format!("{} + {}", at - at % range, at % range);
            let sums: Vec<_> = self.positions.iter().take(MAX_POSITIONS).map(sum).collect();
            let at = rows
                .iter()
                .position(|row| row.label == "positions" || row.stage == Stage::Done);
            rows.insert(
                at.unwrap_or(rows.len()),
                placed("slice + hash", sums.join(",  ")),
            );
        }
        rows
    }

    fn digest_rows(
        &self,
        digests: [&[u8]; 2],
        filter: &Summary,
        digest_bytes: usize,
    ) -> Vec<WorkingRow> {
        let (m, range) = (filter.m, filter.hash_range());
        let integer = |digest: &[u8]| {
            let digits = BigUint::from_bytes_le(digest).to_string();
            let (first, last) = (&digits[..7], &digits[digits.len() - 7..]);
            format!("{first}…{last}  ({} digits)", digits.len())
        };
        let positions = [0, 1].map(|index| self.positions[index]);
        let digests_shown = digests.map(|digest| bytes(digest, digest.len(), digest_bytes));
        let remainder = format!("mod {}", human::commas(range));
        let mut rows = vec![
            WorkingRow::new(Stage::Digest, "hash", ["SHA-256".into(), "MD5".into()]),
            WorkingRow::new(Stage::Digest, "digest", digests_shown),
            WorkingRow::new(Stage::Positions, "integer", digests.map(integer)),
            WorkingRow::new(
                Stage::Positions,
                remainder,
                positions.map(|at| (at % range).to_string()),
            ),
        ];
        if let Some(mask) = self.mask.clone().filter(|_| m <= MAX_MASK_BITS) {
            let alone = |at: u64| {
                filter
                    .bit0
                    .bitstring(m, |bit| bit == at)
                    .unwrap_or_default()
            };
            rows.push(WorkingRow::new(
                Stage::Done,
                "one bit",
                positions.map(alone),
            ));
            rows.push(WorkingRow::new(Stage::Done, "mask", [mask]));
        }
        rows
    }
}

/// How probe i follows from h1 and h2, in a filter of `m` cells.
fn rule(scheme: Scheme, m: &str) -> String {
    if scheme == Scheme::Double {
        format!("(h1 + i·h2, without its sign bit) mod {m}")
    } else {
        format!("mix(h1 + i·(h2 | 1)), scaled to {m} positions")
    }
}

fn positions(positions: &[u64]) -> String {
    let listed = positions.iter().take(MAX_POSITIONS).map(u64::to_string);
    let more = (positions.len() > MAX_POSITIONS).then(|| "…".to_owned());
    listed.chain(more).collect::<Vec<_>>().join("  ")
}

/// Up to `most` of the first bytes of something that is `length` bytes long.
fn bytes(bytes: &[u8], length: usize, most: usize) -> String {
    let more = if length > most { " …" } else { "" };
    let shown = &bytes[..bytes.len().min(most)];
    let hex = human::hex(shown, if most > MAX_SPACED_BYTES { "" } else { " " });
    format!("{hex}{more}  ({})", human::plural(length as u64, "byte"))
}
