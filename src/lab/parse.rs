//! Reads an experiment's name and its `name=value` pairs.

use super::{EXPERIMENTS, Experiment};
use crate::workbench::human;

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

/// Reads `n=1M, p = 1 in 100`: a value runs up to the word before the next `=`.
pub(super) fn read_pairs(
    experiment: &Experiment,
    text: &str,
) -> Result<Vec<(&'static str, f64)>, String> {
    let separator = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let mut values = Vec::new();
    let mut rest = text.trim_matches(separator);
    while !rest.is_empty() {
        let (name, after) = rest.split_once('=').unwrap_or((rest, ""));
        let mut parameters = experiment.parameters.iter();
        let parameter = parameters
            .find(|parameter| parameter.name.eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| unknown_parameter(experiment, name.trim()))?;
        let end = match after.split_once('=') {
            Some((before, _)) => before.trim_end().rfind(separator).unwrap_or(after.len()),
            None => after.len(),
        };
        let (name, value) = (parameter.name, after[..end].trim_matches(separator));
        if value.is_empty() {
            let range = parameter.range();
            return Err(format!("{name} needs a value after {name}=: {range}"));
        }
        if values.iter().any(|&(earlier, _)| earlier == name) {
            return Err(format!("{name} is given twice: keep one"));
        }
        values.push((name, parameter.read(value)?));
        rest = after[end..].trim_start_matches(separator);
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
