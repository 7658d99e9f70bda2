//! The truth beside each answer, and the reports that tell it.

use bloomtutor::session::RowState;
use bloomtutor::session::Session;
use serde_json::json;

use crate::{assert_mentions, file, last, run, try_run, words};

const FILMS: &str = "add Titanic; add Avatar";
const STRICT: &str = "new n=10k p=1e-9";

#[test]
fn the_estimate_is_worked() {
    assert_mentions(&words(FILMS), "(3/8)² = 0.140625");
    assert_mentions(
        &words("fill 100; stats"),
        "unknown, since the filter is full",
    );
}

#[test]
fn a_false_positive_is_named_with_its_cause() {
    assert_eq!(
        words(&format!("{FILMS}; query Ratatouille")),
        "MAYBE, but never added: a false positive\n\
         \"Ratatouille\" → bits 6 and 5: all are set.\n\
         Its bits were set by \"Titanic\"."
    );
}

#[test]
fn a_false_negative_is_named_with_its_cause() {
    let script = format!("{FILMS}; add The Godfather; remove The Godfather");
    assert_mentions(&words(&script), "and lost \"Avatar\"");
    assert_eq!(
        last(&format!("{script}; query Avatar"))["verdict"],
        "false_negative"
    );
    assert_mentions(
        &words(&format!("{script}; why Avatar")),
        "cleared by removing \"The Godfather\"",
    );
    // Avatar's part in bit 2 was wiped out, and it is not lost a second time.
    let why = last(&format!("{script}; add Pulp Fiction; why Avatar"));
    assert_eq!(why["causes"][0]["set_by"], json!(["Pulp Fiction"]));
    assert_eq!(
        last(&format!("{script}; remove Titanic"))["lost"],
        json!([])
    );
}

#[test]
fn counters_survive_a_true_removal_but_not_a_false_one() {
    let films = format!("new kind=counting; {FILMS}; add The Godfather");
    assert_eq!(
        last(&format!("{films}; remove The Godfather"))["lost_count"],
        0
    );
    let report = words(&format!("{films}; remove Ratatouille"));
    assert_mentions(&report, "and lost \"Titanic\"");
    assert_mentions(&report, "it was a false positive");
    let stuck = format!(
        "new kind=counting{}; remove Avatar",
        "; add Avatar".repeat(15)
    );
    assert_mentions(&words(&stuck), "Stuck at 15");
    assert_eq!(last(&stuck)["copies"], 14);
}

#[test]
fn generated_keys_are_known_by_their_exact_spelling() {
    let mut session = Session::default();
    run(
        &mut session,
        &format!("{STRICT}; fill 10; fill 10; remove member-7"),
    );
    let members = ["member-0", "member-5", "member-19"];
    let others = [
        "member-7",
        "member-20",
        "member-05",
        "member-+5",
        "Member-5",
        "member-",
    ];
    for item in members.iter().chain(&others) {
        assert_eq!(
            run(&mut session, &format!("query {item}"))["added"],
            members.contains(item),
            "{item}"
        );
    }
    assert_eq!(session.summary().items, Some(19));
}

#[test]
fn integer_items_have_one_spelling_and_their_own_keys() {
    let mut session = Session::default();
    run(
        &mut session,
        "new n=1000 p=1e-6 item=long; fill 10; add 1k; add -3",
    );
    for item in ["007", "+1000", "1,000"] {
        assert_eq!(
            run(&mut session, &format!("query {item}"))["verdict"],
            "true_positive"
        );
    }
    let measured = run(&mut session, "measure 10");
    assert_eq!(
        (&measured["members"], &measured["false_positives"]),
        (&json!(1), &json!(0))
    );
    assert_eq!(
        run(&mut session, "hash 258")["hex"],
        "00 00 00 00 00 00 01 02"
    );
}

#[test]
fn measure_leaves_out_what_was_added() {
    let (_folder, path) = file("other-1\nother-2\nother-2\nother-100\nother-03\n");
    let measured = last(&format!(
        "{STRICT}; add other-2; add other-7; add-file {path}; measure 100"
    ));
    assert_eq!(
        (&measured["members"], &measured["false_positives"]),
        (&json!(3), &json!(0))
    );
    assert_eq!(
        last("fill 100; add other-0; measure 10")["false_positives"],
        9
    );
}

#[test]
fn a_long_list_of_losses_is_bounded_and_counted() {
    let mut session = Session::default();
    let removal = run(
        &mut session,
        "new m=1 k=1; fill 5000; add member-3; remove member-0",
    );
    assert_eq!(removal["lost_count"], 4999);
    assert_eq!(removal["lost"].as_array().unwrap().len(), 1000);
}

#[test]
fn why_points_out_a_lookalike() {
    let (_folder, path) = file("Up\n");
    let cases = [
        ("amélie", "Amélie"),
        ("Ame\u{301}lie", "Amélie"),
        ("UP", "Up"),
        ("Member-1", "member-1"),
    ];
    for (typed, added) in cases {
        let why = last(&format!(
            "{STRICT}; add Amélie; fill 5000; add-file {path}; why {typed}"
        ));
        assert_eq!(why["lookalike"], added);
    }
    assert_mentions(&words("add Amélie; why Ame\u{301}lie"), "accents");
}

#[test]
fn collide_tries_films_then_keys_and_knows_when_to_stop() {
    assert_eq!(last(&format!("{FILMS}; collide"))["item"], "Ratatouille");
    assert_ne!(
        last(&format!("{FILMS}; add Ratatouille; collide"))["item"],
        "Ratatouille"
    );
    let mut session = Session::default();
    let found = run(&mut session, "new n=1000 p=1e-5; fill 1000; collide");
    let index: u64 = found["item"]
        .as_str()
        .unwrap()
        .strip_prefix("other-")
        .unwrap()
        .parse()
        .unwrap();
    assert_eq!(
        run(&mut session, &format!("measure {index}"))["false_positives"],
        0
    );
    assert_eq!(
        run(&mut session, &format!("measure {}", index + 1))["false_positives"],
        1
    );
    assert_mentions(&words("collide"), "the filter is empty");
    assert_mentions(
        &words(&format!("{STRICT}; add x; collide")),
        "No false positive in 1,000,",
    );
}

#[test]
fn combining_keeps_the_truth_and_estimates_the_overlap() {
    let two = "new n=10k p=1%; fill 3000; add A; use b; fill 1000; add B";
    let mut session = Session::default();
    let union = run(&mut session, &format!("{two}; union a"));
    assert!((union["overlap"].as_f64().unwrap() - 1000.0).abs() < 50.0);
    assert_eq!(union["filter"]["items"], 3002);
    assert_eq!(run(&mut session, "fill 1")["first"], "member-3000");
    assert_eq!(
        run(&mut session, "undo; undo; intersect a")["filter"]["items"],
        1000
    );
    for (item, added) in [
        ("member-999", true),
        ("member-1000", false),
        ("A", false),
        ("B", false),
    ] {
        assert_eq!(run(&mut session, &format!("query {item}"))["added"], added);
    }
}

#[test]
fn endless_unions_keep_the_truth() {
    let script = format!(
        "add x; use b{}; query y",
        "; union a; use a; union b; use b".repeat(200)
    );
    let outcome = last(&script);
    assert_eq!(
        (&outcome["added"], &outcome["filter"]["items"]),
        (&json!(false), &json!(1))
    );
}

#[test]
fn a_range_is_listed_with_the_members_that_remain_of_it() {
    for (script, label, count, state) in [
        (
            "fill 3; use b; add Up; intersect a",
            "member-0 … member-2",
            0,
            RowState::Removed,
        ),
        (
            "new kind=counting m=64 k=3; fill 90k; use b; add Up; remove Up; intersect a",
            "member-0 … member-89999",
            0,
            RowState::Removed,
        ),
        (
            "fill 3; use b; union a; intersect a",
            "member-0 … member-2",
            3,
            RowState::Present,
        ),
        (
            "fill 3; remove member-1",
            "2 of member-0 … member-2",
            2,
            RowState::Present,
        ),
        (
            "fill 3; use b; add member-1; add Up; intersect a",
            "1 of member-0 … member-2",
            1,
            RowState::Present,
        ),
        (
            "fill 90k; use b; add Up; intersect a",
            "what remains of member-0 … member-89999",
            0,
            RowState::Present,
        ),
    ] {
        let mut session = Session::default();
        run(&mut session, &format!("new m=64 k=3; {script}"));
        let row = session.scene(None).ledger.pop().unwrap();
        assert_eq!(
            (&*row.label, row.count, row.state),
            (label, count, state),
            "{script}"
        );
    }
}

/// The first search after a `use` goes through every item, and later ones use the index.
#[test]
fn the_index_finds_what_going_through_every_item_finds() {
    let lines: String = (0..700)
        .map(|number| format!("Film {}\n", number % 600))
        .collect();
    let (_folder, path) = file(lines + "member-3\nAMÉLIE\n");
    for shape in [
        "m=9000 k=3",
        "kind=counting m=3000 k=2",
        "kind=blocked m=9000",
        "kind=cuckoo m=4096",
        "kind=scalable n=200",
    ] {
        let mut indexed = Session::default();
        run(
            &mut indexed,
            &format!("new {shape}; use other; use a; add Film 5; fill 300; add-file {path}"),
        );
        let mut scanned = indexed.clone();
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..150 {
            let number = random.u32(0..700);
            let item = match random.u32(0..9) {
                0 => "amélie".to_owned(),
                1..3 => format!("film {number}"),
                3..6 => format!("Film {number}"),
                _ => format!("member-{number}"),
            };
            let script = match random.u32(0..9) {
                0 => format!("add {item}"),
                1 => "fill 30".to_owned(),
                2 if number.is_multiple_of(4) => "fill 2; why Up; undo".to_owned(),
                2..6 => format!("remove {item}"),
                _ => format!("why {item}"),
            };
            run(&mut scanned, "use other; use a");
            let [indexed, scanned] = [&mut indexed, &mut scanned].map(|session| {
                try_run(session, &script).map(|outcome| serde_json::to_value(outcome).unwrap())
            });
            assert_eq!(indexed, scanned, "{script}, with {shape}");
        }
    }
}
