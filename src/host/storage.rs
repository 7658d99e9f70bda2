//! [`Storage`] in a folder of this machine.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{env, thread};

use etcetera::BaseStrategy;

use super::files;
use crate::session::storage::{Lock, Reader, Storage};
use crate::text::human;

const LOCK_RETRY: Duration = Duration::from_millis(1);

/// Where bloomtutor keeps its state: `BLOOMTUTOR_HOME`, or the platform's folder for it.
pub fn state_folder() -> PathBuf {
    let chosen = env::var_os("BLOOMTUTOR_HOME").filter(|folder| !folder.is_empty());
    match (chosen, etcetera::choose_base_strategy()) {
        (Some(folder), _) => folder.into(),
        (None, Ok(base)) => base
            .state_dir()
            .unwrap_or_else(|| base.data_dir())
            .join("bloomtutor"),
        (None, Err(_)) => ".bloomtutor".into(),
    }
}

/// A file for each entry. No file is held open but a lock, since Windows cannot replace one that is.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// The storage in this folder, which is created by the first write.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// The file that holds an entry.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    fn writable_path(&self, name: &str) -> io::Result<PathBuf> {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.0)).map(|()| path)
    }

    fn open_for_append(&self, name: &str) -> io::Result<File> {
        // Windows locks only a file that is open for reading or writing.
        let mut options = File::options();
        (options.append(true).read(true).create(true)).open(self.writable_path(name)?)
    }
}

impl Storage for Folder {
    fn read(&self, name: &str) -> io::Result<Option<Reader>> {
        let Some(file) = if_found(File::open(self.path(name)))? else {
            return Ok(None);
        };
        Ok(Some(Reader {
            length: file.metadata()?.len(),
            bytes: Box::new(file),
        }))
    }

    fn replace(
        &self,
        name: &str,
        contents: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        files::write_atomically(&self.writable_path(name)?, true, contents)
    }

    fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.open_for_append(name)?.write_all(bytes)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        let path = self.path(name);
        let removed = match path.is_dir() {
            true => fs::remove_dir_all(path),
            false => fs::remove_file(path),
        };
        if_found(removed).map(drop)
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.path(from), self.path(to))
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let entries = if_found(fs::read_dir(self.path(folder)))?.into_iter();
        let name = |entry: fs::DirEntry| entry.file_name().to_string_lossy().into_owned();
        entries.flatten().map(|entry| entry.map(name)).collect()
    }

    fn lock(&self, name: &str, patience: Duration) -> io::Result<Option<Lock>> {
        let (file, start) = (
            self.open_for_append(&format!("{name}.lock"))?,
            Instant::now(),
        );
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Some(Box::new(file))),
                Err(TryLockError::Error(error)) => return Err(error),
                Err(TryLockError::WouldBlock) if start.elapsed() >= patience => return Ok(None),
                Err(TryLockError::WouldBlock) => thread::sleep(LOCK_RETRY),
            }
        }
    }

    fn location(&self) -> String {
        human::path(&self.0)
    }
}

fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}
