//! Where the app keeps its own state, and the rules that every stored format follows.
//!
//! A format carries a version, and a newer one is left alone. Only contents that are proved wrong
//! count as damage, and damage is set aside rather than deleted.

mod memory;

use std::fmt::Debug;
use std::io::{self, Read, Write};
use std::time::Duration;

pub use memory::MemoryStorage;

/// Named entries of bytes. A `/` in a name puts the entry in a folder, which needs no creating.
pub trait Storage: Debug + Send + Sync {
    /// Opens an entry, if there is one.
    fn read(&self, name: &str) -> io::Result<Option<Reader>>;

    /// Sets an entry to what `contents` writes. A kill leaves the old entry or the new one.
    fn replace(
        &self,
        name: &str,
        contents: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()>;

    /// Adds to the end of an entry, new or not. A kill may leave only the first of the bytes.
    fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()>;

    /// Removes an entry or a whole folder, if it exists.
    fn remove(&self, name: &str) -> io::Result<()>;

    /// Gives an entry or a whole folder a name that is not in use.
    fn rename(&self, from: &str, to: &str) -> io::Result<()>;

    /// The entries and folders directly in `folder`, or at the top if that is empty.
    fn list(&self, folder: &str) -> io::Result<Vec<String>>;

    /// Takes a lock, or returns `None` if another copy of the app still has it after `patience`.
    fn lock(&self, name: &str, patience: Duration) -> io::Result<Option<Lock>>;

    /// Where a user would find these entries, as printable text.
    fn location(&self) -> String;
}

/// An entry that is open for reading.
pub struct Reader {
    /// Its contents.
    pub bytes: Box<dyn Read>,
    /// How many bytes there are.
    pub length: u64,
}

/// Holds a lock until it is dropped.
pub type Lock = Box<dyn Debug + Send + Sync>;

/// Why something stored could not be loaded.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// It was read, and is wrong.
    #[error("{0}")]
    Damaged(String),
    /// It may well be sound, and must be left as it is: it is unreadable for now, needs more
    /// memory than there is, or comes from a newer release.
    #[error(transparent)]
    Unavailable(#[from] io::Error),
}

impl LoadError {
    pub(crate) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}

/// Refuses a format that is newer than the `latest` that this release knows.
pub(crate) fn check_version(version: u32, latest: u32) -> io::Result<()> {
    if version > latest {
        let reason =
            format!("it was written by a newer bloomtutor (format {version}); upgrade to read it");
        return Err(io::Error::other(reason));
    }
    Ok(())
}

/// The whole of an entry, if there is one.
pub fn read_all(storage: &dyn Storage, name: &str) -> io::Result<Option<Vec<u8>>> {
    let Some(mut entry) = storage.read(name)? else {
        return Ok(None);
    };
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(entry.length as usize)?;
    entry.bytes.read_to_end(&mut bytes).map(|_| Some(bytes))
}

/// Sets an entry to `bytes`, whole or not at all.
pub fn write_all(storage: &dyn Storage, name: &str, bytes: &[u8]) -> io::Result<()> {
    storage.replace(name, &mut |out| out.write_all(bytes))
}

/// Renames a damaged entry or folder from `a.json` to `a.damaged-1.json`, and returns that name.
pub(crate) fn set_aside(storage: &dyn Storage, name: &str) -> io::Result<String> {
    let (stem, extension) = name.split_at(name.find('.').unwrap_or(name.len()));
    let taken = storage.list("")?;
    let aside = (1u64..)
        .map(|number| format!("{stem}.damaged-{number}{extension}"))
        .find(|aside| !taken.contains(aside))
        .expect("the numbers outlast the names in use");
    storage.rename(name, &aside).map(|()| aside)
}
