//! The drill screens, driven as a learner would drive them.

use std::collections::HashMap;
use std::time::Duration;

use bloomtutor::app::drill::{DrillMenu, DrillScreen, TomorrowScreen};
use bloomtutor::app::{Key, Message, Offscreen, Settings};
use bloomtutor::course::drill::{
    DrillPlan, Focus, GENERATORS, Problem, Task, Topic, generate, written_problems,
};
use bloomtutor::course::lesson::Course;
use bloomtutor::course::question::Expects;

use crate::mock::scenario;

fn plan(focus: Focus, count: usize, seed: u64) -> DrillPlan {
    DrillPlan {
        focus,
        count,
        seed,
        adapts: false,
    }
}

fn open(plan: DrillPlan) -> Offscreen {
    Offscreen::new(Settings::still(), Some(Box::new(DrillScreen::new(plan))))
}

/// A drill of one question, from `card`.
fn only(card: &str) -> DrillPlan {
    let mut plans = (0..).map(|seed| plan(Focus::Everything, 1, seed));
    plans
        .find(|plan| plan.problems().all(|problem| problem.card == card))
        .unwrap()
}

fn answer(app: &mut Offscreen, problem: &Problem, text: &str) {
    match &problem.task {
        Task::Marked(question) if let Expects::Choice(choices) = &question.expects => {
            app.type_text(&(choices.find(text).unwrap() + 1).to_string())
        }
        _ => app.send(Message::Paste(text.to_owned())),
    };
    app.press(Key::Enter);
}

fn wrong_answers(problem: &Problem) -> Vec<String> {
    match &problem.task {
        Task::Marked(question) => question
            .mistakes()
            .into_iter()
            .map(|mistake| mistake.answer)
            .collect(),
        Task::Explain(_) => vec!["It is a sort of hash table".to_owned()],
    }
}

/// Answers a whole mock interview rightly, but for passing on the bug.
fn sit_mock(app: &mut Offscreen, plan: DrillPlan, mut look: impl FnMut(&mut Offscreen)) {
    for problem in plan.problems() {
        look(app);
        if problem.card.starts_with("bug-") {
            app.type_text("?");
        } else {
            answer(app, &problem, &problem.answer());
        }
    }
    while app.text().contains("mark your explanations") {
        look(app);
        app.enter("1234");
    }
}

#[test]
fn every_question_fits_80_by_24_with_any_of_its_feedback() {
    let mut plans = HashMap::new();
    for plan in (0..2000).map(|seed| plan(Focus::Everything, 1, seed)) {
        plans
            .entry(plan.problems().next().unwrap().card)
            .or_insert(plan);
    }
    assert_eq!(plans.len(), written_problems(0).count() + GENERATORS.len());
    for plan in plans.into_values() {
        let problem = plan.problems().next().unwrap();
        let mut app = open(plan);
        let fits =
            |app: &Offscreen| assert!(!app.text().contains('█'), "it scrolls:\n{}", app.text());
        let code = problem
            .stem()
            .split("```")
            .nth(1)
            .unwrap_or_default()
            .lines()
            .skip(1);
        code.for_each(|line| assert!(app.text().contains(line), "code wraps:\n{}", app.text()));
        if let Task::Marked(_) = problem.task {
            fits(app.type_text("?"));
        }
        for wrong in wrong_answers(&problem) {
            answer(&mut app, &problem, &wrong);
            fits(&app);
        }
        fits(app.type_text("?"));
    }
}

#[test]
fn every_question_links_to_a_lesson_step() {
    let course = Course::built_in();
    let problems =
        written_problems(0).chain(GENERATORS.iter().map(|generator| generate(generator, 0)));
    let broken = problems.filter(|problem| problem.teaches.find(&course).is_none());
    assert_eq!(
        broken
            .map(|problem| problem.teaches.to_string())
            .collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn a_miss_is_explained_saved_and_leads_to_its_lesson_step() {
    let plan = only("what-no-means");
    let problem = plan.problems().next().unwrap();
    let mut app = open(plan);
    answer(&mut app, &problem, "The key was probably never added");
    insta::assert_snapshot!("wrong_option", app.text());
    answer(&mut app, &problem, &problem.answer());
    assert!(app.text().contains("counts as missed"));
    assert_eq!(app.progress().reviews.len(), 1);
    assert!(
        app.press(Key::Enter)
            .text()
            .contains("0 of 1 right, 1 missed")
    );
    assert!(app.is_idle());

    app.press(Key::Enter);
    assert_eq!(app.progress().lessons["first-filter"].step, "no-is-certain");
    assert!(app.press(Key::Esc).text().contains("Strength by topic"));
}

#[test]
fn an_explanation_wraps_as_it_is_typed_and_comes_before_the_points() {
    let mut app = open(only("explain-the-filter"));
    app.press(Key::Enter).type_text("A quick question: is it there? It keeps an array of bits, and each item sets a few of them");
    assert!(!app.text().contains("No is certain"));
    let cursor = app.cursor().unwrap();
    let row = app.text().lines().nth(cursor.y.into()).unwrap().to_owned();
    assert!(
        row.ends_with("of them") && row.len() == usize::from(cursor.x),
        "{row}"
    );
    app.press(Key::Enter)
        .type_text("129")
        .press(Key::Down)
        .type_text(" ");
    insta::assert_snapshot!("points", app.text());
    assert!(app.press(Key::Enter).text().contains("1 shaky"));
}

#[test]
fn a_mock_interview_shows_no_marks_until_its_summary() {
    let plan = plan(Focus::Mock, 10, 3);
    let mut app = open(plan);
    sit_mock(&mut app, plan, |app| {
        assert!(
            !app.text().contains(['✓', '✗']) && !app.text().contains("hint"),
            "{}",
            app.text()
        )
    });
    assert!(app.text().contains(" of 10 right"));
    assert!(app.text().contains("▸ ✗"));
    assert!(app.is_idle());
}

#[test]
fn a_doubtful_question_mark_does_not_pass_on_a_typed_answer() {
    let mut app = open(plan(Focus::Mock, 3, 1));
    assert!(app.type_text("?2 MB?").text().contains("question 2/3"));
    assert!(!app.text().contains("? pass"));
    assert!(app.press(Key::Enter).text().contains("question 3/3"));
}

#[test]
fn every_mock_question_fits_80_by_24_under_its_facts() {
    let mut plans = HashMap::new();
    for plan in (0..200).map(|seed| plan(Focus::Mock, 10, seed)) {
        let bug = plan.problems().nth(8).unwrap();
        plans.entry((scenario(&bug), bug.card)).or_insert(plan);
    }
    for plan in plans.into_values() {
        let fits =
            |app: &mut Offscreen| assert!(!app.text().contains('█'), "it scrolls:\n{}", app.text());
        sit_mock(&mut open(plan), plan, fits);
        let mut app = open(plan);
        for problem in plan.problems() {
            let facts = problem.situation.unwrap().facts;
            assert!(app.text().contains(&facts[..40]), "{}", app.text());
            fits(&mut app);
            app.type_text("?");
        }
        assert!(app.text().contains("Lessons to study"));
    }
}

#[test]
fn the_menu_leads_down_the_path_for_tomorrow() {
    let mut app = Offscreen::new(Settings::still(), Some(Box::new(DrillMenu::default())));
    app.type_text("jj").press(Key::Enter);
    assert!(app.text().contains("bloomtutor learn first-filter"));
    app.press(Key::Enter).press(Key::Esc);
    assert!(app.progress().lessons.contains_key("first-filter"));
    assert!(
        app.type_text("kkk")
            .text()
            .contains("bloomtutor grade FILE")
    );
    app.press(Key::End).press(Key::Enter);
    assert!(app.text().contains("20:00 left"));
}

#[test]
fn the_clock_runs_down_and_ends_a_mock_interview() {
    let mut app = open(plan(Focus::Mock, 4, 1));
    assert!(app.text().contains("8:00 left") && !app.is_idle());
    assert!(
        app.wait(Duration::from_secs(61))
            .text()
            .contains("6:59 left")
    );
    assert!(
        app.wait(Duration::from_secs(419))
            .text()
            .contains("Time is up: 0 of 4 right")
    );
}

#[test]
fn the_menu_starts_a_topic_and_then_shows_its_strength() {
    let mut app = Offscreen::new(Settings::still(), Some(Box::new(DrillMenu::default())));
    insta::assert_snapshot!("menu", app.text());
    assert!(
        app.press(Key::Up)
            .press(Key::Enter)
            .text()
            .contains("Drill · debugging")
    );
    app.type_text("??")
        .press(Key::Enter)
        .press(Key::Esc)
        .press(Key::Esc);
    assert!(app.text().contains("1 question due"), "{}", app.text());
}

#[test]
fn every_screen_draws_at_any_size() {
    let stretch = |app: &mut Offscreen| {
        for (columns, rows) in [
            (0, 0),
            (1, 1),
            (59, 17),
            (60, 18),
            (61, 60),
            (300, 18),
            (140, 40),
            (80, 24),
        ] {
            app.resize(columns, rows).send(Message::Scroll(3));
        }
    };
    stretch(&mut Offscreen::new(
        Settings::still(),
        Some(Box::new(DrillMenu::default())),
    ));
    stretch(&mut Offscreen::new(
        Settings::still(),
        Some(Box::new(TomorrowScreen::default())),
    ));
    let mock = plan(Focus::Mock, 16, 1);
    let mut app = open(mock);
    sit_mock(&mut app, mock, stretch);
    stretch(app.press(Key::End));
    stretch(app.press(Key::Tab));
    let basics = plan(Focus::Topic(Topic::Basics), 11, 1);
    let mut app = open(basics);
    for _ in basics.problems() {
        stretch(&mut app);
        stretch(app.type_text("??"));
        app.press(Key::Enter);
    }
}
