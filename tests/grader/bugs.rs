//! Sound filters pass, however they are built; each planted bug is caught and named.

use serde_json::Value;

use crate::support::{assert_all_pass, assert_fails, cause, grades, input, planted};

fn only(checks: &str, quirk: &str) -> Vec<Value> {
    grades(&mut planted(quirk, &["--json", "--only", checks]))
}

fn quick(quirk: &str) -> Vec<Value> {
    grades(&mut planted(quirk, &["--json", "--quick"]))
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
fn k_rounded_either_way_and_m_in_whole_words_pass_without_a_remark() {
    for quirk in ["FloorK", "WholeWords"] {
        let grades = grades(&mut planted(quirk, &["--json"]));
        assert_all_pass(&grades, 12);
        assert!(
            grades.iter().all(|grade| grade["remarks"][0].is_null()),
            "{grades:#?}"
        );
    }
}

#[test]
fn a_saved_seed_a_counter_and_untidy_replies_all_pass() {
    for quirk in ["SavedSeed", "CountsNew", "Untidy"] {
        assert_all_pass(&quick(quirk), 10);
    }
}

#[test]
fn sound_filters_pass_with_an_interviewers_remarks() {
    for (quirk, check, remark) in [
        ("PowerOfTwo", "saturation", "rounded up to a power of two"),
        ("DebugPrint", "protocol", "Send that to standard error"),
        ("SeedPerProcess", "reload", "seeded anew in each process"),
        #[cfg(target_os = "linux")]
        ("Hoards", "million", "times the 1.14 MiB that the bits need"),
    ] {
        let grades = grades(&mut planted(quirk, &["--json"]));
        assert_all_pass(&grades, 12);
        let grade = grades.iter().find(|grade| grade["check"] == check).unwrap();
        assert!(grade["remarks"].to_string().contains(remark), "{grade:#}");
    }
}

#[test]
fn each_bug_gets_its_own_cause() {
    let bugs = [
        ("Set", "exact-set"),
        ("Oversized", "oversized"),
        ("FarUndersized", "undersized"),
        ("FixedBits", "ignores-p"),
        ("FixedSize", "ignores-n"),
        ("FixedK", "wrong-k"),
        ("FirstBit", "one-bit-tested"),
        ("AnyBit", "any-bit"),
        ("NoProbes", "always-maybe"),
        ("SameProbe", "one-bit-per-item"),
        ("Neighbours", "correlated-probes"),
        ("JavaHash", "weak-hash"),
        ("FirstBytes", "ignores-characters"),
        ("Unstable", "unstable-hash"),
        ("SignBit", "sign-bit"),
        ("EqualsOne", "compared-with-one"),
        ("ByteWords", "word-width"),
        ("Toggle", "cleared-bits"),
        ("TrimsItem", "trims-items"),
        ("UnsavedSeed", "per-process-hash"),
    ];
    let found = bugs.map(|(quirk, _)| cause(&quick(quirk)).to_owned());
    assert_eq!(found, bugs.map(|(_, expected)| expected));
}

#[test]
fn a_slightly_small_array_is_caught_at_a_million() {
    assert_eq!(cause(&only("rate", "Undersized")), "undersized");
}

#[test]
fn m_and_k_are_estimated_from_the_answers() {
    for (quirk, m, k) in [
        ("FloorK", 38_341.0, 6),
        ("PowerOfTwo", 65_536.0, 11),
        ("FixedK", 38_341.0, 2),
    ] {
        let shape = &only("non-members", quirk)[0]["shape"];
        assert!(
            (shape["m"].as_f64().unwrap() / m - 1.0).abs() < 0.05,
            "{shape}"
        );
        assert!(shape["k"].as_u64().unwrap().abs_diff(k) <= k / 8, "{shape}");
        assert_eq!(
            (&shape["ideal_m"], &shape["ideal_k"]),
            (&38_341.into(), &7.into())
        );
    }
}

#[test]
fn a_failed_short_check_spares_the_million() {
    let grades = grades(&mut planted("FixedBits", &["--json"]));
    assert_eq!(grades[10]["summary"], "Not run until sizes passes");
    assert_eq!(grades[11]["status"], "not_run");
}

#[test]
fn skip_is_not_done_rather_than_failed() {
    let grades = [
        only("stats,reload", "Skips"),
        only("duplicates", "AlwaysSeen"),
    ]
    .concat();
    assert_eq!(grades.len(), 3);
    for grade in grades {
        assert_eq!(
            (&grade["passed"], &grade["status"]),
            (&Value::Null, &"not_done".into())
        );
    }
}

#[test]
fn an_overwritten_word_is_shown_in_four_lines() {
    let phrases = ["false negative", "A later add clears bits"];
    for (quirk, check) in [("Overwrite", "members"), ("Toggle", "members")] {
        let verbs = caught(quirk, check, &phrases);
        assert_eq!(verbs, "new add add query");
    }
}

#[test]
fn negative_indexes() {
    let phrases = ["Crashed", "index out of bounds", "outside the array"];
    assert_eq!(caught("SignedRemainder", "members", &phrases), "new add");
    let phrases = ["polygenelubricants", "positions are negative"];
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
        &["add said seen", "the last does not decide"],
    );
    assert_eq!(verbs, "new add query add");
    let grades = quick("AlwaysNew");
    assert_eq!(
        grades
            .iter()
            .filter(|grade| grade["passed"] == true)
            .count(),
        9
    );
}

#[test]
fn wrong_stats() {
    assert_eq!(
        caught("FixedRate", "stats", &["rate is fixed"]),
        "new stats"
    );
    caught("FillAsRate", "stats", &["fill^k"]);
    caught("CountsDuplicates", "stats", &["includes duplicates"]);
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
    let phrases = ["Printed \"added\", but the reply to add is new, seen or skip"];
    assert_eq!(caught("Misspelt", "protocol", &phrases), "new add");
    assert_eq!(
        caught("Unflushed", "protocol", &["0 of 1 line", "never flushed"]),
        "new"
    );
    assert_eq!(
        caught("Crash", "members", &["Crashed", "boom"]),
        "new query"
    );
}
