//! The figures that the course is built round, asserted apart from any snapshot.

use bloomtutor::course::lesson::Page;
use bloomtutor::session::{Event, Summary};

use crate::COURSE;

fn page(lesson: &str, step: &str) -> &'static Page {
    let (lesson, pages) = COURSE.iter().find(|(known, _)| known.id == lesson).unwrap();
    &pages[lesson.step_index(step).unwrap()]
}

fn filter(lesson: &str, step: &str) -> &'static Summary {
    &page(lesson, step).resolved().scene.filter
}

fn answer(lesson: &str, step: &str) -> String {
    page(lesson, step).question.as_ref().unwrap().answer()
}

fn lost(lesson: &str, step: &str) -> &'static [String] {
    match &page(lesson, step)
        .resolved()
        .scene
        .outcome
        .as_ref()
        .unwrap()
        .event
    {
        Event::Remove(removal) => &removal.lost,
        other => panic!("{other:?} is not a removal"),
    }
}

#[test]
fn three_films_go_into_eight_bits() {
    let steps = ["eight-bits", "add-titanic", "add-avatar", "add-godfather"];
    let bits = steps.map(|step| filter("first-filter", step).bitstring.as_deref().unwrap());
    assert_eq!(bits, ["00000000", "01100000", "01100100", "01100101"]);
}

#[test]
fn the_error_rate_is_the_fill_squared() {
    assert_eq!(filter("error-rate", "every-pair").estimated_fpp, 0.140625);
    assert_eq!(filter("error-rate", "fill-to-the-k").estimated_fpp, 0.25);
}

#[test]
fn removals_lose_other_films() {
    assert_eq!(lost("deletion", "clear-its-bits"), ["Avatar"]);
    assert_eq!(lost("deletion", "twins"), ["Ratatouille"]);
    assert_eq!(lost("counting", "remove-a-false-positive"), ["Titanic"]);
    assert_eq!(answer("counting", "stuck-at-15"), "15");
}

#[test]
fn the_small_sample_in_the_testing_lesson_is_a_typical_one() {
    let outcome = page("testing", "non-members")
        .opening
        .scene
        .outcome
        .as_ref()
        .unwrap();
    assert!(matches!(
    &outcome.event, Event::Measure(count) if (7..=13).contains(&count.false_positives)
        ));
}

#[test]
fn the_engineering_figures_are_the_published_ones() {
    assert!(
        page("sizing", "a-million")
            .text
            .contains("9,585,059 bits, 7 hashes and 1.14 MiB")
    );
    assert_eq!(answer("double-hashing", "math-abs"), "-808");
    assert_eq!(answer("limits", "base-rate"), "9.099%");
    assert!((filter("testing", "saturation").estimated_fpp - 0.436).abs() < 0.001);
}
