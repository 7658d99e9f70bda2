//! The lines that a check sends.

use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::item::{Item, KeyStyle};

/// The first word of a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Verb {
    New,
    Add,
    Query,
    Stats,
    Reload,
    Save,
    Load,
    /// Asks an adapter how many bytes the filter takes.
    Memory,
}

/// One line. Only `add` and `query` use the item.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Request {
    pub verb: Verb,
    pub item: Item,
}

impl Request {
    pub fn has_item(self) -> bool {
        matches!(self.verb, Verb::Add | Verb::Query)
    }
}

/// Lines with one verb, over consecutive items.
#[derive(Debug, Clone, PartialEq)]
pub struct Batch {
    pub verb: Verb,
    pub items: Range<u32>,
}

impl Batch {
    pub fn requests(&self) -> impl Iterator<Item = Request> + use<> {
        let verb = self.verb;
        self.items.clone().map(move |number| Request {
            verb,
            item: Item(number),
        })
    }
}

/// All the input of one run of the program: `new`, then the rest.
#[derive(Debug, Clone, PartialEq)]
pub struct Script {
    pub capacity: u32,
    pub target: f64,
    pub style: KeyStyle,
    /// Whether `new` and `seen` are held to the rules. Only one check does so, so that a bug
    /// there fails just that one.
    pub judges_adds: bool,
    /// The items in the filter that `load` reads.
    pub loaded: Range<u32>,
    /// Where `save` writes and `load` reads.
    file: PathBuf,
    batches: Vec<Batch>,
}

impl Script {
    pub fn new(capacity: u32, target: f64) -> Self {
        let empty = Self {
            capacity,
            target,
            style: KeyStyle::Scrambled,
            judges_adds: false,
            loaded: 0..0,
            file: PathBuf::new(),
            batches: Vec::new(),
        };
        empty.then(Verb::New, 0..1)
    }

    pub fn add(self, items: Range<u32>) -> Self {
        self.then(Verb::Add, items)
    }

    pub fn query(self, items: Range<u32>) -> Self {
        self.then(Verb::Query, items)
    }

    pub fn stats(self) -> Self {
        self.then(Verb::Stats, 0..1)
    }

    pub fn reload(self) -> Self {
        self.then(Verb::Reload, 0..1)
    }

    pub fn memory(self) -> Self {
        self.then(Verb::Memory, 0..1)
    }

    pub fn save(mut self, file: &Path) -> Self {
        self.file = file.into();
        self.then(Verb::Save, 0..1)
    }

    /// Reads a filter that another run saved after adding `items`.
    pub fn load(mut self, file: &Path, items: Range<u32>) -> Self {
        (self.file, self.loaded) = (file.into(), items);
        self.then(Verb::Load, 0..1)
    }

    pub fn styled(self, style: KeyStyle) -> Self {
        Self { style, ..self }
    }

    pub fn judging_adds(mut self) -> Self {
        self.judges_adds = true;
        self
    }

    fn then(mut self, verb: Verb, items: Range<u32>) -> Self {
        match self.batches.last_mut() {
            Some(last) if last.verb == verb && last.items.end == items.start => {
                last.items.end = items.end;
            }
            _ => self.batches.push(Batch { verb, items }),
        }
        self
    }

    /// The same `new` line, followed by `requests`.
    pub fn with_only(&self, requests: &[Request]) -> Self {
        let mut start = self.clone();
        start.batches.truncate(1);
        requests.iter().fold(start, |script, request| {
            script.then(request.verb, request.item.0..request.item.0 + 1)
        })
    }

    pub fn batches(&self) -> &[Batch] {
        &self.batches
    }

    pub fn requests(&self) -> impl Iterator<Item = Request> {
        self.batches.iter().flat_map(Batch::requests)
    }

    pub fn lines(&self) -> usize {
        self.batches.iter().map(|batch| batch.items.len()).sum()
    }

    /// How many lines have this verb.
    pub fn count(&self, verb: Verb) -> usize {
        let batches = self.batches.iter().filter(|batch| batch.verb == verb);
        batches.map(|batch| batch.items.len()).sum()
    }

    /// A line as a report shows it.
    pub fn label(&self, request: Request) -> String {
        match request.verb {
            Verb::New => format!("new {} {}", self.capacity, self.target),
            verb if request.has_item() => format!("{verb} {}", request.item.label(self.style)),
            verb @ (Verb::Save | Verb::Load) => format!("{verb} FILE"),
            verb => verb.to_string(),
        }
    }

    /// Writes every line, about a pipeful at a time.
    pub fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        const CHUNK: usize = 60_000;
        let mut chunk = Vec::new();
        for request in self.requests() {
            match request.verb {
                Verb::Add => chunk.extend_from_slice(b"add "),
                Verb::Query => chunk.extend_from_slice(b"query "),
                verb @ (Verb::Save | Verb::Load) => {
                    write!(chunk, "{verb} {}", self.file.display())?
                }
                _ => chunk.extend_from_slice(self.label(request).as_bytes()),
            }
            if request.has_item() {
                request.item.write(self.style, &mut chunk);
            }
            chunk.push(b'\n');
            if chunk.len() >= CHUNK {
                out.write_all(&chunk)?;
                chunk.clear();
            }
        }
        out.write_all(&chunk)
    }
}
