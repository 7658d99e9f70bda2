//! Filters as textbooks state them. Every expected value was worked out by hand.

use bloomtutor::filter::Filter;
use bloomtutor::session::{Command, Session};
use serde_json::json;

use super::{assert_mentions, file, last, refusal, run, state, try_run, words};

const FORMULAS: &str = r#"new m=5 h1="x mod 5" h2="(2x + 3) mod 5" bit0=left"#;
const TABLE: &str = "new m=10 k=3 hash=table bit0=left; assign geeks = 1 4 7; \
                     assign nerd = 3, 4, 5; assign cat = {1, 3, 7}; add geeks; add nerd";

#[test]
fn formulas_give_the_books_bits_and_its_false_positive() {
    let answer = last(&format!("{FORMULAS}; add 9; add 11; why 16"));
    assert_eq!(answer["filter"]["bitstring"], "11001");
    assert_eq!(answer["mask"], "11000");
    assert_eq!(answer["verdict"], "false_positive");
    assert_eq!(answer["causes"][0]["set_by"], json!(["9", "11"]));
    assert_eq!(answer["working"][1], "(2·16 + 3) mod 5 = 0");
    let range = last(&format!("{FORMULAS}; add 9; add 11; query-range 1..20"));
    assert_eq!(
        (&range["queries"], &range["maybe"]),
        (&json!(20), &json!(8))
    );
    assert_eq!(range["false_positives"], json!([1, 4, 6, 14, 16, 19]));
    assert_eq!(last(&format!("{FORMULAS}; add 9; collide"))["item"], "4");
}

#[test]
fn counters_count_and_a_removal_names_who_is_lost() {
    let added = format!("{FORMULAS} kind=counting; add 9; add 11");
    assert_mentions(&words(&added), "Counters 1 2 0 0 1");
    assert_eq!(last(&format!("{added}; remove 16"))["lost"], json!(["11"]));
    let undone = last(&format!("{added}; remove 9; undo"));
    assert_eq!(undone["filter"]["counters"], json!([1, 2, 0, 0, 1]));
}

#[test]
fn an_item_that_a_formula_cannot_place_changes_nothing() {
    let (_folder, path) = file("1\n2\n3\n4\n");
    let mut session = Session::default();
    run(&mut session, "new m=7 h1=12 // (x - 3); add 5");
    let before = state(&session);
    let files = [format!("add-file {path}"), format!("query-file {path}")];
    let typed = ["add 3", "query 3", "remove 3", "fill 9", "query-range 0..9"];
    for line in files.iter().map(String::as_str).chain(typed) {
        let error = try_run(&mut session, line).unwrap_err().to_string();
        assert_mentions(
            &error,
            "h1(3) = 12 // (3 - 3) cannot be worked out: it divides by zero",
        );
        assert_eq!(state(&session), before, "{line}");
    }
}

#[test]
fn a_table_places_only_what_was_assigned() {
    let found = last(&format!("{TABLE}; collide"));
    assert_eq!(found["filter"]["bitstring"], "0101110100");
    assert_eq!(found["item"], "cat");
    assert_eq!(
        last(&format!("{TABLE}; assign cat = 0 1 2; query cat"))["maybe"],
        false
    );
    assert_eq!(
        last(&format!("{TABLE}; assign cat = 0 1 2; undo; query cat"))["maybe"],
        true
    );
    let joined = format!("{TABLE}; use b; assign dog = 0 0 9; add dog; use a; union b; why dog");
    assert_eq!(last(&joined)["verdict"], "true_positive");
    for (line, cause) in [
        ("add dog 2 4 9", "assign dog = 2 4 9"),
        ("query Cat", "did you mean \"cat\""),
        ("assign dog = 1 2", "3, not 2"),
        ("assign dog = 1 2 10", "0 to 9"),
        ("assign dog 1 2 3", "assign cat = 8 1 2"),
        ("assign geeks = 1 2 3", "has been added"),
        ("fill 3", "makes up keys"),
        (
            "use b; assign cat = 0 0 0; add cat; union a",
            "different positions",
        ),
    ] {
        assert_mentions(&refusal(&format!("{TABLE}; {line}")), cause);
    }
}

#[test]
fn starting_bits_read_as_they_are_shown() {
    for (order, maybe) in [("left", true), ("right", false)] {
        let answer = last(&format!("new bits=1100 0 bit0={order} h1=x; query 6"));
        assert_eq!(answer["filter"]["bitstring"], "11000");
        assert_eq!(
            (&answer["maybe"], &answer["added"]),
            (&json!(maybe), &json!(null))
        );
    }
    let counters = last("new kind=counting bits=[0, 12, 1]");
    assert_eq!(counters["filter"]["counters"], json!([1, 12, 0]));
}

#[test]
fn each_hash_of_a_partitioned_filter_has_its_own_slice() {
    let added = last("new kind=partitioned m=10 h1=x h2=2x+1; add 7; add 2; add 3");
    assert_eq!(added["positions"], json!([3, 7]));
    assert_eq!(added["filter"]["slices"], json!([2, 2]));
    let table = "new kind=partitioned m=15 k=3 hash=table; assign a = 2 1 4; assign b = 2 6 14";
    for item in ["a", "b"] {
        assert_eq!(
            last(&format!("{table}; hash {item}"))["positions"],
            json!([2, 6, 14])
        );
    }
    assert_mentions(
        &words(&format!("{table}; add a")),
        "1/5 × 1/5 × 1/5 = 0.008",
    );
    let measured = last("new kind=partitioned n=10k p=1%; fill 10k; measure 100k");
    assert!((0.008..0.012).contains(&measured["rate"].as_f64().unwrap()));
}

#[test]
fn every_textbook_filter_is_saved_whole_and_its_command_reads_back() {
    for script in [
        &format!("{FORMULAS}; add 9"),
        TABLE,
        "new kind=partitioned n=9 p=5% hash=double; add a",
        "new kind=counting bits=[0,12,1] bit0=left",
        "new m=65536 h1(x)=“x” h2=2x h3=3x h4=4x h5=5x h6=6x h7=7x h8=x+65535; add 0",
    ] {
        let mut session = Session::default();
        run(&mut session, script);
        let saved = session.filter().to_bytes();
        assert_eq!(&Filter::from_bytes(&saved).unwrap(), session.filter());
        for at in 0..saved.len().min(200) {
            let mut damaged = saved.clone();
            damaged[at] ^= 0x81;
            assert!(
                Filter::from_bytes(&damaged).is_err() && Filter::from_bytes(&saved[..at]).is_err()
            );
        }
        for line in script.split(';') {
            let command: Command = line.parse().unwrap();
            assert_eq!(command.to_string().parse(), Ok(command));
        }
    }
}

#[test]
fn a_filter_that_cannot_be_made_says_why() {
    for (line, cause) in [
        ("new h1=x", "m=11"),
        ("new m=5 h2=x", "without h1"),
        ("new m=5 h9=x", "8 formulas"),
        ("new m=5 k=3 h1=x", "leave k out"),
        ("new m=5 h1=y mod 5", "`y` is unknown"),
        ("new m=10 h1=2x + 3 mod 7", "(2x + 3) mod 7"),
        ("new m=5 h1=x item=text", "hash=table"),
        ("new m=5 h1=x hash=mixed", "keep one"),
        ("new m=5 h1=x; add cat", "integer"),
        (
            "new m=5 h1=x; use b; new m=5 h1=2x; union a",
            "h1 (2x and x)",
        ),
        ("new m=7 h1=\"h(x) = x mod 7\"", "only the value"),
        ("new bits=64", "use m="),
        ("new m=8 bits=0110", "4 cells, but m=8"),
        ("assign cat = 1 2", "hash=table"),
        ("query-range 9..1", "1..9"),
        ("query-range 0..1e18", "limit"),
    ] {
        assert_mentions(&refusal(line), cause);
    }
}

#[test]
fn size_gives_the_exact_rate_beside_the_usual_one() {
    assert_mentions(&words("size n=20 m=100 k=3"), "9.286%, against 9.185%");
    let exact = last("size n=20 m=100 k=3")["exact"].as_f64().unwrap();
    assert!((exact - (1.0 - 0.99_f64.powi(60)).powi(3)).abs() < 1e-12);
}
