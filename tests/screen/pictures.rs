//! What a picture says is true of its filter.

use std::sync::Arc;

use bloomtutor::app::{Key, LessonScreen};
use bloomtutor::course::lesson::{Lesson, Origin};

use crate::{App, Looking};

/// A lesson of one step, which runs `commands`, shows `picture`, and goes on with `rest`.
pub fn one_step(picture: &str, commands: &str, rest: &str) -> Arc<Lesson> {
    let source = format!(
        "+++\nid = 'x'\ntitle = 'X'\n+++\n## Step\n```run\n{commands}\n```\n```show\n{picture}\n```\n{rest}"
    );
    Arc::new(Lesson::parse(source, Origin::File("x.md".into())))
}

/// The app on such a step, with a word of text.
pub fn showing(picture: &str, commands: &str) -> App {
    App::on(LessonScreen::new(
        one_step(picture, commands, "Text."),
        None,
    ))
}

#[test]
fn the_pairs_grid_names_the_filters_own_hashes() {
    showing("pairs", "add Titanic").shows("row: SHA-256");
    showing("pairs", "new m=8 k=2 hash=mixed\nadd Titanic")
        .shows("row: probe 0")
        .hides("SHA-256");
}

#[test]
fn the_working_gives_each_schemes_own_rule() {
    showing("hashing", "new m=1000 k=3\nhash Titanic")
        .shows("mix(h1 + i·(h2 | 1)), scaled to 1,000 positions");
    showing("hashing", "new m=1000 k=3 hash=double\nhash Titanic")
        .shows("(h1 + i·h2, without its sign bit) mod 1,000");
    showing(
        "hashing",
        "new n=10 p=1% kind=scalable\nfill 25\nhash Titanic",
    )
    .shows("scaled to each layer's positions")
    .shows("layer 2")
    .hides("layer 3");
}

#[test]
fn the_projector_shows_the_note_beside_the_and_whole() {
    let mut app = App::presenting("bitstring");
    for _ in 0..40 {
        if app.resize(140, 40).text().contains("≠ mask") {
            break;
        }
        app.press(Key::Char(' '));
    }
    for width in 80..200 {
        app.resize(width, 30).shows("≠ mask");
    }
}

#[test]
fn an_avalanche_counts_the_bits_that_flip_for_each_letter() {
    use sha2::{Digest, Sha256};
    let start = |text: &str| u64::from_be_bytes(Sha256::digest(text)[..8].try_into().unwrap());
    let tally = |text| format!("{} of 64", (start("Titanic") ^ start(text)).count_ones());
    let mut app = showing("avalanche", "hash Titanic");
    app.shows("Titanid").shows(&tally("Titanid"));
    app.press(Key::Left)
        .shows("Titanjc")
        .shows(&tally("Titanjc"));
}
