//! The figures that the course is built round, asserted apart from any snapshot.

use bloomtutor::course::lesson::Page;
use bloomtutor::course::question::Mark;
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
    assert!(lost("deletion", "clear-its-bits").is_empty());
    assert_eq!(answer("deletion", "shared-bit"), "The Godfather and Avatar");
    assert_eq!(lost("deletion", "twins"), ["Ratatouille"]);
    assert_eq!(lost("counting", "remove-a-false-positive"), ["Titanic"]);
    assert_eq!(answer("counting", "stuck-at-15"), "3");
}

fn picture_figure(lesson: &str, step: &str, name: &str) -> f64 {
    let facts = page(lesson, step).picture.live().unwrap().facts();
    facts[name].as_f64().unwrap()
}

#[test]
fn what_the_dials_find_is_what_the_formulas_say() {
    let is_near = |lesson, step, name, expected: f64, slack| {
        let found = picture_figure(lesson, step, name);
        assert!((found - expected).abs() <= slack, "{step}: {found}");
    };
    is_near("error-rate", "too-many-hashes", "fill", 0.5, 0.05);
    is_near("error-rate", "pull-the-levers", "fill", 0.5, 0.05);
    is_near("sizing", "turned-round", "bits_per_item", 4.8, 0.25);
    is_near("sizing", "e", "zeros", (-1f64).exp(), 0.02);
    is_near("sizing", "half-full", "n", 693.0, 10.0);
    is_near("testing", "saturation", "rate", 0.436, 0.02);
    is_near("testing", "non-members", "deviation", 10f64.sqrt(), 0.4);
    is_near("testing", "square-root", "deviation", 10.0, 1.0);
}

#[test]
fn no_fewer_bits_or_items_would_meet_a_goal_on_the_dials() {
    for (lesson, step, one_less) in [
        ("sizing", "turned-round", "m=400"),
        ("sizing", "half-full", "n=600"),
        ("testing", "cliff", "n=110"),
    ] {
        let question = page(lesson, step).question.as_ref().unwrap();
        assert!(matches!(question.mark(one_less), Mark::Wrong(_)), "{step}");
    }
    let question = page("error-rate", "pull-the-levers").question.as_ref();
    let settings = (1..=12).flat_map(|k| [120, 144, 168, 192].map(|m| format!("k={k} m={m}")));
    let right = settings.filter(|setting| question.unwrap().mark(setting) == Mark::Right);
    assert_eq!(Vec::from_iter(right), ["k=6 m=168"]);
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
}
