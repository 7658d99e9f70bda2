//! Reads an experiment's name and its `name=value` pairs.

use super::{EXPERIMENTS, Experiment};
use crate::session::name_value_pairs;
use crate::text::human;

/// The experiment with this id, in any letter case.
pub(super) fn find_experiment(id: &str) -> Result<&'static Experiment, String> {
    let wanted = id.to_lowercase().replace('_', "-");
    let found = EXPERIMENTS.iter().find(|each| each.id == wanted);
    found.ok_or_else(|| {
        let ids = EXPERIMENTS.iter().map(|each| each.id);
        let advice = match human::closest(id, ids.clone()) {
            Some(close) => format!("did you mean {close}?"),
            None => format!("choose {}", human::list(ids, "or")),
        };
        format!("there is no experiment {}: {advice}", human::quoted(id))
    })
}

/// Reads `n=1M, p = 1 in 100` as values of the experiment's parameters.
pub(super) fn read_pairs(
    experiment: &Experiment,
    text: &str,
) -> Result<Vec<(&'static str, f64)>, String> {
    let (stray, pairs) = name_value_pairs(text);
    let stray = (!stray.is_empty()).then_some((stray, ""));
    let mut values = Vec::new();
    for (name, value) in stray.into_iter().chain(pairs) {
        let mut parameters = experiment.parameters.iter();
        let parameter = parameters
            .find(|parameter| parameter.name.eq_ignore_ascii_case(name))
            .ok_or_else(|| unknown_parameter(experiment, name))?;
        let name = parameter.name;
        if value.is_empty() {
            let range = parameter.range();
            return Err(format!("{name} needs a value after {name}=: {range}"));
        }
        if values.iter().any(|&(earlier, _)| earlier == name) {
            return Err(format!("{name} is given twice: keep one"));
        }
        values.push((name, parameter.read(value)?));
    }
    Ok(values)
}

fn unknown_parameter(experiment: &Experiment, name: &str) -> String {
    let parameters = experiment.parameters.iter();
    format!(
        "{} has no parameter {}: it takes {}",
        experiment.id,
        human::quoted(name),
        human::list(parameters.map(|each| format!("{}=", each.name)), "and")
    )
}
