//! The options of `new`: a [`Spec`], with what a textbook states beside it.

use std::collections::BTreeMap;
use std::fmt;

use super::{Argument, CommandHelp, options};
use crate::filter::{self, CellType, Encoding, Filter, MAX_BITSTRING, Scheme, Spec};
use crate::session::Error;
use crate::text::expression::Formula;
use crate::text::human::{commas, plural, printable, quoted};

/// All that `new` makes a filter from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recipe {
    /// The options that the engine takes as they are.
    pub spec: Spec,
    /// `h1`, `h2` and so on.
    pub formulas: Vec<String>,
    /// The cells to start from, left to right; empty for an empty filter.
    pub cells: Vec<u64>,
}

impl From<Spec> for Recipe {
    fn from(spec: Spec) -> Self {
        Self {
            spec,
            ..Self::default()
        }
    }
}

impl Argument for Recipe {
    fn parse(help: &CommandHelp, _: &str, rest: &str) -> Result<Self, Error> {
        let (mut recipe, mut formulas, mut names_item) = (Self::default(), BTreeMap::new(), false);
        options::read(help, rest, |name, value| {
            names_item |= name == "item";
            match name.strip_prefix('h').and_then(|it| it.parse::<u32>().ok()) {
                Some(number) => drop(formulas.insert(number, formula(value)?)),
                None if name == "bits" => recipe.cells = cells(value)?,
                None => options::set(&mut recipe.spec, name, value)?,
            }
            Ok(())
        })?;
        for (expected, (number, formula)) in (1_u32..).zip(formulas) {
            if expected != number {
                return Err(Error::new(format!(
                    "h{number} is given without h{expected}; number the formulas from h1"
                )));
            }
            recipe.formulas.push(formula);
        }
        if names_item && !recipe.formulas.is_empty() && !recipe.spec.encoding.is_integer() {
            return Err(Error::new(
                "formulas work on integers; leave item= out, or for words use hash=table",
            ));
        }
        Ok(recipe)
    }

    fn write(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.spec.write(out)?;
        for (number, formula) in (1..).zip(&self.formulas) {
            write!(out, " h{number}=\"{formula}\"")?;
        }
        let cells: Vec<_> = self.cells.iter().map(u64::to_string).collect();
        match cells.iter().map(String::len).max() {
            None => Ok(()),
            Some(1) => write!(out, " bits={}", cells.concat()),
            Some(_) => write!(out, " bits=[{}]", cells.join(",")),
        }
    }
}

impl Recipe {
    /// The spec, with what follows from the formulas and the cells filled in.
    pub fn full_spec(&self) -> Result<Spec, Error> {
        let (mut spec, k) = (self.spec, self.formulas.len() as u32);
        if !self.cells.is_empty() && spec.n.is_none() && spec.p.is_none() {
            spec.m.get_or_insert(self.cells.len() as u64);
        }
        let refusal = match (k, spec.scheme, spec.k) {
            (0, Some(Scheme::Formulas), _) => {
                "give the formulas, such as h1=\"x mod 8\"".to_owned()
            }
            (0, ..) => return Ok(spec),
            (_, Some(other), _) if other != Scheme::Formulas => {
                format!("hash={other} and h1= each say how to hash; keep one")
            }
            (_, _, Some(other)) if other != k => {
                format!(
                    "k={other} does not match {}; leave k out",
                    plural(k.into(), "formula")
                )
            }
            _ if spec.m.is_none() && spec.p.is_none() => {
                "formulas need the filter's size; add it, such as m=11".to_owned()
            }
            _ => {
                (spec.scheme, spec.k) = (Some(Scheme::Formulas), Some(k));
                if !spec.encoding.is_integer() {
                    spec.encoding = Encoding::Long;
                }
                return Ok(spec);
            }
        };
        Err(Error::new(refusal))
    }

    /// Makes the filter.
    pub fn build(&self) -> Result<Filter, Error> {
        let mut filter = Filter::new(&self.full_spec()?)?;
        if !self.formulas.is_empty() {
            filter.set_formulas(self.formulas.clone())?;
        }
        for (number, text) in (1..).zip(&self.formulas) {
            let formula = Formula {
                text,
                m: filter.hash_range(),
            };
            (formula.check()).map_err(|why| Error::new(format!("h{number}: {why}")))?;
        }
        if !self.cells.is_empty() {
            let mut values = vec![0; self.cells.len()];
            for (at, &value) in
                (filter.bit0().left_to_right(0..values.len() as u64)).zip(&self.cells)
            {
                values[at as usize] = value;
            }
            let are_bits = filter.kind().cell_type() == CellType::Bit;
            let is_size = are_bits && values.iter().any(|&value| value > 1);
            filter.set_cells(&values).map_err(|error| match error {
                filter::Error::Unsuitable { .. } => error.into(),
                _ if is_size => Error::new(format!("bits: {CELLS_OR_SIZE}")),
                _ => Error::new(format!("bits: {error}")),
            })?;
        }
        Ok(filter)
    }
}

const CELLS_OR_SIZE: &str = "write the starting bits, such as bits=0110; for a size, use m=";

/// A formula without the quotes that a word processor may have curled.
fn formula(value: &str) -> Result<String, Error> {
    let text = value.trim_matches(['"', '\'', '“', '”', '‘', '’']);
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    if text.is_empty() || text.contains('"') || printable(&text) != text {
        return Err(Error::new(format!(
            "{} is not a formula; write one in x, such as \"(2x + 3) mod 5\"",
            quoted(value)
        )));
    }
    Ok(text)
}

/// A digit for each cell, as in `0110 1000`, or a list of numbers, as in `[0, 12, 1]`.
fn cells(value: &str) -> Result<Vec<u64>, Error> {
    let list = value.trim_matches(['[', ']']);
    let cells: Option<Vec<u64>> = if list.contains(',') {
        list.split(',').map(|it| it.trim().parse().ok()).collect()
    } else {
        let digits = list.strip_prefix("0b").unwrap_or(list).chars();
        let digits = digits.filter(|c| !c.is_whitespace() && !"_|".contains(*c));
        digits.map(|c| c.to_digit(10).map(u64::from)).collect()
    };
    match cells {
        Some(cells) if cells.len() as u64 > MAX_BITSTRING => Err(Error::new(format!(
            "the limit is {} cells",
            commas(MAX_BITSTRING)
        ))),
        Some(cells) if !cells.is_empty() => Ok(cells),
        _ => Err(Error::new(CELLS_OR_SIZE)),
    }
}
