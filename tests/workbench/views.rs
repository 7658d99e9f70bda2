//! What the screen asks for between commands: scenes, previews and completions.

use bloomtutor::workbench::{RowState, Workbench};

use crate::{run, state};

#[test]
fn the_scene_lists_what_was_added_and_what_became_of_it() {
    let mut workbench = Workbench::default();
    run(
        &mut workbench,
        "add Titanic; add Avatar; add The Godfather; add Titanic; remove The Godfather",
    );
    let scene = workbench.scene(None);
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
    let mut workbench = Workbench::default();
    run(&mut workbench, "new m=2^32 k=3");
    for number in 0..100 {
        assert!(!workbench.is_slow(&"add x".parse().unwrap()));
        run(&mut workbench, &format!("add {number}"));
    }
    run(&mut workbench, "fill 1000");
    let scene = workbench.scene(None);
    assert_eq!(
        (scene.ledger.len(), scene.ledger_rows, scene.density.len()),
        (64, 101, 1024)
    );
    assert_eq!(scene.ledger[63].label, "member-0 … member-999");
    assert_eq!(run(&mut workbench, "undo")["filter"]["ones"], 300);
    assert!(workbench.is_slow(&"fill 1M".parse().unwrap()));
    // A fork has to copy the filter before its first write.
    assert!(workbench.clone().is_slow(&"add x".parse().unwrap()));
}

#[test]
fn undo_and_redo_are_paid_for_in_a_sandbox() {
    let mut workbench = Workbench::sandboxed();
    run(&mut workbench, "new m=8MiB k=255; fill 100");
    let error = (0..10_000).find_map(|_| crate::try_run(&mut workbench, "undo; redo").err());
    crate::assert_mentions(&error.unwrap().to_string(), "steps of work");
}

#[test]
fn a_preview_shows_the_positions_and_changes_nothing() {
    let workbench = Workbench::default();
    let before = state(&workbench);
    assert_eq!(
        workbench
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
            .all(|line| workbench.preview(line).is_none())
    );
    assert_eq!(state(&workbench), before);
}

#[test]
fn lines_are_completed() {
    let mut workbench = Workbench::default();
    run(&mut workbench, "use big; add Rat Race; add \" padded\"");
    let cases: [(&str, &[&str]); 10] = [
        ("QU", &["query ", "query-file "]),
        ("col", &["collide"]),
        ("query rat", &["query Rat Race", "query Ratatouille"]),
        ("add rat", &["add Ratatouille", "add Rat Race"]),
        ("remove ", &["remove \" padded\"", "remove Rat Race"]),
        ("new kind=c", &["new kind=counting", "new kind=cuckoo"]),
        (
            "size n=1M p=1% ",
            &["size n=1M p=1% m=", "size n=1M p=1% k="],
        ),
        ("union b", &["union big"]),
        ("help me", &["help measure"]),
        ("add-file src/workb", &["add-file src/workbench/"]),
    ];
    for (line, completions) in cases {
        assert_eq!(workbench.complete(line), completions);
    }
}
