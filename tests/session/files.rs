//! Files of items, and saved filters.

use bloomtutor::filter::Kind;
use bloomtutor::host::files;
use bloomtutor::session::{Script, Session};
use serde_json::json;

use crate::{assert_mentions, file, items_in, last, refusal, run, state, try_run, words};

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
        let (_folder, path) = file("");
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
fn only_a_writable_filter_is_ever_replaced() {
    let (_folder, path) = file("Titanic\nAvatar\n");
    for word in ["save", "save!", "export-guava!"] {
        let error = refusal(&format!("new kind=guava; {word} {path}"));
        assert_mentions(&error, "is not a filter");
        assert!(!error.contains("save!"));
    }
    assert_eq!(std::fs::read(&path).unwrap(), b"Titanic\nAvatar\n");

    let path = format!("{path}.bloom");
    last(&format!(
        "new kind=guava n=10k; save {path}; export-guava! {path}; save! {path}; save! {path}"
    ));
    let mut permissions = std::fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    assert_mentions(&refusal(&format!("save! {path}")), "read-only");
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_has_no_name_until_it_is_whole() {
    let folder = tempfile::tempdir().unwrap();
    let count = || std::fs::read_dir(&folder).unwrap().count();
    let written = files::write_atomically(&folder.path().join("f"), false, |out| {
        out.write_all(&[0; 100_000])?;
        assert_eq!(count(), 0, "a kill now would leave a draft");
        Ok(())
    });
    assert_eq!((written.ok(), count()), (Some(()), 1));
}

#[cfg(unix)]
#[test]
fn a_named_pipe_is_waited_for_until_cancelled() {
    use bloomtutor::host::Native;
    use bloomtutor::session::{Command, Error};
    use pollster::FutureExt;

    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    let made = std::process::Command::new("mkfifo").arg(&pipe).status();
    assert!(made.unwrap().success());
    let command: Command = format!("add-file {}", pipe.display()).parse().unwrap();
    let (mut session, job) = (Session::default(), Native::job());
    std::thread::scope(|scope| {
        let reader = scope.spawn(|| session.apply(&command, &job).block_on());
        // This opens once the reader has, and then keeps it waiting.
        let _writer = std::fs::OpenOptions::new().write(true).open(&pipe).unwrap();
        job.cancel();
        assert_eq!(reader.join().unwrap().unwrap_err(), Error::Cancelled);
    });
    std::thread::scope(|scope| {
        scope.spawn(|| std::fs::write(&pipe, "a\nb\n").unwrap());
        assert_eq!(run(&mut session, &command.to_string())["items"], 2);
    });
}

#[test]
fn a_guava_file_takes_the_item_type_given_or_the_current_one() {
    let (_folder, path) = file("");
    let export = format!("new kind=guava n=10 p=1% item=long; add 7; export-guava! {path}");
    for import in [
        format!("import-guava {path}"),
        format!("new; import-guava {path} item=long"),
    ] {
        assert_eq!(last(&format!("{export}; {import}; query 7"))["maybe"], true);
    }
    let guessed = words(&format!("{export}; new; import-guava {path}"));
    assert_mentions(&guessed, "again with item=long");
}

#[test]
fn a_guessed_funnel_never_gives_a_sure_no_for_a_member() {
    let ((_folder, path), (_items, items)) = (file(""), file("7\n8\n"));
    for funnel in ["long", "int", "utf16"] {
        let new = format!("new kind=guava n=100 p=1e-4 item={funnel}");
        last(&format!("{new}; add 7; export-guava! {path}"));
        let import = format!("import-guava {path}");
        let answer = format!("NOT SURE: it answers maybe with item={funnel}");
        assert_mentions(&words(&format!("{import}; query 7")), &answer);
        assert_mentions(&words(&format!("{import}; query 8")), "NO, and");
        assert_mentions(&words(&format!("{import} item=text; query 7")), "NO, and");
        assert_mentions(&words(&format!("{import} item={funnel}; query 7")), "MAYBE");
        let counts = last(&format!("{import}; query-file {items}"));
        let counts = ["unsure", "maybe_as", "lookups_saved"].map(|key| counts[key].clone());
        assert_eq!(json!(counts), json!([1, [funnel], 1]));
    }
}

#[test]
fn a_file_of_another_format_is_sent_to_the_right_command_or_none() {
    let (_folder, path) = file("");
    last(&format!("save! {path}"));
    assert_mentions(&refusal(&format!("import-guava {path}")), "use open");
    last(&format!("new kind=guava; add x; export-guava! {path}"));
    assert_mentions(&refusal(&format!("open {path}")), "use import-guava");
    std::fs::write(&path, std::fs::read(&path).unwrap().repeat(2)).unwrap();
    assert_eq!(last(&format!("import-guava {path}"))["unread_bytes"], 14);
    std::fs::write(&path, "some other program's file").unwrap();
    for word in ["open", "import-guava"] {
        let error = refusal(&format!("{word} {path}"));
        assert!(!error.contains("import-guava") && !error.contains("use open"));
    }
}

#[test]
fn quotes_and_marks_are_kept_only_where_they_belong_to_the_item() {
    let joined = "\u{feff}Up\r\n\u{feff}Jaws\r\n\"5\"\" disk\"\r\n\"Yes\" or \"No\"\r\n";
    assert_eq!(
        items_in("list.csv", joined, ""),
        Ok(json!(["Up", "Jaws", "5\" disk", "\"Yes\" or \"No\""]))
    );
    let (_folder, path) = file(joined);
    let script = format!("{NEW}; add-file {path}; query \"Yes\" or \"No\"");
    assert_eq!(last(&script)["verdict"], "true_positive");
}

#[test]
fn integers_in_a_file_are_digits() {
    for line in ["12B", "2^3", "1.23457E+15", "1e6", "555-1234", "1.5"] {
        let (_folder, path) = file(format!("1\n{line}\n"));
        let error = refusal(&format!("new item=long; add-file {path}"));
        assert_mentions(&error, &format!("line 2: \"{line}\" is not a 64-bit"));
    }
    let (_folder, path) = file("+7\n-007\n\"1,000\"\n3000000000\n");
    let script = format!("new m=1 item=long; add 0; query-file {path} --list");
    let expected = json!(["7", "-7", "1000", "3000000000"]);
    assert_eq!(last(&script)["first_lines"], expected);
    let error = refusal(&format!("new item=int; add-file {path}"));
    assert_mentions(&error, "line 4: \"3000000000\" is not a 32-bit");
    assert_mentions(&refusal("new item=int; fill 3G"), "not a 32-bit");
}

#[test]
fn query_file_points_out_letter_case_and_what_was_saved() {
    let (_folder, path) = file("ALICE\nBob\nbob\ncarol\n");
    let report = words(&format!("{NEW}; add alice; add bob; query-file {path}"));
    assert_mentions(&report, "saved 3 of 4 lookups (75%)");
    assert_mentions(&report, "accent encoding: 2 of the 3 that answered no");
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
