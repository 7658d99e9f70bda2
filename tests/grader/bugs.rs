//! Correct filters pass, however they are built; each planted bug is caught and named.

use serde_json::Value;

use crate::support::{assert_all_pass, assert_fails, grades, input, planted};

const QUICK: &str = "protocol,members,non-members,duplicates,items,saturation,stats,reload";

fn only(checks: &str, quirk: &str) -> Vec<Value> {
    grades(&mut planted(quirk, &["--json", "--only", checks]))
}

/// Asserts that `check` catches `quirk` in these words, and returns the verbs of the input shown.
#[track_caller]
fn caught(quirk: &str, check: &str, phrases: &[&str]) -> String {
    let grade = &only(check, quirk)[0];
    assert_fails(grade, phrases);
    let verbs = input(grade)
        .into_iter()
        .filter_map(|line| line.split(' ').next());
    verbs.collect::<Vec<_>>().join(" ")
}

#[test]
fn k_rounded_either_way_m_in_whole_words_and_a_simple_hash_all_pass() {
    for quirk in ["FloorK", "WholeWords", "JavaHash"] {
        assert_all_pass(&only(&format!("{QUICK},rate"), quirk), 9);
    }
}

#[test]
fn a_random_seed_a_counter_and_untidy_replies_all_pass() {
    for quirk in ["SavedSeed", "CountsNew", "Untidy"] {
        assert_all_pass(&only(QUICK, quirk), 8);
    }
}

#[test]
fn skip_is_not_done_rather_than_failed() {
    let grades = only("stats,reload", "Skips");
    assert_eq!(grades.len(), 2);
    for grade in grades {
        assert_eq!(
            (&grade["passed"], &grade["status"]),
            (&Value::Null, &"not_done".into())
        );
    }
}

#[test]
fn too_few_false_positives() {
    caught("Set", "rate", &["0% false positives", "suggests a set"]);
    caught("Set", "saturation", &["suggests a set"]);
    caught(
        "Oversized",
        "rate",
        &["The array is oversized", "9,585,059 bits"],
    );
    caught(
        "Oversized",
        "saturation",
        &["outside 29.6% to 52.3%", "oversized"],
    );
}

#[test]
fn a_query_that_accepts_any_bit_is_not_blamed_on_sizing() {
    caught("AnyBit", "non-members", &["any one of the bits"]);
}

#[test]
fn a_small_array_is_told_from_correlated_probes() {
    caught(
        "Undersized",
        "rate",
        &["outside 0.8% to 1.2%", "The sizing"],
    );
    caught("FarUndersized", "non-members", &["The sizing"]);
    caught("FarUndersized", "saturation", &["undersized"]);
    for quirk in ["SameProbe", "Neighbours"] {
        caught(quirk, "non-members", &["Correlated probes"]);
        caught(quirk, "rate", &["Correlated probes"]);
    }
    assert_eq!(
        caught("NoProbes", "non-members", &["is k zero"]),
        "new query"
    );
}

#[test]
fn an_overwritten_word_is_shown_in_four_lines() {
    let phrases = ["false negative", "overwritten word"];
    for (quirk, check) in [
        ("Overwrite", "members"),
        ("Toggle", "members"),
        ("Overwrite", "million"),
    ] {
        let verbs = caught(quirk, check, &phrases);
        assert!(
            check == "million" || verbs == "new add add query",
            "{verbs}"
        );
    }
}

#[test]
fn negative_indexes() {
    let phrases = ["Crashed", "index out of bounds", "negative index"];
    assert_eq!(caught("SignedRemainder", "members", &phrases), "new add");
    let phrases = [
        "polygenelubricants",
        "Math.abs leaves the lowest integer negative",
    ];
    assert_eq!(caught("MathAbs", "items", &phrases).split(' ').count(), 2);
}

#[test]
fn thirty_two_bit_indexes() {
    caught("Index31", "huge", &["only part of the array", "32-bit"]);
    assert_eq!(
        caught("IndexWraps", "huge", &["Crashed", "32-bit"]),
        "new add"
    );
}

#[test]
fn what_a_reload_loses() {
    for quirk in ["SeedPerInstance", "SizeFromWords"] {
        let verbs = caught(
            quirk,
            "reload",
            &["lost in a reload", "m, k and any hash seed"],
        );
        assert_eq!(verbs, "new add reload query");
    }
    let detail = |quirk| only("reload", quirk)[0]["detail"].to_string();
    assert!(detail("SeedPerProcess").contains("seeded anew in each process"));
    assert!(!detail("FloorK").contains("seeded"));
}

#[test]
fn wrong_results_from_add_fail_one_check() {
    assert_eq!(
        caught("AlwaysNew", "duplicates", &["add said new"]),
        "new add add"
    );
    let verbs = caught(
        "LastBitDecides",
        "duplicates",
        &["add said seen", "any one bit"],
    );
    assert_eq!(verbs, "new add query add");
    let grades = only(QUICK, "AlwaysNew");
    assert_eq!(
        grades
            .iter()
            .filter(|grade| grade["passed"] == true)
            .count(),
        7
    );
}

#[test]
fn wrong_stats() {
    assert_eq!(
        caught("FixedRate", "stats", &["fixed, perhaps at the target"]),
        "new stats"
    );
    caught("FillAsRate", "stats", &["the fill itself"]);
    caught("CountsDuplicates", "stats", &["includes duplicates"]);
    caught("Neighbours", "stats", &["not independent"]);
    caught("SwappedStats", "stats", &["swapped"]);
}

#[test]
fn mishandled_items() {
    caught(
        "TrimsLine",
        "items",
        &["Crashed", "The empty item is mishandled"],
    );
    for (quirk, cause) in [
        ("FirstWord", "cut at a space"),
        ("AsciiOnly", "UTF-8"),
        ("Truncates", "A long item is cut short"),
    ] {
        assert_eq!(caught(quirk, "items", &[cause]), "new add query");
    }
}

#[test]
fn broken_conversations() {
    let phrases = ["Printed \"adding ", "Titanic", "debug print"];
    assert_eq!(caught("DebugPrint", "protocol", &phrases), "new add");
    assert_eq!(
        caught("Unflushed", "protocol", &["0 of 1 line", "never flushed"]),
        "new"
    );
    assert_eq!(
        caught("Crash", "members", &["Crashed", "boom"]),
        "new query"
    );
}
