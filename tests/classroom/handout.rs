//! `bloomtutor handout`.

use std::collections::BTreeSet;

use bloomtutor::course::lesson::{Course, Replay};
use bloomtutor::host::Native;
use bloomtutor::host::handout::{self, Extras};
use pollster::FutureExt;

use crate::room::Destination;

const TAGS: &str = "!DOCTYPE html head meta title style body article header section aside figure \
    div h1 h2 h3 thead p span strong em code pre ul ol li table tr th td svg rect g path text";

/// Holds a page to the known elements, with no attribute that could run or fetch anything.
#[track_caller]
pub fn assert_inert(html: &str) {
    assert!(html.contains("Content-Security-Policy\" content=\"default-src 'none';"));
    assert!(!html.contains("url(") && !html.contains("@import") && !html.contains('\x1b'));
    let known: BTreeSet<_> = TAGS.split_whitespace().collect();
    for tag in html.split('<').skip(1) {
        let tag = tag.split_once('>').unwrap().0;
        let unquoted: String = tag.split('"').step_by(2).collect();
        let mut words = unquoted.trim_matches('/').split(' ');
        assert!(known.contains(words.next().unwrap()), "<{tag}>");
        let is_live = |word: &str| {
            ["on", "src", "href", "style"]
                .iter()
                .any(|bad| word.starts_with(bad))
        };
        assert!(!words.any(is_live), "<{tag}>");
    }
}

fn section<'a>(html: &'a str, title: &str) -> &'a str {
    let rest = html.split_once(&format!("{title}</h2>")).unwrap().1;
    rest.split_once("</section>").unwrap().0
}

#[test]
fn every_lesson_has_each_step_and_each_answer() {
    let extras = Extras {
        answers: true,
        notes: false,
    };
    for lesson in Course::built_in().lessons() {
        let pages = Replay::new(lesson.clone(), Native::job())
            .pages()
            .block_on()
            .unwrap();
        let html = handout::lessons(&[(lesson, &pages)], extras);
        assert_inert(&html);
        let questions = pages.iter().filter(|page| page.question.is_some()).count();
        let (steps, answers) = html.split_once("<h1>Answers</h1>").unwrap();
        assert_eq!(steps.matches("<section>").count(), lesson.steps.len());
        let count = |text: &str| steps.matches(text).count();
        let blank = count("class=\"question\"");
        assert_eq!(blank + count("class=\"question worked\""), questions);
        assert_eq!(answers.matches("<strong>Answer").count(), blank);
        assert_eq!(
            answers.matches("<section>").count(),
            blank + count("picture is at the back")
        );
        for words in [
            "Type <code>",
            "Typing ",
            "Turn the dial",
            "turn the dial",
            "can type",
            "On screen",
            "#screen",
        ] {
            assert!(!html.contains(words), "{}: {words}", lesson.id);
        }
    }
}

const TWO_ADDS: &str = "+++\nid = 't'\ntitle = 'T'\n+++\n## First\n[Press Enter.](#screen) Think.\n\
    ```ask\nprompt = 'Bits?'\nrun = 'add Titanic'\nanswer = 'bitstring'\nexplain = 'So.'\n```\n\
    ## Second\nLook.\n";

#[test]
fn a_picture_that_shows_the_last_answer_goes_to_the_back() {
    let room = Destination::new();
    room.write("t.md", TWO_ADDS);
    for (flags, back) in [("", "Answers"), (" --no-answers", "Pictures")] {
        room.ok(&format!("handout t.md -o t.html --force{flags}"));
        let html = room.read("t.html");
        let (steps, back) = html.split_once(&format!("<h1>{back}</h1>")).unwrap();
        assert!(section(steps, "First").contains("00000000") && !steps.contains("01100000"));
        assert!(section(back, "Second").contains("01100000"));
        assert!(steps.contains("<p>Think.</p>") && !steps.contains("Press"));
    }

    room.ok("handout error-rate -o 4.html");
    let html = room.read("4.html");
    let (steps, answers) = html.split_once("<h1>Answers</h1>").unwrap();
    assert!(section(answers, "Check it").contains("14.06%"));
    assert!(!steps.contains("14.06%"));
    assert!(section(steps, "The best k").contains("question worked"));
}

#[test]
fn a_live_picture_is_not_shown_again_with_its_answer_in_it() {
    let room = Destination::new();
    room.ok("handout limits -o out.html");
    assert!(section(&room.read("out.html"), "The base rate").contains("picture is at the back"));
}

#[test]
fn a_question_is_worked_if_the_next_one_needs_its_answer_drawn() {
    let room = Destination::new();
    let next = "```ask\nprompt = 'Ones?'\nanswer = 'ones'\nexplain = 'So.'\n```\n";
    room.write("t.md", format!("{TWO_ADDS}{next}"));
    room.ok("handout t.md -o t.html");
    let html = room.read("t.html");
    assert!(section(&html, "First").contains("question worked"));
    let second = section(&html, "Second");
    assert!(second.contains("01100000") && !second.contains("worked"));

    room.ok("handout t.md --no-answers -o bare.html");
    let html = room.read("bare.html");
    let (first, second) = html.split_once("before you turn the page").unwrap();
    assert!(!first.contains("01100000") && second.contains("01100000"));
}

#[test]
fn several_lessons_run_on_and_share_the_answers_at_the_back() {
    let room = Destination::new();
    room.ok("handout counting 5 -o both.html");
    let html = room.read("both.html");
    let (steps, answers) = html.split_once("<h1>Answers</h1>").unwrap();
    assert!(steps.find("Lesson 6<").unwrap() < steps.find("Lesson 5<").unwrap());
    assert!(answers.find("<h3>6 · ").unwrap() < answers.find("<h3>5 · ").unwrap());
    assert_eq!(html.matches("<article>").count(), 2);
}

#[test]
fn answers_can_be_left_out_and_notes_must_be_asked_for() {
    let room = Destination::new();
    room.ok("new-lesson mine.md");
    for (flags, answers, notes) in [
        ("", true, false),
        (" --no-answers", false, false),
        (" --notes", true, true),
    ] {
        room.ok(&format!("handout mine.md -o out.html --force{flags}"));
        let html = room.read("out.html");
        assert_eq!(html.contains("The two films share bit"), answers);
        assert_eq!(html.contains("query Tron"), answers);
        assert_eq!(html.contains("Try it</h2>"), answers);
        assert_eq!(html.contains("Only the presenter sees"), notes);
    }
}

#[test]
fn a_measured_chart_gives_the_same_bytes_in_any_terminal() {
    let room = Destination::new();
    room.write(
        "chart.md",
        "+++\nid = 'c'\ntitle = 'C'\n+++\n## Chart\n```show\nlab saturation n=100 p=1%\n```\nSee.\n",
    );
    room.ok("handout chart.md -o a.html");
    let terminal = [
        ("COLUMNS", "20"),
        ("NO_COLOR", "1"),
        ("TERM", "dumb"),
        ("RAYON_NUM_THREADS", "1"),
    ];
    let mut other = room.command("handout chart.md -o b.html --ascii");
    assert!(other.envs(terminal).output().unwrap().status.success());
    assert_eq!(room.read("a.html"), room.read("b.html"));
    assert!(room.read("a.html").contains("measured") && !room.read("a.html").contains("measuring"));
}

#[test]
fn markup_in_any_field_of_a_lesson_stays_text() {
    let room = Destination::new();
    let markup = r#""><img src=x onerror=a()></title></svg><script>"#;
    room.write(
        "odd.md",
        include_str!("fixtures/every-field.md").replace('§', markup),
    );
    room.ok("handout odd.md --notes -o odd.html");
    let html = room.read("odd.html");
    assert_inert(&html);
    let fields = "title summary heading text strong code item cell block note prompt option explain film goal";
    for field in fields.split(' ') {
        assert!(
            html.contains(&format!("{field}&quot;&gt;&lt;img src=x")),
            "{field}"
        );
    }
}

#[test]
fn a_file_is_replaced_only_when_forced_and_the_lesson_never() {
    let room = Destination::new();
    room.ok("new-lesson mine.md");
    room.write("out.html", "mine");
    room.refuses("handout mine.md -o out.html", 1, "--force");
    assert_eq!(room.read("out.html"), "mine");
    room.ok("handout mine.md -o out.html --force");
    assert!(room.read("out.html").contains("<h1>My lesson</h1>"));

    room.refuses(
        "handout mine.md -o ./mine.md --force",
        1,
        "the lesson itself",
    );
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("mine.md", room.path("link.html")).unwrap();
        room.refuses(
            "handout mine.md -o link.html --force",
            1,
            "the lesson itself",
        );
    }
    assert_eq!(room.read("mine.md"), bloomtutor::course::lesson::example());
}

#[test]
fn a_refusal_writes_nothing() {
    let room = Destination::new();
    room.write(
        "bad.md",
        "+++\nid = 'b'\ntitle = 'B'\n+++\n## One\n{{ nonsense }}\n",
    );
    room.refuses("handout bad.md -o out.html", 1, "nonsense");
    room.refuses("handout deleton -o out.html", 2, "did you mean deletion?");
    room.refuses("handout 1 -o missing/out.html", 1, "no such file or folder");
    room.refuses("handout 1 -o . --force", 1, "is a folder");
    assert_eq!(room.list("."), ["bad.md"]);
}
