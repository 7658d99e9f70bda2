//! Drills and mock interviews as both front ends see them, and what history does to them.

use std::collections::HashSet;

use bloomtutor::course::drill::{Drill, DrillPlan, Focus, Phase, Strength, Task, Topic, strengths};
use bloomtutor::course::progress::{Progress, Recall, Review, Timestamp};
use bloomtutor::course::question::{Expects, Tone};

const NOW: Timestamp = 1_800_000_000_000;
const DAY: Timestamp = 86_400_000;

fn plan(focus: Focus, seed: u64) -> DrillPlan {
    DrillPlan {
        focus,
        count: 10,
        seed,
        adapts: true,
    }
}

/// A drill whose first problem is `card`.
fn opening_with(card: &str) -> Drill {
    let fixed = |seed| DrillPlan {
        adapts: false,
        ..plan(Focus::Everything, seed)
    };
    let opens = |plan: &DrillPlan| plan.problems().next().unwrap().card == card;
    Drill::new(
        (0..).map(fixed).find(opens).unwrap(),
        &Progress::default(),
        NOW,
    )
}

fn right(drill: &Drill) -> String {
    drill.current().unwrap().1.problem.answer()
}

fn wrong(drill: &Drill) -> String {
    match &drill.current().unwrap().1.problem.task {
        Task::Marked(question) => (question.mistakes().first())
            .map_or_else(|| "0 bytes".to_owned(), |mistake| mistake.answer.clone()),
        Task::Explain(_) => "No idea".to_owned(),
    }
}

fn saved(drill: &mut Drill) -> Vec<Recall> {
    drill
        .take_progress()
        .unwrap_or_default()
        .reviews
        .iter()
        .map(|review| review.recall)
        .collect()
}

fn history(answers: &[(Timestamp, &str, Recall)]) -> Progress {
    let review = |&(at, card, recall): &(_, &str, _)| Review {
        at,
        card: card.to_owned(),
        topic: String::new(),
        recall,
    };
    Progress {
        reviews: answers.iter().map(review).collect(),
        ..Progress::default()
    }
}

fn asked(plan: DrillPlan, progress: &Progress) -> Vec<(&'static str, Topic)> {
    let mut drill = Drill::new(plan, progress, NOW);
    while drill.current().is_some() {
        drill.help(NOW);
        drill.advance();
    }
    drill
        .entries()
        .iter()
        .map(|entry| (entry.problem.card, entry.problem.topic))
        .collect()
}

fn basics(progress: &Progress, now: Timestamp) -> Strength {
    strengths(progress, now)[0]
}

#[test]
fn marks_depend_on_the_help_that_was_needed() {
    let cases = [
        ("bits-needed", "r", Recall::Solid),
        ("bits-needed", "tr", Recall::Solid),
        ("bits-needed", "?r", Recall::Shaky),
        ("bits-needed", "wr", Recall::Shaky),
        ("bits-needed", "wwr", Recall::Missed),
        ("bits-needed", "??r", Recall::Missed),
        ("explain-the-filter", "?r", Recall::Missed),
        ("crawler", "?r", Recall::Shaky),
        ("crawler", "wr", Recall::Missed),
    ];
    for (card, moves, recall) in cases {
        let mut drill = opening_with(card);
        for step in moves.chars() {
            match step {
                'r' => drill.submit(&right(&drill), NOW),
                'w' => drill.submit(&wrong(&drill), NOW),
                't' => drill.submit("(a typo", NOW),
                _ => drill.help(NOW),
            }
        }
        assert_eq!(saved(&mut drill), [recall], "{card} {moves}");
        assert_eq!(saved(&mut drill), []);
    }
}

#[test]
fn the_points_are_shown_only_after_an_answer_and_decide_the_mark() {
    for (made, recall) in [
        (5, Recall::Solid),
        (4, Recall::Solid),
        (3, Recall::Shaky),
        (2, Recall::Missed),
    ] {
        let mut drill = opening_with("explain-the-filter");
        drill.submit("  ", NOW);
        assert!(matches!(drill.phase(), Phase::Explaining(_)));
        drill.submit("Bits and \x1b[2J hashes", NOW);
        assert!(matches!(drill.phase(), Phase::Marking(_)));
        drill.mark_points(&[0, 1, 2, 3, 4].map(|point| point < made), NOW);
        assert_eq!(saved(&mut drill), [recall]);
        assert_eq!(
            drill.entries()[0].given.as_deref(),
            Some(r"Bits and \u{1b}[2J hashes")
        );
    }
}

#[test]
fn stopping_early_does_not_count_the_open_question() {
    let mut drill = opening_with("crawler");
    drill.submit(&right(&drill), NOW);
    drill.advance();
    drill.stop();
    assert_eq!(drill.headline(), "1 of 1 right");
    assert_eq!(drill.entries().len(), 1);
}

#[test]
fn a_drill_mixes_kinds_and_repeats_no_question() {
    for seed in 0..50 {
        let problems: Vec<_> = plan(Focus::Everything, seed).problems().collect();
        assert_eq!(
            problems
                .iter()
                .map(|problem| problem.card)
                .collect::<HashSet<_>>()
                .len(),
            10
        );
        let typed = problems.iter().filter(|problem| matches!(&problem.task, Task::Marked(question) if !matches!(question.expects, Expects::Choice(_))));
        assert!((1..=5).contains(&typed.count()));
    }
    for &topic in Topic::ALL {
        let long = DrillPlan {
            count: 100,
            ..plan(Focus::Topic(topic), 1)
        };
        assert_eq!(
            long.problems()
                .filter(|problem| problem.topic == topic)
                .count(),
            100
        );
    }
}

#[test]
fn a_mock_interview_holds_all_feedback_until_the_end() {
    for seed in 0..20 {
        let mut drill = Drill::new(plan(Focus::Mock, seed), &Progress::default(), NOW);
        for number in 1..=10 {
            assert_eq!(drill.current().unwrap().0, number);
            if matches!(drill.phase(), Phase::Asking(_)) {
                drill.submit("(a typo", NOW);
                assert!(
                    matches!(drill.phase(), Phase::Asking(attempt) if attempt.feedback().unwrap().tone == Tone::Unreadable)
                );
            } else {
                assert!(matches!(drill.phase(), Phase::Explaining(_)));
            }
            drill.submit(&wrong(&drill), NOW);
        }
        assert_eq!(drill.seconds_left(NOW), None);
        while matches!(drill.phase(), Phase::Marking(_)) {
            drill.mark_points(&[], NOW + DAY);
        }
        assert_eq!(drill.headline(), "0 of 10 right, 10 missed");
    }
}

#[test]
fn an_answer_after_the_bell_does_not_count() {
    let mut drill = Drill::new(plan(Focus::Mock, 1), &Progress::default(), NOW);
    assert_eq!(drill.seconds_left(NOW + 1), Some(1200));
    assert!(!drill.check_time(NOW + 1_199_999));
    drill.submit(&right(&drill), NOW + 1_200_000);
    assert!(drill.ran_out_of_time());
    assert_eq!(drill.phase(), &Phase::Over);
    assert_eq!(
        drill.headline(),
        "Time is up: 0 of 10 right, 10 not answered"
    );
    assert_eq!(saved(&mut drill), []);
}

#[test]
fn a_miss_comes_back_first_and_a_right_answer_waits_until_it_is_due() {
    let answers = |at| {
        history(&[
            (at, "crawler", Recall::Missed),
            (at, "payments", Recall::Solid),
        ])
    };
    for seed in 0..20 {
        let design = plan(Focus::Topic(Topic::Design), seed);
        let soon = asked(design, &answers(NOW - 1000));
        assert_eq!(soon[0].0, "crawler");
        assert!(soon.iter().all(|(card, _)| *card != "payments"));
        assert_eq!(asked(design, &answers(NOW - 5 * DAY))[1].0, "payments");
    }
}

#[test]
fn a_card_is_due_when_its_recall_falls_to_ninety_percent() {
    const HOUR: Timestamp = DAY / 24;
    let hours_until_due = |misses: Timestamp| {
        let missed = (1..=misses).map(|ago| (NOW - ago * 60_000, "query-cost", Recall::Missed));
        let answers: Vec<_> = missed.chain([(NOW, "query-cost", Recall::Solid)]).collect();
        let after = |hours| basics(&history(&answers), NOW + hours * HOUR);
        let hours = (0..200).find(|&hours| after(hours).due == 1).unwrap();
        assert!(after(hours - 1).level > Some(0.9) && after(hours).level <= Some(0.9));
        hours
    };
    assert_eq!(hours_until_due(0) / 24, 3);
    assert_eq!(hours_until_due(5), 3);
}

#[test]
fn a_weak_topic_gets_more_new_questions_than_a_strong_one() {
    let count = |recall| {
        let progress = history(&[(NOW, "clear-one-bit", recall)]);
        let cards = (0..50).flat_map(|seed| asked(plan(Focus::Everything, seed), &progress));
        cards
            .filter(|(card, topic)| *topic == Topic::Deletion && *card != "clear-one-bit")
            .count()
    };
    assert!(count(Recall::Missed) > 3 * count(Recall::Solid));
}

#[test]
fn a_chosen_seed_ignores_history() {
    let fixed = DrillPlan {
        adapts: false,
        ..plan(Focus::Everything, 7)
    };
    let dealt: Vec<_> = fixed
        .problems()
        .map(|problem| (problem.card, problem.topic))
        .collect();
    assert_eq!(
        asked(fixed, &history(&[(NOW, "crawler", Recall::Missed)])),
        dealt
    );
}

#[test]
fn strength_fades_more_slowly_after_spaced_reviews() {
    assert_eq!(basics(&Progress::default(), NOW).level, None);
    let mixed = history(&[
        (NOW, "query-cost", Recall::Solid),
        (NOW, "trace-adds", Recall::Missed),
        (NOW, "a-retired-card", Recall::Missed),
    ]);
    assert_eq!(
        basics(&mixed, NOW),
        Strength {
            topic: Topic::Basics,
            level: Some(0.5),
            cards: 11,
            tried: 2,
            due: 1
        }
    );

    let once = history(&[(NOW, "query-cost", Recall::Solid)]);
    let spaced = history(&[-20, -15, 0].map(|day| (NOW + day * DAY, "query-cost", Recall::Solid)));
    let [once, spaced] = [once, spaced].map(|progress| basics(&progress, NOW + 20 * DAY));
    assert!(once.level < Some(0.7) && spaced.level > Some(0.9));
    assert_eq!((once.due, spaced.due), (1, 0));
}

#[test]
fn a_wrong_clock_or_a_long_history_still_gives_a_strength() {
    let mut answers: Vec<_> = (0..500)
        .map(|at| (at, "query-cost", Recall::Missed))
        .collect();
    answers.extend((0..500).map(|day| (day * 30 * DAY, "trace-adds", Recall::Solid)));
    answers.extend([i64::MIN, NOW, i64::MAX].map(|at| (at, "query-cost", Recall::Solid)));
    assert!((0.9..=1.0).contains(&basics(&history(&answers), NOW).level.unwrap()));
}
