//! The project as its next maintainer meets it: its layers, and a manual that is true.

mod layers;
mod manual;

use std::fs;
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Every file under `folder` with this extension, and its text.
fn files(folder: &Path, extension: &str) -> Vec<(PathBuf, String)> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| match path.extension() {
        None if path.is_dir() => files(&path, extension),
        Some(found) if found == extension => {
            vec![(path.clone(), fs::read_to_string(path).unwrap())]
        }
        _ => Vec::new(),
    };
    paths.flat_map(read).collect()
}
