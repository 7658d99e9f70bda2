//! Keeping the playground between visits.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use bloomtutor::host::Native;
use bloomtutor::host::storage::Folder;
use bloomtutor::session::storage::{Lock, Reader, read_all, write_all};
use bloomtutor::session::{MemoryStorage, PlaygroundSession, Session, Storage};
use pollster::FutureExt;
use serde_json::Value;
use tempfile::tempdir;

use crate::{assert_mentions, file, run, state};

const JOURNAL: &str = "playground/journal";

pub fn open(storage: &(impl Storage + Clone + 'static)) -> PlaygroundSession {
    PlaygroundSession::open(Arc::new(storage.clone()), &Native::job()).block_on()
}

/// Applies commands separated by `;`, and returns the outcome of the last.
#[track_caller]
pub fn type_in(playground: &mut PlaygroundSession, script: &str) -> Value {
    let mut last = Value::Null;
    for line in script.split(';') {
        let outcome = playground
            .apply(&line.parse().unwrap(), &Native::job())
            .block_on();
        last = serde_json::to_value(outcome.unwrap()).unwrap();
        assert_eq!(playground.take_notice(), None);
    }
    last
}

#[track_caller]
fn visit(storage: &MemoryStorage, script: &str) -> Session {
    let mut playground = open(storage);
    type_in(&mut playground, script);
    playground.session().clone()
}

fn read(storage: &MemoryStorage, name: &str) -> Vec<u8> {
    read_all(storage, name).unwrap().unwrap()
}

fn everything(storage: &MemoryStorage) -> Vec<(String, Vec<u8>)> {
    let names = storage.list("playground").unwrap().into_iter();
    let names = names.map(|name| format!("playground/{name}"));
    names
        .map(|name| (name.clone(), read(storage, &name)))
        .collect()
}

fn golden(name: &str) -> MemoryStorage {
    let storage = MemoryStorage::default();
    for file in fs::read_dir(Path::new("tests/fixtures/playground").join(name)).unwrap() {
        let file = file.unwrap();
        let name = format!("playground/{}", file.file_name().display());
        write_all(&storage, &name, &fs::read(file.path()).unwrap()).unwrap();
    }
    storage
}

#[test]
fn both_storages_behave_alike() {
    let folder = tempdir().unwrap();
    let storages: [&dyn Storage; 2] = [
        &Folder::new(folder.path().join("new")),
        &MemoryStorage::default(),
    ];
    for storage in storages {
        assert!(storage.list("").unwrap().is_empty());
        assert_eq!(read_all(storage, "a/b").unwrap(), None);
        storage.append("a/b", b"1").unwrap();
        storage.append("a/b", b"2").unwrap();
        write_all(storage, "ab", b"3").unwrap();
        storage
            .replace("ab", &mut |out| {
                out.write_all(b"4").and(Err(io::Error::other("full")))
            })
            .unwrap_err();
        storage.rename("a", "c").unwrap();
        assert_eq!(storage.list("c").unwrap(), ["b"]);
        assert_eq!(read_all(storage, "c/b").unwrap().unwrap(), b"12");
        assert_eq!(read_all(storage, "ab").unwrap().unwrap(), b"3");
        storage.remove("c").and(storage.remove("c")).unwrap();
        assert_eq!(storage.list("").unwrap(), ["ab"]);
        let lock = || storage.lock("x", Duration::ZERO).unwrap();
        let held = lock().unwrap();
        assert!(lock().is_none());
        drop(held);
        assert!(storage.lock("x", Duration::from_secs(5)).unwrap().is_some());
    }
}

#[test]
fn work_history_and_undo_are_there_on_the_next_visit() {
    let storage = MemoryStorage::default();
    let left = visit(
        &storage,
        "add Titanic; query Up; query Up; use b; fill 3; add Avatar",
    );
    let mut playground = open(&storage);
    assert_eq!(state(playground.session()), state(&left));
    assert_eq!(
        playground.history(),
        ["add Titanic", "query Up", "use b", "fill 3", "add Avatar"]
    );
    assert_eq!(type_in(&mut playground, "undo")["undone"], "add Avatar");
}

#[test]
fn undo_and_redo_reach_past_checkpoints_on_later_visits() {
    let (_items, path) = file("Up\nJaws\n");
    let storage = MemoryStorage::default();
    let add_file = format!("add-file {path}");
    let steps = [
        "stats",
        "add Titanic",
        "new n=100 p=1%",
        &add_file,
        "add Heat",
        "fill 5M",
        "use b",
    ];
    let states = steps.map(|step| state(&visit(&storage, step)));
    for earlier in states.iter().rev().skip(1) {
        assert_eq!(&state(&visit(&storage, "undo")), earlier);
    }
    for later in &states[1..] {
        assert_eq!(&state(&visit(&storage, "redo")), later);
    }
    assert_eq!(state(&visit(&storage, &["undo"; 5].join(";"))), states[1]);
    assert_eq!(state(&visit(&storage, &["redo"; 5].join(";"))), states[6]);
}

#[test]
fn files_are_neither_read_nor_written_again() {
    let (items, path) = file("Titanic\n");
    let (saved, storage) = (items.path().join("saved"), MemoryStorage::default());
    let left = visit(
        &storage,
        &format!("add-file {path}; save {}; add Up", saved.display()),
    );
    fs::remove_file(&path).unwrap();
    fs::remove_file(&saved).unwrap();
    assert_eq!(state(&visit(&storage, "stats")), state(&left));
    assert!(!saved.exists());
}

#[test]
fn typing_into_a_huge_filter_writes_only_the_lines() {
    let storage = MemoryStorage::default();
    visit(
        &storage,
        "new m=2^32 k=7; add Titanic; fill 1000; undo; remove Titanic; add Up",
    );
    assert!(
        everything(&storage)
            .iter()
            .map(|(_, bytes)| bytes.len())
            .sum::<usize>()
            < 2000
    );
    assert_eq!(visit(&storage, "stats").filter().ones(), 7);
}

#[test]
fn long_work_is_kept_as_its_result() {
    let storage = MemoryStorage::default();
    let left = visit(&storage, "new m=1000; fill 300k");
    let journal = String::from_utf8(read(&storage, JOURNAL)).unwrap();
    assert_mentions(journal.lines().last().unwrap(), r#""filters":"#);
    assert_eq!(state(&visit(&storage, "stats")), state(&left));
}

#[test]
fn old_checkpoints_are_dropped_and_undo_stays_exact() {
    let (_items, path) = file("Up\n");
    let storage = MemoryStorage::default();
    let mut playground = open(&storage);
    let start = type_in(&mut playground, "new kind=counting");
    type_in(
        &mut playground,
        &vec![format!("add-file {path}"); 110].join(";"),
    );
    // Two entries for each of 100 checkpoints, the file's text, the journal and the history.
    assert_eq!(everything(&storage).len(), 203);
    type_in(&mut playground, &["undo"; 110].join(";"));
    drop(playground);
    assert_eq!(
        type_in(&mut open(&storage), "stats")["filter"],
        start["filter"]
    );
}

#[test]
fn merging_back_and_forth_stores_a_file_once_and_keeps_the_truth() {
    let lines: String = (0..20_000)
        .map(|number| format!("film {number}\n"))
        .collect();
    let (_items, path) = file(&lines);
    let storage = MemoryStorage::default();
    visit(
        &storage,
        &format!("new n=30k p=1%; add-file {path}; use b; add Up"),
    );
    visit(&storage, &["union a; use a; union b; use b"; 40].join(";"));
    let (_items, path) = file("Jaws\n");
    visit(&storage, &format!("add-file {path}"));
    let texts = everything(&storage)
        .into_iter()
        .filter(|(name, _)| name.ends_with(".text"));
    assert_eq!(
        texts.map(|(_, bytes)| bytes.len()).sum::<usize>(),
        lines.len() + 5
    );
    let mut session = visit(&storage, "use a");
    assert_eq!(session.scene(None).ledger_rows, 2);
    for (item, added) in [("film 7", true), ("Up", true), ("Jaws", false)] {
        assert_eq!(run(&mut session, &format!("query {item}"))["added"], added);
    }
}

#[test]
fn a_line_cut_short_by_a_kill_costs_only_itself() {
    let storage = MemoryStorage::default();
    visit(&storage, "add Titanic; add Avatar");
    let whole = read(&storage, JOURNAL);
    for cut in [1, 2, 20] {
        write_all(&storage, JOURNAL, &whole[..whole.len() - cut]).unwrap();
        visit(&storage, "add Parasite");
        assert_eq!(
            visit(&storage, "stats").filter().bitstring().unwrap(),
            "01110010"
        );
    }
}

#[test]
fn damage_is_set_aside_and_the_rest_is_kept() {
    let (_items, path) = file("Titanic\n");
    let after_checkpoint = format!("add Avatar; undo; add-file {path}");
    let cases = [
        (
            "add Titanic; add Avatar; add Up",
            "journal",
            "Avatar",
            "Avatas",
            2,
        ),
        (&after_checkpoint, "journal", "new", "nev", 2),
        ("add Titanic", "journal", "bloomtutor", "something", 0),
    ];
    for (script, name, sound, damaged, ones) in cases {
        let storage = MemoryStorage::default();
        visit(&storage, &format!("add Jaws; new; {script}"));
        let entry = format!("playground/{name}");
        let text = String::from_utf8(read(&storage, &entry))
            .unwrap()
            .replace(sound, damaged);
        write_all(&storage, &entry, text.as_bytes()).unwrap();
        assert_mentions(
            &open(&storage).take_notice().unwrap(),
            "playground.damaged-1",
        );
        assert_eq!(
            read(&storage, &format!("playground.damaged-1/{name}")),
            text.as_bytes()
        );
        assert_eq!(visit(&storage, "stats").filter().ones(), ones);
    }
}

#[test]
fn a_truncated_file_loses_only_its_own_filter() {
    let (_items, path) = file("Jaws\n");
    for ending in ["3.filter", "3.ledger", ".text"] {
        let storage = MemoryStorage::default();
        let mut left = visit(
            &storage,
            &format!(
                "new m=999; add Titanic; use b; add-file {path}; add Heat; use a; add Up; use c; union b; use a"
            ),
        );
        let found = everything(&storage)
            .into_iter()
            .find(|(name, _)| name.ends_with(ending));
        let (name, bytes) = found.unwrap();
        write_all(&storage, &name, &bytes[..bytes.len() / 2]).unwrap();
        let notice = open(&storage).take_notice().unwrap();
        assert_mentions(&notice, "filter b is lost");
        assert_mentions(&notice, "filter c lacks the work that depended on b");
        // A scene also holds the other filters, and two of those have changed.
        let own = |session: &Session| {
            let mut scene = session.scene(None);
            scene.filters.clear();
            (session.filter().clone(), format!("{scene:?}"))
        };
        assert_eq!(own(&visit(&storage, "stats")), own(&left));
        assert_eq!(visit(&storage, "use b").filter().ones(), 0);
        assert_ne!(run(&mut left, "use b")["filter"]["ones"], 0);
    }
}

/// Storage in which reading the entries with one ending fails.
#[derive(Clone, Debug)]
struct Failing(MemoryStorage, &'static str, io::ErrorKind);

impl Storage for Failing {
    fn read(&self, name: &str) -> io::Result<Option<Reader>> {
        match name.starts_with("playground/") && name.ends_with(self.1) {
            true => Err(self.2.into()),
            false => self.0.read(name),
        }
    }

    fn replace(
        &self,
        name: &str,
        contents: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        self.0.replace(name, contents)
    }

    fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.0.append(name, bytes)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.0.remove(name)
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.0.rename(from, to)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.0.list(folder)
    }

    fn lock(&self, name: &str, patience: Duration) -> io::Result<Option<Lock>> {
        self.0.lock(name, patience)
    }

    fn location(&self) -> String {
        self.0.location()
    }
}

#[test]
fn a_passing_error_is_not_damage() {
    let (_items, path) = file("Titanic\n");
    for ending in ["journal", ".filter", ".ledger", ".text"] {
        for kind in [io::ErrorKind::PermissionDenied, io::ErrorKind::OutOfMemory] {
            let storage = MemoryStorage::default();
            let left = visit(&storage, &format!("add-file {path}; add Rocky"));
            let before = everything(&storage);
            let mut meanwhile = open(&Failing(storage.clone(), ending, kind));
            assert_mentions(&meanwhile.take_notice().unwrap(), "untouched");
            type_in(&mut meanwhile, "add Up");
            drop(meanwhile);
            assert_eq!(everything(&storage), before);

            let mut later = open(&storage);
            assert_mentions(&later.take_notice().unwrap(), "use a-2");
            assert_eq!(later.session().filter(), left.filter());
            assert_eq!(type_in(&mut later, "use a-2; query Up")["added"], true);
        }
    }
}

#[test]
fn a_later_release_s_playground_is_left_alone() {
    let storage = MemoryStorage::default();
    write_all(&storage, JOURNAL, b"bloomtutor playground 3\n").unwrap();
    let mut playground = open(&storage);
    assert_mentions(&playground.take_notice().unwrap(), "newer bloomtutor");
    type_in(&mut playground, "add Up");
    assert_eq!(read(&storage, JOURNAL), b"bloomtutor playground 3\n");
}

#[test]
fn a_folder_that_cannot_be_written_gets_one_notice() {
    let (_folder, not_a_folder) = file("");
    let mut playground = open(&Folder::new(not_a_folder));
    assert_mentions(&playground.take_notice().unwrap(), "cannot be kept");
    type_in(&mut playground, "add Titanic; add Avatar");
    assert_eq!(playground.history().len(), 2);
}

#[test]
fn a_second_window_s_work_joins_the_first_s_once_it_has_closed() {
    let storage = MemoryStorage::default();
    let mut windows = [(); 3].map(|()| open(&storage));
    assert_mentions(&windows[1].take_notice().unwrap(), "playground 2");
    type_in(&mut windows[0], "add Titanic");
    type_in(&mut windows[1], "add Avatar");
    drop(windows);
    assert_mentions(&open(&storage).take_notice().unwrap(), "here as a-2;");
    assert_eq!(storage.list("").unwrap(), ["playground"]);
    let bits = |script| visit(&storage, script).filter().bitstring().unwrap();
    assert_eq!([bits("stats"), bits("use a-2")], ["01100000", "00000100"]);
}

#[test]
fn the_playgrounds_of_every_version_open() {
    let (_items, path) = file("Heat\n");
    for version in ["v1", "v2"] {
        let storage = golden(version);
        // The second visit reads what the first rewrote, and the third a new checkpoint.
        for script in [
            "stats".into(),
            "stats".into(),
            format!("add-file {path}"),
            "stats".into(),
        ] {
            let mut session = visit(&storage, &script);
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
        assert_eq!(
            type_in(&mut open(&golden(version)), "redo")["redone"],
            "add Avatar"
        );
    }
}

/// The release made these filters, and then undid three commands that had changed nothing.
#[test]
fn version_1_commands_mean_what_they_meant() {
    let storage = golden("v1-commands");
    for _ in 0..2 {
        let mut session = visit(&storage, "stats");
        assert_eq!(session.summary().name, "last");
        assert_eq!(run(&mut session, "query Titanic")["added"], true);
        for (name, hash, m, k) in [
            ("a", "digests", 1000, 2),
            ("counting", "digests", 1000, 2),
            ("all", "mixed", 100, 7),
            ("guava", "double", 128, 9),
        ] {
            let filter = &run(&mut session, &format!("use {name}"))["filter"];
            assert_eq!(
                (&filter["hash"], &filter["m"], &filter["k"]),
                (&hash.into(), &m.into(), &k.into())
            );
        }
    }
}
