//! `stack`: named filters one over another, and their OR or AND.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Live, Options};
use crate::filter::BitOrder;
use crate::session::{Event, FilterBits, Probe, Scene};
use crate::text::human;

const MAX_ROWS: usize = 3;

/// How the rows are combined.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "UPPERCASE", ascii_case_insensitive)]
pub enum Operator {
    /// The union.
    Or,
    /// The intersection.
    And,
}

/// Which filters to stack. Their bits come from the scene, so they follow a learner's commands.
#[derive(Debug, Clone)]
pub struct Stack {
    names: Vec<String>,
    /// What the last row works out, if there is one.
    pub operator: Option<Operator>,
    /// Whether a row is captioned with its estimated count, and not with its items.
    pub shows_counts: bool,
    bit0: BitOrder,
    /// The rows as the step opens.
    opening: Vec<FilterBits>,
    /// The item to look up in the last row: the one that the step has hashed, if it has.
    pub lookup: Option<Probe>,
}

/// The rows' bits put through the operator.
#[derive(Debug, Clone)]
pub struct Combined {
    /// By position. Rows of different lengths are lined up at bit 0.
    pub bits: Vec<bool>,
    /// The bits of an AND that no common item set; none if the items are not all known.
    pub strays: Vec<u64>,
}

impl Combined {
    /// Whether there is such a bit, and it is 1.
    pub fn is_set(&self, position: u64) -> bool {
        self.bits.get(position as usize) == Some(&true)
    }

    /// What a filter with these bits would answer.
    pub fn might_contain(&self, probe: &Probe) -> bool {
        probe.positions.iter().all(|at| self.is_set(*at))
    }
}

impl Stack {
    pub(super) fn new(options: &Options, scene: &Scene) -> Result<Self, String> {
        let names = options.text("filters").unwrap_or_default().split(',');
        let operator = options.text("op").map(str::parse).transpose();
        let mut stack = Self {
            names: names.map(|name| name.trim().to_owned()).collect(),
            operator: operator.map_err(|_| "in `stack`, op is `or` or `and`")?,
            bit0: scene.filter.bit0,
            shows_counts: match options.text("captions") {
                None | Some("items") => false,
                Some("counts") => true,
                Some(_) => return Err("in `stack`, captions is `items` or `counts`".into()),
            },
            opening: Vec::new(),
            lookup: (scene.outcome.as_ref())
                .filter(|outcome| matches!(outcome.event, Event::Hash { .. }))
                .and_then(|outcome| outcome.probe().cloned()),
        };
        stack.opening = stack.rows(scene).into_iter().cloned().collect();
        if stack.opening.len() < stack.names.len() || !(2..=MAX_ROWS).contains(&stack.names.len()) {
            return Err(format!(
                "`stack` needs two or three names, as in filters=a,b. They must be among the first \
                 {} that `use` made, and be filters of at most {} bits",
                FilterBits::MAX_FILTERS,
                FilterBits::MAX_BITS,
            ));
        }
        Ok(stack)
    }

    /// The stacked filters as they are in `scene`, from the top.
    pub fn rows<'a>(&self, scene: &'a Scene) -> Vec<&'a FilterBits> {
        let named = |name: &String| scene.filters.iter().find(|filter| filter.name == *name);
        self.names.iter().filter_map(named).collect()
    }

    /// What is said of a row beside its name.
    pub fn caption(&self, row: &FilterBits) -> String {
        match (self.shows_counts, row.estimated_items) {
            (true, Some(items)) => format!("about {items:.1} items"),
            (true, None) => "full".into(),
            (false, _) if row.members.is_empty() => "empty".into(),
            (false, _) => Vec::from_iter(row.members.iter().map(|row| &*row.label)).join(", "),
        }
    }

    /// The last row, if there is an operator.
    pub fn combined(&self, rows: &[&FilterBits]) -> Option<Combined> {
        let operator = self.operator?;
        let bit = |position| {
            let mut column = rows.iter().map(|row| row.bits.get(position) == Some(&true));
            match operator {
                Operator::Or => column.any(|is_set| is_set),
                Operator::And => column.all(|is_set| is_set),
            }
        };
        let bits: Vec<bool> = (0..rows.iter().map(|row| row.bits.len()).max()?)
            .map(bit)
            .collect();
        let is_in = |row: &FilterBits, label| row.members.iter().any(|own| own.label == label);
        let common = (rows[0].members.iter())
            .filter(|member| rows.iter().all(|row| is_in(row, member.label.as_str())));
        let needed: Vec<_> = common.flat_map(|member| &member.positions).collect();
        let can_tell = operator == Operator::And && rows.iter().all(|row| row.has_all_members);
        let strays = (0..bits.len() as u64)
            .filter(|position| can_tell && bits[*position as usize] && !needed.contains(&position))
            .collect();
        Some(Combined { bits, strays })
    }

    fn opening_result(&self) -> Option<Combined> {
        self.combined(&Vec::from_iter(&self.opening))
    }
}

fn bitstring(bits: &[bool], bit0: BitOrder) -> String {
    (bit0.bitstring(bits.len() as u64, |at| bits[at as usize])).unwrap_or_default()
}

fn in_words(bits: &[bool], bit0: BitOrder) -> String {
    match bits.len() {
        ..=64 => format!("is {}", bitstring(bits, bit0)),
        m => format!("has {} of {m} bits set", ones(bits)),
    }
}

fn ones(bits: &[bool]) -> usize {
    bits.iter().filter(|bit| **bit).count()
}

impl Live for Stack {
    fn describe(&self, is_asking: bool) -> Vec<String> {
        let said = |row: &FilterBits| {
            let (bits, caption) = (in_words(&row.bits, self.bit0), self.caption(row));
            format!("Filter {} {bits}: {caption}.", row.name)
        };
        let mut lines: Vec<_> = self.opening.iter().map(said).collect();
        let result = self.operator.zip(self.opening_result());
        if let Some((operator, result)) = result.filter(|_| !is_asking) {
            lines.push(format!(
                "Their {operator} {}.",
                in_words(&result.bits, self.bit0)
            ));
            lines.extend(self.lookup.as_ref().map(|probe| {
                let answer = if result.might_contain(probe) {
                    "maybe"
                } else {
                    "no"
                };
                format!("It answers {answer} for {}.", human::quoted(&probe.item))
            }));
            if !result.strays.is_empty() {
                let strays = human::list(&result.strays, "and");
                lines.push(format!("Set by no common item: {strays}."));
            }
        }
        lines
    }

    fn facts(&self) -> Value {
        let counts = Vec::from_iter(self.opening.iter().map(|row| row.estimated_items));
        match self.opening_result() {
            Some(result) => json!({
                "counts": counts,
                "bitstring": bitstring(&result.bits, self.bit0),
                "ones": ones(&result.bits),
                "strays": result.strays,
                "maybe": self.lookup.as_ref().map(|probe| result.might_contain(probe)),
            }),
            None => json!({ "counts": counts }),
        }
    }

    fn duration(&self, is_asking: bool) -> Duration {
        let is_worked = self.operator.is_some() && !is_asking;
        Duration::from_millis(if is_worked { 1200 } else { 0 })
    }
}
