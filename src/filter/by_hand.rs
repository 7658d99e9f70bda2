//! Filters whose hashes are worked by hand, and whose cells may be given.
//!
//! Under [`Scheme::Formulas`] and [`Scheme::Table`] an item's bytes are its positions, so the rest
//! of the engine needs no special case. The engine keeps formulas as text, so that they are saved
//! with the filter, but it has no arithmetic: the caller works them out.

use super::file::{impossible_header, take};
use super::{
    Assignment, BitOrder, Error, Filter, MAX_TABLE_ITEMS, MAX_TEXT_BYTES, Scheme, hashing,
};

impl Filter {
    /// The end at which position 0 is written.
    pub fn bit0(&self) -> BitOrder {
        self.textbook.bit0
    }

    /// The text of each hash function, under [`Scheme::Formulas`].
    pub fn formulas(&self) -> &[String] {
        &self.textbook.formulas
    }

    /// Records the text of each of the k hash functions, to be saved with the filter.
    pub fn set_formulas(&mut self, formulas: Vec<String>) -> Result<(), Error> {
        self.require(Scheme::Formulas)?;
        self.check_count(formulas.len())?;
        formulas.iter().try_for_each(|text| check_length(text))?;
        self.textbook.formulas = formulas;
        Ok(())
    }

    /// The items that have positions under [`Scheme::Table`], oldest first.
    pub fn table(&self) -> &[Assignment] {
        &self.textbook.table
    }

    /// An item's row of the [`table`](Self::table).
    pub fn assigned(&self, item: &str) -> Option<&Assignment> {
        self.table().iter().find(|row| *row.item == *item)
    }

    /// Gives an item its k positions, in place of any that it had. In a partitioned filter each may
    /// be counted from the start of its slice or of the filter.
    pub fn assign(&mut self, item: &str, positions: &[u64]) -> Result<(), Error> {
        self.require(Scheme::Table)?;
        self.check_count(positions.len())?;
        check_length(item)?;
        let range = self.hash_range();
        let own = |(slice, &position): (u64, &u64)| match position / range {
            0 => Ok(position),
            found if found == slice && range < self.m() => Ok(position % range),
            _ => Err(Error::Position { position, range }),
        };
        let row = Assignment {
            item: item.into(),
            hashes: (0..).zip(positions).map(own).collect::<Result<_, _>>()?,
        };
        let table = &mut self.textbook.table;
        match table.iter().position(|old| old.item == row.item) {
            Some(index) => table[index] = row,
            None if table.len() == MAX_TABLE_ITEMS => return Err(Error::TableFull),
            None => table.push(row),
        }
        Ok(())
    }

    /// How many values one hash function can give: m, or the length of a slice.
    pub fn hash_range(&self) -> u64 {
        self.m() / self.kind.slices(self.k())
    }

    /// The bytes of an item whose k hashes were worked out by hand. Each is reduced to the
    /// [`hash_range`](Self::hash_range).
    pub fn encode_hashes(&self, hashes: &[u64]) -> Result<Vec<u8>, Error> {
        if !self.scheme().is_by_hand() {
            self.require(Scheme::Formulas)?;
        }
        self.check_count(hashes.len())?;
        let range = self.hash_range();
        Ok(hashing::pack(hashes.iter().map(|hash| hash % range)).into())
    }

    /// Gives every cell its value, by position. Only a flat or partitioned filter takes any values.
    pub fn set_cells(&mut self, values: &[u64]) -> Result<(), Error> {
        let (m, most) = (self.m(), (1 << self.cell_bits()) - 1);
        if !self.kind.is_plain_array() {
            return Err(Error::Unsuitable {
                option: "starting from given cells".into(),
                kind: self.kind,
                reason: "use a standard, counting or partitioned one",
            });
        }
        if values.len() as u64 != m {
            return Err(Error::CellCount(values.len(), m));
        }
        if let Some(&value) = values.iter().find(|&&value| value > most) {
            return Err(Error::CellValue { value, most });
        }
        let cells = self.newest_array();
        (0..)
            .zip(values)
            .for_each(|(at, &value)| cells.set(at, value));
        Ok(())
    }

    fn require(&self, wanted: Scheme) -> Result<(), Error> {
        let found = self.scheme();
        (found == wanted)
            .then_some(())
            .ok_or(Error::WrongScheme { found, wanted })
    }

    fn check_count(&self, given: usize) -> Result<(), Error> {
        let k = self.k();
        (given == k as usize)
            .then_some(())
            .ok_or(Error::HashCount { given, k })
    }

    /// The table that holds both filters' rows.
    pub(super) fn joined_table(&self, other: &Self) -> Result<Vec<Assignment>, Error> {
        let mut table = self.table().to_vec();
        for row in other.table() {
            match self.assigned(&row.item) {
                None if table.len() == MAX_TABLE_ITEMS => return Err(Error::TableFull),
                None => table.push(row.clone()),
                Some(own) if own == row => {}
                Some(_) => return Err(Error::TablesDiffer(row.item.to_string())),
            }
        }
        Ok(table)
    }

    /// Takes in what [`Textbook::to_bytes`](super::textbook::Textbook::to_bytes) gave.
    pub(super) fn read_textbook(&mut self, mut bytes: &[u8]) -> Result<(), Error> {
        let [bit0] = take(&mut bytes)?;
        self.textbook.bit0 = BitOrder::from_code(bit0).ok_or_else(impossible_header)?;
        let mut formulas = Vec::new();
        while !bytes.is_empty() {
            let length = u16::from_le_bytes(take(&mut bytes)?);
            let text = bytes.split_off(..usize::from(length));
            let text =
                (text.and_then(|text| str::from_utf8(text).ok())).ok_or_else(impossible_header)?;
            if self.scheme() == Scheme::Table {
                let hashes = (0..self.k()).map(|_| take(&mut bytes).map(u64::from_le_bytes));
                self.assign(text, &hashes.collect::<Result<Vec<_>, _>>()?)?;
            } else {
                formulas.push(text.to_owned());
            }
        }
        match formulas.is_empty() {
            true => Ok(()),
            false => self.set_formulas(formulas),
        }
    }
}

fn check_length(text: &str) -> Result<(), Error> {
    (text.len() <= MAX_TEXT_BYTES)
        .then_some(())
        .ok_or(Error::TextTooLong)
}
