//! A step after its commands have run: everything a front end needs to show it.

use crate::course::lab::ChartStatus;
use crate::course::picture::Picture;
use crate::course::question::Question;
use crate::session::{Job, Outcome, Scene, Session};

/// One step, ready to show.
#[derive(Debug, Clone)]
pub struct Page {
    /// The step's text, as Markdown with every placeholder filled.
    pub text: String,
    /// The speaker's notes, likewise.
    pub notes: String,
    /// What to draw above the text.
    pub picture: Picture,
    /// What the learner is asked.
    pub question: Option<Question>,
    /// The engine as the step opens.
    pub opening: State,
    /// The engine once the question's commands have run, if it has any.
    pub answered: Option<State>,
}

/// The engine at one moment of a lesson.
#[derive(Debug, Clone)]
pub struct State {
    /// The engine itself, to fork.
    pub session: Session,
    /// What the board shows.
    pub scene: Scene,
    /// The commands that led here, as written, with their outcomes.
    pub transcript: Vec<(String, Outcome)>,
}

impl Page {
    /// Takes the measurements for its chart, if it has one that lacks them. That can take a few
    /// seconds.
    pub async fn measure(&mut self, job: &Job) {
        if let Picture::Chart(setup, chart) = &mut self.picture
            && matches!(chart.status, ChartStatus::Measuring)
        {
            setup.measure(job, |each| chart.record(each)).await;
        }
    }

    /// The engine once the question, if any, has been answered in the lesson's own way.
    pub fn resolved(&self) -> &State {
        self.answered.as_ref().unwrap_or(&self.opening)
    }

    /// The engine that the next step starts from. A goal is a detour that leaves no trace.
    pub fn closing(&self) -> &State {
        if self.question.as_ref().is_some_and(Question::is_goal) {
            &self.opening
        } else {
            self.resolved()
        }
    }
}
