//! The mock interview's scenarios, and the path that leads up to one.

use std::collections::{BTreeMap, BTreeSet};

use bloomtutor::course::drill::{
    Activity, Drill, DrillPlan, Focus, Phase, Problem, Stage, Task, interview_tomorrow, revisions,
};
use bloomtutor::course::lesson::Course;
use bloomtutor::course::progress::Progress;
use bloomtutor::course::question::{Expects, Question, giveaways};

pub fn mock(count: usize, seed: u64) -> DrillPlan {
    DrillPlan {
        focus: Focus::Mock,
        count,
        seed,
        adapts: false,
    }
}

pub fn scenario(problem: &Problem) -> &'static str {
    problem.situation.as_ref().unwrap().title
}

fn question(problem: &Problem) -> Option<&Question> {
    match &problem.task {
        Task::Marked(question) => Some(question),
        Task::Explain(_) => None,
    }
}

/// Gives each problem the answer from `reply`, or passes if there is none.
fn sit(plan: DrillPlan, mut reply: impl FnMut(&Problem) -> Option<String>) -> Drill {
    let mut drill = Drill::new(plan, &Progress::default(), 0);
    for _ in 0..plan.count {
        match reply(&drill.current().unwrap().1.problem) {
            Some(answer) => drill.submit(&answer, 0),
            None => drill.give_up(0),
        }
    }
    while let Phase::Marking(_) = drill.phase() {
        drill.mark_points(&[true; 5], 0);
    }
    drill
}

fn asked(drill: &Drill) -> Vec<Problem> {
    let entries = drill.entries().iter();
    entries.map(|entry| entry.problem.clone()).collect()
}

/// Right, except that the memory is given as this share of what is needed.
fn with_memory(share: f64) -> impl Fn(&Problem) -> Option<String> {
    move |problem| match question(problem).map(|question| &question.expects) {
        Some(Expects::Number(number)) if problem.id() == "memory" => {
            Some(format!("{:.0} bytes", number.value * share))
        }
        _ => Some(problem.answer()),
    }
}

/// Rounds that between them take every branch of every scenario.
fn rounds() -> impl Iterator<Item = Vec<Problem>> {
    let ways = |plan| {
        let growth = |it: &Problem| it.id().contains("keys");
        [
            sit(plan, with_memory(1.0)),
            sit(plan, with_memory(0.3)),
            sit(plan, |it| (!growth(it)).then(|| it.answer())),
            sit(plan, |_| None),
        ]
    };
    let drills = (0..100).map(|seed| mock(10, seed)).flat_map(ways);
    drills.map(|drill| asked(&drill))
}

#[test]
fn every_round_is_one_sound_scenario_from_start_to_finish() {
    let (mut scenarios, mut choices) = (BTreeSet::new(), BTreeMap::new());
    for round in rounds() {
        let title = scenario(&round[0]);
        scenarios.insert(title);
        assert!(round.iter().all(|problem| scenario(problem) == title));
        let stages = round.iter().map(|it| it.situation.as_ref().unwrap().stage);
        let mut stages: Vec<_> = stages.collect();
        stages.dedup();
        assert_eq!(stages, Stage::ALL);
        let ids: BTreeSet<_> = round.iter().map(Problem::id).collect();
        assert_eq!(ids.len(), 10, "{title} repeats itself");
        let mut options = 0;
        for question in round.iter().filter_map(question) {
            assert_eq!(question.faults(), [""; 0], "{title}: {}", question.prompt);
            if let Expects::Choice(_) = question.expects {
                options += 1;
                choices.insert((question.id.clone(), title), question.clone());
            }
        }
        assert!(options <= 3, "{title} has {options} choices");
    }
    assert_eq!(scenarios.len(), 8);

    choices.retain(|(id, _), _| id == "does-a-filter-fit");
    let refusals = choices.values().filter(|it| it.answer().starts_with("No"));
    assert_eq!(refusals.count(), 2);
    let found = giveaways(choices.values());
    let by_length = found.iter().map(ToString::to_string);
    let by_length: Vec<_> = by_length.filter(|it| it.contains("reword")).collect();
    assert_eq!(by_length, [""; 0]);
}

#[test]
fn the_right_option_is_as_often_in_one_place_as_another() {
    let mut counts = BTreeMap::new();
    for problem in mock(4000, 1).problems() {
        if let Some(Expects::Choice(choices)) = question(&problem).map(|it| &it.expects) {
            *counts.entry(choices.right_letter()).or_insert(0) += 1;
        }
    }
    assert_eq!(counts.len(), 4);
    assert!(
        counts.values().all(|count| (160..240).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn the_follow_up_depends_on_the_answer_that_was_given() {
    let follow_up = |share| asked(&sit(mock(10, 1), with_memory(share))).remove(4);
    assert!(follow_up(1.0).id().contains("keys"));
    assert_eq!(follow_up(8.0).id(), "bits-per-item");
    assert_eq!(follow_up(0.0).id(), "bits-per-item");
    assert_eq!(follow_up(0.5).id(), "your-own-figure");
    assert_ne!(follow_up(0.5).answer(), follow_up(0.6).answer());
}

#[test]
fn sizes_agree_with_the_formula() {
    let is_wanted = |problem: &Problem| problem.stem().contains("all 500M names, at 1%.");
    let problem = mock(100_000, 1).problems().find(is_wanted).unwrap();
    // 500 million × 9.585 bits.
    assert_eq!(problem.answer(), "571 MiB");
}

#[test]
fn any_count_is_asked_and_right_answers_follow_the_printed_questions() {
    for count in 1..=25 {
        let plan = mock(count, count as u64);
        let drill = sit(plan, with_memory(1.0));
        assert_eq!(asked(&drill), Vec::from_iter(plan.problems()));
        assert_eq!(drill.headline(), format!("{count} of {count} right"));
        let scenarios: BTreeSet<_> = asked(&drill).iter().map(scenario).collect();
        assert_eq!(scenarios.len(), count.div_ceil(10));
    }
}

#[test]
fn a_miss_is_listed_for_study_and_comes_back_in_practice() {
    let course = Course::built_in();
    assert!(revisions(sit(mock(10, 1), with_memory(1.0)).entries(), &course).is_empty());

    let mut drill = sit(mock(10, 1), with_memory(8.0));
    let study = revisions(drill.entries(), &course);
    assert_eq!(study.len(), 1);
    let step = study[0].lesson.step_index("a-million").unwrap() + 1;
    assert_eq!(study[0].lesson.id, "sizing");
    assert_eq!(study[0].places(), format!("step {step}"));

    let practice = DrillPlan {
        focus: Focus::Everything,
        adapts: true,
        ..mock(10, 1)
    };
    let next = Drill::new(practice, &drill.take_progress().unwrap(), 1);
    assert_eq!(next.current().unwrap().1.problem.card, "memory-needed");
}

#[test]
fn the_path_for_tomorrow_takes_about_ninety_minutes() {
    let path = interview_tomorrow(&Course::built_in());
    assert_eq!(path.len(), 9);
    assert!((80..=100).contains(&path.iter().map(Activity::minutes).sum::<u64>()));
}
