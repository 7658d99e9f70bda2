//! An `ask` with `until`: a condition to reach, by commands or on the dials.

use super::Ask;
use crate::course::lesson::Located;
use crate::course::lesson::template::Filler;
use crate::course::picture::Dials;
use crate::course::question::{DialGoal, Expects, Goal};
use crate::session::Command;
use crate::text::expression::{self, Facts};

impl Ask {
    pub(super) fn goal(&self, until: &Located, after: &mut Filler) -> Option<Expects> {
        let lines = self.commands();
        let solution: Vec<Command> = lines
            .iter()
            .filter_map(|line| line.text.parse().ok())
            .collect();
        if lines.is_empty() || self.run.is_some() {
            after.complain(
                "a goal has a `solution`, the commands that reach it, and no `run`",
                &until.at,
            );
            return None;
        }
        let mistakes = self.mistakes(after, |wrong, after| {
            after
                .evaluate(wrong, expression::holds)
                .map(|_| wrong.text.clone())
        });
        Some(Expects::Goal(Goal {
            until: until.text.clone(),
            solution,
            mistakes,
        }))
    }

    pub(super) fn dial_goal(
        &self,
        until: &Located,
        dials: Option<&Dials>,
        after: &mut Filler,
    ) -> Option<Expects> {
        let Some(dials) = dials else {
            after.complain("this `solution` needs the step to show `dials`", &until.at);
            return None;
        };
        let figures = Facts::of(&dials.figures(&dials.setting(false, 1.0)));
        let checked = |condition: &Located, after: &mut Filler| {
            let holds = expression::holds(&condition.text, &figures);
            holds
                .map_err(|why| after.complain(why, &condition.at))
                .ok()?;
            Some(condition.text.clone())
        };
        Some(Expects::Dials(DialGoal {
            dials: Box::new(dials.clone()),
            until: checked(until, after)?,
            mistakes: self.mistakes(after, checked),
        }))
    }
}
