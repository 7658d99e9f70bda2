//! A teacher's two windows, and a lesson that is edited while it is shown.

use std::fs;

use crate::user::{LESSON, User};

const PAGE_DOWN: &str = "\x1b[6~";

#[test]
fn watch_follows_each_kind_of_save_and_stays_on_the_step() {
    let user = User::new();
    let (file, draft) = (user.path("sample.md"), user.path("sample.md~"));
    let mut pty = user.open(&["learn", "sample.md", "--watch"]);
    pty.send(PAGE_DOWN)
        .send(PAGE_DOWN)
        .wait_for("The last words.");

    fs::write(&file, LESSON.replace("last words", "saved words")).unwrap();
    pty.wait_for("The saved words.").wait_for("step 3/3");

    let longer = LESSON.replace("## Toggling", "## Inserted\n\nMore.\n\n## Toggling");
    fs::write(&draft, longer).unwrap();
    fs::rename(&draft, &file).unwrap();
    pty.wait_for("The last words.").wait_for("step 4/4");

    fs::write(&file, LESSON.replace("add Titanic", "ad Titanic")).unwrap();
    pty.wait_for("error").wait_for("sample.md:9");

    fs::write(&file, LESSON.replace("last words", "mended words")).unwrap();
    pty.wait_for("The mended words.").wait_for("step 3/3");
    pty.enter("q").assert_ends_cleanly(0);
}

#[test]
fn notes_follow_the_presentation_and_progress_is_left_alone() {
    let user = User::new();
    let mut learning = user.open(&["learn", "sample.md"]);
    learning.enter("q").assert_ends_cleanly(0);
    let progress = || fs::read(user.path("progress.json")).unwrap();
    let before = progress();

    let mut notes = user.open(&["present", "sample.md", "--notes"]);
    notes.wait_for("waiting for").wait_for("Greet the room.");
    let mut projector = user.open(&["present", "sample.md"]);
    projector.wait_for("Titanic");
    assert!(!projector.text().contains("Greet the room."));

    projector.send(" ").wait_for("What does the filter read");
    notes.wait_for("Let them vote.").wait_for("01100100");
    notes.wait_for("cannot see the answer");
    assert!(!projector.text().contains("01100100"));
    projector.send(" ").wait_for("01100100");
    notes.wait_for("can see the answer");
    projector.send(" ");
    notes.wait_for("Step 3 of 3");

    projector.send("q\r").assert_ends_cleanly(0);
    notes.wait_for("the presentation has ended");
    notes.enter("q").assert_ends_cleanly(0);
    assert_eq!(progress(), before);
}

#[test]
fn notes_follow_a_class_into_the_teachers_own_lesson() {
    let user = User::new();
    let mut notes = user.open(&["present", "deletion", "--notes"]);
    notes.wait_for("waiting for");
    let mut projector = user.open(&["present", "deletion", "sample.md", "--step", "recap"]);
    projector.wait_for("next lesson").send(PAGE_DOWN);
    notes.wait_for("Greet the room.");
    projector.send("q\r").assert_ends_cleanly(0);
    notes.enter("q").assert_ends_cleanly(0);
}
