//! Dials, line by line.

use crate::{bloomtutor, text};

#[test]
fn a_learner_turns_the_dials_and_answers_with_a_setting() {
    let folder = tempfile::tempdir().unwrap();
    let input = "turn k=2\n30\nc\n\nturn k=3\nturn 99\nturn m=8\nk=9\n4\nturn 12\nquit\n";
    let arguments = ["learn", "error-rate", "--step", "more-hashes", "--plain"];
    let output = bloomtutor(folder.path(), &arguments, input);
    let said = text(&output.stdout);
    assert!(said.contains("the dials turn once you have answered"));
    assert!(said.contains("with 3 hashes: 37.8% set"));
    assert!(said.contains("Right: k=4."));
    insta::assert_snapshot!(said);
}
