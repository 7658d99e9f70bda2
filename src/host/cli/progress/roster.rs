//! Reads the files that a class handed in, and decides whose each one is.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::read;
use crate::course::progress::{Export, Progress};
use crate::text::human;

/// The students so far, and what there is to say about their files.
#[derive(Default)]
pub struct Roster {
    files: Vec<HandedIn>,
    /// One for each file or folder that could not be read.
    pub errors: Vec<anyhow::Error>,
    pub warnings: Vec<String>,
}

struct HandedIn {
    path: PathBuf,
    /// The name in the file or, failing that, the file's own.
    name: String,
    is_named: bool,
    progress: Progress,
}

impl Roster {
    /// Reads each file, and every file at any depth in each folder.
    pub fn read(paths: &[PathBuf]) -> Self {
        let mut roster = Self::default();
        for path in paths {
            match path.is_dir() {
                true => roster.add_folder(path, path),
                false => roster.add_file(path, path.parent().unwrap_or(path)),
            }
        }
        roster
    }

    /// Each student's name and progress, by name. Where two share a name, each gets their file's too.
    pub fn students(&self) -> Vec<(String, Progress)> {
        let student = |file: &HandedIn| {
            let namesakes = self.files.iter().filter(|other| other.has_name_of(file));
            let name = match namesakes.count() {
                1 => file.name.clone(),
                _ => format!("{} ({})", file.name, file.path.display()),
            };
            (name, file.progress.clone())
        };
        let mut students: Vec<_> = self.files.iter().map(student).collect();
        students.sort_by_cached_key(|(name, _)| name.to_lowercase());
        students
    }

    fn add_folder(&mut self, folder: &Path, top: &Path) {
        let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let mut entries = match entries.with_context(|| human::path(folder)) {
            Ok(entries) => entries,
            Err(error) => return self.errors.push(error),
        };
        // So that `ann.json` is read before its copy, `ann (1).json`.
        entries.sort_by_key(|entry| (entry.file_name().len(), entry.file_name()));
        for entry in entries {
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            match entry.file_type() {
                _ if is_hidden => {}
                Ok(kind) if kind.is_dir() => self.add_folder(&entry.path(), top),
                _ => self.add_file(&entry.path(), top),
            }
        }
    }

    fn add_file(&mut self, path: &Path, top: &Path) {
        let Export { name, progress } = match read(path) {
            Ok(export) => export,
            Err(error) => return self.errors.push(error),
        };
        let name = name.filter(|name| !name.trim().is_empty());
        let own_name = path.strip_prefix(top).unwrap_or(path).with_extension("");
        self.add(HandedIn {
            path: path.to_owned(),
            is_named: name.is_some(),
            name: name.map_or_else(|| own_name.display().to_string(), |name| name.trim().into()),
            progress: Progress {
                lessons: progress.lessons,
                ..Progress::default()
            },
        });
    }

    fn add(&mut self, mut file: HandedIn) {
        let earlier = self
            .files
            .iter_mut()
            .find(|other| other.is_same_student(&file));
        if let Some(kept) = earlier {
            if !kept.holds_all_of(&file)
                || file.is_named && !kept.is_named && file.holds_all_of(kept)
            {
                std::mem::swap(kept, &mut file);
            }
            let (left_out, kept) = (human::path(&file.path), human::path(&kept.path));
            return self.warnings.push(format!(
                "{left_out} is left out as a duplicate: {kept} holds all of its work"
            ));
        }
        let has_same_work = |other: &&HandedIn| other.has_work() && other.progress == file.progress;
        if let Some(other) = self.files.iter().find(has_same_work) {
            let (this, other) = (human::path(&file.path), human::path(&other.path));
            self.warnings.push(format!(
                "{this} is a duplicate of {other} under another name; both are reported"
            ));
        }
        self.files.push(file);
    }
}

impl HandedIn {
    fn has_name_of(&self, other: &Self) -> bool {
        self.name.to_lowercase() == other.name.to_lowercase()
    }

    fn has_work(&self) -> bool {
        !self.progress.lessons.is_empty()
    }

    /// Work carries its times to the millisecond, so no student's contains another's by chance.
    fn is_same_student(&self, other: &Self) -> bool {
        let may_be = match self.is_named && other.is_named {
            true => self.has_name_of(other),
            false => self.path == other.path || self.has_work() && self.progress == other.progress,
        };
        may_be && (self.holds_all_of(other) || other.holds_all_of(self))
    }

    fn holds_all_of(&self, other: &Self) -> bool {
        let mut both = self.progress.clone();
        both.merge(other.progress.clone());
        both == self.progress
    }
}
