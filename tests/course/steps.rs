//! What must hold for every step of every lesson.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use bloomtutor::course::lesson::{Page, State};
use bloomtutor::course::question::{Expects, giveaways};
use bloomtutor::text::human;

use crate::{COURSE, bloomtutor, text};

fn file_names(folder: &str, ending: &str) -> BTreeSet<String> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names
        .filter_map(|name| Some(name.strip_suffix(ending)?.to_owned()))
        .collect()
}

fn describe(state: &State) -> String {
    let (scene, filter) = (&state.scene, &state.scene.filter);
    let mut saved = Vec::new();
    state.session.filter().write_to(&mut saved).unwrap();
    let cells = match (&filter.counters, &filter.bitstring) {
        (Some(counters), _) => format!("counters {:?}", counters.iter().rev().collect::<Vec<_>>()),
        (_, Some(bits)) if bits.len() <= 64 && filter.cell_bits == 1 => format!("bits {bits}"),
        _ => format!("checksum {:016x}", xxhash_rust::xxh3::xxh3_64(&saved)),
    };
    let estimate = human::decimal(filter.estimated_fpp);
    let mut lines = vec![
        format!(
            "{} {} m={} k={} ones={} estimate={estimate}",
            filter.kind, filter.hash, filter.m, filter.k, filter.ones
        ),
        cells,
    ];
    lines.extend(scene.ledger.iter().map(|row| {
        format!(
            "ledger {} ×{} {:?} {:?}",
            row.label, row.count, row.positions, row.state
        )
    }));
    lines.extend(
        state
            .transcript
            .last()
            .map(|(line, outcome)| format!("> {line}: {}", outcome.report().headline)),
    );
    lines.join("\n")
}

#[test]
fn every_file_in_lessons_is_in_the_course() {
    let course = (1..)
        .zip(&*COURSE)
        .map(|(number, (lesson, _))| format!("{number:02}-{}", lesson.id));
    assert_eq!(
        course.collect::<BTreeSet<_>>(),
        file_names("lessons", ".md")
    );
}

#[test]
fn the_engine_is_pinned_after_every_step() {
    let mut names = BTreeSet::new();
    for (lesson, pages) in &*COURSE {
        for (step, page) in lesson.steps.iter().zip(pages) {
            let mut snapshot = describe(&page.opening);
            if let Some(answered) = &page.answered {
                snapshot += &format!("\n\nonce answered:\n{}", describe(answered));
            }
            let name = format!("{}.{}", lesson.id, step.id);
            insta::with_settings!({snapshot_path => "steps", prepend_module_to_snapshot => false, omit_expression => true}, {
                insta::assert_snapshot!(name.clone(), snapshot);
            });
            names.insert(name);
        }
    }
    assert_eq!(
        file_names("tests/course/steps", ".snap"),
        names,
        "a snapshot has lost its step"
    );
}

#[test]
fn check_passes_the_whole_course_and_reports_each_step() {
    let output = bloomtutor(
        tempfile::tempdir().unwrap().path(),
        &["check", "--json"],
        "",
    );
    assert!(output.status.success(), "{}", text(&output.stderr));
    let steps: Vec<serde_json::Value> = text(&output.stdout)
        .lines()
        .map(|line| line.parse().unwrap())
        .collect();
    assert_eq!(
        steps.len(),
        COURSE.iter().map(|(_, pages)| pages.len()).sum::<usize>()
    );
    let avatar = steps
        .iter()
        .find(|step| step["step"] == "add-avatar")
        .unwrap();
    assert_eq!(avatar["lesson"], "first-filter");
    assert_eq!(avatar["filter"]["bitstring"], "01100100");
    assert_eq!(avatar["question"]["answer"], "3");
    assert!(steps[0]["question"].is_null());
}

#[test]
fn every_step_has_notes_and_every_question_has_help() {
    for (lesson, pages) in &*COURSE {
        for (step, page) in lesson.steps.iter().zip(pages) {
            let place = format!("{}/{}", lesson.id, step.id);
            assert!(!page.notes.is_empty(), "{place} has no notes");
            let Some(question) = &page.question else {
                continue;
            };
            assert!(
                question.hint.is_some() && !question.explanation.is_empty(),
                "{place}"
            );
            let reasons: BTreeSet<_> = question
                .mistakes()
                .into_iter()
                .map(|mistake| mistake.why)
                .collect();
            assert_eq!(
                reasons.len(),
                question.mistakes().len(),
                "{place} repeats an explanation"
            );
            let is_goal = matches!(question.expects, Expects::Goal(_));
            assert!(
                is_goal || !reasons.is_empty(),
                "{place} explains no wrong answer"
            );
        }
    }
}

#[test]
fn neither_length_nor_position_beats_chance_in_a_lesson_or_in_the_course() {
    let questions = |pages: &'static [Page]| pages.iter().filter_map(|page| page.question.as_ref());
    for (lesson, pages) in &*COURSE {
        assert_eq!(giveaways(questions(pages)), [], "{}", lesson.id);
    }
    assert_eq!(
        giveaways(COURSE.iter().flat_map(|(_, pages)| questions(pages))),
        []
    );
}

#[test]
fn the_learner_does_something_at_least_every_third_step() {
    for (lesson, pages) in &*COURSE {
        for (index, run) in pages.windows(3).enumerate() {
            assert!(
                run.iter().any(|page| page.question.is_some()),
                "{} from step {}",
                lesson.id,
                index + 1
            );
        }
    }
}
