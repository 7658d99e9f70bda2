//! A teacher's own lesson, and a stranger's.

use std::fs;
use std::sync::Arc;

use bloomtutor::course::lesson::{self, Lesson, Origin, Replay};
use bloomtutor::host::Native;
use pollster::FutureExt;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::{bloomtutor, text};

const FRONT: &str = "+++\nid = \"mine\"\ntitle = \"Mine\"\n+++\n";

/// Whether `check --json` passed, and what it printed.
fn check(source: impl AsRef<[u8]>) -> (bool, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine.md"), source).unwrap();
    let output = bloomtutor(folder.path(), &["check", "--json", "mine.md"], "");
    assert_eq!(
        fs::read_dir(folder.path()).unwrap().count(),
        1,
        "a lesson wrote a file"
    );
    (
        output.status.success(),
        [text(&output.stdout), text(&output.stderr)].concat(),
    )
}

fn faults(body: &str) -> String {
    let (passed, report) = check(format!("{FRONT}{body}"));
    assert!(!passed, "{report}");
    report
}

/// What `check --json` prints for a sound lesson of one step.
fn step(body: &str) -> serde_json::Value {
    let (passed, report) = check(format!("{FRONT}## One\n{body}"));
    assert!(passed, "{report}");
    serde_json::from_str(&report).unwrap()
}

#[test]
fn zeros_and_ones_are_bits_or_a_number_as_they_were_meant() {
    let ask = |keys: &str| format!("```ask\nprompt = '?'\n{keys}\n```\n");
    for (keys, kind, answer) in [
        ("answer = '11001'", "bits", "11001"),
        ("answer = '01001'", "bits", "01001"),
        ("answer = '10000000'", "bits", "10000000"),
        (
            "answer = '110'\nwrong = { '011' = 'Mirrored.' }",
            "bits",
            "110",
        ),
        ("answer = '1101'\nkind = 'bits'", "bits", "1101"),
        ("answer = '11001'\nkind = 'number'", "number", "11,001"),
        ("answer = 11001", "number", "11,001"),
        ("answer = '10'", "number", "10"),
        ("answer = '1000000'", "number", "1,000,000"),
    ] {
        let question = &step(&ask(keys))["question"];
        assert_eq!(
            [&question["kind"], &question["answer"]],
            [kind, answer],
            "{keys}"
        );
    }
    let four_bits = step(&format!(
        "```run\nnew m=4 k=1\n```\n{}",
        ask("answer = '1101'")
    ));
    assert_eq!(four_bits["question"]["kind"], "bits");
    for (keys, cause) in [
        ("answer = '1101'", "could be bits or a number"),
        ("answer = '11000'", "could be bits or a number"),
        ("answer = 'ones'\nkind = 'bits'", "of kind `number`"),
    ] {
        let report = faults(&format!("## One\n{}", ask(keys)));
        assert!(report.contains(cause), "{report}");
    }
}

#[test]
fn a_value_is_shown_as_it_is() {
    let step = step(
        "```run\nadd M*A*S*H\n```\n{{ item }}, **{{ item }}**, `{{ item }}`, {{ 130 % (64) }}\n\
         ```ask\nprompt = '?'\nuntil = 'ones > 0'\nsolution = 'add `a` _b_'\n```\n",
    );
    assert_eq!(step["text"], "M*A*S*H, M*A*S*H, M*A*S*H, 2");
    assert_eq!(step["question"]["answer"], "add `a` _b_");
}

#[test]
fn every_kind_of_fault_is_reported_at_once_with_its_place() {
    let overflow = "A line.\n\n".repeat(7);
    insta::assert_snapshot!(faults(&format!(
        r#"## One
```run
add Titanic
ad Avatar
```
Bits {{{{ postions }}}}.
```ask
promt = "?"
hnit = "!"
```
## One
```ask
prompt = "How many?"
answer = "ones"
wrong = {{ 2 = "No." }}
```
## Goal
```ask
prompt = "Lose one."
until = "verdict == 'false_negative'"
solution = "query Titanic"
```
## Long
{overflow}
## Choice
```ask
prompt = "Which?"
choices = [{{ text = "Same" }}, {{ text = "same", right = true }}]
```
```note
A slip.
```
"#
    )));
}

#[test]
fn slips_that_are_valid_markdown_are_still_faults() {
    assert!(faults("## A\n```notes\nHi.\n## B\n```run\nadd X\n```\n").contains("not closed"));
    assert!(faults("## A\n```notes\nHi.\n").contains("not closed"));
    assert!(faults("## A\n```question\nprompt = \"?\"\n```\n").contains("did you mean `ask`"));
    assert!(faults("## A\nText.\n##B\n").contains("no space follows"));
}

#[test]
fn a_bitstring_written_out_is_a_bits_answer() {
    for (answer, kind) in [
        ("\"01100000\"", "bits"),
        ("\"10000100\"", "bits"),
        ("\"100\"", "number"),
        ("10000000", "number"),
    ] {
        let (_, report) = check(format!(
            "{FRONT}## A\n```ask\nprompt = \"?\"\nanswer = {answer}\n```\n"
        ));
        assert!(
            report.contains(&format!("\"kind\":\"{kind}\"")),
            "{answer}: {report}"
        );
    }
}

#[test]
fn a_lesson_saved_on_windows_is_the_same_lesson() {
    let clean = check(lesson::example());
    assert!(clean.0, "{}", clean.1);
    let windows = format!("\u{feff}{}", lesson::example().replace('\n', "\r\n"));
    assert_eq!(check(&windows), clean);
    assert_eq!(
        check(
            windows
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect::<Vec<_>>()
        ),
        clean
    );
}

#[test]
fn a_first_format_lesson_still_opens() {
    let (passed, report) = check(include_str!("../fixtures/lesson-format-1.md"));
    assert!(passed, "{report}");
    assert!(report.contains("SHA-256 picks bit 6, and the filter reads 01100000: 25%."));
    assert!(
        check(FRONT.replace("id =", "format = 2\nid =") + "## A\nB")
            .1
            .contains("upgrade")
    );
}

#[test]
fn a_lesson_cannot_touch_files() {
    for command in [
        "save out",
        "save! mine.md",
        "open mine.md",
        "add-file mine.md",
        "query-file mine.md",
        "export-guava out",
    ] {
        assert!(
            faults(&format!("## A\n```run\n{command}\n```")).contains("cannot touch files"),
            "{command}"
        );
    }
}

#[test]
fn a_lessons_work_and_size_are_bounded() {
    assert!(faults("## A\n```run\nfill 10B\n```").contains("steps of work"));
    let peeks: String = (0..3)
        .map(|step| format!("## S{step}\n```peek\nnew m=100MiB\n```\n"))
        .collect();
    assert!(faults(&peeks).contains("256 MiB"));
    assert!(faults(&"## A\n".repeat(201)).contains("at most 200 steps"));
    assert!(faults(&format!("## A\n{}", "x ".repeat(9000))).contains("at most 16 KiB"));
    assert!(faults(&"x".repeat(1 << 20)).contains("1 MiB"));
}

#[test]
fn what_looks_alike_in_a_heading_reads_alike_or_is_named() {
    for heading in ["Amélie", "Ame\u{301}lie"] {
        assert!(
            check(format!("{FRONT}## {heading}\n"))
                .1
                .contains(r#""step":"amélie""#)
        );
    }
    assert!(faults("## One\n\n##\u{a0}Two\n").contains("no-break space"));
}

#[test]
fn whole_outcomes_are_not_compared() {
    assert!(faults("## A\n{{ was == was }}").contains("add a dot and a name"));
}

#[test]
fn no_escape_sequence_gets_out_of_a_lesson() {
    let folder = tempfile::tempdir().unwrap();
    let source = "+++\nid = \"mine\"\ntitle = \"\\u001b[2J\"\n+++\n## \x1b[1m &#27;[1m\n```run\nadd \x1b]0;x\x07\n```\n{{ item }} \u{9b}\n";
    fs::write(folder.path().join("mine.md"), source).unwrap();
    let shown = bloomtutor(folder.path(), &["learn", "mine.md"], "\n");
    assert!(text(&shown.stdout).contains("End of the lesson"));
    let reported = faults("## A\n\x1b[2J {{ \x1b }}");
    for output in [text(&shown.stdout), &reported] {
        assert!(
            !output.contains(|c: char| c.is_control() && c != '\n'),
            "{output:?}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_damage_to_a_lesson_gives_pages_or_problems(
        edits in prop::collection::vec(
            (any::<Index>(), 0..30usize, select(vec!["", "\n", "```", "## ", "{{", "}}", "\"", "é", "> ", "+++", "\t", "[", "="])),
            1..6,
        )
    ) {
        let mut source = lesson::example();
        for (at, length, insert) in edits {
            let start = source.floor_char_boundary(at.index(source.len()));
            source.replace_range(start..source.floor_char_boundary(start + length), insert);
        }
        let lesson = Arc::new(Lesson::parse(source, Origin::File("mine.md".into())));
        match Replay::new(lesson.clone(), Native::job()).pages().block_on() {
            Ok(pages) => prop_assert_eq!(pages.len(), lesson.steps.len()),
            Err(problems) => prop_assert!(problems.contains("mine.md:"), "{}", problems),
        }
    }
}
