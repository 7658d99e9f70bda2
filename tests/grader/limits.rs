//! Hangs, floods and interruptions end the program and all that it started.

use crate::support::{assert_all_pass, assert_fails, grades, input, planted};

#[test]
fn a_hang_is_stopped_and_later_checks_are_not_run() {
    let grades = grades(&mut planted("NoExit", &["--json", "--timeout", "1"]));
    assert_fails(&grades[0], &["limit of 1 s", "did not exit"]);
    assert_eq!(grades.len(), 12);
    assert!(grades[1..].iter().all(|grade| grade["status"] == "not_run"));
}

#[test]
fn a_hang_is_cut_down_to_the_line_that_causes_it() {
    let options = ["--json", "--timeout=0.5s", "--only=protocol,items"];
    let grades = grades(&mut planted("HangOnEmpty", &options));
    assert_fails(&grades[1], &["Timed out", "--timeout"]);
    assert_eq!(input(&grades[1])[0], "new 100000 0.01");
    assert!(input(&grades[1])[1..] == ["add (the empty item)"]);
}

#[test]
fn a_slow_filter_is_called_slow_and_does_not_fail() {
    let grades = grades(&mut planted("Slow", &["--json", "--only=million,rate"]));
    for grade in &grades {
        assert_eq!(grade["status"], "too_slow");
        assert!(
            grade["summary"]
                .to_string()
                .contains("lines a second at n = 1,000,000")
        );
    }
    assert_eq!(grades.len(), 2);
}

#[test]
fn endless_output_is_stopped() {
    for (quirk, limit) in [
        ("Flood", "1 MiB on standard output"),
        ("ErrorFlood", "256 MiB on standard error"),
    ] {
        let grades = grades(&mut planted(quirk, &["--json"]));
        assert_fails(&grades[0], &["Endless output", limit]);
        assert!(grades[0].to_string().len() < 2_000);
    }
}

#[test]
fn full_pipes_do_not_deadlock() {
    assert_all_pass(
        &grades(&mut planted("Chatty", &["--json", "--only=reload"])),
        1,
    );
}

#[cfg(unix)]
mod children {
    use std::fs::File;
    use std::io::Read;
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    use crate::support::grade;

    /// Grades a shell that starts a sleeper and then runs `then`. Returns once the sleeper
    /// holds a named pipe, which reaches its end only when the sleeper is gone.
    fn with_sleeper(then: &str, options: &[&str]) -> (Child, File) {
        let folder = tempfile::tempdir().unwrap();
        let pipe = folder.path().join("held");
        assert!(
            Command::new("mkfifo")
                .arg(&pipe)
                .status()
                .unwrap()
                .success()
        );
        let script = format!("exec 3>\"$0\"; (sleep 30; echo survived >&3) & {then}");
        let mut command = grade(options);
        command
            .args(["--only=protocol", "--", "sh", "-c", &script])
            .arg(&pipe);
        let grader = command.stdout(Stdio::null()).spawn().unwrap();
        (grader, File::open(pipe).unwrap())
    }

    fn assert_sleeper_ended(mut pipe: File) {
        let mut last_words = String::new();
        pipe.read_to_string(&mut last_words).unwrap();
        assert_eq!(last_words, "");
    }

    #[test]
    fn end_with_a_program_that_hangs() {
        let (mut grader, pipe) = with_sleeper("wait", &["--timeout=0.5"]);
        assert_eq!(grader.wait().unwrap().code(), Some(1));
        assert_sleeper_ended(pipe);
    }

    #[test]
    fn end_with_a_program_that_exits() {
        let (mut grader, pipe) = with_sleeper("printf 'ok\\nnew\\nmaybe\\n'", &[]);
        assert_eq!(grader.wait().unwrap().code(), Some(0));
        assert_sleeper_ended(pipe);
    }

    #[test]
    fn end_with_the_grader() {
        for signal in [Signal::INT, Signal::TERM] {
            let (mut grader, pipe) = with_sleeper("wait", &[]);
            kill_process(Pid::from_child(&grader), signal).unwrap();
            assert_eq!(grader.wait().unwrap().signal(), Some(signal.as_raw()));
            assert_sleeper_ended(pipe);
        }
    }
}
