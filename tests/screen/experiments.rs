//! The pictures in which queries really happen: their numbers, their motion and their looks.

use std::sync::Arc;
use std::time::Duration;

use bloomtutor::app::{Key, LessonScreen};
use bloomtutor::course::lesson::{Course, Lesson, Replay};
use bloomtutor::filter::{Filter, Spec};
use bloomtutor::session::Job;
use pollster::FutureExt;

use crate::pictures::{one_step, showing};
use crate::{App, Looking, styled};

const FILLED: &str = "new n=1000 p=1%\nfill 1000";
const TWO_FILMS: &str = "add Titanic\nadd Avatar";
const EXAMPLES: [(&str, &str); 5] = [
    ("race dial=members", FILLED),
    ("dots dial=members", FILLED),
    ("histogram runs=50 limit=12", FILLED),
    ("rain", TWO_FILMS),
    ("verdicts", TWO_FILMS),
];

/// The false positives among these keys of `measure`, in a filter made without the tutor.
fn false_positives(spec: Spec, members: &[String], keys: std::ops::Range<usize>) -> usize {
    let mut filter = Filter::new(&spec).unwrap();
    let members = Vec::from_iter(members.iter().map(String::as_bytes));
    filter.add_all(&members).unwrap();
    keys.filter(|index| filter.might_contain(format!("other-{index}").as_bytes()))
        .count()
}

fn in_filled(keys: std::ops::Range<usize>) -> usize {
    let spec = Spec {
        n: Some(1000),
        p: Some(0.01),
        ..Spec::default()
    };
    let members = Vec::from_iter((0..1000).map(|index| format!("member-{index}")));
    false_positives(spec, &members, keys)
}

fn moving(lesson: Arc<Lesson>) -> App {
    let screen = Box::new(LessonScreen::new(lesson, None));
    App::with(Some(screen), |settings| settings.motion = true)
}

#[test]
fn the_race_reads_the_disk_once_for_each_maybe() {
    let reads = |members: usize| format!("{} reads", members + in_filled(0..100 - members));
    let mut app = showing("race dial=members", FILLED);
    // 2,048 slots of 25 bytes, and a thousand keys of 10.
    app.shows(&reads(10)).shows("1.17 KiB").shows("59.8 KiB");
    app.press(Key::Right).shows("20%").shows(&reads(20));
    showing("race", FILLED).hides("base rate");
}

#[test]
fn the_dots_are_the_filters_own_false_positives() {
    let tally = |members: usize| format!("{members} true, {} false", in_filled(0..1000 - members));
    let mut app = showing("dots dial=members", FILLED);
    // One more cross is in the key, and each is both in the field and among the maybes.
    let crosses = app.shows(&tally(1)).text().matches('✗').count();
    assert_eq!(crosses, 2 * in_filled(0..999) + 1);
    app.press(Key::Right).shows(&tally(2));
}

#[test]
fn the_rain_ends_on_the_measured_rate() {
    let films = ["Titanic", "Avatar"].map(String::from);
    let measured = false_positives(Spec::default(), &films, 0..1000);
    showing("rain", TWO_FILMS)
        .shows(&format!("{measured} of 1,000"))
        .shows("predicted 14.06%");
}

#[test]
fn a_histogram_counts_the_runs_over_its_limit() {
    let counts = Vec::from_iter((0..20).map(|run| in_filled(run * 1000..(run + 1) * 1000)));
    let over = |limit| {
        format!(
            "over it  {}",
            counts.iter().filter(|count| **count > limit).count()
        )
    };
    let mut app = showing("histogram runs=20 limit=10", FILLED);
    app.shows(&format!("highest  {}", counts.iter().max().unwrap()));
    app.shows(&over(10)).press(Key::Right).shows(&over(11));
    showing("histogram of=ones runs=500", "new m=4096 k=2\nfill 2")
        .shows("average  4.0")
        .shows("highest  4");
}

#[test]
fn a_full_filter_gives_every_stranger_a_false_positive() {
    showing("verdicts", &format!("{TWO_FILMS}\nfill 1000"))
        .shows("true positives: 2")
        .shows("false positives: 18")
        .shows("false negatives: 0");
}

#[test]
fn an_open_question_keeps_the_result_back() {
    let ask = "```ask\nprompt = 'Two?'\nanswer = 2\n```";
    let reads = format!("{} reads", 10 + in_filled(0..90));
    let results = [&*reads, "true,", "average", "measured", "Titanic"];
    for ((picture, commands), result) in EXAMPLES.into_iter().zip(results) {
        let mut app = App::on(LessonScreen::new(one_step(picture, commands, ask), None));
        app.hides(result).hides("←→").enter("2").shows(result);
    }
}

#[test]
fn a_picture_that_cannot_be_made_says_what_it_needs() {
    let faults = [
        ("race", "stats", "run `fill` first"),
        ("race members=11%", FILLED, "members can be 1%, 5%"),
        ("dots dial=k", FILLED, "`dial=members`"),
        ("rain", FILLED, "m=8 and k=2"),
        ("histogram runs=1000", FILLED, "the limit is 500,000"),
        ("rain", "new m=8 k=2 hash=table", "a table"),
        ("histogram of=zeros", FILLED, "`ones`"),
    ];
    for (picture, commands, advice) in faults {
        let replay = Replay::new(one_step(picture, commands, "Text."), Job::default());
        let problems = replay.pages().block_on().unwrap_err();
        assert!(problems.contains(advice), "{problems}");
    }
}

#[test]
fn each_experiment_looks_as_it_did() {
    for (picture, commands) in EXAMPLES {
        let name = picture.split(' ').next().unwrap();
        let mut app = moving(one_step(picture, commands, "Text."));
        let midway = styled(app.wait(Duration::from_secs(2)));
        insta::assert_snapshot!(format!("{name}_midway"), midway);
        insta::assert_snapshot!(name, styled(app.wait(Duration::from_secs(10))));
    }
}

#[test]
fn each_experiment_plays_in_any_window() {
    for (picture, commands) in EXAMPLES {
        let mut app = moving(one_step(picture, commands, "Text."));
        for (columns, rows) in [(60, 16), (61, 19), (79, 21), (100, 17), (62, 70), (240, 80)] {
            app.resize(columns, rows).press(Key::Char(' '));
            while !app.is_idle() {
                app.wait(Duration::from_millis(1100));
            }
        }
    }
}

#[test]
fn every_steps_animation_stops_waking_the_app() {
    let settle = |app: &mut App, place: &str| {
        // An item takes a tick for each stage on its way to the bits.
        for _ in 0..4 {
            app.wait(Duration::from_secs(5));
        }
        assert!(app.is_idle(), "{place} is still playing after 20 seconds");
    };
    for lesson in Course::built_in().lessons() {
        let mut app = moving(Arc::clone(lesson));
        for (number, step) in (1..).zip(&lesson.steps) {
            let place = format!("{}/{}", lesson.id, step.id);
            app.shows(&format!("step {number}/"));
            settle(&mut app, &place);
            // A hint, and then the answer, which plays the picture again.
            app.press(Key::Char('?')).press(Key::Char('?'));
            settle(&mut app, &place);
            app.press(Key::PageDown);
        }
    }
}
