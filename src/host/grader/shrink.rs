//! Cutting a failing script down to the few lines that matter.

use std::ops::Range;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::error::Error;
use super::script::{Request, Script, Verb};
use super::trial::Trial;

/// No more runs than this, and none started after [`MAX_TIME`].
const MAX_RUNS: usize = 80;
const MAX_TIME: Duration = Duration::from_secs(5);

/// The smallest trial found with the same fault as `failed`. Every cut is tried on the
/// program itself, through `run`.
pub fn shrink(
    failed: Rc<Trial>,
    run: impl Fn(Script) -> Result<Rc<Trial>, Error>,
) -> Result<Rc<Trial>, Error> {
    let culprit = failed.culprit().filter(|request| request.has_item());
    let mut search = Search {
        lines: failed.script.requests().skip(1).collect(),
        best: failed,
        run,
        runs: 0,
        started: Instant::now(),
    };
    if let Some(line) = search.best.line {
        search.cut(line..usize::MAX, &|_| true)?;
    }
    // The lines about the item at fault are likely to be needed, so the others go first.
    if let Some(culprit) = culprit {
        search.reduce(&|request| request.has_item() && request.item != culprit.item)?;
    }
    // Without its `load`, a script would ask about items that it never had.
    search.reduce(&|request| request.verb != Verb::Load)?;
    Ok(search.best)
}

/// Says which lines may be cut.
type Removable<'a> = &'a dyn Fn(Request) -> bool;

struct Search<F> {
    best: Rc<Trial>,
    /// The lines of `best` after `new`.
    lines: Vec<Request>,
    run: F,
    runs: usize,
    started: Instant,
}

impl<F: Fn(Script) -> Result<Rc<Trial>, Error>> Search<F> {
    fn out_of_budget(&self) -> bool {
        self.runs >= MAX_RUNS || self.started.elapsed() > MAX_TIME
    }

    fn count(&self, removable: Removable) -> usize {
        self.lines.iter().filter(|&&line| removable(line)).count()
    }

    /// Most bugs show within a few lines, so tries short beginnings; then removes halves,
    /// quarters and so on down to single lines.
    fn reduce(&mut self, removable: Removable) -> Result<(), Error> {
        for kept in [0, 1, 16, 256] {
            self.cut(kept..usize::MAX, removable)?;
        }
        let mut size = self.count(removable);
        while size > 1 {
            size = size.min(self.count(removable)).div_ceil(2);
            let mut start = 0;
            while !self.out_of_budget() && start < self.count(removable) {
                if !self.cut(start..start + size, removable)? {
                    start += size;
                }
            }
        }
        Ok(())
    }

    /// Drops a range of the removable lines if the fault still shows without them.
    fn cut(&mut self, range: Range<usize>, removable: Removable) -> Result<bool, Error> {
        if self.out_of_budget() || range.start >= self.count(removable) {
            return Ok(false);
        }
        let mut ranks = 0..;
        let mut lines = self.lines.clone();
        lines.retain(|&line| {
            !(removable(line) && ranks.next().is_some_and(|at| range.contains(&at)))
        });
        self.runs += 1;
        let trial = (self.run)(self.best.script.with_only(&lines))?;
        // A fault that moves to another kind of item would point to another cause.
        let kind = |trial: &Trial| (trial.fault, trial.culprit().map(|line| line.item.quirk()));
        let still_fails = kind(&trial) == kind(&self.best);
        if still_fails {
            (self.best, self.lines) = (trial, lines);
        }
        Ok(still_fails)
    }
}
