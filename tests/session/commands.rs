//! Reading commands, refusing bad ones, and the sandbox.

use bloomtutor::host::Native;
use bloomtutor::session::{COMMANDS, Command, Error, Job, Session};
use bloomtutor::text::{human, number};
use pollster::FutureExt;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{assert_mentions, file, last, run, state, try_run, words};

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
        ("add \"Yes\" or \"No\"", "\"Yes\" or \"No\""),
        ("add \"say \"no\" now\"", "say \"no\" now"),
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
}

#[test]
fn a_path_is_read_as_typed_or_dragged() {
    let cases = [
        ("query-file --list my words", "my words"),
        ("query-file \"my --words\" --LIST", "my --words"),
        ("import-guava a b item=long", "a b"),
        ("add-file column=\"First name\" a b.csv", "a b.csv"),
        ("add-file a b.csv column = First name", "a b.csv"),
        ("save 'a.bf'", "a.bf"),
        ("open '/my files/Bob'\\''s.bf' ", "/my files/Bob's.bf"),
        ("open Bob's - n=5.bf", "Bob's - n=5.bf"),
        ("open C:\\my files\\a.bf", "C:\\my files\\a.bf"),
        ("open file:///my%20files/caf%C3%A9", "/my files/café"),
        #[cfg(unix)]
        (
            "query-file /my\\ files/a\\ \\(1\\) --list",
            "/my files/a (1)",
        ),
    ];
    for (line, path) in cases {
        assert_eq!(parse(line).path(), Some(path));
    }
}

#[test]
fn a_command_that_changes_nothing_uses_no_undo() {
    let (_folder, empty) = file("\n");
    let (_other, same) = file("Titanic\n");
    let no_ops = format!(
        "add Titanic; remove Parasite; use a; union a; intersect a; add-file {empty}; add-file {same}"
    );
    let script = format!("add Titanic; add Up; undo; {no_ops}");
    assert_eq!(last(&format!("{script}; undo"))["undone"], "add Titanic");
    assert_eq!(last(&format!("{script}; redo"))["redone"], "add Up");
    assert_eq!(last("new m=64; new m=64; undo")["filter"]["m"], 8);
    let script = "add Up; use b; union a; union a; undo";
    assert_eq!(last(script)["filter"]["ones"], 0);
    // A false positive sets no bit but changes the truth, and a counter counts a second copy.
    let script = "add Titanic; add Avatar; add Ratatouille; undo";
    assert_eq!(last(script)["undone"], "add Ratatouille");
    assert_eq!(
        last("new kind=counting; add x; add x; undo")["filter"]["items"],
        1
    );
}

#[test]
fn size_and_new_agree() {
    for options in [
        "m=1000 p=1%",
        "m=100 n=10 p=2%",
        "m=8*10^6 n=1M",
        "kind=counting n=1000 p=1%",
        "kind=blocked n=1000 p=1%",
        "kind=cuckoo n=1000 p=1%",
        "kind=scalable n=1000 p=1%",
        "kind=guava n=1000 p=1%",
    ] {
        let both = last(&format!("new {options}; size {options}"));
        for key in ["kind", "m", "k", "bytes"] {
            assert_eq!(both[key], both["filter"][key], "{key} of {options}");
        }
    }
    assert_eq!(last("new m=1000 p=1%")["filter"]["k"], 7);
    assert_eq!(last("size m=100 n=10 p=2%")["k"], 3);
    assert_mentions(&words("size n=1M p=1%"), "9.59 bits per item");
    assert_mentions(&words("new kind=guava n=10 p=0.01%"), "miss that target");
    assert!(!words("new kind=guava n=1M p=1%").contains("miss"));
}

#[test]
fn an_intersection_admits_to_extra_bits() {
    let report = words("add Titanic; use b; add Ratatouille; intersect a");
    assert_mentions(&report, "Extra bits can remain");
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
        ("new bits=64", "use m="),
        ("new counting", "did you mean kind=counting?"),
        ("new kind=cukoo", "did you mean cuckoo?"),
        ("new hash=crc", "digests, double, mixed or table"),
        ("new m=8 M=9", "m is given twice"),
        ("new n=0 p=1%", "n=0"),
        ("new n=-5 p=1%", "\"-5\" is negative"),
        ("new n=10 p=2", "\"2\" is out of range"),
        ("new n=10 p=0,01", "type 0.01"),
        ("new m=64 k=256", "255"),
        ("new m=64 k=1e12", "255"),
        ("new m=5GiB", "4 GiB"),
        ("size n=5", "give n and p"),
        ("size m=50 n=10 p=2%", "takes m=82"),
        ("save a.bf --force", "type save! PATH"),
        ("add-file a.csv col=2", "did you mean column?"),
        ("add-file -", "standard input"),
        ("new k=3 hash=digests", "hash=mixed"),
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
    assert!(
        Session::sandboxed()
            .completions("open Car", &Native)
            .is_empty()
    );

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
        session.completions(&line, &Native);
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
