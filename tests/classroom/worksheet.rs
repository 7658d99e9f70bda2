//! `bloomtutor worksheet`.

use std::collections::BTreeSet;

use bloomtutor::course::drill::{Problem, Topic};
use bloomtutor::host::handout::ClassPlan;

use crate::handout::assert_inert;
use crate::room::Destination;

#[test]
fn sheets_have_the_same_kinds_of_problem_and_never_the_same_problems() {
    let alone = Topic::ALL.iter().map(|topic| vec![*topic]);
    let topics = alone.chain([Topic::ALL.to_vec()]);
    for (topics, (seed, problems)) in
        topics.flat_map(|topics| [(topics.clone(), (1, 1)), (topics, (2, 20))])
    {
        let plan = ClassPlan {
            students: 30,
            problems,
            topics,
            seed,
        };
        let sheets = plan.deal().unwrap().sheets;
        let cards =
            |sheet: &[Problem]| sheet.iter().map(|problem| problem.card).collect::<Vec<_>>();
        let mut different = BTreeSet::new();
        for sheet in &sheets {
            assert_eq!(cards(sheet), cards(&sheets[0]));
            assert!(
                sheet
                    .iter()
                    .all(|problem| plan.topics.contains(&problem.topic))
            );
            let prompts: BTreeSet<_> = sheet.iter().map(Problem::prompt).collect();
            assert_eq!(prompts.len(), problems);
            different.insert(prompts);
        }
        assert_eq!(different.len(), 30, "{plan:?}");
    }
}

#[test]
fn the_key_gives_a_shared_tolerance_once_and_any_other_in_its_cell() {
    let room = Destination::new();
    room.ok("worksheet --topic sizing --count 5 --seed 1 -o class");
    let key = room.read("class/answer-key.html");
    let (headings, rows) = key.split_once("</thead>").unwrap();
    assert!(headings.contains("<span>±25%</span>"));
    assert!((1..=30).contains(&rows.matches('±').count()), "{rows}");
}

#[test]
fn a_seed_gives_the_same_sheets_however_many_are_asked_for() {
    let room = Destination::new();
    room.ok("worksheet --students 2 --seed 7 -o a");
    room.ok("worksheet --students 3 --seed 7 -o b");
    room.ok("worksheet --students 2 --seed 8 -o c");
    let names = [
        "all-sheets.html",
        "answer-key.html",
        "sheet-01.html",
        "sheet-02.html",
        "solutions.html",
    ];
    assert_eq!(room.list("a"), names);
    names
        .iter()
        .for_each(|name| assert_inert(&room.read(&format!("a/{name}"))));
    assert_eq!(room.read("a/sheet-02.html"), room.read("b/sheet-02.html"));
    assert_ne!(room.read("a/sheet-02.html"), room.read("c/sheet-02.html"));
    let all = room.read("a/all-sheets.html");
    assert_eq!(all.matches("<section>").count(), 2 * Topic::ALL.len());
    assert!(!all.contains("Seed") && !all.contains("<strong>Answer"));
    assert!(room.read("a/answer-key.html").contains("Seed 7"));
}

#[test]
fn the_key_answers_each_students_own_numbers() {
    let room = Destination::new();
    room.ok("worksheet --students 4 --topic Hashing --count 3 --seed 1 -o class");
    let key = room.read("class/answer-key.html");
    assert_eq!(key.matches("<article>").count(), 1);
    let solutions = room.read("class/solutions.html");
    let parts: Vec<_> = solutions.split("<h1>").skip(1).collect();
    assert_eq!(parts.len(), 4);
    for (number, part) in (1..).zip(parts) {
        let sheet = room.read(&format!("class/sheet-0{number}.html"));
        let before = sheet.split_once(". Which word holds it?").unwrap().0;
        let position: u64 = before
            .rsplit(' ')
            .next()
            .unwrap()
            .replace(',', "")
            .parse()
            .unwrap();
        let (word, bit) = (position / 64, position % 64);
        let row = key.split_once(&format!("<tr><th>{number}</th>")).unwrap().1;
        assert!(
            row.lines()
                .next()
                .unwrap()
                .contains(&format!("<td>{word}</td>"))
        );
        assert!(part.starts_with(&format!("Sheet {number}<")));
        assert!(part.contains(&format!("<strong>Answer: {word}.</strong>")));
        assert!(part.contains(&format!("= {word} × 64 + {bit}")));
    }
}

#[test]
fn a_teachers_own_questions_follow_the_generated_ones_on_every_sheet() {
    let room = Destination::new();
    let head = "+++\nid = 'm'\ntitle = 'M'\n+++\n";
    let goal = "## Try\n```ask\nprompt = 'Add.'\nuntil = 'ones > 0'\nsolution = 'add a'\nexplain = 'So.'\n```\n";
    let sum =
        "## Sum\nGiven.\n```ask\nprompt = 'How many?'\nanswer = 'm * 111'\nexplain = 'So.'\n```\n";
    room.write("mine.md", format!("{head}{sum}{goal}"));
    for (flags, number) in [("", 1), (" --count 12", 13)] {
        let run = room.run(
            &format!("worksheet --students 2 --from mine.md -o class --force{flags}"),
            "",
        );
        assert!(run.err.contains("\"Try\" is left out"), "{run:?}");
        let (sheet, key) = (
            room.read("class/sheet-02.html"),
            room.read("class/answer-key.html"),
        );
        assert_inert(&sheet);
        assert_eq!(sheet.matches("<section>").count(), number);
        assert!(sheet.contains(&format!("<span>{number}</span> Sum")) && sheet.contains("Given."));
        assert!(key.contains("Answer: 888.") && !sheet.contains("Answer: 888."));
        assert_eq!(key.matches("<td>").count(), 2 * (number - 1));
    }
    room.write("mine.md", format!("{head}{goal}"));
    room.refuses(
        "worksheet --from mine.md -o other",
        1,
        "no question to answer in pencil",
    );
}

#[test]
fn one_file_in_the_way_stops_them_all() {
    let room = Destination::new();
    room.write("class/answer-key.html", "last year's");
    room.refuses("worksheet --students 3 -o class", 1, "--force");
    assert_eq!(room.list("class"), ["answer-key.html"]);
    assert_eq!(room.read("class/answer-key.html"), "last year's");

    room.ok("worksheet --students 3 -o class --force");
    let fewer = room.run("worksheet --students 2 -o class --force", "");
    assert!(
        fewer.err.contains("1 sheet from an earlier set"),
        "{fewer:?}"
    );
}

#[test]
fn what_cannot_be_done_is_refused_before_the_folder_is_made() {
    let room = Destination::new();
    room.refuses("worksheet --students 0 -o class", 2, "1 to 500 students");
    room.refuses("worksheet --students 1M -o class", 2, "1 to 500 students");
    room.refuses("worksheet --count 21 -o class", 2, "1 to 20 problems");
    room.refuses(
        "worksheet --topic sizng -o class",
        2,
        "did you mean sizing?",
    );
    room.refuses(
        "worksheet --students 500 --topic debugging --count 1 -o class",
        1,
        "raise --count",
    );
    assert!(room.list(".").is_empty());
}
