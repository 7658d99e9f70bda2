//! `bloomtutor progress`.

use bloomtutor::course::lesson::Course;
use bloomtutor::course::progress::{FirstTry, Progress};
use serde_json::Value;

use crate::room::{Destination, GOLDEN, STORED};

const GOLDEN_2: &str = include_str!("../fixtures/progress-format-2.json");

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// What `list --json` says of lesson 5.
fn deletion(room: &Destination) -> Value {
    json(room.ok("list --json").lines().nth(4).unwrap())
}

fn with_golden() -> Destination {
    let room = Destination::new();
    room.write(STORED, GOLDEN);
    room
}

#[test]
fn version_1_opens_whole_with_first_tries_unknown() {
    let room = with_golden();
    let shown = room.ok("progress");
    for line in [
        "at step ",
        "my-lesson: 3 steps seen, 1 solved, 1 revealed",
        "deletion: 0%, 1 of ",
        "hashing: not tried yet",
    ] {
        assert!(shown.contains(line), "{line}: {shown}");
    }
    let said = room.ok("progress export out.json");
    assert_eq!(
        said,
        "Exported 2 lessons and 3 drill answers to out.json.\n"
    );
    let (old, new) = (json(GOLDEN), json(&room.read("out.json")));
    assert_eq!(new["reviews"], old["reviews"]);
    for (key, record) in old["lessons"].as_object().unwrap() {
        for (field, value) in record.as_object().unwrap() {
            assert_eq!(new["lessons"][key][field], *value);
        }
    }
    let tries = &new["lessons"]["first-filter"]["tries"];
    assert_eq!(tries["avatar-bits"]["first"], "unknown");
    room.refuses("progress export out.json", 1, "--force");
}

#[test]
fn importing_merges_and_may_be_repeated() {
    let room = Destination::new();
    room.run("learn first-filter --plain", "go 2\n");
    room.write(
        "in.json",
        format!("\u{feff}{}", GOLDEN.replace('\n', "\r\n")),
    );
    room.ok("progress import in.json");
    let once = room.stored();
    let record = &once.lessons["first-filter"];
    assert_eq!(&record.step, &Course::built_in().lessons()[0].steps[1].id);
    assert!(record.seen.contains(&record.step) && record.seen.contains("add-avatar"));
    assert_eq!(
        record.questions["avatar-bits"],
        bloomtutor::course::question::Standing::Solved
    );
    assert_eq!(once.reviews.len(), 3);
    room.ok("progress import in.json");
    assert_eq!(room.stored(), once);
}

#[test]
fn a_visit_from_the_future_does_not_pin_the_lesson() {
    let room = Destination::new();
    room.write("in.json", GOLDEN.replace("1700000000000", "9000000000000"));
    room.ok("progress import in.json");
    room.run("learn first-filter --plain", "go 2\n");
    assert_eq!(
        room.stored().lessons["first-filter"].step,
        Course::built_in().lessons()[0].steps[1].id
    );
}

#[test]
fn a_damaged_or_newer_file_is_refused_and_changes_nothing() {
    let room = with_golden();
    for (content, reason) in [
        (&GOLDEN[..200], "not a whole bloomtutor progress file"),
        ("", "not a whole"),
        (
            r#"{"version": 1, "name": "another program"}"#,
            "not a whole",
        ),
        (&GOLDEN.replace("shaky", "great"), "not a whole"),
        (r#"{"version": 3}"#, "newer bloomtutor (format 3)"),
    ] {
        room.write("in.json", content);
        room.refuses("progress import in.json", 1, reason);
    }
    room.refuses("progress import missing.json", 1, "no such file");
    assert_eq!(room.read(STORED), GOLDEN);
    assert_eq!(room.list("state"), ["progress.json"]);
}

#[test]
fn handed_in_files_are_shown_as_text_and_not_imported() {
    let room = Destination::new();
    room.write("bad.json", "{");
    room.write("odd.json", GOLDEN.replace("my-lesson", r"\u001b[2J\nhi"));
    let ran = room.run("progress show bad.json odd.json", "");
    assert_eq!(ran.code, Some(1));
    assert!(ran.err.contains("bad.json"));
    assert!(ran.out.contains(r"\u{1b}[2J\nhi: 3 steps seen"), "{ran:?}");
    assert!(!room.path("state").exists());
    room.ok("progress import odd.json");
    assert!(room.ok("progress").contains(r"\u{1b}[2J\nhi: 3 steps seen"));
}

#[test]
fn a_reset_needs_a_yes() {
    let room = with_golden();
    for typed in ["", "\n", "no\n", "yesterday\n"] {
        let ran = room.run("progress reset", typed);
        assert_eq!(ran.code, Some(1));
        assert!(ran.out.contains("2 lessons and 3 drill answers") && ran.err.contains("--yes"));
        assert_eq!(room.read(STORED), GOLDEN);
    }
    for (line, typed) in [("progress reset", "Yes\r\n"), ("progress reset --yes", "")] {
        room.write(STORED, GOLDEN);
        assert_eq!(room.run(line, typed).code, Some(0));
        assert_eq!(room.stored(), Progress::default());
    }
}

#[test]
fn version_2_is_shown_and_exported_unchanged() {
    let room = Destination::new();
    room.write("in.json", GOLDEN_2);
    let shown = room.ok("progress show in.json");
    for line in [
        "from \"Student 7\"",
        "first tries unknown",
        "detective-2: 1 over par",
    ] {
        assert!(shown.contains(line), "{line}: {shown}");
    }
    room.write(STORED, GOLDEN_2);
    room.ok("progress export out.json --name Other");
    let renamed = GOLDEN_2.replace("Student 7", "Other");
    assert_eq!(json(&room.read("out.json")), json(&renamed));
    room.refuses("progress export blank.json --name=", 2, "blank");
}

#[test]
fn a_tick_earned_by_paging_in_version_1_stays() {
    let seen = r#""obvious-idea", "clear-its-bits", "shared-bit", "twins", "break-it", "recap""#;
    for (more, is_finished) in [(r#", "no-safe-delete""#, true), ("", false)] {
        let room = Destination::new();
        let record =
            format!(r#"{{"at": 1, "step": "recap", "seen": [{seen}{more}], "questions": {{}}}}"#);
        room.write(
            STORED,
            format!(r#"{{"version": 1, "lessons": {{"deletion": {record}}}, "reviews": []}}"#),
        );
        assert_eq!(deletion(&room)["finished"], is_finished);
        room.run("learn deletion --plain", "next\n");
        assert_eq!(json(&room.read(STORED))["version"], 2);
        assert_eq!(deletion(&room)["finished"], is_finished);
    }
}

#[test]
fn paging_earns_no_tick_but_revealing_does() {
    let room = Destination::new();
    let steps = deletion(&room)["steps"].as_u64().unwrap() as usize;
    room.run("learn deletion --plain", &"skip\n".repeat(steps));
    let paged = deletion(&room);
    assert_eq!(
        (&paged["seen"], &paged["finished"]),
        (&steps.into(), &false.into())
    );
    room.run(
        "learn deletion --step 1 --plain",
        &"reveal\nnext\n".repeat(steps),
    );
    assert!(room.stored().lessons["deletion"].finished);
    assert_eq!(deletion(&room)["first_try"], 0);
}

#[test]
fn a_first_try_outlasts_a_restart_and_only_listed_answers_are_kept() {
    let room = Destination::new();
    room.run(
        "learn deletion --step twins --plain",
        "my secret\n1+1\n31337\n",
    );
    room.run("learn deletion --step twins --plain", "0\n");
    let tries = &room.stored().lessons["deletion"].tries["twins"];
    assert_eq!((tries.first, tries.unaided), (FirstTry::Wrong, true));
    assert_eq!(Vec::from_iter(&tries.wrong), ["2"]);
    assert!(!room.read(STORED).contains("secret"));
    assert_eq!(deletion(&room)["first_try"], 0);

    let room = Destination::new();
    room.run("learn deletion --step twins --plain", "a typo\n0\n");
    room.run("learn deletion --step twins --plain", "2\n");
    assert_eq!(deletion(&room)["first_try"], 1);
}
