//! `column=`, on tables as spreadsheets save them.

use serde_json::json;

use crate::{assert_mentions, file, items_in, last, refusal};

const USERS: &str =
    "id,User name,note\n1,alice,\n2,\"Smith, \"\"Bob\"\"\",\"two\nlines\"\n3,zoë,x\n";

#[test]
fn a_column_is_the_same_however_the_table_was_saved() {
    let with = |delimiter| {
        USERS
            .replace(',', delimiter)
            .replace(&format!("h{delimiter}"), "h,")
    };
    let tables = [
        USERS.to_owned(),
        USERS.trim_end().to_owned(),
        USERS.replace('\n', "\r"),
        USERS.replace("alice", " alice "),
        format!("\u{feff}{}", USERS.replace('\n', "\r\n")),
        with(";").replace("1;", "1,5;"),
        with("\t"),
        format!("sep=;\n{}", with(";")),
        format!("All users\n\n{USERS}\n,,\n4,,no name\n"),
        format!("All users,,\n,,\n{USERS}"),
        USERS.replace("3,", "\u{feff}id,User name,note\n3,"),
    ];
    let expected = Ok(json!(["alice", "Smith, \"Bob\"", "zoë"]));
    for table in &tables {
        for option in ["column=User name", "column=\"user NAME\""] {
            assert_eq!(items_in("u.csv", table, option), expected, "{table:?}");
        }
        let error = items_in("u.csv", table, "").unwrap_err();
        assert_mentions(&error, "1 \"id\", 2 \"User name\" and 3 \"note\"");
    }
    let unicode_text = format!("\u{feff}{}", with("\t"));
    let bytes: Vec<u8> = unicode_text
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(items_in("u.txt", &bytes, "column=2"), expected);
    assert_mentions(&items_in("u.txt", &bytes, "").unwrap_err(), "column=");
}

#[test]
fn a_numbered_column_keeps_its_top_row_unless_that_is_clearly_a_header() {
    for (table, items) in [
        ("id,name\n1,ann\n2,bob\n", json!(["ann", "bob"])),
        ("1,ann\n2,bob\n", json!(["ann", "bob"])),
        ("Oslo,ann\nRome,bob\n", json!(["ann", "bob"])),
    ] {
        assert_eq!(items_in("u.csv", table, "column=2"), Ok(items));
    }
}

#[test]
fn a_list_with_commas_in_it_is_not_a_table() {
    for (name, list, option) in [
        ("films.txt", "I, Robot\nGirl, Interrupted\n", ""),
        ("films.csv", "Up\nI, Robot\nJaws\n", ""),
        ("places.txt", "59.9,10.7\n41.9,12.5\n", "column=*"),
    ] {
        let lines: Vec<_> = list.lines().collect();
        assert_eq!(items_in(name, list, option), Ok(json!(lines)));
    }
    let one_column = "title\nUp\nI, Robot\nJaws\n";
    let titles = json!(["Up", "I, Robot", "Jaws"]);
    assert_eq!(items_in("f.csv", one_column, "column=title"), Ok(titles));
}

#[test]
fn a_table_that_could_be_misread_is_refused_with_the_line() {
    for (table, column, reason) in [
        (USERS, "nmae", "no column \"nmae\""),
        (USERS, "4", "no column \"4\""),
        (USERS, "note", "line 3 has a line break"),
        ("a,a\n1,2\n", "a", "several columns"),
        ("a,b\r\n\r\n1,\"x\r\n2,y\r\n", "a", "line 3 opens a quote"),
        ("a,b\n1,x\nSmith, Bob,y\n", "b", "line 3 has more cells"),
        ("a,b\n1,x\n\0,y\n", "b", "line 3 is not valid text"),
    ] {
        let error = items_in("u.csv", table, &format!("column={column}")).unwrap_err();
        assert_mentions(&error, reason);
    }
}

#[test]
fn a_long_table_is_read_to_its_end() {
    let rows: String = (0..40_000).map(|id| format!("\"a\nb\",{id}\n")).collect();
    let (_folder, path) = file(format!("note,id\n{rows}"));
    let add = format!("new n=40k p=1% item=long; add-file {path} column=id");
    let added = last(&add);
    assert_eq!(added["items"], 40_000);
    let filled = last("new n=40k p=1% item=long; fill 40k");
    assert_eq!(added["filter"]["ones"], filled["filter"]["ones"]);
    std::fs::write(&path, format!("note,id\n{rows}c,12B\n")).unwrap();
    assert_mentions(&refusal(&add), "line 80,002: \"12B\"");
}
