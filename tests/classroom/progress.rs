//! `bloomtutor progress`.

use bloomtutor::course::progress::Progress;
use serde_json::Value;

use crate::room::{Destination, GOLDEN, STORED};

fn with_golden() -> Destination {
    let room = Destination::new();
    room.write(STORED, GOLDEN);
    room
}

#[test]
fn version_1_is_shown_and_exported_unchanged() {
    let room = with_golden();
    let shown = room.ok("progress");
    for line in [
        "at step 4 of ",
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
    let json = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    assert_eq!(json(&room.read("out.json")), json(GOLDEN));
    room.refuses("progress export out.json", 1, "--force");
}

#[test]
fn importing_merges_and_may_be_repeated() {
    let room = Destination::new();
    room.run("learn first-filter --plain", "go 4\nreveal\ngo 6\n");
    room.write(
        "in.json",
        format!("\u{feff}{}", GOLDEN.replace('\n', "\r\n")),
    );
    room.ok("progress import in.json");
    let once = room.stored();
    let record = &once.lessons["first-filter"];
    assert_eq!((&*record.step, record.seen.len()), ("no-is-certain", 5));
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
    assert_eq!(room.stored().lessons["first-filter"].step, "eight-bits");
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
        (r#"{"version": 2}"#, "newer bloomtutor (format 2)"),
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
