//! Storage that lasts only as long as the program.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use super::{Lock, Reader, Storage};

/// Entries in memory, which clones share.
#[derive(Clone, Debug, Default)]
pub struct MemoryStorage(Arc<Mutex<Contents>>);

#[derive(Debug, Default)]
struct Contents {
    entries: BTreeMap<String, Vec<u8>>,
    locks: BTreeMap<String, Weak<()>>,
}

impl MemoryStorage {
    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes out the entry called `name`, or those in the folder of that name.
    fn take(&self, name: &str) -> Vec<(String, Vec<u8>)> {
        let folder = format!("{name}/");
        let entries = &mut self.contents().entries;
        (entries.extract_if(.., |key, _| key == name || key.starts_with(&folder))).collect()
    }
}

impl Storage for MemoryStorage {
    fn read(&self, name: &str) -> io::Result<Option<Reader>> {
        Ok(self.contents().entries.get(name).map(|bytes| Reader {
            length: bytes.len() as u64,
            bytes: Box::new(Cursor::new(bytes.clone())),
        }))
    }

    fn replace(
        &self,
        name: &str,
        contents: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut bytes = Vec::new();
        contents(&mut bytes)?;
        self.contents().entries.insert(name.to_owned(), bytes);
        Ok(())
    }

    fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let entries = &mut self.contents().entries;
        entries.entry(name.to_owned()).or_default().write_all(bytes)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.take(name);
        Ok(())
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let moved = self.take(from).into_iter();
        let renamed = moved.map(|(name, bytes)| (name.replacen(from, to, 1), bytes));
        self.contents().entries.extend(renamed);
        Ok(())
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let child = |name: &String| {
            let mut parts = name.split('/');
            let is_within = folder
                .split_terminator('/')
                .all(|part| parts.next() == Some(part));
            parts.next().filter(|_| is_within).map(str::to_owned)
        };
        let names: BTreeSet<_> = self.contents().entries.keys().filter_map(child).collect();
        Ok(names.into_iter().collect())
    }

    fn lock(&self, name: &str, _patience: Duration) -> io::Result<Option<Lock>> {
        let locks = &mut self.contents().locks;
        let holder = locks.entry(name.to_owned()).or_default();
        Ok((holder.strong_count() == 0).then(|| {
            let lock = Arc::new(());
            *holder = Arc::downgrade(&lock);
            Box::new(lock) as Lock
        }))
    }

    fn location(&self) -> String {
        "memory".to_owned()
    }
}
