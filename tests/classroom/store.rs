//! What the store promises, tried on the real program.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::thread;
use std::time::Duration;

use crate::room::{Destination, GOLDEN, STORED};

const STEPS: usize = 60;

/// Writes `ID.md`, a lesson whose steps have the ids `s1`, `s2` and so on.
fn write_lesson(room: &Destination, id: &str) {
    let steps: String = (1..=STEPS)
        .map(|step| format!("## S{step}\nText.\n\n"))
        .collect();
    let lesson = format!("+++\nid = '{id}'\ntitle = 'Long'\nshow = 'nothing'\n+++\n{steps}");
    room.write(&format!("{id}.md"), lesson);
}

#[test]
fn a_kill_loses_no_step_that_was_shown() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        let room = Destination::new();
        room.write(STORED, GOLDEN);
        write_lesson(&room, "long");
        let mut child = room.command("learn long.md --plain").spawn().unwrap();
        let mut keys = child.stdin.take().unwrap();
        keys.write_all(&[b'\n'; STEPS]).unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut steps = lines
            .map(Result::unwrap)
            .filter(|line| line.starts_with("Step "));
        let before = rng.usize(1..8);
        steps.nth(before - 1).unwrap();
        thread::sleep(Duration::from_micros(rng.u64(..2000)));
        child.kill().unwrap();
        child.wait().unwrap();

        let (shown, stored) = (before + steps.count(), room.stored());
        let seen = &stored.lessons["file:long"].seen;
        assert!((1..=shown).all(|step| seen.contains(&format!("s{step}"))));
        assert_eq!((stored.lessons.len(), stored.reviews.len()), (3, 3));
        assert_eq!(room.run("learn long.md --plain", "\n").err, "");
    }
}

#[test]
fn copies_that_run_at_once_keep_each_others_work() {
    let room = &Destination::new();
    ["a", "b"].iter().for_each(|id| write_lesson(room, id));
    let jumps = |first| {
        (first..=STEPS)
            .step_by(2)
            .map(|step| format!("go {step}\n"))
            .collect::<String>()
    };
    thread::scope(|scope| {
        for (id, typed) in [("a", jumps(1)), ("a", jumps(2)), ("b", "\n".repeat(STEPS))] {
            scope.spawn(move || {
                assert_eq!(room.run(&format!("learn {id}.md --plain"), &typed).err, "")
            });
        }
    });
    let stored = room.stored();
    assert_eq!(stored.lessons["file:a"].seen.len(), STEPS);
    assert_eq!(stored.lessons["file:b"].seen.len(), STEPS);
}

/// Takes three steps of a lesson, which must give exactly one notice, and returns that.
#[track_caller]
fn notice_from_a_lesson(room: &Destination) -> String {
    let ran = room.run("learn first-filter --plain", "skip\nskip\n");
    assert_eq!(ran.code, Some(0));
    assert!(ran.out.contains("Step 3 of"), "{ran:?}");
    assert_eq!(ran.err.lines().count(), 1, "{ran:?}");
    ran.err
}

#[test]
fn each_damaged_file_is_set_aside_with_a_message() {
    let room = Destination::new();
    for (number, damaged) in (1..).zip([&GOLDEN[..200], "\0\0\0"]) {
        room.write(STORED, damaged);
        let aside = format!("progress.damaged-{number}.json");
        assert!(notice_from_a_lesson(&room).contains(&aside));
        assert_eq!(room.read(&format!("state/{aside}")), damaged);
        assert_eq!(room.stored().lessons["first-filter"].seen.len(), 3);
    }
}

#[test]
fn a_newer_format_is_left_alone() {
    let room = Destination::new();
    let newer = r#"{"version": 3, "courses": []}"#;
    room.write(STORED, newer);
    room.write("in.json", GOLDEN);
    assert!(notice_from_a_lesson(&room).contains("newer bloomtutor"));
    room.refuses("progress import in.json", 1, "nothing was imported");
    room.refuses("progress reset --yes", 1, "nothing was reset");
    room.refuses("progress export out.json", 1, "nothing was exported");
    assert_eq!(room.read(STORED), newer);
    assert!(!room.path("out.json").exists());
}

#[test]
fn an_unusable_folder_gives_one_notice_and_the_lesson_goes_on() {
    // Permissions do not stop root, so a file stands where the folder should, or the reverse.
    for obstacle in ["state", "state/progress.lock/x", "state/progress.json/x"] {
        let room = Destination::new();
        room.write(obstacle, "kept");
        assert!(notice_from_a_lesson(&room).contains("Progress cannot be saved"));
        assert_eq!(room.read(obstacle), "kept");
    }
}

#[test]
fn an_outside_lesson_never_touches_a_built_in_one_with_its_id() {
    let room = Destination::new();
    room.write(STORED, GOLDEN);
    let before = room.stored();
    write_lesson(&room, "first-filter");
    let ran = room.run("learn first-filter.md --plain", "\n");
    assert!(ran.out.contains("Step 1 of 60"));
    let after = room.stored();
    assert_eq!(
        after.lessons["first-filter"],
        before.lessons["first-filter"]
    );
    assert_eq!(after.lessons["file:first-filter"].seen.len(), 2);
}

#[test]
fn a_held_lock_stops_no_lesson_and_loses_no_step() {
    let room = Destination::new();
    room.write("state/progress.lock", "");
    let lock = File::open(room.path("state/progress.lock")).unwrap();
    lock.lock().unwrap();
    assert_eq!(
        room.run("learn first-filter --plain", "skip\nskip\n").err,
        ""
    );
    assert!(
        room.run("learn first-filter --plain", "")
            .out
            .contains("Step 3 of")
    );
    room.refuses("progress reset --yes", 1, "another copy");

    drop(lock);
    room.run("learn first-filter --plain", "");
    assert_eq!(room.stored().lessons["first-filter"].seen.len(), 3);
    assert_eq!(fs::read_dir(room.path("state")).unwrap().count(), 2);
}
