//! Keeping what can be kept of a playground in which some filters are damaged.

use hashbrown::HashSet;

use crate::session::Command;
use crate::session::history::NamedFilters;

/// The filters whose state is lost, and the list of damage to tell the user about.
pub struct Salvage<'a> {
    lost: HashSet<String>,
    damage: &'a mut Vec<String>,
}

impl<'a> Salvage<'a> {
    pub fn new(damage: &'a mut Vec<String>) -> Self {
        Self {
            lost: HashSet::new(),
            damage,
        }
    }

    pub fn lose(&mut self, name: &str, cause: &str) {
        self.damage.push(format!("filter {name} is lost: {cause}"));
        self.lost.insert(name.to_owned());
    }

    /// Whether a command can be replayed without the lost filters. If it needs one, the filter
    /// that it would have changed stays as it is, and counts as lost from then on.
    pub fn can_replay(&mut self, command: &Command, named: &NamedFilters) -> bool {
        let current = &named.filters[named.current].0;
        let (target, source) = match command {
            Command::New(_) => {
                self.lost.remove(current);
                return true;
            }
            Command::Use(name) if named.position(&name.0).is_some() => return true,
            // A new filter takes its shape from the current one.
            Command::Use(name) => (&name.0, current),
            Command::Union(name) | Command::Intersect(name) => (current, &name.0),
            _ => (current, current),
        };
        if self.lost.contains(source) && self.lost.insert(target.clone()) {
            self.damage.push(format!(
                "filter {target} lacks the work that depended on {source}"
            ));
        }
        matches!(command, Command::Use(_)) || !self.lost.contains(target)
    }
}
