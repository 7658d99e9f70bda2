//! Home, line by line.

use std::io;

use pollster::FutureExt;

use super::{Dialogue, lesson, playground};
use crate::course::lesson::{Course, Lesson};
use crate::course::progress::{Progress, ProgressStore, Timestamp};
use crate::host::{Native, lessons};
use crate::session::{Host, PlaygroundSession};

/// A line for each lesson: its number, id, title and progress.
pub fn course_lines(course: &Course, progress: &Progress) -> Vec<String> {
    let widest =
        |length: fn(&Lesson) -> usize| course.lessons().iter().map(|lesson| length(lesson)).max();
    let id_width = widest(|lesson| lesson.id.len()).unwrap_or(0);
    let title_width = widest(|lesson| lesson.title.chars().count()).unwrap_or(0);
    let lines = (1..).zip(course.lessons()).map(|(number, lesson)| {
        format!(
            "{number:>2}  {:id_width$}  {:title_width$}  {}",
            lesson.id,
            lesson.title,
            lesson.status(progress)
        )
    });
    lines.collect()
}

/// Lists the course, and opens what the learner picks, until they quit.
pub fn home(
    dialogue: &mut Dialogue,
    store: &mut ProgressStore,
    clock: fn() -> Timestamp,
) -> io::Result<()> {
    let course = Course::built_in();
    loop {
        dialogue.warn(store.take_notice())?;
        dialogue.say("bloomtutor: learn Bloom filters on a real engine.")?;
        course_lines(&course, store.progress())
            .iter()
            .try_for_each(|line| dialogue.say(line))?;
        let current = course.current(store.progress()) + 1;
        dialogue.say(format!(
            "Press Enter for lesson {current}, or type a lesson's number, play or quit."
        ))?;
        dialogue.say("For more, run bloomtutor with lab, drill, puzzle, grade or --help.")?;
        let Some(line) = dialogue.ask("")? else {
            return Ok(());
        };
        let name = if line.is_empty() {
            current.to_string()
        } else {
            line
        };
        let came_back = match lessons::find(&name) {
            _ if name.eq_ignore_ascii_case("play") => playground::play(
                dialogue,
                PlaygroundSession::open(Native.storage(), &Native::job()).block_on(),
            )?,
            Ok(lesson) => lesson::learn(dialogue, lesson, None, store, clock)?,
            Err(error) => dialogue.warn(Some(error)).map(|()| true)?,
        };
        if !came_back {
            return Ok(());
        }
    }
}
