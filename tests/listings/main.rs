//! The files in `lessons/code` do what the `code` picture shows, and the sound ones what the
//! engine does. `.ci/listings` runs the tests that need Python and Java.
//!
//! For each case, `call.py` and `Call.java` read a line with the listing's name, k, the bitstring
//! and the item, parted by tabs. They write the bitstring afterwards, and what was returned.

mod call;

use std::io::{Seek, Write};
use std::process::Command;
use std::sync::{Arc, LazyLock};

use bloomtutor::course::Language;
use bloomtutor::course::lesson::{Lesson, Origin, Replay};
use bloomtutor::course::picture::{BitStore, Code, Listing, Picture, Touch};
use bloomtutor::host::Native;
use bloomtutor::session::Scene;
use pollster::FutureExt;
use strum::VariantArray;

const FILMS: [&str; 3] = ["Titanic", "Avatar", "The Godfather"];
const STRANGERS: [&str; 7] = ["Parasite", "Coco", "Up", "Rocky", "Heat", "Amélie", "\"\""];

/// One call of a listing, and the engine after the command that the listing stands for.
struct Case {
    code: Code,
    opening: Scene,
}

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let mut cases = Vec::new();
    for &listing in Listing::VARIANTS {
        let filters: &[&str] = match listing.store() {
            BitStore::Words => &["m=128 k=3 hash=double", "m=201 k=7 hash=double"],
            _ => &["m=8 k=2 hash=digests", "m=7 k=2 hash=digests"],
        };
        let name = listing.to_string();
        let mut commands = ["add", "query", "remove"].into_iter();
        let command = commands.find(|it| name.contains(it)).unwrap_or("hash");
        // The engine refuses to remove an item that answers no, and the listing does not ask.
        let strangers = STRANGERS.iter().filter(|_| command != "remove");
        let adds = FILMS.map(|film| format!("add {film}\n")).concat();
        let mut source = String::from("+++\nid = 'x'\ntitle = 'X'\n+++\n");
        for (index, item) in FILMS.iter().chain(strangers).enumerate() {
            for filter in filters {
                source += &format!(
                    "## {index} {filter}\n```run\nnew {filter}\n{adds}{command} {item}\n```\n\
                     ```show\ncode listing={listing}\n```\nText.\n"
                );
            }
        }
        let lesson = Arc::new(Lesson::parse(source, Origin::File("x.md".into())));
        let pages = Replay::new(lesson, Native::job()).pages().block_on();
        for page in pages.unwrap_or_else(|problems| panic!("{problems}")) {
            let Picture::Code(code) = page.picture else {
                panic!("{listing} shows no code");
            };
            let opening = page.opening.scene;
            cases.push(Case { code, opening });
        }
    }
    cases
});

impl Case {
    /// The bits afterwards and what was returned, as the picture has them.
    fn shown(&self) -> String {
        let end = self.code.moments.last().unwrap();
        let result = match self.code.listing {
            Listing::Mask => end.mask.unwrap().to_string(),
            Listing::Positions | Listing::PositionsSame => {
                format!("{:?}", end.touched(Touch::Chosen))
            }
            _ => end.answer.map(|it| it.to_string()).unwrap_or_default(),
        };
        format!("{} {result}", end.bitstring())
    }

    /// The same from the engine.
    fn expected(&self) -> String {
        let probe = self.opening.probe().unwrap();
        let result = match self.code.listing {
            Listing::Mask => {
                let mask = u64::from_str_radix(probe.mask.as_ref().unwrap(), 2);
                mask.unwrap().to_string()
            }
            Listing::Positions | Listing::PositionsSame => format!("{:?}", probe.positions),
            listing if listing.to_string().contains("query") => {
                probe.stopped_at.is_none().to_string()
            }
            _ => String::new(),
        };
        let bitstring = self.opening.filter.bitstring.as_ref().unwrap();
        format!("{bitstring} {result}")
    }

    fn request(&self) -> String {
        let Code { listing, item, .. } = &self.code;
        let (k, before) = (self.opening.filter.k, self.code.moments[0].bitstring());
        format!("{listing}\t{k}\t{before}\t{item}")
    }
}

fn assert_as_shown(program: &mut Command) {
    let mut requests = tempfile::tempfile().unwrap();
    for case in CASES.iter() {
        writeln!(requests, "{}", case.request()).unwrap();
    }
    requests.rewind().unwrap();
    let output = program.stdin(requests).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let replies: Vec<_> = str::from_utf8(&output.stdout).unwrap().lines().collect();
    assert_eq!(replies.len(), CASES.len());
    for (reply, case) in replies.iter().zip(CASES.iter()) {
        assert_eq!(*reply, case.shown(), "{}", case.request());
    }
}

#[test]
fn only_the_broken_listings_disagree_with_the_engine() {
    for &listing in Listing::VARIANTS {
        let mut cases = CASES.iter().filter(|case| case.code.listing == listing);
        let wrong = cases.find(|case| case.shown() != case.expected());
        let wrong = wrong.map(Case::request);
        assert_eq!(wrong.is_some(), listing.is_broken(), "{listing}: {wrong:?}");
    }
}

#[test]
fn every_line_that_runs_is_there_in_every_language() {
    for case in CASES.iter() {
        for &language in Language::VARIANTS {
            let lines = case.code.listing.lines(language);
            assert!(lines[0].text.contains("item"), "{:?}", lines[0]);
            for moment in &case.code.moments {
                assert!(lines.iter().any(|line| line.number == Some(moment.line)));
            }
        }
    }
}

#[test]
fn the_rust_listings_do_what_the_picture_shows() {
    for case in CASES.iter() {
        assert_eq!(call::call(case), case.shown(), "{}", case.request());
    }
}

#[test]
#[ignore = "needs Python and its mmh3 package"]
fn the_python_listings_do_what_the_picture_shows() {
    let mut python = Command::new("python3");
    python.env("PYTHONPATH", "lessons/code/python");
    assert_as_shown(python.args(["-B", "-X", "utf8", "tests/listings/call.py"]));
}

#[test]
#[ignore = "needs Java, with the compiled listings and Guava on CLASSPATH"]
fn the_java_listings_do_what_the_picture_shows() {
    assert_as_shown(Command::new("java").arg("Call"));
}
