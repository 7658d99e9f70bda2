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
