//! The items of an added file, kept as one string and indexed only when first asked about.

use std::sync::OnceLock;

use hashbrown::HashTable;
use xxhash_rust::xxh3::xxh3_64;

/// The most text, a line feed an item included, that is remembered of one file. A 16 MiB file
/// fits in any encoding.
pub const MAX_FILE_BYTES: u64 = 24 << 20;

/// The items of one added file.
#[derive(Default)]
pub struct FileText {
    /// Each item, then a line feed.
    text: String,
    index: OnceLock<HashTable<Distinct>>,
}

struct Distinct {
    start: u32,
    copies: u32,
}

impl From<String> for FileText {
    fn from(text: String) -> Self {
        Self {
            text,
            index: OnceLock::new(),
        }
    }
}

impl FileText {
    pub fn extend(&mut self, items: &[&str]) {
        for item in items {
            self.text.push_str(item);
            self.text.push('\n');
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// A hash of the text, by which ledgers and storage refer to it.
    pub fn id(&self) -> u64 {
        xxh3_64(self.text.as_bytes())
    }

    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.text.split_terminator('\n')
    }

    pub fn bytes(&self) -> u64 {
        self.text.len() as u64
    }

    pub fn is_indexed(&self) -> bool {
        self.index.get().is_some()
    }

    /// How many of the file's lines are this item.
    pub fn copies(&self, item: &str) -> u64 {
        let index = self.index.get_or_init(|| self.build_index());
        let found = index.find(xxh3_64(item.as_bytes()), |line| {
            self.holds(line, item.as_bytes())
        });
        found.map_or(0, |line| line.copies.into())
    }

    fn holds(&self, line: &Distinct, item: &[u8]) -> bool {
        let rest = self.text.as_bytes()[line.start as usize..].strip_prefix(item);
        rest.is_some_and(|rest| rest.starts_with(b"\n"))
    }

    fn build_index(&self) -> HashTable<Distinct> {
        let text = self.text.as_bytes();
        let ends = || memchr::memchr_iter(b'\n', text);
        let rehash = |line: &Distinct| {
            let rest = &text[line.start as usize..];
            xxh3_64(&rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())])
        };
        // Short lines must repeat, so their number says little about the distinct ones.
        let mut index = HashTable::with_capacity(ends().count().min(text.len() / 8));
        let mut start = 0;
        for end in ends() {
            let item = &text[start..end];
            let line = index.entry(xxh3_64(item), |line| self.holds(line, item), rehash);
            line.or_insert(Distinct {
                start: start as u32,
                copies: 0,
            })
            .get_mut()
            .copies += 1;
            start = end + 1;
        }
        index
    }
}
