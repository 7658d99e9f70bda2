//! Reading commands, refusing bad ones, and the sandbox.

use bloomtutor::session::{COMMANDS, Command, Error, Job, Session};
use bloomtutor::text::{human, number};
use pollster::FutureExt;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{assert_mentions, last, run, state, try_run};

fn parse(line: &str) -> Command {
    line.parse().unwrap()
}

#[test]
fn an_item_is_the_rest_of_the_line() {
    let cases = [
        ("add Schindler's List", "Schindler's List"),
        ("  ADD \t #Alive  ", "#Alive"),
        ("add \"\"", ""),
        ("add \" padded \"", " padded "),
        ("add \"\"twice\"\"", "\"twice\""),
        ("add \"", "\""),
        ("add m=8", "m=8"),
    ];
    for (line, item) in cases {
        assert_eq!(parse(line).item(), Some(item));
    }
}

#[test]
fn options_are_read_as_people_type_them() {
    for line in [
        "NEW N=1,000,000 P=0.01",
        "new p = 1 in 100, n = 1 million",
        "new n=1e6;p=1 %",
    ] {
        assert_eq!(parse(line).to_string(), "new n=1M p=1%");
    }
    assert_eq!(
        parse("query-file --list my words"),
        parse("query-file \"my words\" --LIST")
    );
    assert_eq!(parse("import-guava a b item=long").path(), Some("a b"));
}

#[test]
fn every_example_in_the_help_is_its_own_command() {
    for help in COMMANDS {
        assert_eq!(parse(help.example).word(), help.name);
    }
}

#[test]
fn a_mistake_gets_one_line_and_changes_nothing() {
    let long_item = format!("add {}", "x".repeat((1 << 20) + 1));
    let cases = [
        ("qeury x", "did you mean query?"),
        ("delete x", "did you mean remove?"),
        ("frobnicate", "type help"),
        ("\x1b[2J", "\"\\u{1b}[2J\""),
        ("add", "add ITEM"),
        (&long_item, "limit of 1 MiB"),
        ("stats now", "takes nothing"),
        ("help mesure", "did you mean measure?"),
        ("new knid=counting", "did you mean kind?"),
        ("new bits=64", "did you mean m?"),
        ("new counting", "did you mean kind=counting?"),
        ("new kind=cukoo", "did you mean cuckoo?"),
        ("new hash=crc", "digests, double or mixed"),
        ("new m=8 M=9", "m is given twice"),
        ("new n=0 p=1%", "n=0"),
        ("new n=-5 p=1%", "\"-5\" is negative"),
        ("new n=10 p=2", "\"2\" is out of range"),
        ("new n=10 p=0,01", "type 0.01"),
        ("new m=64 k=256", "255"),
        ("new m=64 k=1e12", "255"),
        ("new m=5GiB", "4 GiB"),
        ("size n=5", "give n and p"),
        ("fill 0", "from 1"),
        ("measure 1e15", "limit"),
        ("union nobody", "use nobody"),
        ("use two words", "one word"),
        ("redo", "nothing to redo"),
        ("open no-such.bloom", "no such file"),
        ("export-guava never-written", "new kind=guava"),
    ];
    let mut session = Session::default();
    run(&mut session, "add Titanic");
    let before = state(&session);
    for (line, reason) in cases {
        let message = try_run(&mut session, line).unwrap_err().to_string();
        assert_mentions(&message, reason);
        assert!(
            !message.contains(char::is_control) && message.len() < 200,
            "{message}"
        );
        assert_eq!(state(&session), before);
    }
}

#[test]
fn a_bulk_command_that_fails_or_is_cancelled_is_taken_back() {
    let mut session = Session::default();
    run(&mut session, "new kind=cuckoo n=100 p=1%; add Titanic");
    let before = state(&session);
    assert_mentions(
        &try_run(&mut session, "fill 1000").unwrap_err().to_string(),
        "full",
    );
    assert_eq!(state(&session), before);

    run(&mut session, "new n=1000 p=1%; add Titanic");
    let before = state(&session);
    for line in ["fill 100G", "measure 100G"] {
        let job = Job::default();
        let result = std::thread::scope(|scope| {
            let worker = scope.spawn(|| session.apply(&parse(line), &job).block_on());
            while job.progress().is_none_or(|done| done == 0.0) {
                std::thread::yield_now();
            }
            job.cancel();
            worker.join().unwrap()
        });
        assert_eq!(result.unwrap_err(), Error::Cancelled);
        assert_eq!(state(&session), before);
    }
}

#[test]
fn a_sandbox_touches_no_files_and_has_a_budget() {
    let refusal = |script: &str| {
        try_run(&mut Session::sandboxed(), script)
            .unwrap_err()
            .to_string()
    };
    for word in [
        "add-file",
        "query-file",
        "save",
        "save!",
        "open",
        "export-guava",
        "import-guava",
    ] {
        assert_mentions(
            &refusal(&format!("{word} Cargo.toml")),
            "cannot touch files",
        );
    }
    assert_mentions(&refusal("new m=1GiB"), "256 MiB");
    assert_mentions(&refusal("new m=100MiB; use b; use c"), "256 MiB");
    assert_mentions(&refusal("fill 1G"), "steps of work");
    assert_mentions(&refusal("measure 1G"), "steps of work");
    assert!(Session::sandboxed().complete("open Car").is_empty());

    let mut fork = Session::sandboxed();
    run(&mut fork, "add Titanic");
    fork.unsandbox();
    assert!(try_run(&mut fork, "undo").is_err());
    assert_eq!(run(&mut fork, "query Titanic")["added"], true);
    run(&mut fork, "new m=1GiB");
}

#[test]
fn a_clone_is_independent() {
    let mut lesson = Session::default();
    run(&mut lesson, "add Titanic");
    let before = state(&lesson);
    run(&mut lesson.clone(), "undo; fill 5; add Avatar; use b");
    assert_eq!(state(&lesson), before);
    assert_eq!(run(&mut lesson, "undo")["filter"]["ones"], 0);
}

#[test]
fn undo_forgets_the_oldest_steps_past_its_memory_bound() {
    let mut session = Session::default();
    run(
        &mut session,
        "new m=200MiB; new m=200MiB; new m=200MiB; new; undo; undo",
    );
    assert!(try_run(&mut session, "undo").is_err());
    assert_eq!(last("new m=1GiB; new; undo")["filter"]["bytes"], 1 << 30);
}

fn fragments() -> impl Strategy<Value = String> {
    let pieces = "n=|p=|m=|k=|kind=|hash=|item=|long|cuckoo|scalable|guava|blocked|double|--list|=|\"| | | |,|.|-|^|/|%|\
                  e|M|MiB|0|1|7|64|000|1e308|18446744073709551615| in |é|\u{301}|²|\t|\0|!|~";
    let piece = prop::sample::select(pieces.split('|').collect::<Vec<_>>());
    prop::collection::vec(piece, 0..8).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 10_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_line_is_an_error_or_a_command_that_reads_back(index in 0..COMMANDS.len(), rest in fragments()) {
        let _ = (number::count(&rest), number::rate(&rest), number::bits(&rest), number::real(&rest));
        let line = format!("{} {rest}", COMMANDS[index].name);
        let mut session = Session::sandboxed();
        session.complete(&line);
        session.preview(&line);
        let Ok(command) = line.parse::<Command>() else { return Ok(()) };
        prop_assert_eq!(&parse(&command.to_string()), &command);
        if !session.is_slow(&command) && let Ok(outcome) = session.apply(&command, &Job::default()).block_on() {
            let report = outcome.report();
            let text = report.headline + &report.details.concat();
            prop_assert_eq!(human::printable(&text), text.as_str());
        }
    }
}
