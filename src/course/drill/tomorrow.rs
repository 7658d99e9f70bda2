//! The "interview tomorrow" path: what to do with one evening.

use std::sync::Arc;

use super::{DrillPlan, Focus, Topic};
use crate::course::lesson::{Course, Lesson};

/// One thing to do on the path.
#[derive(Debug, Clone)]
pub enum Activity {
    /// Take a lesson.
    Lesson(Arc<Lesson>),
    /// Answer this many questions.
    Drill(Focus, usize),
    /// Write a filter, and have it graded.
    Grade,
}

/// About as long as a coding interview leaves for the class itself.
const GRADE_MINUTES: u64 = 20;

/// The path, in order.
pub fn interview_tomorrow(course: &Course) -> Vec<Activity> {
    let lesson = |id| course.by_id(id).cloned().map(Activity::Lesson);
    let path = [
        lesson("first-filter"),
        lesson("false-positives"),
        lesson("deletion"),
        lesson("sizing"),
        Some(Activity::Drill(Focus::Topic(Topic::Sizing), 3)),
        lesson("double-hashing"),
        Some(Activity::Grade),
        lesson("in-production"),
        Some(Activity::Drill(Focus::Mock, DrillPlan::USUAL_COUNT)),
    ];
    path.into_iter().flatten().collect()
}

impl Activity {
    /// What it is called.
    pub fn title(&self) -> String {
        match self {
            Self::Lesson(lesson) => format!("Lesson {}", lesson.heading()),
            Self::Drill(Focus::Mock, _) => "Sit a mock interview".to_owned(),
            Self::Drill(_, count) => format!("Drill {count} questions"),
            Self::Grade => "Write the class".to_owned(),
        }
    }

    /// What it is for, as Markdown.
    pub fn purpose(&self) -> &str {
        match self {
            Self::Lesson(lesson) => &lesson.summary,
            Self::Drill(Focus::Mock, _) => {
                "Take one scenario against the clock, then study what the debrief lists."
            }
            Self::Drill(..) => "Work the numbers while the formulas are fresh.",
            Self::Grade => {
                "In your editor, write a Python, JavaScript or Java class with a constructor of \
                 (n, p), `add` and `might_contain`. Grade it in a shell until it passes."
            }
        }
    }

    /// About how long it takes.
    pub fn minutes(&self) -> u64 {
        match self {
            Self::Lesson(lesson) => lesson.minutes.into(),
            Self::Drill(_, count) => *count as u64 * DrillPlan::SECONDS_PER_QUESTION / 60,
            Self::Grade => GRADE_MINUTES,
        }
    }

    /// The command that starts it from a shell.
    pub fn command(&self) -> String {
        let arguments = match self {
            Self::Lesson(lesson) => format!("learn {}", lesson.id),
            Self::Drill(Focus::Mock, _) => "drill --mock".to_owned(),
            Self::Drill(Focus::Everything, count) => format!("drill --count {count}"),
            Self::Drill(Focus::Topic(topic), count) => {
                format!("drill --topic {topic} --count {count}")
            }
            Self::Grade => "grade FILE".to_owned(),
        };
        format!("bloomtutor {arguments}")
    }
}
