//! The interface that `ProgressStore` replaces. It goes once its callers have moved.
#![allow(missing_docs)]
use super::{Progress, ProgressStore};
use crate::host::storage::Folder;
pub use crate::host::storage::state_folder;
use std::path::{Path, PathBuf};
#[derive(Debug)]
pub struct Store(ProgressStore, PathBuf);
impl Store {
    pub fn open(folder: &Path) -> Self {
        Self(
            ProgressStore::open(std::sync::Arc::new(Folder::new(folder))),
            folder.to_owned(),
        )
    }
    pub fn peek(folder: &Path) -> Progress {
        ProgressStore::peek(&Folder::new(folder))
    }
    pub fn folder(&self) -> &Path {
        &self.1
    }
}
impl std::ops::Deref for Store {
    type Target = ProgressStore;
    fn deref(&self) -> &ProgressStore {
        &self.0
    }
}
impl std::ops::DerefMut for Store {
    fn deref_mut(&mut self) -> &mut ProgressStore {
        &mut self.0
    }
}
