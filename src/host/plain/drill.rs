//! Drills, line by line.

use std::io;

use super::Dialogue;
use crate::course::drill::{
    self, Activity, Drill, DrillPlan, Essay, Phase, ProblemResult, interview_tomorrow, revisions,
    strengths,
};
use crate::course::lesson::Course;
use crate::course::progress::{ProgressStore, Timestamp};
use crate::text::human;

const PRACTICE_GUIDE: &str =
    "Arithmetic counts as an answer. You can also type: hint, reveal, glossary, formulas or quit.";
const MOCK_GUIDE: &str = "Arithmetic counts as an answer. There are no hints, and no feedback \
    until the end. You can also type: pass or quit.";

/// Asks the plan's problems, saving each mark as it is given, and then sums up.
pub fn drill(
    dialogue: &mut Dialogue,
    plan: DrillPlan,
    store: &mut ProgressStore,
    clock: fn() -> Timestamp,
) -> io::Result<()> {
    let drill = Drill::new(plan, store.progress(), clock());
    let mut plain = PlainDrill {
        dialogue,
        drill,
        store,
        clock,
    };
    let name = if plain.drill.is_mock() {
        "Mock interview"
    } else {
        "Drill"
    };
    plain.dialogue.say(format!(
        "{name}: {}.",
        human::plural(plan.count as u64, "question")
    ))?;
    plain.guide()?;
    loop {
        match plain.drill.phase().clone() {
            Phase::Asking(_) | Phase::Explaining(_) => plain.question()?,
            Phase::Marking(essay) => plain.points(essay)?,
            Phase::Reading(_) => plain.drill.advance(),
            Phase::Over => return plain.sum_up(),
        }
    }
}

/// Lists the "interview tomorrow" path, with the command for each part.
pub fn tomorrow(dialogue: &mut Dialogue) -> io::Result<()> {
    let path = interview_tomorrow(&Course::built_in());
    let minutes: u64 = path.iter().map(Activity::minutes).sum();
    dialogue.say(format!("Interview tomorrow: about {minutes} minutes."))?;
    for (number, activity) in (1..).zip(&path) {
        let (title, minutes) = (activity.title(), activity.minutes());
        dialogue.say(format!("\n{number}. {title}, {minutes} minutes"))?;
        dialogue.prose(activity.purpose())?;
        dialogue.say(activity.command())?;
    }
    Ok(())
}

struct PlainDrill<'a, 'b> {
    dialogue: &'a mut Dialogue<'b>,
    drill: Drill,
    store: &'a mut ProgressStore,
    clock: fn() -> Timestamp,
}

impl PlainDrill<'_, '_> {
    fn guide(&mut self) -> io::Result<()> {
        self.dialogue.say(if self.drill.is_mock() {
            MOCK_GUIDE
        } else {
            PRACTICE_GUIDE
        })
    }

    fn save(&mut self) -> io::Result<()> {
        self.drill
            .take_progress()
            .into_iter()
            .for_each(|marks| self.store.record(marks));
        self.dialogue.warn(self.store.take_notice())
    }

    /// The number of the question that is waiting for an answer.
    fn open_question(&self) -> Option<usize> {
        let is_asking = matches!(self.drill.phase(), Phase::Asking(_) | Phase::Explaining(_));
        self.drill
            .current()
            .filter(|_| is_asking)
            .map(|(number, _)| number)
    }

    /// Shows the current question, and takes lines until the drill has moved on from it.
    fn question(&mut self) -> io::Result<()> {
        let number = self.open_question();
        self.show()?;
        while self.open_question() == number {
            let Some(line) = self.dialogue.ask("Answer")? else {
                self.drill.stop();
                break;
            };
            let now = (self.clock)();
            let has_hint = !self.drill.is_mock() && matches!(self.drill.phase(), Phase::Asking(_));
            match line.to_lowercase().as_str() {
                "hint" | "?" if has_hint => self.drill.help(now),
                "reveal" | "skip" | "pass" => self.drill.give_up(now),
                "" | "help" | "hint" | "?" => {
                    self.guide()?;
                    continue;
                }
                _ => self.drill.submit(&line, now),
            }
            self.save()?;
            match self.drill.phase() {
                Phase::Asking(attempt) => self.dialogue.feedback(attempt)?,
                Phase::Reading(essay) => self.dialogue.prose(&essay.solution())?,
                _ => {}
            }
            self.drill.advance();
        }
        Ok(())
    }

    fn show(&mut self) -> io::Result<()> {
        let Some((number, entry)) = self.drill.current() else {
            return Ok(());
        };
        let situation = entry.problem.situation.as_ref();
        let about = match situation.zip(self.drill.seconds_left((self.clock)())) {
            Some((situation, seconds)) => {
                format!("{}, {} left", situation.stage, drill::clock(seconds))
            }
            None => entry.problem.topic.to_string(),
        };
        self.dialogue.say(format!(
            "\n{number} of {}: {about}",
            self.drill.plan().count
        ))?;
        if let Some(situation) = situation {
            self.dialogue
                .prose(&format!("{}. {}", situation.title, situation.facts))?;
        }
        match self.drill.phase() {
            Phase::Asking(attempt) => self.dialogue.question(attempt.question()),
            _ => {
                self.dialogue
                    .prose(&format!("Question: {}", entry.problem.stem()))?;
                self.dialogue.say("No notes. Type your answer on one line, or say it aloud and type its key words.")
            }
        }
    }

    fn points(&mut self, essay: Essay) -> io::Result<()> {
        if let Some((number, entry)) = self.drill.current().filter(|_| self.drill.is_mock()) {
            self.dialogue.say(format!(
                "\nMark your answer to question {number}, off the clock."
            ))?;
            self.dialogue.prose(essay.prompt)?;
            quote(self.dialogue, entry)?;
        }
        self.dialogue.say("A good answer makes these points:")?;
        (1..)
            .zip(essay.points)
            .try_for_each(|(number, point)| self.dialogue.say(format!("  {number}. {point}")))?;
        loop {
            self.dialogue
                .say("Which did yours make? Type their numbers, all, or none.")?;
            let Some(line) = self.dialogue.ask("Points")? else {
                self.drill.stop();
                return Ok(());
            };
            if let Some(made) = ticks(&line, essay.points.len()) {
                self.drill.mark_points(&made, (self.clock)());
                return self.save();
            }
        }
    }

    fn sum_up(&mut self) -> io::Result<()> {
        if !self.drill.has_summary() {
            return Ok(());
        }
        self.dialogue.say(format!("\n{}.", self.drill.headline()))?;
        let course = Course::built_in();
        for (number, entry) in (1..).zip(self.drill.entries()) {
            let problem = &entry.problem;
            let gap = if self.drill.is_mock() { "\n" } else { "" };
            self.dialogue.say(format!(
                "{gap}{number}. {}, {}: {}",
                problem.topic,
                problem.title(),
                entry.verdict()
            ))?;
            if self.drill.is_mock() {
                self.dialogue.prose(problem.stem())?;
                quote(self.dialogue, entry)?;
                self.dialogue
                    .prose(entry.objection.as_deref().unwrap_or_default())?;
                self.dialogue.prose(&entry.correction())?;
            }
            if let Some((lesson, index)) =
                problem.teaches.find(&course).filter(|_| !entry.is_solid())
            {
                let title = &lesson.steps[index].title;
                self.dialogue.say(format!(
                    "   Taught in \"{title}\": bloomtutor learn {} --step {}",
                    lesson.id,
                    index + 1
                ))?;
            }
        }
        let revisions = revisions(self.drill.entries(), &course);
        if self.drill.is_mock() && !revisions.is_empty() {
            self.dialogue.say("\nLessons to study:")?;
            for revision in &revisions {
                let (lesson, places) = (&revision.lesson, revision.places());
                self.dialogue.say(format!(
                    "- {}, {places}: bloomtutor learn {}",
                    lesson.title, lesson.id
                ))?;
            }
        }
        self.dialogue.say("\nStrength by topic:")?;
        strengths(self.store.progress(), (self.clock)())
            .iter()
            .try_for_each(|strength| self.dialogue.say(format!("- {strength}")))
    }
}

fn quote(dialogue: &mut Dialogue, entry: &ProblemResult) -> io::Result<()> {
    entry
        .given
        .iter()
        .try_for_each(|given| dialogue.say(format!("You said: {given}")))
}

/// Reads `1 3`, `1, 2 and 4`, `124`, `1-3`, `all` or `none` as a tick for each of `count` points.
fn ticks(typed: &str, count: usize) -> Option<Vec<bool>> {
    let typed = typed
        .to_lowercase()
        .replace("and", " ")
        .replace([' ', ',', '.', ';'], "");
    let mut made = vec![typed == "all"; count];
    let mut rest = match typed.as_str() {
        "" => return None,
        "all" | "none" | "0" => return Some(made),
        digits => digits.as_bytes(),
    };
    while let [first, b'-', last, more @ ..] | [first @ last, more @ ..] = rest {
        let [first, last] = [first, last].map(|digit| usize::from(digit.wrapping_sub(b'1')));
        made.get_mut(first..=last)
            .filter(|points| !points.is_empty())?
            .fill(true);
        rest = more;
    }
    Some(made)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_read_however_they_are_listed() {
        for typed in ["1 2 4", "1,2,4", "124", "1, 2 AND 4.", "1-2, 4", "4 2 1 1"] {
            assert_eq!(
                ticks(typed, 4),
                Some(vec![true, true, false, true]),
                "{typed}"
            );
        }
        assert_eq!(ticks("All", 2), Some(vec![true; 2]));
        assert_eq!(ticks("none", 2), Some(vec![false; 2]));
        for typed in ["", "5", "3-2", "1-", "most", "é"] {
            assert_eq!(ticks(typed, 4), None, "{typed}");
        }
    }
}
