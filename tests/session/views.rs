//! What the screen asks for between commands: scenes, previews and completions.

use bloomtutor::session::{RowState, Session};

use crate::{run, state};

#[test]
fn the_scene_lists_what_was_added_and_what_became_of_it() {
    let mut session = Session::default();
    run(
        &mut session,
        "add Titanic; add Avatar; add The Godfather; add Titanic; remove The Godfather",
    );
    let scene = session.scene(None);
    let rows: Vec<_> = scene
        .ledger
        .iter()
        .map(|row| (&*row.label, &*row.positions, row.state))
        .collect();
    let expected = [
        ("Titanic", &[6, 5][..], RowState::Present),
        ("Avatar", &[2, 2], RowState::Lost),
        ("The Godfather", &[0, 2], RowState::Removed),
    ];
    assert_eq!(rows, expected);
    assert_eq!(scene.cells.unwrap(), [0, 0, 0, 0, 0, 1, 1, 0]);
}

#[test]
fn the_scene_of_a_huge_filter_is_small() {
    let mut session = Session::default();
    run(&mut session, "new m=2^32 k=3");
    for number in 0..100 {
        assert!(!session.is_slow(&"add x".parse().unwrap()));
        run(&mut session, &format!("add {number}"));
    }
    run(&mut session, "fill 1000");
    let scene = session.scene(None);
    assert_eq!(
        (
            scene.ledger.len(),
            scene.ledger_rows,
            scene.stretch.sample_count()
        ),
        (64, 101, 32_768)
    );
    assert_eq!(scene.ledger[63].label, "member-0 … member-999");
    assert_eq!(run(&mut session, "undo")["filter"]["ones"], 300);
    assert!(session.is_slow(&"fill 1M".parse().unwrap()));
    // A fork has to copy the filter before its first write.
    assert!(session.clone().is_slow(&"add x".parse().unwrap()));
}

#[test]
fn undo_and_redo_are_paid_for_in_a_sandbox() {
    let mut session = Session::sandboxed();
    run(&mut session, "new m=8MiB k=255; fill 100");
    let error = (0..10_000).find_map(|_| crate::try_run(&mut session, "undo; redo").err());
    crate::assert_mentions(&error.unwrap().to_string(), "steps of work");
}

#[test]
fn a_preview_shows_the_positions_and_changes_nothing() {
    let session = Session::default();
    let before = state(&session);
    assert_eq!(
        session
            .preview("REMOVE Titanic")
            .unwrap()
            .probe()
            .unwrap()
            .positions,
        [6, 5]
    );
    assert!(
        ["add", "add ", "fill 5", ""]
            .iter()
            .all(|line| session.preview(line).is_none())
    );
    assert_eq!(state(&session), before);
}

#[test]
fn lines_are_completed() {
    let mut session = Session::default();
    run(&mut session, "use big; add Rat Race; add \" padded\"");
    let cases: [(&str, &[&str]); 10] = [
        ("QU", &["query ", "query-range ", "query-file "]),
        ("col", &["collide"]),
        ("query rat", &["query Rat Race", "query Ratatouille"]),
        ("add rat", &["add Ratatouille", "add Rat Race"]),
        ("remove ", &["remove \" padded\"", "remove Rat Race"]),
        ("new kind=c", &["new kind=counting", "new kind=cuckoo"]),
        (
            "size n=1M p=1% ",
            &[
                "size n=1M p=1% m=",
                "size n=1M p=1% k=",
                "size n=1M p=1% kind=",
            ],
        ),
        ("union b", &["union big"]),
        ("help me", &["help measure"]),
        ("add-file src/sess", &["add-file src/session/"]),
    ];
    for (line, completions) in cases {
        assert_eq!(
            session.completions(line, &bloomtutor::host::Native),
            completions
        );
    }
}
