//! `bloomtutor progress class`.

use serde_json::{Value, json};

use crate::room::{Destination, GOLDEN};

const QUIZ: &str = r#"+++
id = "quiz"
title = "A quiz"
+++
## Easy
```ask
prompt = "What is one?"
answer = 1
```
## Hard
```ask
prompt = "What is two cubed?"
answer = 8
wrong = { 9 = "That is three squared.", 6 = "That is two times three." }
```
"#;

/// Takes the quiz as a new student, and hands the result in as `in/FILE`.
fn hand_in(room: &Destination, file: &str, name: &str, typed: &str) {
    room.write("quiz.md", QUIZ);
    room.write("in/.keep", "");
    room.ok("progress reset --yes");
    room.run("learn quiz.md", typed);
    room.ok(&format!("progress export in/{file} --name={name}"));
}

fn class() -> Destination {
    let room = Destination::new();
    hand_in(&room, "a.json", "Ace", "1\n\n8\n");
    hand_in(&room, "b.json", "=1+1", "1\n\n2*3\n9\n8\n");
    hand_in(&room, "c.json", "Last,First", "hint\n1\n\n6\n");
    room
}

fn report(room: &Destination, options: &str) -> (Value, String) {
    let ran = room.run(&format!("progress class in --json{options}"), "");
    (serde_json::from_str(&ran.out).unwrap(), ran.err)
}

fn column(rows: &Value, key: &str) -> Value {
    let rows = rows.as_array().unwrap().iter();
    rows.map(|row| row[key].clone()).collect()
}

#[test]
fn a_class_is_summed_up_on_screen_in_csv_and_in_json() {
    let room = class();
    assert_eq!(
        room.ok("progress class in --lessons quiz.md"),
        "3 students, of whom 2 finished every lesson below. --csv lists them all.
Lesson           Finished  First try  Not finished
quiz                    2        50%  Last,First

The questions that most students missed
quiz --step hard: 1 of 3 right at the first try
    What is two cubed?
    2 said: 6
    That is two times three.
quiz --step easy: 2 of 3 right at the first try
    What is one?
"
    );
    assert_eq!(
        room.ok("progress class in --lessons quiz.md --csv"),
        "name,finished,first_try,answered,questions,first_try_unknown,quiz_finished,quiz_first_try
'=1+1,1,1,2,2,0,1,1
Ace,1,2,2,2,0,1,2
\"Last,First\",0,0,2,2,0,0,0
"
    );
    let (class, _) = report(&room, " --lessons quiz.md");
    assert_eq!(column(&class["students"], "first_try"), json!([1, 2, 0]));
    assert_eq!(
        column(&class["questions"], "commonest_wrong"),
        json!([null, "6"])
    );
    assert!(report(&room, "").1.contains("give its file to --lessons"));
}

#[test]
fn damaged_and_duplicate_files_are_named_and_the_rest_reported() {
    let room = class();
    room.run("learn quiz.md --step hard", "8\n");
    room.ok("progress export in/later.json --name Last,First");
    room.write(
        "in/a (1).json",
        format!("\u{feff}{}", room.read("in/a.json").replace('\n', "\r\n")),
    );
    room.write("in/late/bad.json", "{");
    hand_in(&room, "namesake.json", "Ace", "1\n");
    let (class, said) = report(&room, " --lessons quiz.md");
    for words in ["bad.json", "a (1).json is left out", "c.json is left out"] {
        assert!(said.contains(words), "{words}: {said}");
    }
    assert_eq!(column(&class["students"], "answered"), json!([2, 2, 1, 2]));
    assert_eq!(class["students"][3]["lessons"][0]["finished"], true);
    assert_ne!(class["students"][1]["name"], class["students"][2]["name"]);
    assert_eq!(room.run("progress class in", "").code, Some(1));
}

#[test]
fn an_older_file_has_its_files_name_and_unknown_first_tries() {
    let room = Destination::new();
    room.write("in/old.json", GOLDEN);
    let (class, _) = report(&room, " --lessons 1-2,first-filter");
    let student = &class["students"][0];
    assert_eq!(
        json!([student["name"], student["first_try"], student["answered"]]),
        json!(["old", null, 1])
    );
    assert_eq!(
        column(&student["lessons"], "id"),
        json!(["first-filter", "bitstring"])
    );
    assert!(
        room.ok("progress class in --lessons 1")
            .contains("unknown  old")
    );
    room.refuses(
        "progress class in --lessons deleton",
        2,
        "did you mean deletion?",
    );
    room.write("empty/.keep", "");
    room.refuses("progress class empty", 1, "progress export");
}

#[test]
fn a_large_class_fits_one_screen_and_its_names_stay_text() {
    let room = Destination::new();
    for student in 0..120 {
        let name = format!(r#""version": 1, "name": "\u001b[2J{student}","#);
        let own = GOLDEN.replace("1700000000000", &student.to_string());
        room.write(
            &format!("in/{student}.json"),
            own.replace(r#""version": 1,"#, &name),
        );
    }
    let shown = room.ok("progress class in --lessons 1,5");
    assert!(shown.starts_with("120 students") && shown.lines().count() < 24);
    assert!(
        shown.lines().all(|line| line.chars().count() <= 80),
        "{shown}"
    );
    let csv = room.ok("progress class in --lessons 1 --csv");
    assert_eq!(csv.lines().count(), 121);
    assert!(!(shown + &csv).contains('\x1b'));
}
