//! `bloomtutor puzzle` through pipes.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::tempdir;

fn puzzle(folder: &Path, options: &str, input: &str) -> Output {
    fs::write(folder.join("input"), input).unwrap();
    Command::new(env!("CARGO_BIN_EXE_bloomtutor"))
        .arg("puzzle")
        .args(options.split_whitespace())
        .env("BLOOMTUTOR_HOME", folder.join("state"))
        .stdin(File::open(folder.join("input")).unwrap())
        .output()
        .unwrap()
}

fn printed(folder: &Path, options: &str, input: &str) -> String {
    let output = puzzle(folder, options, input);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_solutions_in_json_win_every_star_and_the_stars_are_kept() {
    let folder = tempdir().unwrap();
    let json = printed(folder.path(), "--json --seed 7", "");
    assert!(!folder.path().join("state").exists());
    let mut input = String::from("\r\n");
    for line in json.lines() {
        let puzzle: Value = serde_json::from_str(line).unwrap();
        assert!(puzzle["id"].is_string() && puzzle["prompt"].is_string() && puzzle["par"].is_u64());
        for choice in puzzle["solution"].as_array().unwrap() {
            input += &format!("{}\r\n", choice.as_str().unwrap().to_uppercase());
        }
        input += "next\r\n";
    }
    let played = printed(folder.path(), "--seed 7", &input);
    assert_eq!(played.matches("3 of 3 stars").count(), 15, "{played}");
    let menu = printed(folder.path(), "", "");
    assert_eq!(menu.matches("Stars by level: 3, 3 and 3.").count(), 5);

    let one = printed(folder.path(), "Detective-2 --json --seed 7", "");
    assert_eq!(one.trim_end(), json.lines().nth(4).unwrap());
}

#[test]
fn a_plain_game_says_all_that_the_screen_shows() {
    let folder = tempdir().unwrap();
    let input = "forrest\nnonsense\nhint\nhint\nundo\nadd Braveheart, \"city of god\"\nshow\njur\n";
    insta::assert_snapshot!(printed(folder.path(), "impostor --seed 1", input));
}

#[test]
fn a_line_with_one_bad_bit_makes_no_move() {
    let folder = tempdir().unwrap();
    let played = printed(folder.path(), "eraser --seed 1", "3 99\n");
    assert!(
        played.contains("\"99\" is not a bit from 0 to 9."),
        "{played}"
    );
    assert!(!played.contains("You cleared"));
}

#[test]
fn an_unknown_puzzle_is_a_usage_error_that_lists_the_kinds() {
    let folder = tempdir().unwrap();
    for id in ["sudoku", "detective-4", "detective-0"] {
        let output = puzzle(folder.path(), id, "");
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("impostor, detective"));
    }
}
