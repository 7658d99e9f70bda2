//! Imports only point down, and only the host touches the machine.

use crate::{files, root};

/// From the bottom up.
const LAYERS: [&str; 7] = ["filter", "text", "session", "course", "view", "app", "host"];

/// These build for wasm32 and fail only when they run, so that build cannot rule them out.
const MACHINE: [&str; 8] = [
    "fs::",
    "thread::",
    "env::",
    "process::",
    "io::stdin",
    "io::stdout",
    "Instant",
    "SystemTime",
];

/// Each source file's name, the index of its layer, and its code without comments or tests.
fn sources() -> Vec<(String, usize, String)> {
    let mut sources = Vec::new();
    for (height, layer) in LAYERS.iter().enumerate() {
        for (path, text) in files(&root().join("src").join(layer), "rs") {
            let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
            let code = lines.filter(|line| !line.trim_start().starts_with("//"));
            sources.push((path.display().to_string(), height, code.collect()));
        }
    }
    sources
}

#[test]
fn no_module_uses_a_layer_above_its_own() {
    for (name, height, code) in sources() {
        assert!(!code.contains("crate::{"), "{name} groups its layers");
        for above in &LAYERS[height + 1..] {
            let path = format!("crate::{above}");
            assert!(!code.contains(&path), "{name} uses {above}");
        }
    }
}

#[test]
fn only_the_host_touches_the_machine() {
    for (name, height, code) in sources() {
        let used = MACHINE.iter().find(|path| code.contains(**path));
        assert!(
            LAYERS[height] == "host" || used.is_none(),
            "{name} uses {used:?}"
        );
    }
}
