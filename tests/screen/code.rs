//! Code beside the bits.

use bloomtutor::app::Key;
use bloomtutor::course::Language;
use bloomtutor::course::picture::{BitStore, Listing};
use strum::VariantArray;

use crate::pictures::showing;
use crate::{App, Looking, styled};

const SMALL: &str = "add Titanic\nadd Avatar\nhash Dune";
const WORDS: &str = "new m=128 k=3 hash=double\nadd Avatar\nadd Coco\nhash Titanic";

#[test]
fn each_way_of_keeping_bits_has_its_look() {
    insta::assert_snapshot!("list", styled(&showing("code listing=query", SMALL)));
    insta::assert_snapshot!(
        "integer",
        styled(&showing("code listing=mask-query", SMALL))
    );
    insta::assert_snapshot!("words", styled(&showing("code listing=words-add", WORDS)));
}

#[test]
fn the_arrows_run_it_a_line_at_a_time() {
    let mut app = showing("code listing=query", SMALL);
    app.shows("▶             return False").shows("i = 2, 3");
    app.press(Key::Left).shows("Bit 3 is 0").hides("→ no");
    app.press(Key::Right).press(Key::Right).shows("▶ def might");
    app.press(Key::Right).shows("i = 2").hides("i = 2, 3");
}

#[test]
fn it_waits_for_the_learners_prediction() {
    let mut app = App::lesson("first-filter", "query-in-code");
    app.shows("▶ def might").hides("→ no").hides("←→ line");
    app.enter("a").shows("→ no");
}

#[test]
fn the_language_carries_to_other_steps_and_launches() {
    let mut app = App::lesson("first-filter", "add-in-code");
    app.press(Key::Down).shows("void add(String item)");
    app.press(Key::PageDown).press(Key::PageDown);
    app.shows("boolean mightContain");
    // The arrows now belong to the question, but a click still chooses.
    app.click(18, 1).shows("fn might_contain").hides("→ no");
    let mut app = app.restarted();
    assert_eq!(app.progress().language(), Some(Language::Rust));
    app.press(Key::Enter).shows("fn might_contain");
}

#[test]
fn every_listing_is_whole_at_80_columns_and_survives_other_sizes() {
    for &listing in Listing::VARIANTS {
        let commands = match listing.store() {
            BitStore::Words => "new m=201 k=8 hash=double\nhash Titanic",
            _ => SMALL,
        };
        let mut app = showing(&format!("code listing={listing}"), commands);
        for &language in Language::VARIANTS {
            app.resize(80, 24);
            for line in listing.lines(language) {
                app.shows(line.text);
            }
            for (columns, rows) in [(60, 20), (61, 50), (131, 20), (240, 80)] {
                app.resize(columns, rows).shows(&format!("[{language}]"));
            }
            app.press(Key::Down);
        }
    }
}

#[test]
fn a_listing_names_the_filter_that_it_needs() {
    showing("code listing=words-add", SMALL).shows("hash=double");
    showing("code", SMALL).shows("needs listing=NAME");
}
