//! Questions answered by turning the picture's dials until a condition holds.

use super::{Input, Kind, Mark, Mistake};
use crate::course::picture::Dials;
use crate::text::expression::{self, Facts};
use crate::text::prose;

/// A setting of the dials for the learner to find.
#[derive(Debug, Clone, PartialEq)]
pub struct DialGoal {
    /// The dials, standing at the solution.
    pub dials: Box<Dials>,
    /// An [`expression`] over the figures at the learner's setting.
    pub until: String,
    /// Near misses: conditions like `until`, each with what is still missing.
    pub mistakes: Vec<Mistake<String>>,
}

impl DialGoal {
    /// Why a setting is wrong, if it is.
    fn fault(&self, setting: &[usize]) -> Option<&str> {
        let facts = Facts::of(&self.dials.figures(setting));
        let holds = |condition: &str| expression::holds(condition, &facts) == Ok(true);
        let near_miss = self.mistakes.iter().find(|mistake| holds(&mistake.answer));
        (!holds(&self.until)).then(|| near_miss.map_or("Keep turning.", |mistake| &mistake.why))
    }

    fn feedback(&self, setting: &[usize], why: &str) -> String {
        let (dials, quantity) = (&self.dials, self.dials.quantity);
        let value = quantity.write(quantity.of(&dials.recipe(setting).reading()));
        format!("{} gives {value}. {why}", dials.write(setting))
    }
}

impl Kind for DialGoal {
    fn input(&self) -> Input<'_> {
        Input::Line
    }

    fn instruction(&self) -> Option<String> {
        Some("Try settings with turn, then answer with the setting alone.".into())
    }

    fn mark(&self, typed: &str) -> Mark {
        match self.dials.read_all(typed) {
            Ok(setting) => (self.fault(&setting))
                .map_or(Mark::Right, |why| Mark::Wrong(self.feedback(&setting, why))),
            Err(why) => Mark::Unreadable(format!(
                "That is not on the dials: {}.",
                prose::literal(&why)
            )),
        }
    }

    fn answer(&self) -> String {
        self.dials.write(&self.dials.setting(false, 1.0))
    }

    /// A setting for each reason, among those that differ from the solution on one dial.
    fn mistakes(&self) -> Vec<Mistake<String>> {
        let solution = self.dials.setting(false, 1.0);
        let (mut reasons, mut mistakes) = (Vec::new(), Vec::new());
        for setting in (0..solution.len()).flat_map(|dial| self.dials.along(dial, &solution)) {
            if let Some(why) = self.fault(&setting).filter(|why| !reasons.contains(why)) {
                reasons.push(why);
                mistakes.push(Mistake {
                    answer: self.dials.write(&setting),
                    why: self.feedback(&setting, why),
                });
            }
        }
        mistakes
    }
}
