//! Keeping the playground between visits.

use pollster::FutureExt;
use std::fs;
use std::path::{Path, PathBuf};

use bloomtutor::session::{Job, Session, Store};
use tempfile::tempdir;

use crate::{assert_mentions, file, run, state};

fn type_in(store: &mut Store, session: &mut Session, script: &str) {
    for line in script.split(';') {
        let command = line.parse().unwrap();
        session.apply(&command, &Job::default()).block_on().unwrap();
        assert_eq!(store.record(session, &command), None);
    }
}

fn visit(folder: &Path, script: &str) -> Session {
    let (mut store, mut session, notice) = Store::open(folder);
    assert_eq!(notice, None);
    type_in(&mut store, &mut session, script);
    session
}

fn journal(folder: &Path) -> PathBuf {
    folder.join("playground/journal")
}

#[test]
fn work_history_and_undo_are_there_on_the_next_visit() {
    let folder = tempdir().unwrap();
    let left = visit(
        folder.path(),
        "add Titanic; query Up; query Up; use b; fill 3; add Avatar",
    );
    let (store, mut session, _) = Store::open(folder.path());
    assert_eq!(state(&session), state(&left));
    assert_eq!(
        store.history(),
        ["add Titanic", "query Up", "use b", "fill 3", "add Avatar"]
    );
    assert_eq!(run(&mut session, "undo")["undone"], "add Avatar");
}

#[test]
fn files_are_neither_read_nor_written_again() {
    let (items, path) = file("Titanic\n");
    let saved = items.path().join("saved");
    let folder = tempdir().unwrap();
    let left = visit(
        folder.path(),
        &format!("add-file {path}; save {}; add Up", saved.display()),
    );
    fs::remove_file(&path).unwrap();
    fs::remove_file(&saved).unwrap();
    assert_eq!(state(&visit(folder.path(), "stats")), state(&left));
    assert!(!saved.exists());
}

#[test]
fn typing_into_a_huge_filter_writes_only_the_lines() {
    let folder = tempdir().unwrap();
    visit(
        folder.path(),
        "new m=2^32 k=7; add Titanic; fill 1000; undo; remove Titanic; add Up",
    );
    let files = fs::read_dir(folder.path().join("playground")).unwrap();
    assert!(
        files
            .map(|file| file.unwrap().metadata().unwrap().len())
            .sum::<u64>()
            < 2000
    );
    assert_eq!(visit(folder.path(), "stats").filter().ones(), 7);
}

#[test]
fn long_work_is_kept_as_its_result() {
    let folder = tempdir().unwrap();
    let left = visit(folder.path(), "new m=1000; fill 300k");
    assert!(
        !fs::read_to_string(journal(folder.path()))
            .unwrap()
            .contains("fill")
    );
    assert_eq!(state(&visit(folder.path(), "stats")), state(&left));
    assert_eq!(
        fs::read_dir(folder.path().join("playground"))
            .unwrap()
            .count(),
        4
    );
}

#[test]
fn a_line_cut_short_by_a_kill_costs_only_itself() {
    let folder = tempdir().unwrap();
    visit(folder.path(), "add Titanic; add Avatar");
    let whole = fs::read(journal(folder.path())).unwrap();
    for cut in [1, 2, 20] {
        fs::write(journal(folder.path()), &whole[..whole.len() - cut]).unwrap();
        visit(folder.path(), "add Parasite");
        assert_eq!(
            visit(folder.path(), "stats").filter().bitstring().unwrap(),
            "01110010"
        );
    }
}

#[test]
fn damage_is_set_aside_and_what_came_before_it_is_kept() {
    let cases = [
        ("journal", "Avatar", "Avatas", 2),
        ("journal", "bloomtutor", "something", 0),
        ("1.ledger", "from", "form", 0),
    ];
    for (name, sound, damaged, ones) in cases {
        let folder = tempdir().unwrap();
        visit(folder.path(), "add Titanic; add Avatar; add Up");
        let path = folder.path().join("playground").join(name);
        let text = fs::read_to_string(&path).unwrap().replace(sound, damaged);
        fs::write(path, &text).unwrap();
        assert_mentions(
            &Store::open(folder.path()).2.unwrap(),
            "playground.damaged-1",
        );
        assert_eq!(
            fs::read_to_string(folder.path().join("playground.damaged-1").join(name)).unwrap(),
            text
        );
        assert_eq!(visit(folder.path(), "stats").filter().ones(), ones);
    }
}

#[test]
fn a_later_release_s_playground_is_left_alone() {
    let folder = tempdir().unwrap();
    visit(folder.path(), "add Titanic");
    fs::write(journal(folder.path()), "bloomtutor playground 2\n").unwrap();
    let (mut store, mut session, notice) = Store::open(folder.path());
    assert_mentions(&notice.unwrap(), "later release");
    type_in(&mut store, &mut session, "add Up");
    assert_eq!(
        fs::read(journal(folder.path())).unwrap(),
        b"bloomtutor playground 2\n"
    );
}

#[test]
fn a_folder_that_cannot_be_written_gets_one_notice() {
    let (_folder, not_a_folder) = file("");
    let (mut store, mut session, notice) = Store::open(not_a_folder.as_ref());
    assert_mentions(&notice.unwrap(), "cannot be kept");
    type_in(&mut store, &mut session, "add Titanic; add Avatar");
    assert_eq!(store.history().len(), 2);
}

#[test]
fn two_copies_at_once_each_keep_their_work() {
    let folder = tempdir().unwrap();
    let mut copies = [Store::open(folder.path()), Store::open(folder.path())];
    assert_mentions(copies[1].2.as_ref().unwrap(), "playground 2");
    for ((store, session, _), script) in copies.iter_mut().zip(["add Titanic", "add Avatar"]) {
        type_in(store, session, script);
    }
    drop(copies);
    let copies = [Store::open(folder.path()), Store::open(folder.path())];
    assert_eq!(
        copies.map(|(_, session, _)| session.filter().bitstring().unwrap()),
        ["01100000", "00000100"]
    );
}

#[test]
fn a_playground_kept_by_the_first_release_opens() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("playground")).unwrap();
    for file in fs::read_dir("tests/fixtures/playground/v1")
        .unwrap()
        .map(Result::unwrap)
    {
        fs::copy(
            file.path(),
            folder.path().join("playground").join(file.file_name()),
        )
        .unwrap();
    }
    let mut session = visit(folder.path(), "stats");
    for (item, added) in [
        ("Titanic", true),
        ("Up", true),
        ("member-2", true),
        ("Jaws", true),
        ("Avatar", false),
    ] {
        let answer = run(&mut session, &format!("query {item}"));
        assert_eq!(
            (&answer["added"], &answer["maybe"]),
            (&added.into(), &added.into()),
            "{item}"
        );
    }
    assert_eq!(
        run(&mut session, "use opened; query Titanic")["verdict"],
        "unknown_maybe"
    );
}
