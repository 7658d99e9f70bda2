//! Imports only point down.

use crate::{files, root};

/// From the bottom up.
const LAYERS: [&[&str]; 6] = [
    &["filter"],
    &["session"],
    &["question", "prose"],
    &["lesson", "interview", "grader", "lab", "progress"],
    &["tui", "plain", "handout"],
    &["cli", "lib", "main"],
];

fn height(module: &str) -> usize {
    let height = LAYERS.iter().position(|layer| layer.contains(&module));
    height.unwrap_or_else(|| panic!("{module} is in no layer"))
}

#[test]
#[ignore = "some modules have yet to move to their layers"]
fn no_module_uses_a_layer_above_its_own() {
    let source = root().join("src");
    for (path, text) in files(&source, "rs") {
        let top = path
            .strip_prefix(&source)
            .unwrap()
            .iter()
            .next()
            .unwrap()
            .to_str()
            .unwrap();
        for after in text.split("crate::").skip(1) {
            let named = match after.strip_prefix('{') {
                Some(group) => group.split('}').next().unwrap(),
                None => after
                    .split(|c: char| !c.is_ascii_lowercase())
                    .next()
                    .unwrap(),
            };
            for used in named.split(',').map(str::trim) {
                assert!(
                    height(used) <= height(top.trim_end_matches(".rs")),
                    "{} uses {used}",
                    path.display()
                );
            }
        }
    }
}
