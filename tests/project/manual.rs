//! What the README and `docs/` show must work.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use bloomtutor::app::{Key, LessonScreen, Offscreen, Settings};
use bloomtutor::course::lesson::Course;
use bloomtutor::host::handout::{self, Palette};
use bloomtutor::session::COMMANDS;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::{files, root};

fn pages() -> Vec<(PathBuf, String)> {
    let readme = root().join("README.md");
    let text = fs::read_to_string(&readme).unwrap();
    [vec![(readme, text)], files(&root().join("docs"), "md")].concat()
}

/// Each fenced block's language and content.
fn blocks(page: &str) -> Vec<(String, String)> {
    let events: Vec<_> = Parser::new(page).collect();
    let block = |pair: &[Event]| match pair {
        [
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))),
            Event::Text(text),
        ] => Some((language.to_string(), text.to_string())),
        _ => None,
    };
    events.windows(2).filter_map(block).collect()
}

fn succeeds(folder: &Path, shell_line: &str) {
    let program = Path::new(env!("CARGO_BIN_EXE_bloomtutor"))
        .parent()
        .unwrap();
    let output = Command::new("sh")
        .args(["-c", shell_line])
        .current_dir(folder)
        .env(
            "PATH",
            format!("{}:{}", program.display(), env::var("PATH").unwrap()),
        )
        .env("BLOOMTUTOR_HOME", folder.join("state"))
        .stdin(Stdio::null())
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{shell_line}\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
}

#[test]
#[cfg_attr(not(unix), ignore = "the examples are written for a POSIX shell")]
fn every_example_runs() {
    let mut examples = 0;
    for (_, page) in pages() {
        let folder = tempfile::tempdir().unwrap();
        for (language, text) in blocks(&page) {
            fs::write(folder.path().join("example"), &text).unwrap();
            let lines = match language.as_str() {
                "console" => text
                    .lines()
                    .filter_map(|line| line.strip_prefix("$ "))
                    .collect(),
                "bloomtutor" => vec!["bloomtutor run example"],
                "markdown" => vec!["bloomtutor check ./example"],
                _ => Vec::new(),
            };
            examples += lines.len();
            lines
                .into_iter()
                .for_each(|line| succeeds(folder.path(), line));
        }
    }
    assert!(examples > 20, "only {examples} examples were found");
}

#[test]
fn every_link_leads_to_a_file() {
    for (path, page) in pages() {
        for event in Parser::new(&page) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
                && let Some(file) = dest_url
                    .split('#')
                    .next()
                    .filter(|file| !file.is_empty() && !file.contains("://"))
            {
                assert!(
                    path.with_file_name(file).exists(),
                    "{} links to {file}",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn every_playground_command_is_in_the_reference() {
    let reference = fs::read_to_string(root().join("docs/commands.md")).unwrap();
    for command in COMMANDS {
        assert!(
            reference.contains(&format!("`{}", command.name)),
            "{}",
            command.name
        );
    }
}

#[test]
fn the_readmes_picture_is_what_the_app_draws() {
    let lesson = LessonScreen::new(Course::built_in().find("first-filter").unwrap(), None);
    let settings = Settings {
        motion: true,
        ..Settings::still()
    };
    let mut app = Offscreen::new(settings, Some(Box::new(lesson)));
    let mut frames = Vec::new();
    // Records whatever is moving, and then holds its last frame.
    let mut record = |app: &mut Offscreen, tick: u64, hold: u64| {
        let [tick, hold] = [tick, hold].map(Duration::from_millis);
        while !app.is_idle() {
            frames.push((app.buffer().clone(), tick));
            app.wait(tick);
        }
        frames.push((app.buffer().clone(), hold));
        frames.len() - 1
    };
    let race_over = record(&mut app, 125, 3000);
    assert!(app.text().contains("With a Bloom filter"));
    record(app.press(Key::PageDown).press(Key::PageDown), 300, 3000);
    record(app.press(Key::PageDown), 300, 2500);
    record(app.enter("3"), 300, 3000);
    assert!(app.text().contains("01100100"));
    let drawn = handout::animated_svg(&frames, race_over, Palette::TERMINAL);
    assert!(drawn.len() < 150_000, "{} bytes", drawn.len());
    let path = root().join("docs/picture.svg");
    if env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
        fs::write(&path, &drawn).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == drawn,
        "run INSTA_UPDATE=always cargo test --test project"
    );
}
