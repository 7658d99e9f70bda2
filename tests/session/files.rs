//! Files of items, and saved filters.

use bloomtutor::filter::Kind;
use bloomtutor::session::{Script, Session, files};
use serde_json::json;

use crate::{assert_mentions, file, last, run, state, try_run, words};

const NEW: &str = "new n=1000 p=1e-6";

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(to_bytes)
        .collect()
}

/// The same text as various editors save it.
fn variants(text: &str) -> [Vec<u8>; 7] {
    let crlf = text.replace('\n', "\r\n");
    [
        text.into(),
        text.trim_end().into(),
        text.replace('\n', "\r").into(),
        format!("\u{feff}{crlf}").into(),
        utf16(&crlf, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
        crlf.into(),
    ]
}

#[test]
fn a_file_gives_the_filter_that_typing_does_however_it_was_saved() {
    let mut typed = Session::default();
    run(
        &mut typed,
        &format!(
            "{NEW}; add Amélie; add 千と千尋; add #Alive; add I, Robot; add x; add \"\"; add 🎬"
        ),
    );
    for bytes in variants("Amélie\n\n \t千と千尋\u{a0}\n#Alive\n  \n\"I, Robot\"\nx\n\"\"\n🎬\n")
    {
        let (_folder, path) = file(bytes);
        let mut session = Session::default();
        assert_eq!(
            run(&mut session, &format!("{NEW}; add-file {path}"))["items"],
            7
        );
        assert_eq!(session.filter(), typed.filter());
        assert_eq!(run(&mut session, "query \"\"")["verdict"], "true_positive");
        assert_eq!(run(&mut session, "query Amél")["verdict"], "true_negative");
    }
}

#[test]
fn lines_keep_their_text_and_numbers_across_reads() {
    let text: String = (1..=40_000).map(|number| format!("é{number}\n")).collect();
    for bytes in variants(&text) {
        let lines: Vec<_> = Script::new("", &bytes[..]).map(Result::unwrap).collect();
        assert_eq!(lines.len(), 40_000);
        assert!(
            lines
                .iter()
                .all(|line| line.text == format!("é{}", line.number))
        );
        let (_folder, path) = file(bytes);
        assert_eq!(
            files::read_text(path.as_ref(), 1 << 20).unwrap().trim_end(),
            text.trim_end()
        );
    }
}

#[test]
fn a_script_goes_on_after_a_line_that_it_refuses() {
    for end in ["\n", "\r\n", "\r"] {
        let long = "x".repeat(3 << 20);
        let lines: [&[u8]; 7] = [
            b"a",
            b"caf\xe9 \xff",
            b"\0",
            b"b",
            long.as_bytes(),
            b"c",
            b"\xc3",
        ];
        let bytes = lines.join(end.as_bytes());
        let read: Vec<_> = Script::new("in", &bytes[..])
            .map(|line| {
                line.map_or_else(
                    |error| format!("{:.18}", error.to_string()),
                    |line| format!("{} {}", line.number, line.text),
                )
            })
            .collect();
        let expected = [
            "1 a",
            "in: line 2 is not ",
            "in: line 3 is not ",
            "4 b",
            "in: line 5 is long",
            "6 c",
            "in: line 7 is not ",
        ];
        assert_eq!(read, expected);
    }
}

#[test]
fn repeats_that_jam_a_cuckoo_filter_are_named_with_the_way_out() {
    let nine = format!("Jaws\n{}", "Up\n".repeat(9));
    let sixes: String = (0..6000).map(|line| format!("{}\n", line / 6)).collect();
    for (new, lines, cause) in [
        ("n=100", &nine, "\"Up\" comes more than 8 times"),
        ("n=1M", &nine, "\"Up\" comes more than 8 times"),
        ("n=500", &sixes, "repeated items leave no room"),
        ("n=10k", &sixes, "repeated items leave no room"),
    ] {
        let (_folder, path) = file(lines);
        let mut session = Session::default();
        let script = format!("new kind=cuckoo {new} p=1%; add-file {path}");
        let error = try_run(&mut session, &script).unwrap_err().to_string();
        assert_mentions(&error, cause);
        assert_mentions(&error, "take the repeats out of the file");
        assert_eq!(session.filter().ones(), 0);
    }
}

#[test]
fn a_bad_line_is_named_and_nothing_is_added() {
    let many = "fine\r\n".repeat(50_000);
    let long = "x".repeat((1 << 20) + 1);
    let cases: [(&str, Vec<u8>, &str); 6] = [
        (
            NEW,
            [many.as_bytes(), b"caf\xe9\r\nmore"].concat(),
            "line 50,001 is not valid text",
        ),
        (NEW, b"a\nb\xc3".into(), "line 2 is not valid text"),
        (NEW, b"a\0\n\0b\0".into(), "line 1 is not valid text"),
        (
            NEW,
            [&utf16("a\nb\n", u16::to_le_bytes), &b"\x00\xd8a\0"[..]].concat(),
            "line 3 is not",
        ),
        (
            "new m=1GiB k=3",
            format!("a\n\n{long}\nb").into(),
            "line 3 is longer than the limit of 1 MiB",
        ),
        (
            "new item=long",
            "1\r\n\r\nx\r\n".into(),
            "line 3: \"x\" is not a 64-bit integer",
        ),
    ];
    for (new, bytes, reason) in cases {
        let (_folder, path) = file(bytes);
        let mut session = Session::default();
        run(&mut session, new);
        for word in ["add-file", "query-file"] {
            assert_mentions(
                &try_run(&mut session, &format!("{word} {path}"))
                    .unwrap_err()
                    .to_string(),
                reason,
            );
        }
        assert_eq!(
            (session.filter().ones(), session.scene(None).ledger_rows),
            (0, 0)
        );
    }
    let (_folder, path) = file(format!("a\n{}\r\nb", &long[1..]));
    assert_eq!(last(&format!("{NEW}; add-file {path}"))["items"], 3);
}

#[test]
fn a_file_is_remembered_up_to_the_limit() {
    let line = "x".repeat(1023) + "\n";
    for (lines, truth) in [(24 << 10, json!(false)), ((24 << 10) + 1, json!(null))] {
        let (_folder, path) = file(line.repeat(lines));
        let mut session = Session::default();
        let added = run(&mut session, &format!("{NEW}; add typed; add-file {path}"));
        assert_eq!(added["remembered"], !truth.is_null());
        assert_eq!(run(&mut session, "query absent")["added"], truth);
        assert_eq!(run(&mut session, "query typed")["added"], true);
    }
}

#[test]
fn query_file_judges_and_lists() {
    let (_folder, path) = file("Titanic\nRatatouille\nParasite\nAvatar\n");
    let script = format!(
        "add Titanic; add Avatar; add The Godfather; remove The Godfather; query-file {path} --list"
    );
    let outcome = last(&script);
    assert_eq!(
        (&outcome["queries"], &outcome["maybe"]),
        (&json!(4), &json!(2))
    );
    assert_eq!(
        outcome["truth"],
        json!({"false_positives": 1, "false_negatives": 1})
    );
    assert_eq!(outcome["first_lines"], json!(["Titanic", "Ratatouille"]));
    let (_folder, path) = file("x\n".repeat(25));
    assert_mentions(
        &words(&format!("add x; query-file {path} --list")),
        "and 5 more",
    );
}

#[test]
fn every_kind_is_saved_and_opened_without_its_truth() {
    for kind in Kind::ALL {
        let (_folder, path) = file("precious");
        let mut session = Session::default();
        run(
            &mut session,
            &format!("new kind={kind} n=100 p=1%; fill 90"),
        );
        let before = state(&session);
        assert_mentions(
            &try_run(&mut session, &format!("save {path}"))
                .unwrap_err()
                .to_string(),
            "save! ",
        );
        assert!(try_run(&mut session, &format!("open {path}")).is_err());
        assert_eq!(std::fs::read(&path).unwrap(), b"precious");
        run(&mut session, &format!("save! {path}; open {path}"));
        assert_eq!(session.filter(), &before.0);
        assert_eq!(
            run(&mut session, "query member-1")["verdict"],
            "unknown_maybe"
        );
        let measured = try_run(&mut session, "measure 100").unwrap().report();
        assert_mentions(&measured.details.concat(), "not all known");
        assert_eq!(run(&mut session, "use b")["filter"]["m"], before.0.m());
        run(&mut session, "undo; undo");
        assert_eq!(state(&session), before);
    }
}

#[test]
fn a_guava_file_takes_the_item_type_given_or_the_current_one() {
    let (_folder, path) = file("");
    let export = format!("new kind=guava n=10 p=1% item=long; add 7; export-guava! {path}");
    assert_eq!(
        last(&format!("{export}; import-guava {path}; query 7"))["maybe"],
        true
    );
    assert_eq!(
        last(&format!(
            "{export}; new; import-guava {path} item=long; query 7"
        ))["maybe"],
        true
    );
    assert_mentions(
        &words(&format!("{export}; new; import-guava {path}")),
        "again with item=long",
    );
}

#[test]
fn work_shared_between_cores_gives_the_same_filter_and_counts() {
    let keys: String = (0..150_000).map(|key| format!("member-{key}\n")).collect();
    let (_small, keys_only) = file(&keys);
    // The long lines take it past what is remembered, after which it is read on every core.
    let (_large, padded) = file(format!("{}\n", "x".repeat(1 << 20)).repeat(25) + &keys);
    for kind in [Kind::Standard, Kind::Counting, Kind::Blocked, Kind::Guava] {
        let new = format!("new kind={kind} n=100k p=10%");
        let [mut in_order, mut filled, mut shared] = [(); 3].map(|()| Session::default());
        run(&mut in_order, &format!("{new}; add-file {keys_only}"));
        let counts = run(
            &mut filled,
            &format!("{new}; fill 150k; query-file {keys_only}"),
        );
        assert_eq!(
            (&counts["maybe"], &counts["truth"]["false_positives"]),
            (&json!(150_000), &json!(0))
        );
        assert!(filled.filter() == in_order.filter());
        run(
            &mut in_order,
            &vec![format!("add {}", "x".repeat(1 << 20)); 25].join(";"),
        );
        assert_eq!(
            run(&mut shared, &format!("{new}; add-file {padded}"))["items"],
            150_025
        );
        assert!(shared.filter() == in_order.filter());
    }
}
