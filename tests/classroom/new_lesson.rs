//! `bloomtutor new-lesson`.

use crate::room::Destination;

#[test]
fn the_example_is_sound_and_the_advice_can_be_followed() {
    let room = Destination::new();
    // Without its `./`, this name would open the built-in lesson.
    for name in ["mine.md", "deletion"] {
        let said = room.ok(&format!("new-lesson {name}"));
        let advice = said.split_once("bloomtutor check ").unwrap().1;
        let checked = room.ok(&format!("check {}", advice.split(' ').next().unwrap()));
        assert_eq!(checked, "ok  my-lesson: 4 steps, 3 questions\n");
    }
}

#[test]
fn a_file_is_replaced_only_when_forced() {
    let room = Destination::new();
    room.write("mine.md", "a week's work");
    room.refuses("new-lesson mine.md", 1, "--force");
    assert_eq!(room.read("mine.md"), "a week's work");
    room.ok("new-lesson mine.md --force");
    assert_eq!(room.read("mine.md"), bloomtutor::course::lesson::example());
}

#[test]
fn the_textbook_example_asks_what_was_worked_by_hand() {
    let room = Destination::new();
    room.ok("new-lesson book.md --textbook");
    let steps = room.ok("check --json book.md");
    for answer in ["10001000011", "4, 9", "0 1 0 0 3 0 2", "Maybe"] {
        assert!(
            steps.contains(&format!(r#""answer":"{answer}""#)),
            "{answer} in {steps}"
        );
    }
}

#[test]
fn an_author_can_write_out_counters_a_set_or_many_bits() {
    let room = Destination::new();
    let step =
        |title: &str, keys: &str| format!("## {title}\n```ask\nprompt = 'What?'\n{keys}\n```\n");
    let lesson = [
        "+++\nid = 'lists'\ntitle = 'Lists'\n+++\n".to_owned(),
        step(
            "A",
            "kind = 'counters'\nanswer = [1, 12, 0]\nwrong = { '1 1 0' = 'Count.' }",
        ),
        step(
            "B",
            "answer = ['Up', 'Heat']\nwrong = { none = 'Look again.' }",
        ),
        step(
            "C",
            "run = '''new m=20 h1=x bit0=left\nadd 21'''\nanswer = 'bitstring'",
        ),
        step("D", "run = 'remove 21'\nanswer = 'lost'"),
    ];
    room.write("lists.md", lesson.concat());
    let steps = room.ok("check --json lists.md");
    for answer in ["1 12 0", "Up, Heat", "01000000000000000000", "none"] {
        assert!(
            steps.contains(&format!(r#""answer":"{answer}""#)),
            "{answer} in {steps}"
        );
    }
}
