//! Finds lessons by name, and reads people's own lesson files.

use std::path::Path;
use std::sync::Arc;

use super::files;
use crate::course::lesson::{Course, Lesson, Origin};
use crate::session::files::FileError;

const MAX_FILE_BYTES: u64 = 1 << 20;

/// Reads and parses a lesson file.
pub fn read(path: &Path) -> Result<Lesson, FileError> {
    let source = files::read_text(path, MAX_FILE_BYTES)?;
    Ok(Lesson::parse(source, Origin::File(path.to_owned())))
}

/// A lesson by id, number or path.
pub fn find(name: &str) -> anyhow::Result<Arc<Lesson>> {
    let path = files::expand_home(name);
    match Course::built_in().find(name) {
        Err(_) if path.exists() || name.contains(['/', '\\', '.']) => Ok(Arc::new(read(&path)?)),
        found => Ok(found?),
    }
}
